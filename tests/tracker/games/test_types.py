"""mypy catches a rule that is paired with the wrong event, options or game."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
SNIPPET = """\
from events.model import Add, Attack, RepairEvent
from projections.ruleset import Ruleset, Verb, attempt, verb
from tracker.games import gaft, lur_asko
from tracker.games.eclipse_phase import tasks
from tracker.games.lur_asko.attack import attack
from tracker.games.lur_asko.attack_options import AttackOptions
from tracker.games.lur_asko.objects import Harm, House
from tracker.games.lur_asko.repairs import RepairOptions
from tracker.games.lur_asko.stats import Stats

own_verb: Verb[Stats, Harm, House] = verb(Attack, AttackOptions, attack)
verb(Attack, RepairOptions, attack)  # wrong options
verb(RepairEvent, AttackOptions, attack)  # wrong event
other_verb: Verb[Stats, Harm, House] = gaft.GAME.verbs["attack"]  # wrong game

attempt(Add, tasks.CraftOptions, tasks.craft)
attempt(Add, tasks.RepairOptions, tasks.craft)  # wrong options

own_rules: Ruleset[Stats, Harm, House] = lur_asko.GAME
other_rules: Ruleset[Stats, Harm, House] = gaft.GAME  # wrong game
"""


def test_mypy_rejects_each_wrong_pairing_and_no_right_one(monkeypatch, tmp_path):
    monkeypatch.setenv("MYPYPATH", str(ROOT))
    flags = ["--config-file=", f"--cache-dir={tmp_path}", "--strict", "--follow-imports=silent"]
    # In this process, mypy would raise the limit on recursion past what Windows' stack holds.
    command = [sys.executable, "-m", "mypy", *flags, "-c", SNIPPET]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    report, failure = done.stdout, done.stderr
    rejected = {int(line.split(":")[1]) for line in report.splitlines() if ": error: " in line}
    wrong = {number for number, line in enumerate(SNIPPET.splitlines(), 1) if "# wrong" in line}
    assert (rejected, failure) == (wrong, ""), report
