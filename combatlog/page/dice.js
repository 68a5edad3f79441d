// Asking the table for one real die.

import { button, field, fill, html } from "./dom.js";
import { openSheet } from "./sheet.js";

const MOST_KEYS = 20;

/** Gives the command to send again with the answer in it, or null if the roll is called off. */
export function askDie(root, { key, sides, index, left, prompt, command }) {
  return new Promise((resolve) => {
    const sheet = openSheet(root, `Roll a ${prompt}`);
    const finish = (next) => {
      resolve(next);
      sheet.close();
    };
    sheet.addEventListener("close", () => resolve(null));
    const earlier = command.dice?.[key] ?? [];
    // A face of 0 is the engine's to roll.
    const faces = Array.from({ length: index }, (_, place) => earlier[place] ?? 0);
    const answer = (face) => finish({ ...command, ask: true, dice: { ...command.dice, [key]: [...faces, face] } });

    const input = html("input", { type: "number", inputmode: "numeric", min: 1, max: sides, required: true });
    const onsubmit = (event) => {
      event.preventDefault();
      answer(input.valueAsNumber);
    };
    const keys = sides <= MOST_KEYS && Array.from({ length: sides }, (_, i) => button(i + 1, () => answer(i + 1)));
    fill(
      sheet.body,
      left > 1 && html("p", { class: "hint" }, `${left} dice to go in this roll. Give one at a time.`),
      keys && html("div", { class: ["faces", sides % 5 === 0 && "fives"] }, keys),
      html(
        "form",
        { class: "inline", onsubmit },
        field(keys ? "Or type the face" : "The face", input),
        html("button", { class: "primary" }, "Enter"),
      ),
      html(
        "div",
        { class: "row" },
        button("Engine rolls this one", () => answer(0)),
        button("Engine rolls the rest", () => finish({ ...command, ask: false })),
      ),
    );
    // On a phone, the keyboard would cover the faces.
    if (!keys || matchMedia("(pointer: fine)").matches) input.focus();
  });
}
