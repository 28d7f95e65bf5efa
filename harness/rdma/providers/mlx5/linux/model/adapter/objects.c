// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The firmware's objects: their numbers, what depends on what, and their memory. */
#include "check/finding.h"
#include "check/heap.h"
#include "rdma/providers/mlx5/linux/model/adapter/inside.h"

#define OP(name) MLX5_CMD_OP_##name
#define USUAL(text, name) \
	text, OP(CREATE_##name), OP(DESTROY_##name), OP(QUERY_##name)
#define ALLOCATED(text, name) text, OP(ALLOC_##name), OP(DEALLOC_##name), 0, 0
#define NUMBERED_FROM(first) HCA_NUMBER_WORD, first
#define FLOW_TABLE_WORD (MLX5_BYTE_OFF(destroy_flow_table_in, table_id) / 4)
#define FIRST_PSV_WORD (MLX5_BYTE_OFF(create_psv_out, psv0_index) / 4)

/* The first pages of the BAR are no UARs, and QPs 0 and 1 are special. */
const struct hca_kind_commands hca_kinds[] = {
	[HCA_EQ] = { USUAL("EQ", EQ), 0, NUMBERED_FROM(1) },
	[HCA_CQ] = { USUAL("CQ", CQ), OP(MODIFY_CQ), NUMBERED_FROM(1) },
	[HCA_QP] = { USUAL("QP", QP), OP(2ERR_QP), NUMBERED_FROM(2) },
	[HCA_RMP] = { USUAL("SRQ", RMP), OP(MODIFY_RMP), NUMBERED_FROM(1) },
	[HCA_XRC_SRQ] = { USUAL("XRC SRQ", XRC_SRQ), OP(ARM_XRC_SRQ),
			  NUMBERED_FROM(128) },
	[HCA_PD] = { ALLOCATED("PD", PD), NUMBERED_FROM(1) },
	[HCA_MKEY] = { USUAL("memory key", MKEY), 0, NUMBERED_FROM(16) },
	[HCA_PSV] = { "PSV", OP(CREATE_PSV), OP(DESTROY_PSV), 0, 0,
		      NUMBERED_FROM(1) },
	[HCA_UAR] = { ALLOCATED("UAR", UAR), NUMBERED_FROM(16) },
	[HCA_UCTX] = { "user context", OP(CREATE_UCTX), OP(DESTROY_UCTX), 0, 0,
		       NUMBERED_FROM(1) },
	[HCA_UMEM] = { "user memory", OP(CREATE_UMEM), OP(DESTROY_UMEM), 0, 0,
		       NUMBERED_FROM(1) },
	[HCA_XRCD] = { ALLOCATED("XRC domain", XRCD), NUMBERED_FROM(1) },
	[HCA_Q_COUNTER] = { ALLOCATED("counter", Q_COUNTER), NUMBERED_FROM(1) },
	[HCA_FLOW_TABLE] = { USUAL("flow table", FLOW_TABLE),
			     OP(MODIFY_FLOW_TABLE), FLOW_TABLE_WORD, 1 },
	[HCA_DOMAIN] = { ALLOCATED("transport domain", TRANSPORT_DOMAIN),
			 NUMBERED_FROM(1) },
	[HCA_RQ] = { USUAL("RQ", RQ), OP(MODIFY_RQ), NUMBERED_FROM(1) },
	[HCA_SQ] = { USUAL("SQ", SQ), OP(MODIFY_SQ), NUMBERED_FROM(1) },
	[HCA_RQT] = { USUAL("RQ table", RQT), OP(MODIFY_RQT),
		      NUMBERED_FROM(1) },
	[HCA_TIR] = { USUAL("TIR", TIR), OP(MODIFY_TIR), NUMBERED_FROM(1) },
	[HCA_TIS] = { USUAL("TIS", TIS), OP(MODIFY_TIS), NUMBERED_FROM(1) },
	[HCA_XRQ] = { USUAL("XRQ", XRQ), OP(ARM_XRQ), NUMBERED_FROM(192) },
	[HCA_GENERAL] = { USUAL("general object", GENERAL_OBJECT),
			  OP(MODIFY_GENERAL_OBJECT), NUMBERED_FROM(1) },
};

struct hca_object *hca_objects;
static bool may_have_leaked;

void hca_note_leak(void)
{
	may_have_leaked = true;
}

bool hca_may_have_leaked(void)
{
	return may_have_leaked || sim_has_stalled();
}

void hca_reset(void)
{
	hca_objects = NULL;
	hca_drop_commands();
}

struct hca_object *hca_find(enum hca_kind kind, u32 number)
{
	for_each_object(object,
			kind) if (object->number == number) return object;
	return NULL;
}

static void publish(struct hca_object *object, __be32 *answer)
{
	object->number = hca_kinds[object->kind].first_number;
	while (hca_find(object->kind, object->number))
		object->number++;
	for (enum hca_parent i = 0; i < NR_PARENTS; i++)
		if (object->parents[i])
			object->parents[i]->nr_children++;
	object->next = hca_objects;
	hca_objects = object;
	*answer = cpu_to_be32(object->number);
	trace_note(NULL, "creates %s %u", hca_kinds[object->kind].name,
		   object->number);
}

static u8 create(enum hca_kind kind, const struct hca_command *command)
{
	const bool is_psv = kind == HCA_PSV;
	__be32 *answer = (__be32 *)command->out +
			 (is_psv ? FIRST_PSV_WORD : HCA_NUMBER_WORD);
	unsigned int count =
		is_psv ? MLX5_GET(create_psv_in, command->in, num_psv) : 1;
	u8 status = MLX5_CMD_STAT_OK;

	for (; count && !status; count--) {
		struct hca_object *object = sim_scratch(sizeof(*object));

		object->kind = kind;
		object->maker = command->caller;
		object->uid = MLX5_GET(general_obj_in_cmd_hdr, command->in,
				       uid);
		status = hca_read_context(object, command);
		if (!status)
			publish(object, answer++);
	}
	return status;
}

static void let_go_of_parents(struct hca_object *object)
{
	for (enum hca_parent i = 0; i < NR_PARENTS; i++) {
		if (object->parents[i])
			object->parents[i]->nr_children--;
		object->parents[i] = NULL;
	}
}

static u8 destroy(struct hca_object *object)
{
	struct hca_object **link = &hca_objects;

	if (object->nr_children) {
		trace_note(NULL, "refuses to destroy %s %u, which is in use",
			   hca_kinds[object->kind].name, object->number);
		return MLX5_CMD_STAT_BAD_RES_STATE_ERR;
	}
	let_go_of_parents(object);
	while (*link != object)
		link = &(*link)->next;
	*link = object->next;
	trace_note(NULL, "destroys %s %u", hca_kinds[object->kind].name,
		   object->number);
	return MLX5_CMD_STAT_OK;
}

static u16 opcode_of(const struct hca_command *command)
{
	return MLX5_GET(general_obj_in_cmd_hdr, command->in, opcode);
}

/* Returns the kind of object that the command is about, or NR_HCA_KINDS. */
static enum hca_kind kind_of(const struct hca_command *command)
{
	const u16 opcode = opcode_of(command);
	enum hca_kind kind = 0;

	if (hca_is_transition(opcode))
		return HCA_QP;
	for (const struct hca_kind_commands *its = hca_kinds;
	     kind < NR_HCA_KINDS; kind++, its++)
		if (opcode == its->create || opcode == its->destroy ||
		    opcode == its->query || opcode == its->modify)
			break;
	return kind;
}

static u32 number_in(const struct hca_command *command, enum hca_kind kind)
{
	return be32_to_cpu(
		       ((__be32 *)command->in)[hca_kinds[kind].number_word]) &
	       HCA_NUMBER_MASK;
}

static void check_nothing_is_left(void)
{
	if (hca_objects && !hca_may_have_leaked())
		check_fail("hw-leak", NULL,
			   "the adapter is torn down while it has %s %u",
			   hca_kinds[hca_objects->kind].name,
			   hca_objects->number);
	hca_objects = NULL;
}

u8 hca_execute(const struct hca_command *command)
{
	const enum hca_kind kind = kind_of(command);
	const u16 opcode = opcode_of(command);
	struct hca_object *object;

	if (opcode == OP(TEARDOWN_HCA))
		check_nothing_is_left();
	if (kind == NR_HCA_KINDS) {
		hca_describe(command);
		return MLX5_CMD_STAT_OK;
	}
	if (opcode == hca_kinds[kind].create)
		return create(kind, command);
	object = hca_find(kind, number_in(command, kind));
	if (!object && !hca_may_have_leaked())
		check_fail_with("hw-use-after-destroy", NULL, "sent by",
				command->sent,
				"command %#x names %s %u, which does not exist",
				opcode, hca_kinds[kind].name,
				number_in(command, kind));
	if (!object)
		return MLX5_CMD_STAT_BAD_RES_ERR;
	if (opcode == hca_kinds[kind].destroy)
		return destroy(object);
	if (opcode != hca_kinds[kind].query)
		return hca_modify(object, command);
	hca_query(object, command);
	return MLX5_CMD_STAT_OK;
}

/*
 * The driver often frees an object whose destroy has failed, and has no other
 * remedy. So that this is no finding, the object stops and pins nothing. Only an
 * SRQ goes on working, since the driver keeps that.
 */
static void strand(struct hca_object *object)
{
	may_have_leaked = true;
	object->is_stranded = true;
	let_go_of_parents(object);
	if (object->kind == HCA_QP)
		object->qp.owes_last_wqe = false;
	if (object->kind == HCA_EQ)
		object->eq.event_mask = 0;
	object->is_kernels &= object->kind == HCA_RMP;
}

void hca_refuse(const struct hca_command *command)
{
	const enum hca_kind kind = kind_of(command);
	const u16 opcode = opcode_of(command);
	struct hca_object *object;

	may_have_leaked |= opcode == OP(TEARDOWN_HCA);
	if (kind == NR_HCA_KINDS || opcode != hca_kinds[kind].destroy)
		return;
	object = hca_find(kind, number_in(command, kind));
	if (object)
		strand(object);
}

void hca_call_returned(void)
{
	for (struct hca_object *each = hca_objects; each; each = each->next)
		if (each->maker == sim_self()) {
			each->maker = ACTOR_NONE;
			sim_release(each);
		}
}

void *hca_memory(const struct hca_object *owner, dma_addr_t address)
{
	if (owner->is_stranded && heap_is_freed((void *)address))
		return NULL;
	heap_check((void *)address);
	return (void *)address;
}

void *hca_buffer_at(const struct hca_object *owner, size_t offset)
{
	const struct hca_buffer *buffer = &owner->buffer;
	const size_t page = offset >> buffer->page_shift;

	if (page >= buffer->nr_pages)
		check_fail("out-of-bounds", NULL,
			   "%s %u was given too few pages",
			   hca_kinds[owner->kind].name, owner->number);
	return hca_memory(owner, be64_to_cpu(buffer->pages[page]) + offset -
					 (page << buffer->page_shift));
}

static bool uses(const struct hca_object *object, dma_addr_t start, size_t size)
{
	for (unsigned int i = 0; i < object->buffer.nr_pages; i++)
		if (be64_to_cpu(object->buffer.pages[i]) - start < size)
			return true;
	return object->record - start < size;
}

void hca_check_unused(dma_addr_t address, size_t size)
{
	for (struct hca_object *each = hca_objects; each; each = each->next) {
		if (!each->is_kernels || !uses(each, address, size))
			continue;
		/* The destroy may have timed out, or been refused for a leaked child. */
		if (hca_may_have_leaked())
			strand(each);
		if (!each->is_stranded)
			check_fail(
				"free-while-mapped", (void *)address,
				"the adapter may still reach this memory through %s %u",
				hca_kinds[each->kind].name, each->number);
	}
}
