// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Writes the part of a reproducer that is its own: the tasks, and their order. */
#include "command/front/export.h"
#include "command/front/step_call.h"

#define LICENCE "// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause\n"

struct reproducer {
	struct export *export;
	struct step_scope scope;
	/* These are the lines of run_step() in the module, and those of repro.c. */
	struct strings cases, code;
	int nr_steps;
};

static bool is_op(const json_t *step, const char *name)
{
	return !strcmp(text_of(step, "op"), name);
}

static bool has_fault_in_probe(const json_t *plan)
{
	const json_t *first = json_array_get(json_object_get(plan, "actions"),
					     0);
	const json_t *place = json_array_get(
		json_object_get(plan, "places"),
		json_integer_value(json_array_get(first, 1)) - 1);

	return place &&
	       !strcmp(json_string_value(json_array_get(first, 0)), "arm") &&
	       !strcmp(text_of(place, "type"), "fault");
}

static const char *in_kernel(struct reproducer *reproducer, int number,
			     const char *call)
{
	strings_add(&reproducer->cases,
		    format("\tcase %d:\n\t\treturn %s;", number, call));
	return format("in_kernel(%d)", number);
}

static const char *init_call(struct reproducer *reproducer, const json_t *plan,
			     const json_t *step)
{
	/* A consumer in the tree may have a teardown of its own. */
	const char *leave = format("leave_%s",
				   export_consumer(reproducer->export) ?: "");
	struct strings calls = { 0 };

	if (is_op(step, "add_link"))
		return format("add_link%s(\"%s\")",
			      has_fault_in_probe(plan) ? "_twice" : "",
			      text_of(plan, "provider"));
	if (is_op(step, "unplug"))
		return "op_unplug()";
	if (reproducer->cases.count)
		strings_add(&calls,
			    in_kernel(reproducer, number_of(step, "number"),
				      "destroy_all()"));
	if (template_find(&reproducer->scope.templates[SPACE_USER], leave))
		strings_add(&calls, format("%s()", leave));
	else if (json_object_size(reproducer->scope.variables[SPACE_USER]))
		strings_add(&calls, "close_files()");
	return calls.count ? strings_join(&calls, " ?: ") : "0";
}

static const char *task_call(struct reproducer *reproducer, json_t *plan,
			     json_t *step)
{
	struct export *export = reproducer->export;
	const struct step_call call = step_call(&reproducer->scope, step);
	const char *text = text_of(step, "text");

	if (call.problem || call.ignored.count)
		json_object_set_new(plan, "is_inexact", json_true());
	if (call.problem) {
		strings_add(
			&export->needs,
			format("\"%s\" is left out, as the reproducer has no call for %s.",
			       text, call.problem));
		return NULL;
	}
	if (call.ignored.count)
		strings_add(&export->differences,
			    format("\"%s\" does without %s.", text,
				   strings_join(&call.ignored, " and ")));
	return call.space == SPACE_KERNEL ?
		       in_kernel(reproducer, number_of(step, "number"),
				 call.text) :
		       call.text;
}

/* A run that ended at its finding has no teardown, which the real one still needs. */
static void complete_steps(json_t *plan)
{
	json_t *steps = json_object_get(plan, "steps"), *step;
	size_t count = 0, i;

	json_array_foreach(steps, i, step)
		count += !json_object_get(step, "args");
	if (count < 2)
		json_array_append_new(steps,
				      json_pack("{ss ss}", "task", "init", "op",
						"tear_down"));
	if (count < 3)
		json_array_append_new(steps, json_pack("{ss ss}", "task",
						       "init", "op", "unplug"));
}

/* Gives each step a number, and the "call" that carries it out unless there is none. */
static void translate_steps(struct reproducer *reproducer, json_t *plan)
{
	json_t *step;
	size_t i;

	complete_steps(plan);
	json_array_foreach(json_object_get(plan, "steps"), i, step) {
		const char *call;

		json_object_set_new(step, "number",
				    json_integer(++reproducer->nr_steps));
		call = json_object_get(step, "args") ?
			       task_call(reproducer, plan, step) :
			       init_call(reproducer, plan, step);
		if (call)
			json_object_set_new(step, "call", json_text(call));
	}
}

static bool is_vital(const json_t *step)
{
	return is_op(step, "add_link") ||
	       (text_of(step, "makes") && json_object_get(step, "result") &&
		number_of(step, "result") >= 0);
}

static const char *step_line(const json_t *step, const char *macro)
{
	const char *call = text_of(step, "call");

	return format("\t%s%s(%d, %s);%s", is_vital(step) ? "VITAL_" : "",
		      macro, number_of(step, "number"), call,
		      strstr(call, "in_kernel") && text_of(step, "text") ?
			      format(" /* %s */", text_of(step, "text")) :
			      "");
}

/* A task may have any name, so its function has a number. Returns their count. */
static unsigned int add_tasks(struct reproducer *reproducer, json_t *steps)
{
	struct strings tasks = { 0 };
	json_t *step;
	size_t i;

	json_array_foreach(steps, i, step)
		if (!strings_have(&tasks, text_of(step, "task")))
			strings_add(&tasks, text_of(step, "task"));
	for (unsigned int task = 0; task < tasks.count; task++) {
		strings_add(&reproducer->code,
			    format("static void *task_%u(void *unused)\n{",
				   task));
		json_array_foreach(steps, i, step)
			if (text_of(step, "call") &&
			    !strcmp(text_of(step, "task"), tasks.items[task]))
				strings_add(&reproducer->code,
					    step_line(step, "STEP"));
		strings_add(&reproducer->code, "\treturn NULL;\n}\n");
	}
	return tasks.count;
}

static const char *arm_line(const json_t *place, int number)
{
	const bool is_exact =
		json_is_true(json_object_get(place, "in_syscall"));
	const char *word = export_place_word(place);
	const char *function = format("arm_%s", word);

	if (!strcmp(text_of(place, "type"), "late_start"))
		function = "arm_late_start";
	return format("\t%s(%d, %s); /* in %s() */", function, number,
		      format(is_exact || !strcmp(word, "pause") ? "%d" :
								  "roughly(%d)",
			     number_of(place, "pass")),
		      text_of(place, "function"));
}

/* Without a delay, the simulator has let each step run until it slept. */
static void add_scheduling(struct reproducer *reproducer, const json_t *plan)
{
	unsigned int attempts = 0;
	bool has_delay = false;
	json_t *place;
	size_t i;

	json_array_foreach(json_object_get(plan, "places"), i, place) {
		has_delay |= !strcmp(export_place_word(place), "delay");
		if (!strcmp(export_place_word(place), "pause"))
			attempts |= 1U << number_of(place, "pass");
	}
	if (!has_delay)
		strings_add(&reproducer->code, "\tshare_one_cpu();");
	else if (export_can_share_cpu(plan))
		strings_add(&reproducer->code,
			    format("\tif (attempt == %d)\n\t\tshare_one_cpu();",
				   EXPORT_VARIED_ATTEMPTS));
	if (attempts)
		strings_add(&reproducer->code,
			    format("\tpause_in_attempts(%#x);", attempts));
}

static void add_action(struct reproducer *reproducer, const json_t *plan,
		       const char *verb, int number)
{
	json_t *step = json_array_get(json_object_get(plan, "steps"),
				      number - 1);
	const char **last = &reproducer->code.items[reproducer->code.count - 1];
	const bool is_on_step = !strcmp(verb, "start") ||
				!strcmp(verb, "await_step");

	if (is_on_step && !text_of(step, "call"))
		return;
	if (is_on_step)
		json_object_set_new(step, verb, json_true());
	if (!strcmp(verb, "arm"))
		strings_add(
			&reproducer->code,
			arm_line(json_array_get(json_object_get(plan, "places"),
						number - 1),
				 number));
	else if (!strcmp(verb, "await_step") &&
		 !strcmp(*last, format("\tstart(%d);", number)))
		*last = format("\trun(%d);", number);
	else
		strings_add(&reproducer->code,
			    number ? format("\t%s(%d);", verb, number) :
				     format("\t%s();", verb));
}

static void add_main(struct reproducer *reproducer, json_t *plan)
{
	json_t *steps = json_object_get(plan, "steps"), *each;
	const unsigned int nr_tasks = add_tasks(reproducer, steps);
	size_t i;

	strings_add(&reproducer->code,
		    "int main(int argc, char **argv)\n{\n\tset_up(argv[1]);");
	add_scheduling(reproducer, plan);
	for (unsigned int task = 0; task < nr_tasks; task++)
		strings_add(&reproducer->code,
			    format("\tspawn(task_%u);", task));
	json_array_foreach(json_object_get(plan, "actions"), i, each)
		add_action(reproducer, plan,
			   json_string_value(json_array_get(each, 0)),
			   (int)json_integer_value(json_array_get(each, 1)));
	add_action(reproducer, plan, "settle", 0);
	if (!strcmp(export_detector(reproducer->export), "kcsan"))
		add_action(reproducer, plan, "release_under_kcsan", 0);
	if (json_array_size(json_object_get(plan, "places")))
		add_action(reproducer, plan, "release_all", 0);
	/* Tasks may be left waiting for an event, which only the teardown brings. */
	json_array_foreach(steps, i, each) {
		if (json_object_get(each, "args") ||
		    json_object_get(each, "await_step"))
			continue;
		if (!json_object_get(each, "start")) {
			add_action(reproducer, plan, "settle", 0);
			add_action(reproducer, plan, "start", (int)i + 1);
		}
		add_action(reproducer, plan, "await_step", (int)i + 1);
	}
	strings_add(&reproducer->code, "\treturn 0;\n}\n");
}

/* Returns whether the program changes the links, which the next one then needs anew. */
static bool add_program(struct reproducer *reproducer, json_t *plan,
			size_t index)
{
	bool changes_links = false;
	json_t *step;
	size_t i;

	strings_add(&reproducer->code,
		    format("static void program_%zu(void)\n{", index));
	json_array_foreach(json_object_get(plan, "steps"), i, step) {
		const char *call = text_of(step, "call");

		if (!call || (!json_object_get(step, "args") &&
			      !is_op(step, "tear_down")))
			continue;
		strings_add(&reproducer->code, step_line(step, "RESULT"));
		changes_links |=
			strstr(template_find(&reproducer->scope.templates[SPACE_USER], format("op_%s", text_of(step, "op"))) ?:
				       "",
			       "shell(") ||
			is_op(step, "fatal_error");
	}
	strings_add(&reproducer->code, "}\n");
	return changes_links;
}

static void add_programs(struct reproducer *reproducer)
{
	const char *provider = text_of(export_plan(reproducer->export),
				       "provider");
	struct strings main = { 0 };
	bool needs_link = true;
	json_t *plan;
	size_t i;

	strings_add(&main, "int main(void)\n{");
	json_array_foreach(reproducer->export->plans, i, plan) {
		reproducer->scope.suffix = format("_%zu", i);
		translate_steps(reproducer, plan);
		if (json_object_get(plan, "is_inexact"))
			continue;
		if (needs_link)
			strings_add(
				&main,
				format("\tremove_links();\n\tadd_link(\"%s\");",
				       provider));
		needs_link = add_program(reproducer, plan, i);
		strings_add(&main, format("\trun_apart(program_%zu);", i));
	}
	strings_add_all(&reproducer->code, main.items);
	strings_add(&reproducer->code, "\treturn op_unplug(), 0;\n}\n");
}

static void write_source(struct reproducer *reproducer, enum space space,
			 const char *name, const char *about, const char *code)
{
	FILE *out = export_open_file(reproducer->export, name);
	const char *variable, *variables = "";
	json_t *type;

	json_object_foreach(reproducer->scope.variables[space], variable, type)
		variables = format("%sstatic %s%s;\n", variables,
				   json_string_value(type), variable);
	fprintf(out, LICENCE "/* %s Begin at the end. */\n", about);
	template_write(out, &reproducer->scope.templates[space],
		       format("%s%s%s", variables, *variables ? "\n" : "",
			      code));
	export_close_file(out);
}

void export_write_reproducer(struct export *export)
{
	struct reproducer reproducer = {
		.export = export,
		.scope = { .variables = { json_object(), json_object() },
			   .suffix = "" }
	};
	const char *provider = text_of(export_plan(export), "provider");

	template_open(&reproducer.scope.templates[SPACE_USER], "user",
		      provider);
	template_open(&reproducer.scope.templates[SPACE_KERNEL], "kernel",
		      provider);
	if (export->options->results) {
		add_programs(&reproducer);
	} else {
		translate_steps(&reproducer, export_plan(export));
		add_main(&reproducer, export_plan(export));
	}
	write_source(&reproducer, SPACE_USER, "repro.c",
		     "This runs numbered steps in threads, in a set order.",
		     strings_join(&reproducer.code, "\n"));
	if (reproducer.cases.count)
		write_source(
			&reproducer, SPACE_KERNEL, "repro_module.c",
			"These are the steps of repro.c that a kernel consumer takes.",
			format("static long run_step(unsigned long step)\n{\n\tswitch (step) {\n%s\n\t}\n\treturn -EINVAL;\n}\n",
			       strings_join(&reproducer.cases, "\n")));
}
