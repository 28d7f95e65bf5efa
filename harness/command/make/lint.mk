# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Runs clang-tidy, and sparse on core/, with the flags that each file is built
# with. It is engine.mk with another compiler: an "object" is only a time stamp.

include harness/command/make/engine.mk

TIDY := $(shell harness/command/make/llvm-tool.sh $(CLANG) clang-tidy)
tidy_flags = $(filter-out -MMD -MP -mllvm -simplifycfg% -enable-tail% -W%,$(flags) $(role_flags) $($(subsystem)_flags))
# Once it has inlined a list helper, sparse takes its checks for self-comparisons.
# It does not know the attribute that keeps a file's role in the binary.
sparse_flags = -Wsparse-all -Wsparse-error -Wno-declaration-after-statement \
	-Wno-shadow -Wno-tautological-compare -D__retain__=__used__ \
	-nostdinc -D__KERNEL__ -Iharness $(role_flags) $(kernel_includes)

compile = $(TIDY) --quiet $< -- $(tidy_flags) -w && $(also) touch $@
$(filter $(O)/core/%,$(tested_objs)): also = sparse $(sparse_flags) $< &&
use_pch :=

front_objs := $(call objects_of,harness/command/front/*.c)
$(front_objs): flags += -DCQFUZZ_VERSION='""'
module_objs := $(call objects_of,docs/examples/*.c ci/bench/deep.c)
$(module_objs): role = MODULE
$(module_objs): flags = $(kernel_flags) -Iharness/rdma/module
$(O)/harness/search/libfuzzer/name/name.o: flags += -DFUZZ_TARGET='""'

.PHONY: portable on-linux
portable: $(world_objs) $(engine_objs) $(fuzz_objs) $(parser_objs) $(front_objs) \
	$(scenario_objs) $(test_objs) $(module_objs) $(workload_obj) $(bench_obj) \
	$(call objects_of,harness/sim/threads/*.c harness/search/libfuzzer/name/*.c)
on-linux: $(patsubst %.c,$(O)/%.o,$(shell find harness -path '*/linux/*.c' ! -path '*/reference/*'))
