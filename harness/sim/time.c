// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file keeps virtual time. It passes by a microsecond a step, and jumps to
 * the earliest deadline when no actor can run.
 *
 * The deadlines of kernel code can also be reached early, by a diversion. Those
 * of the harness mean "once nothing else can happen", so such a jump moves them
 * along with the clock.
 */
#include "sim/policy.h"
#include "sim/sched.h"
#include "sim/trace.h"

/* This many timeouts in a row, with nothing else happening, are a livelock. */
#define MAX_IDLE_TIMEOUTS 100U
/* Each of them doubles the next wait, so that long deadlines are reached. */
#define MAX_BACKOFF 20U
#define MAX_WAIT_NS (1ULL << 36)
#define MIN_WAIT_NS (100 * SIM_USEC)
/* Past this, pollers would only be waking each other. */
#define MAX_EAGER_POLLS 256U
/* No healthy machine keeps runnable code waiting for this long. */
#define STALL_NS (SIM_SEC / 2)

/*
 * While no task gets on, the alarm rings on time only this often: more often if
 * kernel code may be counting its ticks. After that its intervals double.
 */
#define PROMPT_RINGS 8U
#define PROMPT_RINGS_IF_AWAITED 256U
#define MAX_RING_BACKOFF 16U
/* An actor that is still blocked after this many is taken to be stuck. */
#define MAX_IDLE_RINGS 1024U

#define TASKS (actor_bit(ACTOR_ADAPTER) - actor_bit(ACTOR_TASK))
#define NEVER UINT64_MAX

static uint64_t lesser(uint64_t a, uint64_t b)
{
	return a < b ? a : b;
}

static uint64_t greater(uint64_t a, uint64_t b)
{
	return a > b ? a : b;
}

uint64_t sim_now(void)
{
	return sim.idle_ns + sim.steps * SIM_USEC;
}

bool sim_has_stalled(void)
{
	return sim.rushed_ns >= STALL_NS;
}

static uint64_t time_until(uint64_t deadline)
{
	return greater(deadline, sim_now()) - sim_now();
}

void sim_set_alarm(uint64_t deadline, void (*ring)(void))
{
	sim.alarm.deadline = deadline;
	sim.alarm.ring = ring;
}

static void ring_alarm(void)
{
	void (*ring)(void) = sim.alarm.ring;

	sim.alarm.ring = NULL;
	sim.alarm.last_rung = sim_now();
	ring();
}

/* Returns the member of @set, which is not empty, that is due first. */
static enum actor first_due(actor_set set)
{
	enum actor first = first_actor(set);

	for_each_actor(actor, set)
		if (sim_actors[actor].deadline < sim_actors[first].deadline)
			first = actor;
	return first;
}

static uint64_t first_deadline(actor_set set)
{
	return set ? sim_actors[first_due(set)].deadline : NEVER;
}

static void time_out(enum actor actor)
{
	sim_actors[actor].timed_out = true;
	sched_unblock(actor_bit(actor));
}

static void expire_due(actor_set set)
{
	for_each_actor(actor, set)
		if (sim_actors[actor].deadline <= sim_now())
			time_out(actor);
	if (sim.alarm.ring && sim.alarm.deadline <= sim_now())
		ring_alarm();
}

/* Lets @ns pass although some actors could run. */
static void jump(uint64_t ns)
{
	sim.idle_ns += ns;
	for_each_actor(actor, sim.timed & ~sim.expirable)
		sim_actors[actor].deadline += ns;
	expire_due(sim.expirable);
}

void sched_expire_early(uint64_t least_ns)
{
	const uint64_t next = lesser(first_deadline(sim.expirable),
				     sim.alarm.ring ? sim.alarm.deadline :
						      NEVER);
	const uint64_t ns = greater(time_until(next), least_ns);

	trace_note(NULL, "%llu ms pass",
		   (unsigned long long)(ns + SIM_MSEC - 1) / SIM_MSEC);
	sim.rushed_ns += ns;
	jump(ns);
}

/* Returns when the alarm is to ring if no actor can run until then. */
static uint64_t idle_alarm_deadline(void)
{
	const unsigned int rings = sim.alarm.idle_rings;
	const unsigned int prompt = sim.busy & TASKS || sim.expirable ?
					    PROMPT_RINGS_IF_AWAITED :
					    PROMPT_RINGS;

	if (!sim.alarm.ring ||
	    rings >= (sim.busy ? MAX_IDLE_RINGS : PROMPT_RINGS))
		return NEVER;
	if (rings < prompt)
		return sim.alarm.deadline;
	return greater(sim.alarm.deadline,
		       sim.alarm.last_rung +
			       (SIM_MSEC
				<< lesser(rings - prompt, MAX_RING_BACKOFF)));
}

bool sched_let_time_pass(void)
{
	while (!sched_runnable()) {
		const uint64_t alarm = idle_alarm_deadline();
		const uint64_t timeout = first_deadline(sim.timed);

		if (alarm < timeout) {
			sim.idle_ns += time_until(alarm);
			sim.alarm.idle_rings++;
			ring_alarm();
			continue;
		}
		if (!sim.timed) {
			sim.outcome = sim.busy ? SIM_DEADLOCK : SIM_AT_REST;
			return false;
		}
		if (++sim.idle_timeouts > MAX_IDLE_TIMEOUTS) {
			sim.outcome = SIM_LIVELOCK;
			return false;
		}
		sim.idle_ns += time_until(timeout);
		time_out(first_due(sim.timed));
	}
	return true;
}

static void set_deadline(uint64_t ns)
{
	ns = greater(ns, MIN_WAIT_NS);
	if (ns < MAX_WAIT_NS)
		ns = lesser(ns << lesser(sim.idle_timeouts, MAX_BACKOFF),
			    MAX_WAIT_NS);
	sim_actors[sim_running_actor].deadline = sim_now() + ns;
	sim.timed |= actor_bit(sim_running_actor);
}

bool sim_wait_timeout(const volatile void *channel, const char *what,
		      uint64_t ns)
{
	set_deadline(ns);
	sched_block(POINT_BLOCK, channel, what, ACTOR_NONE);
	return !sim_actors[sim_running_actor].timed_out;
}

bool sim_wait_expirable(const volatile void *channel, const char *what,
			uint64_t ns)
{
	sim.expirable |= actor_bit(sim_running_actor);
	return sim_wait_timeout(channel, what, ns);
}

static void give_way(void)
{
	policy_observe(sim_running_actor, ACTOR_YIELDED);
	sched_block(POINT_SLEEP, NULL, "someone to end its polling loop",
		    ACTOR_NONE);
}

void sim_sleep(uint64_t ns)
{
	const enum actor self = sim_running_actor;
	const uint64_t end = sim_now() + ns;
	const bool takes_time = ns > SIM_MSEC;

	set_deadline(ns);
	/* A long sleep ends early only as a timeout does, since that is a stall. */
	if (takes_time && sim.slept_ns + ns >= STALL_NS)
		sim.expirable |= actor_bit(self);
	else if (++sim_actors[self].polls < MAX_EAGER_POLLS)
		sim.polling |= actor_bit(self);
	give_way();
	if (takes_time && time_until(end)) {
		sim_touch_everything();
		sim.slept_ns += time_until(end);
		jump(time_until(end));
	}
}

void sim_spin(uint64_t ns)
{
	const enum actor self = sim_running_actor;

	if (!sim_in_actor())
		return;
	sim_touch_everything();
	sim.spinning |= actor_bit(self);
	if (!(sched_runnable() & ~sim.spinning)) {
		/* A loop that goes on for long is probably waiting for a timer. */
		if (++sim_actors[self].polls >= MAX_EAGER_POLLS)
			ns = greater(ns, MIN_WAIT_NS);
		sim.idle_ns += ns;
		expire_due(sim.timed);
	}
	if (sched_runnable() & ~actor_bit(self)) {
		sim.polling |= actor_bit(self);
		give_way();
	} else {
		sim_point(POINT_SLEEP, NULL);
	}
	sim.spinning &= ~actor_bit(self);
}
