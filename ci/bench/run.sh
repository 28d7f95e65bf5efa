#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: [SEEDS=10] [LIMIT=SECONDS] [BUGS='NAME...'] [DEPTHS='2 3'] ci/bench/run.sh [PART...]
#
# The comparisons of docs/figures.md. A PART is speed, scaling, bugs, parts, deep or
# deep_parts, and the default is all of those. A figure is a median over the seeds, with
# the lowest and highest in brackets. Leave the machine otherwise idle.
#
# LIMIT is the time of each search: by default 60 s for deep, 10 s for deep_parts
# and 2 s for the rest. BUGS picks some of the known bugs.
#
# The parts real, races, conflicts, rates and corpus use Debian's Linux, and have 3 seeds by default.
# The first two take hours, keep their results in build/bench, and go on from there.
# BASE names the commit that real and rates compare with.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=ci/common.sh
. "$root/ci/common.sh"

deep_limit=${LIMIT:-60} deep_parts_limit=${LIMIT:-10}
linux_seeds=${SEEDS:-3} linux_limit=${LIMIT-}
export SEEDS="${SEEDS:-10}" LIMIT="${LIMIT:-2}"
out=$root/build/bench
mkdir -p "$out"
[ $# -gt 0 ] || set -- speed scaling bugs parts deep deep_parts

# spread FORMAT: of the numbers on standard input.
spread() {
	sort -g >"$work/sorted"
	# shellcheck disable=SC2059 # It is a format.
	printf "$1 [$1, $1]" "$(median <"$work/sorted")" "$(head -n 1 "$work/sorted")" \
		"$(tail -n 1 "$work/sorted")"
}

# figure FILE AWK_EXPRESSION FORMAT
figure() {
	awk "{ print $2 }" "$1" | spread "$3"
}

# Relacy always checks for data races, so only the TSan build is its like.
speed() {
	for sanitizer in none address thread; do
		make_engine "build/bench/$sanitizer" SANITIZER=$sanitizer "build/bench/$sanitizer/speed"
	done
	g++ -O2 -w -std=gnu++11 "$root/ci/bench/relacy.cc" -o "$out/relacy"

	echo 'Runs per second, on one core:'
	for workload in locks interrupt references programs; do
		# Side by side for each seed, so that a busy moment slows all alike.
		for seed in $(seq "$SEEDS"); do
			for sanitizer in none address thread; do
				"$out/$sanitizer/speed" "$workload" "$seed"
			done | xargs printf '%s '
			if [ "$workload" = programs ]; then echo; else "$out/relacy" "$workload"; fi
		done >"$work/rates"
		# shellcheck disable=SC2016 # These are awk's.
		{
			echo "  $workload: plain $(figure "$work/rates" '$1' %.0f)," \
				"ASan $(figure "$work/rates" '$2' %.0f), TSan $(figure "$work/rates" '$3' %.0f)"
			[ "$workload" = programs ] ||
				echo "    Relacy $(figure "$work/rates" '$4' %.0f);" \
					"TSan / Relacy, both checking for races: $(figure "$work/rates" '$3 / $4' %.2f)"
		}
	done
}

# Prints the runs in a second of a program with $1 lifecycles, and its peak memory.
lifecycles() {
	{
		printf 'cqfuzz 1\ntask a\n'
		seq "$1" | sed 's/.*/cq& = alloc_cq\nqp& = create_qp cq&\npost_send qp&\nwait_qp qp&\ndestroy_qp qp&\nfree_cq cq&/'
	} >"$work/long.prog"
	/usr/bin/time -f %M -o "$work/memory" "$cqfuzz" run "$work/long.prog" --sanitizer address \
		--search 0.5 --seed "$seed" --json 2>/dev/null | jq -j '.executions / .seconds, " "'
	xargs printf '%s ' <"$work/memory"
}

scaling() {
	[ "$(nproc)" -ge 2 ] || fail "scaling needs two cores, and has one"
	"$cqfuzz" list >/dev/null
	for seed in $(seq "$SEEDS"); do
		for jobs in 1 2; do
			"$cqfuzz" fuzz all --sanitizer address --jobs $jobs --time "$LIMIT" --seed "$seed" --no-corpus \
				--out "$work/out" --json 2>/dev/null | jq -j '.executions, " "'
		done
		lifecycles 5
		lifecycles 50
		echo
	done >"$work/scaling"
	# shellcheck disable=SC2016 # These are awk's.
	echo "Runs of 2 jobs / 1 job: $(figure "$work/scaling" '$2 / $1' %.2f)
300 operations / 30: time $(figure "$work/scaling" '$3 / $5' %.1f), memory $(figure "$work/scaling" '$6 / $4' %.1f)"
}

compare_searches() {
	awk -v limit="$LIMIT" -f "$root/ci/bench/compare.awk" "$1"
}

bugs() {
	"$root/ci/bench/bugs.sh" cqfuzz threads mutator interleavings,pos,surw >"$out/bugs.txt"
	compare_searches "$out/bugs.txt"
	awk -v limit="$LIMIT" -f "$root/ci/bench/plot.awk" "$out/bugs.txt" >"$out/bugs.svg"
	echo "The plot is $out/bugs.svg."
}

# deep_row DEPTH WITHOUT SECONDS
deep_row() {
	printf '#define DEPTH %d\n' "$1" | cat - "$root/ci/bench/deep.c" >"$work/deep.c"
	for seed in $(seq "$SEEDS"); do
		CQFUZZ_WITHOUT=$2 "$cqfuzz" fuzz module --module "$work/deep.c" --sanitizer address \
			--jobs 1 --time "$3" --seed "$seed" --no-corpus --no-shrink --out "$work/out" \
			--json 2>/dev/null | jq ".findings[0].seconds // $3"
	done >"$work/deep"
	echo "  $1 preemptions${2:+, without $2}: $(spread %.1f <"$work/deep")," \
		"found $(grep -vcx "$3" "$work/deep" || true) of $SEEDS"
}

deep() {
	echo "Seconds to a synthetic bug, up to $deep_limit:"
	for depth in ${DEPTHS:-2 3 4 5}; do
		deep_row "$depth" "${WITHOUT-}" "$deep_limit"
	done
}

parts() {
	CLASS=race "$root/ci/bench/bugs.sh" cqfuzz pos surw >"$out/parts.txt"
	compare_searches "$out/parts.txt"
}

deep_parts() {
	echo "Seconds to a synthetic bug, up to $deep_parts_limit:"
	for without in '' pos surw aim interleavings; do
		deep_row 3 "$without" "$deep_parts_limit"
	done
}

# Builds the cqfuzz of a commit, and sets $base to it.
build_base() {
	commit=$(git -C "$root" rev-parse --short "$1^{commit}")
	base=$out/$commit/build/cqfuzz
	[ ! -x "$base" ] || return 0
	mkdir -p "$out/$commit"
	git -C "$root" archive "$commit" | tar -x -C "$out/$commit"
	make -s -C "$out/$commit" >&2
}

# real_bugs NAME DEFAULT_LIMIT SEARCH...
real_bugs() (
	export SEEDS="$linux_seeds" LIMIT="${linux_limit:-$2}"
	results=$out/$1-$SEEDS-seeds-$LIMIT-s.txt
	shift 2
	"$root/ci/bench/real.sh" "$results" "$@"
	compare_searches "$results"
)

real() {
	build_base "${BASE:?name the commit to compare with}"
	real_bugs "real-$commit" 120 cqfuzz "$base"
}

races() (
	export CLASS=race
	echo 'With any finding:'
	real_bugs races 30 cqfuzz threads interleavings,pos,surw
	echo 'Without reports of data races:'
	export SANITIZER=address
	real_bugs crashes 30 cqfuzz threads interleavings,pos,surw
)

# signatures_without PART SEED SANITIZER: prints how many signatures a search on one core meets.
signatures_without() {
	CQFUZZ_WITHOUT=$1 "$cqfuzz" fuzz device rxe siw mlx5 --linux "$tree" --sanitizer "$3" --jobs 1 \
		--time "${linux_limit:-60}" --seed "$2" --keep-going --no-shrink --out "$(mktemp -d -p "$work")" \
		--json 2>/dev/null | jq '.findings | length'
}

# The known findings of unpatched Linux are a far larger sample than the real bugs.
conflicts() {
	tree=$("$root/ci/linux-source.sh" 7.3)
	for sanitizer in thread address; do
		"$cqfuzz" fuzz device rxe siw mlx5 --linux "$tree" --sanitizer $sanitizer --time 1 --out "$work/out" \
			>/dev/null 2>&1 || [ $? -eq 1 ]
		for seed in $(seq "$linux_seeds"); do
			signatures_without conflicts "$seed" $sanitizer >"$work/theirs" &
			ours=$(signatures_without '' "$seed" $sanitizer)
			wait
			echo "$ours $(cat "$work/theirs")"
		done >"$work/met"
		# shellcheck disable=SC2016 # These are awk's.
		echo "Signatures under the $sanitizer sanitizer: $(figure "$work/met" '$1' %.0f)," \
			"and $(figure "$work/met" '$2' %.0f) without conflicts"
	done
}

# runs_of CQFUZZ SEED: prints the runs of a bare search on one core, from its own seeds.
runs_of() {
	"$1" fuzz --linux "$tree" --time "${linux_limit:-60}" --jobs 1 --seed "$2" --keep-going --no-shrink \
		--out "$(mktemp -d -p "$work")" --json 2>/dev/null | jq .executions
}

rates() {
	build_base "${BASE:-d3e7fdd}"
	tree=$("$root/ci/linux-source.sh" 6.12)
	for each in "$cqfuzz" "$base"; do
		"$each" fuzz --linux "$tree" --time 1 --out "$work/out" >/dev/null 2>&1 || [ $? -eq 1 ]
	done
	for seed in $(seq "$linux_seeds"); do
		runs_of "$base" "$seed" >"$work/theirs" &
		ours=$(runs_of "$cqfuzz" "$seed")
		wait
		echo "$ours $(cat "$work/theirs")"
	done >"$work/rates"
	# shellcheck disable=SC2016 # These are awk's.
	echo "Runs on Linux 6.12, as a multiple of those of $commit: $(figure "$work/rates" '$1 / $2' %.2f)"
}

corpus() {
	tree=$("$root/ci/linux-source.sh" 6.12)
	for seed in $(seq "$linux_seeds"); do
		rm -rf "$work/out"
		set -- fuzz --linux "$tree" --seed "$seed" --keep-going --no-shrink --out "$work/out" --json
		"$cqfuzz" "$@" --time "${linux_limit:-600}" 2>/dev/null | jq -r '.findings[] | select(.known | not) |
			"A new finding: \(.signature)"' >&2
		printf '%s ' "$(find "$work/out/corpus" -type f | wc -l)"
		"$cqfuzz" "$@" --time 15 2>/dev/null | jq --argjson jobs "$(nproc)" '[.workers[].loading_seconds] | add / $jobs'
	done >"$work/corpus"
	# shellcheck disable=SC2016 # These are awk's.
	echo "Files after a search: $(figure "$work/corpus" '$1' %.0f)
Seconds until every worker of the next one searches: $(figure "$work/corpus" '$2' %.1f)"
}

for part; do
	case $part in
	speed | scaling | bugs | parts | deep | deep_parts | real | races | conflicts | rates | corpus) "$part" ;;
	*) fail "there is no part called $part" ;;
	esac
done
