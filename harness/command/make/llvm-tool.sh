#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: llvm-tool.sh CLANG TOOL
#
# Prints the path of the LLVM tool that belongs to CLANG, or fails. The one in
# PATH is often of another version.
set -eu

clang=$(command -v "$1")
folder=$(dirname "$(realpath "$clang")")
version=$("$clang" -dumpversion)
command -v "$folder/$2" || command -v "$2-${version%%.*}"
