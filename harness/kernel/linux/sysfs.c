// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/linux/sysfs.h"

#include <linux/kobject.h>
#include <linux/sysfs.h>

#include "check/fault.h"
#include "kernel/context.h"
#include "kernel/linux/stand_in.h"
#include "sim/sim.h"

DECLARE_FAULT_SITE(sysfs);

/* A file holds no reference to its kobject, which has to remove it in time. */
struct sysfs_file {
	struct sysfs_file *next;
	struct kobject *kobj;
	struct attribute *attr;
	bool removed;
	/* This is the folder that took it along, if one did. */
	const struct kobject *removed_with;
	/* This task has called sysfs_remove_file_self(), and may have returned. */
	enum actor remover;
	bool remover_left;
	/* These actors are inside its show() or store(). */
	actor_set users;
};

static struct sysfs_file *files, **last_link = &files;

#define for_each_file(file) \
	for (struct sysfs_file *file = files; file; file = file->next)

static int add_to_sysfs(void)
{
	kernel_might_sleep("adding to sysfs");
	return fault_strikes(&sysfs_fault) ? -ENOMEM : 0;
}

STAND_IN(int, sysfs_create_dir_ns, struct kobject *kobj)
{
	return add_to_sysfs();
}

STAND_IN(int, sysfs_rename_dir_ns, struct kobject *kobj)
{
	return add_to_sysfs();
}

/* Only the RDMA core calls this, and no operation reads its files. */
STAND_IN(int, sysfs_create_groups, struct kobject *kobj,
	 const struct attribute_group *const *groups)
{
	return groups ? add_to_sysfs() : 0;
}

DOES_NOTHING(sysfs_remove_groups);
DOES_NOTHING(kernfs_get);
DOES_NOTHING(kernfs_put);

int sysfs_create_group(struct kobject *kobj,
		       const struct attribute_group *group)
{
	const int ret = add_to_sysfs();

	for (struct attribute *const *attr = group->attrs; !ret && *attr;
	     attr++) {
		struct sysfs_file *file = sim_scratch(sizeof(*file));

		file->kobj = kobj;
		file->attr = *attr;
		sim_release(file);
		*last_link = file;
		last_link = &file->next;
	}
	return ret;
}

/* This is a point only if the file is in use. */
static void drain(struct sysfs_file *file)
{
	while (file->users)
		sim_wait(file, "the callers in a sysfs file",
			 __ffs64(file->users));
	sim_acquire(&file->users);
}

static void remove_file(const struct kobject *kobj,
			const struct attribute *attr)
{
	for_each_file(file)
	{
		if (file->kobj != kobj || file->attr != attr)
			continue;
		file->removed = true;
		drain(file);
	}
}

void sysfs_remove_group(struct kobject *kobj,
			const struct attribute_group *group)
{
	kernel_might_sleep("removing from sysfs");
	for (struct attribute *const *attr = group->attrs; *attr; attr++)
		remove_file(kobj, *attr);
}

static bool lies_in(const struct kobject *kobj, const struct kobject *folder)
{
	while (kobj && kobj != folder)
		kobj = kobj->parent;
	return kobj;
}

/* Every file below is shut before the first wait, while its parents still exist. */
void sysfs_remove_dir(struct kobject *kobj)
{
	kernel_might_sleep("removing from sysfs");
	for_each_file(file)
	{
		if (file->removed || !lies_in(file->kobj, kobj))
			continue;
		file->removed = true;
		file->removed_with = kobj;
	}
	for_each_file(file) if (file->removed_with == kobj ||
				file->kobj == kobj) drain(file);
}

static void leave(struct sysfs_file *file)
{
	sim_release(&file->users);
	file->users &= ~actor_bit(sim_self());
	sim_wake(file);
}

/*
 * The first caller stops counting as a user, and removes the file. Later ones
 * wait until that caller's store() has returned.
 */
bool sysfs_remove_file_self(struct kobject *kobj, const struct attribute *attr)
{
	for_each_file(file)
	{
		if (file->kobj != kobj || file->attr != attr)
			continue;
		leave(file);
		if (!file->remover) {
			file->remover = sim_self();
			remove_file(kobj, attr);
			return true;
		}
		while (!file->remover_left)
			sim_wait(file, "a sysfs file that removes itself",
				 file->remover);
	}
	return false;
}

static bool is_called(const struct sysfs_file *file, const char *name)
{
	return !file->removed && (!name || !strcmp(file->attr->name, name));
}

static struct sysfs_file *find(const char *name, unsigned int nth)
{
	unsigned int count = 0;

	for_each_file(file) count += is_called(file, name);
	for_each_file(file) if (is_called(file, name) &&
				!(nth-- % count)) return file;
	return NULL;
}

/* Writes @text to the file, or reads the file if that is NULL. */
static int call_file(const char *name, unsigned int nth, const char *text)
{
	const struct sysfs_ops *ops;
	struct sysfs_file *file;
	int ret = -EACCES;

	sim_point(POINT_WAIT, NULL);
	file = find(name, nth);
	if (!file)
		return -ENOENT;
	sim_acquire(file);
	file->users |= actor_bit(sim_self());
	ops = file->kobj->ktype->sysfs_ops;
	if (text && file->attr->mode & 0200)
		ret = ops->store(file->kobj, file->attr, text, strlen(text));
	else if (!text && file->attr->mode & 0400)
		ret = ops->show(file->kobj, file->attr, sim_scratch(PAGE_SIZE));
	file->remover_left |= file->remover == sim_self();
	leave(file);
	/* The length of a text may depend on an address in it. */
	return min(ret, 0);
}

int kernel_sysfs_read(const char *name, unsigned int nth)
{
	return call_file(name, nth, NULL);
}

int kernel_sysfs_write(const char *name, unsigned int nth, const char *text)
{
	return call_file(name, nth, text);
}

static int emit_at(char *page, int at, const char *fmt, va_list args)
{
	return min_t(int, vsnprintf(page + at, PAGE_SIZE - at, fmt, args),
		     PAGE_SIZE - at - 1);
}

int sysfs_emit(char *page, const char *fmt, ...)
{
	va_list args;
	int length;

	va_start(args, fmt);
	length = emit_at(page, 0, fmt, args);
	va_end(args);
	return length;
}

int sysfs_emit_at(char *page, int at, const char *fmt, ...)
{
	va_list args;
	int length;

	va_start(args, fmt);
	length = emit_at(page, at, fmt, args);
	va_end(args);
	return length;
}

bool sysfs_streq(const char *a, const char *b)
{
	const size_t length = strchrnul(a, '\n') - a;

	return length == strchrnul(b, '\n') - b && !strncmp(a, b, length);
}
