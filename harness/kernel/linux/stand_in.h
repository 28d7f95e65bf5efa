/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Ways to define a function of Linux whose prototype differs between trees, or
 * that has nothing to do here. Each gives the definition a C name of its own,
 * and Linux's name only as its symbol.
 */
#ifndef CQFUZZ_KERNEL_LINUX_STAND_IN_H
#define CQFUZZ_KERNEL_LINUX_STAND_IN_H

/* Follow it with a body. Trailing parameters that it ignores may be left out. */
#define STAND_IN(type, name, ...)                         \
	type stand_in_##name(__VA_ARGS__) __asm__(#name); \
	type stand_in_##name(__VA_ARGS__)

/* A function that does nothing, and returns 0, false or NULL if anything. */
#define DOES_NOTHING(name)         \
	STAND_IN(long, name, void) \
	{                          \
		return 0;          \
	}                          \
	_Static_assert(1, "")

#endif
