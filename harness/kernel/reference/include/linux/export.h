/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Everything is linked into one program, so there is nothing to export. */
#ifndef _LINUX_EXPORT_H
#define _LINUX_EXPORT_H

#define EXPORT_SYMBOL(symbol) extern typeof(symbol) symbol
#define EXPORT_SYMBOL_GPL(symbol) EXPORT_SYMBOL(symbol)

struct module;
#define THIS_MODULE ((struct module *)0)
#define KBUILD_MODNAME "cqfuzz"

#endif
