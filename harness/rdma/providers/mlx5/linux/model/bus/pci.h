/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* One virtual function on a PCI bus, and the driver that has registered for it. */
#ifndef CQFUZZ_RDMA_PROVIDERS_MLX5_LINUX_MODEL_BUS_PCI_H
#define CQFUZZ_RDMA_PROVIDERS_MLX5_LINUX_MODEL_BUS_PCI_H

#include <linux/types.h>

/* ioremap() puts BAR 0 here, where a plain access faults. */
#define BAR_ADDRESS 0xffff900000000000UL
/* The lines below are simdev's. */
#define FIRST_VECTOR_IRQ 8

/* Binds the driver. Returns 0 or the errno of its probe(). */
int function_bind(void);
/* Each returns false if the driver is not bound. */
bool function_unbind(void);
/* The link fails for good: this calls @cut_off, and then tells the driver. */
bool function_fail(void (*cut_off)(void));

/* Returns whether the auxiliary device for RDMA has its driver. */
bool function_has_rdma(void);

#endif
