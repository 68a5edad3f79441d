// A preview of an attack or a move: who is caught, and the odds.

import { html } from "./dom.js";
import { badge } from "./icons.js";
import { line } from "./log.js";
import { hint } from "./sheet.js";
import { arrows, entry, nameOf, percent, words } from "./words.js";

function prospect(view, by, { target, role, hit, damage, chances }) {
  const [side, own] = [target, by].map((id) => entry(view.creatures, id)?.side);
  const figure = (text, heading) => html("span", null, html("b", null, text), " ", html("small", null, heading), " ");
  const others = Object.entries(chances ?? {}).filter(([, chance]) => chance > 0);
  return html(
    "li",
    null,
    html(
      "span",
      { class: "who" },
      html("b", null, nameOf(view, target)),
      role !== "target" && html("small", null, words(role)),
      target === by ? badge("open", "Self") : side && side === own && badge("open", "Ally"),
    ),
    html(
      "span",
      { class: "chances" },
      hit != null && figure(percent(hit), "hit"),
      damage != null && figure(damage.toFixed(1), "mean damage"),
      others.map(([name, chance]) => figure(percent(chance), words(name))),
      hit == null && damage == null && !others.length && html("small", null, "odds withheld"),
    ),
  );
}

export function forecast(view, by, preview) {
  if (preview.preview !== "attack") {
    const shifts = preview.shifts.filter(({ figure }) => figure !== "at");
    return [
      preview.lines.map((text, index) => line({ text, tone: index ? "plain" : "lead" })),
      html(
        "p",
        { class: "hint" },
        arrows(shifts.map((each) => `${each.figure} ${each.before} -> ${each.after}`).join(" · ")),
      ),
      preview.rolls && html("p", { class: "hint" }, "Dice decide the rest."),
    ];
  }
  const { title, success, caught, odds, notes } = preview;
  const unrated = caught.filter((id) => !odds.some(({ target }) => target === id));
  const rows = [...odds, ...unrated.map((target) => ({ target, role: "caught" }))];
  const list = (label, some) =>
    some.length > 0 &&
    html(
      "ul",
      { class: "odds", "aria-label": label },
      some.map((each) => prospect(view, by, each)),
    );
  const [aimed, astray] = [true, false].map((wanted) =>
    rows.filter(({ target }) => caught.includes(target) === wanted),
  );
  return [
    html("p", { class: "line lead" }, title, success != null && [" ", badge("now", `${percent(success)} to succeed`)]),
    list("Who is caught", aimed) || html("p", { class: "line" }, "As aimed, it catches nobody."),
    astray.length > 0 && [html("h3", null, "Also at risk"), list("Also at risk", astray)],
    notes.map(hint),
  ];
}
