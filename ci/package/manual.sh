#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: manual.sh CQFUZZ
#
# Prints the manual page. Its commands and options are those of --help.
set -eu
cqfuzz=$1

as_roff() {
	sed 's/-/\\-/g' | awk '
		/^Usage: / { sub(/^Usage: /, ""); print ".SS " $0; next }
		/^Options:/ { next }
		/^Examples:/ { print ".PP\n.EX"; examples = 1; next }
		examples { sub(/^ +/, ""); print; next }
		/^  \\-/ {
			name = $1
			$1 = ""
			if ($2 ~ /^[A-Z][A-Z.c]*$/) { name = name " " $2; $2 = "" }
			sub(/^ +/, "")
			print ".TP\n.B " name "\n" $0
			next
		}
		NF { sub(/^cqfuzz [a-z]+: /, ""); print toupper(substr($0, 1, 1)) substr($0, 2) }
		END { print ".EE" }'
}

cat <<END
.TH CQFUZZ 1 "" "$("$cqfuzz" --version)"
.SH NAME
cqfuzz \\- find teardown races in Linux RDMA, and reproduce them
.SH SYNOPSIS
.B cqfuzz
.I COMMAND
.RI [ OPTION ...]
.SH DESCRIPTION
cqfuzz runs small programs of RDMA operations against a reference core, or the
unmodified sources of a Linux tree, in a deterministic simulator. It searches
operations, interleavings and faults under AddressSanitizer and ThreadSanitizer,
and saves each finding as a short program that fails every time.
.SH COMMANDS
END
for command in $("$cqfuzz" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
	"$cqfuzz" "$command" --help | as_roff
done
cat <<'END'
.SH EXIT STATUS
0 if clean, 1 for a new finding, 2 for bad usage or input, and 125 if the code
under test does not build. For review, 1 means that the series introduces a
finding, and 125 also that it changes no code that cqfuzz builds.
.SH ENVIRONMENT
.TP
.B CQFUZZ_CACHE
Where builds are kept. The default is ~/.cache/cqfuzz.
.TP
.B CLANG
The compiler: clang 19 or later.
.TP
.B NO_COLOR
Turns colour off.
.SH SEE ALSO
The manual, in share/doc/cqfuzz under the prefix that cqfuzz is installed in.
END
