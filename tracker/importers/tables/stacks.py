"""Decides whether a stack's weight or value is for one piece or for all, and divides it if so."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias, get_args

from tracker.importers.tables.columns import Basis
from tracker.inputs.values import PLACES

Role: TypeAlias = Literal["object", "coins", "total", "section"]
"""What a row is. A section's number sums the rows below it, and a total's those above."""

_TOLERANCE = Decimal("0.005")


class Term(NamedTuple):
    """A row's part in one column's sums."""

    role: Role
    amount: Decimal | None
    quantity: int


_Sums: TypeAlias = Mapping[tuple[Role, Basis], Decimal]


def basis_of_totals(terms: Sequence[Term]) -> Basis | None:
    """The only basis on which a column's totals add up, if they show one and agree."""
    found = [*_bases(terms, "total", _sums(terms)), *_bases(terms[::-1], "section", _sums(()))]
    shown = {basis for bases in found if len(bases) == 1 for basis in bases}
    return shown.pop() if len(shown) == 1 else None


def _sums(terms: Sequence[Term]) -> _Sums:
    """What the rows of each role add up to, on each basis."""
    sums: dict[tuple[Role, Basis], Decimal] = defaultdict(Decimal)
    for role, amount, quantity in terms:
        sums[role, "each"] += (amount or 0) * quantity
        sums[role, "total"] += amount or 0
    return sums


def _bases(terms: Sequence[Term], role: Role, everything: _Sums) -> Iterator[set[Basis]]:
    """For each row of this role, the bases on which it sums those since the last, or them all.

    A table's total may or may not count its coins.
    """
    ends = [index for index, term in enumerate(terms) if term.role == role]
    for start, end in pairwise([0, *ends]):
        if stated := terms[end].amount:
            yield {
                basis
                for sums in (_sums(terms[start:end]), everything)
                for basis in get_args(Basis)
                for coins in (0, sums["coins", "each"], sums["coins", "total"])
                if abs(sums["object", basis] + coins - stated) <= _TOLERANCE
            }


def per_piece(amount: Decimal, quantity: int) -> Decimal:
    """One piece's share, to as many places as are kept."""
    return Decimal(round(Fraction(amount) * 10**PLACES / quantity)).scaleb(-PLACES).normalize()
