/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* READ_ONCE() and WRITE_ONCE() as marked accesses. */
#ifndef CQFUZZ_LINUX_ASM_RWONCE_H
#define CQFUZZ_LINUX_ASM_RWONCE_H

#include <asm-generic/rwonce.h>

#include "kernel/marked.h"

/* Between a word and the type of @x, which may be a small structure. */
#define marked_union(x)                          \
	union {                                  \
		__unqual_scalar_typeof(x) typed; \
		unsigned long word;              \
	}
#define marked_value(x, bits)                                     \
	({                                                        \
		marked_union(x) __from_word = { .word = (bits) }; \
		__from_word.typed;                                \
	})
#define marked_word(x, value)                              \
	({                                                 \
		marked_union(x) __to_word = { .word = 0 }; \
		__to_word.typed = (value);                 \
		__to_word.word;                            \
	})

#define marked_read(point, x, order) \
	marked_value(x, marked_load(point, &(x), sizeof(x), order))
#define marked_write(point, x, value, order) \
	marked_store(point, &(x), sizeof(x), order, marked_word(x, value))

#ifndef CQFUZZ_UNMARKED
#undef data_race
#define data_race(expr) marked_data_race(expr)
#undef __READ_ONCE
#undef __WRITE_ONCE
#define __READ_ONCE(x) marked_read(POINT_READ_ONCE, x, MARKED_RELAXED)
#define __WRITE_ONCE(x, value) \
	marked_write(POINT_WRITE_ONCE, x, value, MARKED_RELAXED)
#endif

#endif
