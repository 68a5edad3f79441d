import pytest

import combatlog
from tests.postgres import database, postgres  # noqa: F401 - fixtures
from tests.support import duel


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """Turns a name into a log's place, in each store."""
    if request.param == "sqlite":
        return lambda name: str(tmp_path / f"{name}.db")
    url = request.getfixturevalue("database")
    return lambda name: f"{url}?encounter={name}"


@pytest.fixture
def any_log(place):
    """A closed log of a duel that has just begun, in each store."""
    combatlog.create(place("duel"), duel()).close()
    return place("duel")
