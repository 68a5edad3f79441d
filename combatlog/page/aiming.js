// The controls of a plan: where it is aimed, its options, what would come of it, and the word to go.

import { button, check, html, menu } from "./dom.js";
import { forecast } from "./odds.js";
import { listed } from "./places.js";
import { COMPASS } from "./plan.js";
import { problem } from "./sheet.js";
import { cardOf } from "./tokens.js";
import { capital, words } from "./words.js";

const MODIFIERS = [-8, -6, -5, -4, -3, -2, -1, null, 1, 2, 3, 4, 5, 6, 8];

function invitation(plan) {
  if (plan.aim) return "Working it out…";
  if (!plan.arm) return "Tap the tile to move to.";
  if (plan.aims("at")) return "Tap a tile or a creature to aim at.";
  if (plan.aims("direction")) return "Tap the board in the direction to fire.";
  return plan.aims("targets") ? "Tap each creature that it catches." : "Tap a target.";
}

function aimControls(plan, view) {
  const others = listed(view).filter(({ id }) => id !== plan.by && !cardOf(view, id).out);
  const way = (label, field, choices) =>
    menu(label, [[null, "Choose"], ...choices], plan.aim?.[field] ?? null, (value) =>
      plan.point(value && { [field]: value }),
    );
  return [
    plan.aims("target") &&
      way(
        "Target",
        "target",
        others.map(({ id, name }) => [id, name]),
      ),
    plan.aims("direction") &&
      !plan.aims("at") &&
      way(
        "Direction",
        "direction",
        COMPASS.map((point) => [point, point]),
      ),
  ];
}

function optionControls(plan, view, gm) {
  const option = ([name, choices]) => {
    const [label, chosen, choose] = [
      capital(words(name)),
      plan.options[name] ?? null,
      (value) => plan.set(name, value),
    ];
    if (choices === "flag") return check(label, chosen, choose);
    return menu(label, [[null, "–"], ...choices.map((choice) => [choice, words(choice)])], chosen, choose);
  };
  const signed = MODIFIERS.map((number) => [number, number > 0 ? `+${number}` : String(number ?? 0)]);
  return [
    Object.entries(plan.arm?.options ?? {}).map(option),
    gm && plan.arm && menu("Modifier", signed, plan.options.modifier ?? null, (value) => plan.set("modifier", value)),
    gm && (plan.error || plan.options.force) && option(["force", "flag"]),
  ];
}

/** `last` are the controls that stand beside Confirm. */
export function aiming(plan, view, { gm, ready, confirm, cancel, last }) {
  const outcome = plan.error
    ? problem(plan.error)
    : plan.preview
      ? forecast(view, plan.by, plan.preview)
      : html("p", { class: "line lead" }, invitation(plan));
  const go = { class: "primary", "data-key": "confirm", "aria-disabled": String(!ready) };
  return [
    html(
      "div",
      { class: "forecast", tabindex: 0, "data-key": "forecast" },
      outcome,
      !plan.aim && plan.arm && html("p", { class: "hint" }, plan.arm.text),
    ),
    html(
      "div",
      { class: "row options", "data-scroll": `options ${plan.arm?.id}` },
      aimControls(plan, view),
      optionControls(plan, view, gm),
    ),
    html(
      "div",
      { class: "row go" },
      last,
      button("Cancel", cancel, { class: "push", "data-key": "cancel" }),
      button(plan.arm ? "Attack" : "Move here", () => ready && confirm(), go),
    ),
  ];
}
