// What the live table and a report's replay share: the board, the cards, the log and the timeline, at one moment.

import { Board } from "./board.js";
import { caption } from "./caption.js";
import { Cards } from "./cards.js";
import { button, fill, html } from "./dom.js";
import { iconButton } from "./icons.js";
import { Log } from "./log.js";
import { marksOf } from "./marks.js";
import { Timeline } from "./timeline.js";
import { nameOf } from "./words.js";

export class Stage {
  picture = null;
  #past = null; // The moment being looked back at, or null for the latest.
  #title = html("div", { class: "title" });
  #caption = html("div", { class: "caption" });
  #said = html("span", { role: "status" });
  #place = null;

  /**
   * `explain(n)` opens an action. The other hooks are the live table's: `picked(place)` may claim a tap,
   * `overlay()` replaces the last action's marks, `shown()` follows each drawing, and the rest give buttons.
   */
  constructor(story, hooks) {
    Object.assign(this, { story, hooks });
    this.board = new Board({
      picked: (place) => this.#picked(place),
      browsed: (place) => this.#describe(place),
      politely: hooks.embedded,
    });
    this.cards = new Cards({ chosen: (id) => this.#chosen(id), extras: hooks.cardButtons });
    this.log = new Log((n) => hooks.explain(this.story.message(n)));
    this.timeline = new Timeline((n) => this.go(n));
    this.tabs = ["Log", "Creatures"].map((name) => button(name, () => this.turnTo(name)));
    this.board.node.append(this.#caption);
    this.header = html("header", { class: "top" }, this.#title);
    this.side = html("div", { class: "side" }, this.log.node);
    const enlarge = ({ currentTarget }) => {
      currentTarget.setAttribute("aria-expanded", this.node.classList.toggle("reading"));
      this.log.settle();
    };
    const more = iconButton("up", "More room to read", enlarge, { class: "enlarge", "aria-expanded": "false" });
    const tabs = html("div", { class: "tabs" }, this.tabs, more);
    this.node = html("div", { class: "stage" }, this.header, this.board.node, tabs, this.timeline.node);
    this.node.append(this.cards.node, this.side);
    this.turnTo("Log");
  }

  get live() {
    return this.#past === null;
  }

  go(n) {
    this.#past = n >= this.story.cursor || this.story.missing ? null : Math.max(1, n);
    this.show();
  }

  show() {
    const { story } = this;
    if (!story.cursor) return;
    const at = Math.min(this.#past ?? Infinity, story.cursor);
    const view = (this.view = story.viewAt(at));
    const turn = view.finished ? "The fight is over" : view.turn && `${nameOf(view, view.turn)}'s turn`;
    fill(
      this.#title,
      html(this.hooks.embedded ? "h2" : "h1", null, view.name || "The table"),
      html("p", null, html("b", null, `Round ${view.round}`), turn && ` · ${turn}`),
    );
    this.node.classList.toggle("past", !this.live);
    this.message = story.message(at) ?? { n: at, events: [] };
    this.hooks.shown?.();
    this.showBoard();
    this.cards.show(view);
    this.timeline.show(story, at, view.round);
    this.log.show(story, at);
    this.#describe(this.#place);
  }

  showBoard() {
    const { view, picture, message } = this;
    const scene = this.hooks.overlay?.() ?? { marks: marksOf(message), events: message.events };
    this.board.show({ view, picture, ...scene });
  }

  turnTo(name) {
    this.node.dataset.tab = name;
    for (const tab of this.tabs) tab.setAttribute("aria-pressed", tab.textContent === name);
    this.log.settle();
  }

  #chosen(id) {
    this.board.find(id);
    return this.hooks.picked?.({ creature: id, near: id, tile: this.view.creatures[id].at });
  }

  #picked(place) {
    if (this.hooks.picked?.(place)) return this.#describe(null);
    const again = JSON.stringify(place) === JSON.stringify(this.#place) && !place.keyed;
    this.#describe(again ? null : place);
    if (place.creature) this.cards.unfold(again ? null : place.creature);
  }

  #describe(place) {
    this.#place = place;
    const text = place ? caption(this.view, place) : "";
    if (this.#said.textContent !== text) this.#said.textContent = text;
    this.#caption.classList.toggle("empty", !text);
    fill(this.#caption, this.#said, place && this.hooks.placeButtons?.(place));
  }
}
