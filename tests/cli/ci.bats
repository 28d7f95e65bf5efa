#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# What CI services get: SARIF, the summary, the action's steps and the package.

load ../helpers

# report NAME RESULT [EXPLAINED] [SOURCES]: a report on answers that are made up.
report() {
	jq -r --argjson status 1 --argjson explained "[${3-}]" \
		--argjson sources "[{\"option\": \"root\", \"path\": \"\"}${4:+, $4}]" \
		-f "$ROOT/ci/reports/$1.jq" <<<"$2"
}

RACE_FOUND='{"kind": "data-race", "signature": "data-race:poll:release", "file": "f", "message": "m"}'
SEARCH='"executions": 1, "seconds": 1, "seed": 1'

# party FUNCTION FILE LINE: an access through a header's inline function.
party() {
	echo "{\"role\": \"write by\", \"stack\": [
		{\"function\": \"list_del\", \"file\": \"linux/include/list.h\", \"line\": 9, \"role\": \"primitive\"},
		{\"function\": \"$1\", \"file\": \"linux/$2\", \"line\": $3, \"role\": \"tested\"}]}"
}

alert() {
	report sarif "{\"findings\": [$RACE_FOUND]}" "$(jq "{findings: [. + {parties: [$1]}]}" <<<"$RACE_FOUND")" \
		'{"option": "linux", "path": "my tree/"}' |
		jq -r '.runs[0].results[] | "\(.locations[0].physicalLocation.artifactLocation.uri) \(.partialFingerprints.primaryLocationLineHash)"'
}

@test "an alert stays the same when a race's parties swap and its lines move" {
	[ "$(alert "$(party poll a.c 1), $(party release b.c 2)")" = 'my%20tree/a.c data-race:poll:release' ]
	[ "$(alert "$(party release b.c 7), $(party poll a.c 8)")" = 'my%20tree/a.c data-race:poll:release' ]
}

@test "a finding with no stack has a location in the code under test" {
	[ "$(alert '')" = 'my%20tree/drivers/infiniband/core/cq.c data-race:poll:release' ]
	report sarif "{\"findings\": [$RACE_FOUND]}" |
		jq -e '.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri == "core/cq.c"'
}

@test "the summary names code that did not run, as text, and only if there is some" {
	run -0 report summary "{$SEARCH, \"findings\": [], \"unexercised\": [\"a.c\\r# <b>\"], \"notes\": [{\"file\": \"out\", \"text\": \"slow\"}]}"
	said 'and code that did not run'
	said $'\n    a.c\n    # <b>\n'
	said $'\n    slow'
	run -0 report summary "{$SEARCH, \"findings\": [], \"unexercised\": []}"
	[[ $output != *'not run'* && $output != *'###'* ]]
}

@test "a search that cannot start leaves a summary, and no SARIF to close alerts with" {
	mkdir out
	touch out/findings.sarif
	run -2 "$ROOT/ci/campaign.sh" 1 out --patch absent.patch
	[ ! -e out/findings.sarif ]
	grep -F 'could not search' out/summary.md
	grep -F absent.patch out/summary.md
}

@test "the action takes a patch and a module, and SARIF has the module's path in the repository" {
	git init -q
	mkdir 'my drivers'
	sed '/^\tib_free_cq/{h;d}; /^\tcancel_work_sync/G' "$ROOT/docs/examples/pinger.c" >'my drivers/my pinger.c'
	edit_core core/cq_pool.c '2i/* Nothing changes. */' >'a change.patch'
	run -1 env TIME=3 TREE='' PATCH=$'a change.patch\n' MODULE=$'\n  my drivers/my pinger.c\r\n' \
		TARGETS=module GITHUB_WORKSPACE="$PWD" GITHUB_STEP_SUMMARY=step.md "$ROOT/ci/action.sh" search
	grep -qF '# patch: a change.patch' cqfuzz-out/findings/*/found.prog
	jq -e '.runs[0].results | any(.locations[0].physicalLocation.artifactLocation.uri == "my%20drivers/my%20pinger.c")' \
		cqfuzz-out/findings.sarif
	cmp step.md cqfuzz-out/summary.md
}

@test "the jobs of a matrix get different names, and another job keeps its own" {
	name() {
		GITHUB_JOB=fuzz NAME=${2-} MATRIX=$1 "$ROOT/ci/action.sh" name
	}
	[ "$(name null)" = name=fuzz ]
	[ "$(name null 'a/b,c')" = name=a-b-c ]
	[ "$(name '{"target": "cq"}')" != "$(name '{"target": "pool"}')" ]
}

@test "the files that go to OSS-Fuzz have the licence that its presubmit looks for" {
	run -0 grep -lF http://www.apache.org/licenses/LICENSE-2.0 "$ROOT"/ci/oss-fuzz/{Dockerfile,build.sh}
	[ ${#lines[@]} -eq 2 ]
}

@test "lintian finds no error in the package" {
	"$ROOT/ci/deb.sh" 0.0.1
	mv "$ROOT/build/cqfuzz_0.0.1_amd64.deb" .
	lintian --fail-on error cqfuzz_0.0.1_amd64.deb
}
