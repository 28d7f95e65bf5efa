#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: blame.sh LOG CULPRIT
#
# Says why a build failed, and fails. LOG is make's output. CULPRIT is "patch" or
# "module" if the code builds without those, and "code" if it does not.
# The front end sets CODE_NAME, and for a Linux tree CODE_VERSION.
# shellcheck source=harness/command/front/scripts/common.sh
. "$(dirname "$0")/common.sh"

log=$1 culprit=$2
oldest=6.1 newest=7.3

! grep -q 'No space left on device' "$log" || fail 2 "the disk that holds $PWD is full"
! grep -qF "'urcu/urcu-memb.h' file not found" "$log" ||
	fail 2 "--threads needs liburcu; on Debian, install liburcu-dev"
# These say nothing of the code, so git bisect must not skip a commit for them.
machine='Cannot allocate memory|[Oo]ut of memory|memory exhausted|Killed|Terminated|limit exceeded|quota exceeded|File too large'
machine="$machine|Too many open files|Resource temporarily unavailable|Permission denied|Read-only file system"
machine="$machine|unable to execute command|invalid linker name|libclang_rt|unable to find library|'jansson.h' file not found"
machine="$machine|loading shared libraries|Error 127|^env: |^error: (a Linux tree needs|Linux trees can be built only)"
! cause=$(grep -av '^ *[0-9]* | ' "$log" | grep -aE -m 1 "$machine") ||
	fail 2 "this machine cannot build $CODE_NAME:" "$cause"

# A compiler's message starts at its "error:". Any other comes after its cause.
errors=$(if grep -m 1 error: "$log" | grep -q '^[^e]'; then sed -n '/error:/,$p' "$log"; else cat "$log"; fi |
	sed '1!{/^make: \*\*\*/Q}; s|^\(\./\)*\(obj/\)\?||; 16q')
file=$(echo "$errors" | sed -n '1s/^\([^: ]*\):[0-9].*/\1/p')

# is_before VERSION VERSION
is_before() {
	! printf '%s\n' "$2" "$1" | sort -CV
}

blame_tree() {
	version=$(echo "$CODE_VERSION" | cut -d . -f 1,2)
	known="than cqfuzz knows (Linux $oldest to $newest)"
	if is_before "$version" $oldest; then
		echo "this tree is older $known"
	elif [ "${file%%/*}" = linux ]; then
		echo "the error is in the tree's own ${file#linux/}"
		! is_before $newest "$version" || echo "The cause may also be that it is a later release $known."
	elif [ -z "$file" ] && grep -q '^error: ' "$log"; then
		echo "the tree's headers could not be generated"
	elif is_before $newest "$version"; then
		echo "this tree is newer $known"
	else
		echo "this tree is newer $known, or differs from its release in something that cqfuzz uses"
	fi
}

if [ "$culprit" != code ]; then
	cause="your $culprit is broken, since the code builds without it"
elif [ -n "${CODE_VERSION:-}" ]; then
	cause=$(blame_tree)
else
	cause="the error is in cqfuzz's own sources"
fi
fail 125 "$CODE_NAME does not build: $cause" "$errors"
