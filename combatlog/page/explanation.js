// One action as the table would argue it, and why a creature stands as it does.

import { Board } from "./board.js";
import { pairs } from "./cards.js";
import { button, html, section } from "./dom.js";
import { badge } from "./icons.js";
import { standingBadge } from "./log.js";
import { pointsOf } from "./marks.js";
import { hint } from "./sheet.js";
import { arrows, capital, entry, words } from "./words.js";

const OUTCOMES = { open: ["open", "Open", "flag"], upheld: ["ruled", "Upheld", "tick"] };

export function byKey(dice) {
  const keys = new Map();
  for (const die of dice) keys.set(die.key, [...(keys.get(die.key) ?? []), die]);
  return [...keys];
}

export function diceTray(dice) {
  const roll = ([key, faces]) => {
    const rollers = new Set(
      faces.map((die) => `${die.new ? "new, " : ""}${die.by === "table" ? "real dice" : "engine"}`),
    );
    return html(
      "li",
      null,
      faces.map(({ face, sides }) => html("span", { class: "die" }, face, html("small", null, `d${sides}`))),
      html("span", null, html("b", null, key), html("small", null, [...rollers].join("; "))),
    );
  };
  return html("ul", { class: "tray" }, byKey(dice).map(roll));
}

export function disputeNote({ author, claim, outcome, ruled_by, reason }, ...controls) {
  return html(
    "div",
    { class: "dispute" },
    badge(...(OUTCOMES[outcome] ?? ["ruled", capital(outcome), "pen"])),
    html("p", null, html("b", null, author), ": ", html("q", null, claim)),
    reason && html("p", null, html("b", null, ruled_by), ": ", html("q", null, reason)),
    controls,
  );
}

/** A line that cites a rule unfolds to show it. */
function points(list, rules) {
  const point = ({ text, rule, depth, tone }) => {
    const cited = rule && entry(rules, rule);
    const told = html("span", { class: ["line", tone] }, arrows(text));
    // There is room for a word or two. The rest of its kind unfolds with the rule.
    const kind = cited && html("small", { class: "kind", title: cited.kind }, cited.kind.replace(/ \(.*?\)/g, "…"));
    const summary = cited && html("summary", null, told, kind);
    const body = cited
      ? html("details", null, summary, html("p", null, html("code", null, rule), ` (${cited.kind}) `, cited.text))
      : told;
    return html("li", { class: depth > 0 && "detail" }, body);
  };
  return html("ol", { class: "points" }, list.map(point));
}

function rulebook(rules) {
  const rule = ([id, { kind, text }]) =>
    html("li", null, html("code", null, id), " ", html("small", { class: "kind" }, kind), html("p", null, text));
  return html("ul", { class: "rules" }, Object.entries(rules).map(rule));
}

/** `controls` stand under the board. */
export function explanationPage(explanation, { picture, controls }) {
  const { round, author, standing, board: view, marks, dice, steps, skipped, rules, notes, as_played } = explanation;
  const board = new Board({ politely: true });
  const actor = entry(view?.creatures, explanation.command?.by);
  const close = marks.length > 0 ? [...pointsOf(marks), ...(actor?.at ? [actor.at] : [])] : [];
  if (view?.creatures) board.show({ view, marks, picture, close, actor: actor?.id });
  const played = as_played && [
    html("summary", null, "As it was first played"),
    as_played.dice.length > 0 && diceTray(as_played.dice),
    points(as_played.steps, as_played.rules),
  ];
  return html(
    "div",
    { class: "explanation" },
    html(
      "div",
      null,
      html("p", { class: "byline" }, `Round ${round} · by ${author} `, standingBadge(standing)),
      board.scene && board.node,
      notes.map(hint),
      dice.length > 0 && section("Dice", diceTray(dice)),
      controls,
    ),
    html(
      "div",
      null,
      steps.length > 0 && section("What happened", points(steps, rules)),
      skipped.length > 0 && section("What did not happen", points(skipped, rules)),
      played && html("details", { class: "fold" }, played),
      Object.keys(rules).length > 0 &&
        html("details", { class: "fold" }, html("summary", null, "The rules cited"), rulebook(rules)),
    ),
  );
}

export function accountPage({ start, changes, now }, explain) {
  const link = (n) => button(`#${n}`, () => explain(n), { class: "link" });
  const change = ({ action, round, text, pools, because }) =>
    html(
      "li",
      null,
      link(action),
      html(
        "div",
        null,
        arrows(text),
        html(
          "small",
          null,
          [`Round ${round}`, ...Object.entries(pools).map(([name, pair]) => `${words(name)} ${pair.join(" → ")}`)].join(
            " · ",
          ),
          because.length > 0 && [" · because of ", because.map(link)],
        ),
      ),
    );
  return [
    section("At the start", pairs(Object.entries(start))),
    section(
      "Changes",
      changes.length ? html("ol", { class: "account" }, changes.map(change)) : html("p", null, "None."),
    ),
    section("Now", pairs(Object.entries(now))),
  ];
}
