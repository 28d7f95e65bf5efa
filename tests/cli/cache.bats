#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# The cache goes by the contents of the sources and by the compiler. Each test has
# a copy of this checkout, with a copy of its build.

load ../helpers

setup() {
	local fuzzer
	cd "$BATS_TEST_TMPDIR" || return
	printf 'cqfuzz 1\ntask a\n  cq0 = alloc_cq\n  free_cq cq0\n' >cq.prog
	fuzzer=$("$CQFUZZ" build cq --sanitizer address)
	# shellcheck disable=SC2016
	copy='a $copy; of: it'
	mkdir -p "$copy/build/cache/core"
	cp -r "$ROOT"/{core,fuzzers,harness} "$copy"
	cp "$CQFUZZ" "$copy/build"
	cp -r "${fuzzer%/obj/*}" "$copy/build/cache/core"
}

run_copy() {
	env -u CQFUZZ_CACHE "$copy/build/cqfuzz" run cq.prog --sanitizer address
}

@test "a copied checkout tests its own sources, whatever their dates" {
	local file=$copy/core/cq.c
	touch began
	touch -d tomorrow "$file" "$copy/harness/base/types.h" "$copy/harness/command/make/engine.mk"
	run_copy
	[ -z "$(find "$copy/build/cache" -name '*.o' -newer began)" ]

	touch -r "$file" date
	sed -i '/^void ib_free_cq(/{n;s/$/ BUG();/}' "$file"
	touch -r date "$file"
	run -1 run_copy
	said 'bug:'
	sed -i 's/{ BUG();/{ WARN_ON(1);/' "$file"
	touch -d 1999-01-01 "$file"
	run -1 run_copy
	said 'warning:'
}

@test "an odd path to the checkout does not reach make" {
	echo >>"$copy/harness/report/html.c"
	run_copy
	touch began
	run_copy
	[ -z "$(find "$copy/build/cache" -name '*.o' -newer began)" ]
}

@test "another compiler does not get this one's objects" {
	cat >compiler <<-END
		#!/bin/sh
		case "\$*" in *' -c '*) echo 'x.c:1:1: error: this compiler was asked' && exit 1 ;; esac
		exec ${CLANG:-$("$ROOT/harness/command/make/find-clang.sh")} "\$@"
	END
	chmod +x compiler
	CLANG=$PWD/compiler run -125 run_copy
	said 'this compiler was asked'

	sed -i 's/x.c:1:1: error: this compiler was asked/clang: error: unable to execute command: Killed/' compiler
	CLANG=$PWD/compiler run -2 run_copy
	said 'this machine cannot build'
}
