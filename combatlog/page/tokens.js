// Creatures as tokens. A side has a shape as well as a colour, and the rim shows health.

import { svg } from "./dom.js";
import { sides } from "./places.js";
import { entry } from "./words.js";

// Each starts at the top and runs clockwise, as the rim does. They are drawn at 100 to a tile.
const SHAPES = [
  "M0-41a41 41 0 1 1 0 82a41 41 0 1 1 0-82z",
  "M0-45L39-22.5v45L0 45L-39 22.5v-45z",
  "M0-38h26q12 0 12 12v52q0 12-12 12h-52q-12 0-12-12v-52q0-12 12-12z",
  "M0-44L44-12L27 40h-54L-44-12z",
];

export const cardOf = (view, id) => entry(view.cards, id) ?? {};

/** Gives the look of each of a view's creatures: all that `face` needs, and nothing that would redraw it idly. */
export function looks(view) {
  const order = sides(view);
  return ({ id, name, side, hidden }) => {
    const { label = name.slice(0, 2), health = 1, down, out, notes } = cardOf(view, id);
    const team = order.indexOf(side ?? "") % SHAPES.length;
    return { label, health, down, out, hidden, team, ailing: !down && !out && notes?.length > 0 };
  };
}

export function face({ label, health, down, out, hidden, team, ailing }) {
  const d = SHAPES[team];
  return svg(
    "g",
    { class: ["face", `team-${team}`, down && "down", out && "out", hidden && "unseen"] },
    svg("path", { class: "body", d }),
    svg("path", { class: "outline", d }),
    !out &&
      health > 0 &&
      svg("path", { class: "rim", d, pathLength: 1, "stroke-dasharray": health < 1 && `${health} 2` }),
    (down || out) && svg("path", { class: "strike", d: out ? "M-27-27l54 54M27-27l-54 54" : "M30-30l-60 60" }),
    svg("text", null, label),
    hidden && svg("path", { class: "veil", d: SHAPES[team], transform: "scale(1.22)" }),
    ailing && svg("g", { class: "ailing" }, svg("circle", { r: 14 }), svg("path", { d: "M0-7v7m0 6v1" })),
  );
}

export function portrait(look) {
  return svg("svg", { class: "portrait", viewBox: "-56 -56 112 112", "aria-hidden": "true" }, face(look));
}

/** The board's tokens. Each keeps its node, so that a move glides. */
export class Tokens {
  node = svg("g");
  #drawn = new Map();

  show(view, { spots, blocks }, caught = []) {
    for (const [id, { token }] of this.#drawn) {
      if (spots.has(id)) continue;
      token.remove();
      this.#drawn.delete(id);
    }
    const lookOf = looks(view);
    for (const [id, [x, y]] of spots) {
      const creature = view.creatures[id];
      const look = {
        ...lookOf(creature),
        turn: view.turn === id,
        caught: caught.includes(id),
        size: creature.base ?? 1,
        name: blocks && creature.name,
      };
      const { token = svg("g", { class: "token", "data-id": id }), was } = this.#drawn.get(id) ?? {};
      token.style.setProperty("transform", `translate(${x}px, ${y}px)`);
      if (was === JSON.stringify(look)) continue;
      this.#drawn.set(id, { token, was: JSON.stringify(look) });
      token.replaceChildren(dressed(look));
      // The fallen lie under whoever stands over them.
      if (look.out) this.node.prepend(token);
      else if (!token.parentNode) this.node.append(token);
    }
    // Over its neighbours, which would hide its pointer.
    const acting = this.#drawn.get(view.turn)?.token;
    if (acting && acting !== this.node.lastChild) this.node.append(acting);
  }
}

function dressed(look) {
  const name = look.name && [...look.name];
  return svg(
    "g",
    { transform: `scale(${(name ? 1 : look.size) / 100})` },
    look.turn && svg("circle", { class: "halo", r: 57 }),
    face(look),
    look.turn && svg("path", { class: "pointer", d: "M-15-82h30L0-60z" }),
    look.caught && svg("path", { class: "caught", d: "M-47-25v-22h22M25-47h22v22M47 25v22H25M-25 47h-22V25" }),
    name && svg("text", { class: "name", y: 84 }, name.length > 15 ? `${name.slice(0, 14).join("")}…` : look.name),
  );
}
