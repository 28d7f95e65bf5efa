# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# The front end reads this after engine.mk. In a patched stage it adds counters
# for lines: see command/front/changed_lines.h. Such a stage starts with the plain
# one's objects, so only what the patches change is compiled with them.
#
# Each counter is one byte. The ordinary ones are worked out from each other,
# which goes wrong when a finding cuts a run short.

ifeq ($(COVERAGE)$(wildcard changes.diff),changes.diff)
common_flags += -fprofile-instr-generate=/dev/null -fprofile-update=single \
	-fcoverage-mapping -fcoverage-compilation-dir=. -mllvm -enable-single-byte-coverage \
	-fprofile-list=harness/command/make/uncounted.txt
link_flags += -fprofile-instr-generate=/dev/null
endif
