// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The back end with real threads: each actor's fiber has a pthread, and the
 * operating system says who runs. RCU is liburcu's. Time is still virtual.
 *
 * A thread waits on its own stack, never on the fiber's, so a run is abandoned
 * just as in the simulator.
 */
#include <err.h>
#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

#include <urcu/urcu-memb.h>

#include "sim/policy.h"
#include "sim/sched.h"
#include "sim/threads/big_lock.h"

/* With more actors than cores, each would otherwise run until it blocks. */
#define YIELD_ONE_IN 8
/*
 * On an idle machine a yield returns at once, long before a thread that was
 * just woken gets going. So some yields are naps that outlast a wakeup.
 */
#define NAP_ONE_IN 8
#define NAP_US 50

const bool sim_has_real_threads = true;

extern const char __start_cqfuzz_parallel[], __stop_cqfuzz_parallel[];

void __cyg_profile_func_enter(const void *function, const void *caller);
void __cyg_profile_func_exit(const void *function, const void *caller);

/* ACTOR_NONE is the main thread, which has the lock between runs. */
static _Thread_local enum actor own_actor = ACTOR_NONE;
static _Thread_local bool has_lock;
static atomic_int wakeups[NR_ACTORS + 1];
static actor_set asleep;
static bool main_asleep;
/* These actors' threads have called on_thread() in this run. */
static actor_set prepared;
static struct rng rng;

static actor_set may_run(void)
{
	return sim.over ? 0 : sched_runnable();
}

/* A reader has to leave its section, or a grace period would never end. */
static actor_set wanted_actors(void)
{
	if (!sim.over)
		return sched_runnable();
	return sim.reading;
}

/* The main thread goes on once the run is over and every actor has stopped. */
static bool is_wanted(enum actor actor)
{
	if (actor == ACTOR_NONE)
		return sim.over && !sim.on_threads && !sim.reading;
	return wanted_actors() & actor_bit(actor);
}

static void drop_lock(void)
{
	const actor_set to_wake = asleep & wanted_actors();
	const bool wakes_main = main_asleep && is_wanted(ACTOR_NONE);

	asleep &= ~to_wake;
	main_asleep &= !wakes_main;
	has_lock = false;
	big_lock_drop();
	for_each_actor(actor, to_wake)
		wakeup_send(&wakeups[actor]);
	if (wakes_main)
		wakeup_send(&wakeups[ACTOR_NONE]);
}

static void sleep_until_wanted(void)
{
	while (!is_wanted(own_actor)) {
		asleep |= actor_bit(own_actor);
		main_asleep |= own_actor == ACTOR_NONE;
		drop_lock();
		wakeup_wait(&wakeups[own_actor]);
		big_lock_take();
		has_lock = true;
	}
}

/* An actor's fiber stops here while it is blocked, or kept off its CPU. */
static void retake_lock(void)
{
	big_lock_take();
	has_lock = true;
	sim_running_actor = own_actor;
	if (!(may_run() & actor_bit(own_actor)))
		sched_switch_to(ACTOR_NONE);
}

static void enter_code(const char *code)
{
	const bool parallel = code >= __start_cqfuzz_parallel &&
			      code < __stop_cqfuzz_parallel;

	if (own_actor == ACTOR_NONE || parallel != has_lock)
		return;
	if (parallel)
		drop_lock();
	else
		retake_lock();
}

/* The compiler calls these two around each function of an actor. */
void __cyg_profile_func_enter(const void *function, const void *caller)
{
	enter_code(function);
}

void __cyg_profile_func_exit(const void *function, const void *caller)
{
	enter_code(caller);
}

void turn_yield(void)
{
	if (policy_may_divert && !sim.over)
		sched_divert();
	if (sched_is_livelocked()) {
		sched_end_run(SIM_LIVELOCK);
	} else if (!sched_let_time_pass()) {
		sched_end_run(sim.outcome);
	} else if (!(may_run() & actor_bit(own_actor))) {
		sched_switch_to(ACTOR_NONE);
	} else {
		const bool yields = may_run() != actor_bit(own_actor) &&
				    rng_one_in(&rng, YIELD_ONE_IN);
		const bool naps = yields && rng_one_in(&rng, NAP_ONE_IN);

		drop_lock();
		if (naps)
			usleep(NAP_US);
		else if (yields)
			sched_yield();
		retake_lock();
	}
}

void sim_set_reading(bool reading)
{
	const actor_set self = actor_bit(own_actor);

	if (reading == !!(sim.reading & self))
		return;
	sim.reading ^= self;
	if (reading)
		urcu_memb_read_lock();
	else
		urcu_memb_read_unlock();
}

void sim_wait_for_readers(void)
{
	drop_lock();
	urcu_memb_synchronize_rcu();
	retake_lock();
}

static void *thread_main(void *wakeup)
{
	own_actor = (atomic_int *)wakeup - wakeups;
	urcu_memb_register_thread();
	big_lock_take();
	has_lock = true;
	for (;;) {
		sleep_until_wanted();
		if (sim.over) {
			sim_set_reading(false);
			continue;
		}
		if (!(prepared & actor_bit(own_actor)))
			sim.config.on_thread();
		prepared |= actor_bit(own_actor);
		sim.on_threads |= actor_bit(own_actor);
		sim_running_actor = ACTOR_NONE;
		sched_switch_to(own_actor);
		sim.on_threads &= ~actor_bit(own_actor);
	}
	return NULL;
}

static void start_threads(void)
{
	big_lock_take();
	has_lock = true;
	for (enum actor actor = 0; actor < NR_ACTORS; actor++) {
		pthread_t thread;
		int error = pthread_create(&thread, NULL, thread_main,
					   &wakeups[actor]);

		if (error)
			errx(2, "cannot start a thread: %s", strerror(error));
	}
}

void turn_run_actors(void)
{
	if (!has_lock)
		start_threads();
	prepared = 0;
	sleep_until_wanted();
	sim_running_actor = ACTOR_NONE;
}
