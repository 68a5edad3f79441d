"""A state as one viewer has it, with its cards, and the patch from one state's view to the next."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from combatlog.projections import cards
from combatlog.projections.state import AnyState, State
from combatlog.projections.views.board import board_seen
from combatlog.projections.views.lists import own_lists, verbs_for_players
from combatlog.projections.views.patch import Data, difference, plain
from combatlog.projections.views.sight import GM, Sight
from combatlog.projections.views.veil import explosives_seen, order_seen, veiled, weapons_seen


def band(health: float) -> tuple[float, str]:
    """What anyone can tell by looking, as a figure to draw and a word."""
    if health >= 1:
        return 1.0, "unhurt"
    if health > 0.5:
        return 0.75, "hurt"
    if health > 0.25:
        return 0.5, "bloodied"
    return (0.25, "badly hurt") if health > 0 else (0.0, "down")


class _Drawn(NamedTuple):
    record: Any
    rights: tuple[bool, bool, bool]  # Whether the viewer knows its figures, acts for it, and does so on its turn.
    data: Data
    card: Data


class Picture:
    """One state's view. Given the one before, it redraws only what has changed; cover is drawn only on demand."""

    def __init__(
        self,
        viewer: str,
        state: AnyState,
        finished: bool,
        earlier: "Picture | None" = None,
        disclosed: Collection[str] = (),
    ) -> None:
        self.state = state
        self._sight = None if viewer == GM else Sight(viewer, state.creatures, disclosed)
        self._creatures: dict[str, _Drawn] = {}
        self._parts: dict[str, tuple[Any, Any]] = {}
        self._head: Data = {}
        self._labels: dict[str, str] = {}
        self._setting: object = None
        if state.ruleset:
            self._draw_creatures(earlier)
            self._draw_head(finished, earlier._parts if earlier else {})

    def view(self) -> Data:
        """The caller's own copy."""
        found: Data = plain(self._data(self.state.cover)) if self._head else {}
        return found

    def changes(self, earlier: "Picture") -> Data:
        """The merge patch from an earlier picture. It shares nothing with either."""
        if not earlier._head:
            return self.view()
        cover = _differing(earlier.state.cover, self.state.cover)
        patch: Data = _copied(difference(earlier._data(cover), self._data(cover)))
        return patch

    def creatures(self) -> dict[str, tuple[Data, Data]]:
        """Each one's record and card. They are shared, and not to be changed."""
        return {id: (drawn.data, drawn.card) for id, drawn in self._creatures.items()}

    def _data(self, cover: Iterable[str]) -> Data:
        """The view, with only some of its cover."""
        state = self.state
        ids = [id for id in cover if id in state.cover]
        records = {id: state.cover[id] for id in ids}
        shown = state
        if self._sight and ids:
            records = veiled(state.ruleset, records)
            shown = State(ruleset=state.ruleset, cover=records)
        found = {id: card for id in ids if (card := _cover_card(shown, id))}
        found |= {id: drawn.card for id, drawn in self._creatures.items()}
        creatures = {id: drawn.data for id, drawn in self._creatures.items()}
        return {**self._head, "creatures": creatures, "cover": plain(records), "cards": found}

    def _draw_head(self, finished: bool, earlier: dict[str, tuple[Any, Any]]) -> None:
        state, sight = self.state, self._sight
        sources: dict[str, Any] = {"size": state.size, "burning": state.burning}
        if sight:
            sources["order"] = order_seen(state.order, sight)
            sources["explosives"] = {thing.id: thing for thing in explosives_seen(state, sight).values()}
            sources["weapons"] = weapons_seen(state, sight)
        else:
            sources |= {field: getattr(state, field) for field in ("order", "explosives", "weapons", "rules")}
        self._head = {"ruleset": state.ruleset, "name": state.name, "round": state.round, "finished": finished}
        if state.turn in self._creatures:
            self._head["turn"] = state.turn
        for field, source in sources.items():
            was, data = earlier.get(field, (None, None))
            if was != source:
                data = plain(veiled(state.ruleset, source) if sight else source)
            self._parts[field] = source, data
            self._head[field] = data

    def _draw_creatures(self, earlier: "Picture | None") -> None:
        state, sight = self.state, self._sight
        seen = {id: record for id, record in state.creatures.items() if not sight or id in sight.seen}
        # Beside its own record, this is all that a card is drawn from.
        company = [(id, record.listed, record.name, record.hidden) for id, record in seen.items()]
        self._setting = company, state.weapons, state.rules
        drawn = earlier._creatures if earlier and earlier._setting == self._setting else {}
        self._labels = earlier._labels if earlier and drawn else cards.labels(State(creatures=seen))
        board: AnyState | None = None
        for id, record in seen.items():
            known, acts = not sight or id in sight.known, not sight or id in sight.own
            rights = known, acts, acts and state.turn == id
            was = drawn.get(id)
            if was is None or was.rights != rights or (was.record is not record and was.record != record):
                board = board or (board_seen(state, sight, cover=False) if sight else state)
                data = plain(veiled(state.ruleset, record, known=known) if sight else record)
                card = _known_card(board, id) if known else _enemy_card(board, record)
                offers = _offers(board, id, is_player=bool(sight)) if acts else {}
                was = _Drawn(record, rights, data, {"label": self._labels[id], **card, **offers})
            self._creatures[id] = was


def _known_card(board: AnyState, id: str) -> Data:
    card = cards.card(board, id)
    return _card(card, card.figures, round(card.health, 3), card.budget, cards.details(board, id))


def _enemy_card(board: AnyState, record: Any) -> Data:
    """`board` has it in disguise, so only the band of its health comes from its true figures."""
    card = cards.card(board, record.id)
    health, word = band(cards.card(State(ruleset=board.ruleset, creatures={record.id: record}), record.id).health)
    figures = {heading: card.figures[heading] for heading in own_lists(board.ruleset).PLAIN_FIGURES}
    return _card(card, figures or {"Health": word}, health, "", [])


def _card(card: cards.Card, figures: Data, health: float, budget: str, details: list[tuple[str, str]]) -> Data:
    return {
        "figures": figures,
        "notes": list(card.notes),
        "health": health,
        "down": card.down,
        "out": card.out,
        "budget": budget,
        "details": [list(row) for row in details],
    }


def _offers(board: AnyState, id: str, *, is_player: bool) -> Data:
    arms = cards.arms(board, id)
    if is_player:
        allowed = verbs_for_players(board.ruleset)["attack"]
        arms = [
            arm | {"options": {key: each for key, each in arm["options"].items() if key in allowed}} for arm in arms
        ]
    return {"arms": arms, "deeds": cards.deeds(board, id)}


def _cover_card(state: AnyState, id: str) -> Data | None:
    card = cards.card(state, id)
    figures = {heading: text for heading, text in card.figures.items() if text}
    if not (card.notes or card.alight or any(text != "0" for text in figures.values())):
        return None
    return {"figures": figures, "notes": list(card.notes), "alight": card.alight}


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    if old == new:  # It compares by identity first, so thousands of untouched walls cost little.
        return []
    return [id for id, record in new.items() if old.get(id) is not record] + [id for id in old if id not in new]


def _copied(value: Any) -> Any:
    if type(value) is dict:
        return {key: _copied(item) for key, item in value.items()}
    return [_copied(item) for item in value] if type(value) is list else value
