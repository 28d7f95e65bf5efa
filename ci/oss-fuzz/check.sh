#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/oss-fuzz/check.sh
#
# Runs build.sh as OSS-Fuzz's base image would, and then each target in a sandbox
# that has no checkout and only a C and C++ runtime. docs/continuous.md says what
# that proves.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=ci/common.sh
. "$root/ci/common.sh"

bug=$root/corpus/known-bugs/pre-post-destroy-cq.patch
base_flags='-O1 -fno-omit-frame-pointer -gline-tables-only -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION'
address_flags='-fsanitize=address -fsanitize-address-use-after-scope -fsanitize=fuzzer-no-link'
coverage_flags='-fprofile-instr-generate -fcoverage-mapping -pthread -Wl,--no-as-needed -Wl,-ldl -Wl,-lm -Wno-unused-command-line-argument'
runner_options=detect_leaks=1:detect_stack_use_after_return=1:handle_abort=1:handle_segv=1:handle_sigill=1:quarantine_size_mb=10:symbolize=1:use_sigaltstack=1
symbolizer=$("$root/harness/command/make/llvm-tool.sh" "$clang" llvm-symbolizer)

# build SANITIZER FLAGS: leaves the targets in $work/moved.
build() {
	rm -rf "$work/moved"
	mkdir -p "$work/out" "$work/work"
	cp "$symbolizer" "$work/out/llvm-symbolizer"
	env -i PATH="$PATH" SRC="$work/src" WORK="$work/work" OUT="$work/out" \
		CC="$clang" CXX="$clang --driver-mode=g++" SANITIZER="$1" \
		CFLAGS="$base_flags $2" CXXFLAGS="$base_flags $2" \
		FUZZING_ENGINE=libfuzzer LIB_FUZZING_ENGINE=-fsanitize=fuzzer \
		bash -eu "$work/src/cqfuzz/ci/oss-fuzz/build.sh"
	mv "$work/out" "$work/moved"
}

# OSS-Fuzz's symbolizer is static; this one has to have its libraries too.
sandboxed() {
	libraries=$(ldd "$symbolizer" | awk '$2 == "=>" { print "--ro-bind", $3, "/lib/" $1 }
		$1 ~ /^\// { print "--ro-bind", $1, $1 }')
	# shellcheck disable=SC2086 # One word for each.
	bwrap --unshare-all --die-with-parent --clearenv --proc /proc --dev /dev --tmpfs /tmp \
		$libraries --bind "$work/moved" /out --chdir /out \
		--setenv ASAN_OPTIONS "$runner_options" --setenv PATH /out "$@" >"$work/log" 2>&1
}

calls_of() {
	llvm llvm-objdump -d "$2" | grep -c "call.*<__\(wrap___\)\?$1" || true
}

run_targets() {
	for seeds in "$work"/moved/*_seed_corpus.zip; do
		target=$(basename "$seeds" _seed_corpus.zip)
		unzip -q "$seeds" -d "$work/moved/$target.corpus"
		sandboxed "/out/$target" -runs=2000 -dict="$target.dict" "$target.corpus" ||
			fail "$target fails: $(tail -n 20 "$work/log")"
		echo "ok $1 $target"
	done
}

mkdir -p "$work/src/cqfuzz"
(cd "$root" && cp -R ci core corpus fuzzers harness "$work/src/cqfuzz")

build coverage "$coverage_flags"
run_targets coverage
llvm llvm-profdata merge -o "$work/profile" "$work/moved/default.profraw"
llvm llvm-cov report "$work/moved/fuzz-uobject" -instr-profile="$work/profile" |
	awk '/core\/rdma_core\.c/ && $10 + 0 > 50 { found = 1 } END { exit !found }' ||
	fail "the coverage build counts nothing in core/"

# With a tree in $LINUX, its targets are built and run too.
[ -z "${LINUX-}" ] || ln -s "$(realpath "$LINUX")" "$work/src/linux"
build address "$address_flags"
rm -f "$work/src/linux"
run_targets address
# The limits of OSS-Fuzz's bad_build_check.
if [ "$(calls_of asan "$work/moved/fuzz-cq")" -lt 1000 ] ||
	[ "$(calls_of ubsan "$work/moved/fuzz-cq")" -gt 200 ]; then
	fail "OSS-Fuzz would not take this for an AddressSanitizer build"
fi

patch -s -p1 -d "$work/src/cqfuzz" <"$bug"
build address "$address_flags"
! sandboxed /out/fuzz-cq -max_total_time=60 || fail "the known bug is not found"
found=$(sed -n 's/^SUMMARY: AddressSanitizer: //p' "$work/log" | head -n 1)
is_expected "$found" "$bug" || fail "that is not the known bug: $(tail -n 30 "$work/log")"
crash=$(basename "$work"/moved/crash-*)
! sandboxed /out/fuzz-cq "$crash" || fail "the saved test case passes"
grep -qF "$found" "$work/log" || fail "the saved test case gives another finding"
"$cqfuzz" run --json --sanitizer address --patch "$bug" "$work/moved/$crash" 2>/dev/null |
	jq -e --arg found "$found" '.findings[0].signature == $found' >/dev/null ||
	fail "cqfuzz run does not reproduce the test case"
echo "ok found and reproduced $found"
