#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: prepare.sh TREE HEADERS CLANG
#
# Has TREE's own build system generate its headers, and keeps them in HEADERS.
# Does nothing if they are up to date. TREE is only read.
set -eu

tree=$1 headers=$2 clang=$3
here=$(dirname "$0")
generated='include/generated arch/x86/include/generated'

# One configuration serves every subsystem, so that all share the same headers.
config() {
	find "$here/../../kernel" "$here/../../rdma" -name kernel.config | sort | xargs cat
}

fingerprint() {
	"$clang" -dumpversion
	config | cat "$0" - | cksum
	(cd "$tree" && cat Makefile Kbuild arch/Kconfig arch/x86/Kconfig* \
		init/Kconfig lib/Kconfig* mm/Kconfig* kernel/Kconfig* \
		kernel/*/Kconfig drivers/infiniband/Kconfig \
		include/asm-generic/Kbuild arch/x86/include/asm/Kbuild \
		2>/dev/null | cksum)
}

# kbuild refuses a path with a space in it, and a tree that has been configured
# in place. So it gets links to the tree, without what a build has left there.
make_clean_view() {
	mkdir -p "$work/src/include" "$work/src/arch/x86/include"
	"$here/mirror.sh" "$tree" "$work/src"
	for folder in include/config $generated; do
		rm -f "$work/src/$folder"
	done
}

# The caller's make flags and kbuild settings are not meant for this build.
kbuild() {
	case $clang in
	*/*) llvm=$(dirname "$(realpath "$clang")")/ ;;
	clang-*) llvm=${clang#clang} ;;
	*) llvm=1 ;;
	esac
	env -i PATH="$PATH" make -s -j"$(nproc)" -C "$work/src" O="$work/out" \
		ARCH=x86_64 LLVM="$llvm" "$@" >>"$work/log" 2>&1
}

generate() {
	config >"$work/wanted"
	if ! kbuild KCONFIG_ALLCONFIG="$work/wanted" allnoconfig ||
		! kbuild prepare0; then
		tail -n 12 "$work/log" | sed "s|$work/src/|linux/|g" >&2
		echo "error: the tree's own 'make prepare' failed" >&2
		exit 1
	fi
}

if [ "$(uname -m)" != x86_64 ]; then
	echo "error: Linux trees can be built only on x86-64" >&2
	exit 1
fi

mkdir -p "$headers"
exec 9>"$headers/lock"
flock 9
wanted=$(fingerprint)
[ "$wanted" != "$(cat "$headers/fingerprint" 2>/dev/null)" ] || exit 0

for tool in flex bison bc; do
	if ! command -v "$tool" >/dev/null; then
		echo "error: a Linux tree needs $tool: install flex, bison and bc" >&2
		exit 1
	fi
done

echo "Generating the tree's headers (once for each tree)" >&2
work=$(mktemp -d /tmp/cqfuzz-kbuild.XXXXXX)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
make_clean_view
generate

rm -f "$headers/fingerprint"
for folder in $generated; do
	rm -rf "${headers:?}/$folder"
	mkdir -p "$headers/$folder"
	cp -R "$work/out/$folder/." "$headers/$folder"
done
echo "$wanted" >"$headers/fingerprint"
