# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# engine.mk with OSS-Fuzz's compiler and flags. No sanitizer is added to them.

ifeq ($(filter address coverage,$(SANITIZER)),)
$(error SANITIZER=$(SANITIZER) is not supported: use address or coverage)
endif

CLANG := $(CC)
WERROR :=
include harness/command/make/engine.mk

# The simulator swaps stacks and poisons memory by hand, so it cannot be
# instrumented itself. Comparisons and stack depth are of no use to the mutator.
common_flags := $(CFLAGS) $(common_flags)
host_flags += -fno-sanitize=all
support_flags += -fno-sanitize=all
kernel_flags += $(filter -fsanitize%,$(CFLAGS))
coverage := -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls
instrument_address := -fsanitize-address-use-after-return=never
linux_warnings += -Wno-unused-command-line-argument

link = $(CXX) $(CXXFLAGS) -fuse-ld=lld $(wrap_flags) $(filter %.o,$^) -o $@
fuzzing_engine := $(LIB_FUZZING_ENGINE)

# The words of the format, which the seeds use nearly all of.
.PHONY: dictionary
dictionary:
	@mkdir -p $(O)
	@cat corpus/seeds/*/* | tr -cs 'a-z_' '\n' | sort -u | sed -n 's/..*/"&"/p' >$(O)/dictionary
