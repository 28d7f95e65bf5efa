#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/deb.sh VERSION
#
# Makes build/cqfuzz_VERSION_amd64.deb.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/common.sh
. "$root/ci/common.sh"

version=$1 package=$work/package
llvm=$("$clang" -dumpversion)
llvm=${llvm%%.*}
umask 022

"$root/ci/install.sh" "$package/usr" >/dev/null
gzip -9n "$package/usr/share/man/man1/cqfuzz.1"
mkdir "$package/DEBIAN"
cat >"$package/DEBIAN/control" <<END
Package: cqfuzz
Version: $version
Architecture: amd64
Maintainer: ${DEBFULLNAME:-The cqfuzz project}${DEBEMAIL:+ <$DEBEMAIL>}
Section: devel
Priority: optional
Installed-Size: $(du -sk "$package/usr" | cut -f1)
Depends: libc6, libjansson-dev, make, git, binutils, clang-$llvm, libclang-rt-$llvm-dev, lld-$llvm, llvm-$llvm
Recommends: flex, bison, bc, xz-utils, liburcu-dev
Suggests: gdb
Description: fuzzer for teardown races in Linux RDMA
 Searches operations, interleavings and faults around completion queues and
 user objects, in a simulator, on a reference core or on a Linux tree.
END
dpkg-deb --root-owner-group --build "$package" "$root/build/cqfuzz_${version}_amd64.deb"
