// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The command queue. The firmware fetches a command at its doorbell, and carries it
 * out later, in the order of the doorbells.
 */
#include "check/finding.h"
#include "check/heap.h"
#include "rdma/driver_call.h"
#include "rdma/providers/mlx5/linux/model/adapter/inside.h"

DECLARE_FAULT_SITE(firmware_timeout);

/* The driver gives a command up after 65 s. */
#define LATE_BY (70 * SIM_SEC)
#define INLINE_BYTES sizeof_field(struct mlx5_cmd_layout, in)
/* One failed destroy can make a few of its parents' destroys fail, and each warn. */
#define WARNINGS_OF_A_FAILURE 8

enum fate {
	FATE_RUNS,
	FATE_FAILS,
	FATE_FAILS_LATE
};

/* The caller of each command leaves one of these, under the command's token. */
static struct intent {
	u8 caller, fate;
	const struct moment *sent;
} intents[U8_MAX + 1];

struct pending {
	struct pending *next;
	struct hca_command command;
	struct mlx5_cmd_layout *layout;
	unsigned int slot;
	enum fate fate;
	uint64_t due;
};

static struct pending *queue;

const struct fault_site *hca_fault_site(const char *name)
{
	const struct fault_site *const *site = vocabulary()->fault_sites;

	/* Each command comes here, and most names differ in their first letter. */
	while (*(*site)->name != *name || strcmp((*site)->name, name) != 0)
		site++;
	return *site;
}

static const struct {
	const char *create, *destroy, *other;
} site_names[NR_HCA_KINDS] = {
	[HCA_CQ] = { "create_cq", "destroy_cq", "modify_cq" },
	[HCA_QP] = { "create_qp", "destroy_qp" },
	[HCA_RMP] = { "create_srq", "destroy_srq" },
	[HCA_XRC_SRQ] = { "create_srq", "destroy_srq" },
	[HCA_PD] = { "alloc_pd", "dealloc_pd" },
	[HCA_MKEY] = { "alloc_mr", "dereg_mr" },
	[HCA_FLOW_TABLE] = { "devx_create", "devx_destroy" },
};

static const char *site_name_of(u16 opcode)
{
	for (enum hca_kind kind = 0; kind < NR_HCA_KINDS; kind++) {
		if (opcode == hca_kinds[kind].create)
			return site_names[kind].create ?: "create_object";
		if (opcode == hca_kinds[kind].destroy)
			return site_names[kind].destroy ?: "destroy_object";
		if (opcode == hca_kinds[kind].modify && site_names[kind].other)
			return site_names[kind].other;
	}
	return hca_is_transition(opcode) ? "modify_qp" : "query_object";
}

static enum fate choose_fate(u16 opcode)
{
	/* The driver takes a failed QUERY_ISSI for firmware of an older interface. */
	if (driver_is_last_chance() || opcode == MLX5_CMD_OP_QUERY_ISSI)
		return FATE_RUNS;
	if (driver_call_fails(hca_fault_site(site_name_of(opcode)), NULL))
		return FATE_FAILS;
	return driver_fault_strikes(&firmware_timeout_fault) ? FATE_FAILS_LATE :
							       FATE_RUNS;
}

void hca_note_command(struct work_struct *work)
{
	const struct mlx5_cmd_work_ent *entry =
		container_of(work, struct mlx5_cmd_work_ent, work);
	const enum fate fate = choose_fate(entry->op);
	struct moment *sent = sim_scratch(sizeof(*sent));

	moment_capture(sent);
	intents[entry->token] = (struct intent){ sim_self(), fate, sent };
	if (fate != FATE_RUNS)
		check_excuse_warnings(WARNINGS_OF_A_FAILURE);
}

/* What does not fit in the layout is in a chain of mailboxes. */
static void copy_mailboxes(__be64 chain, u8 *flat, unsigned int size,
			   bool to_driver)
{
	for (unsigned int at = INLINE_BYTES; at < size;
	     at += MLX5_CMD_DATA_BLOCK_SIZE) {
		struct mlx5_cmd_prot_block *block = (void *)be64_to_cpu(chain);
		const size_t part = min_t(size_t, size - at,
					  sizeof(block->data));

		heap_check(block);
		if (to_driver)
			memcpy(block->data, flat + at, part);
		else
			memcpy(flat + at, block->data, part);
		chain = block->next;
	}
}

/* DEVX may send a short command, whose missing fields then read as zero. */
static u8 *new_message(unsigned int size)
{
	return sim_scratch(max_t(size_t, size, MLX5_ST_SZ_BYTES(query_qp_out)));
}

static void fetch(struct mlx5_cmd_layout *layout, unsigned int slot)
{
	struct pending *pending = sim_scratch(sizeof(*pending)),
		       **link = &queue;
	const struct intent intent = intents[layout->token];
	struct hca_command *command = &pending->command;

	command->caller = intent.caller;
	command->sent = intent.sent;
	command->in_size = be32_to_cpu(layout->inlen);
	command->out_size = be32_to_cpu(layout->outlen);
	command->in = new_message(command->in_size);
	command->out = new_message(command->out_size);
	memcpy(command->in, layout->in, INLINE_BYTES);
	copy_mailboxes(layout->in_ptr, command->in, command->in_size, false);
	pending->layout = layout;
	pending->slot = slot;
	pending->fate = intent.fate;
	if (intent.fate != FATE_RUNS)
		hca_refuse(command);
	if (intent.fate == FATE_FAILS_LATE) {
		pending->due = sim_now() + LATE_BY;
		hca_note_leak();
	}
	while (*link)
		link = &(*link)->next;
	*link = pending;
}

void hca_ring_commands(dma_addr_t address, u32 slots)
{
	struct mlx5_cmd_layout *layouts = (void *)address;

	heap_check(layouts);
	for (; slots; slots &= slots - 1)
		fetch(&layouts[__ffs(slots)], __ffs(slots));
	hca_kick();
}

void hca_drop_commands(void)
{
	queue = NULL;
}

/* An answer with an error has nothing beyond the layout. */
static void complete_command(const struct pending *pending)
{
	const struct hca_command *command = &pending->command;
	struct mlx5_cmd_layout *layout = pending->layout;
	/* The command that makes the first EQ is not reported in it. */
	const bool has_eq = hca_find(HCA_EQ, hca_kinds[HCA_EQ].first_number);

	/* The driver may have given up, and freed the queue. */
	if (heap_is_freed(layout))
		return;
	command->out[0] = pending->fate == FATE_RUNS ? hca_execute(command) :
						       MLX5_CMD_STAT_INT_ERR;
	memcpy(layout->out, command->out, INLINE_BYTES);
	if (command->out[0] == MLX5_CMD_STAT_OK)
		copy_mailboxes(layout->out_ptr, command->out, command->out_size,
			       true);
	layout->status_own = 0;
	hca_publish();
	if (has_eq)
		hca_broadcast(&(struct mlx5_eqe){
			.type = MLX5_EVENT_TYPE_CMD,
			.data.cmd.vector = cpu_to_be32(BIT(pending->slot)) });
}

bool hca_step_commands(void)
{
	for (struct pending **link = &queue; *link; link = &(*link)->next) {
		const struct pending *pending = *link;

		if (pending->due > sim_now()) {
			hca_wake_at(pending->due);
			continue;
		}
		*link = pending->next;
		complete_command(pending);
		return true;
	}
	return false;
}
