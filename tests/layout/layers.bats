#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# The check that includes and symbols point only downward.

load ../helpers

# A harness of two layers, in which check/ uses base/.
setup() {
	cd "$BATS_TEST_TMPDIR" || return
	mkdir -p harness/{base,check} objects/{base,check}
	echo 'int low(void);' >harness/base/low.h
	echo 'int low(void) { return 1; }' >harness/base/low.c
	printf '#include "base/low.h"\nint high(void) { return low(); }\n' >harness/check/high.c
	touch harness/check/high.h
}

check_layers() {
	local clang
	clang=$("$ROOT/harness/command/make/find-clang.sh")
	"$clang" -Iharness -c harness/base/low.c -o objects/base/low.o
	"$clang" -Iharness -c harness/check/high.c -o objects/check/high.o
	"$ROOT/ci/layers.sh" harness objects
}

@test "a layer may use a lower one" {
	check_layers
}

@test "an upward include fails" {
	echo '#include "check/high.h"' >>harness/base/low.c
	run -1 check_layers
	said 'base/low.c: includes check/high.h'
}

@test "an upward symbol fails, with no include to show it" {
	echo 'int high(void); int sneak(void) { return high(); }' >>harness/base/low.c
	run -1 check_layers
	said 'base/low.o: uses high of check/high.o'
}

@test "only rdma/ may include the RDMA core's headers, and no operation a provider's" {
	mkdir -p harness/rdma/verbs
	echo '#include <rdma/ib_verbs.h>' | tee harness/check/high.h >harness/rdma/verbs/cq.h
	echo '#include "rdma/providers/simdev/simdev.h"' >harness/rdma/verbs/qp.h
	run -1 check_layers
	said 'check/high.h: includes <rdma/ib_verbs.h>'
	said 'rdma/verbs/qp.h: includes rdma/providers/simdev/simdev.h'
	[[ $output != *cq.h* ]]
}
