// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The objects that operations make, and the claims on them.
 *
 * An object has two keys for ThreadSanitizer. An owner releases @handed_over,
 * which every later claim acquires. Anyone who has finished with the object
 * releases @let_go, which only a later owner acquires.
 */
#include "check/finding.h"
#include "check/heap.h"
#include "run/call.h"
#include "run/world.h"
#include "sim/control.h"
#include "sim/sim.h"

/* Longer than the sleeps of the polling loops in the code under test. */
#define CLAIM_TIMEOUT SIM_SEC

struct object {
	const struct op *maker;
	bool maker_ended;
	bool made;
	bool live;
	union {
		void *data;
		long handle;
	};
	int (*destroy)(void *data);
	struct object *older;
	unsigned int nr_users;
	bool owned;
	unsigned int nr_children;
	/* Their own parents are among them. */
	struct object **parents;
	unsigned int nr_parents;
	char handed_over, let_go;
};

static const struct op *ops;
static struct object *objects;
static struct object *newest;
static unsigned int nr_entered;
static bool device_going;
static bool destroying[NR_ACTORS];
/* The key that orders every operation before the device's removal. */
static char left_device;

void objects_init(const struct program *program)
{
	/* A probe that was undone has already removed the device once. */
	device_going = false;
	ops = program->ops;
	objects = sim_scratch((program->nr_ops + 1) * sizeof(*objects));
}

static struct object *argument(const struct op_call *call, unsigned int arg)
{
	return &objects[call->op->args[arg]];
}

int op_number(const struct op_call *call, unsigned int arg)
{
	return call->op->args[arg];
}

bool op_has(const struct op_call *call, unsigned int arg)
{
	return call->op->args[arg] != ARG_ABSENT;
}

static bool wait_until_made(struct object *object)
{
	while (!object->maker_ended)
		if (!sim_wait_timeout(object, "an argument to be made",
				      CLAIM_TIMEOUT))
			return false;
	return object->made;
}

bool call_begin(struct op_call *call, const struct op *op)
{
	call->op = op;
	call->result = &objects[op - ops];
	call->result->maker = op;
	call->entered = false;
	call->nr_claims = 0;
	for (unsigned int i = 0; i < OP_MAX_ARGS; i++)
		if (op->def->args[i].kind == ARG_OBJECT && op_has(call, i) &&
		    !wait_until_made(argument(call, i)))
			return false;
	return true;
}

static void let_go(const struct claim *claim)
{
	struct object *object = claim->object;

	if (claim->owned) {
		object->owned = false;
		sim_release(&object->handed_over);
	}
	sim_release(&object->let_go);
	object->nr_users--;
	sim_wake(&objects);
}

static void leave_device(void)
{
	sim_release(&left_device);
	if (!--nr_entered && device_going)
		sim_wake(&nr_entered);
}

void call_end(struct op_call *call)
{
	for (unsigned int i = 0; i < call->nr_claims; i++)
		let_go(&call->claims[i]);
	if (call->result->live)
		sim_release(&call->result->handed_over);
	call->result->maker_ended = true;
	if (call->op->def->makes)
		sim_wake(call->result);
	if (call->entered)
		leave_device();
}

bool op_enter(struct op_call *call)
{
	if (!call->entered && !device_going) {
		call->entered = true;
		nr_entered++;
	}
	return call->entered;
}

static struct claim *find_claim(struct op_call *call,
				const struct object *object)
{
	for (unsigned int i = 0; i < call->nr_claims; i++)
		if (call->claims[i].object == object)
			return &call->claims[i];
	return NULL;
}

static bool can_claim(struct op_call *call, const struct object *object,
		      bool own)
{
	const struct claim *held = find_claim(call, object);

	if (own)
		return object->nr_users == (held ? 1 : 0);
	return held || !object->owned;
}

static bool can_claim_family(struct op_call *call, const struct object *object,
			     bool own)
{
	for (unsigned int i = 0; i < object->nr_parents; i++)
		if (!can_claim(call, object->parents[i], false))
			return false;
	return can_claim(call, object, own);
}

static void take_claim(struct op_call *call, struct object *object, bool own)
{
	struct claim *claim = find_claim(call, object);

	if (!claim) {
		if (call->nr_claims == MAX_CLAIMS)
			check_fail(FINDING_HARNESS_GAP, NULL,
				   "an operation claims over %d objects",
				   MAX_CLAIMS);
		claim = &call->claims[call->nr_claims++];
		*claim = (struct claim){ .object = object };
		object->nr_users++;
		sim_acquire(&object->handed_over);
	}
	if (own) {
		claim->owned = true;
		object->owned = true;
		sim_acquire(&object->let_go);
	}
}

enum claim_mode {
	CLAIM_SHARE,
	CLAIM_OWN,
	CLAIM_OWN_LAST,
};

static void *claim(struct op_call *call, struct object *object,
		   enum claim_mode mode)
{
	bool own = mode != CLAIM_SHARE;

	if (!op_enter(call))
		return NULL;
	for (;;) {
		if (!object->live)
			return NULL;
		if (can_claim_family(call, object, own) &&
		    !(mode == CLAIM_OWN_LAST && object->nr_children))
			break;
		if (!sim_wait_timeout(&objects, "an object's other users",
				      CLAIM_TIMEOUT))
			return NULL;
	}
	for (unsigned int i = 0; i < object->nr_parents; i++)
		take_claim(call, object->parents[i], false);
	take_claim(call, object, own);
	return object->data;
}

void *op_share(struct op_call *call, unsigned int arg)
{
	return claim(call, argument(call, arg), CLAIM_SHARE);
}

void *op_own(struct op_call *call, unsigned int arg)
{
	return claim(call, argument(call, arg), CLAIM_OWN);
}

void *op_own_last(struct op_call *call)
{
	return claim(call, argument(call, 0), CLAIM_OWN_LAST);
}

void op_make(struct op_call *call, void *data, int (*destroy)(void *object))
{
	struct object *object = call->result;

	/* Too late: what was left has been destroyed, or is being. */
	if (!op_enter(call)) {
		destroy(data);
		return;
	}
	object->made = true;
	object->live = true;
	object->data = data;
	object->destroy = destroy;
	object->older = newest;
	newest = object;
	object->nr_parents = call->nr_claims;
	object->parents = sim_scratch(MAX_CLAIMS * sizeof(*object->parents));
	for (unsigned int i = 0; i < call->nr_claims; i++) {
		object->parents[i] = call->claims[i].object;
		object->parents[i]->nr_children++;
	}
}

void op_name(const struct op_call *call, const void *address)
{
	heap_name(address, call->op->def->makes->prefix, call->op->label);
}

static int destroy(struct object *object)
{
	int ret = object->destroy(object->data);

	if (ret)
		return ret;
	object->live = false;
	for (unsigned int i = 0; i < object->nr_parents; i++)
		object->parents[i]->nr_children--;
	return 0;
}

int op_destroy(struct op_call *call)
{
	return op_own_last(call) ? destroy(argument(call, 0)) : OP_SKIPPED;
}

void op_make_handle(struct op_call *call, long handle)
{
	call->result->made = true;
	call->result->handle = handle;
}

long op_handle(const struct op_call *call, unsigned int arg)
{
	return argument(call, arg)->handle;
}

const struct object_type *op_type(const struct op_call *call, unsigned int arg)
{
	return argument(call, arg)->maker->def->makes;
}

static void destroy_left_over(struct object *object)
{
	const char *prefix = object->maker->def->makes->prefix;
	int ret;

	trace_note(NULL, "tears down %s%u", prefix, object->maker->label);
	ret = destroy(object);
	/* A driver may give up on its hardware after a long timeout. */
	if (ret && sim_has_stalled())
		sim_abandon();
	if (ret)
		check_fail(
			"destroy-failed", object->data,
			"with no fault and no user, destroying %s%u gives %d",
			prefix, object->maker->label, ret);
}

void world_destroy_objects(void)
{
	device_going = true;
	/* A second caller waits for the first, as for any other user. */
	while (nr_entered)
		sim_wait(&nr_entered, "the device's users", ACTOR_NONE);
	sim_acquire(&left_device);

	nr_entered++;
	destroying[sim_self()] = true;
	/* A child is always newer than its parents. */
	for (; newest; newest = newest->older)
		if (newest->live)
			destroy_left_over(newest);
	destroying[sim_self()] = false;
	leave_device();
}

bool objects_being_destroyed(void)
{
	return destroying[sim_self()];
}
