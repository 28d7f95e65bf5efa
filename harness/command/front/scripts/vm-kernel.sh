#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: vm-kernel.sh HOME SERIES DETECTOR
#
# Builds a kernel for QEMU from the tree of HOME, which is the code's folder in the
# cache, with export/kconfig/DETECTOR.config. SERIES is the folder that patch.sh has
# filled. Prints the folder of the build, whose lock the caller holds for as long as
# it uses that build. Each tree and detector has one build, which is patched anew for
# each call, so only the first call compiles everything.
# shellcheck source=harness/command/front/scripts/common.sh
. "$(dirname "$0")/common.sh"

home=$1 series=$2 detector=$3
tree=$(realpath "$home/tree")
build=$home/vm-$detector
# A first build compiles about this many files.
usual_objects=1200

case $build in
*[!A-Za-z0-9/._+@=-]*) fail 2 "Linux cannot be built in $build, because of a character in that path; set CQFUZZ_CACHE to another folder" ;;
esac

# Replaces each link on the way to FILE by a real folder, which mirror.sh then fills.
open_folders() {
	folder=src rest=$1
	while [ "$rest" != "${rest#*/}" ]; do
		folder=$folder/${rest%%/*} rest=${rest#*/}
		[ ! -L "$folder" ] || rm "$folder"
		mkdir -p "$folder"
	done
}

# src has links to the tree, and a copy of each file that was ever patched. A link
# in place of such a copy would have an old date, and make would miss the change.
lay_out_sources() {
	mkdir -p src/include src/arch/x86/include
	{ find src -type f -printf '%P\n' && find "$series/b" -type f -printf '%P\n'; } | sort -u |
		while IFS= read -r file; do
			wanted=$series/b/$file
			[ -e "$wanted" ] || wanted=$tree/$file
			open_folders "$file"
			if [ ! -e "$wanted" ]; then
				rm -f "src/$file"
			elif [ -L "src/$file" ] || ! cmp -s "$wanted" "src/$file"; then
				cp --remove-destination "$wanted" "src/$file"
			fi
		done
	"$sources/harness/command/make/mirror.sh" "$tree" src
	# kbuild refuses a tree that has been configured in place.
	rm -f src/include/config src/include/generated src/arch/x86/include/generated
}

kbuild() {
	env -i PATH="$PATH" KBUILD_BUILD_VERSION=1 KBUILD_BUILD_TIMESTAMP=1970-01-01 KBUILD_BUILD_USER=test \
		KBUILD_BUILD_HOST=vm make -j"$(nproc)" -C src O="$build/out" ARCH=x86_64 "$@" >>make.log 2>&1 &
	trap 'kill $! 2>/dev/null; wait; exit 2' HUP INT TERM
	waited=0
	while kill -0 $! 2>/dev/null; do
		sleep 0.2
		waited=$((waited + 1))
		[ $((waited % 150)) -ne 0 ] ||
			say "building the kernel: $(grep -c '^  CC ' make.log) files so far; a first build has about $usual_objects"
	done
	wait $! || fail 125 "the kernel does not build; $build/make.log has more:" \
		"$({ grep -A 3 -i 'error' make.log || tail make.log; } | head -n 12 | sed "s|$build/src/||")"
}

mkdir -p "$build/out" "$series/b"
cd "$build"
: >make.log
lay_out_sources
(cd "$sources/export/kconfig" && cat vm.config base.config "$detector.config") >wanted.new
if ! cmp -s wanted.new wanted; then
	kbuild KCONFIG_ALLCONFIG="$build/wanted.new" allnoconfig
	mv wanted.new wanted
fi
# KCSAN watches every access that it sees, so it sees only the files that are patched.
set --
# shellcheck disable=SC2046 # No file of Linux has a space in its name.
[ "$detector" != kcsan ] ||
	set -- KCSAN_SANITIZE=n $(find "$series/b" -name '*.c' -printf 'KCSAN_SANITIZE_%f\n' | sed 's/c$/o=y/')
kbuild "$@" olddefconfig bzImage modules
printf '%s\n' "$build"
