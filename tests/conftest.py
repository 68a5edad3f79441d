import pytest
from hypothesis import HealthCheck, settings

import combatlog
from tests import support

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("deep", settings.get_profile("seeded"), derandomize=False, max_examples=3000)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def close_fights():
    yield
    while support.OPEN:
        support.OPEN.pop().close()


@pytest.fixture
def log(tmp_path):
    """The path of a closed log of a duel that has just begun."""
    path = tmp_path / "duel.db"
    combatlog.create(path, support.duel()).close()
    return path
