// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Probing and removing the device. */
#include "rdma/providers/simdev/adapter/outside.h"
#include "check/finding.h"
#include "rdma/providers/simdev/simdev.h"
#include "run/op.h"
#include "run/world.h"
#include "sim/sim.h"

const char *const simdev_off_on[] = { "off", "on", NULL };

#ifdef CQFUZZ_LINUX
#include "rdma/providers/simdev/linux/simdev_linux.h"
#define HAS_PORTS true
#else
#define HAS_PORTS false
#define simdev_devx_method NULL
#endif

enum entry_format {
	ENTRIES_NUMBER,
	ENTRIES_POINTER,
};

static const char *const entry_formats[] = { "number", "pointer", NULL };

DEFINE_DEVICE_OPTION(entries, "how a completion entry names its QP",
		     .kind = ARG_CHOICE, .choices = entry_formats,
		     .fallback = ENTRIES_NUMBER);

enum link_layer {
	LINK_INFINIBAND,
	LINK_ROCE,
};

static const char *const link_layers[] = { "ib", "roce", NULL };

DEFINE_DEVICE_OPTION(link,
		     "the port is InfiniBand, or RoCE over the netdev eth0",
		     .kind = ARG_CHOICE, .choices = link_layers,
		     .is_forced = !HAS_PORTS);

DEFINE_FAULT_SITE(query_device, "the driver cannot read the device's limits");

/* Whoever swaps in NULL removes it. */
static struct simdev *present;

bool simdev_destroy_fails(const struct fault_site *site, const void *object,
			  struct hw_object *hw)
{
	if (driver_is_last_chance()) {
		driver_call(site->name, object);
		return false;
	}
	if (!driver_call_fails(site, object))
		return false;
	adapter_excuse(hw);
	check_excuse_warnings(1);
	return true;
}

static void set_limits(struct ib_device_attr *attr)
{
	attr->kernel_cap_flags = IBK_LOCAL_DMA_LKEY;
	attr->max_pd = HW_MAX_OBJECTS - 1;
	attr->max_cq = HW_MAX_OBJECTS - 1;
	attr->max_qp = HW_MAX_OBJECTS - 1;
	attr->max_srq = HW_MAX_OBJECTS - 1;
	attr->max_mr = HW_MAX_OBJECTS - 1;
	attr->max_mw = HW_MAX_OBJECTS - 1;
	attr->max_cqe = HW_MAX_CQE;
	attr->max_qp_wr = HW_MAX_WQE;
	attr->max_srq_wr = HW_MAX_WQE;
	attr->max_send_sge = 1;
	attr->max_recv_sge = 1;
	attr->max_srq_sge = 1;
}

static int simdev_query_device(struct ib_device *ibdev,
			       struct ib_device_attr *attr,
			       struct ib_udata *udata)
{
	if (driver_call_fails(&query_device_fault, ibdev))
		return -EIO;
	set_limits(attr);
#ifdef CQFUZZ_LINUX
	simdev_set_page_limits(attr);
	if (to_simdev(ibdev)->user_may_unregister)
		attr->kernel_cap_flags |= IBK_ALLOW_USER_UNREG;
#endif
	return 0;
}

static const struct ib_device_ops simdev_ops = {
	.driver_id = RDMA_DRIVER_UNKNOWN,
	.uverbs_abi_ver = 1,
	.query_device = simdev_query_device,
};

void simdev_describe(struct ib_device *ibdev, bool roce)
{
	ibdev->node_type = RDMA_NODE_IB_CA;
	ibdev->phys_port_cnt = 1;
	ibdev->num_comp_vectors = sim_nr_cpus();
	ibdev->uverbs_cmd_mask |= BIT_ULL(IB_USER_VERBS_CMD_POST_SEND) |
				  BIT_ULL(IB_USER_VERBS_CMD_POST_RECV) |
				  BIT_ULL(IB_USER_VERBS_CMD_POST_SRQ_RECV) |
				  BIT_ULL(IB_USER_VERBS_CMD_POLL_CQ) |
				  BIT_ULL(IB_USER_VERBS_CMD_REQ_NOTIFY_CQ);
	ib_set_device_ops(ibdev, &simdev_ops);
	simdev_set_memory_ops(ibdev);
	simdev_set_cq_ops(ibdev);
	simdev_set_qp_ops(ibdev);
#ifdef CQFUZZ_LINUX
	simdev_set_port_ops(ibdev, roce);
	simdev_set_counter_ops(ibdev);
	simdev_set_verbs_ops(ibdev);
#endif
}

/* Only the main function can be a module's. */
static int describe_main_function(struct ib_device *ibdev)
{
	simdev_describe(ibdev, world_option(&link_option) == LINK_ROCE);
	simdev_let_module_override(ibdev);
#ifdef CQFUZZ_LINUX
	return simdev_attach_netdev(ibdev);
#else
	return 0;
#endif
}

static int try_probe(void)
{
	struct simdev *dev = ib_alloc_device(simdev, ibdev);
	int ret;

	if (!dev)
		return -ENOMEM;
	dev->qp_pointers = world_option(&entries_option) == ENTRIES_POINTER;
	dev->registered = true;
	ret = describe_main_function(&dev->ibdev) ?: simdev_request_irqs(dev);
	if (ret)
		goto err_dealloc;
	ret = ib_register_device(&dev->ibdev, "simdev0", NULL);
	if (ret)
		goto err_free_irqs;
	present = dev;
	return 0;

err_free_irqs:
	simdev_free_irqs(dev);
err_dealloc:
	ib_dealloc_device(&dev->ibdev);
	return ret;
}

/* The adapter stays powered, for the next attempt. */
static void undo_probe(struct simdev *dev)
{
	ib_unregister_device(&dev->ibdev);
	simdev_free_irqs(dev);
	check_excuse_warnings(adapter_excused_kinds());
	ib_dealloc_device(&dev->ibdev);
}

static void simdev_probe(void)
{
	int ret;

	fault_set_window(FAULTS_IN_INIT);
	ret = try_probe();
	if (fault_set_window(FAULTS_NOWHERE)) {
		/* It registered, but some client had to do without it. */
		if (!ret)
			undo_probe(present);
		ret = try_probe();
	}
	if (ret)
		check_fail("probe-failed", NULL,
			   "with no fault, the probe fails with %d", ret);
}

static int remove_if_present(void)
{
	struct simdev *dev = xchg(&present, NULL);

	if (!dev)
		return OP_SKIPPED;
	/* Clients still need completions and QP events to drain. */
	simdev_stop_device_events(dev);
	ib_unregister_device(&dev->ibdev);
	adapter_power_off();
	simdev_free_irqs(dev);
	/* Resource tracking and the GID table each warn of the kinds that leaked. */
	check_excuse_warnings(2 * adapter_excused_kinds());
	ib_dealloc_device(&dev->ibdev);
	return 0;
}

static bool simdev_raise_event(enum user_event type, unsigned int nth)
{
	static const enum hw_event_type types[] = {
		[USER_EVENT_COMPLETION] = HW_EVENT_COMPLETION,
		[USER_EVENT_CQ_ERROR] = HW_EVENT_CQ_ERROR,
		[USER_EVENT_QP_FATAL] = HW_EVENT_QP_FATAL,
		[USER_EVENT_LAST_WQE] = HW_EVENT_LAST_WQE,
		[USER_EVENT_SRQ_LIMIT] = HW_EVENT_SRQ_LIMIT,
	};

	return adapter_user_event(types[type], nth);
}

DEFINE_PROVIDER(simdev, .probe = simdev_probe, .remove = remove_if_present,
		.connect = simdev_connect, .peer_sends = adapter_peer_sends,
		.wait_idle = adapter_wait_idle,
		.raise_event = simdev_raise_event,
		.fatal_error = adapter_fatal_error,
		.call_returned = adapter_call_returned,
		.devx_command = devx_ioctl, .devx_method = simdev_devx_method,
		.prepare_udata = simdev_prepare_udata,
		.find_mapping = simdev_find_mapping);
