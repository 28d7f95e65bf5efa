#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/test.sh [FOLDER...]
#
# Runs the tests in those folders of tests/, or in all but vm/, which boots kernels.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/common.sh
. "$root/ci/common.sh"

cd "$root"
# shellcheck disable=SC2046 # A name is one word.
[ $# -gt 0 ] || set -- $(cd tests && printf '%s\n' */ | tr -d / | grep -vx vm)

# run_programs VARIANT FOLDER...: the tests in C. Those that pass print one line.
run_programs() {
	variant=$1 programs='' threads=''
	shift
	case $variant in *-threads) threads=1 ;; esac
	for folder; do
		for source in tests/"$folder"/*_test.c tests/"$folder"/*_scenarios.c; do
			[ ! -e "$source" ] || programs="$programs build/test/$variant/${source%_*}_test"
		done
	done
	[ -n "$programs" ] || return 0
	# shellcheck disable=SC2086 # No path has a space.
	make_engine "build/test/$variant" SANITIZER="${variant%-*}" THREADS="$threads" $programs
	for program in $programs; do
		timeout 300 "$program" >"$work/log" 2>&1 || {
			cat "$work/log"
			fail "$program failed"
		}
		echo "ok $program: $(grep -c ' OK ' "$work/log") tests"
	done
}

scripts='' simulated='' primitives=''
for folder; do
	[ -d "tests/$folder" ] || fail "there is no folder tests/$folder"
	scripts="$scripts $(find "tests/$folder" -name '*.bats' | sort)"
	case $folder in
	kernel) simulated="$simulated $folder" primitives=$folder ;;
	core | search | world) simulated="$simulated $folder" ;;
	esac
done

run_programs address "$@"
# shellcheck disable=SC2086 # These are lists.
{
	run_programs thread $simulated
	run_programs address-threads $primitives
	run_programs thread-threads $primitives
	set -- $scripts
}
[ $# -eq 0 ] || CQFUZZ=$cqfuzz ROOT=$root bats --timing "$@"
