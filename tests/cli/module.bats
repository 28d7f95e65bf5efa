#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# --module, with the examples of the manual.

load ../helpers

EXAMPLES=$ROOT/docs/examples

@test "both examples are clean" {
	"$CQFUZZ" fuzz --module "$EXAMPLES/pinger.c" --module "$EXAMPLES/deferring_driver.c" --time 5
}

@test "the tutorial's race in a consumer is found, and its fix verified" {
	sed '/^\tib_free_cq/{h;d}; /^\tcancel_work_sync/G' "$EXAMPLES/pinger.c" >'my pinger.c'
	file=$(json '.findings[0].file' fuzz --module 'my pinger.c')
	run -1 "$CQFUZZ" explain "$file" --module 'my pinger.c'
	said pinger_destroy
	run -2 "$CQFUZZ" run "$file"
	said 'is a --module missing?'
	run -0 "$CQFUZZ" run "$file" --module "$EXAMPLES/pinger.c" --search 2
}

@test "a rival comes to a window of one step among hundreds, within a few thousand runs" {
	cat >window.c <<-'END'
		#include <cqfuzz/module.h>
		#include <linux/delay.h>
		static atomic_t noise, filled;
		static int listed, ready;
		static void dawdle(int steps)
		{
			while (steps--)
				atomic_inc(&noise);
		}
		static int fill(struct op_call *call)
		{
			if (atomic_inc_return(&filled) > 1)
				return OP_SKIPPED;
			/* The rival is alone during this, and must still come late. */
			msleep(1);
			dawdle(400);
			WRITE_ONCE(listed, 1);
			WRITE_ONCE(ready, 1);
			dawdle(300);
			return 0;
		}
		static int look(struct op_call *call)
		{
			if (!READ_ONCE(listed))
				return -ENOENT;
			dawdle(200);
			BUG_ON(!READ_ONCE(ready));
			return 0;
		}
		DEFINE_OP(fill, .help = "fill", .group = "module", .run = fill);
		DEFINE_OP(look, .help = "look", .group = "module", .run = look);
	END
	fuzzer=$("$CQFUZZ" build module --module window.c --sanitizer address)
	run ! "$fuzzer" -seed=1 -runs=3000 -exact_artifact_path=crash
	said bug:look
	grep '^schedule late' crash
	CQFUZZ_WITHOUT=rivals "$fuzzer" -seed=1 -runs=3000
}

@test "a race in a driver is found" {
	sed /tasklet_kill/d "$EXAMPLES/deferring_driver.c" >driver.c
	run -1 "$CQFUZZ" fuzz --module driver.c --sanitizer address
	said deferring_
}

@test "a module's init is failed, and only a leak on its error path is a finding" {
	cat >init.c <<-'END'
		#include <cqfuzz/module.h>
		#include <linux/module.h>
		static void *table[3];
		static int nr;
		static void unload(void)
		{
			while (nr--)
				kfree(table[nr]);
		}
		static int load(void)
		{
			for (; nr < 3; nr++) {
				table[nr] = kmalloc(8, GFP_KERNEL);
				if (!table[nr]) {
					unload();
					return -ENOMEM;
				}
			}
			return 0;
		}
		module_init(load);
		module_exit(unload);
	END
	printf 'cqfuzz 1\ntask a\ncq0 = alloc_cq\n' >one.prog
	run -0 "$CQFUZZ" sweep one.prog --module init.c --sanitizer address
	sed -i '/^unload();/d' init.c
	run -1 "$CQFUZZ" sweep one.prog --module init.c --sanitizer address
	said memory-leak:load
}

@test "a module that does not compile exits 125, with its line" {
	printf '#include <cqfuzz/module.h>\nnonsense x;\n' >bad.c
	run -125 "$CQFUZZ" list --module bad.c
	said bad.c:2
}

METER=$ROOT/tests/cli/meter

@test "a folder is built as its Kbuild file says, and its headers are its own code" {
	printf 'cqfuzz 1\ntask a\nmeter0 = meter_open\nstart_sample meter0\nmeter_close meter0\n' >early.prog
	run -1 --separate-stderr "$CQFUZZ" run early.prog --module "$METER" --sanitizer address --json
	jq -e '.findings[0].signature == "free-while-queued:meter_free:start_sample" and
		any(.unexercised[]; test("meter.h: meter_unused"))' <<<"$output"
	run -1 "$CQFUZZ" explain early.prog --module "$METER/Kbuild" --sanitizer address
	said 'meter->sample_work'
}

@test "several files bring the headers that they include" {
	cp -R "$METER" flat
	sed -i 's|<meter.h>|"include/meter.h"|; s/METER_STEP/1/' flat/work.c
	run -0 "$CQFUZZ" list --module flat/main.c --module flat/work.c
	said start_report
}

@test "a folder that cannot be built says why" {
	mkdir empty
	run -2 "$CQFUZZ" list --module empty
	said 'it holds no .c file'
	cp -R "$METER" meter
	rm meter/work.c
	run -125 "$CQFUZZ" list --module meter
	said 'it needs work.c'
}
