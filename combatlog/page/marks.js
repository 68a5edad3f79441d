// What an action looks like on the board: lines of fire, templates, paths, and the harm done.

import { svg } from "./dom.js";
import { middle } from "./places.js";
import { words } from "./words.js";

const cell = ([x, y]) => `M${x} ${y}h1v1h-1z`;

function edges(tiles) {
  const inside = new Set(tiles.map(String));
  const edge = (x, y, path) => (inside.has(`${x},${y}`) ? "" : path);
  return tiles.map(
    ([x, y]) =>
      edge(x, y - 1, `M${x} ${y}h1`) +
      edge(x, y + 1, `M${x} ${y + 1}h1`) +
      edge(x - 1, y, `M${x} ${y}v1`) +
      edge(x + 1, y, `M${x + 1} ${y}v1`),
  );
}

function arrow(kind, points, short) {
  const [[x0, y0], [x1, y1]] = points.slice(-2);
  const [length, angle] = [Math.hypot(x1 - x0, y1 - y0), Math.atan2(y1 - y0, x1 - x0)];
  if (!length) return null;
  const back = (by) => [x1 - Math.cos(angle) * Math.min(by, length), y1 - Math.sin(angle) * Math.min(by, length)];
  const transform = `translate(${back(short)}) rotate(${(angle * 180) / Math.PI})`;
  return svg(
    "g",
    { class: kind },
    svg("polyline", { points: [...points.slice(0, -1), back(short + 0.2)].join(" ") }),
    svg("path", { d: "M0 0l-.34-.17v.34z", transform }),
  );
}

const at = (kind, [point], d) => svg("path", { class: kind, d, transform: `translate(${point})` });

const DRAW = {
  area: ({ points, tiles }) =>
    points?.length
      ? svg("polygon", { class: "area edge", points: points.join(" ") })
      : [
          svg("path", { class: "area", d: tiles.map(cell).join("") }),
          svg("path", { class: "edge", d: edges(tiles).join("") }),
        ],
  shot: ({ points }) => arrow("shot", points, 0.48),
  path: ({ points }) => arrow("trail", points, 0.42),
  aim: ({ points }) =>
    at("aim", points, "M-.28 0a.28.28 0 1 0 .56 0a.28.28 0 1 0-.56 0M0-.45v.3m0 .3v.3M-.45 0h.3m.3 0h.3"),
  landing: ({ points }) =>
    at(
      "landing",
      points,
      "M0-.4l.09.24.25-.12-.14.22.22.14-.26.04.04.26L0 .2l-.2.18.04-.26-.26-.04.22-.14-.14-.22.25.12z",
    ),
  tile: ({ tiles }) => svg("path", { class: "chosen", d: tiles.map(cell).join("") }),
};

export function drawMarks(marks) {
  const [aim, landing] = ["aim", "landing"].map((kind) => marks.find((mark) => mark.kind === kind)?.points[0]);
  const areasFirst = [...marks].sort((a, b) => (b.kind === "area") - (a.kind === "area"));
  return [areasFirst.map((mark) => DRAW[mark.kind]?.(mark)), aim && landing && arrow("trail", [aim, landing], 0.3)];
}

export const pathMark = (tiles) => ({ kind: "path", points: tiles.map(middle) });

/** A message's marks, with a trail for each move in it. */
export function marksOf({ marks = [], events }) {
  const moves = events.filter(({ type, origin, path }) => type === "CreatureMoved" && origin && path?.length);
  return [...marks, ...moves.map(({ origin, path }) => pathMark([origin, ...path]))];
}

export const pointsOf = (marks) => marks.flatMap(({ points = [], tiles = [] }) => [...points, ...tiles.map(middle)]);

/** Over each creature, the net change to the first of its pools that moved. A yes-or-no pool is told in words. */
export function drawHarm(events, spots, creatures) {
  const harm = new Map();
  for (const { target, pools } of events) {
    for (const { name, before, after } of spots.has(target) ? (pools ?? []) : []) {
      if (!Number.isFinite(after - before) || after === before) continue;
      const [first, sum] = harm.get(target) ?? [name, 0];
      if (first === name) harm.set(target, [name, sum + after - before]);
    }
  }
  return [...harm].map(([id, [name, change]], index) => {
    const [x, y] = spots.get(id);
    const flag = typeof creatures[id][name] === "boolean";
    if (!change) return null;
    const text = flag
      ? svg("tspan", null, `${change < 0 ? "no longer " : ""}${words(name)}`)
      : [change < 0 ? "−" : "+", Math.abs(change), svg("tspan", null, ` ${words(name)}`)];
    // Neighbours' figures would overlap, so every other one hangs below.
    const transform = `translate(${x} ${y + (index % 2 ? 0.85 : -0.8)}) scale(.02)`;
    return svg("g", { transform }, svg("text", { class: "harm-done" }, text));
  });
}
