"""Which entries stand: those that no later standing entry cancels."""

from collections.abc import Iterable

import sqlalchemy as sa

from projections.tables import cancels, entries


def cancelled(links: Iterable[tuple[int, int]]) -> set[int]:
    """The entries that do not stand, given (entry, target) pairs, newest entry first."""
    fallen: set[int] = set()
    for entry, target in links:
        if entry not in fallen:
            fallen.add(target)
    return fallen


def flips(connection: sa.Connection, *, since: int, known: int) -> set[int]:
    """The entries whose standing after entry `known` differs from what the table says.

    Only corrections after entry `since` may be the cause. Standing depends on later entries alone,
    so nothing older than the oldest entry that those corrections lead back to is read.
    """
    reached = sa.select(cancels.c.target).where(cancels.c.entry > since).cte(recursive=True)
    reached = reached.union(sa.select(cancels.c.target).where(cancels.c.entry == reached.c.target))
    oldest = connection.scalar(sa.select(sa.func.min(reached.c.target)))
    if oldest is None:
        return set()
    links = connection.execute(
        sa.select(cancels)
        .where(cancels.c.entry.between(oldest, known), cancels.c.target >= oldest)
        .order_by(cancels.c.entry.desc())
    )
    fallen = cancelled(links)
    stored = connection.scalars(
        sa.select(entries.c.number).where(
            entries.c.number.in_(
                sa.select(cancels.c.target).where(cancels.c.target.between(oldest, known))
            ),
            ~entries.c.standing,
        )
    )
    return fallen ^ set(stored)
