"""Decides whether a stack's weight or value is for one piece or for all, and divides it if so."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import TypeAlias, get_args

from tracker.answers.imports import ImportQuestion
from tracker.importers.cells import SUMMED, Basis
from tracker.importers.plan import Plan, Role, Row, all_quoted
from tracker.inputs.values import PLACES

_TOLERANCE = Decimal("0.005")

_Sums: TypeAlias = Mapping[tuple[Role, Basis], Decimal]


def make_per_piece(plan: Plan) -> None:
    """It is for one piece, unless its cell, its header or `--amounts` says otherwise.

    A totals row that is nearer to the sum if it is for all raises the question.
    """
    given, stacks, is_doubted = plan.options.amounts, dict[Row, None](), False
    for option in SUMMED:
        shown: dict[Row, set[Basis]] = {}
        for table in plan.tables:
            shown |= dict.fromkeys(table, _bases_of_totals(table, option))
        for row in plan.objects:
            if row.pieces == 1 or not (amount := row.amount(option)):
                continue
            basis: str | None = row.bases.get(option)
            if basis is None and shown.get(row) != {"each"}:
                basis = given
                stacks[row] = None
                is_doubted |= "total" in shown.get(row, ())
            if basis == "total":
                share = amount / row.pieces  # a value is not rounded, so that the total is exact
                row.options[option] = share if option == "value" else round(share, PLACES)
    if stacks:
        text = "Is the weight or value of a stack for one piece, or for all?"
        reason = f" The totals suggest all, for {all_quoted((row.name for row in stacks), most=4)}."
        question = ImportQuestion(
            option="amounts",
            text=text + reason if is_doubted else text,
            hint="give `--amounts each` or `--amounts total`.",
            choices=get_args(Basis),
            rows=[row.id for row in stacks],
            answer=[given] if given else None if is_doubted else ["each"],
        )
        plan.questions.append(question)


def _bases_of_totals(rows: Sequence[Row], option: str) -> set[Basis]:
    """The bases that some total suggests, when it does not suggest the other."""
    if all(row.role == "object" for row in rows):
        return set()
    found = (
        *_bases(rows, option, "total", _sums(rows, option)),
        *_bases(rows[::-1], option, "section", _sums((), option)),
    )
    return {basis for bases in found if len(bases) == 1 for basis in bases}


def _sums(rows: Sequence[Row], option: str) -> _Sums:
    """What the rows of each role add up to, on each basis."""
    sums: dict[tuple[Role, Basis], Decimal] = defaultdict(Decimal)
    for row in rows:
        sums[row.role, "each"] += (row.amount(option) or 0) * row.pieces
        sums[row.role, "total"] += row.amount(option) or 0
    return sums


def _bases(rows: Sequence[Row], option: str, role: Role, whole: _Sums) -> Iterator[set[Basis]]:
    """For each row of this role, the bases on which it sums those since the last, or them all.

    A total may or may not count coins. One that is off suggests only "total", if that is nearer.
    """
    ends = [index for index, row in enumerate(rows) if row.role == role]
    for start, end in pairwise([0, *ends]):
        if stated := rows[end].amount(option):
            errors = {
                basis: min(
                    abs(sums["object", basis] + coins - stated)
                    for sums in (_sums(rows[start:end], option), whole)
                    for coins in (0, sums["coins", "each"], sums["coins", "total"])
                )
                for basis in get_args(Basis)
            }
            exact = {basis for basis, error in errors.items() if error <= _TOLERANCE}
            # A row with no name, and far from the sum, is likelier an object than a total.
            bound = errors["each"] if rows[end].name else min(errors["each"], stated / 4)
            yield exact or ({"total"} if errors["total"] < bound else set())
