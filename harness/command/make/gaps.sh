#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: gaps.sh "KERNEL_OBJECT..." "HOST_OBJECT..."
#
# Prints assembly that defines each symbol which the kernel objects use and no
# object has. Reaching one stops the run and gives its name: see gap.c.
set -eu

kernel_objects=$1 host_objects=$2

# The compiler's and linker's own, and what means the same in libc as in Linux.
provided='^(__(asan|tsan|ubsan|sanitizer|sancov|llvm|start|stop)_.*|_GLOBAL_OFFSET_TABLE_'
provided="$provided|mem(cpy|move|set|cmp|chr)|bcmp|str(n?len|n?(case)?cmp|r?chr|chrnul|n?cpy|cat|str)|v?sn?printf|sscanf)$"

# shellcheck disable=SC2086 # Each argument is a list, and no path has a space.
{
	nm -g --defined-only $kernel_objects $host_objects |
		awk 'NF == 3 { print "defined", $3 }'
	readelf -rW $kernel_objects | awk '$3 == "R_X86_64_PLT32" { print "called", $5 }'
	nm -u $kernel_objects | awk '$1 == "U" { print "used", $2 }' | sort -u
} | awk -v provided="$provided" '
	$1 == "defined" { defined[$2] }
	$1 == "called" { called[$2] }
	$1 == "used" && !($2 in defined) && $2 !~ provided {
		print ($2 in called ? "missing_function" : "missing_variable"), $2
	}
	BEGIN { print "#include \"kernel/linux/gap.inc\"" }'
