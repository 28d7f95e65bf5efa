#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/lint.sh LINUX
#
# Formatting, clang-tidy, shellcheck and the type checks. The files that stand on
# Linux's headers are checked against the tree or tarball LINUX.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/common.sh
. "$root/ci/common.sh"

linux=$1
cd "$root"

sources() {
	find .ci .clusterfuzzlite ci core docs export fuzzers harness tests -type f \( "$@" \)
}

lint() {
	MAKEFLAGS='' make -s -k -j"$(nproc)" --output-sync -f harness/command/make/lint.mk \
		CLANG="$clang" "$@" >"$work/log" 2>&1 || fail "$(grep -v ' generated.$' "$work/log")"
}

echo 'clang-format, shellcheck'
# shellcheck disable=SC2046 # No path has a space.
llvm clang-format --dry-run -Werror $(sources -name '*.[ch]' -o -name '*.cc')
sources -name '*.sh' -o -name '*.bats' -o -name '*.bash' -o -path .ci/run | xargs shellcheck -x

# This is clang-tidy's cert-dcl16-c, which spends a fifth of its time in Linux's headers.
# shellcheck disable=SC2046 # No path has a space.
! grep -nE '\b(0x[0-9a-fA-F]+|[0-9]+)[uU]?ll?[uU]?\b' $(sources -name '*.[ch]') | grep -v '%[-0-9]*l' ||
	fail 'the suffix l looks like 1, so write L'

echo '-Wall -Wextra -Werror'
make_engine build/test/address SANITIZER=address objects
make_engine build/test/thread SANITIZER=thread objects
"$clang" -fsyntax-only -std=gnu11 -Wall -Wextra -Wno-unused-parameter -Werror -D_GNU_SOURCE \
	-DCQFUZZ_VERSION='""' -Iharness harness/command/*.c harness/command/front/*.c harness/sim/threads/*.c

echo 'clang-tidy, sparse'
lint O="$work/address" SANITIZER=address LINUX= portable
# shellcheck disable=SC2046 # No path has a space.
lint O="$work/thread" SANITIZER=thread LINUX= \
	$(grep -rl --include='*.c' CQFUZZ_TSAN harness | sed "s|^|$work/thread/|; s/c\$/o/")
stage=$("$cqfuzz" build cq --sanitizer address --linux "$linux")
stage=${stage%/obj/*}
ln -s "$(realpath "$stage/tree")" "$(realpath "$stage/headers")" "$work"
lint O="$work/linux" LINUX="$work/$(basename "$(realpath "$stage/tree")")" \
	LINUX_HEADERS="$work/headers" on-linux

echo 'layers'
ci/layers.sh harness build/test/address/harness build/test/thread/harness build/front/harness \
	"$stage/obj/harness"
