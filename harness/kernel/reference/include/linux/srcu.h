/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* RCU whose readers may sleep, with grace periods for each srcu_struct. */
#ifndef _LINUX_SRCU_H
#define _LINUX_SRCU_H

#include <linux/rcupdate.h>

struct srcu_struct {
	/* Stands for the per-CPU counters, which init_srcu_struct() allocates. */
	void *sda;
};

#define DEFINE_STATIC_SRCU(name) static struct srcu_struct name

int init_srcu_struct(struct srcu_struct *ssp);
void cleanup_srcu_struct(struct srcu_struct *ssp);
int __srcu_read_lock(struct srcu_struct *ssp) __acquires(ssp);
void __srcu_read_unlock(struct srcu_struct *ssp, int idx) __releases(ssp);
void synchronize_srcu(struct srcu_struct *ssp);

#define srcu_read_lock(ssp) __srcu_read_lock(ssp)
#define srcu_read_unlock(ssp, idx) __srcu_read_unlock(ssp, idx)
#define srcu_dereference(p, ssp) rcu_dereference(p)
#define srcu_dereference_check(p, ssp, condition) rcu_dereference(p)

#endif
