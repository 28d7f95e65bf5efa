#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: mails.sh PATH OUT
#
# Reads the argument of --patch: a diff, a mail, a mailbox, a Maildir, a folder of
# such files, or the list that quilt or StGit keeps of them. "-" is standard input.
# OUT gets the diffs in order, each as NUMBER.diff, with what messages should call
# it in NUMBER.name. Whatever is left out is named on stderr. Prints the sum by
# which saved programs know PATH.
# shellcheck source=harness/command/front/scripts/common.sh
. "$(dirname "$0")/common.sh"

path=$1 out=$2
max_mib=64
count=0

# convert NAME COMMAND...: replaces $out/text with what COMMAND makes of its input.
convert() {
	what=$1
	shift
	{ "$@" 2>"$out/errors" || touch "$out/failed"; } | head -c $((max_mib * 1048576 + 1)) >"$out/next"
	[ "$(wc -c <"$out/next")" -le $((max_mib * 1048576)) ] ||
		fail 2 "--patch $what: too large: a file of patches has at most $max_mib MiB"
	[ ! -e "$out/failed" ] || fail 2 "--patch $what: cannot read: $(grep -m 1 . "$out/errors" | sed 's/^cat: .*: //')"
	mv "$out/next" "$out/text"
}

# Leaves FILE in $out/text, without what storing or showing it has added.
read_text() {
	convert "$1" cat -- "$1"
	case $(od -An -N4 -tx1 "$out/text" | tr -d ' ') in
	1f8b*) convert "$1" gzip -d <"$out/text" ;;
	425a68*) convert "$1" bzip2 -d <"$out/text" ;;
	fd377a58) convert "$1" xz -d <"$out/text" ;;
	28b52ffd) convert "$1" zstd -d <"$out/text" ;;
	fffe* | feff*) convert "$1" iconv -f UTF-16 -t UTF-8 <"$out/text" ;;
	esac
	if grep -aq "^$(printf '\033')\\[[0-9;]*m@@ " "$out/text"; then
		sed -i 's/\x1b\[[0-9;]*[mK]//g' "$out/text"
	fi
	# This drops a byte-order mark and the CRs of line ends, and ends the last line.
	[ "$(wc -l <"$out/text")" -gt 0 ] || sed -i 's/\r/\n/g' "$out/text"
	# shellcheck disable=SC1003
	sed -i -e '1s/^\xef\xbb\xbf//; s/\r$//' -e '$a\' "$out/text"
	cat "$out/text" >>"$out/all"
}

subject_has() {
	printf '%s\n' "$subject" | grep -aqiE "$1"
}

# take_mail FILE MAIL
take_mail() {
	git mailinfo -k -n --quoted-cr=strip /dev/null "$out/next" <"$2" >"$out/headers" 2>"$out/errors" ||
		fail 2 "$1 has a mail that git cannot read: $(cat "$out/errors")"
	subject=$(sed -n 's/^Subject: //p' "$out/headers" | head -n 1 | tr -c '[:print:]\n' '?')
	name=$1${subject:+ (\"$subject\")}
	if subject_has '^\[[^]]*\<0+/[0-9]+'; then
		# A diff in a cover letter only shows what is new in this version.
		say "skipping the cover letter $name"
	elif grep -aqE '^(@@ -[0-9]|diff --git )' "$out/next"; then
		count=$((count + 1))
		mv "$out/next" "$out/$(printf %06d $count).diff"
		printf '%s\n' "$name" >"$out/$(printf %06d $count).name"
	elif subject_has '^\[[^]]*\<[0-9]+/[0-9]+' || [ "$1$subject" = "$path" ]; then
		fail 2 "$name holds no unified diff"
	else
		say "skipping $name, which holds no unified diff"
	fi
}

take_file() {
	read_text "$1"
	[ -s "$out/text" ] || fail 2 "$1 holds no unified diff"
	rm -rf "$out/split"
	mkdir "$out/split"
	git mailsplit -b -d6 -o"$out/split" <"$out/text" >/dev/null
	for mail in "$out"/split/*; do
		take_mail "$1" "$mail"
	done
}

# take_listed FOLDER: takes the files whose names are in $out/list.
take_listed() {
	while IFS= read -r file; do
		take_file "$1/$file"
	done <"$out/list"
}

# take_series LIST
take_series() {
	sed 's/\r$//; s/\(^\|[[:space:]]\)#.*//; s/[[:space:]]*\(-p1\)\?[[:space:]]*$//; /^$/d' <"$1" >"$out/list"
	take_listed "$(dirname -- "$1")"
}

rm -rf "$out"
mkdir -p "$out"
touch "$out/all"
if [ -f "$path/series" ]; then
	take_series "$path/series"
elif [ -f "$path" ] && head -n 1 -- "$path" 2>/dev/null | grep -aq '^# This series applies on GIT commit'; then
	take_series "$path"
elif [ -d "$path" ]; then
	# A Maildir keeps its mails one level down.
	(cd -- "$path" && find -L . ! -type d ! -path '*/.*' ! -path './tmp/*' -printf '%f\t%P\n') >"$out/found" ||
		fail 2 "--patch $path: cannot read the folder"
	sort -V "$out/found" | cut -f 2- >"$out/list"
	[ -s "$out/list" ] || fail 2 "$path is an empty folder"
	take_listed "${path%/}"
else
	take_file "$path"
fi
sha256sum <"$out/all"
