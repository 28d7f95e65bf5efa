/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The choices that operations of several files have. */
enum {
	MODE_BLOCKING,
	MODE_NONBLOCKING,
};

enum {
	TIME_BRIEFLY,
	TIME_LONG,
	TIME_HEARTBEAT,
};
