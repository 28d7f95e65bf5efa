/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * What kernel primitives and the adapter are built on: actors, scheduling
 * points, waiting, and happens-before edges.
 *
 * One actor runs at a time, and loses the processor only inside sim_point(),
 * sim_begin(), sim_wait*() and sim_sleep(). Nothing here orders memory for
 * ThreadSanitizer except sim_release() and sim_acquire().
 *
 * Static variables of everything compiled as kernel code are put back before
 * each run. That costs time by the byte: take big tables from sim_scratch().
 */
#ifndef CQFUZZ_SIM_SIM_H
#define CQFUZZ_SIM_SIM_H

#include "sim/schedule.h"

#define SIM_USEC 1000ULL
#define SIM_MSEC (1000 * SIM_USEC)
#define SIM_SEC (1000 * SIM_MSEC)

extern enum actor sim_running_actor;

static inline __attribute__((no_sanitize("thread"))) enum actor sim_self(void)
{
	return sim_running_actor;
}

unsigned int sim_cpu(void);
/* Where @actor runs, or last ran. */
unsigned int sim_cpu_of(enum actor actor);
unsigned int sim_nr_cpus(void);
struct anchor sim_anchor(void);
/* Virtual nanoseconds since boot. A step takes a microsecond. */
uint64_t sim_now(void);

/*
 * Makes the idle @actor able to run @body on @cpu. It is idle again when @body
 * returns. ACTOR_IRQ + n and ACTOR_SOFTIRQ + n belong on CPU n, and suspend
 * what runs there; the adapter takes no CPU. Not a point, and not an edge.
 *
 * @body starts with a call to sim_begin(), and makes one for each further
 * unit of work. It checks for more work and returns with no point between.
 */
void sim_start(enum actor actor, unsigned int cpu, void (*body)(void));
bool sim_is_idle(enum actor actor);

/*
 * Makes a further actor for the rest of this run, such as a kernel thread, and
 * leaves it idle for sim_start(). Programs call it "threadN", in the order of
 * these calls. Returns ACTOR_NONE if the run has NR_ACTORS already.
 */
enum actor sim_spawn(void);
/* Opens the next unit. A point, except first thing after sim_start(). */
void sim_begin(void);

/*
 * Others may run here, just before the caller acts on @object, which may be
 * NULL. Coming back to a freed object, or to a stack frame that has returned,
 * is a finding.
 */
void sim_point(enum sim_point point, const volatile void *object);

/* What the running actor keeps off its CPU, each level adding to the last. */
enum sim_hold {
	HOLD_NOTHING,
	HOLD_TASKS,
	HOLD_SOFTIRQS,
	HOLD_IRQS,
};

/* Stays in force through sim_wait(), which is how a spinlock spins. */
void sim_hold_cpu(enum sim_hold hold);

/*
 * Nobody runs on a CPU that is down. Taking it down fails while anyone there
 * keeps others off it. Neither is a point or an edge.
 */
bool sim_take_cpu_down(unsigned int cpu);
void sim_bring_cpu_up(unsigned int cpu);

/*
 * Blocks until sim_wake(@channel); callers loop on their condition. @what
 * completes "waits for ...", and is a string constant. @holder is who must act
 * first, if that is known, or ACTOR_NONE: a deadlock report follows it.
 */
void sim_wait(const volatile void *channel, const char *what,
	      enum actor holder);
/*
 * The same, but false if the time ran out. That happens only once nobody can
 * run, earliest deadline first.
 */
bool sim_wait_timeout(const volatile void *channel, const char *what,
		      uint64_t ns);
/* Neither is a point or an edge. */
void sim_wake(const volatile void *channel);
void sim_wake_actor(enum actor actor);
/*
 * One turn of a polling loop: comes back at any time after another actor has
 * taken a step. A loop that nobody is left to end is reported as a livelock.
 */
void sim_sleep(uint64_t ns);

/*
 * RCU's readers, and a grace period: it waits for those who are reading now.
 * Neither is a point or an edge.
 */
void sim_set_reading(bool reading);
void sim_wait_for_readers(void);

/* This step cannot be swapped with any other actor's, whatever its object. */
void sim_touch_everything(void);

/* Zeroed, unchecked memory that lasts until the run ends. Never NULL. */
void *sim_scratch(size_t size);

/* Mixes a result, never an address, into the run's trace hash. */
void sim_hash(uint64_t value);

/*
 * All that an actor did before sim_release(@key) happens before all that an
 * actor does after a later sim_acquire(@key). A key is any address of static,
 * scratch, heap or stack memory.
 */
#if __has_feature(thread_sanitizer) || defined(CQFUZZ_TSAN)
void __tsan_acquire(void *key);
void __tsan_release(void *key);

static inline void sim_acquire(const volatile void *key)
{
	__tsan_acquire((void *)key);
}

static inline void sim_release(const volatile void *key)
{
	__tsan_release((void *)key);
}
#else
static inline void sim_acquire(const volatile void *key)
{
}

static inline void sim_release(const volatile void *key)
{
}
#endif

#endif
