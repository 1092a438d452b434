"""Renders the objects as CSV, with a row for each and the columns that `import` reads."""

from collections.abc import Iterator, Mapping

from events import codec
from events.model import Fields, Roll
from projections.coins import rounded
from tracker.answers.written import Object
from tracker.exporters.chronicle import Chronicle
from tracker.exporters.csv import as_csv
from tracker.inputs.inventory import AFTER_STATS, BEFORE_STATS, join_list, stat_columns
from tracker.inputs.options import OptionSpec, show


def render(chronicle: Chronicle) -> Iterator[str]:
    stats = stat_columns(chronicle.rules.stats)
    rows = (
        {"campaign": chronicle.name, **_common_cells(obj), **_stat_cells(given, stats)}
        for obj, given in chronicle.objects_with_stats()
    )
    return as_csv((*BEFORE_STATS, *stats, *AFTER_STATS), rows)


def _common_cells(obj: Object) -> dict[str, object]:
    return {
        "name": obj.name,
        "holder": obj.holder,
        "part_of": obj.part_of,
        "quantity": obj.quantity,
        "container": obj.inside,
        "value": _value_cell(obj),
        "tags": join_list(obj.tags),
        "unrated": "yes" if "unrated" in obj.conditions or obj.wear is None else None,
        "hidden": _hidden_cell(obj),
        "secret_stats": "yes" if obj.secret_stats and not obj.appears_as else None,
        "appears_as": obj.appears_as,
        "room": obj.room,
        "vital": "yes" if obj.vital else None,
        "concealed": "yes" if obj.concealed else None,
        "gm_note": obj.gm_note,
        "status": obj.status,
        "state": obj.summary,
    }


def _value_cell(obj: Object) -> object:
    """That of one piece or, if that has more places than can be typed, of the whole stack."""
    if obj.value is None or rounded(obj.value) == obj.value:
        return obj.value
    return f"{codec.plain(rounded(obj.value * obj.quantity))} total"


def _hidden_cell(obj: Object) -> str | None:
    """Left blank, an object in a container would be imported as hidden whenever that is."""
    if obj.hidden:
        return "yes"
    return "no" if obj.inside else None


def _stat_cells(given: Fields, stats: Mapping[str, OptionSpec]) -> dict[str, object]:
    return {header: _stat_cell(given.get(stat.name), stat) for header, stat in stats.items()}


def _stat_cell(stored: object, stat: OptionSpec) -> object:
    """A stat as it would be typed. One that was rolled is its total."""
    if stored is None:
        return None
    if isinstance(stored, dict) and stat.value_type.compound is Roll:
        return codec.structure(stored, Roll).total
    return stored if type(stored) is int else show(stored, stat.value_type.compound)
