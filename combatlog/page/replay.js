// A fight's replay inside another page, from data that came with it.

import { fill, html, section } from "./dom.js";
import { disputeNote, explanationPage } from "./explanation.js";
import { openSheet } from "./sheet.js";
import { Stage } from "./stage.js";
import { patched, Story } from "./story.js";

function mount(host) {
  const root = host.attachShadow({ mode: "open" });
  const { messages, explanations, picture } = JSON.parse(host.querySelector("script[type='application/json']").text);
  const story = new Story();
  for (const message of messages) story.add(message);
  story.disputes = Object.values(explanations).flatMap(({ disputes }) => disputes);

  function explain({ n, about }) {
    stage.go(n);
    const action = n in explanations ? n : about;
    const explanation = explanations[action];
    if (!explanation) return;
    const { title, disputes, board } = explanation;
    const controls =
      disputes.length > 0 &&
      section(
        "Disputes",
        disputes.map((dispute) => disputeNote(dispute)),
      );
    const before = story.viewAt(action - 1);
    const page = explanationPage({ ...explanation, board: patched(before, board) }, { picture, controls });
    fill(openSheet(frame, `#${action} ${title}`, "wide").body, page);
  }

  const stage = Object.assign(new Stage(story, { explain, embedded: true }), { picture });
  const frame = html("div", { class: "table embedded" }, stage.node);
  root.append(host.querySelector("template").content, frame);
  host.addEventListener("explain", ({ detail }) => story.message(detail) && explain(story.message(detail)));
  stage.go(1);
}

export function mountAll() {
  for (const host of document.querySelectorAll(".combatlog-replay")) if (!host.shadowRoot) mount(host);
}
