#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: mirror.sh TREE DIR
#
# Fills DIR, and each real folder in it, with links to what TREE has there and
# DIR lacks. Hidden files are left out.
set -eu

tree=$(realpath "$1")
cd "$2"
find . -type d | while IFS= read -r folder; do
	set --
	for entry in "$tree/$folder"/*; do
		if [ -e "$entry" ] && ! [ -e "$folder/${entry##*/}" ]; then
			set -- "$@" "$entry"
		fi
	done
	[ $# -eq 0 ] || ln -s -t "$folder" "$@"
done
