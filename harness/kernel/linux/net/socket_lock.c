// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The lock of a socket of any kind. Its @owned holds one more than the owner. */
#include "kernel/linux/net/tcp.h"

void lock_sock_nested(struct sock *sk, int subclass)
{
	might_sleep();
	spin_lock_bh(&sk->sk_lock.slock);
	while (sk->sk_lock.owned) {
		spin_unlock_bh(&sk->sk_lock.slock);
		if (sk->sk_lock.owned)
			sim_wait(&sk->sk_lock, "a socket's lock",
				 sk->sk_lock.owned - 1);
		spin_lock_bh(&sk->sk_lock.slock);
	}
	sk->sk_lock.owned = 1 + sim_self();
	spin_unlock_bh(&sk->sk_lock.slock);
}

/* Only TCP has a backlog. As in Linux, its callbacks run with softirqs on. */
void release_sock(struct sock *sk)
{
	spin_lock_bh(&sk->sk_lock.slock);
	while (sk->sk_type == SOCK_STREAM && stream_of(sk)->backlog) {
		stream_of(sk)->backlog--;
		spin_unlock_bh(&sk->sk_lock.slock);
		tcp_take_segment(stream_of(sk));
		spin_lock_bh(&sk->sk_lock.slock);
	}
	sk->sk_lock.owned = 0;
	sim_wake(&sk->sk_lock);
	spin_unlock_bh(&sk->sk_lock.slock);
}
