# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Prints the source files of a user's module, each followed by FILE:FLAG for each
# of its preprocessor flags:
#
#   make -s -f module-kbuild.mk src=FOLDER [CONFIG=autoconf.h]
#
# The other flags are for the kernel's compiler, and are left out.

self := $(lastword $(MAKEFILE_LIST))
# An external module's Makefile names its objects only if KERNELRELEASE is set.
override KERNELRELEASE := cqfuzz
override srctree := .
$(foreach name,obj M PWD KBUILD_EXTMOD,$(eval override $(name) := $(src)))

kbuild := $(or $(wildcard $(src)/Kbuild),$(shell grep -ls '^[[:space:]]*obj-' $(src)/Makefile))
ifneq ($(kbuild),)
$(foreach symbol,$(shell sed -n 's/^.define \(CONFIG_[A-Z0-9_]*\) 1$$/\1/p' $(CONFIG) </dev/null), \
	$(eval $(symbol) := y))
# The options that say whether to build the module at all are on.
wanted := $(shell sed -n 's/^[[:space:]]*obj-$$.\(CONFIG_[A-Za-z0-9_]*\).*/\1/p' $(kbuild))
$(foreach symbol,$(wanted),$(eval $(symbol) := m))
include $(kbuild)

listed := $(obj-y) $(obj-m)
parts_of = $(or $(strip $($(1)-y) $($(1)-m) $($(1)-objs)),$(1).o)
sources := $(patsubst %.o,$(src)/%.c,$(foreach name,$(filter %.o,$(listed)),$(call parts_of,$(name:.o=))))
folders := $(patsubst %/,$(src)/%,$(filter %/,$(listed)))
$(if $(listed),,$(error $(kbuild): error: it has no obj-m or obj-y))
$(foreach file,$(sources) $(folders),$(if $(wildcard $(file)),, \
	$(error $(kbuild): error: it needs $(file:$(src)/%=%), which is not there)))
else
sources := $(shell find $(src) -name '*.c')
ccflags-y := -I$(src)/include
endif

space := $() $()
joined = $(subst $(space)-include$(space), -include,$(subst $(space)-I$(space), -I,$(subst $(space)-D$(space), -D, $(strip $(1)))))
preprocessor_flags = $(filter -D% -U% -I% -include%,$(call joined,$(1)))
inherited := $(INHERITED) $(subdir-ccflags-y)
flags_of = $(call preprocessor_flags,-I$(src) $(wanted:%=-D%_MODULE=1) $(inherited) $(EXTRA_CFLAGS) \
	$(ccflags-y) $(ccflags-m) $(CFLAGS_$(1:$(src)/%.c=%.o)))

.DEFAULT_GOAL := print-sources
print-sources:
	$(info $(foreach file,$(sources),$(file) $(addprefix $(file):,$(call flags_of,$(file)))))
	@for folder in $(folders); do \
		$(MAKE) -s -f $(self) src=$$folder CONFIG=$(CONFIG) \
			INHERITED='$(subst ','\'',$(call preprocessor_flags,$(inherited)))' || exit; \
	done
