// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Stands in for the RDMA core's workqueues and its device-wide events. */
#include <linux/module.h>
#include <rdma/ib_verbs.h>

struct queued_event {
	struct work_struct work;
	struct ib_event event;
};

struct workqueue_struct *ib_wq;
struct workqueue_struct *ib_comp_wq;
struct workqueue_struct *ib_comp_unbound_wq;

void ib_register_event_handler(struct ib_event_handler *handler)
{
	struct ib_device *device = handler->device;

	down_write(&device->event_handler_rwsem);
	list_add_tail(&handler->list, &device->event_handler_list);
	up_write(&device->event_handler_rwsem);
}

void ib_unregister_event_handler(struct ib_event_handler *handler)
{
	struct ib_device *device = handler->device;

	down_write(&device->event_handler_rwsem);
	list_del(&handler->list);
	up_write(&device->event_handler_rwsem);
}

static void deliver_event(struct work_struct *work)
{
	struct queued_event *queued = container_of(work, struct queued_event,
						   work);
	struct ib_device *device = queued->event.device;
	struct ib_event_handler *handler;

	down_read(&device->event_handler_rwsem);
	list_for_each_entry(handler, &device->event_handler_list, list)
		handler->handler(handler, &queued->event);
	up_read(&device->event_handler_rwsem);
	kfree(queued);
}

/* As in Linux, an event is lost if there is no memory for it. */
void ib_dispatch_event(const struct ib_event *event)
{
	struct queued_event *queued = kmalloc(sizeof(*queued), GFP_ATOMIC);

	if (!queued)
		return;
	queued->event = *event;
	INIT_WORK(&queued->work, deliver_event);
	queue_work(ib_wq, &queued->work);
}

static void stop_workqueues(void)
{
	if (ib_comp_unbound_wq)
		destroy_workqueue(ib_comp_unbound_wq);
	if (ib_comp_wq)
		destroy_workqueue(ib_comp_wq);
	if (ib_wq)
		destroy_workqueue(ib_wq);
}
module_exit(stop_workqueues);

static int __init start_workqueues(void)
{
	ib_wq = alloc_workqueue("infiniband", 0, 0);
	ib_comp_wq = alloc_workqueue("ib-comp-wq", WQ_HIGHPRI, 0);
	ib_comp_unbound_wq = alloc_workqueue("ib-comp-unb-wq", WQ_UNBOUND, 0);
	if (ib_wq && ib_comp_wq && ib_comp_unbound_wq)
		return 0;
	stop_workqueues();
	return -ENOMEM;
}
subsys_initcall(start_workqueues);
