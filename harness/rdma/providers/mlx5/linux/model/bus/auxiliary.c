// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The auxiliary bus, on which mlx5_ib binds to the devices that mlx5_core makes. */
#include <linux/auxiliary_bus.h>

#include "kernel/linux/stand_in.h"
#include "rdma/providers/mlx5/linux/model/bus/pci.h"

#define MAX_DRIVERS 8

static struct auxiliary_driver *drivers[MAX_DRIVERS];
static unsigned int nr_drivers, nr_bound;

static void unbind(struct device *dev)
{
	container_of(dev->driver, struct auxiliary_driver, driver)
		->remove(to_auxiliary_dev(dev));
	dev->driver = NULL;
	nr_bound--;
}

static struct bus_type bus = { .name = "auxiliary", .remove = unbind };

/* Every driver loads before there is a device, and unloads after. */
STAND_IN(int, __auxiliary_driver_register, struct auxiliary_driver *driver)
{
	BUG_ON(nr_drivers == MAX_DRIVERS);
	drivers[nr_drivers++] = driver;
	return 0;
}

DOES_NOTHING(auxiliary_driver_unregister);

int auxiliary_device_init(struct auxiliary_device *device)
{
	device->dev.bus = &bus;
	device_initialize(&device->dev);
	return 0;
}

/* A device whose driver fails to probe stays on the bus without one. */
int __auxiliary_device_add(struct auxiliary_device *device, const char *module)
{
	char name[AUXILIARY_NAME_SIZE];
	int ret;

	snprintf(name, sizeof(name), "%s.%s", module, device->name);
	ret = dev_set_name(&device->dev, "%s.%u", name, device->id) ?:
		      device_add(&device->dev);
	for (unsigned int i = 0; !ret && i < nr_drivers; i++) {
		if (strcmp(drivers[i]->id_table->name, name) != 0 ||
		    drivers[i]->probe(device, drivers[i]->id_table))
			continue;
		device->dev.driver = &drivers[i]->driver;
		nr_bound++;
	}
	return ret;
}

bool function_has_rdma(void)
{
	return nr_bound;
}
