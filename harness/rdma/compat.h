/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* This header hides what differs between the reference core and Linux trees. */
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
#define compat_cq_udata(request) ((request) ? &(request)->driver_udata : NULL)
#else
#define COMPAT_CQ_REQUEST struct ib_udata
#define compat_cq_udata(request) (request)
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

/* Later trees resize only user space's CQs. */
#ifdef CQFUZZ_HAVE_RESIZE_USER_CQ
#define COMPAT_CQE_COUNT unsigned int
#define COMPAT_RESIZE_CQ resize_user_cq
#define COMPAT_IF_RESIZE_CQ(run) (0 ? run : NULL)
#define ib_resize_cq(cq, cqe) (-EOPNOTSUPP)
#else
#define COMPAT_CQE_COUNT int
#define COMPAT_RESIZE_CQ resize_cq
#define COMPAT_IF_RESIZE_CQ(run) run
#endif

/* The parameters of reg_user_mr that follow the access flags. */
#ifdef CQFUZZ_HAVE_REG_MR_DMAH
#define COMPAT_REG_MR_REQUEST struct ib_dmah *dmah, struct ib_udata *udata
#else
#define COMPAT_REG_MR_REQUEST struct ib_udata *udata
#endif

#ifdef CQFUZZ_HAVE_UMEM_GET_VA
#define compat_umem_get ib_umem_get_va
#else
#define compat_umem_get ib_umem_get
#endif

#ifdef CQFUZZ_HAVE_RESTRACK_DETAILS
#define compat_restrack_count(dev, type) rdma_restrack_count(dev, type, true)
#else
#define compat_restrack_count(dev, type) rdma_restrack_count(dev, type)
#endif

#endif
