/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What differs between the reference core and the Linux trees. */
#ifndef CQFUZZ_RDMA_COMPAT_H
#define CQFUZZ_RDMA_COMPAT_H

#include <rdma/ib_verbs.h>

#ifndef CQFUZZ_LINUX
#define CQFUZZ_HAVE_CHANGE_CQ_CTX
#define CQFUZZ_HAVE_CREATE_CQ_ATTRS
#define CQFUZZ_HAVE_DESTROY_HOOKS
#define CQFUZZ_HAVE_RESTRACK_DETAILS
#endif

/* The last parameter of create_cq, which is NULL for a kernel CQ. */
#ifdef CQFUZZ_HAVE_CREATE_CQ_ATTRS
#define COMPAT_CQ_REQUEST struct uverbs_attr_bundle
#else
#define COMPAT_CQ_REQUEST struct ib_udata
#endif

#ifdef CQFUZZ_HAVE_DESTROY_HOOKS
#define COMPAT_HAS_DESTROY_HOOKS true
#define COMPAT_DESTROY_HOOKS(pre, post) \
	.pre_destroy_cq = pre, .post_destroy_cq = post
#else
#define COMPAT_HAS_DESTROY_HOOKS false
#define COMPAT_DESTROY_HOOKS(pre, post) .owner = ((void)pre, (void)post, NULL)
#endif

#ifdef CQFUZZ_HAVE_CHANGE_CQ_CTX
#define COMPAT_IF_CHANGE_CQ_CTX(run) run
#else
#define COMPAT_IF_CHANGE_CQ_CTX(run) (0 ? run : NULL)
#define ib_change_cq_ctx(cq, context) (-EOPNOTSUPP)
#endif

#ifdef CQFUZZ_HAVE_RESTRACK_DETAILS
#define compat_restrack_count(dev, type) rdma_restrack_count(dev, type, true)
#else
#define compat_restrack_count(dev, type) rdma_restrack_count(dev, type)
#endif

#endif
