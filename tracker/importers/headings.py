"""Decides what the headings over a file's rows are: holders, tags, or the start of what to skip."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain

from events.errors import BadFile
from projections.names import name_key
from projections.payments import PARTY
from tracker.answers.imports import ImportQuestion
from tracker.importers.names import PARTYS
from tracker.importers.plan import Plan, Row, all_quoted
from tracker.importers.secrets import MARK, take_asides
from tracker.inputs import values
from tracker.inputs.words import quote

LOOSE, UNTICKED, CHAT = _STAND_INS = "Loose lines", "Unticked lines", "Chat lines"
"""They stand in for a heading over a note's lines that may be no gear, so that it is asked."""

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NAME = re.compile(r"\w(.*[\w'’])?")
_PROSE = re.compile(r"\.$|^(\S+ ){6}")
NOT_GEAR = re.compile(
    r"\b(spells|cantrips|feats|features|quests|notes|sold|wish ?list|to[- ]?(do|buy))\b",
    re.IGNORECASE,
)
"""These only ever raise a question."""


def holder_key(name: str) -> str:
    """Holders that differ only in case, width or a closing full stop have the same."""
    return name_key(unicodedata.normalize("NFKC", name)).removesuffix(".")


@cache
def heading_name(heading: str) -> str:
    """A heading without its icons, asides, brackets and commas, so that it can be typed."""
    heading = take_asides(heading).text or heading
    found = _NAME.search(_BRACKETS.sub("", heading)) or _NAME.search(heading)
    words = values.escape_controls(found[0] if found else "").replace(",", " ").split()
    return " ".join(words)[: values.NAME_LENGTH].strip()


def names_in(heading: str, names: Mapping[str, str]) -> list[str]:
    """Those of some names, by key, that a heading has as whole words and not in a longer one."""
    text = holder_key(take_asides(heading).text)
    if (whole := holder_key(heading_name(heading))) in names:
        return [names[whole]]
    found = [k for k in names if k in text and re.search(rf"(?<!\w){re.escape(k)}(?!\w)", text)]
    return [names[key] for key in found if not any(key != k and key in k for k in found)]


def is_skipped(plan: Plan, headings: Iterable[str]) -> str | None:
    """The name of the first of these headings that `--skip` names."""
    wanted = {holder_key(each) for each in chain(*plan.options.skip)} - {"none"}
    return next((n for n in map(heading_name, headings) if holder_key(n) in wanted), None)


def settle(plan: Plan) -> None:
    """Skip rows, and give the others their headings as holders or as tags. Ask what is unclear."""
    rows = [row for row in plan.rows if row.role in {"object", "coins"}]
    _skip(plan, rows)
    rows = [row for row in rows if row.role != "skipped"]
    for row in rows:
        while isinstance(row.container, Row) and row.container.role != "object":
            row.container = row.container.container
        real = (each for each in row.headings if each not in _STAND_INS)
        row.headings = tuple(each for each in real if not MARK.fullmatch(heading_name(each)))
    holders, tags = _holders(plan, rows), dict[str, None]()
    for row in rows:
        own = [holders[each] for each in row.headings if each in holders]
        if own and not row.container:
            row.options.setdefault("holder", own[-1])
        others = [each for each in row.headings if each not in holders]
        prose = [each for each in others if each in plan.labels and _PROSE.search(each)]
        row.remarks += map(values.escape_controls, prose)
        names = [n for each in others if each not in prose and (n := heading_name(each))]
        if names and row.role == "object":
            tags |= dict.fromkeys(names)
            row.options["tag"] = (*names, *row.tags)
    if tags:
        plan.notices.append(f"Headings that became tags: {values.listed(tags, most=40)}.")


def _headings_of(rows: Iterable[Row]) -> list[str]:
    return list(filter(heading_name, dict.fromkeys(chain(*(row.headings for row in rows)))))


def _names_of(headings: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(heading_name, headings)))


def _skip(plan: Plan, rows: Sequence[Row]) -> None:
    names, given = _names_of(_headings_of(rows)), list(chain(*plan.options.skip))
    keys = {"none", *map(holder_key, (*names, *_names_of(plan.headings)))}
    numbers = {each for each in given if holder_key(each) not in keys}
    _check_found(plan, "skip", sorted(numbers.difference(*map(_numbers_of, plan.rows))), names)
    unsure = [row for row in rows if set(row.headings) & set(_STAND_INS)]
    is_answered = set(given) - numbers or any(numbers & _numbers_of(row) for row in unsure)
    doubtful = [n for n in names if NOT_GEAR.search(n) or n in {*plan.sheets, *_STAND_INS}]
    if names:
        text = "Which headings are to be skipped, with all that is under them?"
        if doubtful:
            text += f" {all_quoted(doubtful)} may not be gear."
        if unsure:
            text += " Single lines can be skipped by their numbers:"
        text += "".join(f"\n  {row.id}: {row.name[:200]}" for row in unsure[:20])
        question = ImportQuestion(
            option="skip",
            text=text,
            hint=f"give `--skip {quote(','.join((doubtful or names)[:8]))}`, or `--skip none`.",
            choices=names,
            many=True,
            rows=[row.id for row in unsure],
            answer=None if doubtful and not is_answered else given or ["none"],
        )
        plan.questions.append(question)
    if not given:
        return
    for row in rows:
        if name := is_skipped(plan, row.headings):
            row.role = "skipped"
            plan.skip(f"under {values.quoted(name)}", row.id, row.name)
        elif numbers & _numbers_of(row):
            plan.skip_row(row, "given to --skip")


def _numbers_of(row: Row) -> set[str]:
    """A row's id and, if it is one part of a line, the line's."""
    return {row.id, re.sub(r"\.[0-9]+$", "", row.id)}


def _holders(plan: Plan, rows: Sequence[Row]) -> dict[str, str]:
    """The holder of each heading that names one."""
    headings, given = _headings_of(rows), list(chain(*plan.options.holders))
    below_title = [each for each in headings if each != plan.title]
    words = [each.casefold() for each in given]
    if not given:
        wanted = [name for key, name in plan.known.items() if key != "party"]
    else:
        wanted = _names_of(below_title or headings) if words == ["all"] else given
    by_key = {holder_key(each): each for each in wanted if words != ["none"]}
    found = {each: names_in(each, by_key) for each in (*headings, *plan.headings)}
    used = {name for own in found.values() for name in own}
    if given:
        missing = [each for each in by_key.values() if each not in used]
        _check_found(plan, "holders", missing, _names_of(headings))
    holders = {each: found[each][0] for each in headings if len(found[each]) == 1}
    over_lists = set(_headings_of(row for row in rows if row.is_list_item)) - {plan.title}
    unheld = (r for r in rows if not ("hidden" in r.options or holders.keys() & r.headings))
    is_unsure = plan.first_lines or over_lists & plan.labels & set(_headings_of(unheld))
    is_settled = plan.options.holder or (not is_unsure and (holders or not over_lists))
    rest = "tags, or objects if they have no list" if plan.first_lines else "tags"
    if names := _names_of([*(below_title or headings), *plan.first_lines]):
        question = ImportQuestion(
            option="holders",
            text=f"Which headings are holders: {all_quoted(names, 'or')}? Others become {rest}.",
            hint="name them, or the holders in them, as in"
            f" `--holders {quote(','.join(names[:2]))}`; or give all or none.",
            choices=names,
            many=True,
            answer=given or ((_names_of(holders) or ["none"]) if is_settled else None),
        )
        plan.questions.append(question)
    return holders


def _check_found(plan: Plan, option: str, missing: Sequence[str], names: Sequence[str]) -> None:
    if missing:
        cause = f"{plan.source} has no rows under a heading {all_quoted(missing, 'or')}."
        hint = f"give --{option} some of {all_quoted(names)}." if names else f"drop --{option}."
        raise BadFile(cause, hint, "not-found", field=option, candidates=names)


def spell_holders(plan: Plan) -> None:
    """Give holders that have the same key one spelling: the campaign's, or else the tidiest."""
    rows = [row for row in plan.rows if "holder" in row.options and not row.is_literal]
    names = dict.fromkeys(str(row.options["holder"]) for row in rows)
    tidiest = sorted(names, key=lambda name: (name.endswith("."), name.islower()))
    spellings = {holder_key(n): PARTY if PARTYS.fullmatch(n) else n for n in reversed(tidiest)}
    spellings |= plan.known
    spelled = {name: spellings[holder_key(name)] for name in names}
    for row in rows:
        row.options["holder"] = spelled[str(row.options["holder"])]
