#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: [SEEDS=3] [LIMIT=120] [BUGS='PATTERN...'] [CLASS=race] [SANITIZER=address] \
#        ci/bench/real.sh RESULTS SEARCH...
#
# Times each SEARCH on the real bugs, as ci/real-bugs.sh does, and adds lines like those of
# bugs.sh to the file RESULTS. A SEARCH is "cqfuzz", "threads", the path of another
# cqfuzz, or what to leave out, as CQFUZZ_WITHOUT has it.
#
# A bug's lines are added together once all its searches are done, and a bug that has
# lines already is passed over. So it can be stopped at any time, and go on later.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=ci/real-bug.sh
. "$root/ci/real-bug.sh"

results=$1 ours=$cqfuzz
shift
printf '%s\n' "$@" >"$work/searches"

# Every second bug is held out: a change to the search is tuned on the others alone.
half() {
	awk -v name="$name" '!/^#/ && ++row % 2 == 0 && $1 == name { print " held-out" }' "$root/corpus/real-bugs/bugs.tsv"
}

# try SEARCH SEED
try() {
	label=$1 cqfuzz=$ours without='' threads=''
	case $1 in
	cqfuzz) ;;
	threads) threads=--threads ;;
	*/*) label=base cqfuzz=$1 ;;
	*) without=$1 ;;
	esac
	CQFUZZ_WITHOUT=$without time_search "$2" "${LIMIT:-120}" $threads ${SANITIZER:+--sanitizer "$SANITIZER"} \
		>"$work/try"
	echo "$label $name $class $2 $(cut -d ' ' -f 1 "$work/try")$(half)"
}

try_bug() {
	if [ "${CLASS:-$class}" != "$class" ] || grep -qs "^[^ ]* $name " "$results"; then
		return
	fi
	for each in $(seq "${SEEDS:-3}"); do
		while read -r search; do
			try "$search" "$each" </dev/null
		done <"$work/searches"
	done >"$work/lines"
	tee -a "$results" <"$work/lines" >&2
}

# shellcheck disable=SC2086 # They are a list.
for_each_bug try_bug ${BUGS-}
