// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The port's statistics, and the counters that QPs can be bound to. */
#include <rdma/rdma_counter.h>

#include "check/finding.h"
#include "check/heap.h"
#include "rdma/providers/simdev/linux/simdev_linux.h"

DECLARE_FAULT_SITE(counter_bind_qp);

#ifdef CQFUZZ_HAVE_COUNTER_PORT
#define AND_PORT , u32 port
#else
#define AND_PORT
#endif

/*
 * A counter gets its number, and its set in the hardware, with its first QP. The
 * statistics have no member for the driver, so the sets are kept here.
 */
#define MAX_COUNTERS 64
static u64 *counter_sets[MAX_COUNTERS];
static const struct rdma_counter *owners[MAX_COUNTERS];
static atomic_t last_counter;

static struct rdma_hw_stats *alloc_stats(void)
{
	static const struct rdma_stat_desc names[] = { { .name = "sent" },
						       { .name = "received" } };

	return rdma_alloc_hw_stats_struct(names, ARRAY_SIZE(names),
					  RDMA_HW_STATS_DEFAULT_LIFESPAN);
}

static struct rdma_hw_stats *simdev_alloc_port_stats(struct ib_device *ibdev,
						     u32 port)
{
	return alloc_stats();
}

static int simdev_get_hw_stats(struct ib_device *ibdev,
			       struct rdma_hw_stats *stats, u32 port, int index)
{
	for (int i = 0; i < stats->num_counters; i++)
		stats->value[i] = i;
	return stats->num_counters;
}

static struct rdma_hw_stats *
simdev_counter_alloc_stats(struct rdma_counter *counter)
{
	return alloc_stats();
}

/* The core holds the counter's lock for this and the next two. */
static int simdev_counter_bind_qp(struct rdma_counter *counter,
				  struct ib_qp *qp AND_PORT)
{
	if (driver_call_fails(&counter_bind_qp_fault, qp))
		return -EIO;
	if (!counter->id) {
		const int id = atomic_inc_return(&last_counter);

		if (id >= MAX_COUNTERS)
			return -ENOSPC;
		counter_sets[id] = kzalloc(sizeof(u64), GFP_KERNEL);
		if (!counter_sets[id])
			return -ENOMEM;
		owners[id] = counter;
		counter->id = id;
	}
	qp->counter = counter;
	return 0;
}

static int simdev_counter_unbind_qp(struct ib_qp *qp AND_PORT)
{
	driver_call("counter_unbind_qp", qp);
	qp->counter = NULL;
	return 0;
}

static int simdev_counter_update_stats(struct rdma_counter *counter)
{
	driver_call("counter_update_stats", counter);
	counter->stats->value[0] = *counter_sets[counter->id];
	return 0;
}

static int simdev_counter_dealloc(struct rdma_counter *counter)
{
	driver_call("counter_dealloc", counter);
	kfree(counter_sets[counter->id]);
	return 0;
}

/*
 * A QP that a fault has left behind keeps its counter. The check for leaks follows
 * that pointer, but none leads on to the counter's set. A set that has outlived
 * its counter is a leak all the same.
 */
static void excuse_kept_sets(void)
{
	if (!adapter_excused_kinds())
		return;
	for (unsigned int id = 1; id < MAX_COUNTERS; id++)
		if (!heap_is_freed(owners[id]))
			heap_excuse(counter_sets[id]);
}
DEFINE_FINAL_CHECK(excuse_kept_sets);

#ifdef CQFUZZ_HAVE_COUNTER_INIT
struct simdev_counter {
	struct rdma_counter counter;
};

static void simdev_counter_init(struct rdma_counter *counter)
{
}
#endif

static const struct ib_device_ops counter_ops = {
	.alloc_hw_port_stats = simdev_alloc_port_stats,
	.get_hw_stats = simdev_get_hw_stats,
	.counter_alloc_stats = simdev_counter_alloc_stats,
	.counter_bind_qp = simdev_counter_bind_qp,
	.counter_unbind_qp = simdev_counter_unbind_qp,
	.counter_update_stats = simdev_counter_update_stats,
	.counter_dealloc = simdev_counter_dealloc,
#ifdef CQFUZZ_HAVE_COUNTER_INIT
	.counter_init = simdev_counter_init,
	INIT_RDMA_OBJ_SIZE(rdma_counter, simdev_counter, counter),
#endif
};

void simdev_set_counter_ops(struct ib_device *ibdev)
{
	ib_set_device_ops(ibdev, &counter_ops);
}
