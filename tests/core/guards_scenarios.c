// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * What the core does for callers and drivers that no program plays: those who
 * break its contract, and clients that come and go. The driver is a stub.
 */
#include <rdma/ib_verbs.h>

#include "kernel/boot.h"
#include "sim/sim.h"
#include "scenario.h"

#define MAX_CQE 8

struct stub_device {
	struct ib_device ibdev;
};

static struct ib_device *device;
static unsigned int live_cqs;
static int query_error;
static int add_error;
static unsigned int adds, removes;

static int stub_query_device(struct ib_device *ibdev,
			     struct ib_device_attr *attr,
			     struct ib_udata *udata)
{
	attr->max_cqe = MAX_CQE;
	return query_error;
}

static int stub_create_cq(struct ib_cq *cq, const struct ib_cq_init_attr *attr,
			  struct uverbs_attr_bundle *attrs)
{
	cq->cqe = attr->cqe;
	live_cqs++;
	return 0;
}

static int stub_destroy_cq(struct ib_cq *cq, struct ib_udata *udata)
{
	live_cqs--;
	return 0;
}

static int stub_req_notify_cq(struct ib_cq *cq, enum ib_cq_notify_flags flags)
{
	return 0;
}

/* Always one successful entry that has nobody to tell. */
static int stub_poll_cq(struct ib_cq *cq, int num_entries, struct ib_wc *wc)
{
	*wc = (struct ib_wc){ .status = IB_WC_SUCCESS };
	return 1;
}

static const struct ib_device_ops stub_ops = {
	.query_device = stub_query_device,
	.create_cq = stub_create_cq,
	.destroy_cq = stub_destroy_cq,
	.req_notify_cq = stub_req_notify_cq,
	.poll_cq = stub_poll_cq,
	.size_ib_cq = sizeof(struct ib_cq),
};

static int plug(void)
{
	sim_begin();
	kernel_boot(0);
	device = &ib_alloc_device(stub_device, ibdev)->ibdev;
	device->num_comp_vectors = 1;
	ib_set_device_ops(device, &stub_ops);
	return ib_register_device(device, "stub0", NULL);
}

static void unplug(void)
{
	ib_unregister_device(device);
	ib_dealloc_device(device);
	EXPECT(!live_cqs);
	kernel_shutdown();
}

static struct ib_cq *plug_with_cq(void)
{
	EXPECT(!plug());
	return ib_alloc_cq(device, NULL, MAX_CQE, 0, IB_POLL_DIRECT);
}

static struct ib_cq *plug_with_pool_cq(unsigned int nr_cqe)
{
	EXPECT(!plug());
	return ib_cq_pool_get(device, nr_cqe, 0, IB_POLL_WORKQUEUE);
}

static void an_unused_cq_is_freed(void)
{
	ib_free_cq(plug_with_cq());
	unplug();
}

static void freeing_a_used_cq_warns(void)
{
	struct ib_cq *cq = plug_with_cq();

	atomic_inc(&cq->usecnt);
	ib_free_cq(cq);
}

DEFINE_FAULT_WARNING(cq_in_use, NULL, "*cq->usecnt*");

static void a_used_cq_survives_its_free(void)
{
	struct ib_cq *cq = plug_with_cq();

	atomic_inc(&cq->usecnt);
	check_excuse_warnings(1);
	ib_free_cq(cq);
	EXPECT(live_cqs == 1);

	atomic_dec(&cq->usecnt);
	ib_free_cq(cq);
	unplug();
}

static void freeing_a_claimed_pool_cq_warns(void)
{
	ib_free_cq(plug_with_pool_cq(1));
}

static void a_claimed_pool_cq_survives_its_free(void)
{
	struct ib_cq *cq = plug_with_pool_cq(1);

	check_excuse_warnings(1);
	ib_free_cq(cq);
	EXPECT(live_cqs == 1);

	ib_cq_pool_put(cq, 1);
	unplug();
}

static void putting_back_too_much_warns(void)
{
	ib_cq_pool_put(plug_with_pool_cq(1), 2);
}

static void a_direct_pool_cq_warns(void)
{
	EXPECT(!plug());
	ib_cq_pool_get(device, 1, 0, IB_POLL_DIRECT);
}

static void the_pool_refuses_what_no_cq_can_hold(void)
{
	EXPECT(plug_with_pool_cq(MAX_CQE + 1) == ERR_PTR(-EINVAL));
	EXPECT(!live_cqs);
	unplug();
}

static void a_success_without_a_callback_warns(void)
{
	ib_process_cq_direct(plug_with_cq(), 1);
}

static void a_cq_that_outlives_its_device_warns(void)
{
	plug_with_cq();
	unplug();
}

static void a_failed_query_fails_the_registration(void)
{
	query_error = -EIO;
	EXPECT(plug() == -EIO);
	ib_dealloc_device(device);
	kernel_shutdown();
}

static int count_add(struct ib_device *ibdev)
{
	adds++;
	return add_error;
}

static void count_remove(struct ib_device *ibdev, void *client_data)
{
	removes++;
}

static void come_and_go(int error)
{
	static struct ib_client client = { .name = "late",
					   .add = count_add,
					   .remove = count_remove };

	add_error = error;
	EXPECT(!plug());
	EXPECT(!ib_register_client(&client));
	ib_unregister_client(&client);
	unplug();
}

static void a_late_client_gets_the_device(void)
{
	come_and_go(0);
	EXPECT(adds == 1 && removes == 1);
}

static void a_client_that_declines_is_not_removed(void)
{
	come_and_go(-EOPNOTSUPP);
	EXPECT(adds == 1 && removes == 0);
}

const struct scenario scenarios[] = {
	QUIET(an_unused_cq_is_freed),
	FINDS(freeing_a_used_cq_warns, "warning"),
	QUIET(a_used_cq_survives_its_free),
	FINDS(freeing_a_claimed_pool_cq_warns, "warning"),
	QUIET(a_claimed_pool_cq_survives_its_free),
	FINDS(putting_back_too_much_warns, "warning"),
	FINDS(a_direct_pool_cq_warns, "warning"),
	QUIET(the_pool_refuses_what_no_cq_can_hold),
	FINDS(a_success_without_a_callback_warns, "warning"),
	FINDS(a_cq_that_outlives_its_device_warns, "warning"),
	QUIET(a_failed_query_fails_the_registration),
	QUIET(a_late_client_gets_the_device),
	QUIET(a_client_that_declines_is_not_removed),
	{},
};
