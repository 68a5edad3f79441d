// An amendment's before and after, and the word to go ahead.

import { Board } from "./board.js";
import { button, field, fill, html, menu, section } from "./dom.js";
import { diceTray } from "./explanation.js";
import { form, submit, textBox } from "./forms.js";
import { badge } from "./icons.js";
import { line } from "./log.js";
import { listed, middle } from "./places.js";
import { openSheet, problem } from "./sheet.js";
import { capital, count, entry } from "./words.js";

const sideBySide = (before, after) =>
  html("div", { class: "beside" }, section("Before", before), section("After", after));

/** One shifted turn can bring a warning for every turn after it, which would push the boards out of sight. */
function warning(texts) {
  if (texts.length <= 3) return html("p", { class: "warning" }, texts.join("\n"));
  const summary = html("summary", null, `${texts[0]} (and ${texts.length - 1} more)`);
  return html("details", { class: "warning" }, summary, texts.slice(1).join("\n"));
}

function shiftTable(shifts) {
  const row = (cell, texts) =>
    html(
      "tr",
      null,
      texts.map((text) => html(cell, null, text || "–")),
    );
  return html(
    "table",
    { class: "shifts" },
    html("thead", null, row("th", ["Whose", "Figure", "Before", "After"])),
    html(
      "tbody",
      null,
      shifts.map(({ of, figure, before, after }) => row("td", [of, figure, before, after])),
    ),
  );
}

function revision({ action, fate, why, can_force, before, after, new_dice }, chosen, resolve) {
  const told = (lines, others) =>
    lines.length
      ? lines.map((text) => line({ text, tone: others.includes(text) ? "quiet" : "lead" }))
      : line({ text: "It does not happen.", tone: "quiet" });
  const choices = [
    [null, "Choose"],
    ["drop", "Drop it"],
    ...(can_force || chosen === "force" ? [["force", "Force it"]] : []),
  ];
  return html(
    "div",
    { class: "revision" },
    html(
      "div",
      { class: "row" },
      html("b", null, `#${action}`),
      badge(fate === "illegal" ? "open" : "ruled", capital(fate)),
      why,
    ),
    sideBySide(told(before, after), told(after, before)),
    new_dice.length > 0 && diceTray(new_dice),
    (fate === "illegal" || chosen) && menu(`What to do with #${action}`, choices, chosen ?? null, resolve),
  );
}

/** Who differs between two views, and one frame for both, so that the eye can compare them. */
function contrast(...views) {
  const everyone = views.flatMap(listed);
  const differs = ({ id }) => new Set(views.map((view) => JSON.stringify(entry(view.creatures, id)))).size > 1;
  const changed = everyone.filter(differs);
  const close = (changed.length ? changed : everyone).filter(({ at }) => at).map(({ at }) => middle(at));
  return { caught: changed.map(({ id }) => id), close };
}

/** Shows `first`, a preview made at `cursor`. `done` is called once the amendment has landed. */
export function review(table, first, cursor, done) {
  const sheet = openSheet(table.root, "Before and after", "middling");
  const boards = [new Board({ politely: true }), new Board({ politely: true })];
  const reason = textBox({ required: true, value: first.command.reason });
  const [outcome, blocked] = [html("div", { class: "stack" }), html("div", { class: "row blocked", tabindex: -1 })];
  const go = submit("Make the amendment");
  let { command } = first;
  let asked = 0;

  async function refresh() {
    const [mine, now] = [++asked, table.story.cursor];
    go.disabled = true;
    const preview = await table.wire.preview(command).catch((error) => error);
    if (mine !== asked) return;
    if (preview instanceof Error) return fill(outcome, problem(preview), button("Try again", refresh));
    cursor = now;
    draw(preview);
  }

  function resolver(...actions) {
    return (choice) => {
      const chosen = Object.fromEntries(actions.map((action) => [action, choice]));
      const kept = Object.entries({ ...command.resolve, ...chosen }).filter(([, each]) => each);
      command = { ...command, resolve: Object.fromEntries(kept) };
      refresh();
    };
  }

  function draw({ before, after, shifts, actions, unresolved, warnings }) {
    const scene = { ...contrast(before, after), picture: table.stage.picture };
    [before, after].forEach((view, index) => boards[index].show({ ...scene, view }));
    const revisions = actions.map((each) => revision(each, command.resolve?.[each.action], resolver(each.action)));
    fill(
      outcome,
      warnings.length > 0 && warning(warnings),
      sideBySide(boards[0].node, boards[1].node),
      shifts.length ? shiftTable(shifts) : html("p", null, "Everything would stand as it does now."),
      actions.length > 0 && section(`${count(actions.length, "action")} would change`, revisions),
    );
    const all = (label, choice) => button(label, () => resolver(...unresolved)(choice));
    const forceable = actions.every(({ action, can_force }) => can_force || !unresolved.includes(action));
    fill(
      blocked,
      unresolved.length > 0 && [
        problem(`${unresolved.map((n) => `#${n}`).join(", ")} would become illegal.`),
        all("Drop all", "drop"),
        forceable && all("Force all", "force"),
      ],
    );
    go.disabled = unresolved.length > 0;
  }

  async function confirm() {
    try {
      const sent = { ...command, reason: reason.value };
      if (!(await table.orders.send(sent, { expect: cursor, realDice: table.realDice }))) return;
    } catch (error) {
      if (error.status === 409) await refresh();
      throw error;
    }
    sheet.close();
    done?.();
  }

  fill(sheet.body, outcome);
  sheet.append(
    html("footer", null, blocked, form(confirm, html("div", { class: "inline" }, field("Reason", reason), go))),
  );
  draw(first);
}
