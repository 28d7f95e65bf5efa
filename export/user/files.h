/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Opening and closing the devices. */
#include "base.h"
#include "choices.h"

#include <infiniband/verbs.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#define MAX_MAPPINGS 1024

static struct mapping {
	int file;
	void *start;
	size_t size;
} mappings[MAX_MAPPINGS];
static _Atomic int nr_mappings;

/*
 * The tasks go on using objects that they have destroyed, which only the kernel
 * is meant to notice. So the libraries are kept from freeing and unmapping.
 */
void free(void *memory)
{
}

int munmap(void *start, size_t size)
{
	return 0;
}

void *mmap(void *start, size_t size, int access, int flags, int file, off_t at)
{
	start = (void *)syscall(SYS_mmap, start, size, access, flags, file, at);
	if (file >= 0 && start != MAP_FAILED && nr_mappings < MAX_MAPPINGS)
		mappings[nr_mappings++] = (struct mapping){ file, start, size };
	return start;
}

/* Each mapping holds a reference to its file. */
static int close_file(int file)
{
	for (struct mapping *each = mappings; each < mappings + nr_mappings;
	     each++) {
		if (each->file != file)
			continue;
		each->file = -1;
		syscall(SYS_munmap, each->start, each->size);
	}
	return CHECKED(close(file));
}

static int close_files(void)
{
	for (int file = 0; file < 256; file++) {
		char link[32], path[64] = "";

		snprintf(link, sizeof(link), "/proc/self/fd/%d", file);
		if (readlink(link, path, sizeof(path) - 1) > 0 &&
		    strstr(path, "infiniband"))
			close_file(file);
	}
	return 0;
}

static int open_device(struct ibv_context **made)
{
	struct ibv_device **devices = ibv_get_device_list(NULL);

	return devices && *devices ? MADE(made, ibv_open_device(*devices)) :
				     -ENODEV;
}

/* The kernel's handle goes stale too, and another file may get its number. */
static int close_device(struct ibv_context *context)
{
	const int file = context->cmd_fd;

	context->cmd_fd = -1;
	return close_file(file);
}

#define TO_RESET IBV_QPS_RESET
#define TO_INIT IBV_QPS_INIT
#define TO_RTR IBV_QPS_RTR
#define TO_RTS IBV_QPS_RTS
#define TO_SQD IBV_QPS_SQD
#define TO_SQE IBV_QPS_SQE
#define TO_ERROR IBV_QPS_ERR

#define TYPE_RC IBV_QPT_RC
#define TYPE_UC IBV_QPT_UC
#define TYPE_UD IBV_QPT_UD

/* Returns the attributes that a QP needs on its way to this state. */
static int needed_for(enum ibv_qp_state state, enum ibv_qp_type type)
{
	const int reliable = type == IBV_QPT_RC ? ~0 : 0;

	if (state == IBV_QPS_INIT)
		return IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT |
		       (type == IBV_QPT_UD ? IBV_QP_QKEY : IBV_QP_ACCESS_FLAGS);
	if (state == IBV_QPS_RTR && type != IBV_QPT_UD)
		return IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU |
		       IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
		       (reliable &
			(IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER));
	if (state == IBV_QPS_RTS)
		return IBV_QP_STATE | IBV_QP_SQ_PSN |
		       (reliable &
			(IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
			 IBV_QP_MAX_QP_RD_ATOMIC));
	return IBV_QP_STATE;
}
