// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The fault sites of kernel/linux/, which programs may name in any build. */
#include "check/fault.h"

DEFINE_SHARED_FAULT_SITE(sysfs,
			 "sysfs has no memory for a folder or its files");
