"""Completion in bash, zsh and fish.

click's own scripts leave a name with a space in it unquoted in bash, and know nothing of options
that depend on an entry, so these hand the line to `suggest`, as the prompt does.
"""

from contextlib import closing

import click
from click.shell_completion import split_arg_string

from cli.output.reply import Reply
from cli.output.screen import escape_controls
from cli.parameters import Completable
from cli.parsing import command
from cli.running import group_of
from cli.state import CliState
from cli.suggestions import FILES, suggest
from tracker import BadUsage

_CURSOR_MARK = "\uffff"

# `--line` answers with a suggestion a line, or with one empty line for "complete a file's name".
_SCRIPTS = {
    "bash": r"""
_wreck() {
    local found word=${COMP_WORDS[COMP_CWORD]}
    COMPREPLY=()
    while IFS= read -r found; do
        [[ $found ]] || { compopt -o default; return; }
        # bash replaces only what follows the last colon of an unquoted word.
        [[ $word != [\'\"]* && ${COMP_LINE:0:COMP_POINT} =~ :[^\ ]*$ ]] && found=${found#*:}
        case $word in
            \'*) found=${found//\'/\'\\\'\'} ;;
            \"*) found=$(sed 's/[\\"$`]/\\&/g' <<< "$found") ;;
            *) printf -v found %q "$found" ;;
        esac
        COMPREPLY+=("$found")
    done < <("$1" completion bash --line="${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}
complete -F _wreck wreck
""",
    "zsh": r"""
_wreck() {
    local found=$($words[1] completion zsh --line="${words[1,CURRENT]}" 2>/dev/null; echo .)
    if [[ $found == $'\n.' ]]; then _files
    elif [[ $found != . ]]; then compadd -U -- "${(@f)${found%$'\n.'}}"
    fi
}
compdef _wreck wreck
""",
    "fish": r"""
function _wreck
    set -l found (wreck completion fish --line=(commandline -cp | string join ' ') 2>/dev/null)
    if test (count $found) -eq 1 -a -z "$found[1]"
        __fish_complete_path (commandline -ct)
    else
        string join \n -- $found
    end
end
complete --command wreck --no-files --arguments '(_wreck)'
""",
}


def _complete(group: click.Group, line: str) -> list[str]:
    # The mark makes the last word the one under the cursor, even where that is still empty.
    *words, partial = split_arg_string(line + _CURSOR_MARK)
    words, state = words[1:], CliState()
    while words and words[0].startswith("-"):
        flag, _, value = words.pop(0).partition("=")
        if flag in {"-c", "--campaign"}:
            if not value and not words:
                return [FILES.text]
            state.location = value or words.pop(0)
    with closing(state):
        root = click.Context(group, info_name="wreck", obj=state)
        return [each.text for each in suggest(root, words, partial.removesuffix(_CURSOR_MARK))]


@command("completion bash")
@click.argument("shell", metavar="bash|zsh|fish", type=Completable(choices=tuple(_SCRIPTS)))
@click.option("--line", hidden=True)
def completion(_state: CliState, shell: str, line: str | None) -> Reply:
    """Print the script that makes Tab complete commands, options and names in a shell.

    \b
    bash, in ~/.bashrc:   eval "$(wreck completion bash)"
    zsh, after compinit:  eval "$(wreck completion zsh)"
    fish, in config.fish: wreck completion fish | source
    """  # noqa: D301 - click's marker for lines that must not be rewrapped
    if shell not in _SCRIPTS:
        raise BadUsage(f'There is no completion for "{shell[:60]}".', "choose bash, zsh or fish.")
    if line is not None:
        found = _complete(group_of(click.get_current_context()), line)
        return Reply(found, lambda _: map(escape_controls, found))
    return Reply({"script": _SCRIPTS[shell]}, lambda _: [_SCRIPTS[shell].strip()])
