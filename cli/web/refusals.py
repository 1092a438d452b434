"""The refusals that have an HTTP status of their own. Any other is a 400."""

from http import HTTPStatus
from typing import ClassVar

from cli.output.reply import Reply
from tracker import Refusal


class HttpRefusal(Refusal):
    status: ClassVar[HTTPStatus]


class Forbidden(HttpRefusal):
    status = HTTPStatus.FORBIDDEN
    code = "forbidden"


class TooLarge(HttpRefusal):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    code = "limit"


class TooManyRequests(HttpRefusal):
    status = HTTPStatus.TOO_MANY_REQUESTS
    code = "limit"


class Unavailable(HttpRefusal):
    status = HTTPStatus.SERVICE_UNAVAILABLE
    code = "limit"


class Bug(HttpRefusal):
    status = HTTPStatus.INTERNAL_SERVER_ERROR


def status_of(reply: Reply) -> HTTPStatus:
    if isinstance(reply.refusal, HttpRefusal):
        return reply.refusal.status
    if reply.refusal and reply.refusal.code == "forbidden":
        return HTTPStatus.FORBIDDEN
    return HTTPStatus.BAD_REQUEST if reply.exit_code else HTTPStatus.OK
