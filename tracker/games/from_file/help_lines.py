"""The example lines that `help` shows under a file's game.

They come from the file's own examples, which its check has run, and else from its options.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice

from events.errors import Refusal
from tracker.games.from_file.classes import Given, read_stored, setting_text
from tracker.games.from_file.formulas.syntax import names_in, tested_with_known
from tracker.games.from_file.model import LISTS, CommandName, FileOption, GameFile
from tracker.games.from_file.objects import checked_block
from tracker.games.from_file.state import Harm, bare_object
from tracker.inputs.options import as_option
from tracker.inputs.words import quote, split_line


def help_lines(stats: type[Given]) -> dict[str, str]:
    """By command, a line that works after those before it."""
    file = stats.FILE
    words = _from_examples(file) or {"add": _add_words(stats)}
    words.setdefault("attack", ["3", *_needed_words(file, "attack")])
    words.setdefault("repair", _needed_words(file, "repair"))
    lines = {
        command: " ".join([command, "Crate" if command == "add" else "crate", *map(quote, own)])
        for command, own in words.items()
    }
    lines["set"] = 'set crate --name "Old Crate" --unset holder'
    if file.house:
        name, rule = next(iter(file.house.items()))
        setting = (rule.value_type.choices or [setting_text(rule.default)])[-1]
        lines["house-rule"] = f"house-rule {name.replace('_', '-')} {setting}"
    return lines


def _from_examples(file: GameFile) -> dict[str, list[str]]:
    """The words of the first example that gets furthest through an add, an attack and a repair."""
    best: dict[str, list[str]] = {}
    for example in file.examples:
        with suppress(Refusal):  # a quote is left open
            found = {"add": split_line(example.add)}
            for command, line in zip(("attack", "repair"), example.then, strict=False):
                if (words := split_line(line))[:1] != [command]:
                    break
                found[command] = words[1:]
            best = max(best, found, key=len)
        if "repair" in best:
            break
    return best


def _add_words(stats: type[Given]) -> list[str]:
    """The first of a few likely sets of options that the file accepts."""
    file = stats.FILE
    unset = _samples(each for each in file.stats.values() if each.default is None)
    presets = [{"preset": name} for name in islice(file.presets, 3)]
    for given in (*presets, {}, _samples([file.stats["hp"]]), unset):
        with suppress(Refusal):
            checked_block(bare_object(read_stored(stats, given), Harm()))
            return _as_words(given)
    return _as_words(unset)


def _needed_words(file: GameFile, command: CommandName) -> list[str]:
    """Values for the options that have no default, and that no step asks about with `known`."""
    options, steps = file.procedures[command]
    formulas = (each for step in steps for each in step.all_formulas)
    tested = (node for each in formulas for node in tested_with_known(each.tree))
    optional = {name for node in tested for name in names_in(node)}
    needed = (each for each in options.values() if each.default is None)
    return _as_words(_samples(each for each in needed if each.name not in optional))


def _samples(options: Iterable[FileOption]) -> dict[str, str]:
    """A value that each of these options takes. Flags and lists need none."""
    found = {}
    for option in options:
        if option.kind in {"flag", *LISTS}:
            continue
        for text in option.value_type.choices or ("10", "1", "100", "0", "1000"):
            with suppress(Refusal):
                option.read(text)
                found[option.name] = text
                break
    return found


def _as_words(given: Mapping[str, str]) -> list[str]:
    return [word for name, text in given.items() for word in (as_option(name), text)]
