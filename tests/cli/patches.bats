#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# What --patch reads, and what it refuses. Most tests run only the script that
# applies patches, to a tree of two files, and so need no build.

load ../helpers

SCRIPTS=$ROOT/harness/command/front/scripts

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	mkdir -p tree/lib
	seq 1 30 >tree/lib/one.c
	seq 31 60 >tree/lib/two.c
	change lib/one.c 's/^10$/ten=10/' >first
	change lib/two.c 's/^50$/fifty/' >second
}

# change FILE SED_SCRIPT
change() {
	sed "$2" "tree/$1" | diff -u --label "a/$1" --label "b/$1" "tree/$1" - || true
}

# mail SUBJECT [HEADER...]: wraps standard input.
mail() {
	printf '%s\n' 'From nobody Thu Jan  1 00:00:00 1970' 'From: <a@example.com>' "Subject: $1" "${@:2}" ''
	cat
	echo
}

apply() {
	"$SCRIPTS/patch.sh" "$1" "$PWD/series" "$PWD/tree" 125
}

# Whether PATH makes both changes, and no other.
gives_both() {
	rm -rf series
	apply "$1" &&
		sed 's/^10$/ten=10/' tree/lib/one.c | cmp - series/b/lib/one.c &&
		sed 's/^50$/fifty/' tree/lib/two.c | cmp - series/b/lib/two.c
}

@test "a mailbox reads alike however it was stored" {
	{ mail '[PATCH 1/2] a' <first && mail '[PATCH 2/2] b' <second; } >box
	sum=$(gives_both box)
	[ "${sum:0:12}" = "$(sha256sum <box | cut -c-12)" ]
	for store in gzip xz 'sed s/$/\r/' 'sed 1s/^/\xef\xbb\xbf/' 'iconv -t UTF-16' 'tr \n \r'; do
		$store <box >stored
		gives_both stored >stored.sum
		[ "$(cat stored.sum)" = "$sum" ]
	done
	gives_both - <box
	gives_both <(cat box)
}

@test "encoded mails and attachments are read" {
	{
		{ printf 'From here on it is ten.\n---\n' && sed 's/=/=3D/; s/^+ten/+t=\nen/' first; } |
			mail a 'Content-Transfer-Encoding: quoted-printable'
		{
			printf -- '--x\nContent-Transfer-Encoding: base64\nContent-type: text/x-diff\n\n'
			sed 's/$/\r/' second | base64
			printf -- '--x\nContent-Type: application/gzip\nContent-Transfer-Encoding: base64\n\n'
			printf 'a\0b' | base64
			echo --x--
		} | mail b 'Content-Type: multipart/mixed; boundary=x'
	} >box
	gives_both box
}

@test "a folder, a Maildir and a quilt series are read, and what is skipped is named" {
	mkdir -p out maildir/cur maildir/new quilt
	change lib/one.c 's/^20$/only in the interdiff/' | mail '[PATCH v2 00/02] cover' >out/0000.patch
	mail '[PATCH v2 01/02] a' <first >out/0001.patch
	mail '[PATCH v2 02/02] b' <second >out/0002.patch
	sed 's/^/> /' first | mail 'Re: [PATCH v2 01/02] a' >out/reply
	run -0 gives_both out/
	said 'skipping the cover letter out/0000.patch'
	said 'skipping out/reply'
	cp first maildir/cur/1 && cp second maildir/new/2
	gives_both maildir
	cp first second quilt && echo nonsense >quilt/unlisted
	printf '# The order.\nsecond -p1\n\nfirst\n' >quilt/series
	gives_both quilt
}

@test "coloured, -p0 and context-free diffs are read" {
	cat first second >both
	sed 's/^[-+@].*/\x1b[36m&\x1b[m/' both >coloured
	gives_both coloured
	sed 's,^\(... \)[ab]/,\1,' both >bare
	gives_both bare
	printf '%s\n' '--- a/lib/one.c' '+++ b/lib/one.c' '@@ -10 +10 @@' -10 +ten=10 \
		'--- a/lib/two.c' '+++ b/lib/two.c' '@@ -20 +20 @@' -50 +fifty >tight
	gives_both tight
}

@test "a patch that is already applied is refused, even if it would fit again" {
	printf '%s\n' a b c '' d e f a b c '' d e f >tree/lib/twice.c
	change lib/twice.c '4a new\n' >alike
	change lib/one.c '30a end' >append
	change lib/two.c '/^40$/d' >removal
	for patch in alike append removal first; do
		rm -rf series
		apply $patch
		run -125 apply $patch
		said 'already applied'
	done
}

@test "a patch that fits only with less context gets a warning" {
	sed -i 's/^7$/seven/' tree/lib/one.c
	run -0 apply first
	said 'git am would refuse it'
}

@test "what would lose a change is refused" {
	echo 'It fell out.' | mail '[PATCH 2/3] lost' | cat <(mail '[PATCH 1/3] a' <first) - >box
	run -2 apply box
	said '("[PATCH 2/3] lost") holds no unified diff'
	{ cat first && echo '+one more'; } >long
	run -2 apply long
	said '+one more'
	head -n -2 first >short
	run -2 apply short
	said 'not a sound diff'
	gzip <first | head -c 40 >cut.gz
	run -2 apply cut.gz
	said 'cannot read'
	run -2 apply /dev/zero
	said '64 MiB'
	sed 's,/lib/,/../lib/,' first >outside
	run -2 apply outside
	said 'outside the tree'
}

@test "git's settings and a repository around the cache change nothing" {
	git init -q .
	git config apply.whitespace error
	echo '* text eol=crlf' >.gitattributes
	printf '[apply]\nignoreWhitespace = change\n[broken\n' >.gitconfig
	cat first second >both
	HOME=$PWD GIT_DIR=$PWD/.git gives_both both
}

@test "the view of a tree lacks what was deleted or renamed" {
	printf '%s\n' 'diff --git a/lib/one.c b/lib/uno.c' 'similarity index 100%' \
		'rename from lib/one.c' 'rename to lib/uno.c' >rename
	apply rename
	[ -e series/a/lib/one.c ]
	[ ! -e series/b/lib/one.c ]
	echo lib/one.c >series/b.deleted
	"$ROOT/harness/command/make/view.sh" view tree series/b
	[ "$(echo view/linux/lib/*)" = 'view/linux/lib/two.c view/linux/lib/uno.c' ]
	[ -e tree/lib/one.c ]
}

@test "the command builds a whole series, and keeps its net change" {
	local fuzzer
	echo 'One patch.' | mail '[PATCH 0/1] cover' >cover
	edit_core core/cq.c '1a /* A remark. */' >remark
	run -2 "$CQFUZZ" list --patch cover
	said 'holds no unified diff'
	fuzzer=$("$CQFUZZ" build cq --sanitizer address --patch cover --patch remark)
	grep -v ^diff "${fuzzer%/obj/*}/changes.diff" | cmp - remark

	diff -u --label a/core/restrack.c --label /dev/null "$ROOT/core/restrack.c" /dev/null >deletion || true
	run -125 "$CQFUZZ" list --patch deletion
	said 'your patch is broken'
}
