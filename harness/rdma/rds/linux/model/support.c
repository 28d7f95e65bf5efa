// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The small parts of Linux that only RDS uses, and the settings that it runs with. */
#include <linux/mm.h>
#include <linux/sysinfo.h>
#include <net/ipv6.h>

#include "kernel/linux/address_space.h"
#include "kernel/linux/stand_in.h"
#include "rdma/rds/linux/process.h"
#include "run/world.h"

/* The rings have 256 and 1,024 entries by default, and each entry takes a page. */
#define RING_ENTRIES 16
#define UNSIGNALLED_SENDS 4
#define PAGES_FOR_RINGS 512

extern unsigned long rds_ib_sysctl_max_send_wr, rds_ib_sysctl_max_recv_wr,
	rds_ib_sysctl_max_unsig_wrs;
extern unsigned int rds_ib_sysctl_flow_control;

const struct in6_addr in6addr_any;
int disable_ipv6_mod;
/* Only its address counts. */
struct module *rds_module;

/* Later trees have these two inline. The model's sockets have no inode. */
STAND_IN(bool, ipv6_mod_enabled, void)
{
	return true;
}

DOES_NOTHING(sock_i_ino);

void si_meminfo(struct sysinfo *info)
{
	*info = (struct sysinfo){ .totalram = SZ_1G / PAGE_SIZE,
				  .mem_unit = PAGE_SIZE };
}

struct __kernel_old_timeval ns_to_kernel_old_timeval(s64 ns)
{
	return (struct __kernel_old_timeval){
		ns / NSEC_PER_SEC, ns % NSEC_PER_SEC / NSEC_PER_USEC
	};
}

static void set_sysctls(void)
{
	rds_ib_sysctl_max_send_wr = RING_ENTRIES;
	rds_ib_sysctl_max_recv_wr = RING_ENTRIES;
	rds_ib_sysctl_max_unsig_wrs = UNSIGNALLED_SENDS;
}
DEFINE_WORLD_HOOK(STAGE_LOAD, set_sysctls);

static int add_pages(void)
{
	kernel_add_pages(PAGES_FOR_RINGS + PAGES_FOR_MESSAGES);
	return 0;
}
pure_initcall(add_pages);

int run_rds_tune(struct op_call *call)
{
	rds_ib_sysctl_flow_control = op_number(call, 0);
	return 0;
}
