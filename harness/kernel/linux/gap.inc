/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Assembler macros for the output of gaps.sh. */
#include "kernel/linux/gap.h"

	.section .note.GNU-stack, "", @progbits


.macro missing_function name
	.section .rodata
.Lname_\name: .asciz "\name"
	.section gap_functions, "awR"
	.balign 8
	.quad .Lname_\name, \name, .Lstub_\name
	.text
	.weak \name
.Lstub_\name:
\name:	leaq .Lname_\name(%rip), %rdi
	jmp gap_reached
.endm

.macro missing_variable name
	.section .rodata
.Lname_\name: .asciz "\name"
	.section gap_names, "awR"
	.balign 8
	.quad .Lname_\name
	.section gap_variables, "awR", @nobits
	.balign GAP_VARIABLE_BYTES
	.weak \name
\name:	.zero GAP_VARIABLE_BYTES
.endm
