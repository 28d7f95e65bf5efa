#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: setup.sh GROUP...
#
# Makes sure of the tools for each GROUP: fuzz, linux, debian-linux, jq, test,
# vm, oss-fuzz, bench or lint. On Debian or Ubuntu, as root or with sudo, it installs
# what is missing. Anywhere else it says what to install.
set -eu

cd "$(dirname "$0")/.."
clang=${CLANG:-$(harness/command/make/find-clang.sh || echo clang-19)}
llvm=$("$clang" -dumpversion 2>/dev/null || echo 19)
llvm=${llvm%%.*}
missing=

# need PACKAGE CHECK...
need() {
	package=$1
	shift
	"$@" >/dev/null 2>&1 || missing="$missing $package"
}

need_commands() {
	for name; do
		need "$name" command -v "$name"
	done
}

has_header() {
	test -e "/usr/include/$1" || echo "#include <$1>" | "$clang" -E -x c -
}

has_llvm_tool() {
	harness/command/make/llvm-tool.sh "$clang" "$1"
}

has_runtime() {
	ls "$("$clang" -print-resource-dir)"/lib/*/libclang_rt.fuzzer*.a
}

need_group() {
	case $1 in
	fuzz)
		need "clang-$llvm" command -v "$clang"
		need "libclang-rt-$llvm-dev" has_runtime
		need "lld-$llvm" has_llvm_tool ld.lld
		need "llvm-$llvm" has_llvm_tool llvm-symbolizer
		need libjansson-dev has_header jansson.h
		need_commands git
		;;
	linux)
		need_commands flex bison bc
		need xz-utils command -v xz
		;;
	debian-linux)
		need linux-source-6.12 test -e /usr/src/linux-source-6.12.tar.xz
		;;
	jq)
		need_commands jq
		;;
	test)
		need libcmocka-dev has_header cmocka.h
		need liburcu-dev has_header urcu/urcu-memb.h
		need_commands bats jq gdb patch chromium lintian
		need dpkg command -v dpkg-deb
		need time test -x /usr/bin/time
		need_group export
		;;
	export)
		need libibverbs-dev has_header infiniband/verbs.h
		need librdmacm-dev has_header rdma/rdma_cma.h
		need libelf-dev has_header gelf.h
		need_commands gcc
		;;
	vm)
		need_group export
		need qemu-system-x86 command -v qemu-system-x86_64
		need busybox-static command -v busybox
		need iproute2 env PATH="$PATH:/usr/sbin" sh -c 'command -v rdma'
		need ibverbs-providers test -e /etc/libibverbs.d/rxe.driver
		;;
	oss-fuzz)
		need bubblewrap command -v bwrap
		need_commands jq zip unzip
		;;
	bench)
		need liburcu-dev has_header urcu/urcu-memb.h
		need relacy-dev test -e /usr/include/relacy/relacy.hpp
		need_commands jq g++
		;;
	lint)
		need "clang-format-$llvm" has_llvm_tool clang-format
		need "clang-tidy-$llvm" has_llvm_tool clang-tidy
		need_commands shellcheck sparse
		;;
	*)
		echo "setup.sh: no group is called $1" >&2
		exit 2
		;;
	esac
}

ask_user() {
	echo "cqfuzz needs these Debian packages, or your system's equivalents:" >&2
	echo "  sudo apt-get install$missing" >&2
	echo "Any clang from 19 up will do; CLANG=NAME chooses one." >&2
	exit 2
}

can_sudo() {
	command -v sudo >/dev/null && { sudo -n true 2>/dev/null || test -t 0; }
}

for group; do
	need_group "$group"
done
[ -n "$missing" ] || exit 0

grep -qsxE 'ID=(debian|ubuntu)' /etc/os-release || ask_user
sudo=
if [ "$(id -u)" -ne 0 ]; then
	can_sudo || ask_user
	sudo=sudo
fi
echo "Installing with ${sudo:+sudo }apt-get:$missing" >&2
$sudo apt-get update -qq >&2 || true
# shellcheck disable=SC2086 # One word for each package.
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y \
	-o DPkg::Lock::Timeout=120 --no-install-recommends $missing >/dev/null ||
	ask_user
