/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The interface on which the kernel primitives and the simulated hardware are
 * built.
 *
 * An actor is a thread of control: a task, one CPU's interrupt or softirq
 * context, a workqueue worker or the adapter. Only one actor runs at a time. It
 * can be preempted only at a scheduling point ("a point"), which means inside
 * sim_point(), sim_begin(), sim_wait*() or sim_sleep(). What an actor does
 * between two points is one step, and is atomic.
 *
 * A switch between actors does not order memory in ThreadSanitizer's eyes. Only
 * sim_release() and sim_acquire() do, and such a pair makes a happens-before
 * edge ("an edge"). Each primitive can so give the ordering that Linux promises
 * and no more.
 *
 * The static variables of all kernel code are restored before each run. That
 * takes time in proportion to their size, so big tables should come from
 * sim_scratch().
 */
#ifndef CQFUZZ_SIM_SIM_H
#define CQFUZZ_SIM_SIM_H

#include "sim/schedule.h"

#define SIM_USEC 1000ULL
#define SIM_MSEC (1000 * SIM_USEC)
#define SIM_SEC (1000 * SIM_MSEC)

extern enum actor sim_running_actor;
/* The back end sets this if actors run on threads, truly in parallel. */
extern const bool sim_has_real_threads;

static inline __attribute__((no_sanitize("thread"))) enum actor sim_self(void)
{
	return sim_running_actor;
}

unsigned int sim_cpu(void);
/* This is sim_cpu() for the code under test, which may act on the number. */
unsigned int sim_read_cpu(void);
/* Returns the CPU on which @actor runs, or last ran. */
unsigned int sim_cpu_of(enum actor actor);
unsigned int sim_nr_cpus(void);
struct anchor sim_anchor(void);
/* Returns virtual nanoseconds since boot. A step takes a microsecond. */
uint64_t sim_now(void);

/*
 * Makes the idle @actor runnable, to call @body on @cpu. It is idle again when
 * @body returns. ACTOR_IRQ + n and ACTOR_SOFTIRQ + n belong on CPU n and
 * interrupt what runs there; the adapter needs no CPU. This call is neither a
 * point nor an edge.
 *
 * @body must start with sim_begin(), and call it again for each further unit of
 * work. It must have no point between its last check for work and its return,
 * or work that arrives there would be lost.
 */
void sim_start(enum actor actor, unsigned int cpu, void (*body)(void));
bool sim_is_idle(enum actor actor);

/*
 * A migratable actor may move to another CPU at any point at which it has
 * preemption on. sim_start() makes a program's tasks migratable, and no other
 * actor. This call returns the previous setting.
 */
bool sim_set_migratable(enum actor actor, bool migratable);

/*
 * Lets the schedule choose whether something runs in its usual context or in
 * another. It returns false in the default schedule. @point only names the
 * choice in a program: no other actor runs here.
 */
bool sim_choose_elsewhere(enum sim_point point);

/*
 * Makes a further actor for the rest of this run, such as a kernel thread, and
 * leaves it idle for sim_start(). Programs call it "threadN", in the order of
 * these calls. Returns ACTOR_NONE if the run has NR_ACTORS already.
 */
enum actor sim_spawn(void);
/*
 * Starts the running actor's next unit of work (see struct anchor). This is a
 * point, except as the first call after sim_start().
 */
void sim_begin(void);
/* Work has been asked for that may take @steps, which are then no livelock. */
void sim_allow_steps(unsigned int steps);

/*
 * Lets other actors run, just before the caller acts on @object, which may be
 * NULL. If @object was freed meanwhile, or its stack frame has returned, the
 * run ends with a finding.
 */
void sim_point(enum sim_point point, const volatile void *object);

/*
 * An actor can keep others off its CPU, as preempt_disable(),
 * local_bh_disable() and local_irq_disable() do. Each level includes those
 * before it.
 */
enum sim_hold {
	HOLD_NOTHING,
	HOLD_TASKS,
	HOLD_SOFTIRQS,
	HOLD_IRQS,
};

/* The level stays in force during sim_wait(), which is how a spinlock spins. */
void sim_hold_cpu(enum sim_hold hold);

/*
 * No actor runs on a CPU that is down. Taking one down fails while an actor
 * there has preemption off. Neither call is a point or an edge.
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
 * This is sim_wait() with a deadline, and returns false if the time ran out.
 * Time runs out only when no actor can run, earliest deadline first.
 */
bool sim_wait_timeout(const volatile void *channel, const char *what,
		      uint64_t ns);
/*
 * This is the same for the timeouts of kernel code, which may also run out
 * while the actor that would end the wait is on its way. sim_now() then jumps
 * to the deadline.
 */
bool sim_wait_expirable(const volatile void *channel, const char *what,
			uint64_t ns);
/* These make blocked actors runnable. Neither is a point or an edge. */
void sim_wake(const volatile void *channel);
void sim_wake_actor(enum actor actor);
/*
 * A polling loop calls this on each turn. It may return at any time after
 * another actor has taken a step, and sim_now() then jumps to its end unless
 * @ns is a millisecond or less. If no actor is left that could end the loop,
 * the run ends as a livelock.
 */
void sim_sleep(uint64_t ns);
/*
 * A busy loop calls this on each turn. It gives way to any actor that can run,
 * and otherwise lets @ns pass. It may be called in any context.
 */
void sim_spin(uint64_t ns);

/*
 * Sets the one alarm, on which timers are built, or clears it if @ring is NULL.
 * The scheduler clears it and calls @ring between two steps, once sim_now() has
 * reached @deadline. It may jump there early, as for sim_wait_expirable().
 * @ring must have no point. An alarm that is set again and again rings ever
 * later, and does not keep the run from ending.
 */
void sim_set_alarm(uint64_t deadline, void (*ring)(void));

/*
 * Tells whether time has jumped by half a second or more over actors that could
 * have run, as on a machine that stalls. Code may then warn, give up or leak,
 * but must still not corrupt memory or hang.
 */
bool sim_has_stalled(void);

/*
 * The first call marks the running actor as an RCU reader, or no longer one.
 * The second is a grace period, which waits for the actors that are readers
 * now. Neither is a point or an edge.
 */
void sim_set_reading(bool reading);
void sim_wait_for_readers(void);

/* Tells `explore` that this step conflicts with every step of other actors. */
void sim_touch_everything(void);

/*
 * Returns zeroed memory that lasts until the run ends. The sanitizers do not
 * check it, and the call never fails.
 */
void *sim_scratch(size_t size);
/* This holds what an earlier run has left, so the caller fills each part that it uses. */
void *sim_scratch_unfilled(size_t size);

/* Mixes a result, never an address, into the run's trace hash. */
void sim_hash(uint64_t value);

/*
 * The acquires of all runs are numbered, and these give the last one of all and
 * of each actor. Nothing that others did after an actor's last acquire is
 * ordered before it.
 */
extern uint64_t sim_nr_acquires, sim_last_acquire[NR_ACTORS + 1];

/*
 * All that an actor did before sim_release(@key) happens before all that an
 * actor does after a later sim_acquire(@key). A key is any address of static,
 * scratch, heap or stack memory.
 */
#if __has_feature(thread_sanitizer) || defined(CQFUZZ_TSAN)
void sim_acquire(const volatile void *key);
void sim_release(const volatile void *key);
/* This gives ThreadSanitizer the same edge, but is not numbered as an acquire. */
void sim_follow(const volatile void *key);
#else
static inline void sim_acquire(const volatile void *key)
{
}

static inline void sim_release(const volatile void *key)
{
}
#endif

#endif
