#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: [TARGETS='cq pool'] ci/campaign.sh SECONDS OUT [OPTION...]
#
# What CI runs, on a pull request or at night: a search, and then its reports in
# OUT. Those are summary.md, findings.sarif, and for each new bug the shrunk
# program with a page that explains it. The options are --linux, --patch,
# --module, --known and --sanitizer. Exits as `cqfuzz fuzz` does.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/common.sh
. "$root/ci/common.sh"

if [ $# -lt 2 ]; then
	echo "usage: $0 SECONDS OUT [OPTION...]" >&2
	exit 2
fi
seconds=$1 out=$2
shift 2
mkdir -p "$out" || exit 2
# An earlier search's reports must not pass for this one's.
rm -f "$out/summary.md" "$out/findings.sarif"

# in_repository FOLDER: prints the way there from the root of its repository, with
# a final slash. For the root itself, or a folder in no repository, it is empty.
in_repository() {
	folder=$(realpath -- "$1")/
	workspace=$(realpath -- "${GITHUB_WORKSPACE:-$1}")
	# A checkout that was made without git has no .git, and is the workspace.
	top=$(git -C "$1" rev-parse --show-toplevel 2>/dev/null) || top=$workspace
	# Code scanning's repository is the outer one, if the tree is a submodule.
	if [ -n "${GITHUB_WORKSPACE-}" ] && [ -e "$workspace/.git" ]; then
		top=$workspace
	fi
	case $folder in "$top"/*) printf '%s' "${folder#"$top"/}" ;; esac
}

# Prints, for sarif.jq, where each source that the options name lies.
sources() {
	jq -n --arg path "$(in_repository "$root")" '{option: "root", $path}'
	option=''
	for word; do
		case $word in --linux=* | --module=*) option=${word%%=*} word=${word#*=} ;; esac
		case $option in
		--linux) path=$([ ! -d "$word" ] || in_repository "$word") ;;
		--module)
			case ${word##*/} in Kbuild | Makefile) word=$(dirname -- "$word") ;; esac
			path=$(in_repository "$(dirname -- "$word")")${word##*/}
			[ ! -d "$word" ] || option=module-folder path=$(in_repository "$word")
			;;
		*) option=$word && continue ;;
		esac
		jq -n --arg option "${option#--}" --arg path "$path" --arg name "$(realpath -m -- "$word")" \
			'{$option, $path, $name}'
		option=''
	done
}

report() {
	jq -r --slurpfile explained "$work/explained" --slurpfile sources "$work/sources" \
		--argjson status "$status" -f "$root/ci/reports/$1.jq" "$out/result.json"
}

status=0
# shellcheck disable=SC2086 # A target is one word.
"$cqfuzz" fuzz ${TARGETS-} --time "$seconds" --keep-going --json --out "$out" "$@" \
	>"$out/result.json" || status=$?
# A search that was killed prints nothing, and still gets a summary.
[ -s "$out/result.json" ] || echo "{}" >"$out/result.json"
touch "$work/explained" "$work/sources"

# With no search there is no SARIF, since an empty one would close every alert.
if [ "$status" -le 1 ]; then
	jq -r '.findings[] | select((.known | not) and .group == .signature) | .file // empty' "$out/result.json" >"$work/files"
	while read -r file; do
		# A run that hung has been saved too, and might hang again.
		timeout 60 "$cqfuzz" explain --json --html "${file%.prog}.html" "$@" -- "$file" </dev/null || true
	done <"$work/files" >"$work/explained"
	sources "$@" >"$work/sources"
	report sarif >"$out/findings.sarif" || exit 2
fi
report summary >"$out/summary.md" || exit 2
[ -z "${GITHUB_STEP_SUMMARY-}" ] || cat "$out/summary.md" >>"$GITHUB_STEP_SUMMARY"
exit "$status"
