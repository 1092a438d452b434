"""A history is imported whole and unchanged, or not at all."""

import io
import json
from pathlib import Path

import pytest

from events import log
from tracker import Refusal
from tracker.history import jsonl

OPENING = {"format": 1, "id": "0" * 32, "name": "Épée", "game": "lur-asko"}
PLAY = [
    ("init/1", OPENING),
    ("add/1", {"name": "Lamp", "game": {"weight": "5"}}),
    ("attack/1", {"object": 2, "damage": {"total": 3}, "game": {"hole_roll": {"total": 7}}}),
]


def history(*more, play=PLAY):
    """Lines with a sound chain. An entry is its type, its event, and any fields to replace."""
    link, lines = log.START, []
    for number, (kind, event, *own) in enumerate([*play, *more], 1):
        entry = {"number": number, "type": kind, "time": "2026-03-14T19:30:00Z", "author": "gm"}
        link = log.chain(link, json.dumps(entry | {"batch": number, "event": event} | dict(*own)))
        lines.append(link._asdict())
    header = {"wreckage": "history", "format": 1, "name": "Épée", "game": play[0][1].get("game")}
    header |= {"entries": link.number, "head": link.hash}
    return [json.dumps(line, ensure_ascii=False) + "\n" for line in (header, *lines)]


HEADER, ONE, TWO, THREE = LINES = history()
CLEAN = "".join(LINES)


@pytest.fixture
def refused(connect):
    def refused(lines, **options):
        with pytest.raises(Refusal) as raised:
            connect().import_file(io.BytesIO("".join(lines).encode()), **options)
        assert list(Path().iterdir()) == []
        return raised.value.error

    return refused


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.rstrip().encode(),
        f"{CLEAN}\n \n\n".encode(),
        "\n".join(json.dumps(json.loads(line), sort_keys=True) for line in LINES).encode(),
    ],
    ids=["clean", "bom", "crlf", "powershell", "no-last-newline", "blank-lines", "sorted-keys"],
)
def test_a_history_gives_its_head_however_it_was_saved(connect, data):
    campaign, stream = connect(), io.BytesIO(data)

    imported = campaign.import_file(stream)

    assert (imported.format, list(imported.entries)) == ("history", [1, 2, 3])
    assert campaign.verify().head == imported.result["head"] == json.loads(HEADER)["head"]
    assert [(each.name, each.damage) for each in campaign.view().objects()] == [("Lamp", 3)]
    assert not stream.closed


def test_a_campaign_is_never_overwritten(importer):
    assert "already a campaign" in importer.refused(CLEAN)


def test_a_dry_run_leaves_no_campaign(connect):
    imported = connect().import_file(io.BytesIO(CLEAN.encode()), dry_run=True)

    assert (imported.entry, list(imported.entries), imported.result["entries"]) == (None, [], 3)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"note": "x"}, "no --note"), ({"secret": True}, "--secret"), ({"expect": 3}, "not #3")],
)
def test_options_that_cannot_apply_are_refused(refused, options, cause):
    assert cause in refused(LINES, **options)


def header(**changes):
    return json.dumps(json.loads(HEADER) | changes) + "\n"


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ([HEADER], "line 1: The history is cut short"),
        ([HEADER[:40]], "line 1: The history is cut short"),
        ([HEADER, ONE, TWO], "line 3: The history is cut short: it ends here, with 2 of its 3"),
        ([HEADER, ONE, TWO, THREE[:50]], "line 4: The history is cut short"),
        ([HEADER, ONE, TWO.replace("Lamp", "Lump"), THREE], "line 3: Entry #2 was altered"),
        ([HEADER, ONE, TWO.replace("Lamp", r"\ud800"), THREE], "line 3: Entry #2 holds something"),
        ([HEADER, ONE, THREE, TWO], "line 3: Entry #2 is missing: #3 comes in its place"),
        ([HEADER, ONE, "oops\n", THREE], "line 3: The history was altered"),
        ([HEADER, ONE, '{"number": 2}\n'], "line 3: This is not an entry"),
        ([ONE, TWO, THREE], "line 1: The header"),
        (LINES * 2, "line 5: The history should have ended"),
        ([header(partial=True), ONE], "line 1: This history is partial"),
        ([header(format=2), ONE], "line 1: This history is from a newer release"),
        ([header(entries="3"), ONE], 'line 1: The header\'s "entries"'),
        ([header(entries=0)], 'line 1: The header\'s "entries"'),
        ([header(name="Other"), ONE], "line 1: The header was altered"),
        ([header(entries=2), ONE, TWO], "line 3: The history was altered"),
        (history(play=[("init/1", OPENING | {"format": 2})]), "line 2: This campaign is in format"),
        (history(play=[("init/1", OPENING | {"game": "chess"})]), "line 2: This release does not"),
        (history(play=[("note/1", {"text": "x"})]), "line 2: Entry #1 cannot be read"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_broken_history_is_refused_with_the_line_and_the_cause(refused, lines, fault):
    assert fault in refused(lines)


def test_an_endless_line_is_refused(refused, monkeypatch):
    monkeypatch.setattr(jsonl, "MAX_LINE", 1000)
    assert "line 2: It has over 1,000 characters" in refused([HEADER, "x" * 2000])


NOTE = ("note/1", {"text": "x"})


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (("teleport/1", {}), "type 'teleport/1' is unknown"),
        (("note/1", {"text": "x", "mood": 1}), "unknown field mood"),
        (("note/1", {"text": "a\0b"}), "not text"),
        (("note/1", {"text": "\ud800"}), "not text"),
        (("note/1", {"text": "x" * 50_000}), "50,000 characters"),
        ((*NOTE, {"time": "yesterday"}), "not a time"),
        ((*NOTE, {"time": "2026-03-14T19:30:00"}), "not a time"),
        ((*NOTE, {"time": "0001-01-01T00:00:00Z"}), "not a time"),
        ((*NOTE, {"batch": 9}), "batch of #9"),
        ((*NOTE, {"result": {"cost": float("nan")}}), "a number beyond"),
        ((*NOTE, {"result": json.loads('{"a":' * 20 + "1" + "}" * 20)}), "nested too deeply"),
        (("init/1", OPENING), "no other entry does"),
        (("attack/1", {"object": 2, "damage": {"total": 2**63}}), "a number beyond"),
        (("attack/1", PLAY[2][1] | {"damage": {"total": -1}}), "negative"),
        (("attack/1", PLAY[2][1] | {"damage": []}), "'list' object"),
        (("attack/1", {"object": 3, "damage": {"total": 1}}), "not an earlier `add`"),
        (("attack/1", {"object": 2, "game": {"laser": True}}), "unknown field laser"),
        (("act/1", {"object": 2, "verb": "attack"}), "no such command"),
        (("add/1", {"name": " ", "game": {"weight": "1"}}), "name is empty"),
        (("add/1", {"name": "Wall", "game": {"critical": 0}}), "--critical"),
        (("add/1", {"name": "Sun", "game": {"weight": "9" * 30}}), "too large"),
        (("session/1", {"number": -1}), "no session"),
        (("resolve/1", {"text": "x"}), "settles no dispute"),
        (("resolve/1", {"text": "x"}, {"settles": 3}), "not an earlier dispute"),
        (("void/1", {"targets": [3, 3]}), "twice"),
        (("void/1", {"targets": [9]}), "not an earlier entry"),
        (("rewind/1", {"targets": [3], "to": 7}), "not an earlier entry"),
        (("amend/1", {"target": 1}), "not an earlier story entry"),
        (("amend/1", {"target": 3, "fields": {"object": [2]}}), "not an earlier `add`"),
        (("amend/1", {"target": 3, "fields": {"by": 2}}), "not of type str"),
        (("amend/1", {"target": 3, "unset": ["colour"]}), 'unsets "colour"'),
        (("amend/1", {"target": 3, "unset": ["note"]}), 'unsets "note"'),
        (("set/1", {"object": 2, "unset": ["colour"]}), 'unsets "colour"'),
        (("give/1", {"object": 2, "holder": "Smith", "unset": ["colour"]}), 'unsets "colour"'),
        (("add/1", {"name": "Urn", "verb": "", "game": {"weight": "1"}}), "no verb"),
        (("amend/1", {"target": 3, "fields": {"game": 5}}), "not those of an amendment"),
        (("amend/1", {"target": 2, "fields": {"game": {"critical": -1}}}), "--critical"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_nonsense_in_a_sound_chain_is_refused_at_its_line(refused, entry, cause):
    first, *rest = history(entry, NOTE)

    error = refused([first, "\n", *rest])

    assert "line 6: Entry #4 cannot be read" in error
    assert cause in error


@pytest.mark.parametrize("game", ["lur-asko", "gaft"])
@pytest.mark.parametrize("verb", ["", " ", "add", "set", "act", "attack"])
def test_a_verb_that_the_game_lacks_is_refused(refused, game, verb):
    opening = [("init/1", OPENING | {"game": game})]
    rope = {"name": "Rope", "unrated": True}
    for entry in [
        ("add/1", rope | {"verb": verb}),
        ("set/1", {"object": 2, "verb": verb}),
        ("act/1", {"object": 2, "verb": verb}),
    ]:
        cause = refused(history(("add/1", rope), entry, play=opening))
        assert "Entry #3" in cause
        assert "has no verb" in cause or "no such command" in cause


MERGE = {"last": 3, "first": 2, "hash": "", "author": "gm"}


@pytest.mark.parametrize(
    "merges",
    [7, [7], [MERGE | {"first": 1}], [MERGE | {"last": 2**40}], [MERGE | {"author": "\0"}]],
)
def test_a_record_of_merges_that_makes_no_sense_is_refused(refused, merges):
    header = json.dumps(json.loads(HEADER) | {"merges": merges})
    assert '"merges" makes no sense' in refused([f"{header}\n", ONE, TWO, THREE])
