// The way in: a token from the link, or a screen that says how to get one.

import { fill, html } from "./dom.js";
import { recall, remember } from "./memory.js";
import { Table } from "./table.js";
import { Wire } from "./wire.js";

const root = document.querySelector(".table");
const ASK = "Ask your game master for your link or QR code. The terminal that runs the table prints one for everyone.";

const emblem = html("img", { src: "page/icon.svg", alt: "", width: 72, height: 72 });

function gate(title, text) {
  fill(root, html("div", { class: "gate", role: "status" }, emblem, html("h1", null, title), html("p", null, text)));
}

function enter(token) {
  function shutOut() {
    table.close();
    gate("This link no longer works", `It was revoked, or belongs to another table. ${ASK}`);
  }
  function waiting(state, cursor) {
    if (state === "behind" && cursor) gate("Catching up", `Reading the log, now at #${cursor}.`);
    if (state === "offline")
      gate("The table can't be reached", "Check that you are on its network. This page keeps trying.");
  }
  const table = new Table(root, new Wire(encodeURIComponent(token), shutOut), waiting);
  table.feed.follow();
}

const given = new URLSearchParams(location.hash.slice(1)).get("token");
// Out of the address bar, where a shared screen would show it.
if (given && remember("token", given)) history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());

const token = given || recall("token");
if (token) enter(token);
else gate("You need your own link", ASK);
