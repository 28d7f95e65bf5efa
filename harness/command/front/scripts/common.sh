# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# shellcheck shell=sh disable=SC2034
#
# What the scripts that the front end runs have in common. Such a script prints
# its result on stdout and its remarks on stderr. If it fails, it prints the
# reason on stdout instead, and the front end passes that on to the user.
set -eu
export LC_ALL=C

here=$(dirname "$(realpath "$0")")
sources=${here%/harness/command/front/scripts}
# These are the folders of cqfuzz that a build reads.
parts='core fuzzers harness'

say() {
	printf 'cqfuzz: %s\n' "$*" >&2
}

# fail EXIT_CODE LINE...
fail() {
	code=$1
	shift
	printf '%s\n' "$@"
	exit "$code"
}

# lock FOLDER: waits until no other command works there. The lock lasts until this
# script and all that it has started have ended.
lock() {
	mkdir -p "$1"
	exec 8>>"$1/.lock"
	flock -n 8 || { say "waiting for another build of this code" && flock 8; }
}

# Neither the user's settings nor a repository around the cache may have a say.
git() {
	env -i PATH="$PATH" GIT_CONFIG_NOSYSTEM=1 GIT_ATTR_NOSYSTEM=1 GIT_DIR=/dev/null git "$@"
}
