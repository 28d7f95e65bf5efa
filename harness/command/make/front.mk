# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Builds the front end, build/cqfuzz. The top Makefile runs this once it has
# made sure of a compiler.

CLANG ?= $(shell harness/command/make/find-clang.sh)
CLANG := $(CLANG)
CFLAGS ?= -O2 -g

# Of the program format it needs only what works without the vocabulary.
srcs := $(wildcard harness/base/*.c harness/command/*.c harness/command/front/*.c) \
	$(addprefix harness/program/,file.c header.c lines.c)
objs := $(srcs:%.c=build/front/%.o)

build/cqfuzz: $(objs)
	$(CLANG) $(LDFLAGS) -fuse-ld=lld $^ -ljansson -o $@

build/front/%.o: %.c Makefile harness/command/make/front.mk
	@mkdir -p $(@D)
	$(CLANG) -std=gnu11 -Wall -Wextra -Wno-unused-parameter -D_GNU_SOURCE \
		-DCQFUZZ_VERSION='"$(VERSION)"' -Iharness -MMD -MP \
		-fdebug-compilation-dir=. $(CPPFLAGS) $(CFLAGS) -c $< -o $@

-include $(objs:.o=.d)
