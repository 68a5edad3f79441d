// Opening a dispute, and ruling on one.

import { amend } from "./amend.js";
import { button, field, fill, html, section } from "./dom.js";
import { disputeNote } from "./explanation.js";
import { form, submit, textBox } from "./forms.js";
import { icon } from "./icons.js";

function ruling(table, explanation, { dispute }, sheet, done) {
  const reason = textBox({ required: true });
  const uphold = async () => {
    if (await table.orders.send({ do: "rule", dispute, reason: reason.value }, { expect: null })) await done();
  };
  const change = () => amend(table, explanation, { dispute, reason: reason.value, done: () => sheet.close() });
  const choices = html("div", { class: "row" }, submit("Uphold the action"), button("Amend it…", change));
  return form(uphold, field("Your ruling, and why", reason), choices);
}

/** An action's disputes, with what this viewer may do about them and about the action. `done` redraws it. */
export function disputeControls(table, explanation, sheet, done) {
  const { action, disputes, standing } = explanation;
  const [open, { gm }] = [!table.story.view.finished, table.me];
  const claim = textBox({ required: true, placeholder: "I was behind the crate" });
  const object = async () => {
    if (await table.orders.send({ do: "dispute", action, claim: claim.value }, { expect: null })) await done();
  };
  const place = html("div");
  const begin = () => {
    fill(
      place,
      form(object, html("div", { class: "inline" }, field("What is wrong with it?", claim), submit("Open dispute"))),
    );
    claim.focus();
  };
  const change = () => amend(table, explanation, { done: () => sheet.close() });
  const standsNow = !["undone", "voided", "dropped"].includes(standing);
  fill(
    place,
    html(
      "div",
      { class: "row" },
      button([icon("flag"), "Dispute"], begin),
      gm && standsNow && button([icon("pen"), "Amend"], change),
    ),
  );
  const note = (each) =>
    disputeNote(each, open && gm && each.outcome === "open" && ruling(table, explanation, each, sheet, done));
  return [disputes.length > 0 && section("Disputes", disputes.map(note)), open && place];
}
