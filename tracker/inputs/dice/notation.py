"""Reading one pool, such as `4d6rr1kh3`, in the notations of Avrae, Roll20 and Foundry."""

import re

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


def read_pool(text: str, start: int) -> tuple[Pool, list[Comparison], int] | None:
    """The pool at a place in lower-case text, if any, with its comparisons and where it ends."""
    if not (found := _DICE.match(text, start)):
        return None
    pool = Pool(int(found[1] or 1), 100 if found[2] == "%" else int(found[2]))
    if not (0 < pool.dice <= MAX_DICE and 0 < pool.sides <= MAX_SIDES):
        hint = f"roll 1 to {MAX_DICE:,} dice of 1 to {MAX_SIDES:,} sides."
        raise BadDice("no such dice", hint, "limit" if pool.dice and pool.sides else "invalid")
    comparisons, end = [], found.end()
    while found := _MODIFIER.match(text, end):
        if found["name"] == "r":
            raise _ambiguous_reroll(text[start:end], found[0][1:])
        if len(pool.modifiers) == MAX_MODIFIERS:
            raise BadDice("its dice have too many modifiers", f"keep to {MAX_MODIFIERS}.", "limit")
        modifier = _modifier(found, pool)
        if isinstance(modifier, Reroll | Explode) and found["sign"] not in {None, "="}:
            faces = modifier.faces
            comparisons.append(Comparison(found[0], *((faces[0], faces[-1]) if faces else ())))
        pool, end = pool.then(modifier), found.end()
        if pool.bounds()[1] > LIMIT:
            raise BadDice("its total could be too large", f"keep it to {LIMIT:,}.", "limit")
    return pool, comparisons, end


def _ambiguous_reroll(before: str, after: str) -> BadDice:
    return BadDice(
        "`r` rerolls once in Foundry, and again and again in Roll20",
        f"write {before}ro{after} to reroll once, or {before}rr{after} to go on rerolling.",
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
    if name == "rr" and not pool.other_faces(faces):
        raise BadDice(f"{found[0]} would reroll every face for ever", "use ro to reroll once.")
    if name in {"ro", "rr"}:
        return Reroll(faces, once=name == "ro")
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
