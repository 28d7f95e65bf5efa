#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: sums.sh check|record|is_current [GOAL...]
#
# Makes the build in a stage, which is the current folder, go by the contents of
# its sources, whatever their dates. obj/inputs lists each file that the compiler
# read, by its own account in the .d files, with the sum that the file had then.
#
# Before a build, "check" removes whatever was made from a file that has changed,
# and prints the options that tell make to disregard the dates of the others.
# After a build, even a failed one, "record" adds the files that are new to it, and
# notes the goals that were made. "is_current" succeeds if each goal has been noted
# since anything last changed, which is much quicker to tell than make would be.
# shellcheck source=harness/command/front/scripts/common.sh
. "$(dirname "$0")/common.sh"

# Prints "DEPENDENCY_FILE SOURCE" for each .d file that passes these tests of find.
dependencies() {
	find obj -name '*.d' "$@" -exec awk '/^[^ ]*:$/ { nextfile }
		{
			for (i = 1; i <= NF; i++)
				if ($i != "\\" && $i !~ /(:|\.pch)$/) {
					sub(/^(\.\/)+/, "", $i)
					print FILENAME, $i
				}
		}' {} +
}

sum_up() {
	xargs -r -d '\n' md5sum 2>/dev/null || true
}

# No .d file names the makefiles, their scripts or the data that they read. Nor
# does it name a header that did not exist yet, and now hides one of the tree's.
recipe() {
	# shellcheck disable=SC2086 # Each part is a word.
	find -L $parts \( -path harness/command/front -o -path harness/report/page \) -prune -o -type f ! -name '.*' ! -name '*~' \
		\( ! -name '*.[ch]' -o -path 'harness/*/include/*' \) -print | sort | sum_up |
		sed '/\.h$/s/^[^ ]*//'
}

check() {
	touch obj/began obj/inputs
	recipe >obj/recipe.new
	cmp -s obj/recipe obj/recipe.new || : >obj/inputs
	cut -c35- obj/inputs | sum_up | grep -xFf obj/inputs >obj/inputs.new || true
	dependencies | awk 'BEGIN { while ((getline <"obj/inputs.new") > 0) same[$2] }
		!($2 in same) && !seen[$1]++ { sub(/d$/, "", $1); print $1 "o", $1 "pch", $1 "d" }' >obj/stale
	# What was linked goes first, so that it cannot outlive a part of itself.
	[ ! -s obj/stale ] || find obj -maxdepth 1 -type f \( -perm -u+x -o -name '*.o' \) -delete
	xargs rm -f <obj/stale
	mv obj/inputs.new obj/inputs
	mv obj/recipe.new obj/recipe
	# Make must still be free to bring the files that it generates up to date.
	awk '$2 ~ /^obj\/linux\// || $2 !~ /^obj\// && NF == 2 { print "--assume-old=" $2 }' obj/inputs obj/recipe
}

is_current() {
	if ! { cmp -s obj/listed obj/listed.new && recipe | cmp -s obj/recipe - &&
		md5sum --check --status obj/inputs 2>/dev/null; }; then
		: >obj/current
	fi
	mv obj/listed.new obj/listed
	for goal; do
		case $goal in obj/*) [ -e "$goal" ] && grep -qsxF "$goal" obj/current || return 1 ;; esac
	done
}

# A source that was edited during the build is left out, so it counts as changed.
record() {
	[ -e obj/began ] || return 0
	dependencies -newer obj/began |
		awk 'BEGIN { while ((getline <"obj/inputs") > 0) seen[$2]++ } !seen[$2]++ { print $2 }' >obj/read
	expected=$(cat obj/inputs obj/read | wc -l)
	# shellcheck disable=SC2016
	xargs -r sh -c 'find -L "$@" ! -cnewer obj/began -o -path "obj/*" ! -path "obj/linux/*"' sh <obj/read 2>/dev/null |
		sum_up >>obj/inputs
	[ "$(wc -l <obj/inputs)" -ne "$expected" ] || printf '%s\n' "$@" >>obj/current
	rm obj/began
}

"$@"
