"""The command that repeats the last attack."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import AttrsInstance, evolve, frozen

from events import codec
from events.amendments import amended, without
from events.errors import Refusal
from events.model import Attack, Fields, LogEntry, Roll
from projections import standing
from projections.game_fields import read_options
from projections.game_files import NotInFile
from projections.known import description, told_part
from projections.labels import without_labels
from projections.names import name_key
from projections.players.read_model import PlayersReadModel
from projections.tables import entries
from tracker.commands import shared_options, weapons
from tracker.commands.base import StoryCommand, command
from tracker.commands.context import Context
from tracker.commands.dice_source import Roller
from tracker.commands.rolls import Rolls
from tracker.inputs import dice
from tracker.inputs.dice import Dice
from tracker.inputs.options import damage_rolls, option, typed_rolls
from tracker.inputs.value_types import DAMAGE, TypedRoll


@frozen(kw_only=True)
class AgainCommand(StoryCommand):
    """Repeat the last attack on the same objects, with fresh dice.

    Damage that the table rolled is used again, unless you give a new DAMAGE. No other roll of
    theirs is, such as an attack roll or a miss: give the options of `attack` for new ones.
    """

    example = "again 7"

    damage: Dice | None = option("A number or dice.", DAMAGE, argument=True)
    by: str | None = shared_options.by_option()
    with_: str | None = shared_options.with_option()
    miss: bool = shared_options.miss_option()
    unseen: bool = shared_options.unseen_option()


@command("again", AgainCommand, Attack)
def again(cmd: AgainCommand, ctx: Context) -> Iterator[Attack]:
    if (last := ctx.tx.newest(entries.c.standing, entries.c.type == Attack.type)) is None:
        raise Refusal("There is no attack to repeat.", "log one with `attack` first.")
    rows = [row for row in standing.standing_batch(ctx.tx, last) if row.type == Attack.type]
    attacks: dict[int, Attack] = {}
    for _, entry, amendments in ctx.timeline.load(rows):
        if isinstance(event := amended(entry, amendments), Attack):
            attacks[event.object] = event
            ctx.is_secret |= entry.secret or _names_unknown_part(ctx, event, entry, amendments)
    if len(attacks) > 1:
        ctx.group.members.update(attacks)
    attacks |= dict(_keeping_secrets(ctx, attacks, (row.number for row in rows)))
    words = {name: getattr(cmd, name) for name in ("by", "with_", "unseen") if getattr(cmd, name)}
    attacks = {key: evolve(old, miss=cmd.miss, **words) for key, old in attacks.items()}
    for weapon, by in dict.fromkeys((old.with_, old.by) for old in attacks.values()):
        if weapon:
            weapons.warn_if_broken(ctx, weapon, by, ctx.place)
    roll = ctx.dice()
    rolls, given = _FreshRolls(roll), Rolls(cmd, roll)
    objects = {obj.id: obj for obj in ctx.load(attacks)}
    once = {each.name for each in cmd.spec.options if each.once}
    for target, old in attacks.items():
        game: Fields = dict(old.game)
        if typed := _options(ctx, last.number, old):
            game |= {name: codec.unstructure(rolls.of(name, r)) for name, r in damage_rolls(typed)}
            game |= {name: rolls.of_parts(name, parts) for name, parts in typed_rolls(typed)}
        game = given.game_fields(objects.get(target), copied=without(game, once))
        damage = given.of("damage") or (old.damage and rolls.of("damage", old.damage))
        yield evolve(old, damage=damage, game=game)


def _names_unknown_part(
    ctx: Context, attack: Attack, entry: LogEntry, amendments: Sequence[LogEntry]
) -> bool:
    """Whether an attack names a part of a visible object that players have not heard named."""
    if (parts := ctx.game.parts) is None or (part := attack.game.get(parts.option)) is None:
        return False
    if (obj := ctx.tx.object(attack.object)) is None or obj.hidden:
        return False
    unknown = {*parts.names(obj.harm)} - {*description(ctx.game, obj).parts}
    is_told = part == told_part(ctx.game, entry, amendments)
    return not is_told or name_key(part) in map(name_key, unknown)


def _options(ctx: Context, number: int, old: Attack) -> AttrsInstance | None:
    """The options of an earlier attack, provided that the game file in force takes them."""
    try:
        return read_options(ctx.game, number, old)
    except NotInFile as lacking:
        raise Refusal(
            f"#{number} cannot be repeated here. {lacking.error}", "log it anew, with `attack`."
        ) from None


def _keeping_secrets(
    ctx: Context, attacks: Mapping[int, Attack], numbers: Iterable[int]
) -> Iterator[tuple[int, Attack]]:
    """The attacks that players will see repeated, by target, changed to tell them nothing new.

    One is unseen if they were not told its attacker or weapon. If not, it loses untold labels.
    """
    if ctx.is_secret:
        return
    events = (each.event for each in PlayersReadModel.now(ctx.tx).select(numbers))
    known = {each.object: each for each in events if isinstance(each, Attack)}
    for target in (obj.id for obj in ctx.load(attacks) if not obj.hidden):
        true, told = attacks[target], known.get(target, Attack(object=target))
        if true.unseen or (told.by, told.with_) != (true.by, true.with_):
            yield target, evolve(true, unseen=True)
        else:
            yield target, without_labels(true, unless_in=told)


class _FreshRolls:
    """Rolls each option's dice once more, and only once for all the objects."""

    def __init__(self, roll: Roller) -> None:
        self._roll = roll
        self._rolled: dict[tuple[str, str], Roll] = {}

    def of(self, name: str, old: Roll) -> Roll:
        if old.dice is None:
            return old
        if (key := (name, old.dice)) not in self._rolled:
            self._rolled[key] = self._roll(dice.parse(old.dice))
        return evolve(self._rolled[key], labelled=old.labelled)

    def of_parts(self, name: str, old: Iterable[TypedRoll]) -> list[Fields]:
        """The stored form of a repeated DAMAGE:TYPE, each with a roll of its own."""
        fresh = (evolve(part, roll=self.of(f"{name} {n}", part.roll)) for n, part in enumerate(old))
        return list(map(codec.unstructure, fresh))
