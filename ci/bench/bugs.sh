#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: [SEEDS=10] [LIMIT=2] [BUGS='NAME...'] [CLASS=race] [SANITIZER=thread] ci/bench/bugs.sh SEARCH...
#
# Times each SEARCH on each known bug that can be found. A SEARCH is "cqfuzz",
# "threads", or what to leave out, as CQFUZZ_WITHOUT has it. Prints a line for
# each try: search, bug, class, seed, seconds. A miss takes the limit.
#
# The default is the ThreadSanitizer build, which can show every one of these bugs.
# Real threads get every core, since on one they would hardly ever race. The
# simulator has a single thread, so more cores do nothing for it.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=ci/common.sh
. "$root/ci/common.sh"

limit=${LIMIT:-2}
# A fuzzer gets half a second more, in which to start.
deadline=$(awk -v limit="$limit" 'BEGIN { print limit + 0.5 }')
case " $* " in
*' threads '*) [ "$(nproc)" -ge 2 ] || fail "real threads need two cores, and have one" ;;
esac

# Byte mutations get all the words of the format, and a program to start from.
"$cqfuzz" list 2>/dev/null | tr -cs 'a-z_' '\n' | sort -u | sed -n 's/..*/"&"\n" &="\n"\\x0a& "/p' >"$work/words"

try() {
	rm -rf "$work/corpus"
	without=$search
	case $search in
	cqfuzz | threads) without='' ;;
	mutator)
		"$cqfuzz" generate "$target" --seed "$seed" --out "$work/corpus" >/dev/null
		set -- -dict="$work/words" "$work/corpus"
		;;
	esac
	CQFUZZ_WITHOUT=$without timeout -s KILL "$deadline" "$fuzzer" -seed="$seed" -verbosity=0 \
		-exact_artifact_path=/dev/null "$@" 2>&1 |
		awk -v limit="$limit" '/^Found by run/ { t = $6 } END { print t != "" && t < limit ? t : limit }'
}

for patch in "$root"/corpus/known-bugs/*.patch; do
	name=$(basename "$patch" .patch)
	case " ${BUGS:-$name} " in *" $name "*) ;; *) continue ;; esac
	target=$(patch_field Target "$patch") class=$(patch_field Class "$patch")
	if [ -n "$(patch_field Miss "$patch")" ] || [ "${CLASS:-$class}" != "$class" ]; then
		continue
	fi
	for search; do
		threads=''
		[ "$search" != threads ] || threads=--threads
		fuzzer=$("$cqfuzz" build "$target" --sanitizer "${SANITIZER:-thread}" --patch "$patch" \
			$threads 2>/dev/null)
		for seed in $(seq "${SEEDS:-10}"); do
			echo "$search $name $class $seed $(try 2>/dev/null)"
		done
	done
done
