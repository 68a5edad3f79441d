// The top bar's controls: the connection, disputes, undo and redo, and the table's menu.

import { pairs } from "./cards.js";
import { button, check, fill, html, section } from "./dom.js";
import { form, submit } from "./forms.js";
import { icon, iconButton } from "./icons.js";
import { listDisputes } from "./inquiry.js";
import { chooseOrder } from "./order.js";
import { openSheet, problem } from "./sheet.js";

const STATES = { live: "Live", behind: "Catching up", offline: "Offline" };
const KEYS = [
  ["Tab", "Moves between the controls"],
  ["Arrows", "On the board, move the cursor; with Shift, five tiles"],
  ["Enter", "Chooses the place under the cursor; again, confirms"],
  ["+ − 0", "Zoom the board, and frame the action"],
  ["[ ]", "Step back and forward in time"],
  ["Esc", "Cancels"],
];

function finish(table) {
  const sheet = openSheet(table.root, "Finish the fight?");
  const send = async () => (await table.orders.send({ do: "finish" })) && sheet.close();
  const cancel = button("Cancel", () => sheet.close());
  fill(
    sheet.body,
    html(
      "p",
      null,
      "This can't be undone. It closes the log and publishes the dice secret, so the rolls can be audited.",
    ),
    form(send, html("div", { class: "row" }, cancel, submit("Finish the fight"))),
  );
}

function tableMenu(table) {
  const { me, wire } = table;
  const sheet = openSheet(table.root, "This table");
  const trouble = html("div");
  const attempt = (work) => (value) => work(value).catch((error) => fill(trouble, problem(error)));
  const allow = attempt(async (own_dice) => Object.assign(me, await wire.send("PUT", "settings", { own_dice })));
  const download = attempt(async () => {
    const href = URL.createObjectURL(await wire.blob("export"));
    html("a", { href, download: `${table.story.view.name || "fight"}.jsonl` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  fill(
    sheet.body,
    html("p", null, "You are here as ", html("b", null, me.gm ? "the game master" : me.viewer), "."),
    me.gm && check("Players may enter their own dice", me.own_dice, allow),
    html(
      "div",
      { class: "row" },
      button("Disputes", () => (sheet.close(), listDisputes(table))),
      button(me.gm ? "Download the log" : "Download your record", download),
      me.gm &&
        !table.story.view.finished && [
          button("Turn order", () => (sheet.close(), chooseOrder(table, "order"))),
          button("Finish…", () => (sheet.close(), finish(table))),
        ],
    ),
    trouble,
    section("Keys", pairs(me.gm ? [...KEYS, ["/", "Goes to the command box"]] : KEYS)),
  );
}

export class Toolbar {
  #status = html("span", { class: "connection", role: "status" });
  #buttons = html("div", { class: "row" });
  node = html("div", { class: "tools" }, this.#status, this.#buttons);

  constructor(table) {
    this.table = table;
  }

  show() {
    const { table } = this;
    if (this.#status.dataset.state !== table.state) {
      this.#status.dataset.state = table.state;
      fill(this.#status, html("span", null, STATES[table.state]));
    }
    const open = table.story.disputes.filter(({ outcome }) => outcome === "open").length;
    const flag = { class: "flagged", "aria-label": `Open disputes: ${open}`, "data-key": "disputes" };
    const disabled = !table.online || table.story.view.finished;
    const step = (verb, label) =>
      iconButton(verb, label, () => table.act({ do: verb }), { "data-key": verb, disabled });
    fill(
      this.#buttons,
      open > 0 && button([icon("flag"), open], () => listDisputes(table), flag),
      table.me.gm && [step("undo", "Undo"), step("redo", "Redo")],
      button(
        [icon("more"), html("span", { class: "viewer" }, table.me.gm ? "Game master" : table.me.viewer)],
        () => tableMenu(table),
        {
          class: "seat",
          "aria-label": "Table menu",
          "data-key": "menu",
        },
      ),
    );
  }
}
