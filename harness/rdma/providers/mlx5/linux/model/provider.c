// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The provider mlx5: mlx5_core and mlx5_ib, over the model of an adapter. */
#include <linux/moduleparam.h>

#include "check/fault.h"
#include "check/finding.h"
#include "check/leaks.h"
#include "kernel/linux/address_space.h"
#include "kernel/linux/stand_in.h"
#include "rdma/providers/mlx5/linux/model/adapter/hca.h"
#include "rdma/providers/mlx5/linux/model/bus/pci.h"
#include "rdma/providers/mlx5/linux/model/library.h"
#include "rdma/providers/mlx5/ops.h"
#include "rdma/qp_states.h"
#include "run/world.h"

#include <linux/mlx5/device.h>

/* This profile keeps no caches of commands or memory keys. */
#define LEAN_PROFILE 3
#define MAD_QUEUE_SIZE 64
/* Resource tracking and the driver each warn of the kinds that have leaked. */
#define WARNINGS_OF_LEAKS 16

/* The adapter has no Ethernet port, so no netdev is of interest to the driver. */
DOES_NOTHING(register_netdevice_notifier_net);
DOES_NOTHING(unregister_netdevice_notifier_net);
/* Nothing takes a page fault without mmap_lock. */
DOES_NOTHING(__vma_start_write);

static int mlx5_remove(void)
{
	/* The fault that excuses them may yet strike, in a call that this waits for. */
	check_excuse_warnings(WARNINGS_OF_LEAKS);
	return function_unbind() ? 0 : OP_SKIPPED;
}

static void mlx5_probe(void)
{
	int ret;

	linux_set_parameter("prof_sel", LEAN_PROFILE);
	linux_set_parameter("recv_queue_size", MAD_QUEUE_SIZE);
	linux_set_parameter("send_queue_size", MAD_QUEUE_SIZE);
	kernel_fix_pages();
	kernel_allow_large_buffer();
	fault_set_window(FAULTS_IN_INIT);
	ret = function_bind();
	if (fault_set_window(FAULTS_NOWHERE)) {
		mlx5_remove();
		hca_reset();
		ret = function_bind();
	}
	if (ret || !function_has_rdma())
		check_fail("probe-failed", NULL,
			   "with no fault, the probe of %s fails",
			   ret ? "mlx5_core" : "mlx5_ib");
}

/* The model cannot tell which of the driver's blocks belong to a stranded object. */
static void excuse_leaks(void)
{
	if (hca_may_have_leaked())
		leaks_excuse_all();
}
DEFINE_WORLD_HOOK(STAGE_UNLOAD, excuse_leaks);

static int mlx5_connect(struct ib_qp *qp)
{
	int ret = 0;

	for (int to = IB_QPS_INIT; to <= IB_QPS_RTS && !ret; to++) {
		struct ib_qp_attr attr = {};
		const int mask = qp_transition(&attr, qp->device, qp->qp_type,
					       to, EXTRAS_NONE);

		ret = ib_modify_qp(qp, &attr, mask);
	}
	return ret;
}

static void mlx5_fatal_error(void)
{
	if (hca_may_have_leaked())
		check_excuse_warnings(WARNINGS_OF_LEAKS);
	function_fail(hca_cut_off);
}

int run_mlx5_port_event(struct op_call *call)
{
	static const u8 subtypes[] = { MLX5_PORT_CHANGE_SUBTYPE_DOWN,
				       MLX5_PORT_CHANGE_SUBTYPE_ACTIVE,
				       MLX5_PORT_CHANGE_SUBTYPE_LID,
				       MLX5_PORT_CHANGE_SUBTYPE_CLIENT_REREG };

	hca_raise_port_event(subtypes[op_number(call, 0)]);
	return 0;
}

DEFINE_PROVIDER(mlx5, .driver_id = RDMA_DRIVER_MLX5, .probe = mlx5_probe,
		.remove = mlx5_remove, .connect = mlx5_connect,
		.peer_sends = hca_peer_sends, .wait_idle = hca_wait_idle,
		.raise_event = hca_raise_event, .fatal_error = mlx5_fatal_error,
		.call_returned = hca_call_returned,
		.devx_method = mlx5_devx_method,
		.prepare_udata = mlx5_prepare_udata,
		.find_mapping = mlx5_find_mapping);
