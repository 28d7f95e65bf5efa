// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* BAR 0: the initialisation segment in its first page, and then the UARs' doorbells. */
#include "check/finding.h"
#include "kernel/linux/stand_in.h"
#include "rdma/providers/mlx5/linux/model/adapter/inside.h"
#include "rdma/providers/mlx5/linux/model/bus/pci.h"

#define SEGMENT(field) offsetof(struct mlx5_init_seg, field)
#define COMMAND_INTERFACE_REVISION 5
/* There are 8 slots for commands, of 64 bytes each. */
#define COMMAND_QUEUE_SHAPE (3 << 4 | 6)
#define EQ_ARM_DOORBELL 0x40
#define EQ_UPDATE_DOORBELL 0x48

static dma_addr_t command_queue;
static u32 heartbeats;

static u32 read_segment(unsigned long offset)
{
	switch (offset) {
	case SEGMENT(cmdif_rev_fw_sub):
		return COMMAND_INTERFACE_REVISION << 16;
	case SEGMENT(cmdq_addr_l_sz):
		return COMMAND_QUEUE_SHAPE;
	case SEGMENT(health_counter):
		return ++heartbeats;
	default:
		return 0;
	}
}

u32 hca_read_register(const volatile void __iomem *address)
{
	if (hca_is_cut_off)
		return U32_MAX;
	return cpu_to_be32(read_segment((unsigned long)address - BAR_ADDRESS));
}

static void write_segment(unsigned long offset, u32 value)
{
	if (offset == SEGMENT(cmdq_addr_h))
		command_queue = (u64)value << 32;
	else if (offset == SEGMENT(cmdq_addr_l_sz))
		command_queue |= value & PAGE_MASK;
	else if (offset == SEGMENT(cmd_dbell))
		hca_ring_commands(command_queue, value);
}

static void write_uar(unsigned long offset, u32 first, u32 second)
{
	if (offset == EQ_ARM_DOORBELL || offset == EQ_UPDATE_DOORBELL)
		hca_update_eq(first >> 24, first & HCA_NUMBER_MASK,
			      offset == EQ_ARM_DOORBELL);
	else if (offset == MLX5_CQ_DOORBELL)
		hca_arm_cq(second, first & HCA_NUMBER_MASK,
			   first & MLX5_CQ_DB_REQ_NOT_SOL);
	else if (offset >= MLX5_BF_OFFSET)
		hca_kick();
	else
		check_fail(FINDING_HARNESS_GAP, NULL,
			   "the model of mlx5 has no register at %#lx in a UAR",
			   offset);
}

void hca_write_register(volatile void __iomem *address, u64 value)
{
	const unsigned long offset = (unsigned long)address - BAR_ADDRESS;

	sim_point(POINT_DOORBELL, NULL);
	if (hca_is_cut_off)
		return;
	if (offset < sizeof(struct mlx5_init_seg))
		write_segment(offset, be32_to_cpu(value));
	else
		write_uar(offset_in_page(offset), be32_to_cpu(value),
			  be32_to_cpu(value >> 32));
}

STAND_IN(u32, ioread32be, const void __iomem *address)
{
	return be32_to_cpu(hca_read_register(address));
}

/* Only the health buffer is read in smaller parts. */
STAND_IN(u32, ioread16be, const void __iomem *address)
{
	return (u16)hca_read_register(address);
}

STAND_IN(u32, ioread8, const void __iomem *address)
{
	return (u8)hca_read_register(address);
}

STAND_IN(void, iowrite32be, u32 value, void __iomem *address)
{
	hca_write_register(address, cpu_to_be32(value));
}
