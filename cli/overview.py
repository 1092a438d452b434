"""The text of `wreck --help`."""

import click

from cli import dispatch
from cli.app import wreck
from cli.sitting import Sitting

_CORRECTING = ("undo", "redo", "void", "amend", "rewind", "dispute", "resolve")
_STARTING = ("demo", "init", "play")
_KEEPING = ("export", "import", "run", "verify", "rebuild", "completion")


def sections(sitting: Sitting) -> dict[str, list[str]]:
    """The campaign's commands, under their headings."""
    placed = {*_STARTING, *dispatch.ASKING, *_CORRECTING, *_KEEPING}
    return {
        "Start": [*_STARTING],
        "Record": [name for name in dispatch.names(sitting) if name not in placed],
        "Ask": [*dispatch.ASKING],
        "Correct": [*_CORRECTING],
        "Files and upkeep": [*_KEEPING],
    }


def overview(sitting: Sitting) -> str:
    context = click.Context(wreck, info_name="wreck", terminal_width=80)
    page = context.make_formatter()
    wreck.format_help(context, page)
    for title, names in sections(sitting).items():
        commands = (dispatch.find(sitting, name, [], for_help=True) for name in names)
        with page.section(title):
            page.write_dl([(f"{each.name:<11}", each.get_short_help_str(200)) for each in commands])
    page.write_paragraph()
    if game := sitting.game_if_any():
        page.write_text(f"This campaign follows {game.title}.")
    page.write_text("`wreck COMMAND --help` shows a command's options, and an example.")
    return page.getvalue().rstrip()
