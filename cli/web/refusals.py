"""The refusals that have an HTTP status of their own. Any other is a 400."""

from http import HTTPStatus
from typing import ClassVar

from cli.limits.refusals import TooManyRequests, Unavailable
from tracker import OtherCampaign, Refusal


class HttpRefusal(Refusal):
    status: ClassVar[HTTPStatus]


class TooLarge(HttpRefusal):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    code = "limit"


class Bug(HttpRefusal):
    status = HTTPStatus.INTERNAL_SERVER_ERROR


def status_of(refusal: Refusal) -> HTTPStatus:
    if isinstance(refusal, HttpRefusal):
        return refusal.status
    if isinstance(refusal, TooManyRequests):
        return HTTPStatus.TOO_MANY_REQUESTS
    if isinstance(refusal, Unavailable):
        return HTTPStatus.SERVICE_UNAVAILABLE
    if isinstance(refusal, OtherCampaign):  # the link is to nothing, as with a wrong key
        return HTTPStatus.NOT_FOUND
    return HTTPStatus.FORBIDDEN if refusal.code == "forbidden" else HTTPStatus.BAD_REQUEST
