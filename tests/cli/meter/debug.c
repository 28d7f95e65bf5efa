// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#error "The Kbuild file leaves this out."
