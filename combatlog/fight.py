"""An open log: doing commands, and reading what they did."""

from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from hashlib import sha256
from os import urandom
from threading import RLock
from typing import TYPE_CHECKING, Any, Self

import msgspec

from combatlog.events import store as stores
from combatlog.events.commit import FORMAT, Body, Commit, Row, seal
from combatlog.events.errors import Conflict, Refused
from combatlog.events.history import SecretSealed
from combatlog.events.jsonl import export_lines
from combatlog.events.location import Location
from combatlog.projections.state import AnyState, detached
from combatlog.replay.seek import Position, seek

if TYPE_CHECKING:
    from combatlog.projections.analytics.stats import Stats
    from combatlog.projections.answers import Account, Audit, Dispute, Explanation, Preview
    from combatlog.projections.views.message import Message
    from combatlog.replay.outcome import Outcome

LONGEST_LABEL = 200


class Fight:
    """Get one from `combatlog.create` or `combatlog.open`. Threads may share it, and processes may share its log."""

    def __init__(self, store: stores.Store) -> None:
        self._open_store: stores.Store | None = store
        self._lock = RLock()
        self._position = Position()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            if self._open_store:
                self._open_store.close()
            self._open_store = None

    @property
    def seq(self) -> int:
        """The number of the last commit."""
        return self._store.head()

    def state(self, at: int | None = None) -> AnyState:
        """The state now, or as played just after commit `at`. It is the caller's own copy."""
        with self._lock:
            if at is None:
                return detached(self._now().state)
            if type(at) is not int or not 1 <= at <= self.seq:
                raise Refused(f"there is no commit {at!r}; the log runs from 1 to {self.seq}")
            return detached(seek(self._store, at, self._position).state)

    def commits(self, after: int = 0) -> Iterator[Commit]:
        """The commits after that one, up to the last that exists now."""
        if type(after) is not int or after < 0:
            raise Refused(f"`after` is a commit's number, or 0; not {after!r}")
        return stores.commits(self._store, min(after, self.seq), self.seq)

    def export(self, *, with_secret: bool = False) -> Iterator[bytes]:
        """The log as JSON Lines, each with its newline. Whoever has the secret can foresee the engine's dice."""
        return export_lines(self._store, with_secret=with_secret)

    def view(self, viewer: str = "gm") -> dict[str, Any]:
        """What a player, or "gm", may see now, as plain data."""
        from combatlog.replay.feed import view

        return view(*self._here(), viewer)

    def feed(self, viewer: str = "gm", after: int = 0) -> "Iterator[Message]":
        """That viewer's messages after their number `after`, up to the last that exists now."""
        from combatlog.replay.feed import feed

        return feed(*self._here(), viewer, after)

    def stats(self, *, as_played: bool = False) -> "Stats":
        """Who did what, summed from the corrected history."""
        from combatlog.replay.stats import stats

        return stats(*self._here(), as_played=as_played)

    def ledger(self, *, as_played: bool = False) -> Iterator[dict[str, Any]]:
        """A flat row for each hit and damage type, as `pandas.DataFrame` takes them."""
        from combatlog.replay.stats import ledger

        return ledger(*self._here(), as_played=as_played)

    def backup(self, path: Location) -> None:
        """Copy the log as it is now, with its secret, tokens and picture, to a new file or PostgreSQL URL."""
        from combatlog.events.backup import backup

        backup(self._store, path)

    def explain(self, subject: int | str) -> "Explanation | Account":
        """An action by its number, as the table would argue it; or why a creature's pools stand as they do."""
        from combatlog.replay.explain import explain

        return explain(*self._here(), subject)

    def preview(self, command: Mapping[str, Any] | str) -> "Preview":
        """An attack's odds, an amendment's before and after, or what another command would do. Nothing is written."""
        from combatlog.replay.preview import preview

        store, now = self._here()
        return preview(store, now, command, (store.secrets() or [urandom(32)])[-1])

    def disputes(self) -> "list[Dispute]":
        from combatlog.replay.disputes import disputes

        return disputes(*self._here())

    def audit(self, head: str | None = None) -> "Audit":
        """Check the whole log, and that it holds the commit whose hash was saved as `head`."""
        from combatlog.replay.audit import audit

        return audit(self._store, head)

    def do(
        self,
        command: Mapping[str, Any] | str,
        *,
        id: str | int | None = None,
        expect: int | None = None,
        author: str = "gm",
    ) -> Commit:
        """Decide a command and commit it durably.

        The same `id` from the same `author` returns the first commit. `expect` is the last seq that the caller saw.
        """
        return self._do(command, id, expect, author)

    def _do(
        self,
        command: object,
        id: str | int | None,
        expect: int | None,
        author: str,
        vet: Callable[[Position], object] | None = None,
    ) -> Commit:
        """`vet` runs under the write lock, unless this is a retry. It raises, or returns the command to decide."""
        _check_label("author", author)
        if isinstance(id, int):  # Chat services number their messages.
            id = str(id) if abs(id) < 10**LONGEST_LABEL else ""
        if id is not None:
            _check_label("id", id)
        if expect is not None and type(expect) is not int:
            raise Refused(f"`expect` is a commit's number, not {expect!r}")
        request = None if id is None else _digest(command)
        with self._lock:
            store = self._store
            if not self._position.seq:  # The first catch-up may be long, so it comes before others are shut out.
                self._now()
            with store.writing():
                if id is not None and (first := store.find(author, id)):
                    return self._repeat(first, request)
                now = self._now()
                if expect is not None and expect != now.seq:
                    raise Conflict(f"the log is at commit {now.seq}, not {expect}; catch up and try again")
                outcome = self._decide(now, vet(now) if vet else command)
                row, commit = _seal(now, outcome, author, id, request)
                store.append(row, author, id)
            self._advance(row, commit, outcome.state)
            return commit

    @property
    def _store(self) -> stores.Store:
        if self._open_store is None:
            raise Refused("this fight is closed")
        return self._open_store

    def _here(self) -> tuple[stores.Store, Position]:
        """For the package's own readers. A position never changes once it is handed out."""
        with self._lock:
            return self._store, self._now()

    def _now(self) -> Position:
        self._position = seek(self._store, self._store.head(), self._position)
        return self._position

    def _repeat(self, seq: int, request: str | None) -> Commit:
        commit = stores.commit_at(self._store, seq)
        if commit.request != request:
            raise Refused(f"{commit.author} already used the id {commit.id!r} for another command, commit {seq}")
        return commit

    def _decide(self, now: Position, sent: object) -> "Outcome":
        from combatlog.engine.again import understand  # Reading a log loads no rules.
        from combatlog.replay.outcome import outcome

        command, secret = understand(now.state, sent), self._secret()
        return outcome(self._store, now, command, secret).sealing(secret, now.timeline.seal)

    def _secret(self) -> bytes:
        if secrets := self._store.secrets():
            return secrets[-1]
        self._store.add_secret(secret := urandom(32))
        return secret

    def _begin(self, encounter: Mapping[str, Any], secret: bytes, author: str) -> None:
        from combatlog.engine.decide import set_up
        from combatlog.replay.outcome import Outcome

        _check_label("author", author)
        outcome = Outcome("setup", *set_up(encounter, secret))
        outcome = outcome._replace(events=(*outcome.events, SecretSealed(sha256(secret).hexdigest())))
        row, commit = _seal(self._position, outcome, author, None, None)
        with self._store.writing():
            self._store.add_secret(secret)
            self._store.append(row, author, None)
        self._advance(row, commit, outcome.state)

    def _advance(self, row: Row, commit: Commit, state: AnyState) -> None:
        # Swapped in whole, so that an interrupt leaves the old position, from which the next call catches up.
        position = self._position.fork(state)
        position.step(self._store, row, commit)
        self._position = position


def _seal(now: Position, outcome: "Outcome", author: str, id: str | None, request: str | None) -> tuple[Row, Commit]:
    body = Body(
        format=FORMAT,
        seq=now.seq + 1,
        kind=outcome.kind,
        id=id,
        request=request,
        author=author,
        time=datetime.now(UTC).isoformat(timespec="milliseconds"),
        rules=outcome.rules,
        slot=now.timeline.latest,
        command=outcome.command,
        dice=outcome.dice,
        events=outcome.events,
    )
    return seal(body, now.hash)


def _check_label(what: str, label: object) -> None:
    if not isinstance(label, str) or not 0 < len(label) <= LONGEST_LABEL:
        raise Refused(f"`{what}` is text of 1 to {LONGEST_LABEL} characters")
    try:
        label.encode()
    except UnicodeError:
        raise Refused(f"`{what}` is not valid Unicode") from None


def _digest(command: object) -> str:
    try:
        return sha256(msgspec.json.encode(command, enc_hook=dict, order="sorted")).hexdigest()
    except (TypeError, ValueError, RecursionError) as error:
        raise Refused(f"the command is not plain data: {error}") from None
