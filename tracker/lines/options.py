"""A command's options on a line: finding them, and writing them out again."""

from collections.abc import Sequence
from functools import partial

from events.errors import BadUsage
from tracker.commands.spec import Spec
from tracker.inputs.scanning import Scanned, scan
from tracker.inputs.words import quote

HELP_FLAGS = ("--help", "-h")


def scan_options(spec: Spec, typed: Sequence[str]) -> Scanned:
    return scan(spec.by_flag, typed, partial(_unknown, spec))


def _unknown(spec: Spec, flag: str) -> BadUsage:
    if flag in {"-c", "--campaign"}:
        hint = "in a terminal, it goes before the command."
        return BadUsage(f"`{spec.name}` cannot choose a campaign with {flag}.", hint)
    meant = spec.option(flag).flags[0]
    return BadUsage(
        f"`{spec.name}` has no option {flag}.", f"did you mean {meant}?", candidates=[meant]
    )


def line_of(spec: Spec, values: dict[str, object]) -> str:
    """A line that can only be read as these values: all but the first are named."""
    words = [spec.name]
    for name, value in spec.named((), values).items():
        option = spec.option(name)
        if option.flag:
            words.append(option.flags[0] if value else f"--no-{option.flags[0][2:]}")
        elif [option] == spec.arguments[:1]:
            words.insert(1, quote(str(value)))
        else:
            for each in value if isinstance(value, list) else [value]:
                words += [option.flags[0], quote(str(each))]
    return " ".join(words)
