// What the live table adds to an open card, and to a door on the board.

import { button } from "./dom.js";
import { account } from "./inquiry.js";
import { entry } from "./words.js";

export function cardButtons(table, id) {
  const { dock, stage } = table;
  const acts = stage.live && dock.mayActFor(id);
  const { hidden, disclosed, player } = stage.view.creatures[id];
  const say = (label, verb, key) => button(label, () => table.act({ do: verb, target: id }), { "data-key": key });
  return [
    button("History", () => account(table, id), { "data-key": "history" }),
    acts && dock.actor !== id && [button("Act as", () => dock.actAs(id)), dock.deeds(id)],
    acts &&
      table.me.gm && [
        hidden ? say("Reveal", "reveal", "sight") : say("Hide", "hide", "sight"),
        !player &&
          (disclosed ? say("Withhold figures", "withhold", "sheet") : say("Show figures", "disclose", "sheet")),
      ],
  ];
}

export function doorButton(table, { cover }) {
  const { actor } = table.dock;
  const door = actor && table.stage.live && cover && entry(table.story.view.cover, cover.id)?.door;
  const [verb, label] = door === "open" ? ["close", "Close it"] : ["open", "Open it"];
  const swing = () => table.act({ do: verb, target: cover.id, ...(!table.me.gm && { by: actor }) });
  return door && button(label, swing, { "data-key": "door" });
}
