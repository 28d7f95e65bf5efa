# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# make KDIR=the/build/of/the/patched/kernel, and then run.sh on the test machine.

obj-m := repro_module.o
ccflags-y := -I$(srctree)/drivers/infiniband/ulp/rtrs

ifndef KERNELRELEASE
KDIR ?= /lib/modules/$(shell uname -r)/build

all: repro $(patsubst %.c,%.ko,$(wildcard repro_module.c))

repro: repro.c
	$(CC) -Wall -pthread $< -Wl,--as-needed -lrdmacm -libverbs -o $@

repro_module.ko: repro_module.c
	$(MAKE) -C $(KDIR) M=$(CURDIR) modules
endif
