"""The library as a chat bot would use it."""

import json
from decimal import Decimal, Inexact, localcontext

import pytest

from tracker import BadUsage, Campaign, Refusal, to_json


@pytest.fixture
def campaign(start):
    campaign = start()
    campaign.record("add", "urn", weight=Decimal("4.5"), value=0.1, holder=None)
    return campaign


def test_arguments_go_by_position_or_by_name(campaign):
    by_position = campaign.record("attack", "urn", 9, with_="axe", dry_run=True)
    by_name = campaign.record("attack", object="urn", damage="9", dry_run=True, **{"with": "axe"})
    assert by_position == by_name
    assert by_name.summary == "urn takes 9 damage from the axe, and is disabled."


def test_money_is_exact_inside_and_a_number_outside(campaign):
    for _ in range(3):
        campaign.record("attack", "urn", 9)
        campaign.record("repair", "urn")
    bill = campaign.view().repairs()
    assert bill.spent == Decimal("0.03")
    assert '"spent": 0.03' in json.dumps(to_json(bill))


@pytest.mark.parametrize(
    "value", [float("nan"), float("inf"), Decimal("sNaN"), -1, 10**5000, True, b"1", [1]], ids=type
)
def test_a_bad_number_from_a_program_is_refused(campaign, value):
    with pytest.raises(Refusal, match="--weight"):
        campaign.record("add", "pot", weight=value)


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (["smash", "urn"], {}, "no command"),
        (["attack"], {}, "needs OBJECT"),
        (["amend"], {}, "needs ENTRY"),
        (["attack", "urn", 1, 2], {}, "3 arguments"),
        (["attack", "urn", 1], {"damage": 2}, "twice"),
        (["attack", "urn", 1], {"haet": True}, "no option"),
        (["attack", "urn", 1], {"dry_run": "no"}, "is a flag"),
    ],
)
def test_a_bad_call_is_bad_usage(campaign, arguments, options, cause):
    with pytest.raises(BadUsage, match=cause):
        campaign.record(*arguments, **options)


def test_a_seed_makes_dice_repeatable_and_different_for_each_entry(campaign, connect):
    def throw(roller, **options):
        return roller.record("attack", "urn", "30d6/100", **options).told[0].dice

    rehearsed = throw(connect(), dry_run=True)
    assert rehearsed != throw(connect(seed=2), dry_run=True)
    assert rehearsed == throw(campaign) != throw(campaign)
    unseeded = connect(seed=None)
    assert throw(unseeded, dry_run=True) != throw(unseeded, dry_run=True)


def test_a_view_reads_afresh_and_holds_no_lock(campaign, connect):
    view = campaign.view()
    assert view.object("urn").damage == 0
    connect().record("attack", "urn", 2)
    assert view.object("urn").damage == 2
    assert campaign.record("attack", "urn", 2).object.damage == 4


def test_the_author_is_the_login_name_unless_given(campaign, monkeypatch):
    monkeypatch.setenv("LOGNAME", "morgan")
    with Campaign(campaign.location) as unsigned:
        assert unsigned.record("rest").told[0].author == "morgan"


def test_long_jobs_report_their_progress(campaign, connect):
    campaign.record("add", "pot", weight=1, count=600)
    heard = []
    connect(progress=lambda *report: heard.append(report)).rebuild()
    assert heard == [(500, 602), (602, 602)]


def test_a_dry_run_is_one_however_it_is_spelled(campaign):
    assert campaign.record("rest", **{"--dry-run": True}).entry is None
    assert campaign.verify().entries == 2


def test_questions_take_numbers_as_text_and_refuse_what_is_neither(campaign):
    view = campaign.view()
    assert (view.explain("2").entry, len(view.log(session="0")), campaign.roll(5).total) == (
        2,
        2,
        5,
    )
    for question in (view.object, view.explain, campaign.amendment, campaign.roll):
        with pytest.raises(Refusal, match="will not do"):
            question([2])


def test_the_host_programs_decimal_settings_do_not_touch_money(campaign):
    with localcontext(prec=3, traps=[Inexact]):
        campaign.record("add", "crown", weight="1kg", value="12345.67")
        campaign.record("attack", "crown", 4)
        assert campaign.view().repairs().total == Decimal("1234.567")
    assert campaign.view().object("crown").value == Decimal("12345.67")
