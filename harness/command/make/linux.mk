# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# The part of engine.mk that takes the code under test from a Linux tree:
#   LINUX          the tree, which is only read
#   LINUX_HEADERS  where its generated headers are kept; builds may share it
#   LINUX_OVERLAY  optional: patched files, at their paths in the tree

LINUX_HEADERS ?= $(O)/headers
view := $(O)/linux

$(shell harness/command/make/prepare.sh $(LINUX) $(LINUX_HEADERS) $(CLANG) >&2 && \
	harness/command/make/view.sh $(O) $(LINUX) '$(LINUX_OVERLAY)' >&2)
ifneq ($(.SHELLSTATUS),0)
$(error the Linux tree could not be prepared)
endif

# kbuild_srcs FOLDER,MODULES: those modules' files, by the tree's own Makefile.
kbuild_srcs = $(addprefix $(1)/,$(shell MAKEFLAGS= make -s -f harness/command/make/kbuild.mk \
	src=$(view)/$(1) CONFIG=$(LINUX_HEADERS)/include/generated/autoconf.h MODULES='$(2)'))
tree_objs_of = $(patsubst %.c,$(O)/tree/%.o,$(1))

rdma := drivers/infiniband/core
rdma_objs := $(call tree_objs_of,$(call kbuild_srcs,$(rdma),ib_core ib_uverbs ib_uverbs_support))
lib_objs := $(call tree_objs_of,$(addprefix lib/,irq_poll.c llist.c dim/dim.c dim/rdma_dim.c))
# These are primitives, and their accesses are checked as their callers' are.
helper_objs := $(call tree_objs_of,kernel/notifier.c $(addprefix lib/,refcount.c list_debug.c \
	kasprintf.c rbtree.c nlattr.c scatterlist.c))
# So are containers, but their plain accesses race by design and are not seen.
container_objs := $(call tree_objs_of,$(addprefix lib/,xarray.c idr.c find_bit.c bitmap.c kobject.c))
# The table of uverbs commands does not change while it can be read. Scheduling
# points in its radix tree would only dilute the search.
unmarked_objs := $(O)/tree/lib/radix-tree.o

# An optional subsystem is a folder with a subsystem.mk, and is built only for the
# binaries that ask for it. For the folder's name, that file sets
#   NAME_srcs     the tree's files, by kbuild_srcs
#   NAME_targets  the fuzz targets that are linked with it
#   NAME_library  optional: files of the tree's lib/ that only it needs
#   NAME_flags    optional: compiler flags for NAME_srcs and the folder's linux/
#   NAME_unmarked optional: y while its data races are not in the known list
# The rest of the folder is in every build, so that every program parses.
define add_subsystem
include $(2)subsystem.mk
subsystems += $(1)
$(1)_tree_objs := $$(call tree_objs_of,$$($(1)_srcs))
$(1)_objs := $$($(1)_tree_objs) $$(patsubst %.c,$(O)/%.o,$$(call sources_in,$(2)linux))
$$($(1)_objs): private subsystem_flags = $$($(1)_flags)
$$($(1)_tree_objs): $(2)subsystem.mk
$(1)_objs += $$(call tree_objs_of,$$($(1)_library))
helper_objs += $$(call tree_objs_of,$$($(1)_library))
$$($(1)_objs): private subsystem = $(1)
rdma_objs += $$($(1)_tree_objs)
endef
$(foreach folder,$(dir $(wildcard harness/rdma/*/subsystem.mk harness/rdma/providers/*/subsystem.mk)), \
	$(eval $(call add_subsystem,$(notdir $(folder:/=)),$(folder))))
subsystem_objs = $(foreach name,$(sort $(1)),$($(name)_objs) $(O)/gaps-$(name).o)
subsystems_of_target = $(foreach name,$(subsystems),$(if $(filter $(1),$($(name)_targets)),$(name)))
optional_objs := $(foreach name,$(subsystems),$($(name)_objs))

helper_objs := $(sort $(helper_objs))
library_objs := $(helper_objs) $(container_objs) $(unmarked_objs)
tested_objs := $(rdma_objs) $(lib_objs) $(library_objs)

primitive_srcs := $(filter-out harness/kernel/device.c,$(primitive_srcs)) \
	$(filter-out %/gap.c,$(call sources_in,harness/kernel/linux))

# Ours come first, even in a tree that has generated headers of its own.
tree_includes := -Iharness/kernel/linux/include -I$(LINUX_HEADERS)/include \
	-I$(view)/arch/x86/include -I$(LINUX_HEADERS)/arch/x86/include/generated \
	-I$(view)/include -I$(view)/arch/x86/include/uapi \
	-I$(LINUX_HEADERS)/arch/x86/include/generated/uapi -I$(view)/include/uapi \
	-I$(LINUX_HEADERS)/include/generated/uapi -I$(view)/$(rdma)
kernel_includes = $(tree_includes) -DCQFUZZ_LINUX -D__DISABLE_EXPORTS \
	-DKBUILD_MODNAME='"ib_core"' -D__KBUILD_MODNAME=ib_core -DKBUILD_MODFILE='"ib_core"' \
	-DKBUILD_BASENAME=KBUILD_MODNAME \
	-fms-extensions -funsigned-char -fshort-wchar -fno-common -fno-builtin-wcslen \
	-ffile-prefix-map=$(O)/= -ffile-prefix-map=./$(O)/= -ffile-prefix-map=././= \
	-include $(O)/features.h -include harness/kernel/linux/prelude.h $(pch_flags) \
	$(subsystem_flags)
# Linux's headers are not written for these.
linux_warnings := -Wno-sign-compare -Wno-pointer-sign -Wno-gnu \
	-Wno-address-of-packed-member -Wno-missing-field-initializers \
	-Wno-ignored-attributes -Wno-microsoft-anon-tag -Wno-type-limits

# Parsing Linux's headers is most of the work, so it is done once for each set
# of flags. The result must survive a copy of the build folder.
support_pch := $(O)/support.pch
kernel_pch := $(O)/kernel.pch
# The section pragma does not carry over, and has to be spelt anew to be read.
use_pch = -isysroot . -include-pch $(1) -Xclang -fno-validate-pch \
	-include harness/kernel/../sim/statics.h

$(support_pch): flags = $(support_flags)
$(kernel_pch): flags = $(kernel_flags)
$(support_pch) $(kernel_pch): private pch_flags = -isysroot "$$PWD" -relocatable-pch
$(support_pch) $(kernel_pch): harness/rdma/linux/precompiled.h harness/command/make/linux.mk \
		harness/command/make/engine.mk
	$(Q)$(CLANG) $(flags) -w -x c-header $< -o $@
-include $(O)/support.d $(O)/kernel.d

with_support_pch := $(support_srcs:%.c=$(O)/%.o) $(container_objs)
with_kernel_pch := $(client_srcs:%.c=$(O)/%.o) $(rdma_objs) $(lib_objs) $(helper_objs)
$(with_support_pch): private pch_flags = $(call use_pch,$(support_pch))
$(with_support_pch): $(support_pch)
$(with_kernel_pch): private pch_flags = $(call use_pch,$(kernel_pch))
$(with_kernel_pch): $(kernel_pch)

$(lib_objs) $(helper_objs): tree_flags = $(kernel_flags)
$(container_objs): tree_flags = $(support_flags) -include harness/kernel/linux/container_order.h
# Linux takes the address of a member through NULL on purpose, as of a missing
# bundle's udata. An access through a null pointer still faults.
$(rdma_objs): tree_flags = $(kernel_flags) -fno-sanitize=null -include harness/rdma/linux/x86_order.h
$(unmarked_objs): tree_flags = $(support_flags) -DCQFUZZ_UNMARKED
$(O)/tree/%.o: $(view)/%.c harness/command/make/linux.mk harness/command/make/engine.mk
	@mkdir -p $(@D)
	$(Q)$(CLANG) $(tree_flags) $(role_flags) $(backend_flags) -w -c $< -o $@

host_srcs += harness/kernel/linux/gap.c
$(O)/harness/kernel/linux/gap.o: private role = RUNTIME

# Weak stubs for the kernel symbols that no object has: one file of them for every
# binary, and one more for each subsystem.
late_objs := $(O)/gaps.o
on_tree_objs := $(filter-out $(optional_objs),$(with_support_pch) $(with_kernel_pch) $(unmarked_objs))
on_libc_objs := $(host_srcs:%.c=$(O)/%.o)
gap_tools := harness/command/make/gaps.sh harness/kernel/linux/gap.inc
make_gaps = $(Q)$< '$(1)' '$(2)' >$(@:.o=.S) && $(CLANG) -Iharness -c $(@:.o=.S) -o $@

$(O)/gaps.o: $(gap_tools) $(on_tree_objs) $(on_libc_objs)
	$(call make_gaps,$(on_tree_objs),$(on_libc_objs))

.SECONDEXPANSION:
$(O)/gaps-%.o: $(gap_tools) $(O)/gaps.o $$($$*_objs)
	$(call make_gaps,$($*_objs),$(on_tree_objs) $(on_libc_objs) $(O)/gaps.o)
.PRECIOUS: $(O)/gaps-%.o
