/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A pair of QPs, and the verbs by which the operations reach it. There are two
 * sets of verbs. A kernel consumer's keep to the rules of the kernel's API, under
 * the claims of run/op.h. User space's take no locks and may use what is gone.
 */
#ifndef CQFUZZ_RDMA_TRAFFIC_LINUX_PAIR_H
#define CQFUZZ_RDMA_TRAFFIC_LINUX_PAIR_H

#include "rdma/traffic/library.h"
#include "rdma/traffic/roce.h"

#define PAIR_DEPTH 15
#define MAX_INLINE 64
#define LARGE_REGION_SIZE (LONG_MESSAGE_KB * 1024)
#define REGION_ACCESS (IB_ACCESS_LOCAL_WRITE | REMOTE_ACCESS)

struct region {
	u64 address;
	u32 lkey, rkey;
};

struct side {
	u32 number;
	/* This is where the last modify left it. It may have failed since. */
	enum ib_qp_state state;
};

struct pair {
	const struct pair_verbs *verbs;
	struct roce_settings settings;
	enum traffic_path path;
	bool has_srq;
	unsigned int cq_size;
	enum ib_mw_type window_type;

	/* create() sets a part's bit, which stays set after the part has gone. */
	unsigned int made;
	struct side sides[2];
	struct region region, large_region;
	/* The window covers the second half of the region, from this address. */
	u64 window_address;
	u32 window_key;
	/* This is what the provider's join_qps() gave, if it has one. */
	void *connection;
};

/* Each returns 0 or more, an errno, or OP_SKIPPED. @side is 0 or 1. */
struct pair_verbs {
	/* This is the size of the structure that starts with struct pair. */
	size_t size;
	int (*open)(struct pair *pair, struct op_call *call);
	/* Destroys all that is left. */
	int (*close)(struct pair *pair);
	int (*create)(struct pair *pair, enum pair_part part);
	int (*destroy)(struct pair *pair, enum pair_part part);
	int (*modify_qp)(struct pair *pair, unsigned int side,
			 struct ib_qp_attr *attr, int mask);
	int (*query)(struct pair *pair, unsigned int side);
	int (*resize_cq)(struct pair *pair, unsigned int size);
	int (*modify_srq)(struct pair *pair, struct ib_srq_attr *attr,
			  int mask);
	int (*set_member)(struct pair *pair, unsigned int side,
			  unsigned int group, bool joins);
	int (*post_send)(struct pair *pair, unsigned int side,
			 const struct work_request *request);
	int (*post_receive)(struct pair *pair, unsigned int side,
			    const struct work_request *request);
	/* Returns 1 and the id of a completion, or else arms the CQ. */
	int (*poll)(struct pair *pair, u64 *id);
};

extern const struct pair_verbs kernel_verbs, user_verbs;

static inline enum pair_part qp_part(unsigned int side)
{
	return PART_QP_A + side;
}

/*
 * Returns the operation's pair, or NULL if it has gone. A kernel consumer's is
 * claimed, and with @alone no other operation is using it.
 */
struct pair *pair_claim(struct op_call *call, bool alone);
/* Makes @part unless it has been made before. Returns 0 or an errno. */
int pair_need(struct pair *pair, enum pair_part part);
/* Fills in the address that @part, which is an address handle, is to have. */
void pair_address(const struct pair *pair, enum pair_part part,
		  struct rdma_ah_attr *address);
/* Makes the operation's object the uverbs handle of @part, if the pair has one. */
int pair_make_handle(struct pair *pair, enum pair_part part,
		     struct op_call *call);
/* Says whether the completion of the request with @id has been polled. */
bool pair_has_completed(u64 id);
/* Posts @count receives. Returns 0 or an errno. */
int pair_post_receives(struct pair *pair, unsigned int side, unsigned int count,
		       enum traffic_room room);

#endif
