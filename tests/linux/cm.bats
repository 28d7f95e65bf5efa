#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# The connection managers and the provider siw, on Debian's Linux 6.12 or the
# tree that TEST_LINUX names.

load ../helpers

LINUX=${TEST_LINUX:-/usr/src/linux-source-6.12.tar.xz}

on_linux() {
	"$CQFUZZ" "$@" --linux "$LINUX" --sanitizer address
}

@test "the kernel and user space connect, to themselves and each other, and hear of the end" {
	for provider in rxe siw; do
		one_task_returns "provider=$provider" '0 0 0 0 0 0 0' <<-END
			id0 = cm_pair
			cmfile0 = cm_open
			id1 = cm_pair cmfile0 addr=any6
			id2 = cm_dial id0 file=cmfile0
			id3 = cm_side id1 side=server
			cm_disconnect id1
			cm_wait id3
		END
	done
}

@test "a request waits until it is read, and a client hears that it is rejected" {
	for provider in rxe siw; do
		one_task_returns "provider=$provider" '0 0 0 0 0 -ETIMEDOUT' <<-END
			cmfile0 = cm_open
			id0 = cm_pair cmfile0 until=pending
			id1 = cm_get_request id0
			cm_reject id1
			cm_wait id0
			id2 = cm_get_request id0
		END
	done
}

@test "a kernel consumer keeps to the contract, and user space need not" {
	one_task_returns provider=rxe '0 skipped 0 0 -EINVAL' <<-END
		id0 = cm_create_id
		cm_connect id0
		cmfile0 = cm_open
		id1 = cm_create_id cmfile0
		cm_connect id1
	END
}

@test "a resolved route hears that its neighbour has moved" {
	one_task_returns provider=rxe '0 0 -ETIMEDOUT 0 0' <<-END
		cmfile0 = cm_open
		id0 = cm_create_id cmfile0 state=route_resolved
		cm_wait id0
		move_neighbours
		cm_wait id0
	END
}

@test "siw's completions survive short writes and delays, and a reset flushes the rest" {
	for fault in 'tcp_short_write nth=3' 'packet_delay sticky' 'tcp_reset nth=8'; do
		one_task_returns provider=siw '0 0 3 3 0' <<-END
			cq0 = alloc_cq
			qp0 = create_qp cq0
			post_send qp0 count=3
			post_recv qp0 count=3
			wait_qp qp0
			fault $fault
		END
	done
}

@test "each target runs over its own providers" {
	[ "$("$CQFUZZ" generate siw --linux "$LINUX" --count 20 | grep -c '^device.*provider=siw')" = 20 ]
	[ "$("$CQFUZZ" generate cm --linux "$LINUX" --count 40 | grep -o 'provider=[a-z]*' | sort -u | xargs)" = \
		'provider=rxe provider=siw' ]
}
