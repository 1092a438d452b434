"""Forms with a file, which `shelf.js` sends. A file's name is only ever shown."""

import io
from collections.abc import Awaitable, Callable
from typing import BinaryIO

from attrs import frozen
from starlette.datastructures import ImmutableMultiDict
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cli.web.guards import limited
from cli.web.pages.rendering import render
from cli.web.refusals import TooLarge, status_of
from tracker import BadUsage, Refusal

MAX_BYTES = 32 * 2**20


@frozen
class Upload:
    """A form's fields, with the name and the content of its file, or of what is `pasted`."""

    fields: ImmutableMultiDict[str, str]
    name: str = ""
    content: bytes = b""

    def open(self) -> BinaryIO:
        if not self.name:
            raise BadUsage("No file was chosen.", "choose one.", "missing")
        stream = io.BytesIO(self.content)
        stream.name = self.name
        return stream


def route(path: str, answer: Callable[[Upload], Awaitable[Response]]) -> Route:
    """A refusal is answered as a part of a page."""

    async def endpoint(request: Request) -> Response:
        try:
            return await answer(await _read(request))
        except Refusal as refusal:
            return render(None, "parts/refusal.html", {"refusal": refusal}, status_of(refusal))

    return Route(path, endpoint, methods=["POST"])


async def _read(request: Request) -> Upload:
    too_large = TooLarge("That is over 32 MB, the most that a page takes.", "send a smaller file.")
    body = limited(request, MAX_BYTES, too_large)
    parser = MultiPartParser(request.headers, body, max_files=1, max_part_size=MAX_BYTES)
    try:
        form = await parser.parse()
    except (MultiPartException, KeyError, ValueError):
        raise BadUsage("The form cannot be read.", "send one file, as the page does.") from None
    try:
        fields = ImmutableMultiDict((k, v) for k, v in form.multi_items() if isinstance(v, str))
        file, pasted = form.get("file", ""), fields.get("pasted", "")
        if isinstance(file, str) or not file.filename:
            return Upload(fields, "The pasted text" if pasted.strip() else "", pasted.encode())
        if pasted.strip():
            raise BadUsage("There is both a file and pasted text.", "take one of them out.")
        return Upload(fields, file.filename, await file.read())
    finally:
        await form.close()
