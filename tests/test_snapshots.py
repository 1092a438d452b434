"""Each game's demo and questions, as text and as JSON, under a fixed clock and seed.

With WRECK_REWRITE_DOCS=1, this test updates the snapshots. Read their diff before you commit it.
"""

import os
import re
from pathlib import Path

import pytest

from tracker import Game

SNAPSHOTS = Path(__file__).with_name("snapshots")
HASH = re.compile(r"\b[0-9a-f]{64}\b")
QUESTIONS = [
    "status",
    "status id:3",
    "status --at 9 --players",
    "passages",
    "log --all",
    "explain 9",
    "explain id:3",
    "diff 8",
    "repairs",
    "disputes",
    "house-rule",
    "rewind 9 --dry-run",
]


def transcript(wreck, game):
    def shown(line):
        return f"$ wreck {line}\n{wreck.text(line)}\n"

    yield shown(f"--json demo {game}").replace('}, {"command"', '},\n{"command"')
    yield shown(f"-c campaign.wreck demo {game}")
    for question in QUESTIONS:
        yield shown(question)
        yield shown(f"{question} --json")
    yield shown("export markdown --gm")


@pytest.mark.parametrize("game", Game.names())
def test_what_a_user_or_a_program_sees_has_not_changed(wreck, game):
    path, now = SNAPSHOTS / f"{game}.txt", HASH.sub("HASH", "".join(transcript(wreck, game)))
    if os.environ.get("WRECK_REWRITE_DOCS"):
        path.write_text(now, encoding="utf-8")
    assert now.splitlines() == path.read_text(encoding="utf-8").splitlines()
