"""Makes a plan's rows and coins into one batch of entries."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from typing import Self, cast

from attrs import Factory, define, evolve

from events import codec
from events.errors import BadFile, Refusal
from events.model import Add, Earn, Override
from projections.gm import GmReadModel
from projections.listing import can_contain
from projections.payments import PARTY, payer_key
from projections.ruleset import AnyObjectState, MissingStats
from tracker.commands import catalog, naming
from tracker.commands.base import build
from tracker.commands.context import Context
from tracker.commands.execute import add_to_batch
from tracker.commands.objects import AddCommand, new_objects
from tracker.importers import containers, update
from tracker.importers.plan import Plan, Row, Unread
from tracker.inputs import values
from tracker.inputs.options import OptionSpec, Value, dice_in
from tracker.inputs.words import quote

_MAX_COMPARED = 100
"""How many holders are compared with each other, to point out those that are nearly the same."""


@define
class ImportBatch:
    """Applies rows to a context, which writes nothing yet. A row that is refused has an `error`."""

    _ctx: Context
    _plan: Plan
    _present: Mapping[tuple[str, ...], AnyObjectState]
    rows: list[Row]
    ids: dict[Row, int] = Factory(dict)
    """The object of each row that has been applied."""
    earned: list[str] = Factory(list)
    """Each purse that gets coins, and how much."""
    _lacking: set[tuple[str, bool]] = Factory(set)
    """Stats, with or without a value, that were too few. Trying them again doubles the time."""

    @classmethod
    def of(cls, ctx: Context, plan: Plan) -> Self:
        """`ctx.objects` must have all the objects that are present."""
        present = {naming.Owner.of(obj).key(obj.name): obj for obj in ctx.objects.values()}
        batch = cls(ctx, plan, present, containers.arrange(plan, present.values()))
        holders = [*(row.owner.holder for row in batch.rows), *(row.holder for row in plan.coins)]
        for holder in list(dict.fromkeys(holders))[:_MAX_COMPARED]:
            naming.spelled_if_given(ctx, "holder", holder)
        near_holders = list(ctx.warnings)
        for row in batch.rows:
            try:
                batch.ids[row] = batch._apply(row)
            except Refusal as refusal:
                row.error = refusal
        batch._add_coins()
        ctx.warnings = near_holders  # tags such as Common and Uncommon are no slips
        return batch

    def _add_coins(self) -> None:
        """An update leaves a purse that is already kept, which play has since moved."""
        ctx, plan, options = self._ctx, self._plan, self._plan.options
        kept = GmReadModel(ctx.tx).purses() if options.update else {}
        earn, show = catalog.find(plan.game, "earn"), plan.game.coins.show
        sums = defaultdict[str | None, Decimal](Decimal)
        for row in plan.coins:
            sums[row.holder] += row.amount
        for holder, amount in sums.items():
            if (purse := kept.get(payer_key(holder))) is None:
                given = {"money": amount, "note": options.note, "secret": options.secret}
                cmd = build(earn, {name: value for name, value in given.items() if value})
                who = naming.spelled_if_given(ctx, "holder", holder)
                add_to_batch(cmd, ctx, [Earn(money=amount, paid_to=who)])
                self.earned.append(f"{holder or PARTY} {show(amount)}")
            elif more := amount - purse.balance:
                command, option = ("earn", "--to") if more > 0 else ("pay", "--by")
                whose = f" {option} {quote(purse.who)}" if purse.who else ""
                plan.notices.append(
                    f"{holder or PARTY} still has {show(purse.balance)}, and the file says"
                    f" {show(amount)}. To match it: `{command} {codec.plain(abs(more))}{whose}`."
                )

    def as_text(self, row: Row) -> dict[str, str]:
        """What was read, by option and as it would be typed."""
        obj = self._ctx.objects[self.ids[row]] if row in self.ids else None
        shown: dict[str, Value | None] = {
            **row.options,
            "holder": row.owner.holder,
            "qty": None if row.pieces == 1 else row.pieces,
            "in": row.container.name if row.container else None,
            "gm_note": _gm_note(row),
            "unrated": (obj and obj.unrated and obj.quantity == 1) or None,
        }
        return {
            option.name: _as_typed(option, value)
            for option in self._plan.add.options
            if (value := shown.get(option.name)) is not None
        }

    def _command(self, row: Row) -> AddCommand:
        options = self._plan.options
        given = {
            **row.options,
            "gm_note": _gm_note(row),
            "note": "\n".join(filter(None, (options.note, row.text("note"))))[: values.TEXT_LENGTH],
            "secret": options.secret or row.options.get("secret"),
        }
        kept = {name: value for name, value in given.items() if value not in {None, ""}}
        return cast("AddCommand", build(self._plan.add, kept))

    def _apply(self, row: Row) -> int:
        """Add or update a row's object, and give its id. Stats that the rules refuse are unread."""
        container, old = self._container(row), self._present.get(row.owner.key(row.name))
        if old and not self._plan.options.update:
            whose = old.holder or old.part_of or old.room
            raise BadFile(
                f"{f'{whose} already has' if whose else 'There is already'} an object called"
                f" {values.quoted(old.name)}.",
                "to bring a file in again, give --update. If it is another object, rename it.",
            )
        cmd, target = self._command(row), old.id if old else self._ctx.next_number
        try:
            if old:
                update.update(self._ctx, old, row, cmd, container)
            else:
                self._add(row, cmd, container)
        except Refusal as refusal:
            if not cmd.game:
                raise
            for name, value in cmd.game.items():
                text = _as_typed(cmd.spec.option(name), value)
                row.leave_unread(Unread(name, name, text, refusal.error))
            return self._apply(row)
        if old and update.is_more_secret(old, self._ctx.objects[target]):
            self._plan.warn("The file now makes these secret, until you `reveal` them", old.name)
        if row.damage and not old and not self._ctx.objects[target].unrated:
            add_to_batch(cmd, self._ctx, [Override(object=target, damage=row.damage)])
        return target

    def _container(self, row: Row) -> AnyObjectState | None:
        outer = row.container
        target = self.ids.get(outer) if isinstance(outer, Row) else outer and outer.id
        container = self._ctx.objects[target] if target else None
        if container is None or can_contain(container):
            return container
        containers.leave_outside(row, container.name, "That is destroyed.")
        row.state_owner()
        return None

    def _add(self, row: Row, cmd: AddCommand, container: AnyObjectState | None) -> None:
        """Add an object, unrated if it lacks a stat."""
        ctx = self._ctx
        (event,) = new_objects(cmd, ctx, [cmd.name], container)
        if row.options.get("hidden") is False and not cmd.secret:
            event = evolve(event, hidden=False)  # even in a hidden container
        given = repr(event.game), event.value is None
        if self._is_blank(row, event) or given in self._lacking:
            event = evolve(event, unrated=True)
        try:
            add_to_batch(cmd, ctx, [event])
        except MissingStats:
            self._lacking.add(given)
            add_to_batch(cmd, ctx, [evolve(event, unrated=True)])

    def _is_blank(self, row: Row, event: Add) -> bool:
        """A coded game may take an object without any stat, but only a sheet can mean it so."""
        is_in_sheet = self._plan.format == "spreadsheet" and row.cells and not row.unread
        rating = [name for name in event.game if name != "weight" or self._plan.has_weight_rule]
        return not (rating or self._ctx.game.file or is_in_sheet)


def _gm_note(row: Row) -> str | None:
    lines = filter(None, (row.text("gm_note"), *row.remarks))
    return "\n".join(lines)[: values.TEXT_LENGTH] or None


def _as_typed(option: OptionSpec, value: Value) -> str:
    """Dice have no stored form until they are rolled, so they are shown as written."""
    return ", ".join(each.text for each in dice_in(value)) or option.show(codec.unstructure(value))
