#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: targets.sh SERIES TREE
#
# Prints what a review of SERIES has to build: its engine, and then its fuzz targets.
# Those are the first target of each optional subsystem whose files it changes, and
# "all" for other files. SERIES is the folder that patch.sh has filled. TREE is the
# Linux tree, or an empty string.
# shellcheck source=harness/command/front/scripts/common.sh
. "$(dirname "$0")/common.sh"

series=$1 tree=$2
core=drivers/infiniband/core

# Prints "TARGET FILE" for the files of each subsystem, and of the core as "all".
list_files() {
	cd "$sources"
	ln -sfn "$tree" "$series/tree"
	find harness/rdma -name subsystem.mk | sed "s|^|include sources/|" >"$series/subsystems.mk"
	cd "$series"
	ln -sfn "$sources" sources
	env -u MAKEFLAGS -u MFLAGS -u MAKELEVEL -u GNUMAKEFLAGS make -s -f - <<-'END'
		rdma := drivers/infiniband/core
		kbuild_srcs = $(addprefix $(1)/,$(shell make -s -f sources/harness/command/make/kbuild.mk \
		  src=$(if $(wildcard b/$(1)/Makefile),b,tree)/$(1) CONFIG=/dev/null MODULES='$(2)'))
		include subsystems.mk
		names := $(notdir $(patsubst %/subsystem.mk,%,$(filter %/subsystem.mk,$(MAKEFILE_LIST))))
		$(foreach name,$(names),$(foreach file,$($(name)_srcs),$(info $(firstword $($(name)_targets)) $(file))))
		$(foreach file,$(call kbuild_srcs,$(rdma),ib_core ib_uverbs),$(info all $(file)))
		all: ; @:
	END
}

# Prints the targets that have a file which includes HEADER. The core's is enough.
includers() {
	while read -r target source; do
		! grep -qsF -e "/${1##*/}>" -e "\"${1##*/}\"" "$tree/$source" || echo "$target"
	done <"$series/files" | sort -u | sed '/^all$/q'
}

# A driver has its folder to itself, with its headers and its Makefile.
target_of() {
	# These are part of ib_core, but it takes a connection manager to call them.
	case ${1#"$core"/} in
	addr.c | agent.c | mad.c | mad_rmpp.c | multicast.c | sa_query.c) echo cm && return ;;
	esac
	awk -v file="$1" -v folder="${1%/*}/" -v core="$core/" '
		$2 == file || (folder ~ /^(drivers|net)\// && folder != core && index($2, folder) == 1) { print $1; found = 1; exit }
		END { exit !found }' "$series/files" && return
	case $1 in
	drivers/infiniband/[hs]w/* | drivers/infiniband/ulp/* | Documentation/* | MAINTAINERS) ;;
	*.h) includers "$1" | grep . || echo all ;;
	*) echo all ;;
	esac
}

# engine_for TARGET...: the name is "engine", and "+NAME" for each of their subsystems.
engine_for() {
	printf engine
	find "$sources/harness/rdma" -name subsystem.mk -exec awk -v wanted=" $* " '
		sub(/_targets$/, "", $1) { for (i = 3; i <= NF; i++) if (index(wanted, " " $i " ")) print "+" $1 }' {} + |
		sort -u | tr -d '\n'
}

[ -n "$tree" ] || exec printf '%s\n' engine all
list_files >"$series/files"
targets=$(find a b -type f -printf '%P\n' | sort -u | while IFS= read -r file; do
	target_of "$file"
done | sort -u)
# shellcheck disable=SC2086 # Each target is a word.
printf '%s\n' "$(engine_for $targets)" "${targets:-all}"
