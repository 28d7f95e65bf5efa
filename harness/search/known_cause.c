// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/known_cause.h"

#include <ctype.h>
#include <err.h>
#include <fnmatch.h>
#include <string.h>

#include "check/blocks.h"
#include "check/fault_plan.h"
#include "check/source_text.h"
#include "check/symbols.h"
#include "search/step_log.h"

#define STATEMENT_MAX_LINES 4
#define STATEMENT_MAX_BYTES 512
/* These size two hash tables, and are primes. */
#define NR_ANSWERS 65521
#define NR_TRIED 251

/* Users' patches reformat code, so blanks and line breaks are left out. */
static void read_statement(const struct frame *frame,
			   char statement[STATEMENT_MAX_BYTES])
{
	size_t length = 0;
	int open = 0;

	for (unsigned int i = 0; i < STATEMENT_MAX_LINES && (!i || open > 0);
	     i++) {
		for (const char *c =
			     source_line(frame->file, frame->line + i) ?: "";
		     *c && length < STATEMENT_MAX_BYTES - 1; c++) {
			open += (*c == '(') - (*c == ')');
			if (!isspace((unsigned char)*c))
				statement[length++] = *c;
		}
	}
	statement[length] = '\0';
}

static bool statement_has(const struct frame *frame,
			  const struct known_words *texts)
{
	char statement[STATEMENT_MAX_BYTES];
	static bool warned;

	if (!source_line(frame->file, 1)) {
		if (!warned)
			warnx("cannot read %s, so the known list matches any statement there",
			      frame->file);
		warned = true;
		return true;
	}
	read_statement(frame, statement);
	for (unsigned int i = 0; i < texts->count; i++)
		if (strstr(statement, texts->items[i]))
			return true;
	return false;
}

static bool frame_is_at(const struct frame *frame,
			const struct known_place *place)
{
	for (unsigned int i = 0; i < place->functions.count; i++)
		if (!fnmatch(place->functions.items[i], frame->function, 0))
			return !place->texts.count ||
			       statement_has(frame, &place->texts);
	return false;
}

/* A search asks the same questions again for each race, so the answers are kept. */
static bool pc_is_at(uintptr_t pc, const struct known_place *place)
{
	static struct answer {
		uintptr_t pc;
		const struct known_place *place;
		bool is_at;
	} answers[NR_ANSWERS];
	struct answer *answer =
		&answers[(pc * 31 + (uintptr_t)place / 8) % NR_ANSWERS];

	if (answer->pc != pc || answer->place != place) {
		const struct call_stack stack = { 1, { pc } };
		struct frame frames[SYMBOLS_MAX_FRAMES];
		unsigned int depth = symbols_expand(&stack, frames);

		*answer = (struct answer){ pc, place, false };
		while (depth-- && !answer->is_at)
			answer->is_at = frame_is_at(&frames[depth], place);
	}
	return answer->is_at;
}

static bool stack_fits(const struct known_condition *condition,
		       const struct call_stack *stack)
{
	for (unsigned int i = 0; i < condition->nr_places; i++) {
		unsigned int depth = 0;

		while (depth < stack->depth &&
		       !pc_is_at(stack->pcs[depth], &condition->places[i]))
			depth++;
		if (depth == stack->depth)
			return false;
	}
	return true;
}

/* The step of a race's earlier read is unknown, and that of a write may be. */
static bool party_fits(const struct known_condition *condition,
		       const struct finding_party *party)
{
	return (condition->access == ACCESS_UNKNOWN ||
		condition->access == party->access) &&
	       stack_fits(condition, &party->when.stack) &&
	       (!condition->locked || !party->when.step ||
		step_log_held_spinlock(&party->when));
}

/* Bit n of @taken is set if an earlier condition has claimed party n. */
static bool assign_parties(const struct known_condition *condition,
			   const struct finding *finding, unsigned int taken)
{
	while (condition && condition->kind != CONDITION_PARTY)
		condition = condition->next;
	if (!condition)
		return true;
	for (unsigned int i = 0; i < finding->nr_parties; i++) {
		if (!party_fits(condition, &finding->parties[i]))
			continue;
		if (condition->negated)
			return false;
		if (!(taken & 1U << i) &&
		    assign_parties(condition->next, finding, taken | 1U << i))
			return true;
	}
	return condition->negated &&
	       assign_parties(condition->next, finding, taken);
}

bool known_parties_fit(const struct known_condition *conditions,
		       const struct finding *finding)
{
	return assign_parties(conditions, finding, 0);
}

static bool has_struck(const struct known_condition *condition)
{
	unsigned int count;
	const struct fault_strike *strikes = faults_strikes(&count);

	while (count--)
		if (!fnmatch(condition->pattern, strikes[count].site->name,
			     0) &&
		    stack_fits(condition, &strikes[count].when.stack))
			return true;
	return false;
}

bool known_faults_fit(const struct known_condition *conditions)
{
	for (const struct known_condition *c = conditions; c; c = c->next)
		if (c->kind == CONDITION_FAULT && c->nr_places &&
		    has_struck(c) == c->negated)
			return false;
	return true;
}

/* A freed block keeps its contents, as the heap never reuses one in a run. */
static bool points_to(const struct heap_block *from,
		      const struct heap_block *to)
{
	const uintptr_t *words = (const uintptr_t *)from->start;

	for (size_t i = 0; i < from->size / sizeof(*words); i++)
		if (words[i] - to->start < to->size)
			return true;
	return false;
}

/* What an actor did after it freed the memory cannot have made that free safe. */
static bool follows_own_free(const struct logged_step *step,
			     const struct heap_block *victim)
{
	return victim && victim->freed &&
	       step->when.at.actor == victim->freed_at->at.actor &&
	       step->when.step > victim->freed_at->step;
}

static const struct known_condition *
step_condition(const struct known_condition *condition)
{
	while (condition && condition->kind != CONDITION_STEP)
		condition = condition->next;
	return condition;
}

/*
 * Goes back in time from the finding. The list of conditions runs from an
 * entry's last line to its first, so it is read in the same direction.
 */
static bool steps_fit_on(const struct known_condition *last,
			 const struct heap_block *block,
			 const struct heap_block *victim)
{
	unsigned int count;
	const struct logged_step *steps = step_log(&count);
	const struct known_condition *rest = last;

	while (rest && count--) {
		const struct logged_step *step = &steps[count];

		if (heap_block_at(step->object) != block ||
		    follows_own_free(step, victim))
			continue;
		for (const struct known_condition *each = rest; each;
		     each = step_condition(each->next)) {
			const bool fits = each->point == step->point &&
					  stack_fits(each, &step->when.stack);

			if (fits && each->negated) {
				/* Unless the run's end is at fault, earlier steps may do. */
				if (last->negated)
					return false;
				rest = last;
				break;
			}
			if (fits)
				rest = step_condition(each->next);
			if (!each->negated)
				break;
		}
	}
	while (rest && rest->negated)
		rest = step_condition(rest->next);
	return !rest;
}

static bool is_related(const struct heap_block *block,
		       const struct heap_block *victim)
{
	return !victim || block == victim || points_to(block, victim) ||
	       points_to(victim, block);
}

/* Returns the block near which the steps must be, or NULL if any will do. */
static const struct heap_block *victim_of(
	const struct known_condition *condition, const struct finding *finding)
{
	for (; condition; condition = condition->next)
		if (condition->kind == CONDITION_STEPS_ANYWHERE)
			return NULL;
	return heap_block_at(finding->address);
}

bool known_steps_fit(const struct known_condition *conditions,
		     const struct finding *finding)
{
	const struct known_condition *last = step_condition(conditions),
				     *needed = last;
	const struct heap_block *victim = victim_of(conditions, finding);
	const struct heap_block *tried[NR_TRIED] = { 0 };
	unsigned int count;
	const struct logged_step *steps = step_log(&count);

	while (needed && needed->negated)
		needed = step_condition(needed->next);
	if (!needed)
		return steps_fit_on(last, victim, victim);
	/* Only a block that has had one of the steps is worth a closer look. */
	while (count--) {
		const struct heap_block *block;

		if (steps[count].point != needed->point ||
		    !stack_fits(needed, &steps[count].when.stack))
			continue;
		block = heap_block_at(steps[count].object);
		if (!block || tried[block->start % NR_TRIED] == block)
			continue;
		tried[block->start % NR_TRIED] = block;
		if (is_related(block, victim) &&
		    steps_fit_on(last, block, victim))
			return true;
	}
	return false;
}
