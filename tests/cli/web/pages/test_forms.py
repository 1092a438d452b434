"""Forms over HTTP: how they are made from a game's options, and what sending one does."""

import re
import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest

from cli.web.pages.fields import label
from cli.web.pages.wording import with_code
from tests.web_server import serving, words
from tracker import Game


def field_names(markup):
    return re.findall(r'<(?:input|select)[^>]* name="([^"]+)"', markup)


def last_entry(campaign):
    return campaign.view().overview().entries


def as_filled(command):
    """The fields that say what a command's example does."""
    _, *typed = shlex.split(command.example)
    options = {each.spelling: each for each in command.options}
    arguments = (each for each in command.options if each.argument)
    fields, typed = {}, iter(typed)
    for word in typed:
        if option := options.get(word):
            fields[option.name] = "yes" if option.flag else next(typed)
        else:
            fields[next(arguments).name] = word
    return fields


@pytest.mark.parametrize("game", Game.names())
def test_every_game_is_played_from_forms_that_are_made_of_its_options(game, start, client):
    campaign = start(game)
    commands = campaign.game().commands
    with serving(campaign.location) as served:
        gm = client(served.gm_url)
        for name in commands.keys() - {"amend"}:
            offered = field_names(form := gm.get(f"forms/{name}").text)
            assert not {*re.findall(r"<code>([\w-]+)", form)} & commands.keys(), name
            assert "<code>--" not in form
            assert {*offered, "dry_run", "expect"} == {e.name for e in commands[name].options} - {
                "seat"
            }
        for name in ("add", "attack"):
            common = gm.get(f"forms/{name}").text.partition("More options")[0]
            prominent = {each.name for each in commands[name].options if each.prominent}
            assert set(field_names(common)) == prominent
            answer = words(gm.submit(name, **as_filled(commands[name])))
            assert campaign.view().log()[-1].summary in answer
        assert campaign.view().objects()[0].summary in gm.read()
        assert "Damage over time" in gm.read("object?id=2") or not campaign.view().objects()[0].wear
        assert "damage" in field_names(gm.get("forms/amend?entry=3").text)


def test_a_refusal_comes_with_its_hint_and_writes_nothing(gm, campaign):
    refusal = gm.run("attack gate 2d6").json()
    answer = words(gm.submit("attack", object="gate", damage="2d6"), 400)
    assert answer == f"{refusal['error']} Hint: Board lists the objects."
    assert last_entry(campaign) == 4


def test_a_refusal_calls_an_option_by_its_fields_label(gm):
    answer = gm.submit("add", name="Crate", weight="heavy")
    assert '<i data-field="weight">Weight</i>' in answer.text
    assert "A hit needs its Damage" in words(gm.submit("attack", object="door"), 400)


def test_a_refusal_names_its_field_and_offers_its_candidates(gm, campaign):
    campaign.record("add", "Doormat", weight=1)
    answer = gm.submit("attack", object="doo", damage="1").text
    assert 'data-refused="object"' in answer
    assert re.findall(r'data-fills="object" value="(.*?)"', answer) == ["Door", "Doormat"]
    typed = gm.post("command-line", data={"line": "attack doo 1"}).text
    assert "data-refused" not in typed
    assert "data-fills" not in typed


@pytest.mark.parametrize(
    ("text", "shown", "address"),
    [
        ("`log` lists them", "Story lists them", "story"),
        ("use `set --unset holder`", "use Set (Unset holder)", "forms/set"),
        ("use `hide --entry 7`", "use Hide (#7)", "forms/hide?entry=7"),
        ("`amend 5 --value MONEY`", "Amend (#5 Value MONEY)", "forms/amend?entry=5"),
        ("`void` it", "Void it", "story"),
        ("`fate` will do", "Fate will do", "forms/fate"),
        ("see `help add`", "see More options", None),
        ("see `rules <b>`", "see rules <b>", None),
    ],
)
def test_a_command_in_a_hint_becomes_the_pages_control_for_it(text, shown, address):
    markup = with_code(text, commands=Game.named("gaft").commands)
    assert markup.striptags() == shown
    assert re.findall(r'(?:href|data-opens)="(.*?)"', markup) == ([address] if address else [])


def test_a_fields_help_calls_other_fields_by_their_labels(gm):
    assert "but not By or With" in gm.read("forms/attack")


@pytest.mark.parametrize(
    ("name", "expected"), [("hp", "HP"), ("break_dc", "Break DC"), ("to-hit", "To hit")]
)
def test_a_label_has_an_abbreviation_in_capitals(name, expected):
    assert label(name) == expected


def test_what_is_typed_in_a_field_is_never_an_option(gm, campaign):
    words(gm.submit("add", name="--hidden", weight="5", holder="--secret", note='it\'s "so"'))
    added, entry = campaign.view().objects()[-1], campaign.view().log()[-1]
    assert (added.name, added.holder, added.hidden) == ("--hidden", "--secret", False)
    assert (entry.note, entry.secret) == ('it\'s "so"', False)


def test_several_objects_are_hit_at_once(gm):
    answer = words(gm.submit("attack", object="id:2,id:3", damage="1"))
    assert "#5-6" in answer
    assert "Mimic (hidden)" in answer


def test_a_form_that_is_sent_twice_writes_once(gm, campaign):
    def hit(key):
        return words(gm.submit("attack", key, object="id:2", damage="1"))

    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(hit, ["first"] * 4))) == 1
    assert last_entry(campaign) == 5
    hit("second")
    assert last_entry(campaign) == 6


def test_a_form_that_was_refused_can_be_sent_again(gm, campaign):
    words(gm.submit("attack", "key", object="Gate", damage="1"), 400)
    campaign.record("add", "Gate", weight=50)
    assert "#6" in words(gm.submit("attack", "key", object="Gate", damage="1"))


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("amend", {"entry": "4", "damage": "2"}),
        ("void", {"entry": "4"}),
        ("rewind", {"ref": "3"}),
        ("undo", {}),
    ],
)
def test_a_correction_is_previewed_and_again_if_someone_else_writes(gm, campaign, command, fields):
    preview = gm.submit(command, "key", **fields)
    assert "Door" in words(preview, 202).partition("What this would do")[2]
    assert 'name="expect" value="4"' in preview.text
    assert last_entry(campaign) == 4

    campaign.record("attack", "door", 1)
    again = gm.submit(command, "key", **fields, expect="4")
    assert "Someone has written since" in words(again, 202)
    assert 'name="expect" value="5"' in again.text
    assert last_entry(campaign) == 5

    for _ in range(2):
        assert "#6" in words(gm.submit(command, "key", **fields, expect="5"))
    assert [each.type for each in campaign.view().log()[5:]] == [command]


def test_a_preview_shows_the_later_entries_that_would_change(gm, campaign):
    later = campaign.record("attack", "door", 1)
    preview = words(gm.submit("amend", entry="4", damage="500"), 202)
    assert "#5 now" in preview
    assert f"It was: {later.summary}" in preview


def test_the_odds_follow_the_attack_form(gm):
    (status, chance), *_ = (e for e in gm.answer("odds door 1d99")["status"].items() if e[1])
    assert f"{chance:.1%} {status}" in gm.read("odds?object=id:2&damage=1d99&by=Kara")
    assert "No odds yet" in gm.read("odds?object=id:2&damage=1d")


def test_the_players_have_only_the_dispute_form(players, campaign):
    assert field_names(players.get("forms/dispute?entry=4").text) == ["entry", "text", "by"]
    words(players.get("forms/attack"), 403)
    words(players.submit("attack", object="door", damage="1"), 403)
    words(players.submit("dispute", entry="3", text="What is this?"), 400)
    filled = {"entry": "4", "text": "Too hard", "by": "Kara", "secret": "yes"}
    words(players.submit("dispute", **filled))
    (entry,) = campaign.view().log()[4:]
    assert (entry.by_player, entry.secret) == (True, False)


def test_no_form_reads_a_file(start, client, tmp_path):
    (path := tmp_path / "game.toml").write_text(Game.starter())
    with serving(start(path).location) as served:
        answer = client(served.gm_url).submit("house-rule", game=str(path))
    assert "cannot name a file" in words(answer, 403)


def test_the_command_line_runs_and_completes_as_the_prompt_does(gm, campaign):
    assert gm.get("completions?line=hit+do").json()[0]["line"].lower() == "hit door "
    assert gm.get("completions?line=status+--status%3Dinta").json()[0]["line"].endswith("=intact ")
    for _ in range(2):
        sent = {"data": {"line": "hit door 1"}, "headers": {"Idempotency-Key": "key"}}
        assert "#5" in words(gm.post("command-line", **sent))
    assert last_entry(campaign) == 5
    assert "Hint:" in words(gm.post("command-line", data={"line": "hit nothing 1"}), 400)


def test_the_repair_form_quotes_the_price(start, client):
    campaign = start("5e")
    campaign.record("add", "Keelboat", preset="keelboat")
    campaign.record("attack", "keelboat", 30)
    with serving(campaign.location) as served:
        assert "restores 30 HP, for 600" in client(served.gm_url).read("forms/repair?object=id:2")


def test_a_preview_does_not_advise_an_undo(campaign, gm):
    campaign.record("attack", "door,mimic", 1)

    preview = words(gm.submit("void", entry=5), 202)

    assert "With ☑ Its whole batch" in preview


def test_an_entrys_page_lets_the_gm_hide_and_reveal_its_words(gm, players, campaign):
    def offered(client, number):
        page = client.get(f"entry?number={number}").text
        return re.findall(rf"forms/(hide|reveal)\?entry={number}", page)

    campaign.record("attack", "door", 1, by="Mimic")
    assert [offered(gm, n) for n in (1, 4, 5)] == [[], ["hide"], ["hide", "reveal"]]
    assert offered(players, 4) == offered(players, 5) == []
    assert "object" not in field_names(gm.get("forms/hide?entry=4").text)
    assert "#4 is hidden" in words(gm.submit("hide", entry=4))
    assert (offered(gm, 4), offered(gm, 6)) == (["reveal"], [])


def test_set_shows_the_present_values(gm, campaign):
    campaign.record("give", "door", "Kara")
    shown = dict(
        re.findall(r'name="(\w+)"[^>]* placeholder="(.*?)"', gm.get("forms/set?object=id:2").text)
    )
    assert shown.items() >= {"name": "Door", "holder": "Kara", "weight": "50 lb"}.items()


def test_a_proposal_is_changed_or_declined_from_its_form(gm, campaign, served, client):
    campaign.record("party", ["Kara"])
    kara = client(served.seat_url("Kara"))
    for _ in range(2):
        assert "once the GM approves" in words(kara.submit("attack", object="id:2", damage="9"))
    assert "damage" in field_names(gm.get("forms/approve?entry=6").text)
    assert "Door takes 2" in words(gm.submit("approve", entry="6", damage="2"))
    words(gm.submit("decline", entry="7", note="Out of reach"))
    assert "Out of reach" in kara.read("notices?since=7")
    assert gm.read("notices") == ""
