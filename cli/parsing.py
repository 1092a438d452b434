"""The click command that every `wreck` command is: stricter than click's own, and quicker."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Any, TypeVar

import click

from tracker import BadUsage, Command, Option, Refusal

Function = TypeVar("Function", bound=Callable[..., Any])

_LONG_OPTION = re.compile(r"--[a-z][a-z-]*")
_OPTION = re.compile(r"--[a-z]|-c$")
_DASHED = re.compile(r"-.")
_SIGNS = {*"+-*/x×÷−(["}
_NAMES = {"name", "object", "ship", "title", "what"}
_GIVEN = "wreck.given"


class Parameter:
    """What completion needs to know of an argument or option."""

    choices: Sequence[str] = ()
    refers: str | None = None


class Argument(Parameter, click.Argument):
    def __init__(
        self, *names: Any, choices: Sequence[str] = (), refers: str | None = None, **settings: Any
    ) -> None:
        super().__init__(*names, **settings)
        self.choices, self.refers = choices, refers


class Switch(Parameter, click.Option):
    def __init__(
        self, *names: Any, choices: Sequence[str] = (), refers: str | None = None, **settings: Any
    ) -> None:
        super().__init__(*names, **settings)
        self.choices, self.refers = choices, refers


class Strict(click.Command):
    """Refuses an option that is given twice or swallowed as a value.

    With a `described` command, only the options that were typed are processed: a game's `add` has
    some thirty, and click spends as long on each absent one as Wreckage does on a rule.
    """

    def __init__(
        self, name: str, *, example: str, described: Command | None = None, **settings: Any
    ) -> None:
        super().__init__(
            name, epilog=f"\b\nExample:\n  wreck {example}", add_help_option=False, **settings
        )
        self.example, self.described = example, described
        self.params += [
            Switch(["--json"], is_flag=True, expose_value=False, help="Answer in JSON."),
            Switch(["--help", "-h"], is_flag=True, expose_value=False, help="Show this help."),
        ]

    @cached_property
    def switches(self) -> dict[str, click.Option]:
        options = (each for each in self.params if isinstance(each, click.Option))
        return {flag: each for each in options for flag in (*each.opts, *each.secondary_opts)}

    @cached_property
    def arguments(self) -> list[click.Parameter]:
        return [each for each in self.params if isinstance(each, click.Argument)]

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        if self.described and _GIVEN in ctx.meta:
            return [*self.arguments, *ctx.meta[_GIVEN]]
        return self.params

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = self._joined(args)
        ctx.meta[_GIVEN] = self._check(args)
        ctx.allow_extra_args = True
        if extra := super().parse_args(ctx, args):
            raise BadUsage(
                f'`{self.name}` does not know what to do with "{" ".join(extra)[:60]}".',
                f"write it as in `{self.example}`, with quotes round anything that has a space.",
            )
        return extra

    def _joined(self, args: list[str]) -> list[str]:
        """Let the last argument run over several words, where that can mean only one thing.

        It must come before any option, and be free text, dice or the only argument.
        """
        if not self.arguments or len(args) <= (last := len(self.arguments) - 1) + 1:
            return args
        if any(word.startswith("-") for word in args[: last + 1]):
            return args
        name = self.arguments[-1].name
        ends = _OPTION if name in {"text", "title"} else _DASHED
        words = [*takewhile(lambda word: not ends.match(word), args[last:])]
        if name == "damage":
            fits = all(a[-1:] in _SIGNS or b[:1] in _SIGNS for a, b in pairwise(words))
        else:
            fits = name == "text" or (not last and name in _NAMES)
        return [*args[:last], " ".join(words), *args[last + len(words) :]] if fits else args

    def _check(self, args: list[str]) -> list[click.Option]:
        given: list[click.Option] = []
        words = iter(args)
        for word in words:
            if word == "--":
                break
            if not word.startswith("-") or word == "-":
                continue
            flag, equals, _ = word.partition("=") if word[1] == "-" else (word[:2], word[2:], "")
            if (option := self.switches.get(flag)) is None:
                raise self._unknown(word, flag)
            if option not in given:
                given.append(option)
            elif not option.multiple:
                raise BadUsage(f"{option.opts[0]} is given twice.", "give it once.")
            value = "" if option.is_flag or equals else next(words, "")
            if value in self.switches or _LONG_OPTION.fullmatch(value.partition("=")[0]):
                raise BadUsage(
                    f"{flag} needs a value, but {value} comes next.",
                    f"give it one; if you do mean those words, write {flag}={value}.",
                )
        return given

    def _unknown(self, word: str, flag: str) -> Refusal:
        if re.match(r"-[0-9.]", word):
            return Refusal(f'"{word[:60]}" is negative.', "give a number of 0 or more.")
        if flag in {"-c", "--campaign"}:
            return BadUsage(
                f"{flag} goes before the command.", f"write `wreck -c PATH {self.name}`."
            )
        if self.described and flag.startswith("--"):
            try:
                if (meant := self.described.option(flag)).argument:
                    cause = f"{meant.spelling} is an argument of `{self.name}`, not an option."
                    return BadUsage(cause, f"write it as in `{self.example}`.")
            except BadUsage as refusal:
                return refusal
        from difflib import get_close_matches

        guess = get_close_matches(flag, self.switches, n=1, cutoff=0.7)
        return BadUsage(
            f'`{self.name}` has no option "{word[:60]}".',
            f"did you mean {guess[0]}?" if guess else f"see `wreck {self.name} --help`.",
        )


def command(example: str) -> Callable[[Callable[..., Any]], Strict]:
    """Declare a command. Its function takes the `Sitting` first, and returns a `Reply`."""
    name = example.partition(" ")[0]
    return lambda function: click.command(name, Strict, example=example)(click.pass_obj(function))


def argument(*names: str, **settings: Any) -> Callable[[Function], Function]:
    return click.argument(*names, cls=Argument, **settings)


def switch(*names: str, **settings: Any) -> Callable[[Function], Function]:
    return click.option(*names, cls=Switch, **settings)


def parameter(option: Option, *, negatable: bool = False) -> click.Parameter:
    """The click parameter for one of the library's options. The library reads the value."""
    hints: dict[str, Any] = {"choices": option.choices, "refers": option.refers}
    if option.argument:
        shown = option.spelling if option.required else f"[{option.spelling}]"
        return Argument([option.name], required=False, metavar=shown, **hints)
    flags = [option.spelling, *(f"--{alias}" for alias in option.aliases)]
    if option.flag:
        if negatable or option.default:
            flags[0] += f"/--no-{flags[0][2:]}"
        return Switch([*flags, option.name], is_flag=True, default=None, help=option.help)
    notes = [option.help]
    if option.choices and "|" not in option.metavar:
        notes.append(f"One of: {', '.join(option.choices)}.")
    if option.many:
        notes.append("Repeatable.")
    if option.default not in (None, (), 0):
        notes.append(f"Default: {option.default}.")
    if option.required:
        notes.append("Required.")
    help_text = " ".join(notes)
    return Switch(
        [*flags, option.name], metavar=option.metavar, multiple=option.many, help=help_text, **hints
    )
