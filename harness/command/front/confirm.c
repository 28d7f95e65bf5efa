// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* cqfuzz confirm: runs an export on a real kernel in QEMU, and reads its console. */
#include <fcntl.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/ending.h"
#include "command/front/commands.h"
#include "command/front/export.h"
#include "command/front/kernel_report.h"
#include "command/front/places.h"
#include "command/front/process.h"
#include "search/worker_log.h"

/* rxe warns of a reference that is never put only after 50 s. */
#define SECONDS_FOR_AN_ATTEMPT 70
#define SECONDS_FOR_A_PROGRAM 3
/* The compiler may have inlined a party's innermost functions. */
#define FRAMES_THAT_COUNT 3
#define KVM_SECONDS_TO_BOOT 6
#define REPORT_LINES_SHOWN 12

/* export/init.sh prints these. */
#define VM_BOOTED "vm: booted"
#define VM_ATTEMPT "vm: attempt"
#define VM_RAN "vm: the reproducer ran"
#define VM_DONE "vm: done"

struct confirmation {
	struct export export;
	const char *kind;
	struct strings functions;
	const char *log_path, *log;
	struct kernel_reports reports;
	double seconds;
};

static void add_functions(struct strings *functions, const json_t *party)
{
	unsigned int count = 0;
	json_t *frame;
	size_t i;

	json_array_foreach(json_object_get(party, "stack"), i, frame)
		if (!strcmp(text_of(frame, "role"), "tested") &&
		    count++ < FRAMES_THAT_COUNT)
			strings_add(functions, text_of(frame, "function"));
}

static void describe_finding(struct confirmation *confirmation)
{
	const json_t *parties = json_object_get(
		json_object_get(export_plan(&confirmation->export), "finding"),
		"parties");
	char *rest = format("%s", export_signature(&confirmation->export));

	confirmation->kind = export_kind(&confirmation->export);
	strsep(&rest, ":");
	while (rest)
		strings_add(&confirmation->functions, strsep(&rest, ":<"));
	/* Whoever allocated an object is no party to its misuse. */
	for (size_t i = 0; i < json_array_size(parties) && i < 2; i++)
		if (!i || strcmp(text_of(json_array_get(parties, i), "role"),
				 "allocated by") != 0)
			add_functions(&confirmation->functions,
				      json_array_get(parties, i));
}

/* One confirmation at a time patches and builds the kernel of a tree. */
static int lock_kernel(const struct code *code, const char *detector)
{
	const char *path = format("%s/.vm-%s-lock", code->home, detector);
	const int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);

	if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB))
		say("waiting for another build of this tree's kernel");
	if (fd < 0 || flock(fd, LOCK_EX))
		die_errno("cannot lock %s", path);
	return fd;
}

/* Leaves bzImage and initramfs in the scratch folder. */
static void build_image(const struct export *export)
{
	struct options options = *export->options;
	const char *build;
	struct code code;
	int lock;

	process_ask((struct process){
		.argv = STRINGS(script_path("vm-tools.sh")) });
	options.patches = (struct strings){ 0 };
	for (unsigned int i = 0; i < export->options->patches.count; i++)
		strings_add(&options.patches,
			    export->options->patches.items[i]);
	if (strings_have(&export->files, "delays.patch"))
		strings_add(&options.patches,
			    format("%s/delays.patch", export->out));
	code_open(&code, &options);
	lock = lock_kernel(&code, export_detector(export));
	build = process_ask((struct process){
		.argv = STRINGS(script_path("vm-kernel.sh"), code.home,
				code.series ?:
					      format("%s/series", code.scratch),
				export_detector(export)),
		.if_slow =
			"building the kernel (several minutes the first time)" });
	process_ask((struct process){
		.argv = STRINGS(script_path("vm-image.sh"), build, export->out,
				scratch_folder()),
		.if_slow = "building the reproducer" });
	close(lock);
}

/* Later attempts vary the delays, and faults in background work (export/user/conductor.c). */
static int count_attempts(const struct export *export)
{
	json_t *place;
	size_t i;

	if (export->options->results || export->needs.count)
		return 1;
	json_array_foreach(json_object_get(export_plan(export), "places"), i,
			   place) {
		if (!json_is_true(json_object_get(place, "in_syscall")) ||
		    strcmp(text_of(place, "type"), "fault") != 0)
			return EXPORT_VARIED_ATTEMPTS +
			       export_can_share_cpu(export_plan(export));
	}
	return 1;
}

static pid_t start_qemu(const struct confirmation *confirmation,
			const char *accelerator)
{
	const int log = open(confirmation->log_path,
			     O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	/* Without slab_debug, the allocator's stale pointers hide leaks from kmemleak. */
	const char *kernel_options = format(
		"console=ttyS0 printk.time=1 threadirqs panic=-1 kasan_multi_shot kmemleak=%s attempts=%d",
		strcmp(confirmation->kind, "memory-leak") ? "off" :
							    "on slab_debug=Z",
		count_attempts(&confirmation->export));

	if (log < 0)
		die_errno("cannot write %s", confirmation->log_path);
	return process_start(&(struct process){
		.argv = STRINGS(
			"qemu-system-x86_64", "-accel", accelerator, "-smp",
			"4,sockets=4", "-m", "640", "-nodefaults", "-nic",
			"none", "-display", "none", "-serial", "stdio",
			"-no-reboot", "-kernel",
			format("%s/bzImage", scratch_folder()), "-initrd",
			format("%s/initramfs", scratch_folder()), "-append",
			kernel_options),
		.input = open("/dev/null", O_RDONLY | O_CLOEXEC),
		.output = log,
		.errors = log,
		.supervised = true });
}

static void end_vm(pid_t vm)
{
	kill(vm, SIGKILL);
	waitpid(vm, NULL, 0);
}

/* In a nested VM, /dev/kvm may open and yet run nothing. The cache remembers that. */
static pid_t start_vm(const struct confirmation *confirmation)
{
	const char *marker = format("%s/kvm-does-not-work", cache_folder());

	if (!access("/dev/kvm", R_OK | W_OK) && !exists(marker)) {
		const pid_t vm = start_qemu(confirmation, "kvm");

		for (int second = 0; second < KVM_SECONDS_TO_BOOT; second++) {
			sleep(1);
			if (stop_signal ||
			    strstr(file_text(confirmation->log_path),
				   "Linux version"))
				return vm;
		}
		end_vm(vm);
		say("KVM does not work here, so QEMU emulates; remove %s to try it again",
		    marker);
		file_write(marker, "");
	}
	return start_qemu(confirmation, "tcg,thread=multi");
}

static unsigned int occurrences(const char *text, const char *word)
{
	unsigned int count = 0;

	for (; (text = strstr(text, word)); text++)
		count++;
	return count;
}

static void run_vm(struct confirmation *confirmation)
{
	const struct options *options = confirmation->export.options;
	const double patience = SECONDS_FOR_AN_ATTEMPT +
				(options->nr_operands - 1) *
					SECONDS_FOR_A_PROGRAM;
	double limit = options->time > 0 ? options->time : patience;
	unsigned int attempts = 0;
	bool is_over = false;
	double began;
	pid_t vm;

	say("booting the kernel; its console goes to %s",
	    confirmation->log_path);
	vm = start_vm(confirmation);
	began = monotonic_seconds();
	while (!is_over && !confirmation->reports.same) {
		siginfo_t ended = { 0 };

		usleep(500000);
		waitid(P_PID, vm, &ended, WEXITED | WNOHANG | WNOWAIT);
		confirmation->seconds = monotonic_seconds() - began;
		is_over = ended.si_pid || stop_signal ||
			  confirmation->seconds > limit;
		/* The end of the log is the end of a report too. */
		confirmation->log = format("%s%s",
					   file_text(confirmation->log_path),
					   is_over ? "\nvm: ended\n" : "");
		confirmation->reports = kernel_reports_read(
			confirmation->log, confirmation->kind,
			&confirmation->functions);
		while (attempts < occurrences(confirmation->log, VM_ATTEMPT)) {
			say("running the reproducer, attempt %u", ++attempts);
			if (options->time <= 0)
				limit = confirmation->seconds + patience;
		}
	}
	end_vm(vm);
}

/* Returns why the kernel's silence would prove nothing, or NULL. */
static const char *doubt_about(const struct confirmation *confirmation)
{
	if (stop_signal)
		return "it was interrupted";
	if (!strstr(confirmation->log, VM_BOOTED))
		return "the kernel did not boot";
	if (!strstr(confirmation->log, VM_DONE))
		return "the kernel crashed or hung in another way, or --time was too short";
	if (!strstr(confirmation->log, VM_RAN))
		return "the reproducer did not run to its end";
	if (confirmation->export.needs.count &&
	    !confirmation->export.options->results)
		return "the reproducer is incomplete";
	return NULL;
}

static void print_places_missed(FILE *out,
				const struct confirmation *confirmation)
{
	json_t *place;
	size_t i;

	json_array_foreach(json_object_get(export_plan(&confirmation->export),
					   "places"),
			   i, place)
		if (!strstr(confirmation->log,
			    format("repro: place %zu was reached", i + 1)) &&
		    strcmp(text_of(place, "type"), "access") != 0 &&
		    strcmp(text_of(place, "type"), "wide") != 0)
			fprintf(out,
				"The kernel never came to the %s at %s:%d.\n",
				export_place_word(place),
				text_of(place, "file"),
				number_of(place, "line"));
}

static enum exit_code give_verdict(FILE *out,
				   const struct confirmation *confirmation,
				   const char *doubt)
{
	const struct export *export = &confirmation->export;
	char *rest = confirmation->reports.same ?
			     format("%s", confirmation->reports.same) :
			     NULL;

	fprintf(out, "%s: %s\non %s over %s, after %.0f s in QEMU\n",
		confirmation->reports.same ? "CONFIRMED" :
		doubt			   ? "NOT TESTED" :
					     "Quiet",
		printable(export_signature(export)),
		code_describe(&export->code),
		text_of(export_plan(export), "provider"),
		confirmation->seconds);
	for (unsigned int line = 0; rest && line < REPORT_LINES_SHOWN; line++)
		fprintf(out, "%s  %s\n", line ? "" : "\n",
			printable(strsep(&rest, "\n")));
	for (unsigned int i = 0; i < confirmation->reports.others.count; i++)
		fprintf(out, "The kernel also reported: %s\n",
			printable(confirmation->reports.others.items[i]));
	if (!confirmation->reports.same &&
	    strstr(confirmation->log, VM_BOOTED)) {
		print_places_missed(out, confirmation);
		export_print_limits(out, export);
	}
	fprintf(out, "\nThe export and the console's log are in %s.\n",
		export->out);
	return confirmation->reports.same ? EXIT_FINDING : EXIT_CLEAN;
}

enum exit_code command_confirm(const struct options *options)
{
	static struct confirmation confirmation = { .kind = "" };
	struct export *export = &confirmation.export;
	const char *doubt;
	enum exit_code code;
	json_t *answer;

	if (options->nr_operands > 1 && !options->results)
		die(EXIT_USAGE,
		    "confirm takes one file, unless it is given --results");
	export_make(export, options);
	if (!options->results)
		describe_finding(&confirmation);
	if (!options->results && !kernel_can_see(confirmation.kind))
		die(EXIT_USAGE,
		    "no detector of a real kernel can see a finding of the kind %s; the export is in %s",
		    printable(confirmation.kind), export->out);
	confirmation.log_path = format("%s/console.log", export->out);
	build_image(export);
	run_vm(&confirmation);
	remove_tree(scratch_folder());

	doubt = confirmation.reports.same ? NULL : doubt_about(&confirmation);
	answer = export_json(export);
	json_object_update_new(
		answer,
		json_pack("{sb so so so sf}", "confirmed",
			  !!confirmation.reports.same, "report",
			  json_text(confirmation.reports.same), "other_reports",
			  json_strings(&confirmation.reports.others), "log",
			  json_text(confirmation.log_path), "seconds",
			  confirmation.seconds));
	code = options->results ?
		       results_compare(export, confirmation.log, answer) :
		       give_verdict(options->json ? stderr : stdout,
				    &confirmation, doubt);
	if (doubt) {
		say("no verdict: %s; see %s", doubt, confirmation.log_path);
		ending_add_error(answer, NULL, 0, last_message);
	}
	if (options->json)
		json_print(answer);
	return doubt ? EXIT_USAGE : code;
}
