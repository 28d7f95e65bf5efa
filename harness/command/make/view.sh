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

# A file that goes back to an older version has an older time, which make would
# not notice. So drop whatever was built from a file whose text has changed.
drop_stale_objects() {
	overlay_files | (cd "$view" &&
		xargs -d '\n' cksum drivers/infiniband/core/*.[ch] lib/irq_poll.c) |
		sort -u >"$out/sums.new"
	touch "$out/sums"
	sort "$out/sums" "$out/sums.new" | uniq -u | cut -d ' ' -f 3- |
		sed 's|^|/linux/|' >"$out/changed"
	find "$out" -name '*.d' -exec grep -lFf "$out/changed" {} + |
		while read -r deps; do
			rm -f "${deps%.d}.o" "${deps%.d}.pch"
		done
	mv "$out/sums.new" "$out/sums"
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
drop_stale_objects
write_features
