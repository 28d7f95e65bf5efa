// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/user_audit.h"

#include <linux/errno.h>
#include <rdma/ib_verbs.h>

#include "check/fault_plan.h"
#include "check/finding.h"
#include "check/heap.h"
#include "kernel/file.h"
#include "kernel/lock.h"
#include "sim/sim.h"

/* A cookie repeats its number, so that no change to one byte makes another. */
#define COOKIE_STEP 0x0001000100010001ULL
/* Time passes only when nobody can run, so a task that waits this long slept. */
#define OVERSLEPT (10 * SIM_SEC)

struct event_file {
	struct event_file *older;
	enum event_stream stream;
	/* @file is NULL if it is not known. @context is the uverbs file. */
	const struct file *file, *context;
	uint64_t made_at;
	/* This is when its device was removed, or 0. */
	uint64_t removed_at;
	/* No other asynchronous file can have been its context's first. */
	bool is_default;
	bool fatal_owed, fatal_read;
};

struct event_count {
	const struct event_file *file;
	unsigned int raised, owed, read;
	uint64_t last_raised_at;
};

struct event_source {
	struct event_source *older;
	uint64_t cookie;
	struct event_count counts[NR_EVENT_STREAMS];
	bool going;
	/* These describe the latest attempt to destroy it. */
	enum actor destroyer;
	uint64_t destroyed_at;
};

static struct event_file *files;
static struct event_source *sources;
static unsigned int nr_sources;
static unsigned int nr_async_makers, nr_readers;
/* This many events were taken by reads that could not say which they were. */
static unsigned int nr_unidentified;
static bool strangers;
static uint64_t last_completion_at, last_removal_began;

#define for_each_file(each) \
	for (struct event_file *each = files; each; each = each->older)
#define for_each_source(each) \
	for (struct event_source *each = sources; each; each = each->older)

static struct event_file *event_file_at(int fd, uint64_t since)
{
	const struct file *file = kernel_file_since(fd, since);

	for_each_file(each) if (file && each->file == file) return each;
	return NULL;
}

/* An asynchronous file whose context is not known may be of any context. */
static const struct event_file *first_async_file(const struct file *context)
{
	const struct event_file *first = NULL;

	for_each_file(each) if (each->stream == STREAM_ASYNC &&
				(!each->context || each->context == context))
		first = each;
	return first;
}

void user_audit_begin_file(enum event_stream stream)
{
	nr_async_makers += stream == STREAM_ASYNC;
}

/* A command that fails late may still have used up the place of the first. */
void user_audit_end_file(enum event_stream stream, uint64_t began,
			 int context_fd, int fd)
{
	struct event_file *made = sim_scratch(sizeof(*made));

	nr_async_makers -= stream == STREAM_ASYNC;
	made->stream = stream;
	made->context = kernel_file_since(context_fd, began);
	made->file = made->context ? kernel_own_file(fd) : NULL;
	made->made_at = sim_now();
	made->is_default = made->file && !nr_async_makers;
	made->older = files;
	files = made;
}

uint64_t user_audit_new_cookie(void)
{
	struct event_source *source = sim_scratch(sizeof(*source));

	source->cookie = ++nr_sources * COOKIE_STEP;
	source->older = sources;
	sources = source;
	return source->cookie;
}

static struct event_source *source_with(uint64_t cookie)
{
	for_each_source(each) if (each->cookie == cookie) return each;
	return NULL;
}

void user_audit_bind(uint64_t cookie, uint64_t began, int context_fd,
		     int channel_fd, int async_fd)
{
	const struct file *context = kernel_file_since(context_fd, began);
	struct event_source *source = source_with(cookie);
	const struct event_file *async = first_async_file(context);

	if (!source || !context)
		return;
	if (async_fd != NO_DESCRIPTOR)
		async = event_file_at(async_fd, began);
	else if (async && !(async->is_default && async->made_at <= began))
		async = NULL;
	source->counts[STREAM_ASYNC].file = async;
	source->counts[STREAM_COMPLETION].file = event_file_at(channel_fd,
							       began);
}

void user_audit_expect_strangers(void)
{
	strangers = true;
}

/* Every type of uobject begins with a struct ib_uobject. */
static struct event_source *source_of(const void *member)
{
	const struct ib_uobject *uobject = *(const void *const *)member;

	return uobject ? source_with(uobject->user_handle) : NULL;
}

void user_audit_raising(const void *member, enum event_stream stream)
{
	struct event_source *source = source_of(member);

	/* A poll can see the event before its handler has returned. */
	if (stream == STREAM_COMPLETION)
		last_completion_at = sim_now();
	if (source)
		source->counts[stream].raised++;
}

void user_audit_raised(const void *member, enum event_stream stream)
{
	struct event_source *source = source_of(member);

	if (stream == STREAM_COMPLETION)
		last_completion_at = sim_now();
	if (!source)
		return;
	source->counts[stream].owed += !faults_struck();
	source->counts[stream].last_raised_at = sim_now();
}

void user_audit_destroying(const void *member)
{
	struct event_source *source = source_of(member);

	if (!source)
		return;
	source->going = true;
	source->destroyer = sim_self();
	source->destroyed_at = sim_now();
}

/* libibverbs waits until it has acknowledged exactly this many events. */
void user_audit_check_reported(uint64_t began, int context_fd,
			       enum event_stream stream, unsigned int count)
{
	/* A command that drops its file's last reference destroys the rest too. */
	if (!kernel_file_since(context_fd, began))
		return;
	for_each_source(each)
	{
		const unsigned int read = each->counts[stream].read;

		if (!each->going || each->destroyer != sim_self() ||
		    each->destroyed_at <= began)
			continue;
		if (count < read || count > read + nr_readers + nr_unidentified)
			check_fail(
				"wrong-result", NULL,
				"a destroy says that %u events were read, but %u were",
				count, read);
	}
}

void user_audit_device_removed(uint64_t began)
{
	last_removal_began = began;
	for_each_file(each)
	{
		if (!each->file || each->made_at > began || each->removed_at)
			continue;
		each->removed_at = sim_now();
		each->fatal_owed = each->stream == STREAM_ASYNC &&
				   kernel_file_is_held(each->context) &&
				   !faults_struck();
	}
}

bool user_audit_removed_since(uint64_t time)
{
	return time < last_removal_began;
}

/* Returns how many events @file has had ever since @began. */
static int events_waiting(const struct event_file *file, uint64_t began)
{
	int count = file->fatal_owed && !file->fatal_read &&
		    file->removed_at <= began;

	for_each_source(each)
	{
		const struct event_count *events = &each->counts[file->stream];

		if (events->file == file && !each->going &&
		    events->last_raised_at <= began &&
		    events->owed > events->read)
			count += events->owed - events->read;
	}
	return count - (int)(nr_readers + nr_unidentified);
}

static void check_none_waiting(const struct event_file *file,
			       const struct event_call *call, const char *name)
{
	/* An event that came long before the call ended counts as well. */
	const uint64_t due = sim_now() > call->began + OVERSLEPT ?
				     sim_now() - OVERSLEPT :
				     call->began;

	if (events_waiting(file, due) > 0)
		check_fail("lost-event", NULL,
			   "%s finds no event, although one is owed", name);
}

static void check_woken(const struct event_call *call, uint64_t due,
			const char *name)
{
	if (due > call->began && sim_now() - due > OVERSLEPT)
		check_fail("lost-event", NULL,
			   "%s sleeps on, although it has something to report",
			   name);
}

void user_audit_begin_poll(struct event_call *call, int fd)
{
	const struct event_file *file = event_file_at(fd, sim_now());

	call->fd = fd;
	call->began = sim_now();
	call->was_shut = file && file->stream == STREAM_COMPLETION &&
			 (file->removed_at || heap_is_freed(file->context));
}

/* Names the function that gave the wrong answer, where that is still known. */
static NORETURN void fail_answer(const char *message)
{
	const struct moment *answer = lock_last_released();

	if (answer)
		check_fail_with("wrong-result", NULL, "answered by", answer,
				"%s", message);
	check_fail("wrong-result", NULL, "%s", message);
}

void user_audit_end_poll(const struct event_call *call, bool readable,
			 bool error)
{
	const struct event_file *file = event_file_at(call->fd, call->began);

	if (!file)
		return;
	if (call->was_shut && !error)
		fail_answer(
			"poll() reports no error on a channel whose context has gone");
	if (!readable && !error)
		check_none_waiting(file, call, "poll()");
	if (file->stream != STREAM_COMPLETION)
		return;
	check_woken(call, file->removed_at, "poll()");
	if (readable)
		check_woken(call, last_completion_at, "poll()");
}

void user_audit_begin_read(struct event_call *call, int fd)
{
	user_audit_begin_poll(call, fd);
	nr_readers++;
}

static void count_event(const struct event_call *call,
			const struct event_file *file, enum event_stream stream,
			uint64_t cookie)
{
	struct event_source *source = source_with(cookie);
	struct event_count *events;

	if (!source && (strangers || cookie == UNAUDITED_COOKIE))
		return;
	if (!source)
		check_fail(
			"wrong-result", NULL,
			"an event names an object that user space never made");
	events = &source->counts[stream];
	events->read++;
	if (file && events->file && events->file != file)
		check_fail("wrong-result", NULL,
			   "an event comes on the wrong file");
	/* A provider that reports no events leaves this count at 0. */
	if (!events->raised)
		return;
	if (events->read > events->raised)
		check_fail("wrong-result", NULL,
			   "an event is read more often than it was raised");
	if (file && events->raised == events->owed)
		check_woken(call, events->last_raised_at, "read()");
}

static void count_async_event(const struct event_call *call,
			      struct event_file *file,
			      const struct ib_uverbs_async_event_desc *event)
{
	switch (event->event_type) {
	case IB_EVENT_CQ_ERR:
	case IB_EVENT_QP_FATAL:
	case IB_EVENT_SRQ_LIMIT_REACHED:
	case IB_EVENT_QP_LAST_WQE_REACHED:
		count_event(call, file, STREAM_ASYNC, event->element);
		break;
	case IB_EVENT_DEVICE_FATAL:
		for_each_file(each) each->fatal_read |= !file || each == file;
		break;
	default:
		break;
	}
}

void user_audit_end_read(const struct event_call *call, const void *event,
			 size_t size, long result)
{
	struct event_file *file = event_file_at(call->fd, call->began);

	nr_readers--;
	nr_unidentified += result == -EFAULT;
	if (result > (long)size)
		check_fail("wrong-result", NULL,
			   "read() puts %ld bytes into a buffer of %zu", result,
			   size);
	if (result == sizeof(struct ib_uverbs_comp_event_desc))
		count_event(call, file, STREAM_COMPLETION, *(const u64 *)event);
	else if (result == sizeof(struct ib_uverbs_async_event_desc))
		count_async_event(call, file, event);
	if (!file)
		return;
	if (call->was_shut && result != -EIO)
		fail_answer(
			"read() does not give -EIO on a channel whose context has gone");
	if (result == -EAGAIN || result == -EINTR)
		check_none_waiting(file, call, "read()");
	if (file->stream == STREAM_COMPLETION)
		check_woken(call, file->removed_at, "read()");
}
