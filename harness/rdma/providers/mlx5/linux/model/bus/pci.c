// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/providers/mlx5/linux/model/bus/pci.h"

#include <linux/mlx5/driver.h>
#include <linux/pci.h>

#include "kernel/linux/references.h"
#include "kernel/linux/stand_in.h"
#include "sim/sim.h"

#define BAR_START 0xf0000000UL
#define BAR_BYTES SZ_16M
#define A_MAPPING "a mapping of the adapter's registers"

static struct pci_driver *driver;
static struct pci_dev *function;
/* This is the device's lock, which the bus holds around each call of the driver. */
static DEFINE_MUTEX(function_mutex);
static bool is_bound;

/* mlx5_ib has a driver too, for a kind of function that handles no errors. */
STAND_IN(int, __pci_register_driver, struct pci_driver *candidate)
{
	if (candidate->err_handler)
		driver = candidate;
	return 0;
}

DOES_NOTHING(pci_unregister_driver);

static struct pci_dev *make_function(void)
{
	struct pci_dev *made = sim_scratch(sizeof(*made));

	device_initialize(&made->dev);
	made->dev.init_name = "0000:01:00.1";
	made->dev.dma_mask = &made->dma_mask;
	made->dev.dma_parms = &made->dma_parms;
	made->error_state = pci_channel_io_normal;
	made->resource[0] = (struct resource)DEFINE_RES_MEM(BAR_START,
							    BAR_BYTES);
	return made;
}

int function_bind(void)
{
	const struct pci_device_id *id = driver->id_table;
	int ret;

	while (!(id->driver_data & MLX5_PCI_DEV_IS_VF))
		id++;
	function = function ?: make_function();
	mutex_lock(&function_mutex);
	ret = driver->probe(function, id);
	is_bound = !ret;
	mutex_unlock(&function_mutex);
	return ret;
}

bool function_unbind(void)
{
	bool was_bound;

	mutex_lock(&function_mutex);
	was_bound = is_bound;
	is_bound = false;
	if (was_bound)
		driver->remove(function);
	mutex_unlock(&function_mutex);
	return was_bound;
}

bool function_fail(void (*cut_off)(void))
{
	bool fails;

	mutex_lock(&function_mutex);
	fails = is_bound && !pci_channel_offline(function);
	if (fails) {
		function->error_state = pci_channel_io_perm_failure;
		cut_off();
		driver->err_handler->error_detected(function,
						    function->error_state);
	}
	mutex_unlock(&function_mutex);
	return fails;
}

STAND_IN(void *, ioremap, resource_size_t start)
{
	void *address = (void *)(start - BAR_START + BAR_ADDRESS);

	reference_get(address, A_MAPPING);
	return address;
}
__asm__(".globl ioremap_wc; .set ioremap_wc, ioremap");

STAND_IN(void, iounmap, void *address)
{
	reference_put(address, A_MAPPING);
}

STAND_IN(unsigned long, pgprot_writecombine, unsigned long protection)
{
	return protection;
}

STAND_IN(int, pci_msix_vec_count, void)
{
	return 1 + SIM_MAX_CPUS;
}

STAND_IN(int, pci_alloc_irq_vectors, struct pci_dev *dev, unsigned int least,
	 unsigned int most)
{
	return most;
}

int pci_irq_vector(struct pci_dev *dev, unsigned int vector)
{
	return FIRST_VECTOR_IRQ + vector;
}

unsigned int cpumask_local_spread(unsigned int index, int node)
{
	return index % nr_cpu_ids;
}

/* These succeed, or say that the function lacks an optional capability. */
DOES_NOTHING(pci_enable_device);
DOES_NOTHING(pci_disable_device);
DOES_NOTHING(pci_request_regions);
DOES_NOTHING(pci_release_regions);
DOES_NOTHING(pci_set_master);
DOES_NOTHING(pci_clear_master);
DOES_NOTHING(pci_save_state);
DOES_NOTHING(pci_enable_atomic_ops_to_root);
DOES_NOTHING(pci_find_capability);
DOES_NOTHING(pci_msix_can_alloc_dyn);
DOES_NOTHING(pci_free_irq_vectors);
DOES_NOTHING(pcie_relaxed_ordering_enabled);
DOES_NOTHING(__irq_apply_affinity_hint);
DOES_NOTHING(cachemode2protval);
