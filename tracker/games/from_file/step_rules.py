"""How a file's steps are described: in `rules`, and each time that one applies.

The templates are all here. A file's own text only ever fills them.
"""

from collections.abc import Mapping

from projections.ruleset import Rule
from tracker.games.from_file.model import Action, Step

ROLLED = Rule("dice", "table", "Wreckage rolled it and logged every face.", "Rolled {roll} {what}.")

_TEMPLATES: Mapping[Action, str] = {
    "set": "{step}: {before} becomes {after}.",
    "add": "{step}: {before} + {by}{rounded} gives {after}.",
    "multiply": "{step}: {before} x {by}{rounded} gives {after}.",
    "soak": "{step}: {before} less {by}{rounded} leaves {after}.",
    "threshold": "{step}: {before} against a threshold of {by}{rounded} leaves {after}.",
    "cap": "{step}: {before} against a cap of {by}{rounded} leaves {after}.",
    "wear": "{step}: {stat} {before} -> {after}.",
    "mend": "{step}: {stat} {before} -> {after}.",
    "hole": "{step}: a passage of size {size}.",
    "report": "{step}: {results}.",
    "say": "{step}: {text}",
    "refuse": "{step}: {text}",
}


def rule_of(step: Step) -> Rule:
    when = f", when {step.when.text}" if step.when else ""
    gist = step.help or f"{action_in_words(step)}{when}"
    return Rule(step.name, "reading" if step.is_reading else "book", gist, _TEMPLATES[step.action])


def action_in_words(step: Step) -> str:
    """What a step does, much as the file has it."""
    operands = [f"{name} = {formula.text}" for name, formula in step.formulas.items()]
    operand = step.formula.text if step.formula else ", ".join(operands) or f'"{step.text}"'
    rounding = f", rounded {step.round}" if step.round else ""
    return f"{step.action} {operand}{rounding}{', for each type' if step.each else ''}"
