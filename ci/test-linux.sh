#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/test-linux.sh VERSION...
#
# Runs the tests in tests/linux on each of these versions that Debian offers.
set -eu
cd "$(dirname "$0")/.."

for version; do
	tree=$(ci/linux-source.sh "$version") || { [ $? -eq 3 ] && continue || exit 2; }
	echo "Linux $version"
	TEST_LINUX=$tree ci/test.sh linux
done
