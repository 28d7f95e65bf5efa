#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause OR Apache-2.0
#
# Copyright 2026 The cqfuzz project
#
# Licensed under the Apache License, Version 2.0 (the "License");
# you may not use this file except in compliance with the License.
# You may obtain a copy of the License at
#
#      http://www.apache.org/licenses/LICENSE-2.0
#
# Unless required by applicable law or agreed to in writing, software
# distributed under the License is distributed on an "AS IS" BASIS,
# WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND, either express or implied.
# See the License for the specific language governing permissions and
# limitations under the License.
#
# Builds the targets under OSS-Fuzz's contract: it takes $CC, $CXX, $CFLAGS,
# $CXXFLAGS, $LIB_FUZZING_ENGINE and $SANITIZER as given, and fills $OUT.
set -eu
cd "$SRC/cqfuzz"

# add_targets PREFIX LINUX TARGET...: builds them, and fills $OUT with PREFIX-TARGET.
add_targets() {
	prefix=$1 linux=$2 objects=$WORK/cqfuzz-$1-$SANITIZER
	shift 2
	for target; do
		name=$OUT/$prefix-$target
		make -s -j"$(nproc)" -f ci/oss-fuzz/targets.mk O="$objects" LINUX="$linux" \
			"$objects/fuzz-$target" dictionary
		cp "$objects/fuzz-$target" "$name"
		cp "$objects/dictionary" "$name.dict"
		printf '[libfuzzer]
max_len = 65536
dict = %s.dict
' "${name##*/}" >"$name.options"
		rm -f "${name}_seed_corpus.zip"
		zip -qjr "${name}_seed_corpus.zip" "corpus/seeds/$target"
		[ -z "$linux" ] || cp corpus/linux/known.txt "$name.known"
	done
}

add_targets fuzz '' all cq events hotplug pool tasklet uobject

[ -d "$SRC/linux" ] || exit 0
# shellcheck disable=SC2046 # A name is one word.
add_targets linux "$SRC/linux" $(ls corpus/seeds)
# The known list pins its entries by the text of their statements.
(cd "$SRC" && cp -RL --parents linux/drivers/infiniband/core linux/drivers/infiniband/sw \
	linux/lib/dim linux/lib/irq_poll.c "$OUT")
cp -R --parents harness/rdma "$OUT"
