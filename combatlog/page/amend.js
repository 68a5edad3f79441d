// The game master's form for changing an earlier action.

import { button, field, fill, html, menu } from "./dom.js";
import { byKey } from "./explanation.js";
import { codeBox, form, submit } from "./forms.js";
import { listed } from "./places.js";
import { review } from "./review.js";
import { openSheet } from "./sheet.js";

const WAYS = { set: "Change it", void: "Void it", insert: "Insert after it" };

/** A box for each die, and a function that gives the keys whose faces were changed. */
function diceEditor(dice) {
  const box = ({ key, sides, face }, index, all) => {
    const label = all.length > 1 ? `${key}, die ${index + 1}` : key;
    return html("input", {
      type: "number",
      inputmode: "numeric",
      min: 1,
      max: sides,
      value: face,
      required: true,
      "aria-label": label,
    });
  };
  const rolls = byKey(dice).map(([key, faces]) => ({ key, faces, boxes: faces.map(box) }));
  const node = html(
    "div",
    { class: "row rolls" },
    rolls.map(({ key, faces, boxes }) =>
      html(
        "div",
        { class: "field" },
        html("span", null, `${key} (d${faces[0].sides})`),
        html("div", { class: "row" }, boxes),
      ),
    ),
  );
  const changed = () =>
    rolls
      .filter(({ boxes }) => boxes.some(({ value, defaultValue }) => value !== defaultValue))
      .map(({ key, boxes }) => [key, boxes.map(({ valueAsNumber }) => valueAsNumber)]);
  return [node, changed];
}

/** With `dispute`, the amendment is the ruling on it. */
export function amend(table, { action, title, command, dice, board }, { dispute, reason, done }) {
  const sheet = openSheet(table.root, `Amend #${action}`);
  const [diceBoxes, changedDice] = diceEditor(dice);
  const moves = command.do === "move";
  const other = codeBox({ placeholder: moves ? "4,6" : "cover crate" });
  const forgotten = codeBox({ required: true, placeholder: "heal doc 5" });
  let [way, target] = ["set", command.target];
  const targets = listed(board).map(({ id, name }) => [id, name]);
  const parts = {
    set: [
      dice.length > 0 && diceBoxes,
      target && targets.some(([id]) => id === target) && menu("Target", targets, target, (id) => (target = id)),
      field(moves ? "The tile that it moved to" : "Anything else, as you would type it", other),
    ],
    void: html("p", null, "It will never have happened. Later actions are decided again with their own dice."),
    insert: field("The forgotten command", forgotten),
  };
  // The server reads typed words, and gives them back as a patch.
  const patchOf = async (set) => (await table.wire.preview({ do: "amend", action, set })).command.set;

  async function change() {
    if (way === "void") return { void: true };
    if (way === "insert") return { insert: forgotten.value };
    const set = { ...(other.value.trim() && (await patchOf(other.value))) };
    if (target !== command.target) set.target = target;
    if (changedDice().length) set.dice = { ...set.dice, ...Object.fromEntries(changedDice()) };
    if (!Object.keys(set).length) throw new Error("Change a die, the target or something else first.");
    return { set };
  }

  async function preview() {
    const { cursor } = table.story;
    const deed = dispute ? { do: "rule", dispute } : { do: "amend" };
    const answer = await table.wire.preview({ ...deed, action, ...(await change()), ...(reason && { reason }) });
    review(table, answer, cursor, () => {
      sheet.close();
      done();
    });
  }

  const [ways, chosen] = [html("div", { class: "row" }), html("div", { class: "stack" })];
  function choose(next) {
    way = next;
    const choice = ([each, label]) =>
      button(label, () => choose(each), { "aria-pressed": String(each === way), "data-key": each });
    fill(ways, Object.entries(WAYS).map(choice));
    fill(chosen, parts[way]);
  }
  choose(way);
  fill(
    sheet.body,
    html("p", { class: "line lead" }, title),
    ways,
    form(preview, chosen, submit("See before and after")),
  );
}
