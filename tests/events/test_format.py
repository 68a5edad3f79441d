"""An old log folds to the same state for ever."""

import json
import shutil
from pathlib import Path

import pytest

import combatlog
from combatlog import to_data
from combatlog.events.commit import EVENTS
from tests.support import duel, start, state

FIXTURES = Path(__file__).parent / "fixtures"  # Written by format 1. They never change; a later format adds its own.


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


def stored(data, like):
    """As much of `data` as was recorded, since a later release may add fields to a record."""
    if isinstance(like, dict) and isinstance(data, dict):
        return {key: stored(data[key], like[key]) for key in like if key in data}
    if isinstance(like, list) and isinstance(data, list) and len(like) == len(data):
        return list(map(stored, data, like))
    return data


@pytest.fixture(params=[f"{ruleset}.{kind}" for ruleset in ("wasteland", "savage") for kind in ("sqlite", "jsonl")])
def frozen(request, tmp_path):
    path = Path(shutil.copy(FIXTURES / request.param, tmp_path))
    with combatlog.open(path) if path.suffix == ".sqlite" else combatlog.import_log(":memory:", path) as fight:
        yield fight, json.loads((FIXTURES / f"{path.stem}.json").read_text("utf-8"))


def test_a_format_1_log_opens_folds_to_its_recorded_state_and_passes_audit(frozen):
    fight, recorded = frozen
    for folded in (state(fight), to_data(combatlog.fold(fight.commits()))):
        assert stored(folded, recorded["state"]) == recorded["state"]
        assert all(folded[table].keys() == recorded["state"][table].keys() for table in ("creatures", "cover"))
    audit = fight.audit(recorded["head"])
    assert (audit.findings, audit.unverified, audit.saved_head) == ((), (), fight.seq)


def test_a_format_1_log_keeps_its_players_numbers_and_its_stats(frozen):
    fight, recorded = frozen
    assert [message.time for message in fight.feed("ana")] == recorded["times_seen_by_ana"]
    assert stored(to_data(fight.stats())["creatures"], recorded["stats"]) == recorded["stats"]


def test_the_format_1_logs_use_every_event():
    used = {}
    for ruleset in ("wasteland", "savage"):
        with combatlog.import_log(":memory:", FIXTURES / f"{ruleset}.jsonl") as fight:
            used[ruleset] = {type(event) for commit in fight.commits() for event in commit.events}
    shared = {event for event in EVENTS if event.__module__.count(".") == 2}
    assert used["wasteland"] | used["savage"] == set(EVENTS)
    assert {event.__name__ for event in shared - used["wasteland"]} == set()
    # The savage rules have no fuses or mines.
    lacking = {"ExplosivePlaced", "FuseBurned", "ExplosiveDetonated", "ExplosiveRemoved"}
    assert {event.__name__ for event in shared - used["savage"]} == lacking
