"""Makes a request, and gives its answer with the text that goes with it."""

from cli.output.reply import Reply, reply
from cli.output.written import written
from tracker import Campaign, Request, Written


def reply_to(campaign: Campaign, request: Request) -> Reply:
    """Raises `Refusal`. Only the text of a `Written` is loaded before it is needed."""
    if request.name in {"status", "passages", "log", "repairs"}:
        from cli.output import questions

        with campaign.snapshot():
            return questions.with_context(campaign, request)
    answer = campaign.answer(request)
    if type(answer) is Written:
        return reply(answer, written)
    from cli.output import questions

    return questions.reply_with(request, answer)
