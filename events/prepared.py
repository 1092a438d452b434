"""The few statements that run for every entry."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

import sqlalchemy as sa

T = TypeVar("T")

CHUNK = 500
"""Rows read or written at a time, which bounds memory and the length of an SQL `IN` list."""


def chunks(items: Iterable[T], size: int = CHUNK) -> Iterator[list[T]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


class Prepared:
    """A Core statement that is compiled once, and then given plain tuples, one for each run.

    Values go in the order in which the SQL names them; for an insert, that of the table's columns.
    This is several times as fast as binding a dictionary for each row.
    """

    def __init__(self, statement: sa.Insert | sa.Update | sa.Delete) -> None:
        self._statement = statement
        self._sql: dict[str, str] = {}

    def __call__(self, connection: sa.Connection, rows: Iterable[tuple[Any, ...]]) -> None:
        dialect: Any = connection.dialect
        if dialect.name not in self._sql:
            positional = type(dialect)(paramstyle="qmark" if dialect.positional else "format")
            self._sql[dialect.name] = str(self._statement.compile(dialect=positional))
        for chunk in chunks(rows):
            connection.exec_driver_sql(self._sql[dialect.name], chunk)
