// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/print.h"
#include "sim/strategy.h"

/* Writes each of several strings. */
#define write_texts(out, ...) \
	write_list(out, (const char *[]){ __VA_ARGS__, NULL })

static void write_list(struct writer *out, const char *const *texts)
{
	while (*texts)
		write_text(out, *texts++);
}

void program_write_object(struct writer *out, const struct op *maker)
{
	write_text(out, maker->def->makes->prefix);
	write_number(out, maker->label);
}

static void write_setting(struct writer *out, const struct arg_def *arg,
			  int value)
{
	write_texts(out, " ", arg->name, "=");
	if (arg->kind == ARG_CHOICE)
		write_text(out, arg->choices[value]);
	else
		write_number(out, value);
}

void program_write_op(struct writer *out, const struct program *program,
		      const struct op *op)
{
	if (op->def->makes) {
		program_write_object(out, op);
		write_text(out, " = ");
	}
	write_text(out, op->def->name);
	for_each_arg(i, op->def) {
		const struct arg_def *arg = &op->def->args[i];

		if (op->args[i] == arg_default(arg))
			continue;
		if (arg->kind != ARG_OBJECT) {
			write_setting(out, arg, op->args[i]);
			continue;
		}
		if (i)
			write_texts(out, " ", arg->name, "=");
		else
			write_char(out, ' ');
		program_write_object(out, &program->ops[op->args[i]]);
	}
}

void program_write_anchor(struct writer *out, const struct program *program,
			  struct anchor anchor)
{
	write_text(out, program_actor_name(program, anchor.actor));
	if (anchor.unit) {
		write_char(out, ':');
		write_number(out, anchor.unit);
	}
}

static void write_nth(struct writer *out, unsigned int nth)
{
	if (nth == 1)
		return;
	write_text(out, " nth=");
	write_number(out, nth);
}

void program_write_fault(struct writer *out, const struct program *program,
			 const struct fault *fault)
{
	write_texts(out, "fault ", fault->site->name);
	if (fault->in.actor != ACTOR_NONE) {
		write_text(out, " in ");
		program_write_anchor(out, program, fault->in);
	}
	write_nth(out, fault->nth);
	if (fault->sticky)
		write_text(out, " sticky");
}

static void write_switch(struct writer *out, const struct program *program,
			 const struct sim_switch *sw)
{
	write_text(out, "switch in ");
	program_write_anchor(out, program, sw->in);
	write_texts(out, " before ", sim_point_name(sw->point));
	write_nth(out, sw->nth);
	write_texts(out, " to ", program_actor_name(program, sw->to));
}

static void write_device(struct writer *out, const struct program *program)
{
	const struct vocabulary *words = vocabulary();
	bool started = false;

	for (unsigned int i = 0; i < words->nr_device_options; i++) {
		const struct arg_def *arg = &words->device_options[i]->arg;

		if (program->device[i] == arg->fallback)
			continue;
		if (!started)
			write_text(out, "device");
		started = true;
		write_setting(out, arg, program->device[i]);
	}
	if (started)
		write_text(out, "\n");
}

static void write_task(struct writer *out, const struct program *program,
		       const struct task *task)
{
	write_texts(out, "\ntask ", task->name);
	for (unsigned int i = 0; i < task->nr_ops; i++) {
		write_text(out, "\n  ");
		program_write_op(out, program,
				 &program->ops[task->first_op + i]);
	}
	write_text(out, "\n");
}

static void write_faults_and_schedule(struct writer *out,
				      const struct program *program)
{
	const struct schedule *schedule = &program->schedule;

	if (program->nr_faults || schedule->strategy || schedule->nr_switches)
		write_text(out, "\n");
	for (unsigned int i = 0; i < program->nr_faults; i++) {
		program_write_fault(out, program, &program->faults[i]);
		write_text(out, "\n");
	}
	if (schedule->strategy) {
		write_texts(out, "schedule ",
			    sim_strategy_name(schedule->strategy));
		if (schedule_is_seeded(schedule) || schedule->seed) {
			write_text(out, " seed=");
			write_number(out, schedule->seed);
		}
		write_text(out, "\n");
	}
	for (unsigned int i = 0; i < schedule->nr_switches; i++) {
		write_switch(out, program, &schedule->switches[i]);
		write_text(out, "\n");
	}
}

size_t program_print(const struct program *program,
		     const struct program_header *header, char *text,
		     size_t size)
{
	struct writer out = { .text = text, .size = size };

	write_text(&out, "cqfuzz ");
	write_number(&out, PROGRAM_VERSION);
	write_text(&out, "\n");
	if (header)
		program_header_write(&out, header);
	if (program->target)
		write_texts(&out, "target ", program->target->name, "\n");
	write_device(&out, program);
	for (unsigned int i = 0; i < program->nr_tasks; i++)
		write_task(&out, program, &program->tasks[i]);
	write_faults_and_schedule(&out, program);
	return writer_finish(&out);
}
