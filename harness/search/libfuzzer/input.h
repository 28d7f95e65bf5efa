/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Between libFuzzer's bytes and programs. */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_INPUT_H
#define CQFUZZ_SEARCH_LIBFUZZER_INPUT_H

#include "program/program.h"

extern const char fuzz_target_name[];

/* Any bytes are some program. It lasts until the next call or mutation. */
const struct program *input_program(const uint8_t *data, size_t size);

/* Whether it is a program of the frontier, or a close variant of one. */
bool input_is_aimed(void);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size,
			       unsigned int seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
				 const uint8_t *donor_data, size_t donor_size,
				 uint8_t *out, size_t max_size,
				 unsigned int seed);

#endif
