// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* A type of uobject that the driver defines, and the binding of windows. */
#include <linux/slab.h>
#include <rdma/uverbs_std_types.h>

#include "rdma/providers/simdev/devx.h"
#include "rdma_core.h"
#include "uverbs.h"

DEFINE_FAULT_SITE(devx_create, "the firmware cannot make a devx object");
DEFINE_FAULT_SITE(devx_destroy, "the firmware cannot destroy a devx object");

struct devx_object {
	struct ib_uobject *uobject;
	struct hw_object *hw;
};

static int devx_free(struct ib_uobject *uobj, enum rdma_remove_reason why,
		     struct uverbs_attr_bundle *attrs)
{
	struct devx_object *devx = uobj->object;
	int ret;

	if (simdev_destroy_fails(&devx_destroy_fault, devx, devx->hw))
		return -EIO;
	ret = adapter_destroy(devx->hw);
	if (!ret)
		kfree(devx);
	return ret;
}

#ifndef CQFUZZ_LINUX
static const struct uverbs_obj_idr_type devx_idr_type = {
	.type.type_class = &uverbs_idr_class,
	.type.obj_size = sizeof(struct ib_uobject),
	.destroy_object = devx_free,
};

static const struct uverbs_api_object devx_type = {
	.type_attrs = &devx_idr_type.type,
	.type_class = &uverbs_idr_class,
};

#define DEVX_TYPE(attrs) (&devx_type)
#else
#define DEVX_TYPE(attrs) uobj_get_type(attrs, SIMDEV_OBJECT_DEVX)
#endif

static int devx_make_object(struct ib_uobject *uobj)
{
	struct devx_object *devx = kzalloc(sizeof(*devx), GFP_KERNEL);
	struct hw_attr attr = { .kind = HW_DEVX, .owner = devx, .user = true };
	int ret = -ENOMEM;

	if (devx && !driver_call_fails(&devx_create_fault, devx))
		ret = adapter_create(&attr, &devx->hw);
	if (ret) {
		kfree(devx);
		return ret;
	}
	devx->uobject = uobj;
	uobj->object = devx;
	return 0;
}

static int devx_create(struct uverbs_attr_bundle *attrs)
{
	struct ib_uobject *uobj = rdma_alloc_begin_uobject(DEVX_TYPE(attrs),
							   attrs);
	int ret, handle;

	if (IS_ERR(uobj))
		return PTR_ERR(uobj);

	ret = devx_make_object(uobj);
	if (ret) {
		rdma_alloc_abort_uobject(uobj, attrs, false);
		return ret;
	}
	handle = uobj->id;
	rdma_alloc_commit_uobject(uobj, attrs);
	return handle;
}

static const struct uverbs_api_object *
parent_type(enum devx_method method, struct uverbs_attr_bundle *attrs)
{
	switch (method) {
	case DEVX_USE_DEVX:
		return DEVX_TYPE(attrs);
	case DEVX_USE_PD:
		return uobj_get_type(attrs, UVERBS_OBJECT_PD);
	case DEVX_USE_CQ:
		return uobj_get_type(attrs, UVERBS_OBJECT_CQ);
	default:
		return uobj_get_type(attrs, UVERBS_OBJECT_MR);
	}
}

static struct hw_object *hw_of(const struct ib_uobject *uobj,
			       struct uverbs_attr_bundle *attrs)
{
	const struct uverbs_api_object *type = uobj->uapi_object;

	if (type == uobj_get_type(attrs, UVERBS_OBJECT_PD))
		return to_simdev_pd((struct ib_pd *)uobj->object)->hw;
	if (type == uobj_get_type(attrs, UVERBS_OBJECT_CQ))
		return to_simdev_cq((struct ib_cq *)uobj->object)->hw;
	if (type == uobj_get_type(attrs, UVERBS_OBJECT_MR))
		return to_simdev_mr((struct ib_mr *)uobj->object)->hw;
	if (type == uobj_get_type(attrs, UVERBS_OBJECT_MW))
		return to_simdev_mw((struct ib_mw *)uobj->object)->hw;
	if (type == DEVX_TYPE(attrs))
		return ((struct devx_object *)uobj->object)->hw;
	return NULL;
}

static int devx_depend(const struct uverbs_api_object *child_type,
		       const struct devx_request *request,
		       struct uverbs_attr_bundle *attrs)
{
	struct ib_uobject *child, *parent;
	int ret;

	child = rdma_lookup_get_uobject(child_type, attrs->ufile,
					request->handle, UVERBS_LOOKUP_WRITE,
					attrs);
	if (IS_ERR(child))
		return PTR_ERR(child);

	parent = rdma_lookup_get_uobject(parent_type(request->method, attrs),
					 attrs->ufile, request->parent,
					 UVERBS_LOOKUP_READ, attrs);
	if (IS_ERR(parent)) {
		ret = PTR_ERR(parent);
		goto put_child;
	}

	driver_call(child_type == DEVX_TYPE(attrs) ? "devx_modify" : "bind_mw",
		    child->object);
	ret = adapter_depend(hw_of(child, attrs), hw_of(parent, attrs));

	uobj_put_read(parent);
put_child:
	uobj_put_write(child);
	return ret;
}

static int devx_dispatch(const struct devx_request *request,
			 struct uverbs_attr_bundle *attrs)
{
	switch (request->method) {
	case DEVX_CREATE:
		return devx_create(attrs);
	case DEVX_DESTROY:
		return __uobj_perform_destroy(DEVX_TYPE(attrs), request->handle,
					      attrs);
	case DEVX_BIND_MW:
		return devx_depend(uobj_get_type(attrs, UVERBS_OBJECT_MW),
				   request, attrs);
	default:
		return devx_depend(DEVX_TYPE(attrs), request, attrs);
	}
}

int devx_ioctl(struct file *filp, const struct devx_request *request)
{
	struct uverbs_attr_bundle attrs = { .ufile = filp->private_data };
	struct srcu_struct *srcu;
	int key, ret;

	/* The only other files are event files, which cannot be written. */
	if (!filp->f_op->write)
		return -ENOTTY;

	srcu = &attrs.ufile->device->disassociate_srcu;
	key = srcu_read_lock(srcu);
	ret = devx_dispatch(request, &attrs);
	srcu_read_unlock(srcu, key);
	return ret;
}

#ifdef CQFUZZ_LINUX

static int
UVERBS_HANDLER(SIMDEV_METHOD_CREATE)(struct uverbs_attr_bundle *attrs)
{
	return devx_make_object(
		uverbs_attr_get_uobject(attrs, SIMDEV_ATTR_HANDLE));
}

static int
UVERBS_HANDLER(SIMDEV_METHOD_DEPEND)(struct uverbs_attr_bundle *attrs)
{
	struct ib_uobject *child = uverbs_attr_get_uobject(attrs,
							   SIMDEV_ATTR_HANDLE);
	struct ib_uobject **parents;
	int count = uverbs_attr_get_uobjs_arr(attrs, SIMDEV_ATTR_PARENTS,
					      &parents);
	int ret = 0;

	driver_call("devx_modify", child->object);
	if (child->uapi_object != DEVX_TYPE(attrs) &&
	    child->uapi_object != uobj_get_type(attrs, UVERBS_OBJECT_MW))
		return -EINVAL;
	for (int i = 0; i < count && !ret; i++) {
		struct hw_object *parent = hw_of(parents[i], attrs);

		ret = parent ? adapter_depend(hw_of(child, attrs), parent) :
			       -EINVAL;
	}
	return ret;
}

DECLARE_UVERBS_NAMED_METHOD(SIMDEV_METHOD_CREATE,
			    UVERBS_ATTR_IDR(SIMDEV_ATTR_HANDLE,
					    SIMDEV_OBJECT_DEVX,
					    UVERBS_ACCESS_NEW, UA_MANDATORY));
DECLARE_UVERBS_NAMED_METHOD_DESTROY(SIMDEV_METHOD_DESTROY,
				    UVERBS_ATTR_IDR(SIMDEV_ATTR_HANDLE,
						    SIMDEV_OBJECT_DEVX,
						    UVERBS_ACCESS_DESTROY,
						    UA_MANDATORY));
DECLARE_UVERBS_NAMED_METHOD(SIMDEV_METHOD_DEPEND,
			    UVERBS_ATTR_IDR(SIMDEV_ATTR_HANDLE,
					    UVERBS_IDR_ANY_OBJECT,
					    UVERBS_ACCESS_WRITE, UA_MANDATORY),
			    UVERBS_ATTR_IDRS_ARR(SIMDEV_ATTR_PARENTS,
						 UVERBS_IDR_ANY_OBJECT,
						 UVERBS_ACCESS_READ, 1,
						 HW_MAX_PARENTS, UA_MANDATORY));
DECLARE_UVERBS_NAMED_OBJECT(SIMDEV_OBJECT_DEVX,
			    UVERBS_TYPE_ALLOC_IDR(devx_free),
			    &UVERBS_METHOD(SIMDEV_METHOD_CREATE),
			    &UVERBS_METHOD(SIMDEV_METHOD_DESTROY),
			    &UVERBS_METHOD(SIMDEV_METHOD_DEPEND));

const struct uapi_definition simdev_devx_definitions[] = {
	UAPI_DEF_CHAIN_OBJ_TREE_NAMED(SIMDEV_OBJECT_DEVX),
	{},
};
#endif
