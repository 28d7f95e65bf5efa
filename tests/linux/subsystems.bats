#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# mlx5, RDS and rtrs, on Debian's Linux 6.12 or the tree that TEST_LINUX names.

load ../helpers

LINUX=${TEST_LINUX:-/usr/src/linux-source-6.12.tar.xz}

# caught KIND FILE FUNCTION EDIT: the adapter reports that mistake in mlx5_ib.
caught() {
	local fuzzer
	fuzzer=$("$CQFUZZ" build all --sanitizer address --linux "$LINUX")
	echo "mistake | drivers/infiniband/hw/mlx5/$2 | $3 | $4" >mistakes.txt
	"$ROOT/ci/linux-patch.sh" mistakes.txt "$(realpath "${fuzzer%/obj/*}/tree")" >mistake.patch
	printf 'cqfuzz 1\ndevice provider=mlx5\ntask a\n  cq0 = alloc_cq\n  free_cq cq0\n' >test.prog
	run -1 "$CQFUZZ" run test.prog --linux "$LINUX" --sanitizer address --patch mistake.patch
	said "signature: $1"
}

@test "mlx5 completes requests, and brings DEVX its events and answers" {
	one_task_returns provider=mlx5 '0 0 3 0 0 0 0 -EAGAIN 0 0 72 0 0 520' <<-END
		cq0 = alloc_cq
		qp0 = create_qp cq0
		post_send qp0 count=3
		wait_qp qp0
		ctx0 = open udata=1
		devx0 = devx_make ctx0
		events0 = devx_open_events ctx0
		devx_read_event events0
		devx_subscribe events0
		mlx5_port_event
		devx_read_event events0 mode=blocking
		answers0 = devx_open_answers ctx0
		devx_query devx0 answers=answers0
		devx_read_answer answers0 mode=blocking
	END
}

@test "on real threads, mlx5's adapter flushes a receive that follows an error" {
	[ -n "${TEST_LINUX:-}" ] || skip "this builds Linux for real threads, and is left to make test-linux"
	cat >drain.prog <<-END
		cqfuzz 1
		device provider=mlx5
		task a
		cq0 = alloc_cq
		qp0 = create_qp cq0
		drain_qp qp0
	END
	"$CQFUZZ" run drain.prog --linux "$LINUX" --threads --sanitizer thread --search 3
}

@test "mlx5's adapter reports memory that is freed under it" {
	caught free-while-mapped cq.c mlx5_ib_create_cq 's/^\tcq->mcq.event = .*/&\n\tfree_cq_buf(dev, \&cq->buf);/'
}

@test "mlx5's adapter reports an object that is left in it" {
	caught hw-leak main.c mlx5_ib_dealloc_pd 's/return mlx5_cmd_dealloc_pd.*/return 0;/'
}

@test "mlx5's adapter reports a command on a destroyed object" {
	caught hw-use-after-destroy main.c mlx5_ib_dealloc_pd 's/return \(mlx5_cmd_dealloc_pd.*\)/\1 &/'
}

@test "RDS delivers messages, and reconnects after a drop" {
	one_task_returns provider=rxe '0 0 0 5000 5000 0 0 0' <<-END
		sock0 = rds_open
		sock1 = rds_open addr=local4
		rds_ping sock0 to=sock1
		rds_send sock0 to=sock1 bytes=5000
		rds_recv sock1
		rds_drop sock0
		rds_wait sock0 time=long
		rds_ping sock0 to=sock1
	END
}

@test "RDS's target passes over a seed for mlx5, with which it shares a library" {
	printf 'cqfuzz 1\ndevice provider=mlx5\ntask a\n  cq0 = alloc_cq\n' >other.prog
	"$("$CQFUZZ" build rds --sanitizer address --linux "$LINUX")" other.prog
}

@test "rtrs carries requests and their errors, across a reconnect" {
	one_task_returns provider=rxe '0 0 0 0 -EIO 0' <<-END
		sess0 = rtrs_open
		rtrs_io sess0 bytes=100 wait=yes
		rtrs_path sess0 file=reconnect
		rtrs_io sess0 dir=read answer=later wait=yes
		rtrs_io sess0 answer=error wait=yes
		rtrs_close sess0
	END
}
