#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: patch.sh NAME SERIES TREE <TEXT
#
# Applies the diff, mail or mailbox TEXT, which messages call NAME. SERIES/a gets
# the original of each file that it touches, and SERIES/b the patched copy, on top
# of what earlier calls left there. TREE is the Linux tree, or an empty string.
# Prints the sum by which saved programs name the patch.
# shellcheck source=harness/command/make/common.sh
. "$(dirname "$0")/common.sh"

name=$1 tree=$3
cd "$2"
mkdir -p a b
rm -rf mails
mkdir mails

# Neither the user's settings nor a repository around SERIES may have a say.
git() {
	env -i PATH="$PATH" GIT_CONFIG_NOSYSTEM=1 GIT_ATTR_NOSYSTEM=1 GIT_DIR=/dev/null git "$@"
}

# Leaves the diff of each mail that has one in mails/NUMBER.diff, and the names of
# the files that they touch in "touched". Only a reversed diff shows an old name.
split_mails() {
	git mailsplit -b -d6 -omails <text >/dev/null
	for mail in mails/*; do
		git mailinfo -n --quoted-cr=strip /dev/null "$mail.diff" <"$mail" >/dev/null
		if grep -aqE '^(@@ -[0-9]|diff --git )' "$mail.diff"; then
			{ git apply --numstat -z "$mail.diff" && git apply --numstat -z -R "$mail.diff"; } \
				>>mails/.names 2>errors || fail 2 "$name is not a sound diff:" "$(cat errors)"
		else
			rm "$mail.diff"
		fi
	done
	[ -s mails/.names ] || fail 2 "$name holds no unified diff"
	tr '\0' '\n' <mails/.names | cut -f3- | sort -u >touched
}

copy_original() {
	case $(realpath -m "b/$1") in
	"$(realpath b)"/*) ;;
	*) fail 2 "$name: $1 is outside the tree" ;;
	esac
	case " $parts " in
	*" ${1%%/*} "*) from=$sources ;;
	*) from=${tree:-$sources} ;;
	esac
	if [ -f "$from/$1" ] && [ ! -e "a/$1" ]; then
		install -D -m 644 "$from/$1" "a/$1"
		install -D -m 644 "$from/$1" "b/$1"
	fi
}

# This drops a byte-order mark and the CR of each CRLF, and ends the last line.
# shellcheck disable=SC1003
sed -e '1s/^\xef\xbb\xbf//; s/\r$//' -e '$a\' >text
[ -s text ] || fail 2 "$name holds no unified diff"
split_mails
if [ -n "$tree" ]; then
	subject='the Linux tree'
	! file=$(grep -m 1 ^core/ touched) ||
		fail 2 "$name changes $file of the reference core, which --linux does not build"
else
	subject='the reference core'
	grep -qE "^($(echo "$parts" | tr ' ' '|'))/" touched ||
		fail 2 "$name changes $(head -n 1 touched), which is not in core/: is --linux DIR missing?"
fi
while IFS= read -r file; do
	copy_original "$file"
done <touched

for diff in mails/*.diff; do
	# As with patch(1), a hunk may lose all but one line of context on each side.
	git -C b apply -C1 --unidiff-zero --whitespace=nowarn "../$diff" 2>errors ||
		fail 2 "$name does not apply to $subject:" "$(head -n 16 errors)"
done
sha256sum <text | cut -c-12
