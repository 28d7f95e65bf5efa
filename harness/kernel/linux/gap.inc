/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Assembler macros for the output of gaps.sh. */
#include "kernel/linux/gap.h"

	.section .note.GNU-stack, "", @progbits

	.section gap_variables, "aw", @nobits
	.balign GAP_VARIABLE_BYTES
	.globl gap_variables_start, gap_variables_end, gap_variable_names
gap_variables_start:

	.section .data.rel.ro, "aw"
	.balign 8
gap_variable_names:

.macro missing_function name
	.section .rodata
.Lname_\name: .asciz "\name"
	.text
	.globl \name
\name:	leaq .Lname_\name(%rip), %rdi
	jmp gap_reached
.endm

.macro missing_variable name
	.section .rodata
.Lname_\name: .asciz "\name"
	.section .data.rel.ro, "aw"
	.quad .Lname_\name
	.section gap_variables, "aw", @nobits
	.globl \name
\name:	.zero GAP_VARIABLE_BYTES
.endm

.macro end_of_gaps
	.section gap_variables, "aw", @nobits
gap_variables_end:
.endm
