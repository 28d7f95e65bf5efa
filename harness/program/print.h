/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The printer turns a program into text that parses back to the same program.
 * It leaves defaults out, so a new option does not change a stored file.
 */
#ifndef CQFUZZ_PROGRAM_PRINT_H
#define CQFUZZ_PROGRAM_PRINT_H

#include "program/header.h"
#include "program/program.h"

/*
 * Like snprintf(), this writes at most @size bytes, the last a NUL, and returns
 * the length of the whole text. PROGRAM_MAX_BYTES is always enough. @header may
 * be NULL.
 */
size_t program_print(const struct program *program,
		     const struct program_header *header, char *text,
		     size_t size);

/* The rest write pieces for messages, with no newline. */

/* Writes an operation, such as "qp0 = create_qp cq0". */
void program_write_op(struct writer *out, const struct program *program,
		      const struct op *op);
/* Writes the name of the object that @maker makes, such as "qp0". */
void program_write_object(struct writer *out, const struct op *maker);
/* Writes a place, such as "a:5", "irq1:2" or "init". */
void program_write_anchor(struct writer *out, const struct program *program,
			  struct anchor anchor);
/* Writes a fault, such as "fault kmalloc in a:2 nth=2". */
void program_write_fault(struct writer *out, const struct program *program,
			 const struct fault *fault);

#endif
