"""Old shapes of an event, and the fields that refer to other entries."""

import json
from typing import get_args

import attrs
import pytest

from events import codec, model
from events.references import declared
from tracker import Game
from tracker.games import registry


def test_an_old_type_is_upcast_a_version_at_a_time_and_its_hash_holds(connect, monkeypatch):
    """The test's own old types: `say/1` had `words`, `say/2` had `lines`, and `say/3` is a note."""
    with monkeypatch.context() as patch:
        patch.setitem(codec._NAMES, model.Note, "say/1")  # noqa: SLF001
        patch.setitem(codec._CLASSES, "say/1", model.Note)  # noqa: SLF001
        encode = codec.encode
        patch.setattr(codec, "encode", lambda entry: encode(entry).replace('"text"', '"words"'))
        campaign = connect()
        campaign.record("init", "Test", game="gaft")
        campaign.record("note", "Dawn")
    head = campaign.view().overview().head
    monkeypatch.setitem(codec._CLASSES, "say/3", model.Note)  # noqa: SLF001
    monkeypatch.setitem(codec.UPCASTERS, "say/1", lambda event: {"lines": [event["words"], "!"]})
    monkeypatch.setitem(codec.UPCASTERS, "say/2", lambda event: {"text": "".join(event["lines"])})

    assert campaign.rebuild().head == head
    assert campaign.view().explain(2).summary == "Note: Dawn!"
    assert campaign.verify(head).ok
    campaign.export("jsonl", "history.jsonl")
    with open("history.jsonl", encoding="utf-8") as lines:  # noqa: PTH123
        stored = json.loads(json.loads(list(lines)[-1])["text"])
    assert (stored["type"], stored["event"]) == ("say/1", {"words": "Dawn"})


NOT_ENTRY_NUMBERS = {"LogEntry.number", "Init.format", "Override.damage", "Session.number"}


@pytest.mark.parametrize("cls", [model.LogEntry, *codec._NAMES])  # noqa: SLF001
def test_every_whole_number_in_an_event_is_a_declared_reference_or_known_not_to_be(cls):
    numbers = {each.name for each in attrs.fields(cls) if int in (each.type, *get_args(each.type))}
    undeclared = numbers - {"qty", *(each.field for each in declared(cls))}

    assert {f"{cls.__name__}.{name}" for name in undeclared} <= NOT_ENTRY_NUMBERS


def test_a_games_option_that_names_an_entry_is_declared():
    found = {
        (game, name, each.field)
        for game in Game.names()
        for name, verb in registry.load(game).verbs.items()
        for each in declared(verb.options)
    }

    assert found == {("lur-asko", "attack", "passage")}
