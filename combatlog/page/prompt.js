// The game master's command box. It takes any typed line, and shows an amendment before making it.

import { html } from "./dom.js";
import { codeBox, form } from "./forms.js";
import { iconButton } from "./icons.js";
import { review } from "./review.js";

const RETHINKS = /^(ask\s+)?(amend|correct|void|insert|rule)\b/i;

export function commandBox(table) {
  const history = [];
  let recalled = 0;

  function onkeydown(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(history.length, recalled + step));
    input.value = history[recalled] ?? "";
  }

  async function run() {
    const [line, expect, { realDice }] = [input.value.trim(), table.story.cursor, table];
    if (!line) return;
    if (history.at(-1) !== line) history.push(line);
    recalled = history.length;
    const clear = () => {
      if (input.value.trim() === line) input.value = "";
      table.stage.go(Infinity);
    };
    // A typed line can't carry `ask` apart from its words, so for real dice it is first turned into a command.
    const preview = (realDice || RETHINKS.test(line)) && (await table.wire.preview({ line }).catch(() => null));
    if (preview?.preview === "amendment") return review(table, preview, expect, clear);
    const rolls = realDice && (preview?.preview === "attack" || preview?.rolls);
    if (await table.orders.send(rolls ? preview.command : { line }, { expect, realDice: rolls })) clear();
  }

  const input = codeBox({
    "aria-label": "Command",
    placeholder: "Type a command, such as heal doc 5",
    enterkeyhint: "send",
    onkeydown,
  });
  const send = iconButton("send", "Do the command", null, { type: "submit" });
  return { input, node: html("div", { class: "prompt" }, form(run, html("div", { class: "inline" }, input, send))) };
}
