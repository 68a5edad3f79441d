// The floor, the picture and the cover. Cover of one kind in one patch of the map is one path, so thousands of walls
// are a few nodes, and those out of sight are not painted.

import { svg } from "./dom.js";
import { entry, words } from "./words.js";

const INSET = 0.1;
const PATCH = 12; // Tiles along a side.
const LAYERS = ["posts", "wall leaf", "wall door", "wall", "bevel", "hatch", "block"]; // From the top down.

function block([x, y], inset) {
  const side = 1 - 2 * inset;
  return `M${x + inset} ${y + inset}h${side}v${side}h${-side}z`;
}

function* strokes({ at, from, to, height, door }) {
  const kind = door ? `door ${door}` : (height ?? "full");
  if (at) {
    yield [`block ${kind}`, block(at, INSET)];
    if (kind === "half") yield ["hatch", `M${at[0] + 0.2} ${at[1] + 0.55}l.35-.35m.2.05l-.5.5m.2.05l.35-.35`];
    if (kind === "full" || door === "closed") yield ["bevel", block(at, 0.27)];
  } else if (from && to) {
    yield [`wall ${kind}`, `M${from}L${to}`];
    if (door === "closed") yield ["wall leaf", `M${from}L${to}`];
    if (door) yield ["posts", `M${from}h0M${to}h0`];
  }
}

export function drawCover(cover) {
  const kinds = new Map();
  for (const object of Object.values(cover ?? {})) {
    const patch = String((object.at ?? object.from)?.map((axis) => Math.floor(axis / PATCH)));
    for (const [kind, path] of strokes(object)) {
      const patches = kinds.get(kind) ?? kinds.set(kind, new Map()).get(kind);
      patches.set(patch, (patches.get(patch) ?? "") + path);
    }
  }
  const rank = (kind) => LAYERS.findIndex((layer) => kind.startsWith(layer));
  return [...kinds]
    .sort(([a], [b]) => rank(b) - rank(a))
    .flatMap(([kind, patches]) => [...patches.values()].map((d) => svg("path", { class: kind, d })));
}

export function drawFloor({ size: [width, height], blocks }, picture) {
  if (blocks) {
    return blocks.flatMap(({ side, top, height }) => [
      svg("rect", { class: "floor", y: top, width, height, rx: 0.2 }),
      svg("text", { class: "side-name", transform: `translate(.25 ${top + 0.42}) scale(.02)` }, words(side)),
    ]);
  }
  const lines = (step) => {
    const each = (length, line) => Array.from({ length: Math.ceil(length / step) }, (_, i) => line(i * step)).join("");
    return each(width, (x) => `M${x} 0v${height}`) + each(height, (y) => `M0 ${y}h${width}`);
  };
  return [
    svg("rect", { class: "floor", width, height }),
    picture && svg("image", { class: "picture", href: picture, width, height, preserveAspectRatio: "none" }),
    svg("path", { class: "grid", d: lines(1) }),
    svg("path", { class: "grid fives", d: lines(5) }),
  ];
}

/** The cover under a point: an object on that tile, or else the nearest wall within `reach`. */
export function coverAt(view, [x, y], reach) {
  let [found, nearest] = [null, reach];
  for (const object of Object.values(view.cover ?? {})) {
    if (object.at?.[0] === Math.floor(x) && object.at[1] === Math.floor(y)) return object;
    if (!object.from) continue;
    const [[x0, y0], [dx, dy]] = [object.from, object.to.map((end, axis) => end - object.from[axis])];
    const along = Math.max(0, Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1)));
    const distance = Math.hypot(x - x0 - along * dx, y - y0 - along * dy) - (object.door ? 0.05 : 0);
    if (distance < nearest) [found, nearest] = [object, distance];
  }
  return found;
}

const FLAME =
  "M0 .3c-.16 0-.25-.11-.25-.24 0-.13.10-.19.12-.29.05.04.07.09.07.13C0-.17.03-.27.02-.37" +
  "c.13.10.23.26.23.42C.25.19.16.30 0 .3z";

function flame([x, y], scale = 1) {
  const tongue = svg("path", { class: "flame", d: FLAME, "--beat": `${-((x * 7 + y * 3) % 5) * 0.31}s` });
  const core = svg("path", { class: "ember", d: FLAME, transform: "translate(0 .14) scale(.45)" });
  return svg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, tongue, core);
}

const figure = (text, x, y) => svg("text", { class: "figure", transform: `translate(${x} ${y}) scale(.02)` }, text);

/** Fire, burning cover and explosives. */
export function drawHazards(view) {
  const fires = view.burning ?? [];
  const alight = Object.keys(view.cards ?? {})
    .filter((id) => view.cards[id].alight)
    .map((id) => entry(view.cover, id))
    .filter(Boolean);
  return svg(
    "g",
    { class: fires.length < 60 && "lively" },
    svg("path", { class: "scorch", d: fires.map(({ at }) => block(at, 0.03)).join("") }),
    fires.map(({ at: [x, y], rounds }) => [flame([x + 0.5, y + 0.53], 0.9), figure(rounds, x + 0.84, y + 0.82)]),
    alight.map(({ at, from, to }) =>
      flame(at ? [at[0] + 0.75, at[1] + 0.2] : from.map((end, axis) => (end + to[axis]) / 2), 0.7),
    ),
  );
}

export function drawExplosives(view) {
  return Object.values(view.explosives ?? {}).map(({ at: [x, y], fuse }) =>
    svg(
      "g",
      { class: "explosive", transform: `translate(${x + 0.22} ${y + 0.78})` },
      svg("path", {
        d: fuse == null ? "M-.26.18h.52L0-.28z" : "M-.2 0a.2.2 0 1 0 .4 0a.2.2 0 1 0-.4 0M.13-.15l.13-.14",
      }),
      figure(fuse ?? "!", 0, 0.02),
    ),
  );
}
