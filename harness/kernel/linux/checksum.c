// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* CRC-32, as a library function and as the hash by which older trees reach it. */
#include <crypto/hash.h>
#include <linux/crc32.h>

#include "check/heap.h"
#include "kernel/linux/gap.h"
#include "kernel/linux/stand_in.h"

#define POLYNOMIAL 0xedb88320U
#define SHIFT_BIT(crc) ((crc) >> 1 ^ ((crc) & 1 ? POLYNOMIAL : 0))
#define SHIFT_4(crc) SHIFT_BIT(SHIFT_BIT(SHIFT_BIT(SHIFT_BIT(crc))))
#define SHIFT_8(crc) SHIFT_4(SHIFT_4(crc))
#define EACH_NIBBLE(f)                                                 \
	{ f(0U), f(1U), f(2U),	f(3U),	f(4U),	f(5U),	f(6U),	f(7U), \
	  f(8U), f(9U), f(10U), f(11U), f(12U), f(13U), f(14U), f(15U) }

static u32 add_to_crc32(u32 crc, const u8 *bytes, size_t length)
{
	/* A CRC is linear, so the halves of a byte can be looked up apart. */
	static const u32 low[] = EACH_NIBBLE(SHIFT_8),
			 high[] = EACH_NIBBLE(SHIFT_4);

	if (length) {
		heap_check(bytes);
		heap_check(bytes + length - 1);
	}
	while (length--) {
		crc ^= *bytes++;
		crc = crc >> 8 ^ low[crc & 15] ^ high[crc >> 4 & 15];
	}
	return crc;
}

STAND_IN(u32, crc32_le, u32 crc, const void *bytes, size_t length)
{
	return add_to_crc32(crc, bytes, length);
}

struct crypto_shash *crypto_alloc_shash(const char *name, u32 type, u32 mask)
{
	/* siw asks for this one, and does without CRCs on a kernel that lacks it. */
	if (!strcmp(name, "crc32c"))
		return ERR_PTR(-ENOENT);
	if (strcmp(name, "crc32") != 0)
		gap_reached("any hash but crc32");
	return kzalloc(sizeof(struct crypto_shash), GFP_KERNEL) ?:
		       ERR_PTR(-ENOMEM);
}

void crypto_destroy_tfm(void *memory, struct crypto_tfm *tfm)
{
	if (!IS_ERR_OR_NULL(memory))
		kfree(memory);
}

STAND_IN(int, crypto_shash_update, struct shash_desc *desc, const u8 *bytes,
	 unsigned int length)
{
	u32 *crc = shash_desc_ctx(desc);

	heap_check(desc->tfm);
	*crc = add_to_crc32(*crc, bytes, length);
	return 0;
}
