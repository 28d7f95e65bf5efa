/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What depends on the driver, for rxe. siw.h has the same names. */
#include "files.h"

/* A RoCE QP is told of its peer by its attributes, all of which count. */
#define OWN_ATTRIBUTES (~0)

#define JOIN_QPS(a, b, ipv6) 0

#define LAST_OWN_STATE IBV_QPS_RTS

#define HAS_GIDS true
