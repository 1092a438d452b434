"""A folder of linked notes: one for the campaign, one for each session, one for each object."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from tracker.answers import Object, to_json
from tracker.exporters.chronicle import Chapter, Chronicle
from tracker.exporters.final_state import titled
from tracker.exporters.markdown import BREAK, colophon, escape, paragraph, tabled
from tracker.exporters.vault import Vault, updating

_SESSION = re.compile(r"\W*session\W+[0-9]+\W*", re.IGNORECASE)


def write(chronicle: Chronicle, folder: Path) -> list[str]:
    """Write the notes, and give any warnings."""
    closing, reader = chronicle.closing, "players" if chronicle.players else "gm"
    with updating(folder, chronicle.id, reader, whole=chronicle.session is None) as vault:
        home = _claim(vault, chronicle.name, "campaign")
        vault.add(home, _heading(chronicle, chronicle.name, "campaign", {}))
        vault.add(home, f"{escape(chronicle.subtitle)}\n\n## Sessions\n\n")
        notes: dict[int, str] = {}
        gone = {each.id for each in closing.gone}
        for each in sorted((*closing.objects, *closing.gone), key=lambda each: each.id):
            notes[each.id] = _claim(vault, each.name, f"id {each.id}")
            vault.add(notes[each.id], _object(chronicle, each, home, gone=each.id in gone))
        for chapter in chronicle.chapters():
            note = _session(chronicle, chapter, vault, home, notes)
            vault.add(home, f"- [[{note}]] {escape(chapter.title or chapter.date)}\n")
        vault.add(home, "".join(_closing(chronicle, notes)))
    return vault.warnings


def _claim(vault: Vault, title: str, distinction: str) -> str:
    """A note for a user's name, which must leave a session's note its own."""
    is_reserved = _SESSION.fullmatch(title)
    return vault.claim(f"{title} ({distinction})" if is_reserved else title, distinction)


def _heading(chronicle: Chronicle, title: str, kind: str, own: Mapping[str, object]) -> str:
    """The rest of the front matter that the vault has begun, and the title. JSON is YAML."""
    shared = {"campaign": chronicle.name, "game": chronicle.game.name, "head": chronicle.head}
    properties = {"tags": [f"wreckage/{kind}"], **shared, **own}
    lines = (
        f"{key}: {json.dumps(to_json(value), ensure_ascii=False)}\n"
        for key, value in properties.items()
        if value is not None
    )
    return f"{''.join(lines)}---\n\n# {escape(title)}\n\n"


def _object(chronicle: Chronicle, shown: Object, home: str, *, gone: bool) -> str:
    status = "gone" if gone else shown.status
    keys = ("id", "damage", "limit", "holder", "part_of", "value")
    own = {"aliases": [shown.name], "status": status} | {key: getattr(shown, key) for key in keys}
    state = [
        f"**{status.capitalize()}**: {escape(shown.summary)}",
        *(f"Passage #{way.id}: {escape(way.summary)}" for way in shown.passages),
        f"From [[{home}]]",
    ]
    heading = _heading(chronicle, titled(shown), "object", own)
    return f"{heading}{BREAK.join(state)}\n\n## History\n\n"


def _session(
    chronicle: Chronicle, chapter: Chapter, vault: Vault, home: str, notes: Mapping[int, str]
) -> str:
    """Write a session's note, and a line in the history of each object that it touches."""
    note = vault.claim(f"Session {chapter.number}", "log")
    own = {"session": chapter.number, "title": chapter.title, "date": f"{chapter.began:%Y-%m-%d}"}
    vault.add(note, _heading(chronicle, chapter.heading, "session", own))
    vault.add(note, f"*{chapter.date}*, in [[{home}]]\n")
    for line in chapter.lines:
        number, summary = line.entry.entry, escape(line.entry.summary).replace(BREAK, " ")
        links = (f"[[{notes[each.id]}]]: {escape(each.summary)}" for each in line.touches)
        vault.add(note, f"\n{paragraph(line, links)} ^entry-{number}\n")
        for each in line.touches:
            link = f"[[{note}#^entry-{number}|#{number}]]"
            vault.add(notes[each.id], f"- {link} {summary} *({escape(each.summary)})*\n")
    return note


def _closing(chronicle: Chronicle, notes: Mapping[int, str]) -> Iterator[str]:
    yield "\n## Objects\n\n"
    yield " · ".join(f"[[{note}]]" for note in notes.values()) + "\n\n"
    for table in chronicle.closing.tables:
        yield from tabled(table)
    yield colophon(chronicle)
