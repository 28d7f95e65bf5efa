#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: view.sh O TREE OVERLAY
#
# Makes O/linux show TREE with OVERLAY's files in place of its own. OVERLAY may
# be an empty string. The files that OVERLAY.deleted lists, if there is such a
# list, are left out. Writes O/features.h for what that view has.
set -eu

out=$1 tree=$2 overlay=$3
here=$(dirname "$0")
view=$out/linux

deleted_files() {
	[ ! -e "$overlay.deleted" ] || sed "s|^|$view/|" "$overlay.deleted"
}

link_view() {
	[ -L "$view" ] || rm -rf "$view"
	if [ -z "$overlay" ] || [ -z "$(find "$overlay" ! -type d && deleted_files)" ]; then
		ln -sfn "$(realpath "$tree")" "$view"
		return
	fi
	rm -f "$view"
	cp -Rs "$(realpath "$overlay")" "$view"
	# The folder of a deleted file must be a real one, and no link into TREE.
	deleted_files | sed 's|/[^/]*$||' | xargs -r -d '\n' mkdir -p
	"$here/mirror.sh" "$tree" "$view"
	deleted_files | xargs -r -d '\n' rm -f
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
