// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What timers, delayed work and timeouts promise, and what they do not. */
#include <linux/delay.h>
#include <linux/slab.h>
#include <linux/timer.h>
#include <linux/workqueue.h>

#include "tasks.h"

#define GONE "use-after-free data-race free-while-queued"

struct device_state {
	struct timer_list timer;
	struct delayed_work dwork;
	struct completion done;
	atomic_t runs, inside;
	int plain;
};

static struct device_state *state;

static void set_up(void (*handler)(struct timer_list *timer))
{
	state = kzalloc(sizeof(*state), GFP_KERNEL);
	timer_setup(&state->timer, handler, 0);
	init_completion(&state->done);
}

static void tick(struct timer_list *timer)
{
	EXPECT(in_serving_softirq());
	EXPECT(atomic_inc_return(&state->inside) == 1);
	state->plain++;
	atomic_dec(&state->inside);
	complete(&state->done);
}

static void tick_again(struct timer_list *timer)
{
	mod_timer(timer, jiffies + 1);
	tick(timer);
}

static void fires_no_sooner_than_its_expiry(void)
{
	const unsigned long expires = jiffies + 30;

	set_up(tick);
	state->plain = 1;
	EXPECT(!mod_timer(&state->timer, expires));
	wait_for_completion(&state->done);
	EXPECT(time_after_eq(jiffies, expires) && state->plain == 2);
	EXPECT(!timer_pending(&state->timer));
	EXPECT(!timer_delete_sync(&state->timer));
	kfree(state);
}

static void may_fire_while_others_run(void)
{
	set_up(tick);
	mod_timer(&state->timer, jiffies + 60 * HZ);
	WITNESS(!timer_delete_sync(&state->timer));
	kfree(state);
}

static void pending_timer_is_freed(void)
{
	set_up(tick);
	mod_timer(&state->timer, jiffies + HZ);
	kfree(state);
}

static void pending_timer_is_set_up_again(void)
{
	set_up(tick);
	mod_timer(&state->timer, jiffies + HZ);
	timer_setup(&state->timer, tick, 0);
}

static void timer_is_never_set_up(void)
{
	state = kzalloc(sizeof(*state), GFP_KERNEL);
	timer_delete_sync(&state->timer);
}

static void delete_does_not_wait(void)
{
	set_up(tick);
	mod_timer(&state->timer, jiffies + 5 * HZ);
	timer_delete(&state->timer);
	kfree(state);
}

static void delete_sync_copes_with_rearming(void)
{
	set_up(tick_again);
	mod_timer(&state->timer, jiffies + 1);
	for (int i = 0; i < 3; i++)
		wait_for_completion(&state->done);
	timer_delete_sync(&state->timer);
	kfree(state);
}

static void only_shutdown_stops_later_arming(void)
{
	set_up(tick);
	timer_delete_sync(&state->timer);
	mod_timer(&state->timer, jiffies + 1);
	wait_for_completion(&state->done);
	timer_shutdown_sync(&state->timer);
	mod_timer(&state->timer, jiffies + 1);
	EXPECT(!timer_pending(&state->timer));
	kfree(state);
}

static void rearm(struct timer_list *timer)
{
	mod_timer(timer, jiffies + 1);
}

static DEFINE_TIMER(endless, rearm);

static void endless_timer_lets_the_run_end(void)
{
	rearm(&endless);
	sim_wait_timeout(&endless, "a long time", 90 * SIM_SEC);
}

static void endless_timer_hides_no_deadlock(void)
{
	DECLARE_COMPLETION_ONSTACK(never);

	rearm(&endless);
	wait_for_completion(&never);
}

/* This is one operation, as a long ping_pong is. Each of its rounds waits for a timer. */
static void timers_of_new_work_are_not_put_off(void)
{
	set_up(tick);
	for (unsigned int round = 0; round < 300; round++) {
		sim_allow_steps(100);
		mod_timer(&state->timer, jiffies + 1);
		wait_for_completion(&state->done);
	}
	EXPECT(jiffies < 60 * HZ);
	timer_delete_sync(&state->timer);
	kfree(state);
}

static void busy_loop_sees_a_timer(void)
{
	set_up(tick);
	mod_timer(&state->timer, jiffies + 100);
	while (timer_pending(&state->timer))
		cpu_relax();
	timer_delete_sync(&state->timer);
	kfree(state);
}

static void bounded_delays_are_no_livelock(void)
{
	for (int i = 0; i < 1000; i++)
		udelay(10);
	EXPECT(jiffies >= 10);
}

static void answer(struct work_struct *work)
{
	atomic_inc(&state->runs);
	complete(&state->done);
}

static void answer_again(struct work_struct *work)
{
	schedule_delayed_work(&state->dwork, 2);
	answer(work);
}

static void start_work(work_func_t func, unsigned long delay)
{
	set_up(tick);
	INIT_DELAYED_WORK(&state->dwork, func);
	EXPECT(schedule_delayed_work(&state->dwork, delay));
}

static void only_its_own_flush_runs_delayed_work(void)
{
	start_work(answer, HZ);
	EXPECT(!schedule_delayed_work(&state->dwork, 0));
	flush_workqueue(system_wq);
	EXPECT(!atomic_read(&state->runs));
	EXPECT(flush_delayed_work(&state->dwork));
	EXPECT(atomic_read(&state->runs) == 1 && jiffies < HZ);
	kfree(state);
}

static void delayed_work_can_be_moved(void)
{
	start_work(answer, HZ);
	EXPECT(mod_delayed_work(system_wq, &state->dwork, 2));
	wait_for_completion(&state->done);
	EXPECT(jiffies < HZ);
	EXPECT(!cancel_delayed_work_sync(&state->dwork));
	kfree(state);
}

static void delayed_work_is_freed(void)
{
	start_work(answer, HZ);
	kfree(state);
}

static void cancel_does_not_wait(void)
{
	start_work(answer, 2);
	cancel_delayed_work(&state->dwork);
	kfree(state);
}

static void cancel_sync_copes_with_requeue(void)
{
	start_work(answer_again, 2);
	wait_for_completion(&state->done);
	cancel_delayed_work_sync(&state->dwork);
	kfree(state);
}

static void timeout_overtakes_its_completer(void)
{
	start_work(answer, 0);
	if (wait_for_completion_timeout(&state->done, 30 * HZ))
		flush_delayed_work(&state->dwork);
	kfree(state);
}

static void await_answer(unsigned long timeout)
{
	const unsigned long start = jiffies;

	start_work(answer, 0);
	if (!wait_for_completion_timeout(&state->done, timeout)) {
		EXPECT(time_after_eq(jiffies, start + timeout));
		WARN(true, "no answer");
	}
	cancel_delayed_work_sync(&state->dwork);
	kfree(state);
}

static void short_timeout_may_warn(void)
{
	await_answer(5);
}

static void long_timeout_does_not(void)
{
	await_answer(HZ);
}

static void sleep_a_while(void)
{
	const unsigned long start = jiffies;

	msleep(20);
	EXPECT(time_after_eq(jiffies, start + 20));
}

static void sleep_takes_its_time(void)
{
	together(sleep_a_while, sleep_a_while);
}

const struct scenario scenarios[] = {
	HOLDS(fires_no_sooner_than_its_expiry),
	MAY_FIND(may_fire_while_others_run, "witness"),
	FINDS(pending_timer_is_freed, "free-while-queued"),
	FINDS(pending_timer_is_set_up_again, "init-while-queued"),
	FINDS(timer_is_never_set_up, "work-corrupt"),
	MAY_FIND(delete_does_not_wait, GONE),
	HOLDS(delete_sync_copes_with_rearming),
	HOLDS(only_shutdown_stops_later_arming),
	HOLDS(endless_timer_lets_the_run_end),
	FINDS(endless_timer_hides_no_deadlock, "deadlock"),
	QUIET(timers_of_new_work_are_not_put_off),
	QUIET(busy_loop_sees_a_timer),
	QUIET(bounded_delays_are_no_livelock),
	QUIET(only_its_own_flush_runs_delayed_work),
	QUIET(delayed_work_can_be_moved),
	FINDS(delayed_work_is_freed, "free-while-queued"),
	MAY_FIND(cancel_does_not_wait, GONE),
	HOLDS(cancel_sync_copes_with_requeue),
	MAY_FIND(timeout_overtakes_its_completer, GONE),
	MAY_FIND(short_timeout_may_warn, "warning"),
	HOLDS(long_timeout_does_not),
	HOLDS(sleep_takes_its_time),
	{},
};
