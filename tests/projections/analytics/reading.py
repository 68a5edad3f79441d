from combatlog import to_data


def stats(fight, **options):
    return to_data(fight.stats(**options))


def ledger(fight, **options):
    return list(fight.ledger(**options))


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]
