"""Completion in bash, zsh and fish.

click's own scripts leave a name with a space in it unquoted in bash, and know nothing of options
that depend on an entry, so these hand the line to `suggest`, as the prompt does.
"""

from contextlib import closing

import click
from click.shell_completion import split_arg_string

from cli.output.reply import Reply
from cli.terminal.running import command
from cli.terminal.state import CliState
from cli.terminal.suggestions import FILES, suggest
from tracker import escape_controls

_CURSOR_MARK = "\uffff"

# `--line` answers with a suggestion a line, or with one empty line for "complete a file's name".
_SCRIPTS = {
    "bash": r"""
_wreck() {
    local found line=${COMP_LINE:0:COMP_POINT}
    COMPREPLY=()
    while IFS= read -r found; do
        [[ $found ]] || return 0
        case ${line%"$2"} in
            *\') found=$(sed "s/'/'\\\\''/g" <<< "$found") ;;
            *\") found=$(sed 's/[\\"$`]/\\&/g' <<< "$found") ;;
            *) printf -v found %q "$found" ;;
        esac
        COMPREPLY+=("$found")
    done < <("$1" completion bash --line="$line" --replacing="$2" 2>/dev/null)
    # Offer no files. Bash 3, which macOS has, lacks compopt: it does if nothing else was found.
    compopt +o default 2>/dev/null || true
}
complete -o default -F _wreck wreck
""",
    "zsh": r"""
_wreck() {
    local found=$($words[1] completion zsh --line="${words[1,CURRENT]}" 2>/dev/null; echo .)
    if [[ $found == $'\n.' ]]; then compset -P 1 '--*='; _files
    elif [[ $found != . ]]; then compadd -U -- "${(@f)${found%$'\n.'}}"
    fi
}
compdef _wreck wreck
""",
    "fish": r"""
function _wreck
    set -l found (wreck completion fish --line=(commandline -cp | string join ' ') 2>/dev/null)
    if test (count $found) -eq 1 -a -z "$found[1]"
        set -l parts (string match -r -- '^(--[^=]*=|)(.*)' (commandline -ct))
        string join \n -- "$parts[2]"(__fish_complete_path "$parts[3]")
    else
        string join \n -- $found
    end
end
complete --command wreck --no-files --arguments '(_wreck)'
""",
}


def _words(line: str) -> tuple[list[str], str]:
    """The finished words after `wreck`, and the one under the cursor, which may still be empty."""
    *words, partial = split_arg_string(line + _CURSOR_MARK)
    return words[1:], partial.removesuffix(_CURSOR_MARK)


def _complete(state: CliState, line: str) -> list[str]:
    """The words that could take the place of the line's last."""
    words, partial = _words(line)
    while words and words[0].startswith("-"):
        flag, _, value = words.pop(0).partition("=")
        if flag in {"-c", "--campaign"}:
            if not value and not words:
                return [FILES.text]
            state.location = value or words.pop(0)
    if partial.startswith("--campaign=") and not words:
        return [FILES.text]
    return [each.text for each in suggest(state, [*words, partial])]


def _endings(found: list[str], before: str) -> list[str]:
    """Each word less its start that is in `before`: bash replaces only what follows a : or an =."""
    _, kept = _words(before)
    if found == [FILES.text]:
        return found
    endings = (each[len(kept) :] for each in found if each.casefold().startswith(kept.casefold()))
    return list(filter(None, endings))


@command("completion bash")
@click.argument("shell", type=click.Choice(list(_SCRIPTS)))
@click.option("--line", hidden=True)
@click.option("--replacing", hidden=True)
def completion(state: CliState, shell: str, line: str | None, replacing: str | None) -> Reply:
    """Print the script that makes Tab complete in a shell.

    \b
    bash, in ~/.bashrc:   eval "$(wreck completion bash)"
    zsh, after compinit:  eval "$(wreck completion zsh)"
    fish, in config.fish: wreck completion fish | source
    """  # noqa: D301 - click's marker for lines that must not be rewrapped
    if line is not None:
        with closing(CliState(state.commands)) as own:
            found = _complete(own, line)
        if replacing is not None:
            found = _endings(found, line.removesuffix(replacing))
        return Reply(found, lambda _: map(escape_controls, found))
    return Reply({"script": _SCRIPTS[shell]}, lambda _: [_SCRIPTS[shell].strip()])
