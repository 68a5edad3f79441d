// The game master's sheet for the turn order: tap the creatures as their cards or rolls are called out.

import { inOrder } from "./cards.js";
import { button, fill, html } from "./dom.js";
import { form, submit } from "./forms.js";
import { badge } from "./icons.js";
import { hint, openSheet } from "./sheet.js";
import { cardOf, looks, portrait } from "./tokens.js";

const WAYS = { order: ["Turn order", "Set the order"], deal: ["Deal the next round", "Start the round"] };

const standing = (view) => inOrder(view).filter(({ id }) => !cardOf(view, id).out);

/** Whether nobody still in the fight comes after whoever is acting. */
export function isLastTurn(view) {
  const later = inOrder(view).slice(inOrder(view).findIndex(({ id }) => id === view.turn) + 1);
  return later.every(({ id }) => cardOf(view, id).out);
}

/** `verb` is "order", for this round, or "deal", which ends it and starts the next. */
export function chooseOrder(table, verb) {
  const { view } = table.story;
  const sheet = openSheet(table.root, WAYS[verb][0]);
  const [list, go] = [html("div", { class: "lineup" }), submit(WAYS[verb][1])];
  let creatures = [];

  function draw() {
    const choice = (creature) => {
      const { id, name } = creature;
      const place = creatures.indexOf(id) + 1;
      const toggle = () => {
        creatures = place ? creatures.filter((each) => each !== id) : [...creatures, id];
        draw();
      };
      const label = [portrait(looks(view)(creature)), html("span", null, name), place > 0 && badge("now", place)];
      return button(label, toggle, { "aria-pressed": String(place > 0), "data-key": id });
    };
    fill(list, standing(view).map(choice));
    go.disabled = !creatures.length;
  }

  async function send() {
    // Others may go on acting while the cards are read out, but a round that has begun must not be dealt away.
    if (table.story.view.round !== view.round) throw new Error("A new round has begun. Close this, and look again.");
    if (await table.orders.send({ do: verb, creatures }, { realDice: table.realDice })) sheet.close();
  }

  draw();
  fill(
    sheet.body,
    hint("Tap them from first to last. Any that you leave out follow, as they are."),
    form(send, list, go),
  );
}
