#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: patch.sh PATH SERIES TREE MISFIT
#
# Applies the patches at PATH, which is the argument of --patch. SERIES/a gets the
# original of each file that they touch, and SERIES/b the patched copy, on top of
# what earlier calls left there. TREE is the Linux tree, or an empty string.
# SERIES/applied gets each diff as NUMBER.diff, with its name in NUMBER.name.
# MISFIT is the exit code for a sound patch that does not apply.
#
# Prints the sum by which saved programs know PATH, or nothing if PATH has only
# mails without a patch, such as a cover letter.
# shellcheck source=harness/command/front/scripts/common.sh
. "$(dirname "$0")/common.sh"

path=$1 series=$2 tree=$3 misfit=$4
subject=${tree:+the Linux tree}
subject=${subject:-the reference core}

# Prints the folder that has the original of FILE.
root_of() {
	case " $parts " in
	*" ${1%%/*} "*) printf '%s\n' "$sources" ;;
	*) printf '%s\n' "${tree:-$sources}" ;;
	esac
}

# Takes up DIFF, and works out the options that git needs to read it.
open_diff() {
	diff=$1 name=$(cat "${1%.diff}.name") options=--whitespace=nowarn
	first=$(grep -a '^\(---\|+++\) [^/]*/' "$diff" | grep -av '^... /' | sed -n '1{s/^... //; s/\t.*//; p}')
	# The names of a -p0 diff do not start with a/ and b/.
	[ -z "$first" ] || [ ! -d "$(root_of "$first")/${first%/*}" ] || options="$options -p0"
	sed -n '/^@@ -/,$p' "$diff" | grep -aq '^ ' || options="$options --unidiff-zero"
}

apply() {
	# shellcheck disable=SC2086 # Each option is a word.
	git -C b apply $options "$@" <"$diff" 2>errors
}

# git takes a line after the end of a hunk for text between diffs, and ignores it.
line_past_a_hunk() {
	awk 'function size(range) { return split(range, part, ",") > 1 ? part[2] : 1 }
		old > 0 || new > 0 { old -= !/^[+\\]/; new -= !/^[-\\]/; next }
		/^@@ -/ { old = size($2); new = size($3); after = 1; next }
		after && /^[-+]/ && !/^(--|- -- ?$)/ { print; exit }
		!/^[ \\]/ { after = 0 }' "$diff" | grep -a .
}

# Only the reversed diff shows the old name of a file that is renamed.
list_files() {
	{ apply --numstat -z && apply --numstat -z -R; } ||
		fail 2 "$name is not a sound diff:" "$(cat errors)" >&3
	! line=$(line_past_a_hunk) ||
		fail 2 "$name is not a sound diff: a hunk is longer than its @@ line says, at:" "$line" >&3
}

check_subject() {
	if [ -n "$tree" ]; then
		! file=$(grep -m 1 ^core/ touched) ||
			fail 2 "$path changes $file of the reference core, which --linux does not build"
	elif ! grep -qE "^($(echo "$parts" | tr ' ' '|'))/" touched; then
		fail 2 "$path changes $(head -n 1 touched), which is not in core/: is --linux DIR missing?"
	fi
}

copy_original() {
	case $(realpath -m "b/$1") in
	"$(realpath b)"/*) ;;
	*) fail 2 "$path: $1 is outside the tree" ;;
	esac
	original=$(root_of "$1")/$1
	[ -f "$original" ] && [ ! -e "a/$1" ] || return 0
	for copy in "a/$1" "b/$1"; do
		mkdir -p "${copy%/*}"
		cp -L "$original" "$copy"
		chmod u+w "$copy"
	done
}

# Prints how many lines from their stated places the hunks fit, or fails.
distance() {
	apply --check --verbose "$@" &&
		awk -F 'offset -?' '{ sum += $2 } END { print sum + 0 }' errors
}

# A patch that is in the code may fit a second time: in a place that looks alike,
# or beside its own lines. So the direction that fits better decides, and in a tie
# the one that has more lines to match.
is_applied() {
	if ! forward=$(distance); then
		distance -R -C1 >/dev/null
		return
	fi
	backward=$(distance -R) || return
	growth=$(apply --numstat | awk '{ sum += $1 - $2 } END { print sum + 0 }')
	[ "$growth" -ge 0 ] || [ "$options" = "${options%--unidiff-zero}" ] || return
	[ "$backward" -lt "$forward" ] || { [ "$backward" -eq "$forward" ] && [ "$growth" -gt 0 ]; }
}

sum=$("$here/mails.sh" "$path" "$series/mails") || fail 2 "$sum"
cd "$series"
mkdir -p a b applied
[ -e mails/000001.diff ] || exit 0

for each in mails/*.diff; do
	open_diff "$each"
	list_files
done 3>&1 >names
tr '\0' '\n' <names | cut -f 3- | sort -u >touched
check_subject
while IFS= read -r file; do
	copy_original "$file"
done <touched

for each in mails/*.diff; do
	open_diff "$each"
	! is_applied || fail "$misfit" "$name does not apply to $subject: it is already applied"
	# As with patch(1), a hunk may lose all but one line of context on each side.
	apply -C1 || fail "$misfit" "$name does not apply to $subject:" "$(head -n 16 errors)"
	! grep -q '^Context reduced' errors ||
		say "warning: $name fits only with less context than it has, so git am would refuse it"
	kept=applied/$(printf %06d $(($(find applied -name '*.diff' | wc -l) + 1)))
	mv "$each" "$kept.diff"
	mv "${each%.diff}.name" "$kept.name"
done
echo "$sum"
