# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# The part of engine.mk that builds what --module has put in module/: single files
# with their headers, and folders. A folder's Kbuild file lists its sources and
# their flags. With no such file, each .c file in the folder is built.

module_srcs := $(wildcard module/*.c)

# The flags of one file come as words of the form FILE:FLAG.
define add_module_folder
module_words := $$(shell MAKEFLAGS= make -s -f harness/command/make/module-kbuild.mk src=$(1) \
	CONFIG=$$(if $$(LINUX),$$(wildcard $$(LINUX_HEADERS)/include/generated/autoconf.h)))
ifneq ($$(.SHELLSTATUS),0)
$$(error $(1): error: its Kbuild file cannot be used)
endif
module_srcs += $$(foreach word,$$(module_words),$$(if $$(findstring :,$$(word)),,$$(word)))
module_flags += $$(module_words)
endef
$(foreach folder,$(patsubst %/,%,$(wildcard module/*/)),$(eval $(call add_module_folder,$(folder))))
module_srcs := $(sort $(module_srcs))

flags_of_module_file = $(patsubst $(1):%,%,$(filter $(1):%,$(module_flags)))
