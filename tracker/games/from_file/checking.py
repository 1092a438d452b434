"""The whole check of a game file, before it goes into a log."""

from collections.abc import Collection, Mapping

from tracker.answers.asked import Checked
from tracker.games.from_file.definition import define, examine
from tracker.games.from_file.examples import run_examples
from tracker.games.from_file.faults import Faults
from tracker.games.from_file.model import GameFile
from tracker.games.from_file.unread_columns import check_columns


def check(text: str, taken: Mapping[str, Collection[str]]) -> Checked:
    """Validate a file and run its examples. Raises `FaultyFile` with all its faults.

    `taken` has, for `add`, `attack` and `repair`, the names that the file's options cannot have:
    those of that command and of each other that takes its options, such as `set` and `amend`.
    """
    faults = Faults()
    file = examine(text, faults)
    is_playable = not faults
    _check_option_names(file, taken, faults)
    if is_playable:
        check_columns(file, faults)
        run_examples(define(file, text), faults)
    faults.refuse_if_any()
    return Checked(ok=True, name=file.name, examples=len(file.examples))


def _check_option_names(
    file: GameFile, taken: Mapping[str, Collection[str]], faults: Faults
) -> None:
    for command, options in (
        ("add", file.stats),
        ("attack", file.procedures["attack"].options),
        ("repair", file.procedures["repair"].options),
    ):
        common = taken.get(command, ())
        flags = {name for name, each in options.items() if each.kind == "flag"}
        for name, option in options.items():
            if name in common:
                faults.add(
                    option.key,
                    f"`{command}`, or a command that takes its options, already has"
                    f" {option.spelling}. Choose another name.",
                )
            elif name.startswith("no_") and (name[3:] in flags or name[3:] in common):
                faults.add(
                    option.key, f"{option.spelling} turns another option off. Choose another name."
                )
