"""Every request that writes no entry. To add one, list its class here."""

from collections.abc import Mapping
from functools import cache

from attrs import evolve

from tracker.commands.base import own_fields
from tracker.commands.spec import Spec, game_options, in_order
from tracker.games.kit import AnyGame
from tracker.questions import history, state, upkeep
from tracker.questions.base import Question


def _specs(*classes: type[Question]) -> Mapping[str, Spec]:
    """Each class is named by the first word of its example."""
    specs = (Spec.of(cls.example.partition(" ")[0], cls, kind=cls.kind) for cls in classes)
    return {each.name: each for each in specs}


QUESTIONS = _specs(
    state.StatusQuestion,
    state.ShipsQuestion,
    state.PassagesQuestion,
    history.LogQuestion,
    history.ExplainQuestion,
    history.DiffQuestion,
    state.RepairsQuestion,
    state.PursesQuestion,
    state.LedgerQuestion,
    history.RecapQuestion,
    state.OddsQuestion,
    history.DisputesQuestion,
    state.ProposalsQuestion,
    history.RulingQuestion,
    state.RulesQuestion,
    state.RollQuestion,
    upkeep.ExportRequest,
    upkeep.ImportRequest,
    upkeep.BackupRequest,
    upkeep.RestoreRequest,
    upkeep.MergeRequest,
    upkeep.VerifyRequest,
    upkeep.RebuildRequest,
)

LISTINGS = _specs(state.PartyQuestion, state.HouseRulesQuestion)
"""The questions that a writing command stands for when it is given nothing to write."""


@cache
def odds(game: AnyGame) -> Spec:
    """`odds`, with the options that a game adds to `attack`."""
    common = QUESTIONS["odds"]
    taken = {each.name for each in common.options}
    own = (each for each in game_options(game, "attack") if each.name not in taken)
    return evolve(common, options=in_order((*common.options, *own)), game_command="attack")


def question(spec: Spec, given: Mapping[str, object]) -> Question:
    """An instance of a question's class, from its values by option name."""
    built: Question = spec.cls(given=given, **own_fields(spec, spec.read((), given)))
    return built
