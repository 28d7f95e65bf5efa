/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The kinds of scheduling point. Stored programs name them in their switches,
 * so a name never changes once it is released.
 *
 * A point's effect says whether the order of two steps on one object can
 * matter. It cannot for two reads, and can if either is a write.
 */
#ifndef CQFUZZ_SIM_POINTS_H
#define CQFUZZ_SIM_POINTS_H

enum point_effect {
	EFFECT_READ,
	EFFECT_WRITE,
};

#define SIM_POINTS(X)                                                        \
	/* Made by the simulator itself. */                                  \
	X(POINT_BEGIN, "begin", EFFECT_READ)                                 \
	X(POINT_BLOCK, "block", EFFECT_READ)                                 \
	X(POINT_SLEEP, "sleep", EFFECT_READ)                                 \
	X(POINT_EXIT, "exit", EFFECT_READ)                                   \
	/* Marked accesses. */                                               \
	X(POINT_READ_ONCE, "read_once", EFFECT_READ)                         \
	X(POINT_WRITE_ONCE, "write_once", EFFECT_WRITE)                      \
	X(POINT_ATOMIC_READ, "atomic_read", EFFECT_READ)                     \
	X(POINT_ATOMIC_SET, "atomic_set", EFFECT_WRITE)                      \
	X(POINT_ATOMIC_RMW, "atomic_rmw", EFFECT_WRITE)                      \
	X(POINT_CMPXCHG, "cmpxchg", EFFECT_WRITE)                            \
	X(POINT_TEST_BIT, "test_bit", EFFECT_READ)                           \
	X(POINT_SET_BIT, "set_bit", EFFECT_WRITE)                            \
	X(POINT_CLEAR_BIT, "clear_bit", EFFECT_WRITE)                        \
	/* Kernel primitives. */                                             \
	X(POINT_KMALLOC, "kmalloc", EFFECT_READ)                             \
	X(POINT_KFREE, "kfree", EFFECT_WRITE)                                \
	X(POINT_SPIN_LOCK, "spin_lock", EFFECT_WRITE)                        \
	X(POINT_SPIN_UNLOCK, "spin_unlock", EFFECT_WRITE)                    \
	X(POINT_MUTEX_LOCK, "mutex_lock", EFFECT_WRITE)                      \
	X(POINT_MUTEX_UNLOCK, "mutex_unlock", EFFECT_WRITE)                  \
	X(POINT_RWSEM_DOWN, "rwsem_down", EFFECT_WRITE)                      \
	X(POINT_RWSEM_UP, "rwsem_up", EFFECT_WRITE)                          \
	X(POINT_WAIT, "wait", EFFECT_WRITE)                                  \
	X(POINT_WAKE_UP, "wake_up", EFFECT_WRITE)                            \
	X(POINT_COMPLETE, "complete", EFFECT_WRITE)                          \
	X(POINT_RCU_LOCK, "rcu_read_lock", EFFECT_READ)                      \
	X(POINT_RCU_UNLOCK, "rcu_read_unlock", EFFECT_READ)                  \
	X(POINT_RCU_SYNC, "synchronize_rcu", EFFECT_WRITE)                   \
	X(POINT_CALL_RCU, "call_rcu", EFFECT_WRITE)                          \
	X(POINT_IRQ_SYNC, "synchronize_irq", EFFECT_WRITE)                   \
	X(POINT_CPU_DOWN, "cpu_down", EFFECT_WRITE)                          \
	X(POINT_TASKLET, "tasklet_schedule", EFFECT_WRITE)                   \
	X(POINT_QUEUE_WORK, "queue_work", EFFECT_WRITE)                      \
	X(POINT_CANCEL_WORK, "cancel_work_sync", EFFECT_WRITE)               \
	X(POINT_FLUSH_WORK, "flush_work", EFFECT_READ)                       \
	X(POINT_FLUSH_WORKQUEUE, "flush_workqueue", EFFECT_READ)             \
	X(POINT_XA_LOAD, "xa_load", EFFECT_READ)                             \
	X(POINT_XA_STORE, "xa_store", EFFECT_WRITE)                          \
	X(POINT_CDEV, "cdev", EFFECT_WRITE)                                  \
	X(POINT_OPEN, "open", EFFECT_READ)                                   \
	X(POINT_CLOSE, "close", EFFECT_WRITE)                                \
	X(POINT_GET_FD, "get_unused_fd", EFFECT_WRITE)                       \
	X(POINT_FD_INSTALL, "fd_install", EFFECT_WRITE)                      \
	X(POINT_FGET, "fget", EFFECT_READ)                                   \
	X(POINT_FPUT, "fput", EFFECT_WRITE)                                  \
	X(POINT_COPY_USER, "copy_user", EFFECT_READ)                         \
	/* The adapter. */                                                   \
	X(POINT_COMPLETION, "completion", EFFECT_WRITE)                      \
	X(POINT_COMMAND, "command", EFFECT_WRITE)                            \
	X(POINT_DOORBELL, "doorbell", EFFECT_WRITE)                          \
	X(POINT_DMA, "dma", EFFECT_WRITE)                                    \
	/* The end of an unlock that has waiters to wake. */                 \
	X(POINT_WAKE_WAITER, "wake_waiter", EFFECT_WRITE)                    \
	X(POINT_TIMER, "timer", EFFECT_WRITE)                                \
	/* These are for sim_choose_elsewhere(), and let nobody else run. */ \
	X(POINT_TIMER_CPU, "timer_cpu", EFFECT_READ)                         \
	X(POINT_RCU_CPU, "rcu_cpu", EFFECT_READ)                             \
	X(POINT_ASYNC_EVENT, "async_event", EFFECT_READ)

enum sim_point {
#define X(id, name, effect) id,
	SIM_POINTS(X)
#undef X
	NR_POINTS
};

const char *sim_point_name(enum sim_point point);
enum point_effect sim_point_effect(enum sim_point point);

#endif
