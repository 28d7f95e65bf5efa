#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: twin.sh SERIES TWIN
#
# Makes the folder TWIN a series that changes no code, but has the same files compiled
# again as SERIES has. Each gets an empty line at its end.
set -eu

mkdir -p "$2"
cp -R "$1/a" "$1/module" "$2"
cp -R "$1/a" "$2/b"
find "$2/b" -type f -name '*.[ch]' -exec sh -c 'for file; do echo >>"$file"; done' sh {} +
