#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# cqfuzz review: origins, the guilty patch, changed lines, and ranges of commits.

load ../helpers

review() {
	"$CQFUZZ" review --sanitizer address --jobs 1 --seed 1 --time "${REVIEW_TIME:-3}" "$@"
}

answer() {
	jq -e "$1" cqfuzz-out/review.json || {
		cat cqfuzz-out/review.txt
		return 1
	}
}

# Writes a module that warns whenever it frees a CQ of the unpatched core.
strict_module() {
	sed 's/^\tib_free_cq/\tWARN_ON(!pinger->cq->cq_context);\n&/' "$ROOT/docs/examples/pinger.c" >strict.c
}

@test "a series is blamed for its bug once, with the patch that brings it" {
	edit_core core/cq_pool.c '2i/* Nothing changes. */' >1.patch
	edit_core core/cq.c '/^void ib_free_cq/,/^}/s/^\tib_cq_release(cq, disabled);/&\n\tcq->cqe = 0;/' >2.patch
	edit_core core/verbs.c '2i/* Nothing changes. */' >3.patch
	run -1 review --patch 1.patch 2.patch 3.patch
	said 'INTRODUCED: use-after-free'
	said 'By patch 2/3: 2.patch'
	[ ${#lines[@]} -le 24 ]
	answer '[.findings[] | [.origin, .patch_number]] == [["introduced", 2]]'
	run -1 sh -c "$(jq -r .next cqfuzz-out/review.json)"
	said use-after-free
}

@test "a bug that both sides have is preexisting, and lines that did not run are named" {
	strict_module
	edit_core core/cq.c '/^void ib_free_cq/,/^}/s/^\tib_cq_release(cq, disabled);/\tif (cq->cqe == -7)\n\t\tBUG();\n&/' >quiet.patch
	run -0 review --patch quiet.patch --module strict.c
	said 'Changed lines: 1 of 2 ran'
	said 'was never true'
	answer '.changed_lines == {total: 2, run: 1} and (.findings | length > 0 and all(.origin == "preexisting"))'
}

@test "a patch that cures a bug has fixed it" {
	strict_module
	edit_core core/cq.c 's/cq->cq_context = private;/cq->cq_context = private ?: cq;/' >cure.patch
	run -0 review --patch cure.patch --module strict.c
	said 'Fixed: warning'
}

@test "a patch to comments is not searched" {
	edit_core core/cq.c '/^void ib_free_cq/,/^}/s|^\tib_cq_release(cq, disabled);|\t/* A "remark",\n\t * and more. */\n& // Here too.|' >comment.patch
	run -0 review --patch comment.patch
	said 'only comments'
	[ ${#lines[@]} -le 15 ]
}

@test "a patch to code that is not built tests nothing" {
	echo 'int unused;' | diff -u --label /dev/null --label b/core/other/driver.c /dev/null - >other.patch || true
	run -125 review --patch other.patch
	said 'Nothing was tested'
	answer '.unexercised == ["core/other/driver.c is not built"]'
}

@test "review needs one series" {
	run -2 "$CQFUZZ" review
	said 'either --patch'
	run -2 "$CQFUZZ" review --commits a..b
	said 'needs the repository'
}

commit() {
	echo "$1" >>repository/file
	git -C repository add file
	git -C repository -c user.name=a -c user.email=a@example.com commit -qm "$1"
}

commits() {
	"$ROOT/harness/command/front/scripts/commits.sh" repository "$1" "$PWD/checkouts" out/mails
}

@test "a range of commits becomes mails, and the tree that they apply to" {
	git init -q repository
	commit one && commit two && commit three
	run -0 commits HEAD~2..HEAD
	[ "$(cat "$output/file")" = one ]
	[ "$(grep -c '^Subject: ' out/mails)" -eq 2 ]
	GIT_DIR=/dev/null git -C "$output" apply --check <out/mails
	[ -z "$(git -C repository status --porcelain)" ]
	run -0 commits HEAD~1..
	[ "$(tail -n 1 "$output/file")" = two ]
	run -2 commits HEAD..HEAD
	run -2 commits absent..HEAD
	said 'has no commit absent'
}

@test "the action reviews a pull request, and its summary is the screen" {
	git init -q repository
	commit one && commit two
	cat >fake <<-'END'
		#!/bin/sh
		echo "$*" >arguments
		printf 'INTRODUCED: <b>\n' | tee cqfuzz-out/review.txt
		exit 1
	END
	chmod +x fake
	base=$(git -C repository rev-parse HEAD~1)
	run -1 env CQFUZZ=./fake TIME=9 TREE=repository BASE="$base" GITHUB_STEP_SUMMARY=step.md "$ROOT/ci/action.sh" search
	grep -F -- "review --commits $base..HEAD --time 9" arguments
	grep -x '    INTRODUCED: <b>' step.md
}
