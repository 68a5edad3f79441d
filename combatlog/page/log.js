// The narrated log. Only a stretch of it is in the page at once, so a long evening stays quick.

import { button, fill, html, reveal } from "./dom.js";
import { badge } from "./icons.js";
import { arrows } from "./words.js";

const STRETCH = 120;
const STANDINGS = {
  undone: ["quiet", "Undone", "undo"],
  voided: ["quiet", "Voided", "close"],
  dropped: ["quiet", "Dropped", "close"],
  amended: ["ruled", "Amended", "pen"],
  inserted: ["ruled", "Inserted", "plus"],
};
const OUTCOMES = { open: ["open", "Disputed", "flag"], upheld: ["ruled", "Upheld", "tick"] };

export const standingBadge = (standing) => STANDINGS[standing] && badge(...STANDINGS[standing]);
export const line = ({ text, tone = "plain" }) => html("p", { class: ["line", tone] }, arrows(text));

export class Log {
  node = html("div", { class: "log", role: "region", "aria-label": "Log", tabindex: -1 });
  #stretch = [1, 0];
  #entries = new Map();
  #following = true;
  #height = 0;
  #newer = button("New entries", () => this.catchUp(), { class: "newer primary", hidden: true });

  constructor(chosen) {
    this.chosen = chosen;
    new ResizeObserver(() => {
      this.#height = this.node.clientHeight;
      if (this.#following) this.settle();
    }).observe(this.node);
    this.node.addEventListener("scroll", () => {
      // A scroll that comes with a change of size is the layout's doing, and not the reader's.
      if (this.node.clientHeight === this.#height) this.#following = this.#fromFoot < 60 || this.#currentShows;
      if (this.#following) this.#newer.hidden = true;
    });
  }

  show(story, at) {
    const moved = at !== this.at;
    // A new badge higher up must not push the last entry out of sight.
    const atFoot = !moved && at === story.cursor && this.#fromFoot < 20;
    const stepped = moved && (at < story.cursor || this.at < this.last);
    let [first, last] = this.#stretch;
    if (last === this.last) last = story.cursor;
    if (story !== this.story || (moved && (at < first || at > last || last - first > 3 * STRETCH))) {
      last = Math.min(story.cursor, at + STRETCH / 2);
      first = Math.max(1, last - STRETCH);
    }
    if (story !== this.story) this.#entries.clear();
    Object.assign(this, { story, at, last: story.cursor });
    this.#draw(first, last);
    if (stepped || atFoot || (this.#following && moved)) this.settle();
    else if (moved) this.#newer.hidden = false;
  }

  /** Go back to following the fight, from wherever the reader had scrolled to. */
  catchUp() {
    this.#following = true;
    this.settle();
  }

  get #fromFoot() {
    return this.node.scrollHeight - this.node.scrollTop - this.node.clientHeight;
  }

  get #currentShows() {
    const { offsetTop } = this.#entries.get(this.at)?.node ?? {};
    return offsetTop >= this.node.scrollTop && offsetTop < this.node.scrollTop + this.node.clientHeight;
  }

  /** Scroll to the moment that the board shows. */
  settle() {
    const current = this.node.querySelector("[aria-current]");
    if (!current) return;
    this.#newer.hidden = true;
    reveal(this.node, current);
  }

  #draw(first, last) {
    const { story } = this;
    this.#stretch = [first, last];
    const rounds = new Map(story.rounds.map(({ n, round }) => [n, round]));
    const kept = this.#entries;
    this.#entries = new Map();
    const widen = (label, from, to) => {
      const onclick = () => {
        const anchor = this.#entries.get(first).node;
        const top = anchor.offsetTop;
        this.#draw(Math.max(1, from), Math.min(story.cursor, to));
        this.node.scrollTop += anchor.offsetTop - top;
      };
      return button(label, onclick, { class: "widen", "data-key": label });
    };
    const scrolled = this.node.scrollTop;
    fill(
      this.node,
      story.missing > 0 && html("p", { class: "hint backlog" }, "Reading the earlier log…"),
      !story.missing && first > 1 && widen("Show earlier", first - STRETCH, last),
      story.messages
        .slice(Math.max(first - 1, story.missing), last)
        .map((message) => [
          this.#entry(message, kept.get(message.n)),
          rounds.has(message.n) && html("h3", { class: "round" }, `Round ${rounds.get(message.n)}`),
        ]),
      last < story.cursor && widen("Show later", first, last + STRETCH),
      this.#newer,
    );
    this.node.scrollTop = scrolled;
  }

  #entry({ n, kind, author, lines, events }, kept) {
    const standing = this.story.standing(n);
    const outcomes = new Set(this.story.disputes.filter(({ action }) => action === n).map(({ outcome }) => outcome));
    const look = String([standing, ...outcomes]);
    let node = kept?.look === look && kept.node;
    if (!node) {
      const [title, ...rest] = lines;
      const badges = [standingBadge(standing), [...outcomes].map((each) => OUTCOMES[each] && badge(...OUTCOMES[each]))];
      const slight = kind === "action" && events.some(({ type }) => type === "TurnEnded");
      const heading = [html("span", { class: "n" }, `#${n}`), " ", html("b", null, arrows(title?.text ?? ""))];
      node = html(
        "article",
        { class: ["entry", `is-${kind}`, standing, slight && "slight"], "data-n": n },
        button(heading, () => this.chosen(n), { "data-key": `entry ${n}`, title: `By ${author}` }),
        badges,
        rest.map(line),
      );
    }
    this.#entries.set(n, { look, node });
    node.classList.toggle("ahead", n > this.at);
    if (n === this.at) node.setAttribute("aria-current", "step");
    else node.removeAttribute("aria-current");
    return node;
  }
}
