// The bar under the board: who is acting, their weapons and deeds, and the plan in hand.

import { aiming } from "./aiming.js";
import { button, check, fill, html } from "./dom.js";
import { icon } from "./icons.js";
import { chooseOrder, isLastTurn } from "./order.js";
import { isMapless, listed } from "./places.js";
import { Plan } from "./plan.js";
import { cardOf, looks, portrait } from "./tokens.js";
import { capital, nameOf } from "./words.js";

// These can wait. Any other deed is a chance that soon passes, so it has a row where it can't be missed.
const isChore = ({ command }) => ["reload", "stand"].includes(command.do);
const isChance = (deed) => !isChore(deed);

export class Dock {
  node = html("section", { class: "dock", "aria-label": "Actions", tabindex: -1 });
  plan = null;
  #keyed = null; // The last place chosen, with the aim that came of it.
  #chosen = null; // { id, turn }: someone picked to act out of turn, for as long as that turn lasts.

  constructor(table) {
    this.table = table;
  }

  get #view() {
    return this.table.story.view;
  }

  mayActFor(id) {
    return Boolean(cardOf(this.#view, id).arms) && !this.#view.finished;
  }

  get actor() {
    const view = this.#view;
    if (this.#chosen?.turn !== view.turn) this.#chosen = null;
    const standing = listed(view).filter(({ id }) => !cardOf(view, id).out);
    const candidates = [this.#chosen?.id, view.turn, ...[...standing, ...listed(view)].map(({ id }) => id)];
    return candidates.find((id) => id && this.mayActFor(id));
  }

  actAs(id) {
    this.#chosen = { id, turn: this.#view.turn };
    this.table.stage.go(Infinity);
  }

  deeds(id, wanted = () => true, prefix = "") {
    const perform = (command, event) => {
      if (command.do !== "move" || command.to) return this.table.act(command);
      // A move that is offered out of turn still needs its tile.
      this.#chosen = { id, turn: this.#view.turn };
      return this.#begin(null, event);
    };
    const deed = ({ label, command }) =>
      button(prefix + capital(label), (event) => perform(command, event), {
        "data-key": `${id} ${label}`,
        disabled: !this.table.online,
      });
    return (cardOf(this.#view, id).deeds ?? []).filter(wanted).map(deed);
  }

  /** The actor's chances, and the first of each other creature that this turn has touched, such as its Soak. */
  #chances(actor) {
    const [{ story }, touched] = [this.table, new Set()];
    for (let n = story.cursor; n > story.missing; n--) {
      const { events } = story.message(n);
      for (const { target } of events) touched.add(target);
      if (events.some(({ type }) => type === "TurnEnded")) break;
    }
    const others = listed(this.#view).filter(({ id }) => id !== actor && touched.has(id));
    return [
      ...this.deeds(actor, isChance),
      ...others.flatMap(({ id, name }) => this.deeds(id, isChance, `${name}: `).slice(0, 1)),
    ];
  }

  /** A tap on the board. Whether a plan took it. */
  pick(place) {
    if (!this.plan) return false;
    const before = JSON.stringify(this.plan.aim);
    // Enter on the place already chosen confirms it.
    const ready = this.#ready && place.keyed && this.#keyed === JSON.stringify([place, before]);
    if (ready && !this.plan.aim.targets) this.#confirm();
    else this.plan.pick(place);
    this.#keyed = JSON.stringify([place, JSON.stringify(this.plan?.aim)]);
    return true;
  }

  cancel() {
    if (!this.plan) return;
    const key = `arm ${this.plan.arm?.id}`;
    this.plan = null;
    this.#changed();
    (this.node.querySelector(`[data-key="${CSS.escape(key)}"]:enabled`) ?? this.node).focus({ preventScroll: true });
  }

  get #ready() {
    return this.plan?.cursor != null && this.table.online;
  }

  #changed() {
    this.show();
    this.table.stage.showBoard();
    if (this.plan?.cursor) this.table.announce(this.node.querySelector(".forecast").innerText);
  }

  #begin(arm, { detail }) {
    if (this.plan && this.plan.arm?.id === arm?.id) return this.cancel();
    const plan = (this.plan = new Plan(this.table, this.actor, arm, () => this.plan === plan && this.#changed()));
    plan.refresh();
    // A click with no `detail` came from the keyboard, whose next stop is the board.
    if (!detail) this.table.stage.board.focus();
  }

  async #confirm() {
    const { plan } = this;
    plan.sent = true;
    const done = await this.table.act(plan.command, { expect: plan.cursor });
    plan.sent = false;
    if (done && this.plan === plan) this.cancel();
    else this.show();
  }

  show() {
    const { table, actor } = this;
    const view = this.#view;
    if (this.plan && (this.plan.by !== actor || this.plan.turn !== view.turn || !table.stage.live)) this.plan = null;
    if (this.plan && !this.plan.sent && this.plan.seen !== table.story.cursor) return this.plan.refresh();
    table.stage.node.classList.toggle("aiming", Boolean(this.plan));
    this.node.classList.toggle("moving", Boolean(this.plan) && !this.plan.arm);
    this.node.classList.toggle("yours", Boolean(actor) && view.turn === actor && table.stage.live);
    if (!table.stage.live) return this.#say("Looking back. Go to Latest to act.");
    if (view.finished) return this.#say("The fight is over. Its record stays here to read.");
    if (!actor) return this.#say(view.turn ? `It is ${nameOf(view, view.turn)}'s turn.` : "Watching.");
    const plan = { gm: table.me.gm, ready: this.#ready, confirm: () => this.#confirm(), cancel: () => this.cancel() };
    fill(this.node, this.#bar(actor), this.plan && aiming(this.plan, view, { ...plan, last: this.#diceChoice() }));
  }

  #may(actor) {
    return this.table.me.gm || this.#view.turn === actor;
  }

  #say(text) {
    fill(this.node, html("p", { class: "hint aside" }, text));
  }

  #diceChoice() {
    const { table } = this;
    return table.mayRoll && check("Real dice", table.realDice, (real) => (table.realDice = real));
  }

  #bar(actor) {
    const view = this.#view;
    const [{ arms, budget }, turn, { online }] = [cardOf(view, actor), view.turn === actor, this.table];
    const choice = (arm, symbol, label) =>
      button([icon(symbol), label], (event) => this.#begin(arm, event), {
        "data-key": `arm ${arm?.id}`,
        "aria-pressed": String(Boolean(this.plan) && this.plan.arm?.id === arm?.id),
        title: arm?.text,
        disabled: !online,
      });
    const waiting = view.turn ? `waiting for ${nameOf(view, view.turn)}` : "waiting";
    const status = turn ? [!this.table.me.gm && "your turn", budget] : [this.table.me.gm ? "out of turn" : waiting];
    // A double click must not end two turns.
    const endTurn = ({ detail }) => detail < 2 && this.table.act({ do: "end_turn" });
    const end = { class: "end", "data-key": "end", disabled: !online };
    const choices = [
      this.#may(actor) && !isMapless(view) && choice(null, "move", "Move"),
      this.#may(actor) && arms.map((arm) => choice(arm, "aim", arm.name)),
      !this.plan && this.deeds(actor, isChore),
    ];
    const chances = this.plan ? [] : this.#chances(actor);
    const deal = { "data-key": "deal", title: "End the round, and give the next one its order", disabled: !online };
    const deals = this.table.deals && turn && !this.plan && isLastTurn(view);
    return html(
      "div",
      { class: "bar" },
      html(
        "div",
        { class: "actor" },
        portrait(looks(view)(view.creatures[actor])),
        html("p", null, html("b", null, nameOf(view, actor)), html("small", null, status.filter(Boolean).join(" · "))),
        !this.plan && this.#diceChoice(),
        deals && button("Deal", () => chooseOrder(this.table, "deal"), deal),
        !this.plan && turn && button("End turn", endTurn, end),
        !turn && this.mayActFor(view.turn) && button(`Back to ${nameOf(view, view.turn)}`, () => this.actAs(view.turn)),
      ),
      html("div", { class: "row choices", "data-scroll": `choices ${actor}` }, choices),
      chances.length > 0 && html("div", { class: "row choices fleeting", "data-scroll": "chances" }, chances),
    );
  }
}
