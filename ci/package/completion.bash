# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# Bash completion for cqfuzz. Commands and options come from --help.

_cqfuzz() {
	local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} choices

	if [ "$COMP_CWORD" -eq 1 ]; then
		choices="--help --version $("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
	elif [ "$3" = --sanitizer ]; then
		choices='address thread'
	elif [[ $word == -* ]]; then
		choices=$("$1" "$command" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
	elif [[ $command =~ ^(fuzz|build|generate)$ && ! $3 =~ ^--(linux|patch|module|known|out)$ ]]; then
		choices='all cm cq events hotplug device mlx5 module pool rds rtrs rxe siw tasklet uobject'
	fi
	mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _cqfuzz cqfuzz
