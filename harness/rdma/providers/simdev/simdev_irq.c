// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Interrupts. A handler takes no reference on an object: its destroy call
 * clears the table and then waits for the handlers that are running.
 */
#include <linux/interrupt.h>

#include "rdma/providers/simdev/simdev.h"
#include "rdma/user_audit.h"

/* The audit looks at the object itself, out of the sanitizers' sight. */
#define AUDITED(object, stream, call_of_handler)                \
	do {                                                    \
		user_audit_raising(&(object)->uobject, stream); \
		call_of_handler;                                \
		user_audit_raised(&(object)->uobject, stream);  \
	} while (0)

static void completion_event(struct simdev *dev, unsigned int number)
{
	struct simdev_cq *cq = READ_ONCE(dev->cqs[number]);

	if (cq && dev->completion_event)
		dev->completion_event(&cq->ibcq);
	else if (cq)
		AUDITED(&cq->ibcq, STREAM_COMPLETION,
			cq->ibcq.comp_handler(&cq->ibcq, cq->ibcq.cq_context));
}

static void cq_event(struct simdev *dev, unsigned int number,
		     struct ib_event *event)
{
	struct simdev_cq *cq = READ_ONCE(dev->cqs[number]);

	if (!cq || !cq->ibcq.event_handler)
		return;
	event->element.cq = &cq->ibcq;
	AUDITED(&cq->ibcq, STREAM_ASYNC,
		cq->ibcq.event_handler(event, cq->ibcq.cq_context));
}

static void qp_event(struct simdev *dev, unsigned int number,
		     struct ib_event *event)
{
	struct simdev_qp *qp = READ_ONCE(dev->qps[number]);

	if (!qp || !qp->ibqp.event_handler)
		return;
	event->element.qp = &qp->ibqp;
	AUDITED(&qp->ibqp, STREAM_ASYNC,
		qp->ibqp.event_handler(event, qp->ibqp.qp_context));
}

static void srq_event(struct simdev *dev, unsigned int number,
		      struct ib_event *event)
{
	struct simdev_srq *srq = READ_ONCE(dev->srqs[number]);

	if (!srq || !srq->ibsrq.event_handler)
		return;
	event->element.srq = &srq->ibsrq;
	AUDITED(&srq->ibsrq, STREAM_ASYNC,
		srq->ibsrq.event_handler(event, srq->ibsrq.srq_context));
}

static void device_event(struct simdev *dev, unsigned int number,
			 struct ib_event *event)
{
	if (READ_ONCE(dev->registered))
		ib_dispatch_event(event);
}

static const struct {
	enum ib_event_type type;
	void (*deliver)(struct simdev *dev, unsigned int number,
			struct ib_event *event);
} async_events[] = {
	[HW_EVENT_CQ_ERROR] = { IB_EVENT_CQ_ERR, cq_event },
	[HW_EVENT_QP_FATAL] = { IB_EVENT_QP_FATAL, qp_event },
	[HW_EVENT_LAST_WQE] = { IB_EVENT_QP_LAST_WQE_REACHED, qp_event },
	[HW_EVENT_SRQ_LIMIT] = { IB_EVENT_SRQ_LIMIT_REACHED, srq_event },
	[HW_EVENT_DEVICE_FATAL] = { IB_EVENT_DEVICE_FATAL, device_event },
};

static void async_event(struct simdev *dev, const struct hw_event *hw)
{
	struct ib_event event = {
		.device = &dev->ibdev,
		.event = async_events[hw->type].type,
	};

	async_events[hw->type].deliver(dev, hw->number, &event);
}

static irqreturn_t simdev_interrupt(int irq, void *data)
{
	struct simdev *dev = data;
	irqreturn_t ret = IRQ_NONE;
	struct hw_event event;

	while (adapter_next_event(irq, &event)) {
		if (event.type == HW_EVENT_COMPLETION)
			completion_event(dev, event.number);
		else if (adapter_defer_event(&event))
			ret = IRQ_WAKE_THREAD;
		else
			async_event(dev, &event);
		if (ret == IRQ_NONE)
			ret = IRQ_HANDLED;
	}
	return ret;
}

/* This runs in process context, and synchronize_irq() waits for it too. */
static irqreturn_t simdev_event_thread(int irq, void *data)
{
	struct hw_event event;

	while (adapter_next_deferred_event(&event))
		async_event(data, &event);
	return IRQ_HANDLED;
}

int simdev_request_irqs(struct simdev *dev)
{
	for (int irq = 0; irq < dev->ibdev.num_comp_vectors; irq++) {
		int ret = request_threaded_irq(irq, simdev_interrupt,
					       simdev_event_thread, 0, "simdev",
					       dev);

		if (ret) {
			while (irq--)
				free_irq(irq, dev);
			return ret;
		}
	}
	return 0;
}

void simdev_stop_device_events(struct simdev *dev)
{
	WRITE_ONCE(dev->registered, false);
	synchronize_irq(HW_ASYNC_VECTOR);
}

void simdev_free_irqs(struct simdev *dev)
{
	for (int irq = 0; irq < dev->ibdev.num_comp_vectors; irq++)
		free_irq(irq, dev);
}
