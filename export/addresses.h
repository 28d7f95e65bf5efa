/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The choices of the argument addr. add_link() gives the netdev its own. */
#define ADDR_IPV4 "10.0.1.1"

#define ADDR_IPV6 "fd00::1:1"

#define ADDR_ANY4 "0.0.0.0"

#define ADDR_ANY6 "::"

#define ADDR_LOCAL4 "10.0.0.1"

#define ADDR_LOCAL6 "fd00::1"

#define ADDR_NEIGHBOUR4 "10.0.0.100"

#define ADDR_NEIGHBOUR6 "fd00::64"

#define ADDR_LINK_LOCAL "fe80::ff:fe00:1%repro0"

#define ADDR_LOOPBACK4 "127.0.0.1"

#define ADDR_LOOPBACK6 "::1"

#define ADDR_MAPPED "::ffff:10.0.0.1"

#define ADDR_UNROUTABLE "192.0.2.1"
