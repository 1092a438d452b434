"""The whole check of a game file, before it goes into a log."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches

from tracker.answers.asked import Checked
from tracker.games.from_file.definition import define, examine
from tracker.games.from_file.examples import run_examples
from tracker.games.from_file.faults import Faults
from tracker.games.from_file.formulas.syntax import Constant, Name, TableCell, names_in, walk
from tracker.games.from_file.model import FileOption, GameFile
from tracker.inputs.values import closest, slug

_MOST_COMPARED = 20_000
"""The pairs of names that are compared, so that huge tables are still checked quickly."""
_READ_RESULTS = {
    "attack": {"bearer_damage", "hit"},
    "repair": {"cost", "hours", "days_spent", "scrap"},
    "rest": {"cost"},
}
"""By command, the reports that Wreckage itself reads."""
_SYNONYMS = {"price": "cost", "holder_damage": "bearer_damage"}


def check(text: str, taken: Mapping[str, Collection[str]]) -> Checked:
    """Validate a file and run its examples. Raises `FaultyFile` with all its faults.

    `taken` has, for `add`, `attack` and `repair`, the names that the file's options cannot have:
    those of that command and of each other that takes its options, such as `set` and `amend`. For
    `shortcut`, it has the names of the commands.
    """
    faults = Faults()
    file = examine(text, faults)
    is_playable = not faults
    _check_option_names(file, taken, faults)
    for name, each in file.shortcuts.items():
        if name in taken.get("shortcut", ()):
            faults.add(each.key, f"Wreckage already has a command `{name}`. Choose another name.")
    if is_playable:
        _check_columns(file, faults)
        _check_steps(file, faults)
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


def _check_steps(file: GameFile, faults: Faults) -> None:
    """Add a fault for `tell = "false"`, and for an unused report that resembles one of ours."""
    used = {name for each in file.all_formulas for name in names_in(each.tree)}
    used.update(*(each.expect for each in file.examples))
    for command, procedure in file.procedures.items():
        lacking = _READ_RESULTS[command] - procedure.reports.keys()
        for name, formula in procedure.reports.items():
            meant = get_close_matches(_SYNONYMS.get(name, name), lacking, cutoff=0.85)
            if meant and name not in used:
                offer = f"Did you mean `{meant[0]}`? If not, show it in the step's `tell`."
                faults.add(formula.key, f"Nothing reads this result. {offer}")
        for step in procedure.steps:
            for key, words in step.texts.items():
                if len(words.parts) == 1 and str(words.parts[0]).lower() in {"true", "false"}:
                    offer = "To keep a step quiet, write tell = false, without quotes."
                    faults.add(f"{step.key}.{key}", f"This word would be printed. {offer}")


def _check_columns(file: GameFile, faults: Faults) -> None:
    """Add a fault for each column that no formula can read, and that resembles one which can.

    A row may leave a column out, so nothing else would notice a misspelt one.
    """
    compared = 0
    for name, rows in file.tables.items():
        readable = _readable_columns(file, name)
        for row, cells in rows.items():
            unread = [column for column in cells if column not in readable]
            if (compared := compared + len(unread) * len(readable)) > _MOST_COMPARED:
                return
            for column in unread:
                if guess := closest(column, sorted(readable - cells.keys())):
                    faults.add(
                        f"table.{name}.{row}.{column}",
                        f"No formula can read this column. Did you mean `{guess}`?",
                    )


def _readable_columns(file: GameFile, table: str) -> set[str]:
    """Those that a formula names, and the choices of an option that a formula uses as a column."""
    options: list[FileOption] = [*file.stats.values(), *file.house.values()]
    options += (each for declared, _ in file.procedures.values() for each in declared.values())
    pickers = {each.name for each in options if each.rows is file.tables[table]}
    choices = {each.name: each.value_type.choices for each in options} | {"type": file.types}
    readable: set[str] = set()
    for formula in file.all_formulas:
        for node in walk(formula.tree):
            if isinstance(node, TableCell) and node.option.name in pickers:
                match node.column:
                    case Constant(str(word)):
                        readable.add(slug(word))
                    case Name(name) if name in choices:
                        readable.update(choices[name])
                    case _:  # it is worked out in play, so it could be any
                        return set()
    return readable
