"""Where a creature can step, and the shortest way to a tile."""

from collections.abc import Collection, Iterable, Mapping
from heapq import heappop, heappush
from math import floor

from combatlog.engine.geometry import DIRECTIONS, crosses_centre, distance, on_board, shifted, walled_off
from combatlog.events.base import Tile
from combatlog.events.records import Cover

PATCH = 8  # Cover is filed by patches of this many tiles a side, so that a step looks at little of a big map.


class Obstacles:
    def __init__(self, size: Tile, covers: Iterable[Cover], creatures: Mapping[Tile, str]) -> None:
        self._size = size
        self._filled = dict(creatures)
        self._patches: dict[Tile, list[Cover]] = {}
        self._corners = list(creatures)
        for cover in covers:
            if cover.at and cover.height != "none":
                self._filled[cover.at] = cover.id
                self._corners.append(cover.at)
            if cover.height == "full":
                self._file(cover)

    def _file(self, cover: Cover) -> None:
        points = [(floor(point[0]), floor(point[1])) for point in (cover.at, cover.start, cover.end) if point]
        self._corners += points
        xs, ys = zip(*points, strict=True)
        for x in range((min(xs) - 2) // PATCH, (max(xs) + 2) // PATCH + 1):
            for y in range((min(ys) - 2) // PATCH, (max(ys) + 2) // PATCH + 1):
                self._patches.setdefault((x, y), []).append(cover)

    def filling(self, tile: Tile) -> str | None:
        return self._filled.get(tile) if on_board(tile, self._size) else "the edge of the board"

    def blocking(self, here: Tile, there: Tile) -> str | None:
        """What stops a step between two neighbouring tiles, if anything."""
        if filler := self.filling(there):
            return filler
        covers = self._patches.get((there[0] // PATCH, there[1] // PATCH))
        if not covers:
            return None
        # Stepping onto a wall and off again would cross it in neither step.
        straddled = (wall for wall in covers if not wall.at and crosses_centre(wall, there))
        wall = walled_off(covers, here, there) or next(straddled, None)
        return wall.id if wall else None

    def route(self, start: Tile, goal: Tile, burning: Collection[Tile]) -> list[Tile] | None:
        """The tiles entered on the shortest way; of those the one with least fire, and then the straightest."""
        # No shortest way strays far outside everything on the board, and this bounds the search for a sealed goal.
        xs, ys = zip(start, goal, *self._corners, *burning, strict=True)
        west, east, north, south = min(xs) - 2, max(xs) + 2, min(ys) - 2, max(ys) + 2
        dx, dy = goal[0] - start[0], goal[1] - start[1]
        came_from: dict[Tile, Tile] = {}
        queue = [(0, 0, 0, 0, start, start)]
        while queue:
            _, fires, wander, steps, here, previous = heappop(queue)
            if here in came_from:
                continue
            came_from[here] = previous
            if here == goal:
                path = []
                while here != start:
                    path.append(here)
                    here = came_from[here]
                return path[::-1]
            for step in DIRECTIONS.values():
                x, y = there = shifted(here, step)
                if there in came_from or not (west <= x <= east and north <= y <= south) or self.blocking(here, there):
                    continue
                off_line = abs(dx * (y - start[1]) - dy * (x - start[0]))
                cost = steps + 1 + distance(there, goal), fires + (there in burning), wander + off_line
                heappush(queue, (*cost, steps + 1, there, here))
        return None
