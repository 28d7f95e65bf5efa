# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Prints the source files of kernel modules, as a tree's own Makefile lists them:
#
#   make -s -f kbuild.mk src=FOLDER CONFIG=autoconf.h MODULES='ib_core ...'

$(foreach symbol,$(shell sed -n 's/^.define \(CONFIG_[A-Z0-9_]*\) 1$$/\1/p' $(CONFIG)), \
	$(eval $(symbol) := y))
include $(src)/Makefile

.DEFAULT_GOAL := print-sources
print-sources:
	@echo $(patsubst %.o,%.c,$(foreach module,$(MODULES),$($(module)-y) $($(module)-objs)))
