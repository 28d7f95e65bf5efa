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

# The other inputs ask for a search that a review does not make.
wants_review() {
	[ -n "${BASE-}" ] && [ -e "${TREE:-/dev/null}/.git" ] && [ -z "${PATCH-}${TARGETS-}" ]
}

# By default a pull request is checked out as a merge into its base, with no history.
range() {
	if git -C "$TREE" merge-base "$BASE" "${TIP:-HEAD}" >/dev/null 2>&1; then
		echo "$BASE..${TIP:-HEAD}"
	elif git -C "$TREE" fetch --quiet --depth=2 origin "$(git -C "$TREE" rev-parse HEAD)" >&2 &&
		git -C "$TREE" rev-parse --quiet --verify HEAD^2 >/dev/null; then
		echo HEAD^1..HEAD
	else
		echo "$BASE..HEAD"
	fi
}

# review OPTION...
review() {
	mkdir -p cqfuzz-out
	rm -f cqfuzz-out/review.txt
	status=0
	"${CQFUZZ:-$root/build/cqfuzz}" review --commits "$(range)" --time "$TIME" "$@" 2>cqfuzz-out/review.log || status=$?
	cat cqfuzz-out/review.log >&2
	screen=cqfuzz-out/review.txt
	[ -e $screen ] || screen=cqfuzz-out/review.log
	# Indented text is never read as Markdown.
	tr '\r' '\n' <$screen | sed 's/^/    /' | tee cqfuzz-out/summary.md >>"${GITHUB_STEP_SUMMARY:-/dev/null}"
	# Most pull requests to a kernel are about something else, and must not fail for it.
	[ "$status" -ne 125 ] || ! grep -q '^Nothing was tested' $screen || status=0
	# Code scanning wants all of the tree's findings, or it closes their alerts.
	[ "${SARIF-}" != true ] || GITHUB_STEP_SUMMARY='' "$root/ci/campaign.sh" "$TIME" cqfuzz-out "$@" || true
	exit "$status"
}

search() {
	set -f
	IFS='
'
	# shellcheck disable=SC2046 # Each line is one word.
	set -- $(each --linux "${TREE-}") $(each --patch "${PATCH-}") $(each --module "${MODULE-}")
	# shellcheck disable=SC2046
	if wants_review; then review "$@" $(each --known "${KNOWN-}"); fi
	# shellcheck disable=SC2046
	"$root/ci/campaign.sh" "$TIME" cqfuzz-out "$@" $(each --known "${KNOWN-}")
	[ "${PRUNE-}" != true ] || "$root/ci/prune.sh" cqfuzz-out/corpus cqfuzz-out/corpus "$@"
}

case ${1-} in
name | search) "$1" ;;
*) echo "usage: $0 name|search" >&2 && exit 2 ;;
esac
