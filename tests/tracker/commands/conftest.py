import pytest

from tests.table import GAMES, Table


@pytest.fixture
def table(start):
    """A campaign of Lur-Asko, for what is the same in every game."""
    return Table(start())


@pytest.fixture(params=GAMES)
def any_table(request, start):
    """A campaign of each game in turn."""
    return Table(start(request.param))
