// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/linux/address_space.h"

#include <linux/file.h>
#include <linux/mm.h>
#include <linux/sched/mm.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>

#include "check/finding.h"
#include "check/heap.h"
#include "kernel/context.h"
#include "kernel/linux/references.h"
#include "kernel/linux/stand_in.h"
#include "kernel/syscall.h"
#include "sim/sim.h"

#define MAPPING_STRIDE (1UL << 32)
#define AN_ADDRESS_SPACE "an address space"

struct mapping {
	struct vm_area_struct vma;
	struct mapping *next;
	unsigned int number;
	uint64_t made_at;
	/* Its page table entries lead to device memory, or to @page, or nowhere. */
	bool reaches_device;
	struct page *page;
	/* Or they lead to this memory, which came from vmalloc_user(). */
	void *memory;
};

struct user_space {
	struct user_space *older;
	/* This is 0 for the process itself. */
	unsigned int child;
	/* The process has given up its reference in mm_users. */
	bool exited;
	/* Until this is set, nobody else can hold a reference in mm_users. */
	bool was_mapped;
	/* mmap_lock protects this list. */
	struct mapping *mappings;
	/* This ends in a flexible array. */
	struct mm_struct mm;
};

static struct user_space *newest, *process;
static unsigned int nr_mappings, nr_children;

#define to_mapping(area) container_of(area, struct mapping, vma)
#define to_space(mm_struct) container_of(mm_struct, struct user_space, mm)

/* The reference in mm_count is never dropped, so __mmdrop() is one too many. */
static struct user_space *new_space(void)
{
	struct user_space *space = sim_scratch(sizeof(*space));

	space->mm.mm_users.counter = 1;
	space->mm.mm_count.counter = 1;
	space->older = newest;
	newest = space;
	return space;
}

struct mm_struct *kernel_process_mm(void)
{
	if (!process)
		process = new_space();
	return &process->mm;
}

static void prepare_for_mappings(struct user_space *space)
{
	if (!space->was_mapped)
		init_rwsem(&space->mm.mmap_lock);
	space->was_mapped = true;
}

/* A thread keeps its address space for as long as it is in a system call. */
static struct user_space *enter(void)
{
	struct user_space *space = to_space(kernel_process_mm());

	prepare_for_mappings(space);
	space->mm.mm_users.counter++;
	return space;
}

static int leave(struct user_space *space, int ret)
{
	mmput(&space->mm);
	kernel_return_to_user();
	return ret;
}

static void clear_entries(struct mapping *mapping)
{
	struct page *page = mapping->page;

	mapping->reaches_device = false;
	mapping->page = NULL;
	mapping->memory = NULL;
	if (page)
		__free_pages(page, 0);
}

static void remove_mapping(struct mapping **link)
{
	struct mapping *mapping = *link;
	struct vm_area_struct *vma = &mapping->vma;

	*link = mapping->next;
	clear_entries(mapping);
	if (vma->vm_ops && vma->vm_ops->close)
		vma->vm_ops->close(vma);
	fput(vma->vm_file);
	kfree(mapping);
}

/* The last user tears the address space down, as exit_mmap() does. */
void mmput(struct mm_struct *mm)
{
	struct user_space *space = to_space(mm);

	kernel_might_sleep("mmput()");
	if (!atomic_dec_and_test(&mm->mm_users)) {
		if (mm->mm_users.counter < 0)
			reference_underflow(AN_ADDRESS_SPACE);
		return;
	}
	if (!space->exited)
		reference_underflow(AN_ADDRESS_SPACE);
	down_write(&mm->mmap_lock);
	while (space->mappings)
		remove_mapping(&space->mappings);
	up_write(&mm->mmap_lock);
}

void __mmdrop(struct mm_struct *mm)
{
	reference_underflow(AN_ADDRESS_SPACE);
}

static struct mapping **find_mapping(struct user_space *space,
				     unsigned int number)
{
	struct mapping **link = &space->mappings;

	while (*link && (*link)->number != number)
		link = &(*link)->next;
	return link;
}

static void add_mapping(struct user_space *space, struct mapping *mapping)
{
	mapping->next = space->mappings;
	space->mappings = mapping;
}

static int map_file(struct user_space *space, struct file *file,
		    uint64_t offset, size_t size, bool shared)
{
	struct mapping *mapping = kzalloc(sizeof(*mapping), GFP_KERNEL);
	struct vm_area_struct *vma = &mapping->vma;
	int ret;

	if (!mapping)
		return -ENOMEM;
	mapping->number = ++nr_mappings;
	mapping->made_at = sim_now();
	vma->vm_mm = &space->mm;
	vma->vm_start = mapping->number * MAPPING_STRIDE;
	vma->vm_end = vma->vm_start + PAGE_ALIGN(size);
	vma->vm_pgoff = offset >> PAGE_SHIFT;
	vma->vm_file = file;
	/* Later trees make the flags const, to force the use of their locks. */
	*(unsigned long *)&vma->vm_flags =
		VM_READ | VM_WRITE | VM_MAYREAD | VM_MAYWRITE |
		(shared ? VM_SHARED | VM_MAYSHARE : 0);
	ret = file->f_op->mmap(file, vma);
	if (ret) {
		kfree(mapping);
		return ret;
	}
	get_file(file);
	add_mapping(space, mapping);
	return mapping->number;
}

int kernel_sys_mmap(int fd, uint64_t offset, size_t size, bool shared)
{
	struct user_space *space = enter();
	struct file *file = fget(fd);
	int ret = -ENODEV;

	if (!file)
		return leave(space, -EBADF);
	if (file->f_op->mmap) {
		down_write(&space->mm.mmap_lock);
		ret = map_file(space, file, offset, size, shared);
		up_write(&space->mm.mmap_lock);
	}
	fput(file);
	return leave(space, ret);
}

int kernel_sys_munmap(unsigned int number)
{
	struct user_space *space = enter();
	struct mapping **link;

	down_write(&space->mm.mmap_lock);
	link = find_mapping(space, number);
	if (*link)
		remove_mapping(link);
	up_write(&space->mm.mmap_lock);
	return leave(space, 0);
}

static int handle_fault(struct mapping *mapping)
{
	const struct vm_operations_struct *ops = mapping->vma.vm_ops;
	struct vm_fault fault = { .vma = &mapping->vma,
				  .gfp_mask = GFP_KERNEL,
				  .address = mapping->vma.vm_start };

	if (!ops || !ops->fault || (ops->fault(&fault) & VM_FAULT_ERROR))
		return -EFAULT;
	/* Another thread may have handled the same fault meanwhile. */
	swap(mapping->page, fault.page);
	if (fault.page)
		__free_pages(fault.page, 0);
	return ACCESS_REACHES_MEMORY;
}

int kernel_touch_mapping(unsigned int number)
{
	struct user_space *space = enter();
	struct mapping *mapping;
	int ret;

	down_read(&space->mm.mmap_lock);
	mapping = *find_mapping(space, number);
	if (!mapping)
		ret = -EFAULT;
	else if (mapping->reaches_device)
		ret = ACCESS_REACHES_DEVICE;
	else
		ret = mapping->page || mapping->memory ? ACCESS_REACHES_MEMORY :
							 handle_fault(mapping);
	up_read(&space->mm.mmap_lock);
	return leave(space, ret);
}

/* Linux would keep the pages for the mapping, where nobody else sees them. */
void *kernel_mapped_memory(unsigned int number)
{
	const struct mapping *mapping = process ?
						*find_mapping(process, number) :
						NULL;

	return mapping && mapping->memory && !heap_is_freed(mapping->memory) ?
		       mapping->memory :
		       NULL;
}

uint64_t kernel_mapping_time(unsigned int number)
{
	const struct mapping *mapping = process ?
						*find_mapping(process, number) :
						NULL;

	return mapping ? mapping->made_at : 0;
}

static int copy_mapping(struct user_space *child, const struct mapping *old)
{
	struct mapping *copy = kmalloc(sizeof(*copy), GFP_KERNEL);

	if (!copy)
		return -ENOMEM;
	memcpy((void *)copy, old, sizeof(*copy));
	copy->vma.vm_mm = &child->mm;
	copy->page = NULL;
	get_file(copy->vma.vm_file);
	add_mapping(child, copy);
	if (copy->vma.vm_ops && copy->vma.vm_ops->open)
		copy->vma.vm_ops->open(&copy->vma);
	return 0;
}

static void exit_space(struct user_space *space)
{
	space->exited = true;
	if (space->was_mapped)
		mmput(&space->mm);
	else
		space->mm.mm_users.counter--;
}

int kernel_sys_fork(void)
{
	struct user_space *space = enter(), *child = new_space();
	int ret = 0;

	prepare_for_mappings(child);
	down_write(&space->mm.mmap_lock);
	/* Nobody can find the child yet, and a trylock adds no order of locks. */
	WARN_ON(!down_write_trylock(&child->mm.mmap_lock));
	for (const struct mapping *each = space->mappings; each && !ret;
	     each = each->next)
		ret = copy_mapping(child, each);
	up_write(&child->mm.mmap_lock);
	up_write(&space->mm.mmap_lock);
	if (ret)
		exit_space(child);
	else
		ret = child->child = ++nr_children;
	return leave(space, ret);
}

int kernel_end_child(unsigned int child)
{
	for (struct user_space *each = newest; each; each = each->older) {
		if (!child || each->child != child || each->exited)
			continue;
		exit_space(each);
		kernel_return_to_user();
		return 0;
	}
	return -ESRCH;
}

void kernel_exit_mm(void)
{
	struct user_space *old = process;

	process = NULL;
	if (old)
		exit_space(old);
	for (struct user_space *each = newest; each; each = each->older)
		if (each->child && !each->exited)
			exit_space(each);
}

int remap_pfn_range(struct vm_area_struct *vma, unsigned long address,
		    unsigned long pfn, unsigned long size, pgprot_t protection)
{
	/* This stands for the allocation of a page table. */
	void *table = kmalloc(sizeof(pte_t), GFP_KERNEL);

	if (!table)
		return -ENOMEM;
	kfree(table);
	to_mapping(vma)->reaches_device = true;
	return 0;
}

int remap_vmalloc_range(struct vm_area_struct *vma, void *memory,
			unsigned long first_page)
{
	int ret;

	heap_check(memory);
	if (first_page + vma_pages(vma) > PFN_UP(heap_size(memory)))
		return -EINVAL;
	ret = remap_pfn_range(vma, vma->vm_start, 0, 0, vma->vm_page_prot);
	heap_check(memory);
	to_mapping(vma)->reaches_device = false;
	to_mapping(vma)->memory = ret ? NULL : memory;
	return ret;
}

/* This function has had two names. */
STAND_IN(void, zap_vma_ptes, struct vm_area_struct *vma)
{
	clear_entries(to_mapping(vma));
}

STAND_IN(void, zap_special_vma_range, struct vm_area_struct *vma)
{
	clear_entries(to_mapping(vma));
}

static void check_address_spaces(void)
{
	for (const struct user_space *each = newest; each; each = each->older) {
		const struct mm_struct *mm = &each->mm;

		reference_check(mm, AN_ADDRESS_SPACE,
				mm->mm_users.counter - !each->exited);
		reference_check(mm, AN_ADDRESS_SPACE, mm->mm_count.counter - 1);
		reference_check(mm, "the count of a process's pinned pages",
				mm->pinned_vm.counter);
	}
}
DEFINE_FINAL_CHECK(check_address_spaces);
