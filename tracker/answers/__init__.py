"""What Wreckage answers. Each class is also a JSON shape, with the same keys."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

import attrs


def to_json(answer: object) -> Any:
    """Any answer, or a list of them, as plain data for `json.dumps`. Money becomes a number."""
    if answer is None or isinstance(answer, str | int | float):
        return answer
    if isinstance(answer, Decimal):
        return int(answer) if answer == answer.to_integral_value() else float(answer)
    if attrs.has(cls := type(answer)):
        return {each.name: to_json(getattr(answer, each.name)) for each in attrs.fields(cls)}
    if isinstance(answer, Mapping):
        return {key: to_json(value) for key, value in answer.items()}
    if isinstance(answer, Sequence):
        return [to_json(each) for each in answer]
    raise TypeError(f"{cls.__name__} is not an answer")
