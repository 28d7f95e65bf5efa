#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: module.sh PATH SERIES
#
# Copies the argument of one --module into SERIES/module, and prints its sum. A
# .c or .h file brings along the headers that it includes from its own folder. A
# folder, or the Kbuild file that stands for one, brings all its sources.
# shellcheck source=harness/command/front/scripts/common.sh
. "$(dirname "$0")/common.sh"

path=$1 to=$2/module copied=$2/copied
max_files=2000

refuse() {
	fail 2 "--module $path: $*"
}

# Make has to be able to read the name of the copy.
plain_name() {
	printf %s "$1" | tr -c 'A-Za-z0-9-' _
}

# copy FILE NAME: fails quietly if the same header has been copied before.
copy() {
	if [ -e "$to/$2" ]; then
		case $2 in *.c) refuse "another module has that name" ;; esac
		cmp -s -- "$1" "$to/$2" || refuse "another module has a different $2; give each its folder"
		return 1
	fi
	{ mkdir -p "$(dirname "$to/$2")" && cat <"$1" >"$to/$2"; } 2>/dev/null || refuse "cannot copy $1"
	printf '%s\n' "$2" >>"$copied"
}

# The list grows as it is read, so the headers of headers come along too.
copy_headers() {
	while IFS= read -r file; do
		sed -n 's/^[[:space:]]*#[[:space:]]*include[[:space:]]*"\([^"]*\)".*/\1/p' "$to/$file" >"$copied.includes"
		while IFS= read -r header; do
			name=$(realpath -ms --relative-to="$to" -- "$to/$(dirname -- "$file")/$header")
			[ -f "$1/$name" ] || continue
			case $name in
			../*) refuse "it includes $header, which is outside its folder; name a folder that holds both" ;;
			*.c) refuse "it includes $header, which would be built twice; name its folder, with a Kbuild file" ;;
			*[!A-Za-z0-9_./+-]*) refuse "make cannot read the name '$name'" ;;
			esac
			copy "$1/$name" "$name" || true
		done <"$copied.includes"
	done <"$copied"
}

copy_folder() {
	name=$(plain_name "$(basename "$(realpath -- "$1")")")
	[ ! -e "$to/$name" ] || refuse "another module has that name"
	[ -r "$1" ] || refuse "it cannot be read"
	# A kernel build leaves a NAME.mod.c behind.
	(cd -- "$1" && find . -name '.?*' -prune -o -xtype f ! -name '*.mod.c' \
		\( -name '*.[ch]' -o -name '*.inc' -o -name '*.def' -o -name '*.mk' -o -name 'Kbuild*' -o -name 'Makefile*' \) \
		-printf '%P\n') | head -n $((max_files + 1)) | sort >"$copied.found"
	[ "$(wc -l <"$copied.found")" -le $max_files ] || refuse "a module can have at most $max_files source files"
	grep -q '\.c$' "$copied.found" || refuse "it holds no .c file"
	! odd=$(grep -m 1 '[^A-Za-z0-9_./+-]' "$copied.found") || refuse "make cannot read the name '$odd'"
	while IFS= read -r file; do
		copy "$1/$file" "$name/$file"
	done <"$copied.found"
}

: >"$copied"
[ -e "$path" ] || refuse "No such file or directory"
base=${path##*/}
if [ -d "$path" ]; then
	copy_folder "$path"
else
	case $base in
	Kbuild | Makefile) copy_folder "$(dirname -- "$path")" ;;
	*.c) copy "$path" "$(plain_name "${base%.c}").c" && copy_headers "$(dirname -- "$path")" ;;
	*.h) ! copy "$path" "$base" || copy_headers "$(dirname -- "$path")" ;;
	*) refuse "the name must end in .c or .h, or be that of a folder" ;;
	esac
fi
cd "$to"
xargs -r -d '\n' cat -- <"$copied" | sha256sum
