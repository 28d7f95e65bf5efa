/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The interface that the run() of an operation is written against.
 *
 * Before run() is called, the operations that make its object arguments have
 * ended and succeeded. It then claims the objects that it needs, and returns 0
 * or more, a negative errno, or OP_SKIPPED. Its claims end when it returns.
 *
 * Claims stand in for the locking that a real kernel consumer would have, so
 * that no program frees an object under its user. They order memory as a
 * reader-writer lock around each object would, so two sharers of an object stay
 * unordered. Everywhere below, @arg is an index into the args of the op_def.
 */
#ifndef CQFUZZ_RUN_OP_H
#define CQFUZZ_RUN_OP_H

#include "program/vocabulary.h"

/* The operation's contract could not be met, so it did nothing. */
#define OP_SKIPPED (-0x10000)

/* Initialisers for the args of an op_def. */
#define OBJECT_ARG(id, object_type) \
	{ .name = #id, .kind = ARG_OBJECT, .type = &(object_type) }
#define OPTIONAL_ARG(id, object_type) \
	{ .name = #id,                \
	  .kind = ARG_OBJECT,         \
	  .type = &(object_type),     \
	  .optional = true }
#define NUMBER_ARG(id, least, usual, most, otherwise) \
	{ .name = #id,                                \
	  .kind = ARG_NUMBER,                         \
	  .min = least,                               \
	  .usual_max = usual,                         \
	  .max = most,                                \
	  .fallback = otherwise }
#define RARE_ARG(id, names, otherwise) \
	{ .name = #id,                 \
	  .kind = ARG_CHOICE,          \
	  .choices = names,            \
	  .fallback = otherwise,       \
	  .is_rare = true }
#define CHOICE_ARG(id, names, otherwise) \
	{ .name = #id,                   \
	  .kind = ARG_CHOICE,            \
	  .choices = names,              \
	  .fallback = otherwise }

/* A number, or the index of a choice. */
int op_number(const struct op_call *call, unsigned int arg);
/* False for an optional object that the program left out. */
bool op_has(const struct op_call *call, unsigned int arg);

/*
 * Keeps the device from being removed until the operation ends; false if it is
 * already going. The claims below do this themselves.
 */
bool op_enter(struct op_call *call);

/*
 * Each claims an object that op_make() made, and shares its parents. They wait
 * for other claims, and return NULL if the object is gone or the wait is in vain.
 */
void *op_share(struct op_call *call, unsigned int arg);
void *op_own(struct op_call *call, unsigned int arg);

/*
 * Publishes the operation's object. All that the operation has claimed become
 * its parents, which outlive it. @destroy returns 0, or an errno if the object
 * is still there; it is called by op_destroy(), or else when the device goes.
 */
void op_make(struct op_call *call, void *object, int (*destroy)(void *object));
/* Reports call the heap block at @address after the operation's object. */
void op_name(const struct op_call *call, const void *address);

/* Owns the first argument once it has no children. NULL as for op_own(). */
void *op_own_last(struct op_call *call);
/* The run() of a destroying operation. It may follow op_own_last(). */
int op_destroy(struct op_call *call);

/*
 * A handle is a number that user space holds. It is never claimed, orders
 * nothing, and can be used after what it stood for is destroyed.
 */
void op_make_handle(struct op_call *call, long handle);
long op_handle(const struct op_call *call, unsigned int arg);
/* Any handle fits where one does, so this may not be the argument's type. */
const struct object_type *op_type(const struct op_call *call, unsigned int arg);

#endif
