"""An old log folds to the same state for ever."""

import json

import pytest

import combatlog
from tests.support import duel, start, state


def test_the_first_commit_stands_alone(tmp_path):
    setup = duel(seed="hush")
    setup["creatures"]["vera"]["weapons"] = ["Shotgun"]
    (tmp_path / "depot.json").write_text(json.dumps(setup))
    with combatlog.create(":memory:", tmp_path / "depot.json") as fight:
        first, text = next(fight.commits()), next(fight.export())
    assert first.command["weapons"]["shotgun"]["damage"] == ["2d6+2"]
    assert first.command["loads"]["buckshot"] == {"tags": ["Scatter", "Spread 50"]}
    assert first.command["rules"]["throw_difficulty"] == 15
    assert b"hush" not in text
    assert b"depot" not in text
    assert state(start(first.command)) == state(start(setup))


def test_events_are_frozen():
    for event in start(duel()).do("attack raider hit=20").events:
        with pytest.raises(AttributeError):
            setattr(event, event.__struct_fields__[0], None)
        assert event in {event}  # Hashable, so it holds no list or dict either.
