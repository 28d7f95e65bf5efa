#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# The programs and patches in corpus/.

load ../helpers

@test "the regressions pass, under both sanitizers" {
	"$CQFUZZ" run --sanitizer address "$ROOT"/corpus/regressions/*.prog
	"$CQFUZZ" run --sanitizer thread "$ROOT"/corpus/regressions/*.prog
}

@test "each regression fails with its bug put back, as its header says" {
	for file in "$ROOT"/corpus/regressions/*.prog; do
		echo "$file"
		[ "$(json '.findings[0].signature' run "$file" --patch "$BUGS/$(basename "$file" .prog).patch")" = \
			"$(sed -n 's/^# finding: //p' "$file")" ]
	done
}

@test "every known bug's patch applies" {
	for patch in "$BUGS"/*.patch; do
		patch --dry-run --silent --force -p1 -d "$ROOT" <"$patch"
	done
}

@test "the seeds pass, under both sanitizers, and are under 2 MB" {
	# Those that name a provider need a Linux tree.
	mapfile -t seeds < <(grep -L provider= "$ROOT"/corpus/seeds/*/*)
	"$CQFUZZ" run "${seeds[@]}" >/dev/null
	[ "$(cat "$ROOT"/corpus/seeds/*/* | wc -c)" -lt 2000000 ]
}

@test "pruning leaves shorter programs that reach the same code" {
	edges() {
		"$("$CQFUZZ" build cq --sanitizer address)" -runs=0 "$1" 2>&1 | sed -n 's/.*INITED cov: \([0-9]*\).*/\1/p'
	}
	lines_each() {
		echo $(($(cat "$1"/* | wc -l) / $(find "$1" -type f | wc -l)))
	}
	"$CQFUZZ" generate cq --count 40 --out long/cq
	"$ROOT/ci/prune.sh" long short cq
	[ "$(edges short/cq)" -ge "$(edges long/cq)" ]
	[ "$(lines_each short/cq)" -lt "$(lines_each long/cq)" ]
}

@test "a program has one trace hash: alone, after others, and under both sanitizers" {
	"$ROOT/ci/determinism.sh" 200
}
