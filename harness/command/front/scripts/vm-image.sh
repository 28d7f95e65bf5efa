#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: vm-image.sh BUILD EXPORT FOLDER
#
# Builds the reproducer in EXPORT against the kernel that vm-kernel.sh has left in
# BUILD. Puts that kernel in FOLDER as bzImage, and all else in initramfs. The
# programs and libraries are this machine's own.
# shellcheck source=harness/command/front/scripts/common.sh
. "$(dirname "$0")/common.sh"

build=$1 export=$2 folder=$3
root=$build/root
release=$(cat "$build/out/include/config/kernel.release")

# add FILE...: copies programs or libraries to the same paths, with what they need.
add() {
	{ printf '%s\n' "$@" && ldd "$@" 2>/dev/null | grep '^\s' | grep -o '/[^ ]*'; } |
		sort -u | xargs cp -L --parents -t "$root"
}

rm -rf "$root"
mkdir -p "$root/bin" "$root/repro" "$root/etc/libibverbs.d" "$root/lib/modules/$release"
for file in Makefile driver run.sh consumer.sh repro.c repro_module.c; do
	[ ! -e "$export/$file" ] || cp "$export/$file" "$root/repro"
done
errors=$(env -i PATH="$PATH" make -s -j2 -C "$root/repro" KDIR="$build/out" CC=gcc 2>&1) ||
	fail 2 "the reproducer in $export does not build:" "$(echo "$errors" | grep -m 1 -A 6 -i error)"

cp "$(command -v busybox)" "$root/bin/busybox"
ln -s busybox "$root/bin/sh"
cp "$sources/export/init.sh" "$root/init"
cp /etc/libibverbs.d/rxe.driver /etc/libibverbs.d/siw.driver "$root/etc/libibverbs.d"
providers=$(dirname "$(realpath "$(gcc -print-file-name=libibverbs.so)")")/libibverbs
add "$(PATH=$PATH:/usr/sbin command -v rdma)" "$(command -v busybox)" "$providers"/librxe-*.so "$providers"/libsiw-*.so \
	"$(realpath -s "$(gcc -print-file-name=librdmacm.so.1)")"
ldd "$root/repro/repro" | grep -o '/[^ ]*' | xargs cp -L --parents -t "$root"
(cd "$build/out" && sed 's/\.k\?o$/.ko/' modules.order | xargs cp -t "$root/lib/modules/$release")
busybox depmod -b "$root" "$release"

cp "$build/out/arch/x86/boot/bzImage" "$folder"
cd "$root"
find . ! -name '*.o' ! -name '.*.cmd' | busybox cpio -o -H newc -R 0:0 >"$folder/initramfs" 2>/dev/null
