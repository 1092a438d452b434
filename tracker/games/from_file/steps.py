"""Running a file's steps on one object, and describing them.

The templates are all here. A file's own text only ever fills them.
"""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple, cast

from attrs import evolve

from events.errors import Refusal
from events.model import Attack, RepairEvent, Rest, Roll, ShipRepair
from projections.ruleset import Rule, Source, Trace
from tracker.games.from_file.classes import Given, fitting_values, given_values
from tracker.games.from_file.formulas.evaluation import (
    Bindings,
    Unknown,
    Values,
    evaluate,
    number,
    value_or_unknown,
    within_limit,
)
from tracker.games.from_file.formulas.numbers import to_decimal, to_text
from tracker.games.from_file.formulas.syntax import Formula, FormulaValue, Name, in_order, names_in
from tracker.games.from_file.model import (
    Action,
    CommandName,
    FileOption,
    FileStep,
    default_formulas,
    tables_of,
)
from tracker.games.from_file.state import Hole, StatBlock, State, default_of
from tracker.games.from_file.wording import Wording, capitalized, in_words, is_something, label

ROLLED = Rule("dice", "table", "Wreckage rolled it and logged every face.", "Rolled {roll} {what}.")

_TEMPLATES: Mapping[Action, str] = {
    "set": "{step}: {before} becomes {after}.",
    "add": "{step}: {before} + {by}{rounded} gives {after}.",
    "multiply": "{step}: {before} x {by}{rounded} gives {after}.",
    "soak": "{step}: {before} less {by}{rounded} leaves {after}.",
    "threshold": "{step}: {before} against a threshold of {by}{rounded} leaves {after}.",
    "cap": "{step}: {before} against a limit of {by}{rounded} leaves {after}.",
    "wear": "{step}: {stat} goes from {before} to {after}.",
    "mend": "{step}: {stat} goes from {before} to {after}.",
    "hole": "{step}: a passage of size {size}.",
    "report": "{step}: {results}.",
    "say": "{step}: {text}",
    "refuse": "{step}: {text}",
}
_IN_SENTENCE = {"hit", "cost", "bearer_damage"}
"""The reports that an entry's sentence tells."""
_ZERO = Fraction(0)
_ON_AMOUNT: Mapping[str, Callable[[Fraction, Fraction], Fraction]] = {
    "set": lambda _amount, by: by,
    "add": operator.add,
    "multiply": operator.mul,
    "soak": lambda amount, by: max(amount - by, _ZERO),
    "threshold": lambda amount, by: amount if amount >= by else _ZERO,
    "cap": min,
}


def rule_of(step: FileStep) -> Rule:
    when = f", when {step.when.text}" if step.when else ""
    gist = step.help or f"{action_in_words(step)}{when}"
    source: Source = "reading" if step.is_reading else "book" if step.help else "file"
    return Rule(step.name, source, gist, _TEMPLATES[step.action])


def action_in_words(step: FileStep) -> str:
    """What a step does, much as the file has it."""
    if step.action == "say" and not step.text:
        return "tell its own words"
    operands = [f"{name} = {formula.text}" for name, formula in step.formulas.items()]
    operand = step.formula.text if step.formula else ", ".join(operands) or f'"{step.text}"'
    rounding = f", rounded {step.round}" if step.round else ""
    return f"{step.action} {operand}{rounding}{', for each type' if step.each else ''}"


class _Line(NamedTuple):
    """The values for a step's usual template, and whether they are worth reading aloud."""

    matters: bool
    numbers: Mapping[str, object]


class Run:
    """One command's steps on one object. They change `block` and add to `reports`.

    `given` has the options that were given, and `of_event` values such as `miss`. In an entry about
    several objects, each recorded step begins with the object's name.
    """

    def __init__(
        self,
        obj: State,
        event: Attack | RepairEvent | Rest | ShipRepair,
        given: Given | None,
        of_event: Values,
        trace: Trace[Given],
    ) -> None:
        as_ship = isinstance(event, RepairEvent) and event.as_ship
        is_ship_repair = as_ship or isinstance(event, ShipRepair)
        self.block = StatBlock.of(
            evolve(obj, vital=True) if as_ship else obj, ship_repair=is_ship_repair
        )
        self.reports: dict[str, FormulaValue | Unknown] = {}
        """The results that steps have given so far."""
        self.sentences: list[str] = []
        """What steps have added to the entry's sentence."""
        self.in_sentences: set[str] = set()
        """The results that those steps report or read."""
        file = self.block.file
        command = cast("CommandName", "repair" if is_ship_repair else event.type)
        procedure = file.procedures[command]
        options, self.steps = procedure
        self.report_names = list(procedure.reports)
        self._name, self._holder, self._trace = obj.name, obj.holder, trace
        self.names_object = isinstance(event, Rest | ShipRepair)
        self._is_attack = isinstance(event, Attack)
        self._is_miss = of_event.get("miss") is True
        self._tables = tables_of(file.stats, file.house, options)
        self._house_settings = fitting_values(trace.house, file.house)
        own = given_values(given) if given else {}
        self._unshown_rolls = {n: r for n, r in own.items() if isinstance(r, Roll) and r.dice}
        self._values = {
            **{name: Unknown(f"no step has reported {name}") for name in self.report_names},
            **{name: default_of(each, self.block.scope) for name, each in file.house.items()},
            **self._house_settings,
            **self._with_defaults(options, own, of_event),
            "status": obj.status,
        }

    def _with_defaults(
        self, options: Mapping[str, FileOption], given: Mapping[str, object], of_event: Values
    ) -> Values:
        """The event's values and every option's. A default sees the stats unworn."""
        unworn = self.block.scope.unworn
        values = {**unworn, "damage": Fraction(self.block.harm.damage), **of_event}
        scope = Bindings(values, unworn, self._tables)
        for name in in_order(default_formulas(options))[0]:
            option = options[name]
            values[name] = option.read(given[name]) if name in given else default_of(option, scope)
        return {name: values[name] for name in (*of_event, *options)}

    def record(self, rule: Rule, /, **numbers: object) -> None:
        """Add a step to the trace."""
        if self.names_object:
            rule = evolve(rule, template="{name}: " + rule.template)
            numbers["name"] = self._name
        self._trace.step(rule, **numbers)

    def apply(self, step: FileStep, amount: Fraction, damage_type: str | None = None) -> Fraction:
        """The amount after a step. `damage_type` is given if the step is for that type alone."""
        before, scope = amount, self._scope(amount, damage_type)
        try:
            if step.when and not evaluate(step.when.tree, scope):
                return amount
            amount, lines = self._act(step, amount, scope)
        except Unknown as unknown:
            if step.action != "report":
                raise Refusal(
                    f'The step "{step.name}" cannot be worked out for {self._name}: {unknown}.',
                    "give what it needs, here or with `set`; `rules steps` shows its formulas.",
                    "missing",
                ) from None
            self.reports |= dict.fromkeys(step.formulas, unknown)
            self.record(rule_of(step).untold, step=step.name, results=str(unknown))
            return amount
        if lines:
            self._tell(step, lines, self._scope(amount, damage_type, before), damage_type)
        return amount

    def _scope(
        self, amount: Fraction, damage_type: str | None, before: Fraction = _ZERO
    ) -> Bindings:
        values = {"before": before, **self.block.scope.values, **self._values, **self.reports}
        values["amount"] = amount
        if damage_type:
            values["type"] = damage_type
        return Bindings(values, self.block.scope.unworn, self._tables)

    def _act(
        self, step: FileStep, amount: Fraction, scope: Bindings
    ) -> tuple[Fraction, list[_Line]]:
        match step.action:
            case "refuse":
                raise Refusal(step.text, "`rules steps` shows the rule; `override` overrules it.")
            case "say":
                return amount, [_Line(matters=True, numbers={"text": step.text})]
            case "report":
                return amount, [self._report(step, scope)]
            case "wear" | "hole" if self._is_miss:
                return amount, []
            case "wear" | "mend":
                return amount, [self._change_stat(step, stat, scope) for stat in step.formulas]
            case "hole":
                return amount, self._open_hole(_operand(step, scope))
        by = _operand(step, scope)
        after = exact = within_limit(_ON_AMOUNT[step.action](amount, by))
        if step.round:
            after = Fraction(math.ceil(exact) if step.round == "up" else math.floor(exact))
        numbers = {"before": to_text(amount), "by": to_text(by), "after": to_text(after)}
        numbers["rounded"] = "" if after == exact else f", rounded {step.round},"
        return after, [_Line(after != amount, numbers)]

    def _tell(
        self, step: FileStep, lines: list[_Line], scope: Bindings, damage_type: str | None
    ) -> None:
        """Record a step that has acted, after any dice that it is the first to use."""
        read = [name for each in step.all_formulas for name in names_in(each.tree)]
        for name in read:
            if roll := self._unshown_rolls.pop(name, None):
                self.record(ROLLED, roll=roll, what=label(name))
        setting = next((name for name in read if name in self._house_settings), None)
        rule = evolve(rule_of(step), house_rule=setting)
        acted = step.action in {"report", "hole"} or any(each.matters for each in lines)
        tell = self._fill(step.tell, scope) if acted else ""
        sentence = self._fill(step.sentence, scope) if acted else ""
        if sentence:
            self.sentences.append(sentence)
            self.in_sentences.update(step.formulas)
            for formula in step.text_formulas:
                self.in_sentences.update(names_in(formula.tree))
        only_words = sentence if step.action == "say" and not step.text else ""
        if text := tell or self._fill(step.explain, scope) or only_words:
            rule = evolve(rule, template="{text}", gist=step.help or text)
            self.record(rule.told_if(tell), text=text)
            return
        in_sentence = sentence or (self._is_attack and step.action in {"wear", "mend"})
        title = f"{step.name} ({damage_type})" if damage_type else step.name
        for matters, numbers in lines:
            is_told = matters and not (step.is_silent or in_sentence)
            self.record(rule.told_if(is_told), step=title, **numbers)

    def _fill(self, wording: Wording | None, scope: Bindings) -> str:
        return capitalized(wording.fill(scope, self._holder)) if wording else ""

    def _change_stat(self, step: FileStep, stat: str, scope: Bindings) -> _Line:
        evaluate(Name(stat), scope)  # a stat that is unknown cannot change
        before, points = self.block, max(math.floor(number(step.formulas[stat].tree, scope)), 0)
        worn = before.harm.worn(stat) + (points if step.action == "wear" else -points)
        harm = before.harm.with_worn(stat, min(max(worn, 0), before.most_wear(stat)))
        self.block = before.with_harm(harm)
        was, now = (in_words(each.scope.values[stat]) for each in (before, self.block))
        return _Line(
            was != now, {"stat": before.file.stats[stat].label, "before": was, "after": now}
        )

    def _open_hole(self, size: Fraction) -> list[_Line]:
        """A passage's id is its entry, so of two holes in one entry only the larger is kept."""
        harm, hole = self.block.harm, Hole(self._trace.entry, to_decimal(size))
        if hole.size <= max((each.size for each in harm.holes if each.id == hole.id), default=0):
            return []
        earlier = (each for each in harm.holes if each.id != hole.id)
        self.block = self.block.with_harm(evolve(harm, holes=(*earlier, hole)))
        return [_Line(matters=False, numbers={"size": hole.size})]  # the entry's sentence has it

    def _report(self, step: FileStep, scope: Bindings) -> _Line:
        results = {name: value_or_unknown(each.tree, scope) for name, each in step.formulas.items()}
        self.reports |= results
        shown = (f"{label(name)} is {in_words(value)}" for name, value in results.items())
        matters = any(is_something(results[name]) for name in results.keys() - _IN_SENTENCE)
        return _Line(matters, {"results": ", ".join(shown)})


def _operand(step: FileStep, scope: Bindings) -> Fraction:
    return number(cast("Formula", step.formula).tree, scope)
