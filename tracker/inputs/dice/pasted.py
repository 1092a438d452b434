"""Takes dice out of what a chat or a book writes around them."""

import re

_INLINE_ROLL = re.compile(r"^\[\[(.*)\]\](?:\{[^{}]*\})?$")
_CHAT_COMMAND = re.compile(r"^ ?[/!](gm|blind|self|public|[gbsp])?r(oll)?", re.IGNORECASE)
_CLOSING_AVERAGE = re.compile(r"\[[ 0-9.]+\]$")
_OPENING_AVERAGE = re.compile(r"^[0-9]+ \(([^()]*d[0-9%][^()]*)\)$", re.IGNORECASE)
_FOUNDRY_DAMAGE = "/damage "
_DISPLAY_SETTING = re.compile(r" (average(=\S+)?|extended|format=\S+)(?= |$)")
_DAMAGE_TYPE = re.compile(r" (?:type=)?([a-z][a-z|/]{2,})(?= |$)")


def without_wrapping(text: str) -> str:
    """The dice without a chat's `/r` or `[[ ]]`, or the average that a book prints beside them."""
    body = _INLINE_ROLL.sub(r"\1", " ".join(text.split())).strip()
    if body.startswith(_FOUNDRY_DAMAGE):  # its parts are joined by &, and their types are labels
        parts = _DISPLAY_SETTING.sub("", body.removeprefix(_FOUNDRY_DAMAGE)).replace("&", "+")
        return _DAMAGE_TYPE.sub(r" [\1]", parts)
    body = _CLOSING_AVERAGE.sub("", _CHAT_COMMAND.sub("", body)).strip()
    return _OPENING_AVERAGE.sub(r"\1", body).strip()
