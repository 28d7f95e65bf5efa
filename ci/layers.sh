#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/layers.sh HARNESS OBJECTS...
#
# Checks that each folder of HARNESS uses only the layers before it: by #include,
# and by the symbols of its object files under each folder OBJECTS. Only rdma/
# may include the RDMA core's headers.
set -eu
layers='base sim program check kernel run rdma report search command'
harness=$1
shift

{
	(cd "$harness" && grep -rE '^#\s*include' --include='*.[ch]' --include='*.inc' .) |
		sed -E 's|^\./([^:]*):#[^"<]*(["<])(\.\./)*([^">]*).*|includes \1 \4 \2|'
	for objects; do
		(cd "$objects" && find . -name '*.o' -exec nm -gAP {} +) |
			awk '{ print $3 ~ /^[Uvw]$/ ? "uses" : "defines", substr($1, 3, length($1) - 3), $2 }'
	done | sort -u
} | awk -v layers="$layers" '
	function level(path) { sub("/.*", "", path); return path in levels ? levels[path] : 0 }
	function complain(what) { print $2 ": " what; failed = 1 }
	BEGIN { for (n = split(layers, names); n; n--) levels[names[n]] = n }
	!level($2) { complain("is in no layer"); next }
	$1 == "includes" && $4 == "\"" && level($3) > level($2) { complain("includes " $3 ", of a higher layer") }
	$1 == "includes" && $4 == "<" && $3 ~ "^rdma/" && $2 !~ "^rdma/" { complain("includes <" $3 ">") }
	$1 == "includes" && $3 ~ "^rdma/providers/" && $2 !~ "^rdma/(providers|module)/" {
		complain("includes " $3 ", which only that provider may")
	}
	$1 == "defines" && (!($3 in home) || level($2) < level(home[$3])) { home[$3] = $2 }
	$1 == "uses" && $3 in home && level(home[$3]) > level($2) { complain("uses " $3 " of " home[$3]) }
	END { exit failed }' >&2
