#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/linux-source.sh VERSION
#
# Prints the folder of Debian's Linux source of that version, such as 7.3, which
# it unpacks once under $LINUX_SOURCES (build/linux). Exits with 3 if Debian
# offers no such version. Nothing is installed, and root is not needed.
#
# A version that is newer than this system's own comes from a later suite of the
# archive that the system's apt sources name.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
package=linux-source-${1:?usage: linux-source.sh VERSION}
sources=${LINUX_SOURCES:-$root/build/linux}

private_apt() {
	apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/nonexistent \
		-o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)" "$@"
}

download() {
	# shellcheck disable=SC2016 # These are apt's variables.
	archive=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 -v security)
	for suite in bookworm trixie trixie-backports testing; do
		echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $archive $suite main" \
			>"$work/sources.list"
		private_apt update && private_apt download "$package" 2>/dev/null && return
	done
	echo "Debian offers no $package" >&2
	exit 3
}

mkdir -p "$sources"
if [ ! -d "$sources/$package" ]; then
	work=$(mktemp -d "$sources/partial.XXXXXX")
	trap 'rm -rf "$work"' EXIT
	mkdir -p "$work/lists/partial"
	cd "$work"
	tarball=/usr/src/$package.tar.xz
	if [ ! -e "$tarball" ]; then
		download >&2
		dpkg-deb -x "$package"_*.deb .
		tarball=.$tarball
	fi
	tar -xf "$tarball"
	mv "$package" "$sources"
fi
echo "$sources/$package"
