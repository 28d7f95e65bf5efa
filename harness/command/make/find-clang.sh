#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Prints the name of a clang from 19 up, or fails. Older ones report false races
# on libFuzzer's counters.

for version in $(seq 19 40); do
	if command -v "clang-$version" >/dev/null; then
		echo "clang-$version"
		exit
	fi
done
version=$(clang -dumpversion 2>/dev/null) && [ "${version%%.*}" -ge 19 ] &&
	echo clang
