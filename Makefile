# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
#   make              build build/cqfuzz
#   make fuzz         fuzz the reference core for a minute; TIME=, ARGS=
#   make fuzz-linux   the same on Debian's Linux 6.12, or on LINUX=
#   make test         all tests; TESTS= picks some: TESTS='kernel cli'
#   make test-linux   the Linux tests on each tree that Debian offers; VERSIONS=
#   make test-vm      the tests that boot a real kernel in QEMU
#   make lint         formatting, clang-tidy, shellcheck, sparse and the layers
#   make real-bugs    put fixed bugs back into Linux, and time the search; BUGS=, SEEDS=, LIMIT=
#   make review-bugs  review each of those bugs as a patch, and its fix; BUGS=, LIMIT=
#   make confirm-bugs take each of those bugs from fuzz to a real kernel; BUGS=, LIMIT=
#   make known-bugs   as real-bugs, for bugs modelled in core/ and simdev; SEEDS=, BUGS=
#   make coverage     line coverage of core/ or LINUX=, from CORPUS=; TARGETS=
#   make prune        cut CORPUS= down to what keeps its coverage; INTO=, TARGETS=
#   make bench        every comparison in docs/figures.md; PARTS=, SEEDS=, LIMIT=, BASE=
#   make oss-fuzz-check   build and run the targets as OSS-Fuzz would
#   make install      PREFIX=, DESTDIR=; also uninstall, deb and clean

VERSION := 0.1.0
PREFIX ?= /usr/local
TIME ?= 60
VERSIONS ?= 6.1 6.12 7.2 7.3
DEBIAN_LINUX := /usr/src/linux-source-6.12.tar.xz
MAKEFLAGS += --no-print-directory

# A path for the shell, with the ~ that it does not expand after "NAME=".
quote = '$(subst ','\'',$(if $(filter ~/%,$(firstword $(1))),$(HOME)$(shell printf %s '$(1)' | cut -c2-),$(1)))'
targets = $(if $(TARGETS), $(TARGETS))
on_linux = $(if $(LINUX),--linux $(call quote,$(LINUX)))
corpus = $(call quote,$(or $(CORPUS),cqfuzz-out/corpus))

.PHONY: all fuzz fuzz-linux test test-linux test-vm lint real-bugs review-bugs confirm-bugs \
	known-bugs coverage prune bench oss-fuzz-check install uninstall deb clean

all:
	@ci/setup.sh fuzz
	@$(MAKE) -s -f harness/command/make/front.mk VERSION=$(VERSION)

fuzz: all
	build/cqfuzz fuzz --time $(TIME) $(on_linux) $(ARGS)

fuzz-linux: all
	@ci/setup.sh linux $(if $(LINUX),,debian-linux)
	build/cqfuzz fuzz --time $(TIME) --linux $(call quote,$(or $(LINUX),$(DEBIAN_LINUX))) $(ARGS)

test: all
	@ci/setup.sh test linux debian-linux
	@ci/test.sh $(TESTS)

test-linux: all
	@ci/setup.sh test linux
	@ci/test-linux.sh $(VERSIONS)

test-vm: all
	@ci/setup.sh test linux vm
	@ci/test.sh vm

lint: all
	@ci/setup.sh test lint linux debian-linux
	@ci/lint.sh $(DEBIAN_LINUX)

real-bugs: all
	@ci/setup.sh jq linux
	@ci/real-bugs.sh $(BUGS)

review-bugs: all
	@ci/setup.sh jq linux
	@ci/review-bugs.sh $(BUGS)

confirm-bugs: all
	@ci/setup.sh jq linux vm
	@ci/confirm-bugs.sh $(BUGS)

known-bugs: all
	@ci/setup.sh jq
	@ci/known-bugs.sh $(BUGS)

coverage: all
	@ci/setup.sh $(if $(LINUX),linux)
	@ci/coverage.sh $(corpus)$(targets) $(on_linux)

prune: all
	@ci/setup.sh $(if $(LINUX),linux)
	@ci/prune.sh $(corpus) $(if $(INTO),$(call quote,$(INTO)),$(corpus))$(targets) $(on_linux)

bench: all
	@ci/setup.sh bench
	@ci/bench/run.sh $(PARTS)

oss-fuzz-check: all
	@ci/setup.sh oss-fuzz
	@ci/oss-fuzz/check.sh

install: all
	@ci/install.sh $(call quote,$(DESTDIR)$(PREFIX))

uninstall:
	@ci/install.sh --remove $(call quote,$(DESTDIR)$(PREFIX))

deb: all
	@ci/deb.sh $(VERSION)

clean:
	rm -rf build
