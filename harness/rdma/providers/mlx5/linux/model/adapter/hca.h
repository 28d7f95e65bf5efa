/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The adapter, as the rest of the provider sees it. It is one function with one
 * InfiniBand port, whose peers take all that is sent to them. No call here is a
 * point, except hca_wait_idle() and hca_raise_event().
 */
#ifndef CQFUZZ_RDMA_PROVIDERS_MLX5_LINUX_MODEL_ADAPTER_HCA_H
#define CQFUZZ_RDMA_PROVIDERS_MLX5_LINUX_MODEL_ADAPTER_HCA_H

#include "rdma/provider.h"

enum hca_kind {
	HCA_EQ,
	HCA_CQ,
	HCA_QP,
	HCA_RMP,
	HCA_XRC_SRQ,
	HCA_PD,
	HCA_MKEY,
	HCA_PSV,
	HCA_UAR,
	HCA_UCTX,
	HCA_UMEM,
	HCA_XRCD,
	HCA_Q_COUNTER,
	HCA_FLOW_TABLE,
	/* Only DEVX makes the rest, and they depend on nothing. */
	HCA_DOMAIN,
	HCA_RQ,
	HCA_SQ,
	HCA_RQT,
	HCA_TIR,
	HCA_TIS,
	HCA_XRQ,
	HCA_GENERAL,
	NR_HCA_KINDS
};

/* These are the firmware's commands for one kind of object. An opcode may be 0. */
struct hca_kind_commands {
	const char *name;
	u16 create, destroy, query, modify;
	/* The last three have the object's number in this word. */
	u8 number_word;
	/* The firmware hands out the lowest free number from this one on. */
	u8 first_number;
};

extern const struct hca_kind_commands hca_kinds[NR_HCA_KINDS];

/* Every command's answer has a new object's number in this word. */
#define HCA_NUMBER_WORD 2
#define HCA_NUMBER_MASK 0xffffff

/* These are the members of struct provider. */
bool hca_peer_sends(unsigned int qp_number, unsigned int count);
void hca_wait_idle(void);
bool hca_raise_event(enum user_event type, unsigned int nth);
void hca_call_returned(void);

void hca_raise_port_event(u8 subtype);
/* From now on the adapter is out of reach, and touches no memory. */
void hca_cut_off(void);
/* Forgets every object, as a function-level reset does. */
void hca_reset(void);

/* Fails the run if a live object may still write to this memory. */
void hca_check_unused(dma_addr_t address, size_t size);
/* Returns whether a command has failed for which the driver has no remedy. */
bool hca_may_have_leaked(void);

#endif
