"""One encounter in a PostgreSQL database.

A command costs few round trips: taking the lock also reads the head and the secrets, and what is written waits to
travel with the COMMIT.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import starmap
from threading import get_ident
from time import monotonic, sleep
from typing import Any

import psycopg
from psycopg import errors

from combatlog.events.commit import FORMAT, Row, check_format, newer
from combatlog.events.errors import Corrupt, Refused, StorageError
from combatlog.events.postgres_pool import Connection, Pool, cause, explain, patience
from combatlog.events.postgres_schema import SNAPSHOTS, create_tables, has_tables
from combatlog.events.postgres_url import Address
from combatlog.events.store import Snapshot

CHANNEL = "combatlog"
BATCH_BYTES = 500_000
DOUBT_SECONDS = 10

HEAD = "SELECT coalesce(max(seq), 0) FROM combatlog_commits WHERE encounter = %s"
HASH = "SELECT hash FROM combatlog_commits WHERE encounter = %s AND seq = %s"
SECRETS = "SELECT secret FROM combatlog_secrets WHERE encounter = %s ORDER BY n"
LOCK = "SELECT FROM combatlog_encounters WHERE name = %s FOR UPDATE"
SAVE_SNAPSHOT = """
    INSERT INTO combatlog_snapshots (encounter, seq, data, checksum) VALUES (%s, %s, %s, %s)
    ON CONFLICT (encounter, seq) DO UPDATE SET data = excluded.data, checksum = excluded.checksum"""


class _Transaction:
    def __init__(self, connection: Connection, head: int, secrets: list[bytes], *, new: bool = False) -> None:
        self.connection = connection
        self.head = head
        self.secrets = secrets
        self.new = new  # Nobody else can see the encounter yet.
        self.last: Row | None = None
        self.wrote = False
        self._cursor = psycopg.ClientCursor(connection)  # Only client-side binding can send several statements.
        self._unsent: list[str] = []
        self._size = 0

    def queue(self, sql: str, *parameters: object) -> None:
        self._unsent.append(self._cursor.mogrify(sql, parameters))
        self._size += len(self._unsent[-1])

    def send(self, beyond: int = 0) -> None:
        if self._size > beyond:
            statements, self._unsent, self._size = self._unsent, [], 0
            self._cursor.execute(";".join(statements))


class PostgresStore:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._name = address.named()
        self._pool = Pool.join(address)
        self._closed = False
        self._transactions: dict[int, _Transaction] = {}  # By thread, so that a reader sees nothing uncommitted.

    def check(self) -> None:
        """Refuse an encounter that is not there, or is from a newer version."""
        first = "SELECT body FROM combatlog_commits WHERE encounter = name ORDER BY seq LIMIT 1"
        sql = f"SELECT format, ({first}) FROM combatlog_encounters WHERE name = %s"
        with self._explained():
            try:
                found = self._pool.run(lambda connection: connection.execute(sql, [self._name]).fetchone())
            except errors.UndefinedTable:
                if self._pool.run(has_tables):
                    raise
                found = None
        if not found:
            raise self._missing()
        format, body = found
        if format > FORMAT:
            raise newer(format)
        if body is None:
            raise Corrupt(f"{self.address} is damaged: it has no commits")
        check_format(body)

    def _missing(self) -> Refused:
        return Refused(f"there is no log at {self.address}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        if self._closed:
            raise Refused("this fight is closed")
        try:
            yield
        except psycopg.Error as error:
            raise explain(error, self.address) from None

    def _run(self, sql: str, *parameters: object) -> list[Any]:
        """The rows of a query, whose first parameter is the encounter."""

        def ask(connection: Connection) -> list[Any]:
            return connection.execute(sql, (self._name, *parameters), binary=True).fetchall()

        with self._explained():
            if open := self._transactions.get(get_ident()):
                open.send()
                return ask(open.connection)
            return self._pool.run(ask)

    def _one(self, sql: str, *parameters: object) -> Any:
        found = self._run(sql, *parameters)
        return found[0][0] if found else None

    @contextmanager
    def creating(self) -> Iterator[None]:
        """Like `writing`, for an encounter that appears only if the block succeeds."""

        def begin(connection: Connection) -> _Transaction:
            create_tables(connection)
            connection.execute("BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0")  # An import may be slow.
            sql = "INSERT INTO combatlog_encounters (name, format) VALUES (%s, %s) ON CONFLICT DO NOTHING"
            if not connection.execute(sql, (self._name, FORMAT)).rowcount:
                raise Refused(f"{self.address} already exists, and is never overwritten; choose another name")
            return _Transaction(connection, 0, [], new=True)

        with self._explained():
            yield from self._transact(self._pool.take(begin)[1])

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._explained():
            if get_ident() in self._transactions:  # A new log's first actions join its one transaction.
                yield
            else:
                yield from self._transact(self._pool.take(self._lock)[1])

    def _lock(self, connection: Connection) -> _Transaction:
        # The head is read by a statement of its own, which starts only once the lock is ours.
        cursor = psycopg.ClientCursor(connection)
        cursor.execute(f"BEGIN; {LOCK}; SELECT ({HEAD}), ARRAY({SECRETS})", [self._name] * 3)
        cursor.nextset()
        if not cursor.rowcount:
            raise self._missing()
        cursor.nextset()
        return _Transaction(connection, *cursor.fetchall()[0])

    def _transact(self, open: _Transaction) -> Iterator[None]:
        self._transactions[get_ident()] = open
        try:
            yield
            # NOTIFY takes a lock on the whole cluster, so it must not share the commit's wait for the disk.
            open.queue("COMMIT")
            if open.wrote:
                open.queue(f"NOTIFY {CHANNEL}, %s", f"{open.last.seq if open.last else 0} {self._name}")
            try:
                open.send()
                return
            except psycopg.Error as error:
                if not open.last or open.connection.info.transaction_status == psycopg.pq.TransactionStatus.INERROR:
                    raise
                doubt = error
        finally:
            del self._transactions[get_ident()]
            self._pool.give(open.connection)
        if not self._landed(open.last, doubt):
            raise doubt

    def _landed(self, row: Row, doubt: psycopg.Error) -> bool:
        """Whether a commit is there, after the answer to its COMMIT was lost."""

        def look(connection: Connection) -> bool:
            connection.execute(LOCK, [self._name])  # It waits for the lost transaction to end, one way or the other.
            return connection.execute(HASH, (self._name, row.seq)).fetchone() == (row.hash,)

        deadline = monotonic() + DOUBT_SECONDS
        while monotonic() < deadline:
            with suppress(psycopg.Error, StorageError):
                return self._pool.run(look)
            sleep(0.1)
        raise StorageError(
            f"lost {self.address} while it stored commit {row.seq}: {cause(doubt)}. The commit is whole or absent; "
            "look once the database is back, or send the command again with the same id"
        ) from None

    def _write(self, sql: str, *parameters: object) -> None:
        open = self._transactions[get_ident()]
        open.wrote = True
        open.queue(sql, self._name, *parameters)
        open.send(beyond=BATCH_BYTES)

    def append(self, row: Row, author: str, id: str | None) -> None:
        with self.writing():
            sql = "INSERT INTO combatlog_commits (encounter, seq, author, id, hash, body) VALUES (%s,%s,%s,%s,%s,%s)"
            self._write(sql, row.seq, author.encode(), None if id is None else id.encode(), row.hash, row.body)
            open = self._transactions[get_ident()]
            open.head, open.last = max(open.head, row.seq), row

    def head(self) -> int:
        open = self._transactions.get(get_ident())
        return open.head if open else int(self._one(HEAD))

    def page(self, after: int, limit: int) -> list[Row]:
        sql = "SELECT seq, body, hash FROM combatlog_commits WHERE encounter = %s AND seq > %s ORDER BY seq LIMIT %s"
        return list(starmap(Row, self._run(sql, after, limit)))

    def hash(self, seq: int) -> str | None:
        found: str | None = self._one(HASH, seq) if seq else None
        return found

    def find(self, author: str, id: str) -> int | None:
        sql = "SELECT seq FROM combatlog_commits WHERE encounter = %s AND author = %s AND id = %s"
        found: int | None = self._one(sql, author.encode(), id.encode())
        return found

    def secrets(self) -> list[bytes]:
        open = self._transactions.get(get_ident())
        return list(open.secrets) if open else [secret for (secret,) in self._run(SECRETS)]

    def add_secret(self, secret: bytes) -> None:
        with self.writing():
            self._write("INSERT INTO combatlog_secrets (encounter, secret) VALUES (%s, %s)", secret)
            self._transactions[get_ident()].secrets.append(secret)

    def extras(self) -> list[str]:
        return [name for (name,) in self._run("SELECT name FROM combatlog_extras WHERE encounter = %s ORDER BY name")]

    def extra(self, name: str) -> bytes | None:
        found: bytes | None = self._one("SELECT data FROM combatlog_extras WHERE encounter = %s AND name = %s", name)
        return found

    def put_extra(self, name: str, data: bytes) -> None:
        with self.writing():
            sql = "INSERT INTO combatlog_extras (encounter, name, data) VALUES (%s, %s, %s)"
            self._write(f"{sql} ON CONFLICT (encounter, name) DO UPDATE SET data = excluded.data", name, data)

    def snapshot(self, upto: int) -> Snapshot | None:
        sql = "SELECT seq, coalesce(data, ''), checksum FROM combatlog_snapshots WHERE encounter = %s AND seq <= %s"
        found = self._cache(f"{sql} ORDER BY seq DESC LIMIT 1", upto)
        return Snapshot(*found[0]) if found else None

    def save_snapshot(self, snapshot: Snapshot) -> None:
        if (open := self._transactions.get(get_ident())) and open.new:
            with self._explained():
                self._write(SAVE_SNAPSHOT, *snapshot)
        elif self._cache(SAVE_SNAPSHOT, *snapshot) is None:
            self._cache(f"{SNAPSHOTS}; {SAVE_SNAPSHOT}", *snapshot)  # Perhaps someone dropped the cache.

    def _cache(self, sql: str, *parameters: object) -> list[Any] | None:
        """Use the snapshots, without waiting for a lock or the disk. None if that failed, which spoils nothing."""

        def attempt(connection: Connection, before: str, after: str) -> list[Any]:
            cursor = psycopg.ClientCursor(connection)
            cursor.execute(f"{before}; SET LOCAL lock_timeout = 1; {sql}; {after}", (self._name, *parameters))
            cursor.nextset()
            cursor.nextset()
            return cursor.fetchall() if cursor.description else []

        if not (open := self._transactions.get(get_ident())):
            with suppress(psycopg.Error, StorageError):
                return self._pool.run(lambda connection: attempt(connection, "SET LOCAL synchronous_commit = off", ""))
            return None
        with self._explained():
            open.send()
            try:
                return attempt(open.connection, "SAVEPOINT cache", f"{patience()}; RELEASE cache")
            except psycopg.Error:
                open.connection.execute("ROLLBACK TO cache; RELEASE cache")
                return None

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._pool.leave()
