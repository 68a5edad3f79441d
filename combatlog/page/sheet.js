// A modal sheet. The browser's own dialog keeps the keyboard inside it, and gives the focus back.

import { html } from "./dom.js";
import { iconButton } from "./icons.js";

/** Gives the dialog, whose `body` is to be filled, and `heading` to be reworded. */
export function openSheet(root, title, kind) {
  const heading = html("h2", null, title);
  const body = html("div", { class: "sheet-body", tabindex: -1, autofocus: true });
  const dialog = html(
    "dialog",
    {
      class: ["sheet", kind],
      "aria-label": title,
      onclose: () => dialog.remove(),
      // A stray tap beside a sheet must not lose what was typed in it.
      onclick: ({ target }) => target === dialog && !dialog.querySelector("input") && dialog.close(),
    },
    html(
      "header",
      null,
      heading,
      iconButton("close", "Close", () => dialog.close()),
    ),
    body,
  );
  root.append(dialog);
  dialog.showModal();
  return Object.assign(dialog, { heading, body });
}

/** The server puts what can be typed between backticks. */
const quoting = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", null, part) : part));

export const hint = (text) => html("p", { class: "hint" }, quoting(text));
export const problem = (error) => html("p", { class: "problem", role: "alert" }, quoting(error.message ?? error));
