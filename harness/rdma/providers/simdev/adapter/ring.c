// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Completion rings: owner bits, credits and arming. */
#include <linux/errno.h>

#include "rdma/providers/simdev/adapter/hardware.h"
#include "check/fault.h"
#include "check/finding.h"
#include "check/heap.h"
#include "kernel/irq.h"

DEFINE_FAULT_SITE(
	late_event,
	"a completion event is held until the next command, or a lull");
DEFINE_FAULT_SITE(repeated_event, "a completion event comes again, later");
DEFINE_FAULT_SITE(spurious_interrupt, "a vector fires with no event behind it");

static bool may_send_event(const struct hw_object *cq)
{
	return !cq->destroyed && !cq->cq.disabled;
}

static void send_late_event(struct hw_job *job)
{
	if (may_send_event(job->cq))
		hw_raise_event(HW_EVENT_COMPLETION, job->cq);
}

static void send_event(struct hw_job *job)
{
	struct hw_object *cq = job->cq;

	if (!may_send_event(cq))
		return;
	if (fault_strikes(&spurious_interrupt_fault))
		kernel_raise_irq((cq->attr.vector + 1) % sim_nr_cpus());
	if (fault_strikes(&late_event_fault)) {
		hw_hold_job(&cq->cq.late_event);
		return;
	}
	hw_raise_event(HW_EVENT_COMPLETION, cq);
	if (fault_strikes(&repeated_event_fault))
		hw_hold_job(&cq->cq.late_event);
}

void hw_init_cq(struct hw_object *cq)
{
	cq->cq.event = (struct hw_job){ .run = send_event, .cq = cq };
	cq->cq.late_event = (struct hw_job){ .run = send_late_event, .cq = cq };
}

void hw_overrun(struct hw_object *cq)
{
	struct hw_object *qp;

	if (!cq->cq.overrun)
		hw_raise_event(HW_EVENT_CQ_ERROR, cq);
	cq->cq.overrun = true;
	hw_for_each_live(qp) {
		if (qp->qp.failed ||
		    (qp->attr.send_cq != cq && qp->attr.recv_cq != cq))
			continue;
		hw_fail_qp(qp);
		hw_raise_event(HW_EVENT_QP_FATAL, qp);
	}
}

static void place(struct hw_object *cq, const struct hw_cqe *cqe)
{
	unsigned int index = cq->cq.produced++;
	struct hw_cqe *slot = &cq->attr.ring[index % cq->attr.size];
	struct hw_cqe unowned = *cqe;

	heap_check(slot);
	unowned.owner = slot->owner;
	*slot = unowned;
	/* With real threads, a driver may be looking. */
	__atomic_store_n(&slot->owner, hw_owner(index, cq->attr.size),
			 __ATOMIC_RELEASE);
}

void hw_write_cqe(struct hw_object *cq, const struct hw_cqe *cqe,
		  bool solicited)
{
	struct hw_cq *state = &cq->cq;

	if (state->produced - state->consumed >= cq->attr.size) {
		/* Kernel consumers never post more than there is room for. */
		if (!cq->attr.user)
			check_fail_with(
				"cq-overrun", cq->attr.owner, "created by",
				&cq->last_change,
				"no credit is left for a ring of %u entries",
				cq->attr.size);
		hw_overrun(cq);
		return;
	}
	place(cq, cqe);
	if (state->arm == HW_ARM_NEXT ||
	    (state->arm == HW_ARM_SOLICITED && solicited)) {
		state->arm = HW_UNARMED;
		state->cause = hw_queue_of_entry(cqe);
		hw_queue_job(&state->event);
	}
}

void adapter_return_credits(struct hw_object *cq, unsigned int count)
{
	hw_access(POINT_DOORBELL, cq);
	if (count > cq->cq.produced - cq->cq.consumed)
		check_fail("cq-credits", cq->attr.owner,
			   "%u credits are returned for %u entries", count,
			   cq->cq.produced - cq->cq.consumed);
	cq->cq.consumed += count;
}

void adapter_arm_cq(struct hw_object *cq, enum hw_arm arm)
{
	hw_access(POINT_DOORBELL, cq);
	/* Pairs with adapter_next_event(). */
	sim_release(cq);
	if (arm > cq->cq.arm)
		cq->cq.arm = arm;
}

void adapter_disable_cq(struct hw_object *cq)
{
	hw_access(POINT_COMMAND, cq);
	hw_check_childless(cq);
	cq->cq.disabled = true;
	moment_capture(&cq->last_change);
}

static void command_enabled_cq(const struct hw_object *cq)
{
	hw_access(POINT_COMMAND, cq);
	if (cq->cq.disabled)
		check_fail_with("hw-use-after-destroy", cq->attr.owner,
				"disabled by", &cq->last_change,
				"command for a hardware CQ that is disabled");
}

void adapter_moderate_cq(struct hw_object *cq)
{
	command_enabled_cq(cq);
}

int adapter_resize_cq(struct hw_object *cq, struct hw_cqe *ring,
		      unsigned int size)
{
	const struct hw_cqe *old_ring;
	unsigned int old_size, next, end;

	command_enabled_cq(cq);
	old_ring = cq->attr.ring;
	old_size = cq->attr.size;
	next = cq->cq.consumed;
	end = cq->cq.produced;
	if (end - next > size)
		return -EINVAL;

	cq->attr.ring = ring;
	cq->attr.size = size;
	cq->cq.produced = 0;
	cq->cq.consumed = 0;
	for (; next != end; next++)
		place(cq, &old_ring[next % old_size]);
	return 0;
}
