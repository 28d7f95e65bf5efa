// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The driver data of user commands, as the driver and as its library see it. */
#include <linux/string.h>
#include <linux/uaccess.h>
#include <rdma/uverbs_ioctl.h>

#include "rdma/providers/simdev/extensions.h"

#define FEATURE_KNOWN 1
#define FEATURE_UNKNOWN 2

struct simdev_request {
	u32 features;
	u32 reserved;
};

struct simdev_response {
	u64 mmap_offset;
	u32 number;
	u32 reserved;
};

int simdev_read_udata(struct ib_udata *udata)
{
	const struct simdev_ucontext *context;
	struct simdev_request request;

	if (!udata || !udata->inlen)
		return 0;
	/* The core promises a context with all udata. A new one has no @hw yet. */
	context = rdma_udata_to_drv_context(udata, struct simdev_ucontext,
					    ibucontext);
	if (context->hw)
		adapter_refer_to(context->hw);
	if (udata->inlen < sizeof(request))
		return -EINVAL;
	if (copy_from_user(&request, udata->inbuf, sizeof(request)))
		return -EFAULT;
	return request.features & ~FEATURE_KNOWN || request.reserved ?
		       -EOPNOTSUPP :
		       0;
}

int simdev_answer_udata(struct ib_udata *udata, struct hw_object *hw,
			u64 mmap_offset)
{
	const struct simdev_response response = { mmap_offset,
						  adapter_number(hw), 0 };

	if (!udata || !udata->outlen ||
	    !copy_to_user(udata->outbuf, &response,
			  min(udata->outlen, sizeof(response))))
		return 0;
	WARN_ON(adapter_destroy(hw));
	return -EFAULT;
}

int simdev_refuse_udata(const struct ib_udata *udata)
{
	return udata && udata->inlen ? -EOPNOTSUPP : 0;
}

void simdev_prepare_udata(u32 command, enum udata_mode mode,
			  struct driver_data *data)
{
	const struct simdev_request request = {
		.features = mode == UDATA_UNKNOWN ? FEATURE_UNKNOWN :
						    FEATURE_KNOWN
	};

	if (mode == UDATA_LEAST)
		return;
	memcpy(data->in, &request, sizeof(request));
	data->in_size = sizeof(request);
	data->out_size = sizeof(struct simdev_response);
}

/* An old library gets no offset, and knows that the doorbells are at 0. */
struct driver_mapping simdev_find_mapping(u32 command,
					  const struct driver_data *data)
{
	const struct simdev_response *response = (const void *)data->out;

	if (command != IB_USER_VERBS_CMD_GET_CONTEXT)
		return (struct driver_mapping){};
	return (struct driver_mapping){ .offset = response->mmap_offset,
					.size = SIMDEV_DOORBELL_BYTES };
}
