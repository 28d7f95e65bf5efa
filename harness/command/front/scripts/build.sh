#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: build.sh HOME SERIES BINARIES SANITIZER COVERAGE THREADS NAME...
#
# Builds each NAME, such as "engine", "engine+rxe" or "fuzz-cq", and links it into
# the folder BINARIES, where any engine is called "engine".
# HOME is the code's folder in the cache. SERIES is the folder that
# patch.sh has filled, with the modules in "module", or an empty string.
# Prints the path of llvm-symbolizer, that of the stage, that of the folder in which the
# binaries are to read their sources, and then any warning.
#
# Make cannot take spaces in a path, so each build has a stage: a folder of links
# to the sources, in which every path is short and relative. That also gives the
# debug information the same file names in all builds. A patched stage also has
# changes.diff, which is the net change of all patches as one -p1 diff.
# shellcheck source=harness/command/front/scripts/common.sh
. "$(dirname "$0")/common.sh"

home=$1 series=$2 binaries=$3 sanitizer=$4 coverage=$5 threads=$6
shift 6
goals=$(printf 'obj/%s ' "$@")
subsystems=$(printf '%s\n' "$@" | sed -n 's/^engine+/+/p')
linux=
[ ! -e "$home/tree" ] || linux=tree
log=$binaries/make.log
patched_stages_kept=16

clang=${CLANG:-$("$sources/harness/command/make/find-clang.sh")} ||
	fail 2 "clang 19 or later is needed; on Debian, install clang-19 libclang-rt-19-dev lld-19 llvm-19"
command -v "$clang" >/dev/null || fail 2 "CLANG names $clang, which is not installed"
symbolizer=$("$sources/harness/command/make/llvm-tool.sh" "$clang" llvm-symbolizer || command -v llvm-symbolizer) ||
	fail 2 "$clang has no llvm-symbolizer, which names the functions in a finding; on Debian, install its llvm package"

# Make runs in the background so that a signal can reach this script, and then make.
run_make() {
	env -u MAKEFLAGS -u MFLAGS -u MAKELEVEL -u GNUMAKEFLAGS \
		make -s --output-sync -f harness/command/make/engine.mk -f harness/command/make/line-counters.mk \
		-j"$(nproc)" O=obj WERROR= V= \
		CLANG="$clang" SANITIZER="$sanitizer" COVERAGE="$coverage" THREADS="$threads" \
		LINUX="$linux" LINUX_HEADERS=headers LINUX_OVERLAY="$(ls -d overlay 2>/dev/null)" \
		"$@" >"$log" 2>&1 &
	trap 'kill $! 2>/dev/null; wait; "$here/sums.sh" record; exit 2' HUP INT TERM
	wait $!
}

# All stages share the generated headers, except one whose patches change Kconfig.
link_tree() {
	if grep -qs '^+++ [^[:space:]]*/Kconfig' changes.diff; then
		"$sources/harness/command/make/view.sh" whole "$home/tree" overlay
		ln -sfn whole/linux tree
	else
		mkdir -p "$home/headers"
		ln -sf "$home/tree" "$home/headers" .
	fi
}

# build STAGE GOAL...: leaves make's output in $log.
build() {
	cd "$1"
	shift
	mkdir -p obj
	for part in $parts; do
		[ "$(readlink "$part" || echo "$sources/$part")" = "$sources/$part" ] || rm "$part"
		[ -e "$part" ] || ln -s "$sources/$part" .
	done
	if [ -n "$linux" ]; then
		link_tree
		ln -sfn obj/linux linux
	fi
	# Reading the makefiles generates headers, which must come before the sums.
	# shellcheck disable=SC2016 # Make expands these.
	run_make --eval='FORCE: ; $(file >obj/listed.new,$(listed) $(optional_objs))' FORCE || return
	! "$here/sums.sh" is_current "$@" || return 0
	unchanged=$("$here/sums.sh" check) || fail 2 "cannot check the build in $PWD"
	status=0
	# shellcheck disable=SC2086 # No path in a stage has a space.
	run_make $unchanged objects "$@" || status=$?
	[ "$status" -eq 0 ] || set --
	"$here/sums.sh" record "$@"
	return "$status"
}

# A patched stage starts with a copy of the plain one's objects. A part of cqfuzz
# that the series touches is a folder of links, with the patched files among them.
make_patched_stage() {
	# shellcheck disable=SC2086 # Each goal is a word.
	build "$plain" --keep-going $goals || true
	rm -rf "$home/fresh"
	mkdir "$home/fresh"
	cd "$home/fresh"
	cp -R "$series/a" "$series/b" "$series/module" "$series/changes.diff" .
	mkdir obj
	find "$plain/obj" -mindepth 1 -maxdepth 1 ! \( -type f -perm -u+x \) -exec cp -a --reflink=auto -t obj {} +
	for part in $parts; do
		mkdir -p "a/$part" "b/$part"
		if [ -n "$(find "a/$part" "b/$part" ! -type d)" ]; then
			cp -Rs --no-preserve=mode "$sources/$part" .
			(cd a && find "$part" -type f -print0) | xargs -0 rm -f
			cp -R "b/$part" .
		fi
		rm -r "a/$part" "b/$part"
	done
	find a -type f -printf '%P\n' | while IFS= read -r file; do
		[ -e "b/$file" ] || printf '%s\n' "$file"
	done >overlay.deleted
	rm -r a
	mv b overlay
	mv "$home/fresh" "$stage"
}

# The front end holds the lock of a stage for as long as it uses that stage.
drop_old_stages() {
	cd "$home/patched"
	# shellcheck disable=SC2012 # The names are sums.
	ls -t | tail -n +$((patched_stages_kept + 1)) | while read -r old; do
		flock -n "$old/.lock" rm -rf "$old" || true
	done
}

# The known list matches statements, and the user may edit the tree during a long search.
# So a search reads the tree's files from a copy, in a folder that is otherwise like the stage.
keep_text() {
	rm -rf "$text" && mkdir "$text" && ln -s "$stage"/* "$text" && rm "$text/linux" &&
		sed -n 's|^[^ ]*  obj/\(linux/\)|\1|p' obj/inputs |
		xargs -r realpath --no-symlinks --relative-to=. | sort -u |
		xargs -r cp -L --parents --no-preserve=mode -t "$text"
}

lock "$home"
mkdir -p "$binaries" "$home/patched"
compiler=$({ "$clang" --version && cksum <"$(command -v "$clang")"; } | sha256sum | cut -c-8)
plain=$home/$sanitizer${coverage:+-coverage}${threads:+-threads}-$compiler
stage=$plain
mkdir -p "$plain"
if [ -n "$series" ]; then
	cd "$series"
	mkdir -p a b module
	diff -aruN --no-dereference a b >changes.diff || [ $? -eq 1 ]
	sed -i 's/^\(\(--- a\|+++ b\)\/[^\t]*\)\t.*/\1/' changes.diff
	# Other subsystems mean another stage, which starts with their plain objects.
	# shellcheck disable=SC2086 # Each part is a word.
	stage=$home/patched/$({ echo "$plain $sources $subsystems" && (cd "$sources" && find $parts) &&
		find a b module -type f -exec sha256sum {} +; } | sort | sha256sum | cut -c-16)
	[ -e "$stage" ] || make_patched_stage
	touch "$stage"
	drop_old_stages
fi

# shellcheck disable=SC2086 # Each goal is a word.
if ! build "$stage" $goals; then
	culprit='patch'
	if [ -n "$series" ] && { [ ! -s changes.diff ] || grep -q '^module/.*error:' "$log"; }; then
		culprit=module
	fi
	cp "$log" "$log.patched"
	[ -z "$series" ] || ! build "$plain" $goals || exec "$here/blame.sh" "$log.patched" "$culprit"
	exec "$here/blame.sh" "$log" code
fi
# shellcheck disable=SC2086
ln -f $goals "$binaries" 2>/dev/null || cp --remove-destination $goals "$binaries"
[ -z "$subsystems" ] || mv "$binaries/engine$subsystems" "$binaries/engine"
text=$stage
case $linux$goals in tree*obj/fuzz-*)
	text=$binaries/text
	keep_text || fail 2 "cannot copy the sources to $text"
	;;
esac
printf '%s\n' "$symbolizer" "$stage" "$text"
if [ -n "$series" ] && [ -z "$(ls module)" ] &&
	! sed 's|^[^ ]*  \(obj/linux/\)\?||' obj/inputs | grep -qxF "$(find "$series/a" "$series/b" -type f -printf '%P\n')"; then
	echo "warning: the patches change no file that the $sanitizer build compiles"
fi
