#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: view.sh O TREE OVERLAY
#
# Makes O/linux show TREE with OVERLAY's files in place of its own. OVERLAY may
# be an empty string. Writes O/features.h for what that view has.
set -eu

out=$1 tree=$2 overlay=$3
here=$(dirname "$0")
view=$out/linux

overlay_files() {
	[ -z "$overlay" ] || (cd "$overlay" && find . ! -type d | cut -c3-)
}

link_view() {
	[ -L "$view" ] || rm -rf "$view"
	if [ -z "$(overlay_files)" ]; then
		ln -sfn "$(realpath "$tree")" "$view"
	else
		rm -f "$view"
		cp -Rs "$(realpath "$overlay")" "$view"
		"$here/mirror.sh" "$tree" "$view"
	fi
}

write_features() {
	grep '^[A-Z]' "$here/../../kernel/linux/features.txt" | while read -r name file pattern; do
		if grep -qsE "$pattern" "$view/$file"; then
			echo "#define CQFUZZ_HAVE_$name 1"
		fi
	done >"$out/features.new"
	cmp -s "$out/features.new" "$out/features.h" ||
		cp "$out/features.new" "$out/features.h"
}

mkdir -p "$out"
link_view
write_features
