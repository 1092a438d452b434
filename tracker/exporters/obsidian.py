"""Renders the chronicle as linked notes: one for the campaign, each session and each object."""

import json
import re
from collections.abc import Mapping

from tracker.answers import to_json
from tracker.exporters.chronicle import Chronicle
from tracker.exporters.items import ChronicleSession
from tracker.exporters.markdown import LINE_BREAK, entry_paragraph, escape, final_sections
from tracker.exporters.objects import Labelled
from tracker.exporters.vault import Vault

_SESSION_NOTE_NAME = re.compile(r"\W*session\W+[0-9]+\W*", re.IGNORECASE)


def write_notes(chronicle: Chronicle, vault: Vault) -> None:
    campaign_note = _create_named_note(vault, chronicle.name, "campaign")
    vault.append(campaign_note, _note_header(chronicle, chronicle.name, "campaign", {}))
    vault.append(campaign_note, f"{escape(chronicle.subtitle)}\n\n## Sessions\n\n")

    gone = {each.object.id: each for each in chronicle.objects(removed=True)}
    objects = {each.object.id: each for each in chronicle.objects()} | gone
    object_notes = {
        key: _create_named_note(vault, objects[key].label, f"id {key}") for key in sorted(objects)
    }
    for key, each in objects.items():
        container_note = object_notes.get(each.container or 0)
        text = _object_intro(chronicle, each, campaign_note, container_note, removed=key in gone)
        vault.append(object_notes[key], text)

    for session in chronicle.sessions():
        note = _write_session(chronicle, session, vault, campaign_note, object_notes)
        title = escape(session.title or session.date)
        vault.append(campaign_note, f"- {_link(note)} {title}\n")
    links = " · ".join(map(_link, object_notes.values()))
    vault.append(campaign_note, f"\n## Objects\n\n{links}\n\n{''.join(final_sections(chronicle))}")


def _link(note: str, entry: int | None = None) -> str:
    """A link to a note in the same folder, or to an entry in it.

    Given a bare name, Obsidian prefers a file of that name at the vault's root.
    """
    return f"[[./{note}.md#^entry-{entry}|#{entry}]]" if entry else f"[[./{note}.md|{note}]]"


def _create_named_note(vault: Vault, title: str, suffix: str) -> str:
    """Create a note with a title that a user chose. One like "Session 1" always gets the suffix."""
    is_reserved = _SESSION_NOTE_NAME.fullmatch(title)
    return vault.create_note(f"{title} ({suffix})" if is_reserved else title, suffix)


def _note_header(chronicle: Chronicle, title: str, tag: str, extra: Mapping[str, object]) -> str:
    """The rest of a new note's front matter, and its title. Values are JSON, which is YAML."""
    shared = {"campaign": chronicle.name, "game": chronicle.game.name}
    properties = {"tags": [f"wreckage/{tag}"], **shared, "head": chronicle.head or None, **extra}
    lines = (
        f"{key}: {json.dumps(to_json(value), ensure_ascii=False)}\n"
        for key, value in properties.items()
        if value is not None
    )
    return f"{''.join(lines)}---\n\n# {escape(title)}\n\n"


def _object_intro(
    chronicle: Chronicle,
    labelled: Labelled,
    campaign_note: str,
    container_note: str | None,
    *,
    removed: bool,
) -> str:
    """An object's note, up to its "History" heading."""
    obj = labelled.object
    status, inside = ("gone", None) if removed else (obj.status, obj.inside)
    properties = {
        "aliases": list(dict.fromkeys((obj.name, labelled.label))),
        "status": status,
        "id": obj.id,
        "damage": obj.damage,
        "limit": obj.limit,
        "holder": obj.holder,
        "part_of": obj.part_of,
        "room": obj.room,
        "value": obj.value,
        "quantity": obj.quantity,
        "inside": inside,
        "object_tags": obj.tags or None,
    }
    lines = [
        f"**{status.capitalize()}**: {escape(obj.summary)}",
        *(f"Passage #{passage.id}: {escape(passage.summary)}" for passage in obj.passages),
        f"In {_link(container_note)}" if inside and container_note else "",
        f"Tagged {escape(', '.join(obj.tags))}" if obj.tags else "",
        f"GM's note: {escape(obj.gm_note)}" if obj.gm_note else "",
        f"From {_link(campaign_note)}",
    ]
    header = _note_header(chronicle, labelled.title, "object", properties)
    return f"{header}{LINE_BREAK.join(filter(None, lines))}\n\n## History\n\n"


def _write_session(
    chronicle: Chronicle,
    session: ChronicleSession,
    vault: Vault,
    campaign_note: str,
    object_notes: Mapping[int, str],
) -> str:
    """Write a session's note and return its name. Each entry also goes in its objects' notes."""
    note = vault.create_note(f"Session {session.number}", "log")
    date = f"{session.began:%Y-%m-%d}"
    properties = {"session": session.number, "title": session.title, "date": date}
    vault.append(note, _note_header(chronicle, session.heading, "session", properties))
    vault.append(note, f"*{session.date}*, in {_link(campaign_note)}\n")
    for item in session.entries:
        number, summary = item.entry.entry, escape(item.entry.summary).replace(LINE_BREAK, " ")
        changes = (f"{_link(object_notes[c.id])}: {escape(c.summary)}" for c in item.changes)
        vault.append(note, f"\n{entry_paragraph(item, changes)} ^entry-{number}\n")
        link = _link(note, number)
        for each in item.changes:
            vault.append(object_notes[each.id], f"- {link} {summary} *({escape(each.summary)})*\n")
    return note
