/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The address space of the user process, and the system calls that change it.
 * It holds only mappings of files, and one buffer whose pages can be pinned.
 * Each call takes the locks and references that Linux does, in Linux's order.
 */
#ifndef CQFUZZ_KERNEL_LINUX_ADDRESS_SPACE_H
#define CQFUZZ_KERNEL_LINUX_ADDRESS_SPACE_H

#include "base/types.h"

/* Nothing can be copied to or from this buffer. It is there to be pinned. */
#define USER_BUFFER 0x10000000UL
#define USER_BUFFER_PAGES 8
/* This one is larger, and has the same few pages over and over. */
#define USER_LARGE_BUFFER 0x20000000UL
#define USER_LARGE_BUFFER_PAGES 128

struct mm_struct;

/* Returns the process's address space. After an exit this is a new one. */
struct mm_struct *kernel_process_mm(void);

/* Raises RLIMIT_MEMLOCK by the size of the large buffer, which it would not admit. */
void kernel_allow_large_buffer(void);

/* From this call on, the struct page of an address stays the same. */
void kernel_fix_pages(void);
/* Gives alloc_pages() more than its few pages. No page may have been used yet. */
void kernel_add_pages(unsigned int count);

/* Returns the number of the new mapping, or an errno. */
int kernel_sys_mmap(int fd, uint64_t offset, size_t size, bool shared);
int kernel_sys_munmap(unsigned int mapping);

enum mapping_access {
	ACCESS_REACHES_DEVICE,
	ACCESS_REACHES_MEMORY,
};

/* Writes to a mapping. Returns an enum mapping_access, or -EFAULT for a signal. */
int kernel_touch_mapping(unsigned int mapping);
/* Returns the memory that remap_vmalloc_range() put there, or NULL. Not a point. */
void *kernel_mapped_memory(unsigned int mapping);
/* Returns the virtual time at which mmap() made it, or 0 if it has gone. */
uint64_t kernel_mapping_time(unsigned int mapping);

/* Returns the number of a child, which has copies of the mappings and no files. */
int kernel_sys_fork(void);
/* The child exits. Returns -ESRCH if there is no such child. */
int kernel_end_child(unsigned int child);
/* The process and its children let go of their address spaces, as on exit. */
void kernel_exit_mm(void);

#endif
