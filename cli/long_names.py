"""Finds where a name of several unquoted words ends, and the next argument begins."""

import re
from collections.abc import Sequence
from typing import NoReturn

from cli.dice_words import dice_start, looks_like_dice
from cli.state import CliState
from cli.tokens import Token
from tracker import BadUsage, Refusal

_NAME_ARGUMENTS = {"name", "object", "ship", "what", "who"}
_GROUP = re.compile(r"[,*:]|[0-9] ?[-–] ?[0-9]")
_NUMBER_OR_RANGE = re.compile(r"[0-9]+([-–][0-9]+)?")
_COUNT = re.compile(r"[-+]?[0-9][0-9,.]*")


def join_long_name(
    state: CliState, command: str, tokens: Sequence[Token], arguments: Sequence[str]
) -> list[str]:
    """The line's words, with one word for each argument.

    The arguments must stand together, and not follow an option's value, which they might be part
    of. If they do not, the words are left as they are.
    """
    words = [each.word for each in tokens]
    places = [index for index, each in enumerate(tokens) if each.role == "argument"]
    if len(places) <= 1 or not arguments or arguments[0] not in _NAME_ARGUMENTS:
        return words
    start, end = places[0], places[-1] + 1
    follows_value = start > 0 and (tokens[start - 1].role == "value" or "=" in words[start - 1])
    if follows_value or end - start != len(places):
        return words
    typed = words[start:end]
    match arguments[1:]:
        case []:
            split = len(typed)
        case ["damage"]:
            may_lack_damage = "--miss" in words or command not in {"attack", "odds"}
            split = _damage_start(state, typed, may_lack_damage=may_lack_damage)
        case ["qty"]:
            split = len(typed) - bool(_COUNT.fullmatch(typed[-1]))
        case ["holder"]:
            split = _holder_start(state, typed)
        case [_] if arguments[0] == "object":
            split = len(typed) - 1
        case _:
            return words
    parts = (" ".join(part) for part in (typed[:split], typed[split:]) if part)
    return [*words[:start], *parts, *words[end:]]


def numbered_name(state: CliState, name: object, number: object) -> str | None:
    """The two as one name, such as "drone 4", if that finds objects and the name alone does not."""
    if not (isinstance(name, str) and isinstance(number, str)):
        return None
    if not _NUMBER_OR_RANGE.fullmatch(number) or _ids(state, name):
        return None
    return whole if _ids(state, whole := f"{name} {number}") else None


def _damage_start(state: CliState, words: Sequence[str], *, may_lack_damage: bool) -> int:
    last = len(words) - 1
    split = max(dice_start(words), 1)
    if split > last:
        # The last word is a part of the name, or else a damage that the library will refuse.
        is_name = _ids(state, " ".join(words)) or not _ids(state, " ".join(words[:last]))
        return len(words) if is_name else last
    if may_lack_damage and split == last > 1 and looks_like_dice(words[last]):
        short, whole = _ids(state, " ".join(words[:last])), _ids(state, " ".join(words))
        if short and whole and short != whole:
            _refuse_both(words, last, len(words))
        if whole:
            return len(words)
    return split


def _holder_start(state: CliState, words: Sequence[str]) -> int:
    """Prefers an object that exists with a known holder, then the longest such object."""
    splits = range(len(words) - 1, 0, -1)
    if len(splits) == 1:
        return 1
    view = state.campaign.view()
    holders = (*view.party(), *(each.holder for each in view.objects()))
    known = {each.casefold() for each in holders if each}
    with_holder = [each for each in splits if " ".join(words[each:]).casefold() in known]
    with_both = [each for each in with_holder if _ids(state, " ".join(words[:each]))]
    if len(with_both) > 1:
        _refuse_both(words, *with_both[:2])
    if with_both:
        return with_both[0]
    with_object = (each for each in splits if _ids(state, " ".join(words[:each])))
    return next(with_object, (with_holder or splits)[0])


def _ids(state: CliState, text: str) -> list[int]:
    """The objects that a name or a group means now; none if it is refused."""
    view = state.campaign.view()
    try:
        # `objects` also takes a holder's name, which a writing command does not.
        if _GROUP.search(text):
            return [each.id for each in view.objects(text)]
        return [view.object(text).id]
    except Refusal:
        return []


def _refuse_both(words: Sequence[str], *splits: int) -> NoReturn:
    def quoted(split: int) -> str:
        return " ".join(f'"{" ".join(part)}"' for part in (words[:split], words[split:]) if part)

    raise BadUsage(
        f'"{" ".join(words)[:60]}" can be read in two ways.',
        f"write {' or '.join(map(quoted, splits))}.",
    )
