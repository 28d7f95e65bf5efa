#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# The findings in the drivers and the connection managers. Each was seen on one
# version of Linux, and is tried only if $TEST_LINUX is that version.

load ../helpers

LINUX=${TEST_LINUX:-}

setup() {
	[ -n "$LINUX" ] || skip "this takes long, and is left to make test-linux"
	cd "$BATS_TEST_TMPDIR" || return
	TREE=$("$CQFUZZ" build all --sanitizer address --linux "$LINUX")
	TREE=$(realpath "${TREE%/obj/*}/tree")
	for file in "$ROOT"/corpus/linux/findings/*/*.prog; do
		! is_of_this_tree "$file" || cp "$file" .
	done
	compgen -G '*.prog' >/dev/null || skip "none was seen on this version"
}

@test "each reproducer fails, and is known by its own entry" {
	sed -i '/^# finding:/d' ./*.prog
	"$CQFUZZ" run ./*.prog --linux "$LINUX" --json >result
	for file in *.prog; do
		echo "$file"
		jq -e --arg file "./$file" --arg name "${file%.prog}:" \
			'any(.findings[]; .file == $file and (.reason | startswith($name)))' result
	done
}

@test "with the fixes, a search around the reproducers finds none of their bugs" {
	# mlx5, RDS and rtrs have no proposed fixes.
	rm -f ./mlx5-* ./rds-* ./rtrs-* cma-resolve-warns.prog rxe-fence-after-retry.prog
	compgen -G '*.prog' >/dev/null || skip "none with a fix was seen on this version"
	"$ROOT/ci/linux-patch.sh" "$ROOT/corpus/linux/fixes.txt" "$TREE" >fixes.patch
	"$CQFUZZ" run ./*.prog --linux "$LINUX" --patch fixes.patch --search 60 --out .
}

@test "a buffer that siw uses too late holds the same in each run" {
	is_of_this_tree "$BATS_TEST_DIRNAME/stale-buffer.prog" || skip "it was seen on another version"
	fuzzer=$("$CQFUZZ" build siw --sanitizer address --linux "$LINUX")
	CQFUZZ_KNOWN=$ROOT/corpus/linux/known.txt run -0 "$fuzzer" -runs=5 "$BATS_TEST_DIRNAME/stale-buffer.prog"
}
