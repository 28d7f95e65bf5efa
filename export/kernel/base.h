/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The module's client, the objects that it has, and the file that runs its steps. */
#include <linux/delay.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <rdma/ib_verbs.h>

static long run_step(unsigned long step);

static struct ib_device *device;
static struct ib_pd *own_pd;

/* A record lasts until the module goes, since callbacks may come late. */
struct record {
	struct record *older;
	/* The object exists for as long as it has this. */
	int (*destroy)(struct record *record);
	bool outlives_device;
};

static struct record *newest;

static void *new_record(size_t size)
{
	struct record *record = kvzalloc(size, GFP_KERNEL | __GFP_NOFAIL);

	do
		record->older = READ_ONCE(newest);
	while (cmpxchg(&newest, record->older, record) != record->older);
	return record;
}

static int destroy(struct record *record)
{
	const int ret = record->destroy ? record->destroy(record) : 0;

	if (!ret)
		record->destroy = NULL;
	return ret;
}

/* A child is always newer than its parents. */
static void destroy_records(bool only_of_device)
{
	for (struct record *record = newest; record; record = record->older)
		if (!only_of_device || !record->outlives_device)
			destroy(record);
}

/* Gives the result of a call that makes @object, which @function destroys. */
#define MADE(owner, object, function) \
	(PTR_ERR_OR_ZERO(object) ?: ((owner)->record.destroy = (function), 0))

/* A step may be held up by a delay while it uses the device and its objects. */
static atomic_t nr_users;
static bool is_going;

static void wait_for_users(void)
{
	while (atomic_read(&nr_users))
		msleep(5);
}

static int destroy_all(void)
{
	wait_for_users();
	destroy_records(false);
	return 0;
}

static int add_device(struct ib_device *added)
{
	if (device)
		return -EOPNOTSUPP;
	own_pd = ib_alloc_pd(added, 0);
	if (IS_ERR(own_pd))
		return PTR_ERR(own_pd);
	device = added;
	is_going = false;
	return 0;
}

static void remove_device(struct ib_device *removed, void *data)
{
	smp_store_mb(is_going, true);
	wait_for_users();
	destroy_records(true);
	ib_dealloc_pd(own_pd);
	device = NULL;
}

/* Steps on the client's device go through this. */
#define ON_DEVICE(call)                                       \
	({                                                    \
		long __ret = -ENODEV;                         \
		if (atomic_inc_return(&nr_users) && device && \
		    !READ_ONCE(is_going))                     \
			__ret = (call);                       \
		atomic_dec(&nr_users);                        \
		__ret;                                        \
	})

static struct ib_client client = { .name = "repro",
				   .add = add_device,
				   .remove = remove_device };

static long repro_ioctl(struct file *file, unsigned int command,
			unsigned long step)
{
	return run_step(step);
}

static const struct file_operations repro_operations = {
	.owner = THIS_MODULE, .unlocked_ioctl = repro_ioctl
};

static struct miscdevice repro_file = { .minor = MISC_DYNAMIC_MINOR,
					.name = "repro",
					.fops = &repro_operations };

static int __init repro_init(void)
{
	return ib_register_client(&client) ?: misc_register(&repro_file);
}
module_init(repro_init);

static void __exit repro_exit(void)
{
	misc_deregister(&repro_file);
	ib_unregister_client(&client);
	destroy_all();
	while (newest)
		kvfree(xchg(&newest, newest->older));
}
module_exit(repro_exit);

MODULE_DESCRIPTION("Reproducer for a bug in the RDMA subsystem");
MODULE_LICENSE("Dual BSD/GPL");

#define TO_RESET IB_QPS_RESET
#define TO_INIT IB_QPS_INIT
#define TO_RTR IB_QPS_RTR
#define TO_RTS IB_QPS_RTS
#define TO_SQD IB_QPS_SQD
#define TO_SQE IB_QPS_SQE
#define TO_ERROR IB_QPS_ERR

#define TYPE_RC IB_QPT_RC
#define TYPE_UC IB_QPT_UC
#define TYPE_UD IB_QPT_UD

/* Returns the attributes that a QP needs on its way to this state. */
static int needed_for(enum ib_qp_state state, enum ib_qp_type type)
{
	const int reliable = type == IB_QPT_RC ? ~0 : 0;

	if (state == IB_QPS_INIT)
		return IB_QP_STATE | IB_QP_PKEY_INDEX | IB_QP_PORT |
		       (type == IB_QPT_UD ? IB_QP_QKEY : IB_QP_ACCESS_FLAGS);
	if (state == IB_QPS_RTR && type != IB_QPT_UD)
		return IB_QP_STATE | IB_QP_AV | IB_QP_PATH_MTU |
		       IB_QP_DEST_QPN | IB_QP_RQ_PSN |
		       (reliable &
			(IB_QP_MAX_DEST_RD_ATOMIC | IB_QP_MIN_RNR_TIMER));
	if (state == IB_QPS_RTS)
		return IB_QP_STATE | IB_QP_SQ_PSN |
		       (reliable & (IB_QP_TIMEOUT | IB_QP_RETRY_CNT |
				    IB_QP_RNR_RETRY | IB_QP_MAX_QP_RD_ATOMIC));
	return IB_QP_STATE;
}

#define QKEY 0x11223344
#define REMOTE                                            \
	(IB_ACCESS_REMOTE_READ | IB_ACCESS_REMOTE_WRITE | \
	 IB_ACCESS_REMOTE_ATOMIC)

struct patience {
	u8 timeout, retries, rnr_timer;
};

/* Returns a value for every attribute of a QP but its address. */
static struct ib_qp_attr qp_attributes(enum ib_mtu mtu,
				       struct patience patience)
{
	return (struct ib_qp_attr){
		.port_num = 1,
		.qkey = QKEY,
		.qp_access_flags = REMOTE,
		.path_mtu = mtu,
		.rq_psn = 0xfffffd,
		.sq_psn = 0xfffffd,
		.max_rd_atomic = 2,
		.max_dest_rd_atomic = 2,
		.timeout = patience.timeout,
		.min_rnr_timer = patience.rnr_timer,
		.retry_cnt = patience.retries,
		.rnr_retry = patience.retries,
		.en_sqd_async_notify = 1,
	};
}

enum {
	PATH_IPV4,
	PATH_IPV6,
	PATH_LOCAL,
};
