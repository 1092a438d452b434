"""Completion in bash, zsh and fish.

click's own scripts leave a name with a space in it unquoted in bash, and know nothing of options
that depend on an entry, so these hand the line to `suggest`, as the prompt does.
"""

import shlex
from contextlib import closing

from cli.parsing import argument, command, switch
from cli.screen import harmless
from cli.sitting import Reply, Sitting
from cli.suggesting import FILES, suggest
from tracker import BadUsage

# `--line` answers with a suggestion a line, or with one empty line for "complete a file's name".
_SCRIPTS = {
    "bash": r"""
_wreck() {
    local found word=${COMP_WORDS[COMP_CWORD]}
    COMPREPLY=()
    while IFS= read -r found; do
        [[ $found ]] || { compopt -o default; return; }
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


def _words(line: str) -> list[str]:
    """A half-typed shell line as words, the last of them being the one under the cursor."""
    cursor = "\uffff"
    for ending in ("", '"', "'"):
        try:
            return [word.removesuffix(cursor) for word in shlex.split(line + cursor + ending)]
        except ValueError:
            continue
    return [""]


def _complete(line: str) -> list[str]:
    *words, partial = _words(line)
    words, location = words[1:], None
    while words and words[0].startswith("-"):
        flag, _, value = words.pop(0).partition("=")
        if flag in {"-c", "--campaign"}:
            if not value and not words:
                return [FILES.text]
            location = value or words.pop(0)
    with closing(Sitting.at(location)) as sitting:
        return [each.text for each in suggest(sitting, words, partial)]


@command("completion bash")
@argument("shell", metavar="bash|zsh|fish", choices=tuple(_SCRIPTS))
@switch("--line", hidden=True)
def completion(_sitting: Sitting, shell: str, line: str | None) -> Reply:
    """Print the script that makes Tab complete commands, options and names in a shell.

    \b
    bash, in ~/.bashrc:   eval "$(wreck completion bash)"
    zsh, after compinit:  eval "$(wreck completion zsh)"
    fish, in config.fish: wreck completion fish | source
    """  # noqa: D301 - click's marker for lines that must not be rewrapped
    if shell not in _SCRIPTS:
        raise BadUsage(f'There is no completion for "{shell[:60]}".', "choose bash, zsh or fish.")
    if line is not None:
        found = _complete(line)
        return Reply(found, lambda _: map(harmless, found))
    return Reply({"script": _SCRIPTS[shell]}, lambda _: [_SCRIPTS[shell].strip()])
