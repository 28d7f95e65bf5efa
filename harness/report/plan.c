// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Puts the steps and the places of a plan in the order of the trace. */
#include "program/print.h"
#include "report/plan_places.h"

/* run/world.c gives the actor init these units. */
static const char *const init_ops[] = { NULL, "add_link", "tear_down",
					"unplug" };
#define NR_INIT_STEPS 3

struct step {
	struct anchor at;
	unsigned int begins, ends;
	/* Steps count from 1, in the order in which they begin. */
	unsigned int number;
};

static struct step *step_at(struct step *steps, const struct plan *plan,
			    struct anchor at)
{
	const int index = program_op_index(plan->report->program, at);

	if (index >= 0)
		return &steps[NR_INIT_STEPS + index];
	if (at.actor == ACTOR_INIT && at.unit && at.unit <= NR_INIT_STEPS)
		return &steps[at.unit - 1];
	return NULL;
}

/* An operation may wait for its objects first, so it begins in the tree's code. */
static void find_steps(struct plan *plan, struct step *steps)
{
	for (unsigned int at = 0; at < plan->nr_events; at++) {
		const struct trace_event *event = &plan->events[at];
		struct step *step = step_at(steps, plan, event->when.at);
		const bool is_end = event->kind == TRACE_OP_END;

		if (!step || (is_end && *event->text && !step->number))
			continue;
		if (!step->number && (is_end || step->at.actor == ACTOR_INIT ||
				      plan_site(&event->when.stack).file)) {
			step->begins = at;
			step->number = 1;
			plan->begins_step[at] = true;
		}
		if (is_end)
			step->ends = at;
	}
}

static json_t *args_json(const struct program *program, const struct op *op)
{
	json_t *args = json_object();

	for_each_arg(i, op->def) {
		const struct arg_def *def = &op->def->args[i];
		const int value = op->args[i];
		const struct op *maker = &program->ops[value];
		json_t *arg = json_pack("{sb}", "is_default",
					value == arg_default(def));

		if (def->kind == ARG_NUMBER)
			json_object_set_new(arg, "number", json_integer(value));
		else if (def->kind == ARG_CHOICE)
			json_object_set_new(arg, "choice",
					    json_text(def->choices[value]));
		else if (value != ARG_ABSENT)
			json_object_set_new(
				arg, "object",
				json_sprintf("%s%u", maker->def->makes->prefix,
					     maker->label));
		json_object_set_new(args, def->name, arg);
	}
	return args;
}

static json_t *step_json(const struct plan *plan, const struct step *step)
{
	const struct program *program = plan->report->program;
	const int index = program_op_index(program, step->at);
	const struct op *op = &program->ops[index];
	const struct trace_event *end = step->ends == PLAN_NOWHERE ?
						NULL :
						&plan->events[step->ends];

	if (index < 0)
		return json_pack("{ss ss}", "task", "init", "op",
				 init_ops[step->at.unit]);
	return json_pack("{so ss so so so* so*}", "task",
			 json_text(program_actor_name(program, step->at.actor)),
			 "op", op->def->name, "text",
			 json_text(report_op(plan->report, step->at).text),
			 "args", args_json(program, op), "makes",
			 op->def->makes ?
				 json_sprintf("%s%u", op->def->makes->prefix,
					      op->label) :
				 NULL,
			 "result",
			 end && !*end->text ? json_integer(end->value) : NULL);
}

static json_t *places_json(const struct plan *plan)
{
	static const char *const types[] = { "delay", "late_start", "access",
					     "fault", "wide" };
	json_t *places = json_array();

	for (unsigned int i = 0; i < plan->nr_places; i++) {
		const struct plan_place *place = &plan->places[i];

		json_array_append_new(
			places,
			json_pack("{ss so si so si sb}", "type",
				  types[place->type], "file",
				  json_text(strchr(place->site.file, '/') + 1),
				  "line", place->site.line, "function",
				  json_text(place->site.function), "pass",
				  place->pass, "in_syscall",
				  runs_steps(place->in.actor)));
	}
	return places;
}

struct sequence {
	const struct plan *plan;
	json_t *steps, *actions;
	/* These have run, and the reproducer has not seen them stop. */
	actor_set unsettled;
	/* These wait at an access of a data race until the end. */
	actor_set parked;
};

static void act(struct sequence *sequence, const char *action,
		unsigned int number)
{
	json_array_append_new(sequence->actions,
			      json_pack("[si]", action, number));
}

static void settle(struct sequence *sequence)
{
	if (sequence->unsettled)
		act(sequence, "settle", 0);
	sequence->unsettled = 0;
}

static void start_step(struct sequence *sequence, struct step *step)
{
	json_array_append_new(sequence->steps, step_json(sequence->plan, step));
	step->number = json_array_size(sequence->steps);
	act(sequence, "start", step->number);
}

static bool is_action_at(const struct plan *plan, unsigned int at)
{
	for (unsigned int i = 0; i < plan->nr_places; i++)
		if (plan->places[i].released == at)
			return true;
	return plan->begins_step[at];
}

static void follow_event(struct sequence *sequence, unsigned int at,
			 struct step *step)
{
	const struct plan *plan = sequence->plan;
	const struct trace_event *event = &plan->events[at];
	const actor_set self = actor_bit(event->when.at.actor);
	const bool is_parked = sequence->parked & self;

	if (is_action_at(plan, at))
		settle(sequence);
	for (unsigned int i = 0; i < plan->nr_places; i++)
		if (plan->places[i].armed == at)
			act(sequence, "arm", i + 1);
	for (unsigned int i = 0; i < plan->nr_places; i++)
		if (plan->places[i].released == at)
			act(sequence, "release", i + 1);
	if (step && step->number && step->begins == at && !is_parked)
		start_step(sequence, step);
	if (!step || (step->number && step->begins <= at && at <= step->ends))
		sequence->unsettled |= self;
	if (step && step->number && step->ends == at && !is_parked) {
		act(sequence, "await_step", step->number);
		sequence->unsettled &= ~self;
	}
	for (unsigned int i = 0; i < plan->nr_places; i++) {
		const struct plan_place *place = &plan->places[i];

		if (place->reached != at || place->type == PLACE_FAULT)
			continue;
		act(sequence, "await_delay", i + 1);
		sequence->unsettled &= ~actor_bit(place->in.actor);
		if (place->type == PLACE_ACCESS)
			sequence->parked |= self;
	}
}

/* The trace goes on after a data race or a warning, but the plan need not. */
static unsigned int events_that_matter(const struct report *report)
{
	const struct finding *finding = report->finding;
	unsigned int count = report->result->nr_events;

	while (finding && finding->is_survivable && count &&
	       report->result->events[count - 1].when.step >
		       finding->parties[0].when.step)
		count--;
	return count;
}

/* The link is there before any task begins, and each later step of init follows the last. */
static void order_init_steps(struct plan *plan, struct step *steps)
{
	unsigned int first_task = 0;

	while (first_task < plan->nr_events - 1 &&
	       !actor_is_task(plan->events[first_task].when.at.actor))
		first_task++;
	steps[0].ends = PLAN_NOWHERE;
	for (unsigned int at = 0; at < plan->nr_events; at++) {
		const struct anchor here = plan->events[at].when.at;

		if (here.actor == ACTOR_INIT && here.unit == 1 &&
		    at < first_task)
			steps[0].ends = at;
		if (here.actor == ACTOR_INIT && here.unit == 2 &&
		    steps[2].number)
			steps[1].ends = at;
	}
}

json_t *plan_json(const struct report *report)
{
	const unsigned int nr_steps = NR_INIT_STEPS + report->program->nr_ops;
	struct step *steps = allocate(nr_steps, sizeof(*steps));
	struct plan plan = { .report = report,
			     .events = report->result->events,
			     .nr_events = events_that_matter(report),
			     .needs = json_array() };
	struct sequence sequence = { .plan = &plan,
				     .steps = json_array(),
				     .actions = json_array() };

	plan.begins_step = allocate(plan.nr_events + 1, sizeof(bool));
	for (unsigned int i = 0; i < nr_steps; i++)
		steps[i] = (struct step){
			.at = i < NR_INIT_STEPS ?
				      (struct anchor){ ACTOR_INIT, i + 1 } :
				      program_op_anchor(report->program,
							i - NR_INIT_STEPS),
			.ends = PLAN_NOWHERE,
		};
	find_steps(&plan, steps);
	order_init_steps(&plan, steps);
	plan_find_places(&plan);
	for (unsigned int at = 0; at < plan.nr_events; at++)
		follow_event(&sequence, at,
			     step_at(steps, &plan, plan.events[at].when.at));
	free(plan.begins_step);
	free(steps);
	return json_pack("{so so so so ss*}", "steps", sequence.steps, "places",
			 places_json(&plan), "actions", sequence.actions,
			 "needs", plan.needs, "kind",
			 report->finding ? plan_kind(report->finding) : NULL);
}
