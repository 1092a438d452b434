"""Splitting a line into words."""

import json
import os
import shlex
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker import Refusal, quote, split_line

TEXTS = st.text("ab '\"#$\\“”‘’!-", min_size=1)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("attack Kit's 2d6*2 #3 $50 a\\b", ["attack", "Kit's", "2d6*2", "#3", "$50", "a\\b"]),
        ('note \'Kit\'s bow\' "a "b"c" “d e”', ["note", "Kit's bow", 'a "b"c', "d e"]),
        ('add x --note="a b" --thickness 6"', ["add", "x", "--note=a b", "--thickness", '6"']),
        ("note 'tis Kit's or Tom's", ["note", "'tis", "Kit's", "or", "Tom's"]),
        ('party "Old Tom", tag:"dark cave" \'\'', ["party", "Old Tom,", "tag:dark cave", ""]),
        ("add\u00a0„Big Bess“\u202f‘Kit’s’", ["add", "Big Bess", "Kit’s"]),
    ],
)
def test_a_quote_beside_a_letter_is_an_ordinary_character(line, expected):
    assert split_line(line) == expected


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        (r"C:\Users\gm\out.html", r"C:\Users\gm\out.html"),
        (r"--output=..\out.html", r"--output=..\out.html"),
        (r"\\nas\games\out.html", r"\\nas\games\out.html"),
        ("vault\\2026\\", "vault\\2026\\"),
        (r'"C:\Our Game\out.html"', r"C:\Our Game\out.html"),
        (r'"\\nas\our games\out.html"', r"\\nas\our games\out.html"),
        (r"C:\\Users\\gm", r"C:\Users\gm"),
        (r"Kit\'s\ Bow", "Kit's Bow"),
        (r"'a \n b'", r"a \n b"),
        (r'"say \"a\b\" twice"', r'say "a\b" twice'),
    ],
)
def test_a_windows_path_keeps_its_backslashes_and_an_escape_still_works(typed, word):
    assert split_line(f"export {typed} --gm") == ["export", word, "--gm"]


@pytest.mark.parametrize("quoted", [quote, shlex.quote])
@given(st.lists(TEXTS, max_size=4))
def test_quoted_words_read_back_here_and_in_a_shell(quoted, words):
    line = " ".join(map(quoted, words))
    assert split_line(line) == words
    assert os.name == "nt" or shlex.split(line) == words


def test_quoted_paths_read_back_in_this_systems_shell():
    words = [r"C:\Our Games\Kit's.wreck", r"\\nas\games", "D:\\", "Go! $5 & more", '6" blade']
    program = [sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))"]
    line = " ".join(map(quote, [*program, *words]))
    assert json.loads(subprocess.check_output(line, shell=True)) == words  # noqa: S602
    assert split_line(line)[3:] == words


@pytest.mark.parametrize(("line", "code"), [('note "open', "invalid"), ("x" * 100_001, "limit")])
def test_an_open_quote_or_a_huge_line_is_refused(line, code):
    with pytest.raises(Refusal) as raised:
        split_line(line)
    assert raised.value.code == code
