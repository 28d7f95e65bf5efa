#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# The spellings that the command line takes, and those that it refuses.

load ../helpers

@test "flags go before or after the command, with or without an equals sign" {
	"$CQFUZZ" generate cq --seed 7 >plain
	"$CQFUZZ" --seed=7 generate cq | cmp - plain
	POSIXLY_CORRECT=1 "$CQFUZZ" generate cq --seed 1 --seed 7 | cmp - plain
	"$CQFUZZ" --seed 7 -- generate cq | cmp - plain
	[ "$("$CQFUZZ" help run)" = "$("$CQFUZZ" run -h)" ]
}

@test "a wrong flag is refused with its cause" {
	local words cause
	while IFS='|' read -r words cause; do
		# shellcheck disable=SC2086
		run -2 "$CQFUZZ" $words
		said "$cause"
	done <<-'END'
		run x --sea 3|unknown option '--sea'
		run x -hh|unknown option '-hh'
		run x --search|--search needs a value
		run x --out=|--out needs a value
		run x --trace=1|--trace takes no value
		list --time 3|list does not take --time
		--time 3|--time needs a command
		fuzz --time nan|--time takes seconds
	END
}
