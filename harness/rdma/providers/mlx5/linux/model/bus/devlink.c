// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* A devlink instance that nobody talks to: its lock, and a few fixed parameters. */
#include <net/devlink.h>

#include "kernel/linux/stand_in.h"

/* This is the least that the driver allows. */
#define EQ_ENTRIES 64

struct devlink {
	struct mutex lock;
	u8 priv[] __aligned(32);
};

STAND_IN(struct devlink *, devlink_alloc_ns, const struct devlink_ops *ops,
	 size_t size)
{
	struct devlink *devlink = kzalloc(sizeof(*devlink) + size, GFP_KERNEL);

	if (devlink)
		mutex_init(&devlink->lock);
	return devlink;
}

void devlink_free(struct devlink *devlink)
{
	kfree(devlink);
}

void *devlink_priv(struct devlink *devlink)
{
	return devlink->priv;
}

struct devlink *priv_to_devlink(void *priv)
{
	return container_of(priv, struct devlink, priv);
}

struct net *devlink_net(const struct devlink *devlink)
{
	return &init_net;
}

void devl_lock(struct devlink *devlink)
{
	mutex_lock(&devlink->lock);
}

void devl_unlock(struct devlink *devlink)
{
	mutex_unlock(&devlink->lock);
}

void devl_assert_locked(struct devlink *devlink)
{
	lockdep_assert_held(&devlink->lock);
}

STAND_IN(int, devl_param_driverinit_value_get, struct devlink *devlink, u32 id,
	 union devlink_param_value *value)
{
	if (id == DEVLINK_PARAM_GENERIC_ID_ENABLE_RDMA)
		value->vbool = true;
	else if (id == DEVLINK_PARAM_GENERIC_ID_IO_EQ_SIZE ||
		 id == DEVLINK_PARAM_GENERIC_ID_EVENT_EQ_SIZE)
		value->vu32 = EQ_ENTRIES;
	else
		return -EOPNOTSUPP;
	return 0;
}

DOES_NOTHING(devl_param_driverinit_value_set);
DOES_NOTHING(devl_params_register);
DOES_NOTHING(devl_params_unregister);
DOES_NOTHING(devl_register);
DOES_NOTHING(devl_unregister);
DOES_NOTHING(devl_trap_groups_register);
DOES_NOTHING(devl_trap_groups_unregister);
DOES_NOTHING(devl_traps_register);
DOES_NOTHING(devl_traps_unregister);
/* Without a reporter, the driver recovers from an error by itself. */
DOES_NOTHING(devl_health_reporter_create);
DOES_NOTHING(devlink_health_reporter_create);
