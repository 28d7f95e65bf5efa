// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/conflicts.h"

#include <math.h>

#include "base/random.h"
#include "base/text.h"
#include "program/edit.h"
#include "search/libfuzzer/costs.h"
#include "search/libfuzzer/novelty.h"
#include "search/libfuzzer/tuning.h"

#define NR_SLOTS (1U << 17)
#define NR_COUNTS (1U << 20)
#define MAX_USES 64
#define MAX_FIELDS_PER_PATH 4
#define SAMPLE_SIZE 128
/* Few programs have an operation overlap the work that another has left running. */
#define DEFERRED_DISCOUNT 2
/* A maker that takes no step goes between two steps, as may its own makers. */
#define RANKS_PER_STEP 8

struct use {
	struct touch touch;
	struct example example;
	const struct op_def *def;
	uint64_t kind;
};

/* These are the uses of one field, in the blocks of one origin. */
struct users {
	struct use *uses;
	unsigned int count;
	bool has_conflict;
};

/* Fields that clash here share their users, which only costs a few rounds. */
static struct users all_users[NR_SLOTS], *contested[NR_SLOTS];
static unsigned int nr_contested;

/* An operation waits for the makers of its arguments, so it cannot meet them. */
static bool waits_for(const struct op_def *user, const struct op_def *maker)
{
	for_each_object_arg(i, user)
		if (user->args[i].type == maker->makes)
			return true;
	return false;
}

static bool can_meet(const struct use *victim, const struct use *rival)
{
	const struct touch *first = &victim->touch, *second = &rival->touch;

	if (WATCHES_FOR_RACES && first->locks & second->locks)
		return false;
	return (first->writes || second->writes) && !second->is_fresh &&
	       !(first->is_fresh && waits_for(rival->def, victim->def));
}

static void place_op(struct edit *edit, const struct footprint *footprint,
		     int index, unsigned int rank)
{
	const struct op *op = &edit->program->ops[index];
	struct place *place = &edit->places[index];

	if (place->task != TASK_DROPPED && place->rank <= rank)
		return;
	*place = (struct place){ 0, rank };
	for_each_object_arg(i, op->def)
		if (op->args[i] != ARG_ABSENT && rank % RANKS_PER_STEP != 1 &&
		    !footprint->last_steps[op->args[i]])
			place_op(edit, footprint, op->args[i], rank - 1);
}

/*
 * Puts all operations into one task, in the order in which they ended. Under any schedule,
 * each then finds much the state that it found in this run.
 */
static struct kept keep_in_line(const struct program *program,
				unsigned int cost,
				const struct footprint *footprint,
				struct edit *edit)
{
	static struct program line;

	program_copy(&line, program);
	schedule_init(&line.schedule);
	edit_begin(edit, &line);
	edit_drop_from(edit, 0);
	for (int i = 0; i < (int)line.nr_ops; i++)
		if (footprint->last_steps[i])
			place_op(edit, footprint, i,
				 footprint->last_steps[i] * RANKS_PER_STEP);
	edit_commit(edit);
	program_remove_empty_tasks(&line);
	return kept_copy(&line, cost);
}

static struct users *users_of(const struct touch *touch)
{
	return &all_users[random_mix(random_mix((uint64_t)touch->origin << 32 |
						touch->field.size) +
				     touch->field.offset) %
			  NR_SLOTS];
}

/* A loop over an array would make a field of each element, with the same conflicts. */
static bool is_in_loop(const struct touch *touch)
{
	static uint8_t nr_fields[NR_COUNTS];
	uint8_t *count = &nr_fields[random_mix((uint64_t)touch->origin << 32 |
					       touch->path) %
				    NR_COUNTS];

	if (*count == MAX_FIELDS_PER_PATH)
		return true;
	++*count;
	return false;
}

/* Returns the index for @touch's example, or MAX_USES if it has one as cheap, or no room. */
static unsigned int index_for(const struct users *users,
			      const struct touch *touch, unsigned int cost)
{
	for (unsigned int i = 0; i < users->count; i++)
		if (users->uses[i].touch.path == touch->path)
			return cost < users->uses[i].example.input.cost / 4 *
						       3 ?
				       i :
				       MAX_USES;
	return is_in_loop(touch) ? MAX_USES : users->count;
}

static void set_use(struct users *users, unsigned int index, struct use use)
{
	if (index == users->count)
		users->uses = reallocate(users->uses, ++users->count,
					 sizeof(use));
	users->uses[index] = use;
	for (unsigned int i = 0; !users->has_conflict && i < users->count;
	     i++) {
		users->has_conflict = can_meet(&users->uses[i], &use) ||
				      can_meet(&use, &users->uses[i]);
		if (users->has_conflict)
			contested[nr_contested++] = users;
	}
}

void conflicts_learn(const struct program *program, unsigned int cost,
		     const struct footprint *footprint)
{
	static struct edit edit;
	struct kept input = { 0 };

	for (unsigned int i = 0; i < footprint->nr_touches; i++) {
		const struct touch *touch = &footprint->touches[i];
		const struct op *op = &program->ops[touch->op];
		struct users *users = users_of(touch);
		const unsigned int index = index_for(users, touch, cost);

		if (index == MAX_USES)
			continue;
		if (!input.parts)
			input = keep_in_line(program, cost, footprint, &edit);
		if (edit.new_index[touch->op] != ARG_ABSENT)
			set_use(users, index,
				(struct use){
					*touch,
					{ input, edit.new_index[touch->op] },
					op->def,
					op_kind(op) });
	}
}

static uint8_t *times_picked(uint64_t victim, uint64_t rival)
{
	static uint8_t counts[NR_COUNTS];

	return &counts[random_mix(random_mix(victim) + rival) % NR_COUNTS];
}

struct candidate {
	const struct users *users;
	const struct use *victim, *rival;
	/* These count the picks of the same kinds of operation, and of the same paths. */
	uint8_t *kinds, *paths;
	double price;
};

static const struct use *any_use(const struct users *users, struct rng *rng)
{
	return &users->uses[rng_below(rng, users->count)];
}

/* Replaces @best with the candidate of these three, if that is cheaper. */
static void consider(struct candidate *best, const struct users *users,
		     const struct use *victim, const struct use *rival)
{
	struct candidate this = { .users = users,
				  .victim = victim,
				  .rival = rival };

	if (!can_meet(victim, rival))
		return;
	this.kinds = times_picked(victim->kind, rival->kind);
	this.paths = times_picked(victim->touch.path, ~rival->touch.path);
	this.price = sqrt(users->count) * (1 + *this.kinds) *
		     (1 + *this.paths) * (1 + *this.paths) *
		     (costs_usual() + victim->example.input.cost +
		      rival->example.input.cost) /
		     (victim->touch.is_deferred ? DEFERRED_DISCOUNT : 1);
	if (!best->users || this.price < best->price)
		*best = this;
}

static void take(struct conflict *conflict, const struct candidate *taken)
{
	*taken->kinds += *taken->kinds < UINT8_MAX;
	*taken->paths += *taken->paths < UINT8_MAX;
	conflict->rivals[conflict->nr_rivals++] = taken->rival->example;
}

/* Several rivals in one window cost little more than one, as the set-up is the same. */
static bool take_another(struct conflict *conflict,
			 const struct candidate *first, struct rng *rng)
{
	struct candidate best = { 0 };

	for (unsigned int i = 0; i < SAMPLE_SIZE / 16; i++)
		consider(&best, first->users, first->victim,
			 any_use(first->users, rng));
	if (!best.users || *best.paths >= *first->paths)
		return false;
	take(conflict, &best);
	return true;
}

bool conflicts_pick(struct conflict *conflict, uint64_t seed)
{
	struct candidate best = { 0 };
	struct rng rng;

	rng_seed(&rng, seed);
	for (unsigned int i = 0; nr_contested && i < SAMPLE_SIZE; i++) {
		const struct users *users =
			contested[rng_below(&rng, nr_contested)];
		const struct use *victim = any_use(users, &rng);

		consider(&best, users, victim, any_use(users, &rng));
	}
	if (!best.users)
		return false;
	*conflict = (struct conflict){ .victim = best.victim->example,
				       .field = best.victim->touch.field };
	take(conflict, &best);
	while (conflict->nr_rivals < CONFLICT_MAX_RIVALS &&
	       take_another(conflict, &best, &rng))
		;
	return true;
}
