"""Checking that a file's parts fit together: its names, and the types of its formulas.

A file that passes can be played without any error but `Unknown` and `Refusal`.
"""

import keyword
from collections.abc import Iterable, Mapping
from functools import partial
from typing import get_args

from projections.ruleset import Status
from tracker.games.from_file.faults import Faults, suggestion
from tracker.games.from_file.formulas.syntax import FUNCTIONS, KEYWORDS, Formula, in_order
from tracker.games.from_file.formulas.typecheck import (
    FAULTY,
    FLAG,
    NOUNS,
    NUMBER,
    BasicType,
    FormulaType,
    TypeChecker,
)
from tracker.games.from_file.model import (
    NUMERIC,
    CommandName,
    FileOption,
    FileStep,
    GameFile,
    default_formulas,
)

_OF_OBJECTS = {"damage": NUMBER, "value": NUMBER, "held": FLAG}
_OF_STEPS = {"amount": NUMBER, "status": FormulaType("word", get_args(Status))}
_OF_EVENTS: Mapping[CommandName, Mapping[str, FormulaType]] = {
    "attack": {"rolled": NUMBER, "miss": FLAG},
    "repair": {},
    "rest": {"hours": NUMBER},
}
_ALWAYS_BUILT_IN = frozenset({*KEYWORDS, *FUNCTIONS, *_OF_OBJECTS, *_OF_STEPS})
_BUILT_IN: Mapping[CommandName, frozenset[str]] = {
    "attack": _ALWAYS_BUILT_IN | {"type", "plus", *_OF_EVENTS["attack"]},
    "repair": _ALWAYS_BUILT_IN,
    "rest": _ALWAYS_BUILT_IN | {*_OF_EVENTS["rest"]},
}

_OWN_RESULTS = frozenset({"dealt", "restored", "mended", "paid", "paid_in"})
"""Result keys that Wreckage gives or reads, and that a step therefore cannot report."""
_NUMERIC_RESULTS = frozenset({"cost", "hours", "scrap"})
"""Result keys that the bill and the ledger count with."""


def check_consistency(file: GameFile, faults: Faults) -> None:
    checker = _Checker(file, faults)
    checker.check_object()
    for command in file.procedures:
        checker.check_procedure(command)


def _type_of(option: FileOption) -> FormulaType:
    if option.is_faulty:
        return FAULTY
    if option.kind in NUMERIC:
        return NUMBER
    if option.kind == "flag":
        return FLAG
    columns = {column: None for row in (option.rows or {}).values() for column in row}
    words = dict.fromkeys(option.choices)
    if option.kind == "amounts":
        return FormulaType("list", words, words)
    return FormulaType(
        "list" if option.kind == "list" else "word", words, columns if option.rows else None
    )


def _types_of(options: Mapping[str, FileOption]) -> dict[str, FormulaType]:
    return {name: _type_of(each) for name, each in options.items()}


def _places(file: GameFile) -> dict[str, str]:
    """Where each name that only some formulas have can be used."""
    places = dict.fromkeys([*_OF_STEPS, *file.house], "steps")
    places["ship_repair"] = "the steps of `repair`"
    places["type"] = "the steps of `attack`, in a file with types"
    for command, procedure in file.procedures.items():
        steps = f"steps of `{command}`"
        places |= dict.fromkeys([*_OF_EVENTS[command], *procedure.options], f"the {steps}")
        places |= dict.fromkeys(procedure.reports, f"{steps} after the one that reports it")
    return places


class _Checker:
    def __init__(self, file: GameFile, faults: Faults) -> None:
        self._file = file
        self._faults = faults
        self._places = _places(file)
        self._unworn = {*file.stats, *file.derived}
        self._object_types = {
            "hp": NUMBER,
            "vital": FLAG,  # this and `ship_repair` give way to a file's own names
            **_types_of(file.stats),
            **dict.fromkeys(file.derived, FAULTY),  # until its formula is checked
            **_OF_OBJECTS,
        }
        self._owners: dict[str, str] = {}
        """By name, the key that declares it, for the names that every step has."""

    def check_object(self) -> None:
        """Check the stats, the derived values, the house rules, and the conditions on them."""
        file, types = self._file, self._object_types
        built_in = frozenset({"preset"}).union(*_BUILT_IN.values()) - {"plus"}
        for group in (file.stats, file.derived, file.house):
            for name, each in group.items():
                self._claim(name, each.key, self._owners, built_in)
        for name, rule in file.house.items():
            if name not in built_in and (keyword.iskeyword(name) or name == "self"):
                self._faults.add(rule.key, f"A house rule cannot be `{name}`. Try {name}_rule.")
        formulas = file.formulas_by_name
        for name in self._in_order(formulas, file.adjustments):
            if name in file.derived:
                types[name] = self._check(file.derived[name], types)._replace(columns=None)
            else:
                self._check(formulas[name], types, "number")
        for condition in file.conditions:
            self._check(condition, types, "flag")
        for adjustment in file.adjustments.values():
            self._check(adjustment, types, "number")
        for formula in (each for text in file.shown for each in text.formulas):
            self._check(formula, types)

    def check_procedure(self, command: CommandName) -> None:
        file, owners = self._file, dict(self._owners)
        options, steps = file.procedures[command]
        for name, option in options.items():
            self._claim(name, option.key, owners, _BUILT_IN[command])
        types = {**self._object_types, **_types_of(options), **_OF_EVENTS[command]}
        if command == "repair":
            types.setdefault("ship_repair", FLAG)
        if command == "attack" and file.types:
            types["type"] = FormulaType("word", file.types)
        defaults = default_formulas(options)
        for name in self._in_order(defaults, {}):
            self._check(defaults[name], types, "number")
        types |= _types_of(file.house) | _OF_STEPS
        reported: dict[str, FormulaType] = {}
        for step in steps:
            visible = types | reported
            self._check(step.when, visible, "flag")
            self._check(step.formula, visible, "number")
            if step.action == "report":
                for name, formula in step.formulas.items():
                    if name not in reported:
                        self._claim(name, formula.key, owners, _BUILT_IN[command] | _OWN_RESULTS)
                    reported[name] = self._check_report(name, formula, visible, reported.get(name))
            else:
                self._check_wear(step, visible)
            for formula in step.text_formulas:
                self._check(formula, {"before": NUMBER} | types | reported)

    def _claim(self, name: str, key: str, owners: dict[str, str], built_in: frozenset[str]) -> None:
        if name in built_in:
            self._faults.add(key, f"Wreckage already uses the name `{name}`. Choose another.")
        elif owners.setdefault(name, key) != key:
            self._faults.add(key, f"The name is already that of {owners[name]}. Choose another.")

    def _in_order(
        self, formulas: Mapping[str, Formula | None], adjustments: Mapping[str, Formula]
    ) -> Iterable[str]:
        names, circles = in_order(formulas, adjustments)
        for circle in circles:
            if formula := formulas[circle[0]] or adjustments.get(circle[0]):
                self._faults.add(
                    formula.key,
                    f"The formulas are circular: {' needs '.join(circle)}."
                    " Work one of them out from something else.",
                )
        return names

    def _check(
        self, formula: Formula | None, types: Mapping[str, FormulaType], kind: BasicType = "faulty"
    ) -> FormulaType:
        """A formula's type. It must be of `kind`, if that is given."""
        if formula is None:
            return FAULTY
        report = partial(self._faults.add, formula.key)
        return TypeChecker(types, self._unworn, self._places, report).expect(formula.tree, kind)

    def _check_wear(self, step: FileStep, types: Mapping[str, FormulaType]) -> None:
        stats = self._file.stats
        numeric = ["hp", *(n for n, each in stats.items() if each.kind in NUMERIC and n != "hp")]
        for name, formula in step.formulas.items():
            self._check(formula, types, "number")
            if name not in numeric:
                self._faults.add(
                    formula.key,
                    f"`{step.action}` takes a stat that is a number. {suggestion(name, numeric)}",
                )

    def _check_report(
        self,
        name: str,
        formula: Formula,
        types: Mapping[str, FormulaType],
        earlier: FormulaType | None,
    ) -> FormulaType:
        kind = self._check(formula, types, "number" if name in _NUMERIC_RESULTS else "faulty").kind
        if kind == "list":
            self._faults.add(formula.key, "It is a list. Report a number, a flag or a word.")
        elif earlier and kind != earlier.kind and "faulty" not in {kind, earlier.kind}:
            self._faults.add(
                formula.key,
                f"It is {NOUNS[kind]}, but an earlier step reports {NOUNS[earlier.kind]} under"
                " this name. Make them alike, or choose another name.",
            )
        return earlier or FormulaType(kind)
