// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Operations on the CQs that the core polls. */
#include <linux/slab.h>

#include "rdma/provider.h"
#include "check/finding.h"
#include "rdma/verbs/client.h"
#include "rdma/verbs/cq.h"
#include "rdma/compat.h"
#include "rdma/driver_call.h"
#include "sim/schedule.h"

/* A lease has room on top for a drain by every task, and by the teardown. */
#define POOL_SPARE (SIM_MAX_TASKS + 1)
#define ANY_VECTOR (-1)

#define CQE_ARG(most) NUMBER_ARG(cqe, 1, 24, most, 16)
#define VECTOR_ARG \
	NUMBER_ARG(vector, ANY_VECTOR, SIM_MAX_CPUS - 1, SIM_MAX_CPUS - 1, 0)

enum context {
	CTX_SOFTIRQ,
	CTX_WORKQUEUE,
	CTX_UNBOUND,
	CTX_DIRECT,
	CTX_INVALID,
};

#define POOL_CONTEXT_NAMES "softirq", "workqueue", "unbound"

static const char *const context_names[] = { POOL_CONTEXT_NAMES, "direct",
					     "invalid", NULL };
static const char *const pool_context_names[] = { POOL_CONTEXT_NAMES, NULL };

static const struct {
	enum ib_poll_context core;
	enum audit_poller audit;
} contexts[] = {
	[CTX_SOFTIRQ] = { IB_POLL_SOFTIRQ, AUDIT_SOFTIRQ },
	[CTX_WORKQUEUE] = { IB_POLL_WORKQUEUE, AUDIT_WORKER },
	[CTX_UNBOUND] = { IB_POLL_UNBOUND_WORKQUEUE, AUDIT_WORKER },
	[CTX_DIRECT] = { IB_POLL_DIRECT, AUDIT_DIRECT },
	[CTX_INVALID] = { IB_POLL_DIRECT + 1, AUDIT_ANYWHERE },
};

const struct object_type cq_type = {
	.prefix = "cq",
	.help = "a CQ that the core polls",
};

static void check_refused_if_invalid(enum context context, int ret)
{
	if (context == CTX_INVALID && !ret)
		check_fail("wrong-result", NULL,
			   "an invalid polling context is accepted");
}

static int destroy_cq(void *object)
{
	struct consumer_cq *cq = object;

	if (cq->pooled)
		ib_cq_pool_put(cq->user.cq, cq->user.size + POOL_SPARE);
	else
		ib_free_cq(cq->user.cq);
	audit_close_cq(cq->user.audit);
	kfree(cq);
	return 0;
}

enum {
	MAKE_CTX,
	MAKE_CQE,
	MAKE_VECTOR
};

static struct ib_cq *obtain_cq(struct op_call *call, struct ib_device *device,
			       struct consumer_cq *cq)
{
	enum ib_poll_context context = contexts[op_number(call, MAKE_CTX)].core;
	int vector = op_number(call, MAKE_VECTOR);
	unsigned int size = cq->user.size;

	if (cq->pooled)
		return ib_cq_pool_get(device, size + POOL_SPARE, vector,
				      context);
	if (vector == ANY_VECTOR)
		return ib_alloc_cq_any(device, cq, size, context);
	return ib_alloc_cq(device, cq, size, vector % device->num_comp_vectors,
			   context);
}

static int make_cq(struct op_call *call, bool pooled)
{
	struct ib_device *device = client_device(call);
	enum context context = op_number(call, MAKE_CTX);
	struct consumer_cq *cq;
	int ret;

	if (!device)
		return OP_SKIPPED;
	cq = kzalloc(sizeof(*cq), GFP_KERNEL);
	if (!cq)
		return -ENOMEM;
	cq->pooled = pooled;
	cq->user.size = op_number(call, MAKE_CQE);
	cq->user.cq = obtain_cq(call, device, cq);
	ret = PTR_ERR_OR_ZERO(cq->user.cq);
	check_refused_if_invalid(context, ret);
	if (ret) {
		kfree(cq);
		return ret;
	}

	cq->user.audit = audit_open_cq(cq->user.cq, cq->user.size,
				       contexts[context].audit);
	op_name(call, cq->user.cq);
	op_make(call, cq, destroy_cq);
	return 0;
}

static int run_alloc_cq(struct op_call *call)
{
	return make_cq(call, false);
}
DEFINE_OP(alloc_cq, .help = "ib_alloc_cq(), or ib_alloc_cq_any() for vector=-1",
	  .group = "cq", .weight = 10, .makes = &cq_type,
	  .args = { CHOICE_ARG(ctx, context_names, CTX_SOFTIRQ),
		    CQE_ARG(PROVIDER_MAX_CQE), VECTOR_ARG },
	  .faults = "kmalloc create_cq", .run = run_alloc_cq);

static int run_get_pool_cq(struct op_call *call)
{
	return make_cq(call, true);
}
DEFINE_OP(get_pool_cq, .help = "ib_cq_pool_get(); free_cq gives it back",
	  .group = "pool", .weight = 10, .makes = &cq_type,
	  .args = { CHOICE_ARG(ctx, pool_context_names, CTX_SOFTIRQ),
		    CQE_ARG(PROVIDER_MAX_CQE - POOL_SPARE), VECTOR_ARG },
	  .faults = "kmalloc create_cq", .run = run_get_pool_cq);

DEFINE_OP(free_cq, .help = "ib_free_cq() or ib_cq_pool_put(), after its QPs",
	  .group = "cq", .weight = 10, .destroys = true,
	  .args = { OBJECT_ARG(cq, cq_type) },
	  .faults = "pre_destroy_cq destroy_cq", .run = op_destroy);

static int run_change_cq_ctx(struct op_call *call)
{
	struct consumer_cq *cq = op_own(call, 0);
	enum context context = op_number(call, 1);
	enum audit_poller old;
	int ret;

	if (!cq || cq->pooled)
		return OP_SKIPPED;

	/* No I/O is in flight, though a direct CQ may hold unread entries. */
	provider()->wait_idle();
	old = audit_cq_context(cq->user.audit);
	if (old != AUDIT_DIRECT)
		audit_wait_cq(cq->user.audit);

	audit_move_cq(cq->user.audit, AUDIT_ANYWHERE);
	ret = ib_change_cq_ctx(cq->user.cq, contexts[context].core);
	check_refused_if_invalid(context, ret);
	audit_move_cq(cq->user.audit, ret ? old : contexts[context].audit);
	return ret;
}
DEFINE_OP(change_cq_ctx, .help = "ib_change_cq_ctx(), once no I/O is in flight",
	  .group = "cq", .weight = 6,
	  .args = { OBJECT_ARG(cq, cq_type),
		    CHOICE_ARG(ctx, context_names, CTX_DIRECT) },
	  .run = COMPAT_IF_CHANGE_CQ_CTX(run_change_cq_ctx));

static int process(struct cq_user *user, int budget)
{
	int completed;

	audit_begin_poll(user->audit);
	completed = ib_process_cq_direct(user->cq, budget);
	audit_end_poll(user->audit);
	if (budget >= 0 && completed > budget)
		check_fail("wrong-result", user->cq,
			   "%d entries are processed on a budget of %d",
			   completed, budget);
	return completed;
}

static int run_process_cq(struct op_call *call)
{
	struct consumer_cq *cq = op_share(call, 0);

	/* The pool's other users count on there being one poller. */
	if (!cq || cq->pooled)
		return OP_SKIPPED;
	return process(&cq->user, op_number(call, 1));
}
DEFINE_OP(process_cq, .help = "ib_process_cq_direct(); budget=-1 has no bound",
	  .group = "cq", .weight = 4,
	  .args = { OBJECT_ARG(cq, cq_type),
		    NUMBER_ARG(budget, -1, 12, PROVIDER_MAX_CQE, -1) },
	  .faults = "poll_cq", .run = run_process_cq);

static int run_resize_cq(struct op_call *call)
{
	struct consumer_cq *cq = op_own(call, 0);
	unsigned int size = op_number(call, 1);
	int ret;

	if (!cq || size < audit_cq_used(cq->user.audit))
		return OP_SKIPPED;
	ret = ib_resize_cq(cq->user.cq, size);
	if (ret)
		return ret;
	if (cq->pooled)
		check_fail("wrong-result", cq->user.cq,
			   "a CQ of the shared pool is resized");
	cq->user.size = size;
	audit_resize_cq(cq->user.audit, size);
	return 0;
}
DEFINE_OP(resize_cq, .help = "ib_resize_cq(), to no less than is outstanding",
	  .group = "cq", .weight = 2,
	  .args = { OBJECT_ARG(cq, cq_type), CQE_ARG(PROVIDER_MAX_CQE) },
	  .faults = "kmalloc resize_cq",
	  .run = COMPAT_IF_RESIZE_CQ(run_resize_cq));

bool cq_has_room_for_drain(const struct cq_user *user)
{
	return to_consumer_cq(user)->pooled ||
	       audit_cq_used(user->audit) < user->size;
}

void cq_wait(struct cq_user *user, struct audit_queue *queue)
{
	if (cq_is_direct(user) && audit_is_owed(queue)) {
		unsigned int failures;

		provider()->wait_idle();
		do {
			failures = driver_call_failures();
			process(user, -1);
		} while (failures != driver_call_failures() &&
			 audit_is_owed(queue));
	}
	audit_wait(queue);
}
