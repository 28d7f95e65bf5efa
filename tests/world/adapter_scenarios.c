// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The adapter's promises and its checks, with these functions as its driver. */
#include <linux/errno.h>

#include "rdma/providers/simdev/adapter/outside.h"
#include "check/heap.h"
#include "sim/sim.h"
#include "scenario.h"

#define SIZE 4

static struct hw_object *pd, *cq, *qp;
static struct hw_cqe *ring;

static struct hw_object *create(const struct hw_attr attr)
{
	struct hw_object *object;

	EXPECT(!adapter_create(&attr, &object));
	return object;
}

static struct hw_object *create_qp(struct hw_object *srq)
{
	return create((struct hw_attr){ .kind = HW_QP,
					.pd = pd,
					.send_cq = cq,
					.recv_cq = cq,
					.srq = srq,
					.size = 2 * SIZE });
}

static void set_up(void)
{
	sim_begin();
	ring = heap_alloc(SIZE * sizeof(*ring), true);
	pd = create((struct hw_attr){ .kind = HW_PD });
	cq = create(
		(struct hw_attr){ .kind = HW_CQ, .ring = ring, .size = SIZE });
	qp = create_qp(NULL);
}

static void tear_down(void)
{
	EXPECT(!adapter_destroy(qp));
	EXPECT(!adapter_destroy(cq));
	EXPECT(!adapter_destroy(pd));
	heap_free(ring);
}

static void post(struct hw_object *object, enum hw_queue queue, uint64_t wr_id,
		 bool signalled)
{
	EXPECT(!adapter_write_wqe(object, queue, wr_id, signalled));
	adapter_ring_doorbell(object, queue);
	adapter_wait_idle();
}

static bool is_written(unsigned int index)
{
	return ring[index % SIZE].owner == hw_owner(index, SIZE);
}

static unsigned int count_events(enum hw_event_type type)
{
	struct hw_event event;
	unsigned int count = 0;

	adapter_wait_idle();
	while (adapter_next_event(0, &event))
		count += event.type == type;
	return count;
}

static void ring_wraps_in_order(void)
{
	set_up();
	for (unsigned int i = 0; i < 3 * SIZE; i++) {
		EXPECT(!is_written(i));
		post(qp, HW_SEND, i, true);
		EXPECT(is_written(i) && ring[i % SIZE].wr_id == i);
		adapter_return_credits(cq, 1);
	}
	tear_down();
}

static void ring_without_credits(void)
{
	set_up();
	for (unsigned int i = 0; i <= SIZE; i++)
		post(qp, HW_SEND, i, true);
}

static void credits_for_nothing(void)
{
	set_up();
	adapter_return_credits(cq, 1);
}

static void arming_is_one_shot_and_not_retroactive(void)
{
	set_up();
	post(qp, HW_SEND, 1, true);
	adapter_arm_cq(cq, HW_ARM_NEXT);
	EXPECT(count_events(HW_EVENT_COMPLETION) == 0);
	post(qp, HW_SEND, 2, true);
	post(qp, HW_SEND, 3, true);
	EXPECT(count_events(HW_EVENT_COMPLETION) == 1);
	tear_down();
}

static void solicited_ignores_sends(void)
{
	set_up();
	adapter_arm_cq(cq, HW_ARM_SOLICITED);
	post(qp, HW_SEND, 1, true);
	post(qp, HW_RECV, 2, true);
	EXPECT(count_events(HW_EVENT_COMPLETION) == 0 && !is_written(1));
	EXPECT(adapter_peer_sends(adapter_number(qp), 1));
	EXPECT(count_events(HW_EVENT_COMPLETION) == 1 && is_written(1));
	tear_down();
}

static void error_flushes_even_unsignalled(void)
{
	set_up();
	post(qp, HW_SEND, 1, false);
	post(qp, HW_RECV, 2, true);
	EXPECT(!is_written(0));
	adapter_fail_qp(qp);
	post(qp, HW_SEND, 3, false);
	EXPECT(is_written(1) && ring[0].flushed && ring[1].flushed);
	EXPECT(ring[0].wr_id == 2 && ring[1].wr_id == 3);
	tear_down();
}

static void resize_keeps_unread_entries(void)
{
	struct hw_cqe *old;

	set_up();
	for (unsigned int i = 0; i < 3; i++)
		post(qp, HW_SEND, i, true);
	adapter_return_credits(cq, 1);
	old = ring;
	ring = heap_alloc(SIZE * sizeof(*ring), true);
	EXPECT(adapter_resize_cq(cq, ring, 1) == -EINVAL);
	EXPECT(!adapter_resize_cq(cq, ring, SIZE));
	heap_free(old);
	EXPECT(ring[0].wr_id == 1 && is_written(1) && !is_written(2));
	tear_down();
}

static void srq_reports_its_last_wqe(void)
{
	struct hw_object *srq, *user;

	set_up();
	srq = create(
		(struct hw_attr){ .kind = HW_SRQ, .pd = pd, .size = SIZE });
	user = create_qp(srq);
	post(srq, HW_RECV, 1, true);
	post(srq, HW_RECV, 2, true);
	EXPECT(adapter_peer_sends(adapter_number(user), 1));
	adapter_fail_qp(user);
	EXPECT(count_events(HW_EVENT_LAST_WQE) == 1);
	EXPECT(is_written(0) && !is_written(1));
	EXPECT(!adapter_destroy(user) && !adapter_destroy(srq));
	tear_down();
}

static void fatal_error_still_lets_go(void)
{
	struct hw_object *object;

	set_up();
	adapter_fatal_error();
	EXPECT(count_events(HW_EVENT_DEVICE_FATAL) == 1);
	EXPECT(adapter_create(&(struct hw_attr){ .kind = HW_PD }, &object) ==
	       -EIO);
	tear_down();
}

static void firmware_refuses_what_is_needed(void)
{
	struct hw_object *older, *newer;

	set_up();
	older = create((struct hw_attr){ .kind = HW_DEVX });
	newer = create((struct hw_attr){ .kind = HW_DEVX });
	EXPECT(!adapter_depend(older, newer));
	EXPECT(adapter_depend(newer, older) == -EINVAL);
	EXPECT(adapter_destroy(newer) == -EBUSY);
	EXPECT(!adapter_destroy(older) && !adapter_destroy(newer));
	tear_down();
}

static void arms_a_destroyed_cq(void)
{
	set_up();
	tear_down();
	adapter_arm_cq(cq, HW_ARM_NEXT);
}

static void arms_a_disabled_cq(void)
{
	set_up();
	EXPECT(!adapter_destroy(qp));
	adapter_disable_cq(cq);
	adapter_arm_cq(cq, HW_ARM_NEXT);
	EXPECT(!adapter_destroy(cq) && !adapter_destroy(pd));
	heap_free(ring);
}

static void moderates_a_disabled_cq(void)
{
	set_up();
	EXPECT(!adapter_destroy(qp));
	adapter_disable_cq(cq);
	adapter_moderate_cq(cq);
}

static void destroys_the_parent_first(void)
{
	set_up();
	adapter_destroy(cq);
}

static void leaks(void)
{
	set_up();
}

static void excuse_covers_parents(void)
{
	set_up();
	adapter_excuse(qp);
	EXPECT(adapter_excused_kinds() == 3);
}

static void excuse_does_not_cover_children(void)
{
	set_up();
	adapter_excuse(cq);
	adapter_excuse(pd);
}

const struct scenario scenarios[] = {
	QUIET(ring_wraps_in_order),
	FINDS(ring_without_credits, "cq-overrun"),
	FINDS(credits_for_nothing, "cq-credits"),
	QUIET(arming_is_one_shot_and_not_retroactive),
	QUIET(solicited_ignores_sends),
	QUIET(error_flushes_even_unsignalled),
	QUIET(resize_keeps_unread_entries),
	QUIET(srq_reports_its_last_wqe),
	QUIET(fatal_error_still_lets_go),
	QUIET(firmware_refuses_what_is_needed),
	FINDS(arms_a_destroyed_cq, "hw-use-after-destroy"),
	QUIET(arms_a_disabled_cq),
	FINDS(moderates_a_disabled_cq, "hw-use-after-destroy"),
	FINDS(destroys_the_parent_first, "parent-before-child"),
	FINDS(leaks, "hw-leak"),
	QUIET(excuse_covers_parents),
	FINDS(excuse_does_not_cover_children, "hw-leak"),
	{},
};
