// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* CRC-32, as a library function and as the hash by which older trees reach it. */
#include <crypto/hash.h>
#include <linux/crc32.h>

#include "check/heap.h"
#include "kernel/linux/gap.h"
#include "kernel/linux/stand_in.h"

#define POLYNOMIAL 0xedb88320U
#define SHIFT_BIT(crc) ((crc) >> 1 ^ ((crc) & 1 ? POLYNOMIAL : 0))
#define NIBBLE(n) SHIFT_BIT(SHIFT_BIT(SHIFT_BIT(SHIFT_BIT(n##U))))

static u32 add_to_crc32(u32 crc, const u8 *bytes, size_t length)
{
	static const u32 table[] = {
		NIBBLE(0),  NIBBLE(1),	NIBBLE(2),  NIBBLE(3),
		NIBBLE(4),  NIBBLE(5),	NIBBLE(6),  NIBBLE(7),
		NIBBLE(8),  NIBBLE(9),	NIBBLE(10), NIBBLE(11),
		NIBBLE(12), NIBBLE(13), NIBBLE(14), NIBBLE(15),
	};

	if (length) {
		heap_check(bytes);
		heap_check(bytes + length - 1);
	}
	while (length--) {
		crc ^= *bytes++;
		crc = crc >> 4 ^ table[crc & 15];
		crc = crc >> 4 ^ table[crc & 15];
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
