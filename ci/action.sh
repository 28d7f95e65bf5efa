#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/action.sh name|search
#
# The steps of action.yml, which passes its inputs in the environment so that no
# shell reads them as code.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)

# Prints a name for this job's corpus and findings. The jobs of a matrix share
# $GITHUB_JOB, and neither a cache key nor an artifact's name may be used twice.
name() {
	name=${NAME:-$GITHUB_JOB}
	[ "${MATRIX:-null}" = null ] || name=$name-$(printf %s "$MATRIX" | sha256sum | cut -c1-12)
	echo "name=$(printf %s "$name" | tr -c 'A-Za-z0-9_.-' -)"
}

# each OPTION LINES: prints the option with each line that is not blank.
each() {
	printf '%s\n' "$2" | sed -n "s/[[:space:]]*\$//; s/^[[:space:]]*\(..*\)/$1\n\1/p"
}

search() {
	set -f
	IFS='
'
	# shellcheck disable=SC2046 # Each line is one word.
	set -- $(each --linux "${TREE-}") $(each --patch "${PATCH-}") $(each --module "${MODULE-}")
	# shellcheck disable=SC2046
	"$root/ci/campaign.sh" "$TIME" cqfuzz-out "$@" $(each --known "${KNOWN-}")
	[ "${PRUNE-}" != true ] || "$root/ci/prune.sh" cqfuzz-out/corpus cqfuzz-out/corpus "$@"
}

case ${1-} in
name | search) "$1" ;;
*) echo "usage: $0 name|search" >&2 && exit 2 ;;
esac
