"""Changing a log behind the store's back."""

import sqlite3
from contextlib import closing

from combatlog.events.commit import link


def sql(log, statement, *parameters):
    with closing(sqlite3.connect(log)) as db, db:
        db.executescript("DROP TRIGGER IF EXISTS commits_no_update; DROP TRIGGER IF EXISTS commits_no_delete")
        return db.execute(statement, parameters).fetchall()


def rewrite(log, old, new):
    """Replace bytes in every commit, and redo the whole chain."""
    previous = ""
    for seq, body in sql(log, "SELECT seq, body FROM commits ORDER BY seq"):
        body = body.replace(old, new)
        previous = link(previous, body)
        sql(log, "UPDATE commits SET body = ?, hash = ? WHERE seq = ?", body, previous, seq)
