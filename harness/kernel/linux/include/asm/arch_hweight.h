/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Counting bits, without the instruction that x86 patches in at boot. */
#ifndef CQFUZZ_LINUX_ASM_ARCH_HWEIGHT_H
#define CQFUZZ_LINUX_ASM_ARCH_HWEIGHT_H

#include <asm/cpufeatures.h>

#define __arch_hweight8(word) __builtin_popcount((u8)(word))
#define __arch_hweight16(word) __builtin_popcount((u16)(word))
#define __arch_hweight32(word) __builtin_popcount(word)
#define __arch_hweight64(word) __builtin_popcountl(word)

#endif
