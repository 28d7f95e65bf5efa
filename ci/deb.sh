#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/deb.sh VERSION
#
# Makes build/cqfuzz_VERSION_amd64.deb. DEBFULLNAME and DEBEMAIL name its
# maintainer. Debian requires an address, so the default is a reserved one.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/common.sh
. "$root/ci/common.sh"

version=$1 package=$work/package
llvm=$("$clang" -dumpversion)
llvm=${llvm%%.*}
maintainer="${DEBFULLNAME:-The cqfuzz project} <${DEBEMAIL:-cqfuzz@example.org}>"
doc=$package/usr/share/doc/cqfuzz
umask 022

"$root/ci/install.sh" "$package/usr" >/dev/null
gzip -9n "$package/usr/share/man/man1/cqfuzz.1"
llvm llvm-strip "$package/usr/bin/cqfuzz"
{
	cat "$doc/LICENSE"
	printf '\nOn Debian, the GPL is in /usr/share/common-licenses/GPL-2.\n'
} >"$doc/copyright"
rm "$doc/LICENSE"
gzip -9n >"$doc/changelog.gz" <<END
cqfuzz ($version) unstable; urgency=medium

  * Version $version.

 -- $maintainer  $(date -R ${SOURCE_DATE_EPOCH:+-d "@$SOURCE_DATE_EPOCH"})
END
mkdir "$package/DEBIAN"
cat >"$package/DEBIAN/control" <<END
Package: cqfuzz
Version: $version
Architecture: amd64
Maintainer: $maintainer
Section: devel
Priority: optional
Installed-Size: $(du -sk "$package/usr" | cut -f1)
Depends: libc6, libjansson-dev, make, git, binutils, clang-$llvm, libclang-rt-$llvm-dev, lld-$llvm, llvm-$llvm
Recommends: flex, bison, bc, xz-utils, liburcu-dev
Suggests: gdb, bzip2, zstd
Description: fuzzer for teardown races in Linux RDMA
 Searches operations, interleavings and faults around completion queues and
 user objects, in a simulator, on a reference core or on a Linux tree.
END
dpkg-deb --root-owner-group --build "$package" "$root/build/cqfuzz_${version}_amd64.deb"
