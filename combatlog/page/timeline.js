// The timeline: scrub, step, or jump a round.

import { button, fill, html } from "./dom.js";
import { iconButton } from "./icons.js";

export class Timeline {
  #moment = html("span", { class: "moment" });
  #ticks = html("div", { class: "ticks", "aria-hidden": "true" });

  constructor(go) {
    const starts = () => this.story.rounds.map(({ n }) => n);
    const oninput = (event) => go(Number(event.target.value));
    this.slider = html("input", { type: "range", min: 1, max: 1, "aria-label": "Timeline", oninput });
    this.earlier = [
      iconButton("first", "Previous round", () => go(starts().findLast((n) => n < this.at) ?? 1)),
      iconButton("back", "Step back", () => go(this.at - 1)),
    ];
    this.later = [
      iconButton("forward", "Step forward", () => go(this.at + 1)),
      iconButton("last", "Next round", () => go(starts().find((n) => n > this.at) ?? Infinity)),
      button("Latest", () => go(Infinity), { class: "latest" }),
    ];
    const track = html("div", { class: "track" }, this.#moment, this.#ticks, this.slider);
    this.node = html("div", { class: "timeline" }, this.earlier, track, this.later);
  }

  show(story, at, round) {
    Object.assign(this, { story, at });
    const along = (n) => (n - 1) / Math.max(1, story.cursor - 1);
    this.node.inert = story.missing > 0;
    this.slider.max = story.cursor;
    this.slider.value = at;
    this.slider.style.setProperty("--along", along(at));
    this.slider.setAttribute("aria-valuetext", `Round ${round}, #${at}: ${story.message(at)?.lines[0]?.text ?? ""}`);
    this.#moment.textContent = `Round ${round} · #${at}`;
    // Not `disabled`, which would drop the keyboard's focus at either end.
    for (const control of this.earlier) control.setAttribute("aria-disabled", at === 1 || this.node.inert);
    for (const control of this.later) control.setAttribute("aria-disabled", at === story.cursor);
    const every = Math.ceil(story.rounds.length / 30);
    const ticks = story.rounds.filter((_, index) => index && index % every === 0);
    fill(
      this.#ticks,
      ticks.map(({ n }) => html("i", { "--along": along(n) })),
    );
  }
}
