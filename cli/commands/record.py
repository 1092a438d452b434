"""The writing commands, built from the library's descriptions of them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

import click

from cli.output import tables
from cli.output.reply import Reply, reply
from cli.output.screen import Screen
from cli.output.written import written
from cli.parameters import SHORT_FLAGS, alias_flags, to_parameter, without_absent
from cli.parsing import StrictCommand
from cli.reading.long_names import party_members
from cli.reading.tokens import tokenize
from cli.state import CliState
from tracker import BadUsage, Command, Game, Refusal

_NEVER_NEGATED = {"secret", "aloud", "dry_run"}
_NO_CAMPAIGN_NOTE = "In a campaign, this help also shows its game's own options."


def command_names(state: CliState) -> list[str]:
    game = state.game_if_any()
    return [*(game.commands if game else Game.common_commands())]


def get_command(state: CliState, name: str) -> StrictCommand | None:
    """The command as the campaign's game has it, or `None` if no game has one of this name.

    Without a campaign, it can only show its help.
    """
    if name == "init":
        return _build(Game.common_commands()[name])
    try:
        game = state.game()
    except Refusal as refusal:
        if (description := _find_in_any_game(name)) is None:
            return None
        note = _NO_CAMPAIGN_NOTE if name in Game.common_commands() else ""
        return _build(description, refusal=refusal, help_note=note)
    if name not in game.commands and not _find_in_any_game(name):
        return None
    if name == "amend":
        refusal_without_entry = BadUsage(
            "`amend` needs an entry.", "give its number first, as in `amend 41 --miss`."
        )
        return _build(game.command(name), _AmendCommand, refusal=refusal_without_entry)
    return _build_once(game, name)


def _find_in_any_game(name: str) -> Command | None:
    if common := Game.common_commands().get(name):
        return common
    games = map(Game.named, Game.names())
    return next((game.commands[name] for game in games if name in game.commands), None)


@cache  # building a command takes longer than parsing a line of a script with it
def _build_once(game: Game, name: str) -> StrictCommand:
    description = game.command(name)
    can_backdate = any(each.name == "after" for each in description.options)
    return _build(description, _FileCommand if game.text and can_backdate else StrictCommand)


def _build(
    description: Command,
    cls: type[StrictCommand] = StrictCommand,
    *,
    refusal: Refusal | None = None,
    help_note: str = "",
) -> StrictCommand:
    @click.pass_obj
    def record(state: CliState, /, **values: object) -> Reply:
        values = without_absent(values)
        if description.name == "house-rule" and not values.keys() & {"name", "game"}:
            return _list_house_rules(state, _spellings(description, values))
        if description.name == "party" and "who" not in values:
            return _list_party(state, _spellings(description, values))
        if description.name == "party" and isinstance(who := values["who"], tuple):
            values["who"] = party_members(state, who)
        return reply(state.campaign.record(description.name, **values), written)

    can_clear = any(each.name == "unset" for each in description.options)
    return cls(
        description.name,
        callback=record,
        params=[
            to_parameter(each, negatable=can_clear and each.name not in _NEVER_NEGATED)
            for each in description.options
        ],
        help=f"{description.help}\n\n{help_note}".strip(),
        example=description.example,
        description=description,
        refusal=refusal,
        omits_absent=True,
    )


def _spellings(description: Command, names: Iterable[str]) -> list[str]:
    """How options are typed, leaving out --dry-run, which a listing obeys."""
    return [description.option(name).spelling for name in names if name != "dry_run"]


def _list_party(state: CliState, ignored: Sequence[str]) -> Reply:
    if ignored:
        raise BadUsage(
            f"`party` with no WHO only lists the party, so {ignored[0]} would be ignored.",
            f"name its members, as in `party Kara Smith`, or leave {ignored[0]} out.",
        )
    return reply(state.campaign.view().party(), _party_lines)


def _party_lines(party: Sequence[str], screen: Screen) -> Iterable[str]:
    if not party:
        return screen.wrap("Nobody has said who the party is. Name them, as in `party Kara Smith`.")
    return screen.wrap(f"The party: {', '.join(party)}.")


def _list_house_rules(state: CliState, ignored: Sequence[str]) -> Reply:
    if ignored:
        raise BadUsage(
            f"`house-rule` with no NAME only lists the rules, so {ignored[0]} would be ignored.",
            f"give a NAME and a VALUE to set one, or leave {ignored[0]} out.",
        )
    return reply(state.campaign.view().house_rules(), tables.house_rules)


class _FileCommand(StrictCommand):
    """With --after, a command takes the options of the game file that is in force at that place."""

    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: object,
    ) -> click.Context:
        state = parent and parent.find_object(CliState)
        if state and (after := _value_of_after(args)):
            description = state.campaign.game(after=after).command(str(self.name))
            return _build(description).make_context(info_name, args, parent, **extra)
        return super().make_context(info_name, args, parent, **extra)


def _value_of_after(args: Iterable[str]) -> str | None:
    """What follows --after. It is found before the line's other options are known."""
    for word, role, flag in tokenize(args, lambda flag: flag == "--after"):
        if flag == "--after" and (role == "value" or "=" in word):
            value = word if role == "value" else word.partition("=")[2]
            return None if value.startswith("-") else value
    return None


class _AmendCommand(StrictCommand):
    """`amend` takes the options of the entry that it names, so each line gets its own command."""

    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: object,
    ) -> click.Context:
        state = parent and parent.find_object(CliState)
        if state and (entry := self._entry(state.game(), args)):
            command = _build(state.campaign.amendment(entry))
            return command.make_context(info_name, args, parent, **extra)
        return super().make_context(info_name, args, parent, **extra)

    def _entry(self, game: Game, args: Sequence[str]) -> int | str | None:
        """The first argument, found by skipping the game's flags and other options' values."""
        flags = {flag for flag, option in self.options.items() if option.is_flag}
        for option in (each for command in game.commands.values() for each in command.options):
            if option.flag:
                flags |= {option.spelling, f"--no-{option.spelling[2:]}"}
                flags |= {*alias_flags(option)}
        tokens = tokenize(
            args,
            lambda flag: flag in SHORT_FLAGS.values() or (flag[1] == "-" and flag not in flags),
        )
        word = next((each.word for each in tokens if each.role == "argument"), None)
        if word is None:
            return None
        if word.lower() == "last":
            return "last"
        if not re.fullmatch(r"#?[0-9]{1,12}", word):
            raise Refusal(
                f'"{word[:60]}" is not an entry\'s number.',
                "`wreck log` lists them, and `last` is the newest.",
            )
        return int(word.removeprefix("#"))
