// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* CPUs, tasks and time, as Linux's inline functions expect to find them. */
#include <linux/cpuhotplug.h>
#include <linux/interrupt.h>
#include <linux/radix-tree.h>
#include <linux/sched.h>
#include <linux/swait.h>

#include "base/random.h"
#include "kernel/context.h"
#include "kernel/cpu_hotplug.h"
#include "kernel/irq.h"
#include "kernel/linux/gap.h"
#include "kernel/linux/stand_in.h"

struct cpumask __cpu_possible_mask;
struct cpumask __cpu_online_mask;
atomic_t __num_online_cpus;
unsigned int nr_cpu_ids, __num_possible_cpus;
struct cpuinfo_x86 boot_cpu_data = { .x86_cache_alignment = L1_CACHE_BYTES };
enum system_states system_state = SYSTEM_RUNNING;

static int start_kernel_libraries(void)
{
	nr_cpu_ids = __num_possible_cpus = kernel_nr_cpus();
	__num_online_cpus.counter = nr_cpu_ids;
	__cpu_possible_mask.bits[0] = BIT(nr_cpu_ids) - 1;
	__cpu_online_mask = __cpu_possible_mask;
	radix_tree_init();
	return 0;
}
pure_initcall(start_kernel_libraries);

static int lack_callback(unsigned int cpu)
{
	gap_reached("CPU hotplug callbacks, other than for a dead CPU");
	return 0;
}

/* In the states before CPUHP_BRINGUP_CPU, another CPU tidies up. */
int __cpuhp_setup_state(enum cpuhp_state state, const char *name, bool invoke,
			int (*startup)(unsigned int cpu),
			int (*teardown)(unsigned int cpu), bool multi_instance)
{
	if (invoke && startup)
		lack_callback(0);
	if (startup || multi_instance || state >= CPUHP_BRINGUP_CPU)
		kernel_on_cpu_dead(lack_callback);
	else if (teardown)
		kernel_on_cpu_dead(teardown);
	return 0;
}

/* Our completions keep their waiters elsewhere, and never look at the queue. */
void __init_swait_queue_head(struct swait_queue_head *queue, const char *name,
			     struct lock_class_key *key)
{
}

/* The same in every run, so that a program means one thing. */
static struct rng random_numbers;

u32 get_random_u32(void)
{
	return rng_next(&random_numbers);
}

STAND_IN(u16, get_random_u16, void)
{
	return rng_next(&random_numbers);
}

STAND_IN(u8, get_random_u8, void)
{
	return rng_next(&random_numbers);
}

STAND_IN(u32, __get_random_u32_below, u32 bound)
{
	return rng_below(&random_numbers, bound);
}

void get_random_bytes(void *buffer, size_t size)
{
	for (u8 *byte = buffer; size--; byte++)
		*byte = rng_next(&random_numbers);
}

unsigned long __msecs_to_jiffies(const unsigned int ms)
{
	return _msecs_to_jiffies(ms);
}

unsigned long nsecs_to_jiffies(u64 ns)
{
	return ns / TICK_NSEC;
}

/* The wall clock is never set, so it reads as the others do. */
ktime_t ktime_get_with_offset(enum tk_offsets offset)
{
	return ktime_get();
}

STAND_IN(u64, local_clock, void)
{
	return ktime_get();
}

/* What is done once has no point in it, so it needs no lock. */
STAND_IN(bool, __do_once_start, bool *done)
{
	const bool is_first = !*done;

	*done = true;
	return is_first;
}

DOES_NOTHING(__do_once_done);

/* irq_work_queue() is a gap, so there is never such work to wait for. */
DOES_NOTHING(irq_work_sync);

void io_schedule(void)
{
	schedule();
}

int execute_in_process_context(work_func_t function, struct execute_work *later)
{
	if (!in_interrupt()) {
		function(&later->work);
		return 0;
	}
	INIT_WORK(&later->work, function);
	schedule_work(&later->work);
	return 1;
}

#ifdef CQFUZZ_HAVE_SOFTIRQ_ACTION
/* No handler reads its argument, which later versions dropped. */
void open_softirq(int nr, void (*action)(struct softirq_action *))
#else
void open_softirq(int nr, void (*action)(void))
#endif
{
	kernel_open_softirq(nr, (void (*)(void))(unsigned long)action);
}
