// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Whole programs on the reference core: what each operation returns. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "program/generate.h"
#include "program/parse.h"
#include "run/run.h"

#define GENERATED_PER_TARGET 300

struct example {
	const char *name;
	const char *text;
	/* Of the operations, in the order that they end. */
	const char *results;
};

static const struct example examples[] = {
	{ "a post is cut down to the room in its CQ",
	  "task a\n cq0 = alloc_cq ctx=direct cqe=4\n qp0 = create_qp cq0\n"
	  " post_send qp0 count=9\n post_send qp0\n drain_qp qp0\n"
	  " wait_qp qp0\n post_send qp0\n drain_qp qp0\n",
	  "0 0 4 skipped skipped 0 1 0" },
	{ "a burst exceeds the softirq budget",
	  "task a\n cq0 = alloc_cq cqe=600\n qp0 = create_qp cq0\n"
	  " post_burst qp0\n wait_qp qp0\n post_burst qp0\n",
	  "0 0 600 0 600" },
	{ "a parent waits for another task to destroy its child",
	  "task a\n cq0 = alloc_cq\n qp0 = create_qp cq0\n free_cq cq0\n"
	  "task b\n post_send qp0 count=2\n destroy_qp qp0\n",
	  "0 0 2 0 0" },
	{ "a pinned parent and a dead object are skipped",
	  "task a\n cq0 = alloc_cq\n qp0 = create_qp cq0\n free_cq cq0\n"
	  " destroy_qp qp0\n post_send qp0\n",
	  "0 0 skipped 0 skipped" },
	{ "a failed maker skips its users",
	  "task a\n cq0 = alloc_cq\n free_cq cq0\nfault create_cq in a:1 nth=1\n",
	  "-12 skipped" },
	{ "a failed destroy can be tried again",
	  "task a\n cq0 = alloc_cq\n qp0 = create_qp cq0\n destroy_qp qp0\n"
	  " destroy_qp qp0\nfault destroy_qp in a:3 nth=1\n",
	  "0 0 -5 0" },
	{ "a failed destroy_cq excuses its warning and its leak",
	  "device hooks=none\ntask a\n cq0 = alloc_cq\n free_cq cq0\n"
	  "fault destroy_cq in a:2 nth=1\n",
	  "0 0" },
	{ "a full ring is cleaned, and its credits come back",
	  "device entries=pointer\ntask a\n cq0 = alloc_cq ctx=direct cqe=4\n"
	  " qp0 = create_qp cq0\n post_burst qp0\n change_cq_ctx cq0 ctx=direct\n"
	  " destroy_qp qp0\n process_cq cq0\n",
	  "0 0 4 0 0 0" },
	{ "entries wait in a direct CQ for its new context",
	  "task a\n cq0 = alloc_cq ctx=direct\n qp0 = create_qp cq0\n"
	  " post_send qp0\n change_cq_ctx cq0 ctx=invalid\n"
	  " change_cq_ctx cq0 ctx=workqueue\n wait_qp qp0\n",
	  "0 0 1 -22 0 0" },
	{ "a connection carries nothing while it is down",
	  "task a\n conn0 = connect\n conn_recv conn0 count=2 peer=silent\n"
	  " disconnect conn0\n conn_send conn0\n reconnect conn0\n"
	  " conn_send conn0\n",
	  "0 2 0 skipped 0 1" },
	{ "if the core does not load, no task runs",
	  "task a\n cq0 = alloc_cq\nfault kmalloc in init nth=2\n", "" },
	{ "a probe that fails is made again, and its fault ends there",
	  "task a\n cq0 = alloc_cq\n ctx0 = open\n"
	  "fault kmalloc in init nth=6 sticky\n",
	  "0 0" },
	{ "so is one in which a client has to do without the device",
	  "task a\n cq0 = alloc_cq\n ctx0 = open\nfault alloc_pd in init\n",
	  "0 0" },
	{ "a task can take down any CPU but its own",
	  "task a\n cycle_cpu\ntask b\n cycle_cpu\n", "0 0" },
	{ "and with one CPU, none", "device cpus=1\ntask a\n cycle_cpu\n",
	  "skipped" },
	{ "an unplug destroys what is left",
	  "task a\n cq0 = get_pool_cq\n qp0 = create_qp cq0\n"
	  " post_recv qp0 peer=silent\n unplug\n post_send qp0\n unplug\n",
	  "0 0 1 0 skipped skipped" },
};

static struct program program;

static void assert_clean(const struct run_result *result)
{
	const struct finding *finding = run_new_finding(result);

	if (finding)
		fail_msg("%s: %s", finding->signature, finding->message);
}

static void list_results(const struct run_result *result, FILE *out)
{
	const char *space = "";

	for (unsigned int i = 0; i < result->nr_events; i++) {
		const struct trace_event *event = &result->events[i];

		if (event->kind != TRACE_OP_END)
			continue;
		if (event->text[0])
			fprintf(out, "%s%s", space, event->text);
		else
			fprintf(out, "%s%ld", space, event->value);
		space = " ";
	}
}

static void check_example(void **state)
{
	const struct run_options options = { .trace = true };
	const struct example *example = *state;
	char text[512], results[128] = "";
	struct run_result result;
	FILE *out;

	snprintf(text, sizeof(text), "cqfuzz 1\n%s", example->text);
	assert_true(program_parse(text, strlen(text), &program, NULL, NULL));
	run_program(&program, &options, &result);
	assert_clean(&result);

	out = fmemopen(results, sizeof(results), "w");
	list_results(&result, out);
	fclose(out);
	assert_string_equal(results, example->results);
}

static void generated_programs_are_legal(void **state)
{
	const struct vocabulary *words = vocabulary();
	struct run_result result;

	for (unsigned int i = 0; i < words->nr_targets; i++) {
		/* These need a Linux tree, and tests/linux runs them. */
		if (words->targets[i]->subsystems)
			continue;
		for (uint64_t seed = 1; seed <= GENERATED_PER_TARGET; seed++) {
			program_generate(&program, words->targets[i], seed);
			run_program(&program, NULL, &result);
			assert_clean(&result);
		}
	}
}

int main(void)
{
	struct CMUnitTest tests[COUNT_OF(examples) + 1] = {
		cmocka_unit_test(generated_programs_are_legal),
	};

	for (size_t i = 0; i < COUNT_OF(examples); i++)
		tests[i + 1] = (struct CMUnitTest){
			.name = examples[i].name,
			.test_func = check_example,
			.initial_state = (void *)&examples[i],
		};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
