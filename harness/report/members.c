// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/members.h"

#include "base/text.h"
#include "report/debug_info.h"
#include "report/source.h"
#include "report/timeline.h"

#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

#define for_each_member(member, info, type)               \
	for_each_inside(member, info, type)               \
		if (member->depth == (type)->depth + 1 && \
		    debug_is(member, "member"))

/* This is the statement that keeps the result of an allocation. */
struct allocation {
	uintptr_t pc;
	const char *function;
	struct phrase target;
	bool is_array;
};

static unsigned int frames_at(uintptr_t pc, struct frame *frames)
{
	const struct call_stack stack = { .depth = 1, .pcs = { pc } };

	return symbols_expand(&stack, frames);
}

/* Returns "cq" for "struct ib_cq *cq = ...", and nothing for other statements. */
static struct phrase assigned_to(const char *statement)
{
	const char *end = strstr(statement, " = "), *start = end;

	if (!end || strcspn(statement, "(") < (size_t)(end - statement))
		return (struct phrase){ "" };
	while (start > statement && start[-1] != ' ')
		start--;
	if (start > statement)
		start += strspn(start, "*");
	return phrase("%.*s", (int)(end - start), start);
}

/* A function that returns the block as it is leaves the naming to its caller. */
static bool find_allocation(const struct call_stack *stack,
			    struct allocation *found)
{
	struct frame frames[SYMBOLS_MAX_FRAMES];
	const char *callee = "";

	for (unsigned int depth = 0; depth < stack->depth; depth++) {
		const unsigned int count = frames_at(stack->pcs[depth], frames);

		for (const struct frame *frame = frames; frame < frames + count;
		     callee = frame++->function) {
			struct phrase statement;

			if (!frame_is_kernel_code(frame))
				continue;
			statement = source_whole_statement(frame);
			found->is_array |= strstr(statement.text, "_array(") ||
					   strstr(statement.text, "calloc(") ||
					   strstr(statement.text, "_objs(");
			if (!found->function && !strstr(callee, "alloc") &&
			    !strstr(callee, "dup"))
				return false;
			found->function = frame->function;
			if (!strncmp(statement.text, "return ",
				     strlen("return ")))
				continue;
			found->pc = stack->pcs[depth];
			found->target = assigned_to(statement.text);
			return found->target.text[0];
		}
	}
	return false;
}

static bool is_called(const struct debug_entry *entry, const char *name,
		      size_t length)
{
	return entry->name && strlen(entry->name) == length &&
	       !strncmp(entry->name, name, length);
}

static bool is_record(const struct debug_entry *type)
{
	return debug_is(type, "structure_type") || debug_is(type, "union_type");
}

/* A variable of the function hides one of the file. */
static const struct debug_entry *find_variable(const struct debug_info *info,
					       const char *function,
					       const char *name, size_t length)
{
	const struct debug_entry *global = NULL, *outer = NULL;

	for_each_inside(entry, info, info->entries) {
		if (entry->depth == info->entries->depth + 1)
			outer = entry;
		if (!outer || !is_called(entry, name, length) ||
		    (!debug_is(entry, "variable") &&
		     !debug_is(entry, "formal_parameter")))
			continue;
		if (outer == entry)
			global = entry;
		else if (is_called(outer, function, strlen(function)))
			return entry;
	}
	return global;
}

/* Returns the type that the target of @allocation has, or NULL. */
static const struct debug_entry *type_of(const struct debug_info *info,
					 const struct allocation *allocation)
{
	const char *rest = allocation->target.text;
	size_t length = strspn(rest, WORD);
	const struct debug_entry *found =
		info->count ? find_variable(info, allocation->function, rest,
					    length) :
			      NULL;

	while (found) {
		const struct debug_entry *type = debug_type(info, found);

		rest += length;
		if (!*rest)
			return type;
		if (*rest == '-' && debug_is(type, "pointer_type"))
			type = debug_type(info, type);
		if (*rest == '[' || !is_record(type))
			return NULL;
		rest += strspn(rest, "->.");
		length = strspn(rest, WORD);
		found = NULL;
		for_each_member(member, info, type)
			if (is_called(member, rest, length))
				found = member;
	}
	return NULL;
}

/* Says whether a line on the stack of some party takes the member @name. */
static bool is_mentioned(const struct finding *finding, const char *name)
{
	for (unsigned int i = 0; name && i < finding->nr_parties; i++) {
		struct calls calls;

		calls_from_stack(&finding->parties[i].when.stack, &calls);
		while (calls.depth--) {
			const struct phrase line =
				source_statement(&calls.frames[calls.depth]);

			for (const char *at = line.text;
			     (at = strpbrk(at, ">.")); at++)
				if (strspn(at + 1, WORD) == strlen(name) &&
				    !strncmp(at + 1, name, strlen(name)))
					return true;
		}
	}
	return false;
}

/* Members of a union, and bit fields, share an offset. The parties' lines choose. */
static const struct debug_entry *member_at(const struct debug_info *info,
					   const struct debug_entry *type,
					   size_t offset,
					   const struct finding *finding)
{
	const struct debug_entry *any = NULL, *mentioned = NULL;
	unsigned int nr_any = 0, nr_mentioned = 0;

	for_each_member(member, info, type) {
		const struct debug_entry *inner = debug_type(info, member);
		const size_t size = debug_size(info, inner);
		/* A flexible array has no size, and takes all that follows. */
		const bool is_flexible = !size &&
					 debug_is(inner, "array_type") &&
					 offset >= type->size;

		if (offset < member->offset ||
		    (offset - member->offset >= size && !is_flexible))
			continue;
		any = member;
		nr_any++;
		if (is_mentioned(finding, member->name)) {
			mentioned = member;
			nr_mentioned++;
		}
	}
	if (nr_any == 1)
		return any;
	return nr_mentioned == 1 ? mentioned : NULL;
}

/* Returns "uevent.event_list". It does not go inside a lock, a list or the like. */
static struct phrase path_to(const struct debug_info *info,
			     const struct debug_entry *type, size_t offset,
			     const struct finding *finding)
{
	struct phrase path = { "" };

	while (is_record(type)) {
		const struct debug_entry *member = member_at(info, type, offset,
							     finding);

		if (!member)
			break;
		if (member->name)
			path = phrase("%s%s%s", path.text,
				      path.text[0] ? "." : "", member->name);
		offset -= member->offset;
		type = debug_type(info, member);
		if (member->name && type && type->is_general)
			break;
	}
	return path;
}

static bool starts_with(const struct debug_info *info,
			const struct debug_entry *type, const char *base)
{
	while (debug_is(type, "structure_type")) {
		const struct debug_entry *first = debug_next(info, type, type);

		if (is_called(type, base, strlen(base)))
			return true;
		type = debug_is(first, "member") ? debug_type(info, first) :
						   NULL;
	}
	return false;
}

/*
 * The core allocates room for a driver's structure, which starts with its own.
 * The file that touched the memory knows that structure, by its start and size.
 */
static struct phrase name_in_container(uintptr_t pc, const char *base,
				       const struct finding *finding)
{
	const struct debug_entry *container = NULL;
	struct phrase path = { "" };
	struct debug_info info;
	unsigned int count = 0;

	debug_info_read(&info, pc);
	for (unsigned int i = 0; i < info.count; i++) {
		if (info.entries[i].size == finding->block_size &&
		    info.entries[i].name &&
		    starts_with(&info, &info.entries[i], base)) {
			container = &info.entries[i];
			count++;
		}
	}
	if (count == 1)
		path = path_to(&info, container,
			       finding->address - finding->block, finding);
	if (path.text[0])
		path = phrase("%s->%s", container->name, path.text);
	debug_info_release(&info);
	return path;
}

/* Returns the address of the innermost kernel code on @stack, or 0. */
static uintptr_t site_pc(const struct call_stack *stack)
{
	struct frame frames[SYMBOLS_MAX_FRAMES];

	for (unsigned int depth = 0; depth < stack->depth; depth++)
		for (unsigned int i = frames_at(stack->pcs[depth], frames);
		     i--;)
			if (frame_is_kernel_code(&frames[i]))
				return stack->pcs[depth];
	return 0;
}

static struct phrase name_member(const struct debug_info *info,
				 const struct debug_entry *type,
				 const struct allocation *allocation,
				 const struct finding *finding)
{
	const size_t offset = finding->address - finding->block;
	const size_t size = debug_size(info, type);
	const char *block = allocation->target.text;
	struct phrase path = { "" };

	if (!size)
		return path;
	if (allocation->is_array) {
		path = path_to(info, type, offset % size, finding);
		return phrase("%s[%zu]%s%s", block, offset / size,
			      path.text[0] ? "." : "", path.text);
	}
	path = path_to(info, type, offset, finding);
	if (path.text[0])
		return phrase("%s->%s", block, path.text);
	for (unsigned int i = 0; type->name && offset >= size &&
				 !path.text[0] && i + 1 < finding->nr_parties;
	     i++)
		path = name_in_container(
			site_pc(&finding->parties[i].when.stack), type->name,
			finding);
	return path;
}

/* A finding about the block as a whole has the address of its first byte. */
static bool is_about_a_member(const struct finding *finding)
{
	return finding->address != finding->block ||
	       finding->parties[0].access != ACCESS_UNKNOWN;
}

void members_name(struct memory_names *names, const struct finding *finding)
{
	struct allocation allocation = { 0 };
	const struct debug_entry *type;
	struct debug_info info;

	*names = (struct memory_names){ 0 };
	if (!finding->block ||
	    !party_is_allocator(&finding->parties[finding->nr_parties - 1]) ||
	    !find_allocation(
		    &finding->parties[finding->nr_parties - 1].when.stack,
		    &allocation))
		return;
	debug_info_read(&info, allocation.pc);
	type = type_of(&info, &allocation);
	if (debug_is(type, "pointer_type")) {
		type = debug_type(&info, type);
		names->block = allocation.target;
		if (debug_is(type, "structure_type") && type->name)
			names->type = phrase("%sstruct %s",
					     allocation.is_array ? "array of " :
								   "",
					     type->name);
		if (is_about_a_member(finding))
			names->member = name_member(&info, type, &allocation,
						    finding);
	}
	debug_info_release(&info);
}
