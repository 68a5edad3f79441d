// Asking the server why: an action's explanation, a creature's history, and the disputes so far.

import { disputeControls } from "./disputes.js";
import { button, fill, html } from "./dom.js";
import { accountPage, disputeNote, explanationPage } from "./explanation.js";
import { openSheet, problem } from "./sheet.js";
import { nameOf } from "./words.js";

const titleOf = (story, n) => `#${n} ${story.message(n)?.lines[0]?.text ?? ""}`;

/** The action behind a message: the undo of an amendment is about that amendment's action. */
export function subject(story, { n, about, events }) {
  const inserts = events.some(({ how }) => how === "insert");
  return about && about < n && !inserts ? subject(story, story.message(about) ?? { n: about, events: [] }) : n;
}

export async function explain(table, n) {
  const sheet = openSheet(table.root, titleOf(table.story, n), "wide");
  let shown = null;
  // Someone else may dispute, rule or amend while it is open. What this viewer is typing must not be lost to that.
  const typing = () => [...sheet.querySelectorAll("input")].some((box) => box.value || box.matches(":focus"));
  sheet.refresh = () => draw(typing).catch(() => null);
  const draw = async (held) => {
    const explanation = await table.wire.get(`explanations/${n}`);
    if (held && (held() || JSON.stringify(explanation) === shown)) return;
    shown = JSON.stringify(explanation);
    const controls = disputeControls(table, explanation, sheet, draw);
    sheet.heading.textContent = `#${explanation.action} ${explanation.title}`;
    fill(sheet.body, explanationPage(explanation, { picture: table.stage.picture, controls }));
  };
  await draw().catch((error) => fill(sheet.body, problem(error)));
}

export async function account(table, id) {
  const sheet = openSheet(table.root, `${nameOf(table.stage.view, id)}, change by change`);
  const page = (found) => accountPage(found, (n) => explain(table, n));
  fill(sheet.body, await table.wire.get(`accounts/${encodeURIComponent(id)}`).then(page, problem));
}

export function listDisputes(table) {
  const sheet = openSheet(table.root, "Disputes");
  const note = (dispute) => {
    const look = () => {
      sheet.close();
      explain(table, dispute.action);
    };
    return disputeNote(dispute, button(titleOf(table.story, dispute.action), look, { class: "link" }));
  };
  const openFirst = [...table.story.disputes].reverse().sort((a, b) => (b.outcome === "open") - (a.outcome === "open"));
  fill(sheet.body, html("div", null, openFirst.length ? openFirst.map(note) : "Nothing has been disputed."));
}
