#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/install.sh [--remove] PREFIX
#
# The command builds the code under test itself, so its sources go with it.
set -eu
cd "$(dirname "$0")/.."
umask 022

remove() {
	rm -rf "$1/share/cqfuzz" "$1/share/doc/cqfuzz"
	rm -f "$1/bin/cqfuzz" "$1/share/man/man1/cqfuzz.1" \
		"$1/share/bash-completion/completions/cqfuzz"
}

if [ "$1" = --remove ]; then
	remove "$2"
	exit
fi

prefix=$1 share=$1/share/cqfuzz
remove "$prefix"
mkdir -p "$share" "$prefix/share/doc/cqfuzz" "$prefix/share/man/man1"
install -D build/cqfuzz "$prefix/bin/cqfuzz"
install -D -m 644 ci/package/completion.bash "$prefix/share/bash-completion/completions/cqfuzz"
ci/package/manual.sh build/cqfuzz >"$prefix/share/man/man1/cqfuzz.1"
cp -R core corpus export fuzzers harness "$share"
install -D ci/linux-patch.sh "$share/ci/linux-patch.sh"
cp -R README.md LICENSE docs "$prefix/share/doc/cqfuzz"
chmod -R a+rX "$share" "$prefix/share/doc/cqfuzz"
find core fuzzers harness -type f -exec sha256sum {} + | sort | sha256sum >"$share/source-id"
echo "Installed $prefix/bin/cqfuzz"
