# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Builds the harness around one version of the code under test, for one
# sanitizer. Run it from the top of the sources:
#
#   make -f harness/command/make/engine.mk O=DIR SANITIZER=address|thread|none GOAL
#
# Goals: objects, engine, fuzzers, tests, or one file such as DIR/fuzz-cq or
# DIR/tests/sim/sim_test. No path may hold a space: the front end runs this in a
# folder of symbolic links.
#
# THREADS=1 puts real threads in place of the simulator's scheduler.
#
# There are three classes of file:
#   host     libc headers, no instrumentation
#   support  kernel headers, no instrumentation, statics reset for each run
#   kernel   kernel headers, instrumented, statics reset for each run

SANITIZER ?= address
O ?= build/core/$(SANITIZER)
CLANG ?= $(shell harness/command/make/find-clang.sh)
CLANG := $(CLANG)
# The front end clears this: a warning in a patch is no reason to refuse it.
WERROR ?= -Werror

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.DEFAULT_GOAL := objects

sources_in = $(sort $(shell find $(wildcard $(1)) /dev/null -name '*.c'))

# The roles that a source file can have: see check/source_role.h.
host_srcs := $(wildcard harness/sim/*.c fuzzers/*.c) $(addprefix harness/run/,run.c boot.c debug.c) \
	$(call sources_in,$(addprefix harness/,base program check))
primitive_srcs := $(wildcard harness/kernel/*.c)
model_srcs := $(wildcard harness/rdma/*.c) $(call sources_in,harness/rdma/providers/*/adapter \
		harness/rdma/*/linux/model harness/rdma/providers/*/linux/model) \
	$(filter-out $(host_srcs),$(call sources_in,harness/run))
driver_srcs := $(filter-out $(model_srcs),$(call sources_in,harness/rdma/providers))
consumer_srcs := $(filter-out $(model_srcs) $(driver_srcs),$(call sources_in,harness/rdma))
include harness/command/make/modules.mk

# What lies in a folder called linux/ needs a Linux tree's headers.
ifndef LINUX
portable = $(foreach file,$(1),$(if $(findstring /linux/,$(file)),,$(file)))
model_srcs := $(call portable,$(model_srcs))
driver_srcs := $(call portable,$(driver_srcs))
consumer_srcs := $(call portable,$(consumer_srcs))
endif

support_srcs = $(primitive_srcs) $(model_srcs)
client_srcs = $(driver_srcs) $(consumer_srcs) $(module_srcs)

ifdef THREADS
host_srcs := $(filter-out harness/sim/turns.c harness/sim/readers.c,$(host_srcs)) \
	$(wildcard harness/sim/threads/*.c)
libs := -lurcu-memb -lurcu-common -pthread
endif

ifdef LINUX
# Sets kernel_includes, tested_objs and their rules, and may add sources.
include harness/command/make/linux.mk
else
kernel_includes := -Iharness/kernel/reference/include -Icore/include -Icore
tested_objs := $(patsubst %.c,$(O)/%.o,$(wildcard core/*.c harness/kernel/reference/lib/*.c))
library_objs := $(filter $(O)/harness/%,$(tested_objs))
endif

warnings = -Wall -Wextra -Wno-unused-parameter $(WERROR)
common_flags := -std=gnu11 -g -O2 -fno-omit-frame-pointer \
	-mno-omit-leaf-frame-pointer -fno-optimize-sibling-calls \
	-fdebug-compilation-dir=. -Iharness -MMD -MP
ubsan := -fsanitize=bounds,bool,enum,null,shift-exponent,integer-divide-by-zero,unreachable,vla-bound,builtin

define_address := -DCQFUZZ_ASAN
define_thread := -DCQFUZZ_TSAN
link_address := -fsanitize=address $(ubsan)
link_thread := -fsanitize=thread
link_none := -fsanitize=fuzzer-no-link
instrument_address := -fsanitize=address $(ubsan) -fno-sanitize-recover=all \
	-fsanitize-address-use-after-return=never
instrument_thread := -fsanitize=thread
coverage := -fsanitize-coverage=inline-8bit-counters,pc-table
profile := $(if $(COVERAGE),-fprofile-instr-generate -fcoverage-mapping)

host_flags = $(common_flags) $(define_$(SANITIZER)) -D_GNU_SOURCE
support_flags = $(common_flags) $(define_$(SANITIZER)) -nostdinc -D__KERNEL__ \
	-fno-strict-aliasing -fno-strict-overflow -fno-delete-null-pointer-checks \
	-include harness/sim/statics.h $(kernel_includes)
# Merged calls would lose the lines and functions that reports name.
kernel_flags = $(support_flags) -O1 -mllvm -simplifycfg-sink-common=false \
	-mllvm -simplifycfg-hoist-common=false -mllvm -enable-tail-merge=false \
	$(instrument_$(SANITIZER)) $(coverage) $(profile)
link_flags = -fuse-ld=lld $(link_$(SANITIZER)) $(profile) $(wrap_flags)
wrap_flags = $(addprefix -Wl$(comma)--wrap=,$(shell sed '/^\#/d' $(wrapped) </dev/null))
fuzzing_engine := -fsanitize=fuzzer
wrapped := $(wildcard harness/check/wrapped-$(SANITIZER).txt)
comma := ,

host_objs := $(host_srcs:%.c=$(O)/%.o)
support_objs := $(support_srcs:%.c=$(O)/%.o)
client_objs := $(client_srcs:%.c=$(O)/%.o)
world_objs := $(filter-out $(optional_objs),$(host_objs) $(support_objs) $(client_objs) $(tested_objs))

objects_of = $(patsubst %.c,$(O)/%.o,$(wildcard $(1)))
report_objs := $(call objects_of,harness/report/*.c)
# These run only under libFuzzer. The engine has the rest of search/ too.
libfuzzer_objs := $(call objects_of,harness/search/libfuzzer/*.c)
search_objs := $(call objects_of,harness/search/*.c)
engine_objs := $(call objects_of,harness/command/*.c harness/command/engine/*.c) \
	$(search_objs) $(report_objs)
fuzz_objs := $(libfuzzer_objs) $(search_objs)
parser_objs := $(call objects_of,fuzzers/parser/*.c)
scenario_objs := $(call objects_of,tests/*/*_scenarios.c)
workload_obj := $(O)/ci/bench/workloads.o
bench_obj := $(O)/ci/bench/speed.o
test_objs := $(filter-out $(scenario_objs),$(call objects_of,tests/*.c tests/*/*.c))

fuzzers := $(patsubst fuzzers/%.c,$(O)/fuzz-%,$(wildcard fuzzers/*.c))
tests := $(patsubst %.c,$(O)/%,$(wildcard tests/*/*_test.c))

flags = $(host_flags) $(warnings)
$(support_objs): flags = $(support_flags) $(warnings) $(linux_warnings)
$(client_objs) $(tested_objs) $(scenario_objs) $(workload_obj): flags = $(kernel_flags) \
	$(warnings) $(linux_warnings)
$(O)/harness/kernel/reference/lib/xarray.o: flags = $(support_flags) $(warnings)
# ThreadSanitizer has to see the atomic accesses themselves.
$(O)/harness/kernel/marked.o: flags += $(if $(filter thread,$(SANITIZER)),$(instrument_thread))

$(filter $(O)/module/%,$(client_objs)): flags += -Iharness/rdma/module $(call flags_of_module_file,$<)

$(test_objs): flags += -Itests
$(scenario_objs): flags += -Itests

$(tested_objs) $(scenario_objs) $(workload_obj): private role = TESTED
$(primitive_srcs:%.c=$(O)/%.o) $(library_objs): private role = PRIMITIVE
$(model_srcs:%.c=$(O)/%.o): private role = MODEL
$(driver_srcs:%.c=$(O)/%.o): private role = DRIVER
$(consumer_srcs:%.c=$(O)/%.o): private role = CONSUMER
$(module_srcs:%.c=$(O)/%.o): private role = MODULE
role_flags = $(if $(role),-DSOURCE_ROLE=ROLE_$(role) -DSOURCE_NAME='"$(<:$(O)/%=%)"' \
	-DSOURCE_SUBSYSTEM='"$(subsystem)"' -include harness/check/source_role.h)

ifdef THREADS
# Each call and return takes or drops the big lock: see sim/threads/turns.c.
parallel_objs := $(filter-out $(consumer_srcs:%.c=$(O)/%.o) $(O)/module/% %/xarray.o $(container_objs) $(unmarked_objs), \
	$(client_objs) $(tested_objs))
$(parallel_objs): private backend_flags += -include harness/sim/threads/parallel.h
$(support_objs) $(client_objs) $(tested_objs) $(scenario_objs) \
$(call objects_of,$(addprefix harness/,sim/sched.c sim/memory.c check/access.c \
	check/fault.c check/heap.c check/finding.c)): \
	private backend_flags += -finstrument-functions-after-inlining
else
# What these do to each other shows in a point's object. The others keep state
# of their own, so `cqfuzz explore` is told whenever one of them runs.
transparent := context context_check lock lock_class marked mutex percpu rwsem \
	slab spinlock task uaccess watch
$(filter-out $(transparent:%=$(O)/harness/kernel/%.o),$(support_objs)): \
	private backend_flags += -finstrument-function-entry-bare
endif

.PHONY: objects engine fuzzers tests FORCE
objects: $(O)/objects.stamp
engine: $(O)/engine
fuzzers: $(fuzzers)
tests: $(tests) $(scenario_objs:%_scenarios.o=%_test)

makefiles := $(filter-out %/subsystem.mk,$(filter %.mk,$(MAKEFILE_LIST)))
Q := $(if $(V),,@)

compile = $(CLANG) $(flags) $(role_flags) $(backend_flags) -c $< -o $@ $(after_compile)
# clang lists an embedded file by its absolute path, which make may not be able to read.
$(O)/harness/report/html.o: private after_compile = \
	&& sed -i -E 's,/(\\ |[^ ])*/(harness/report/page/),\2,g' $(@:.o=.d)

$(O)/%.o: %.c $(makefiles)
	@mkdir -p $(@D)
	$(Q)$(compile)

# Changes when a source file is deleted, which no time stamp would show.
listed := $(world_objs) $(engine_objs) $(libfuzzer_objs)
ifneq ($(strip $(file <$(O)/objects.list)),$(strip $(listed)))
$(O)/objects.list: FORCE
endif
$(O)/objects.list:
	@mkdir -p $(@D)
	@echo $(listed) >$@

world := $(world_objs) $(late_objs) $(O)/objects.list $(wrapped)
link = $(Q)$(CLANG) $(link_flags) $(filter %.o,$^) $(libs) -o $@

# A patched build starts from a copy of these, as long as this stays the same.
$(O)/objects.stamp: $(world) $(engine_objs) $(fuzz_objs)
	@touch $@

$(O)/engine: $(world) $(engine_objs)
	$(link) -ljansson -lm

# engine+rxe+cm also has those subsystems.
.SECONDEXPANSION:
$(O)/engine+%: $(world) $(engine_objs) $$(call subsystem_objs,$$(subst +, ,$$*))
	$(link) -ljansson -lm

$(fuzzers): $(O)/fuzz-%: $(world) $(fuzz_objs) $(O)/names/%.o \
		$$(call subsystem_objs,$$(call subsystems_of_target,$$*))
	$(link) $(fuzzing_engine)

$(O)/names/%.o: harness/search/libfuzzer/name/name.c
	@mkdir -p $(@D)
	$(Q)$(CLANG) $(flags) -DFUZZ_TARGET='"$*"' -c $< -o $@

# Nothing reads coverage counters here.
$(workload_obj): coverage :=
$(O)/speed: $(world) $(workload_obj) $(bench_obj)
	$(link)

# This one explores the parser, so here the parser is the code under test.
parser_srcs := $(wildcard harness/program/*.c)
parser_only := $(parser_srcs:%.c=$(O)/instrumented/%.o)
$(O)/instrumented/%.o: %.c $(makefiles)
	@mkdir -p $(@D)
	$(Q)$(CLANG) $(flags) $(instrument_$(SANITIZER)) -fsanitize=fuzzer-no-link \
		-c $< -o $@

$(O)/parser-fuzzer: $(filter-out $(parser_srcs:%.c=$(O)/%.o),$(world)) \
		$(parser_only) $(parser_objs)
	$(link) -fsanitize=fuzzer

# A test gets its folder's other files as helpers.
test_helpers = $(filter-out %_test.o,$(filter $(dir $(1))%,$(test_objs)))
# One with scenarios needs no main() of its own.
scenario_tests := $(scenario_objs:%_scenarios.o=%_test)
$(scenario_tests): $(O)/%_test: $(O)/%_scenarios.o $(O)/tests/scenario.o $(world)
	$(link) -lcmocka

$(tests): $(O)/%_test: $(O)/%_test.o $(world) $(report_objs) $(search_objs) \
		$$(call test_helpers,$$@)
	$(link) -lcmocka -ljansson -lm

# Reading these takes a second, and FORCE is asked for only to prepare a tree.
ifneq ($(MAKECMDGOALS),FORCE)
-include $(patsubst %.o,%.d,$(listed) $(optional_objs) $(parser_objs) $(parser_only) \
	$(scenario_objs) $(test_objs) $(workload_obj) $(bench_obj))
endif
