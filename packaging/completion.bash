# shellcheck shell=bash
# Bash completion for driftmap. The commands, options and choices come from the program's own help.

_driftmap() {
    local program=$1 word=$2 previous=$3 command=() commands help offers=''
    help=$("$program" --help 2>/dev/null)
    commands=$(sed -n '/^Subcommands:/,$s/^  \([a-z]\+\).*/\1/p' <<<"$help")
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
        command=("${COMP_WORDS[1]}")
        help=$("$program" "${command[@]}" --help 2>/dev/null)
    fi
    if [[ $word == -* ]]; then
        offers=$(awk '/^  -/ { gsub(",", " ", $1); print $1 }' <<<"$help")
    elif [[ $previous == --* ]]; then
        offers=$(awk -v option="$previous" '$1 == option && $2 ~ /^[a-z0-9]+(\|[a-z0-9]+)+$/ { print $2 }' <<<"$help")
    elif ((COMP_CWORD == 1)); then
        offers=$commands
    elif [[ $previous == simulate ]]; then
        offers='rings jet obstacle'
    fi
    mapfile -t COMPREPLY < <(compgen -W "${offers//|/ }" -- "$word")
}

complete -o default -F _driftmap driftmap
