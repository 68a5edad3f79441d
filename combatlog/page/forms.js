// A form whose work may be refused.

import { fill, html } from "./dom.js";
import { problem } from "./sheet.js";

/** `submit` may throw: the refusal then shows at the form's foot, and what was typed stays. */
export function form(submit, ...children) {
  const trouble = html("div", { hidden: true });
  const onsubmit = async (event) => {
    event.preventDefault();
    trouble.hidden = true;
    try {
      await submit();
    } catch (error) {
      fill(trouble, problem(error));
      trouble.hidden = false;
      trouble.scrollIntoView({ block: "nearest" });
    }
  };
  return html("form", { class: "stack", onsubmit }, children, trouble);
}

export const textBox = (attributes) => html("input", { type: "text", autocomplete: "off", ...attributes });
export const codeBox = (attributes) =>
  textBox({ autocapitalize: "off", spellcheck: "false", autocorrect: "off", ...attributes });
export const submit = (label, attributes) => html("button", { class: "primary", ...attributes }, label);
