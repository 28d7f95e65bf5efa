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

objects=$WORK/cqfuzz-$SANITIZER
make -s -j"$(nproc)" -f ci/oss-fuzz/targets.mk O="$objects" fuzzers dictionary

for seeds in corpus/seeds/*/; do
	target=fuzz-$(basename "$seeds")
	cp "$objects/$target" "$OUT/$target"
	cp "$objects/dictionary" "$OUT/$target.dict"
	printf '[libfuzzer]\nmax_len = 65536\ndict = %s.dict\n' "$target" >"$OUT/$target.options"
	rm -f "$OUT/${target}_seed_corpus.zip"
	zip -qjr "$OUT/${target}_seed_corpus.zip" "$seeds"
done
