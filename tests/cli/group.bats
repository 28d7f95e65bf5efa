#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# One cause, one finding.

load ../helpers

METER=$ROOT/tests/cli/meter

search() {
	"$CQFUZZ" fuzz --keep-going --no-corpus --seed 1 --time 3 --sanitizer address --json "$@" >result 2>text ||
		[ $? -eq 1 ]
}

# group_of SIGNATURE
group_of() {
	jq -er --arg signature "$1" '.findings[] | select(.signature == $signature).group' result
}

@test "the symptoms of a bug make one group, and two bugs in one function make two" {
	search module --module "$METER"
	for work in sample report; do
		[ "$(group_of "use-after-free:meter_$work:meter_free")" = "use-after-free:meter_$work:meter_free" ]
		[ "$(group_of "free-while-queued:meter_free:start_$work")" = "use-after-free:meter_$work:meter_free" ]
	done
	[ "$(grep -c '^CPU0' text)" -eq 2 ]
	[ "$(find cqfuzz-out -name found.min.prog | wc -l)" -eq 2 ]
	grep '^2 new findings' text
}

@test "known findings take one line, unless --show-known is given" {
	printf 'signature *\nreason a test of the list\n' >known
	search module --module "$METER" --known known
	grep '^No new findings, and 1 known' text
	run -1 grep -e 'a test of the list' -e meter_free text
	search module --module "$METER" --known known --show-known --time 1
	grep 'a test of the list' text
}
