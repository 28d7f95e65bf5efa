#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# cqfuzz export on Debian's Linux 6.12. tests/vm/ runs what it writes.

load ../helpers

LINUX=${TEST_LINUX:-/usr/src/linux-source-6.12.tar.xz}
FINDINGS=$ROOT/corpus/linux/findings

setup_file() {
	TREE=$("$CQFUZZ" build all --sanitizer address --linux "$LINUX")
	TREE=$(realpath "${TREE%/obj/*}/tree")
	export TREE KDIR=$BATS_FILE_TMPDIR/kernel
	cat "$ROOT"/export/kconfig/{vm,base}.config >"$BATS_FILE_TMPDIR/config"
	kbuild -C "$TREE" O="$KDIR" KCONFIG_ALLCONFIG="$BATS_FILE_TMPDIR/config" allnoconfig
	kbuild -C "$TREE" O="$KDIR" prepare
}

kbuild() {
	env -i PATH="$PATH" make -s -j2 "$@"
}

@test "a race over simdev becomes a module, a program and a delay over rxe, which all compile" {
	run -0 "$CQFUZZ" export "$FINDINGS/softirq-rearm.prog" --linux "$LINUX" --out out
	said 'searching for use-after-free'
	[ "$(cat out/driver)" = rdma_rxe ]
	grep -q '^+.*repro_delay(1, REPRO_BACKGROUND)' out/delays.patch
	grep -q '^CPU0' out/message.txt
	grep -q '^CONFIG_KASAN=y' out/kernel.config
	run -1 grep -ril cqfuzz out

	make -s -C out repro CC='gcc -Werror'
	kbuild -C "$KDIR" M="$PWD/out" KCFLAGS=-Werror repro_module.o
	mkdir patched
	(cd "$TREE" && cp -R --parents drivers/infiniband/{core,sw/rxe} "$OLDPWD/patched")
	patch -d patched -p1 <out/delays.patch
	echo 'obj-m := cq.o' >patched/drivers/infiniband/core/Kbuild
	kbuild -C "$KDIR" M="$PWD/patched/drivers/infiniband/core" KCFLAGS="-Werror -I$PWD/patched/include" cq.o
}

@test "an export of RDS or rtrs is complete, loads that consumer, and compiles" {
	for name in rds/rds-device-gone rtrs/rtrs-close-not-queued; do
		run -0 json '.needs | length' export "$FINDINGS/$name.prog" --linux "$LINUX" --out out
		[ "$output" = 0 ]
		grep -q "modprobe ${name%/*}_" out/consumer.sh
		make -s -B -C out repro CC='gcc -Werror'
	done
	kbuild -C "$KDIR" M="$PWD/out" KCFLAGS=-Werror repro_module.o
}

@test "every operation's code compiles, for both drivers" {
	cp -R "$ROOT"/export/{addresses.h,user,kernel} .
	for driver in rxe siw; do
		sed -i "s/#include \"rxe.h\"/#include \"$driver.h\"/" user/*.c kernel/*.c
		gcc -fsyntax-only -Wall -Wno-unused -Werror user/*.c
		echo 'obj-m := cm.o device.o pair.o rtrs.o verbs.o' >kernel/Kbuild
		kbuild -C "$KDIR" M="$PWD/kernel" KCFLAGS="-w -I$TREE/drivers/infiniband/ulp/rtrs" \
			cm.o device.o pair.o rtrs.o verbs.o
	done
}

@test "it says what a real kernel cannot be made to do, and writes the rest" {
	run -0 json '.needs[], .files[]' export "$FINDINGS/rxe/rxe-socket-ref.prog" --linux "$LINUX" --out out
	said sysfs
	said repro.c
	make -s -C out repro
}

@test "a program without a finding, or without a tree, is refused" {
	printf 'cqfuzz 1\ntask a\n  cq0 = alloc_cq\n' >clean.prog
	run -2 "$CQFUZZ" export clean.prog --linux "$LINUX" --sanitizer address
	said 'clean.prog has no finding'
	run -2 "$CQFUZZ" confirm clean.prog
	said 'needs a Linux tree'
}
