/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Converts between libFuzzer's bytes and programs, and gives libFuzzer mutators
 * that work on programs. Every input that they produce is a program's text, so
 * corpus files and crash files can be read and edited.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_INPUT_H
#define CQFUZZ_SEARCH_LIBFUZZER_INPUT_H

#include "search/libfuzzer/sources.h"

/* Any bytes parse as some program. It lasts until the next call or mutation. */
const struct input *input_from(const uint8_t *data, size_t size);

/* Returns how many inputs have been mutated: none while the corpus loads. */
unsigned long input_nr_mutated(void);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size,
			       unsigned int seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
				 const uint8_t *donor_data, size_t donor_size,
				 uint8_t *out, size_t max_size,
				 unsigned int seed);

#endif
