#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# The provider rxe and its traffic, on Debian's Linux 6.12 or the tree that
# TEST_LINUX names.

load ../helpers

LINUX=${TEST_LINUX:-/usr/src/linux-source-6.12.tar.xz}

# program NAME: makes NAME.prog of the lines on stdin, which begin in a task.
program() {
	{
		printf 'cqfuzz 1\ndevice provider=rxe\ntask a\n'
		cat
	} >"$1.prog"
}

on_linux() {
	"$CQFUZZ" "$@" --linux "$LINUX" --sanitizer address
}

# returns WANTED: the operations on stdin return that.
returns() {
	one_task_returns provider=rxe "$1"
}

@test "a send completes at both ends, over each path and from either space" {
	returns '0 0 2 0 0 2 0 0 2 0 0 2' <<-END
		pair0 = create_pair
		post_work pair0 size=700
		poll_pair pair0
		pair1 = create_pair type=uc path=ipv6 srq=yes
		post_work pair1 size=700
		poll_pair pair1
		pair2 = create_pair type=ud path=local
		post_work pair2
		poll_pair pair2
		pair3 = create_pair space=kernel
		post_work pair3 side=b
		poll_pair pair3
	END
}

@test "a window can be read through until it is invalidated" {
	# The QP's state is 3 for RTS, and 6 for an error.
	returns '0 0 1 0 1 3 0 1 0 1 6' <<-END
		pair0 = create_pair receives=0
		post_bind pair0 side=b
		poll_pair pair0
		post_work pair0 do=read via=indirect
		poll_pair pair0
		query_pair pair0
		post_work pair0 side=b do=invalidate
		poll_pair pair0
		post_work pair0 do=read via=indirect
		poll_pair pair0
		query_pair pair0
	END
}

@test "a datagram to a group reaches each member" {
	returns '0 0 0 0 3' <<-END
		pair0 = create_pair type=ud
		join_group pair0
		join_group pair0 side=b
		post_work pair0 via=indirect
		poll_pair pair0
	END
}

@test "a lost packet is sent again, a delayed one comes late, and a copy comes too" {
	# The first packet of all asks for the neighbour.
	returns '0 0 0 2 0 0 1 1 0 0 3' <<-END
		pair0 = create_pair
		post_work pair0
		poll_pair pair0
		poll_pair pair0 after=100
		pair1 = create_pair type=ud
		post_work pair1
		poll_pair pair1
		poll_pair pair1 after=100
		pair2 = create_pair type=ud
		post_work pair2
		poll_pair pair2
		fault packet_loss nth=2
		fault packet_delay nth=4
		fault packet_duplicate nth=4
	END
}

@test "the completion checks pass over a network that fails, and catch a driver that loses one" {
	program traffic <<-END
		cq0 = alloc_cq
		qp0 = create_qp cq0
		post_send qp0 count=3
		post_recv qp0 count=3
		wait_qp qp0
	END
	(cat traffic.prog && echo 'fault packet_loss nth=2 sticky') >lossy.prog
	run -0 on_linux run traffic.prog lossy.prog --search 2
	fuzzer=$(on_linux build rxe)
	printf '%s\n' 'lose | drivers/infiniband/sw/rxe/rxe_comp.c | do_complete | s/^\tif (post)/\tif (false)/' >table
	"$ROOT/ci/linux-patch.sh" table "${fuzzer%/obj/*}/tree" >lose.patch
	run -1 on_linux run traffic.prog --patch lose.patch
	said lost-completion
	[[ $output != *'change no file'* ]]
}

@test "the target runs from its seeds, and finds only what is known" {
	on_linux fuzz rxe --time 5 --jobs 1 --seed 1 --json >result
	jq -e '(.findings | all(.known)) and .executions > 0' result
}

@test "the target's programs run over rxe, and the others' never do" {
	[ "$("$CQFUZZ" generate rxe --count 50 --linux "$LINUX" | grep -c '^device.*provider=rxe')" = 50 ]
	"$CQFUZZ" generate all --count 300 --linux "$LINUX" >programs
	run -1 grep -E 'provider=|pair|packet_' programs
}

@test "without a Linux tree, a program or target that needs rxe is refused" {
	program empty <<<'cq0 = alloc_cq'
	run -2 "$CQFUZZ" run empty.prog --sanitizer address
	said 'is --linux DIR missing?'
	run -2 "$CQFUZZ" generate rxe
	run -2 "$CQFUZZ" fuzz rxe
	said 'needs --linux DIR'
}
