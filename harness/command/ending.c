// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/ending.h"

volatile sig_atomic_t stop_signal;

/* With --json, this is printed if the command prints no object of its own. */
static json_t *fallback;

void ending_add_error(json_t *result, const char *file, unsigned int line,
		      const char *message)
{
	if (!json_object_get(result, "errors"))
		json_object_set_new(result, "errors", json_array());
	json_array_append_new(json_object_get(result, "errors"),
			      json_pack("{so si so}", "file", json_text(file),
					"line", line, "message",
					json_text(message)));
}

void ending_refuse_file(const char *path, const struct program_error *error)
{
	program_error_print(stderr, path, error);
	ending_add_error(fallback, path, error->line, error->message);
	exit(EXIT_USAGE);
}

static void finish(int code, void *unused)
{
	if (stop_signal)
		json_object_set_new(fallback, "interrupted", json_true());
	else if (!json_object_get(fallback, "errors"))
		ending_add_error(fallback, NULL, 0, last_message);
	if (fallback && !json_was_printed && (code || stop_signal))
		json_print(fallback);
	if (stop_signal) {
		fflush(stdout);
		signal(stop_signal, SIG_DFL);
		raise(stop_signal);
	}
}

static void note_signal(int number)
{
	stop_signal = number;
}

void ending_prepare(bool json, int signal_flags)
{
	static const int signals[] = { SIGINT, SIGTERM, SIGHUP };
	struct sigaction before, action = { .sa_handler = note_signal,
					    .sa_flags = signal_flags };

	fallback = json ? json_result() : NULL;
	on_exit(finish, NULL);
	for (size_t i = 0; i < COUNT_OF(signals); i++)
		/* Under nohup, or in a script's background, it is not for us. */
		if (!sigaction(signals[i], NULL, &before) &&
		    before.sa_handler != SIG_IGN)
			sigaction(signals[i], &action, NULL);
}
