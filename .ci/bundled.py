"""The entry point of the single file that `.ci/bundle` builds."""  # noqa: INP001 - a script

import io
import shutil
import sys
import webbrowser

import click

from cli.main import main


def open_shelf() -> None:
    """Run `wreck shelf`. If it fails, keep the window open, so that the cause can be read."""
    sys.argv.append("shelf")
    try:
        main()
    except SystemExit as ended:
        if ended.code:
            click.pause()
        raise


if sys.platform == "linux" and shutil.which("xdg-open"):  # a browser must not load our libraries
    command = ["env", "-u", "LD_LIBRARY_PATH", "xdg-open", "%s"]
    webbrowser.register("xdg-open", None, webbrowser.BackgroundBrowser(command), preferred=True)

match sys.argv[1:]:
    case []:  # a double click
        open_shelf()
    case ["-u", "-m", "anyio.to_process"]:  # anyio takes this file for Python
        from anyio.to_process import process_worker

        sys.stdout = io.TextIOWrapper(io.FileIO(sys.stdout.fileno(), "w"))  # unbuffered, as by -u
        process_worker()
    case _:
        main()
