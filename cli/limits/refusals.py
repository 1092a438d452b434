"""The refusals of a request that could be carried out at another time."""

from tracker import Refusal


class TooManyRequests(Refusal):
    code = "limit"


class Unavailable(Refusal):
    code = "limit"
