#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# The checks of what user space gets and of references, and the options of user
# operations, on Debian's Linux 6.12 or the tree that TEST_LINUX names.

load ../helpers

LINUX=${TEST_LINUX:-/usr/src/linux-source-6.12.tar.xz}
PROGRAMS=$BATS_TEST_DIRNAME/results

# returns WANTED [DEVICE_OPTIONS]: the operations on stdin, in one task, return that.
returns() {
	one_task_returns "${2:-cpus=2}" "$1"
}

@test "no check of results fires on the tree as it is" {
	run -0 "$CQFUZZ" run "$PROGRAMS"/*.prog --linux "$LINUX" --sanitizer address
}

@test "each check of results fires on its mistake" {
	fuzzer=$("$CQFUZZ" build cq --sanitizer address --linux "$LINUX")
	# That known finding would end each run that unplugs a mapped device.
	grep '^mmap-lock-order' "$ROOT/corpus/linux/fixes.txt" | cat - "$PROGRAMS/mistakes.txt" >table
	"$ROOT/ci/linux-patch.sh" table "${fuzzer%/obj/*}/tree" >mistakes.patch
	for file in "$PROGRAMS"/*.prog; do
		expected=$(sed -n 's/^# expect: //p' "$file")
		found=$(json '.findings[] | "\(.kind): \(.message)"' run "$file" --linux "$LINUX" \
			--patch mistakes.patch --sanitizer address)
		echo "$file: $found"
		[[ $found == "${expected%%: *}: "*"${expected#*: }"* ]]
	done
}

@test "a poll that sees an event before its wake-up has not overslept" {
	run -0 "$CQFUZZ" run "$BATS_TEST_DIRNAME/early-poll.prog" --linux "$LINUX" --sanitizer address
}

@test "objects made by ioctl() and by write() are the same objects" {
	returns "0 0 0 0 -EBUSY 0 0 -ENOENT" <<-END
		ctx0 = open via=ioctl
		upd0 = user_alloc_pd ctx0 via=ioctl
		ucq0 = user_create_cq ctx0 via=ioctl
		uqp0 = user_create_qp upd0 send_cq=ucq0
		user_destroy_cq ucq0
		user_destroy_qp uqp0 via=ioctl
		user_destroy_cq ucq0
		user_destroy_cq ucq0 via=ioctl
	END
}

@test "the driver reads its data, and a spoiled command is refused" {
	returns "0 0 -EOPNOTSUPP -EOPNOTSUPP 0 -EINVAL 0" <<-END
		ctx0 = open udata=1
		upd0 = user_alloc_pd ctx0 udata=1
		upd1 = user_alloc_pd ctx0 udata=2
		upd2 = user_alloc_pd ctx0 udata=2 via=ioctl
		spoil_command how=missing
		user_dealloc_pd upd0 via=ioctl
		user_dealloc_pd upd0 via=ioctl
	END
}

@test "a strict QP refuses what the specification does, and a lax one does not" {
	cat >operations <<-END
		ctx0 = open
		upd0 = user_alloc_pd ctx0
		ucq0 = user_create_cq ctx0
		uqp0 = user_create_qp upd0 send_cq=ucq0
		user_post_send uqp0
		user_modify_qp uqp0 state=error
		user_connect_qp uqp0
		user_post_send uqp0
		user_move_qp uqp0 to=rtr
	END
	returns "0 0 0 0 -EINVAL -EINVAL 0 0 -EINVAL" states=strict <operations
	returns "0 0 0 0 0 0 0 0 0" <operations
}
