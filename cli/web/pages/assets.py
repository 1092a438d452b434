"""The style sheet, scripts and icon. Their address holds their digest, so browsers keep them."""

import hashlib
import json
from http import HTTPStatus
from importlib.resources import files
from pathlib import PurePosixPath

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tracker import html_part

_OWN_STYLES = ("layout", "controls", "board", "pages")
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def _read() -> dict[str, str]:
    folder = files("cli.web.pages")
    styles = [html_part("style.css")]
    styles += [(folder / "styles" / f"{name}.css").read_text("utf-8") for name in _OWN_STYLES]
    others = [*(folder / "scripts").iterdir(), folder / "icon.svg", folder / "styles/shelf.css"]
    return {"style.css": "\n".join(styles)} | {e.name: e.read_text("utf-8") for e in others}


_TEXTS = _read()

FOLDER = f"assets/{hashlib.sha256(json.dumps(_TEXTS, sort_keys=True).encode()).hexdigest()[:12]}"


def route() -> Route:
    async def asset(request: Request) -> Response:
        if (name := request.path_params["name"]) not in _TEXTS:
            raise HTTPException(HTTPStatus.NOT_FOUND)
        headers = {"Cache-Control": "private, max-age=31536000, immutable"}
        media_type = _MEDIA_TYPES[PurePosixPath(name).suffix]
        return Response(_TEXTS[name], headers=headers, media_type=media_type)

    return Route(f"/{FOLDER}/{{name}}", asset)
