/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What the files of the adapter share. Its state is in scratch memory and statics. */
#ifndef CQFUZZ_RDMA_PROVIDERS_MLX5_LINUX_MODEL_ADAPTER_INSIDE_H
#define CQFUZZ_RDMA_PROVIDERS_MLX5_LINUX_MODEL_ADAPTER_INSIDE_H

#include <linux/mlx5/cq.h>
#include <linux/mlx5/driver.h>
#include <linux/mlx5/qp.h>

#include "check/fault.h"
#include "check/finding.h"
#include "rdma/providers/mlx5/linux/model/adapter/hca.h"
#include "sim/sim.h"
#include "sim/trace.h"

/* The pages that a command has listed, seen as one buffer. */
struct hca_buffer {
	const __be64 *pages;
	unsigned int nr_pages, page_shift;
};

enum hca_parent {
	PARENT_PD,
	/* This is a CQ's EQ, a QP's send CQ, or the table that a flow table misses to. */
	PARENT_MAIN,
	PARENT_RECV_CQ,
	PARENT_SRQ,
	PARENT_XRCD,
	PARENT_UMEM,
	NR_PARENTS
};

struct hca_object {
	struct hca_object *next;
	enum hca_kind kind;
	u32 number;
	/* This is the user context that owns it, or 0 for the kernel and for plain verbs. */
	u16 uid;
	/* The firmware refuses to destroy an object that is another's parent. */
	struct hca_object *parents[NR_PARENTS];
	unsigned int nr_children;
	/* Its destroy was made to fail, and the driver may have given it up. */
	bool is_stranded;
	/* This task has made it, and user space does not know of it yet. */
	enum actor maker;
	/* The adapter touches only the kernel's queues, since no process posts or polls. */
	bool is_kernels;
	struct hca_buffer buffer;
	dma_addr_t record;
	/* A queue has 2 to the power of this many entries. */
	unsigned int log_size;
	union {
		struct {
			u32 produced, consumed;
			unsigned int vector;
			u64 event_mask;
			bool armed;
		} eq;
		struct {
			u32 produced, after_solicited;
			enum {
				CQ_UNARMED,
				CQ_ARMED_SOLICITED,
				CQ_ARMED
			} arming;
			bool has_overrun;
		} cq;
		struct {
			enum mlx5_qp_state state;
			u16 sent, received;
			/* The send queue follows the receive queue in the buffer. */
			unsigned int receive_bytes;
			bool owes_last_wqe;
			/* The request that broke the QP has this syndrome, and the rest are flushed. */
			u8 first_error;
		} qp;
		struct {
			u16 head, received, limit;
			unsigned int log_stride;
		} srq;
	};
};

/* A command, copied out of its mailboxes. */
struct hca_command {
	u8 *in, *out;
	unsigned int in_size, out_size;
	enum actor caller;
	const struct moment *sent;
};

/* objects.c keeps the live objects, newest first. */
extern struct hca_object *hca_objects;

#define for_each_object(object, its_kind)                     \
	for (struct hca_object *object = hca_objects; object; \
	     object = object->next)                           \
		if (object->kind == (its_kind))

struct hca_object *hca_find(enum hca_kind kind, u32 number);
/* Returns a MLX5_CMD_STAT_* value. */
u8 hca_execute(const struct hca_command *command);
/* Takes the place of that for a command that is made to fail. */
void hca_refuse(const struct hca_command *command);
/* Answers a command that asks about the adapter itself. */
void hca_describe(const struct hca_command *command);
void hca_note_leak(void);

/* Returns what lies at @address, or NULL if @owner is stranded and that is freed. */
void *hca_memory(const struct hca_object *owner, dma_addr_t address);
void *hca_buffer_at(const struct hca_object *owner, size_t offset);

/* contexts.c reads what the commands say of each kind. These return a status too. */
u8 hca_read_context(struct hca_object *object,
		    const struct hca_command *command);
u8 hca_modify(struct hca_object *object, const struct hca_command *command);
void hca_query(const struct hca_object *object,
	       const struct hca_command *command);
/* Returns whether @opcode moves a QP between states. */
bool hca_is_transition(u16 opcode);

/* actor.c runs the adapter. Each step function does one thing, or returns false. */
extern bool hca_is_cut_off;
void hca_kick(void);
void hca_wake_at(uint64_t time);
/* The driver's next read barrier will order it after the running actor. */
void hca_publish(void);
bool hca_step_commands(void);
bool hca_step_queues(void);
bool hca_step_interrupts(void);
bool hca_queues_are_busy(void);

void hca_ring_commands(dma_addr_t queue, u32 slots);
void hca_drop_commands(void);

void hca_update_eq(u32 number, u32 consumed, bool arm);
void hca_arm_cq(u32 number, u32 consumed, bool solicited_only);
/* Sends @event to every EQ that has asked for its type. */
void hca_broadcast(const struct mlx5_eqe *event);
void hca_raise_on(const struct hca_object *object, enum mlx5_event type);
void hca_add_cqe(struct hca_object *cq, struct mlx5_cqe64 *entry, u8 opcode,
		 bool solicited);
void hca_overrun(struct hca_object *cq);
void hca_fail_qp(struct hca_object *qp);

/* The adapter has the fault sites of simdev that mean the same. */
const struct fault_site *hca_fault_site(const char *name);

#endif
