"""Small fights for tests."""

import combatlog
from combatlog import to_data


def creature(x, y, **sheet):
    return {"hp": 30, "evasion": 10, "at": [x, y], **sheet}


def encounter(**parts):
    return {"ruleset": "wasteland", "seed": 1, **parts}


def duel(**parts):
    """vera, whose turn it is, and a raider six tiles east of her."""
    creatures = {"vera": creature(2, 5, bonus=5, weapons=["pistol"]), "raider": creature(8, 5, weapons=["pistol"])}
    return encounter(**{"weapons": {"pistol": {"damage": "1d8+2"}}, "creatures": creatures, **parts})


def start(setup):
    """An in-memory fight. It is closed when the test ends."""
    OPEN.append(combatlog.create(":memory:", setup))
    return OPEN[-1]


OPEN = []


def state(fight, at=None):
    return to_data(fight.state(at))


def sheet(fight, id):
    return state(fight)["creatures"][id]


def stacks(fight, id):
    return {name: status["stacks"] for name, status in sheet(fight, id)["statuses"].items()}


def events(commit, type, **fields):
    """The commit's events of one type that have these fields, as data."""
    found = [event for event in to_data(commit.events) if event["type"] == type]
    return [event for event in found if all(event[key] == value for key, value in fields.items())]


def refusal(fight, command, **options):
    """The message that a command is refused with. Fails if it is accepted, or if anything changes."""
    before = fight.seq, state(fight)
    try:
        fight.do(command, **options)
    except combatlog.Refused as error:
        message = str(error)
    else:
        raise AssertionError(f"accepted: {command}")
    assert (fight.seq, state(fight)) == before
    return message
