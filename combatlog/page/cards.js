// The creatures' cards, in turn order.

import { button, fill, html, reveal } from "./dom.js";
import { badge } from "./icons.js";
import { listed } from "./places.js";
import { cardOf, looks, portrait } from "./tokens.js";
import { entry } from "./words.js";

export const pairs = (rows) =>
  html(
    "dl",
    { class: "pairs" },
    rows.map(([heading, text]) => [html("dt", null, heading), html("dd", null, text)]),
  );

export function inOrder(view) {
  const places = (view.order ?? []).map(({ id }) => entry(view.creatures, id)).filter(Boolean);
  return [...new Set([...places, ...listed(view)])];
}

export class Cards {
  node = html("ul", { class: "cards", "aria-label": "Creatures", tabindex: -1 });
  open = null;
  #drawn = new Map();

  /** `chosen(id)` may claim a tap, by answering true. `extras(id)` gives the buttons of an open card. */
  constructor({ chosen, extras }) {
    Object.assign(this, { chosen, extras });
  }

  show(view) {
    const turned = view.turn !== this.view?.turn;
    this.view = view;
    const lookOf = looks(view);
    const kept = this.#drawn;
    this.#drawn = new Map();
    const draw = (creature) => {
      const { id, name, player } = creature;
      const look = lookOf(creature);
      const sign = JSON.stringify([name, player, look, cardOf(view, id), view.turn === id]);
      const node = kept.get(id)?.sign === sign && id !== this.open ? kept.get(id).node : this.#card(creature, look);
      // An open card's buttons depend on more than its creature, so it is never kept.
      if (id !== this.open) this.#drawn.set(id, { sign, node });
      return node;
    };
    fill(this.node, inOrder(view).map(draw));
    if (turned) this.#reveal(".turn");
  }

  unfold(id) {
    this.open = id;
    this.show(this.view);
    this.#reveal(".open");
  }

  #reveal(selector) {
    const card = this.node.querySelector(selector);
    if (card) reveal(this.node, card);
  }

  #card({ id, name, player, hidden }, look) {
    const { figures = {}, notes = [], details = [] } = cardOf(this.view, id);
    const [turn, open] = [this.view.turn === id, this.open === id];
    const stated = Object.entries(figures).filter(([, text]) => text);
    const summary = html(
      "span",
      { class: "summary" },
      html(
        "span",
        { class: "heading" },
        html("b", null, name),
        player && html("small", null, player),
        hidden && badge("quiet", "Hidden"),
        turn && badge("now", "Turn"),
      ),
      html("span", { class: ["meter", look.health <= 0.34 && "low"], "--full": look.out ? 0 : look.health }),
      html(
        "span",
        { class: "figures" },
        stated.map(([heading, text]) => html("span", null, html("small", null, heading), " ", text, " ")),
      ),
      notes.length > 0 &&
        html(
          "span",
          { class: "notes" },
          notes.map((note) => [html("span", null, note), " "]),
        ),
    );
    const toggle = () => this.chosen?.(id) || this.unfold(open ? null : id);
    return html(
      "li",
      { class: ["card", `team-${look.team}`, turn && "turn", open && "open", look.out && "out"], "data-id": id },
      button([portrait(look), summary], toggle, { "aria-expanded": String(open), "data-key": `card ${id}` }),
      open && html("div", { class: "more" }, pairs(details), html("div", { class: "row" }, this.extras?.(id))),
    );
  }
}
