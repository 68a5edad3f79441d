from combatlog import to_data
from combatlog.replay import stats as reader


def stats(fight, **options):
    return to_data(reader.stats(*fight._here(), **options))


def ledger(fight, **options):
    return list(reader.ledger(*fight._here(), **options))


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]
