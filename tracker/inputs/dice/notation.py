"""Reading one pool, such as `4d6rr1kh3`, in the notations of Avrae, Roll20 and Foundry."""

import re
from collections.abc import Mapping

from events.errors import Code, Refusal
from events.model import Comparison
from tracker.inputs.dice.pools import Clamp, Explode, Modifier, Pool, Reroll, Select
from tracker.inputs.values import LIMIT

MAX_DICE = MAX_SIDES = 1000
MAX_MODIFIERS = 10

_DICE = re.compile(r"([0-9]*)d([0-9]+|%)")
_MODIFIER = re.compile(
    r"""
      (?P<clamp>min?|max?) (?P<limit>[0-9]+)
    | (?P<select>[kd][hl]?|p[hl]) (?P<count>[0-9]*)
    | (?P<name>
          !!? | e | xo | r[ro]
        | r (?![a-z])
        | x (?!\ ?(?:[0-9(]|d[0-9%]))  # before a number, a bracket or dice, it multiplies
      )
      (?: (?P<sign>[<>]=?|=)? (?P<face>[0-9]+) )?
    """,
    re.VERBOSE,
)
_EXAMPLES = "give a whole number, or dice such as 2d6+3, d20, 4d6kh3 or (1d10 + 1d6) x 2."
_SELECTS_HIGHEST = {"k", "kh", "dh", "ph"}


class BadDice(Refusal):
    """Its `error` finishes the sentence "Cannot roll X: ..."."""

    def __init__(self, cause: str, hint: str = _EXAMPLES, code: Code = "invalid") -> None:
        super().__init__(cause, hint, code)


class TwoReadings(Exception):
    """A modifier that the tools read differently. `offers` has what to write for each meaning."""

    def __init__(self, cause: str, found: re.Match[str], offers: Mapping[str, str]) -> None:
        before, after = found.string[: found.start()], found.string[found.end() :]
        self.cause = cause
        self.offers = {before + text + after: meaning for text, meaning in offers.items()}


def read_pool(text: str, start: int, *, is_new: bool) -> tuple[Pool, list[Comparison], int] | None:
    """The pool at a place in lower-case text, if any, with its comparisons and where it ends."""
    if not (found := _DICE.match(text, start)):
        return None
    pool = Pool(int(found[1] or 1), 100 if found[2] == "%" else int(found[2]))
    if not (0 < pool.dice <= MAX_DICE and 0 < pool.sides <= MAX_SIDES):
        hint = f"roll 1 to {MAX_DICE:,} dice of 1 to {MAX_SIDES:,} sides."
        raise BadDice("no such dice", hint, "limit" if pool.dice and pool.sides else "invalid")
    comparisons, end, read = [], found.end(), list[str]()
    while found := _MODIFIER.match(text, end):
        if is_new or found["name"] == "r":
            _check_one_reading(found, read[-1] if read else "")
        if len(read) == MAX_MODIFIERS:
            raise BadDice("its dice have too many modifiers", f"keep to {MAX_MODIFIERS}.", "limit")
        if found["sign"] not in {None, "="}:
            faces = _faces(found, pool)
            comparisons.append(Comparison(found[0], *((faces[0], faces[-1]) if faces else ())))
        pool, end = pool.then(_modifier(found, pool)), found.end()
        read.append(found[0])
        last = pool.modifiers[-1]
        if isinstance(last, Reroll) and not last.once and not pool.other_faces(last.faces):
            raise BadDice(f"{found[0]} would reroll every face for ever", "use ro to reroll once.")
        if pool.bounds()[1] > LIMIT:
            raise BadDice("its total could be too large", f"keep it to {LIMIT:,}.", "limit")
    return pool, comparisons, end


def _check_one_reading(found: re.Match[str], previous: str) -> None:
    """Refuse a modifier on which the tools disagree. Roll20's < and > include the number."""
    name, faces = found["name"], found[0].removeprefix(found["name"] or "")
    if name == "r":
        in_foundry, in_roll20 = "1" if faces == "<2" else faces, re.sub("([<>])=?", r"\1=", faces)
        raise TwoReadings(
            "`r` rerolls once in Foundry, and again and again in Roll20",
            found,
            {f"ro{in_foundry}": "to reroll once", f"rr{in_roll20}": "to go on rerolling"},
        )
    if name in {"ro", "rr"} and faces == "<2":
        raise TwoReadings(
            "`<2` means 1 or 2 in Roll20, and only 1 in Avrae and Foundry",
            found,
            {f"{name}<=2": "to reroll 1 and 2", f"{name}1": "to reroll only 1"},
        )
    if previous.startswith("k") and found[0].startswith("k"):
        raise BadDice(
            f"{previous}{found[0]} keeps the dice of both in Avrae, and one after the other"
            " in Foundry",
            "keep once, or say which dice to drop, with dh and dl.",
            "ambiguous",
        )


def _modifier(found: re.Match[str], pool: Pool) -> Modifier:
    if found["clamp"]:
        if int(found["limit"]) > MAX_SIDES:
            hint = f"keep a least or a most to {MAX_SIDES:,}."
            raise BadDice("no die has such a face", hint, "limit")
        return Clamp(int(found["limit"]), is_least=found["clamp"].startswith("mi"))
    if found["select"]:
        return _select(found["select"], int(found["count"] or 1), pool)
    name, faces = found["name"], _faces(found, pool)
    if name in {"ro", "rr"}:
        return Reroll(frozenset(faces), once=name == "ro")
    return Explode(faces, times=1) if name == "xo" else Explode(faces, compound=name == "!!")


def _select(name: str, count: int, pool: Pool) -> Select:
    """Where the number of dice is certain, dropping some is read as keeping the others."""
    fewest, most, _, _ = pool.extent()
    keep, highest = name.startswith("k"), name in _SELECTS_HIGHEST
    left = count if keep else fewest - count
    if not 0 < left <= most:
        raise BadDice(f"it keeps {max(left, 0)} of {fewest} dice")
    if not keep and fewest == most:
        return Select(left, not highest, keep=True)
    return Select(count, highest, keep)


def _faces(found: re.Match[str], pool: Pool) -> range:
    """The faces that a reroll or an explosion is for. Unless named: the lowest, or the highest."""
    name, sign = found["name"], found["sign"] or "="
    face = int(found["face"] or (1 if name.startswith("r") else pool.sides))
    if name.startswith("!") and sign in {"<", ">"}:  # only Roll20 has `!`, and means "or equal"
        sign += "="
    top = max(pool.sides, pool.extent().high)
    low, high = {
        "=": (face, face),
        "<": (1, face - 1),
        "<=": (1, face),
        ">": (face + 1, top),
        ">=": (face, top),
    }[sign]
    return range(max(low, 1), min(high, top) + 1)
