"""The entry point. It pauses garbage collection for imports, and reports Ctrl-C and I/O errors."""

import errno
import gc
import io
import os
import sys


def _use_utf8() -> None:
    """Make pipes and redirects UTF-8, where Windows would use its code page.

    A terminal keeps its encoding. Bytes that are not text reach the command, which refuses them.
    """
    for stream, encoding, errors in (
        (sys.stdin, "utf-8-sig", "surrogateescape"),
        (sys.stdout, "utf-8", "backslashreplace"),
        (sys.stderr, "utf-8", "backslashreplace"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else encoding, errors=errors)


def main() -> None:
    _use_utf8()
    if sys.platform == "win32":  # or its console prints the codes for colour as text
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    try:
        # Loading the libraries makes many objects and no garbage, so collecting is wasted on them.
        gc.disable()
        from cli.app import run

        gc.freeze()
        gc.set_threshold(50_000)  # nor do commands make cycles, so long jobs can collect seldom
        gc.enable()
        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.stderr.write("\nInterrupted. `wreck log` shows what was written.\n")
        code = 130
    except OSError as error:  # only printing can raise this far
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or the flush at exit would fail again
        code = 141
        if not isinstance(error, BrokenPipeError) and error.errno != errno.EINVAL:  # on Windows
            sys.stderr.write(
                f"Error: the answer could not be printed: {error.strerror}.\n"
                "Hint: the command itself was carried out; `wreck log` shows what it wrote.\n"
            )
            code = 1
    sys.exit(code)
