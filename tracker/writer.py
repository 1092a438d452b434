"""Carrying out the request of a writing command, in one transaction."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import partial

from attrs import frozen

from events import codec, log
from projections.append import Changes
from projections.gm import GmReadModel
from projections.store import Store
from projections.transaction import Transaction
from tracker import policy
from tracker.answers.written import Written
from tracker.commands import catalog
from tracker.commands.base import build
from tracker.commands.context import Context
from tracker.commands.dice_source import DiceSource
from tracker.commands.execute import check_expected, execute, new_entry
from tracker.commands.spec import CommandSpec, keyword
from tracker.inputs import moments
from tracker.lookup import Lookup
from tracker.reports.written import as_dry_run, written
from tracker.request import Actor, Request


@frozen
class Writer:
    store: Store
    actor: Actor
    seed: str | None
    clock: Callable[[], datetime]

    def write(
        self, request: Request, arguments: Sequence[object] = (), *, paths: bool = False
    ) -> Written:
        """`arguments` are further values, in their order. With `paths`, a text can name a file."""
        given = {keyword(name): value for name, value in request.values.items()}
        dry_run = given.get("dry_run") is True

        def allowed(spec: CommandSpec) -> dict[str, object]:
            values = spec.named(arguments, request.values)
            values = policy.with_paths(spec, values) if paths else values
            policy.check(self.actor, spec, values)
            return values

        def carry_out(tx: Transaction) -> Written:
            if request.based_on is not None:
                moments.check_stamp(tx, request.based_on, players=not self.actor.is_gm)
            deciding = {"entry": arguments[0], **given} if arguments else given
            spec = Lookup(self.actor, lambda: tx).command(request.name, deciding)
            if not isinstance(spec, CommandSpec):
                raise catalog.no_command(request.name, ())
            return self._execute(self.context(tx, request.seed), spec, allowed(spec))

        if request.name == "init":
            answer = self._init(allowed(catalog.COMMON["init"]))
        else:
            with self.store.write(dry_run=dry_run) as tx:
                if request.key is None or dry_run:
                    answer = carry_out(tx)
                else:
                    from tracker.repeats import once

                    answer = once(tx, self.actor, request, partial(carry_out, tx), Written)
        return as_dry_run(answer) if dry_run else answer

    def context(self, tx: Transaction, seed: str | None = None) -> Context:
        """Only the GM's request can have a `seed`, since whoever chooses it chooses the dice."""
        seed = self.seed or (seed if self.actor.is_gm else None)
        return Context(tx, self.actor, self.clock, DiceSource(seed))

    def _execute(self, ctx: Context, spec: CommandSpec, given: Mapping[str, object]) -> Written:
        if not self.actor.is_gm:
            from tracker.seats.acts import act

            return act(ctx, spec, given)
        changes = execute(catalog.built(ctx.tx, spec, given), ctx)
        return written(ctx.tx, ctx.batch, changes, ctx.warnings, ctx.passed_over())

    def _init(self, given: Mapping[str, object]) -> Written:
        if "game" not in given:
            from tracker.commands.game_choice import none_chosen

            raise none_chosen()
        spec = catalog.COMMON["init"]
        cmd = build(spec, spec.read((), given))
        check_expected(0, cmd.expect)
        (event,) = spec.handler(cmd)
        text = codec.encode(new_entry(cmd, event, 1, 1, self.actor.name, self.clock()))
        with self.store.create([log.chain(log.START, text)], dry_run=cmd.dry_run) as tx:
            return written(tx, list(GmReadModel(tx).select([1])), Changes())
