#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# What users of release d3e7fdd stored or scripted still works.
#
# That release wrote or accepted everything in d3e7fdd/, so never edit a file
# there to make a test pass. Each line of commands.txt is an exit code and a
# command. fields.txt is what fields.jq made of the answers to those, and
# vocabulary.txt is what vocabulary.jq made of `cqfuzz list`.

load ../helpers

LINUX=${TEST_LINUX:-/usr/src/linux-source-6.12.tar.xz}

setup() {
	cp -R "$BATS_TEST_DIRNAME/d3e7fdd/." "$BATS_TEST_TMPDIR"
	cd "$BATS_TEST_TMPDIR" || return
}

# has_every_line FILE: whether standard input has each line of FILE.
has_every_line() {
	LC_ALL=C sort -u >now
	LC_ALL=C sort -u "$1" | LC_ALL=C comm -23 - now >missing
	sed 's/^/missing: /' missing
	[ ! -s missing ]
}

# keeps_signature FILE OPTION...: a new scheduling point may move a finding that
# rests on a schedule, and a search must then find it again.
keeps_signature() {
	local wanted
	wanted=$(sed -n 's/^# finding: //p' "$1")
	echo "$1: $wanted"
	json '.findings[].signature' run "$@" | grep -Fx -- "$wanted" && return
	grep -qE '^(switch|schedule) ' "$1" &&
		json '.findings[].signature' run "$@" --search 10 | grep -Fx -- "$wanted"
}

make_here() {
	MAKEFLAGS='' make -s -C "$ROOT" "$@"
}

@test "programs and a corpus open whole, and pass" {
	"$CQFUZZ" run programs/* corpus/cq/* --json >result
	jq -e '.findings == [] and .errors == null' result
	[ "$(jq '[.runs[].file] | unique | length' result)" -eq "$(find programs corpus -type f | wc -l)" ]
}

@test "a search goes on from a stored corpus" {
	"$CQFUZZ" fuzz cq --time 1 --jobs 1 --sanitizer address --out . --json >result
	jq -e '.workers[0].corpus > 0' result
}

@test "every word of the format keeps its type and its default" {
	json "$(cat "$BATS_TEST_DIRNAME/vocabulary.jq")" list | has_every_line vocabulary.txt
}

@test "a stored program prints as it was stored" {
	file=findings/dim-unwind-leak/found.prog
	json .program.text explain $file --patch patches/dim-unwind-leak.patch | sed '$d' >printed
	grep -v '^#' $file | diff - printed
}

@test "findings on the reference core keep their signatures" {
	for patch in patches/*.patch; do
		for file in "findings/$(basename "$patch" .patch)"/*.prog; do
			keeps_signature "$file" --patch "$patch"
		done
	done
}

@test "the example modules build and pass, and a finding in one keeps its signature" {
	"$CQFUZZ" fuzz --module modules/pinger.c --module modules/deferring_driver.c \
		--time 1 --jobs 1 --sanitizer address
	for file in findings/racy_pinger/*.prog; do
		keeps_signature "$file" --module modules/racy_pinger.c
	done
}

@test "findings on Linux keep their signatures, and the stored list knows them" {
	[ -z "${TEST_LINUX-}" ] || skip "these were found on Linux 6.12"
	for file in linux/*.prog; do
		keeps_signature "$file" --linux "$LINUX" --known /dev/null
	done
	grep -v '^# finding:' linux/pool-put.prog >bare.prog
	[ "$(json '.findings[0].known' run bare.prog --linux "$LINUX" --known linux/known.txt --search 1)" = true ]
}

@test "a user's known list excuses what it names, and no more" {
	set -- fuzz cq --time 1 --jobs 1 --seed 1 --sanitizer address --no-corpus --no-shrink \
		--patch patches/dim-unwind-leak.patch --known known.txt
	[ "$(json '.findings[0] | "\(.known) \(.reason)"' "$@")" = "true The error path forgets DIM's state." ]
	sed -i s/dim=on/dim=off/ known.txt
	run -1 "$CQFUZZ" "$@"
}

@test "each command keeps its exit code and its JSON fields" {
	while read -r expected command arguments; do
		echo "$command $arguments"
		status=0
		# shellcheck disable=SC2086 # No argument has a space.
		"$CQFUZZ" "$command" $arguments --json >answer </dev/null || status=$?
		[ "$status" -eq "$expected" ]
		jq -r --arg command "$command" -f "$BATS_TEST_DIRNAME/fields.jq" answer >>fields
	done <commands.txt
	has_every_line fields.txt <fields
	[ -s page.html ]
	[ -s small.prog ]
}

@test "each command still offers each of its flags" {
	for command in $(cut -d' ' -f1 flags.txt | uniq); do
		"$CQFUZZ" "$command" --help | grep -oE -- '--[a-z-]+' | sed "s/^/$command /"
	done | has_every_line flags.txt
	run "$CQFUZZ" run programs/small.prog --gdb --step 5 --sanitizer address <<<$'actors\nquit'
	said 'is running'
}

@test "core/ keeps its paths, which users' patches name" {
	(cd "$ROOT" && find core -type f) | has_every_line core-files.txt
}

@test "the quick make targets work, with their variables" {
	make_here fuzz TIME=1 ARGS="cq --jobs 1 --sanitizer address --out $PWD/out"
	make_here prune CORPUS="$PWD/corpus" INTO="$PWD/pruned"
	[ -n "$(ls pruned/cq)" ]
	run -0 make_here known-bugs BUGS=dim-unwind-leak SEEDS=1 LIMIT=20
	said 'Found 1 of 1'
	make_here install DESTDIR="$PWD/stage" PREFIX=/opt
	stage/opt/bin/cqfuzz --version
	make_here uninstall DESTDIR="$PWD/stage" PREFIX=/opt
	[ -z "$(find stage -type f)" ]
}

@test "the long make targets pass their variables on" {
	while IFS='|' read -r arguments expected; do
		# shellcheck disable=SC2086 # No argument has a space.
		run -0 make_here -n $arguments
		said "$expected"
	done <<-'END'
		all|ci/setup.sh
		fuzz-linux TIME=7 ARGS=--keep-going|--keep-going
		fuzz-linux LINUX=/my/tree|--linux '/my/tree'
		fuzz LINUX=/my/tree|--linux '/my/tree'
		test TESTS=kernel|ci/test.sh kernel
		lint|ci/lint.sh
		coverage CORPUS=mine LINUX=/my/tree|ci/coverage.sh 'mine' --linux '/my/tree'
		bench PARTS=speed|ci/bench/run.sh speed
		oss-fuzz-check|ci/oss-fuzz/check.sh
		deb|ci/deb.sh
		clean|rm -rf build
	END
}

@test "ci/campaign.sh leaves its reports" {
	run -1 "$ROOT/ci/campaign.sh" 2 out --patch patches/uobject-double-destroy.patch
	jq -e '.findings != []' out/result.json
	jq -e '.version == "2.1.0" and .runs[0].results != []' out/findings.sarif
	grep -F CPU0 out/summary.md
	ls out/findings/*/*.html out/corpus
}

@test "the documented scripts for a Linux tree work" {
	fuzzer=$("$CQFUZZ" build cq --sanitizer address --linux "$LINUX")
	tree=$(realpath "${fuzzer%/obj/*}/tree")
	"$ROOT/ci/compare.sh" "$LINUX" programs/small.prog
	"$ROOT/ci/linux-patch.sh" linux/fixes.txt "$tree" pool-put >fix.patch
	patch --dry-run -p1 -d "$tree" <fix.patch
	run -2 "$ROOT/ci/linux-mistakes.sh" "$tree" no-such-mistake
	said 'no row called no-such-mistake'
}
