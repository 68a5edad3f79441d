// The live table: the stage, kept up with the feed, with this viewer's controls around it.

import { disputeControls } from "./disputes.js";
import { Dock } from "./dock.js";
import { button, fill, html } from "./dom.js";
import { accountPage, explanationPage } from "./explanation.js";
import { Feed } from "./feed.js";
import { iconButton } from "./icons.js";
import { recall, remember } from "./memory.js";
import { Orders } from "./orders.js";
import { commandBox } from "./prompt.js";
import { openSheet, problem } from "./sheet.js";
import { Stage } from "./stage.js";
import { Story } from "./story.js";
import { Toolbar } from "./toolbar.js";
import { entry, nameOf } from "./words.js";

const OFFLINE = "Offline. This is the fight as it last stood, and it will catch up by itself.";

export class Table {
  story = new Story();
  state = "behind";
  me = null;
  #realDice = recall("dice") === "real";
  #notice = html("p", { class: "notice", hidden: true }, OFFLINE);
  #toast = html("div", { class: "toast" });
  #crier = html("div", { class: "unseen-text", "aria-live": "polite" });
  #frame = null;
  #disputesAsked = 0;

  /** `waiting(state)` is told how the connection stands until there is a fight to show. */
  constructor(root, wire, waiting) {
    Object.assign(this, { root, wire, waiting });
    this.orders = new Orders(this);
    this.dock = new Dock(this);
    this.toolbar = new Toolbar(this);
    this.stage = new Stage(this.story, {
      explain: ({ n, kind, about }) => this.explain(["setup", "action"].includes(kind) ? n : this.#subject(about ?? n)),
      picked: (place) => this.dock.pick(place),
      overlay: () => this.dock.plan?.scene,
      shown: () => this.dock.show(),
      cardButtons: (id) => this.#cardButtons(id),
      placeButtons: (place) => this.#doorButton(place),
    });
    this.stage.header.append(this.toolbar.node);
    this.stage.board.node.after(this.dock.node);
    this.stage.node.append(this.#notice, this.#toast, this.#crier);
    this.feed = new Feed(wire, {
      cursor: () => this.story.cursor,
      connected: () => this.#greet(),
      took: (messages) => this.took(messages),
      restart: () => (this.story = this.stage.story = new Story()),
      became: (state) => this.#became(state),
    });
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  get online() {
    return this.state === "live";
  }

  get mayRoll() {
    return this.me.gm || this.me.own_dice;
  }

  get realDice() {
    return this.#realDice && this.mayRoll;
  }

  set realDice(real) {
    this.#realDice = real;
    remember("dice", real ? "real" : "engine");
  }

  async #greet() {
    this.me = await this.wire.get("me");
    if (this.me.gm && !this.prompt) this.stage.side.append((this.prompt = commandBox(this)).node);
    if (this.me.picture && !this.stage.picture) this.#fetchPicture();
  }

  async #fetchPicture() {
    // The board does without it until the next connection.
    const picture = await this.wire.blob("picture").catch(() => null);
    if (picture) this.stage.picture = URL.createObjectURL(picture);
    this.#redraw();
  }

  /** The feed doesn't carry the table's settings, so they are asked for again when they come to matter. */
  async #checkSettings() {
    this.me = await this.wire.get("me").catch(() => this.me);
    this.#redraw();
  }

  async #fetchDisputes() {
    const asked = ++this.#disputesAsked;
    const disputes = await this.wire.get("disputes").catch(() => null);
    if (disputes && asked === this.#disputesAsked) this.story.disputes = disputes;
    this.#redraw();
  }

  #became(state) {
    if (state === this.state) return;
    this.state = state;
    if (state === "live") this.#fetchDisputes();
    if (state === "live" && this.dock.plan?.error) this.dock.plan.refresh();
    this.#redraw();
  }

  took(messages) {
    const { turn } = this.story.view;
    const fresh = messages.filter((message) => this.story.add(message));
    if (!fresh.length) return;
    if (this.online) {
      this.#crier.textContent = fresh
        .at(-1)
        .lines.map(({ text }) => text)
        .join(". ");
      if (fresh.some(({ kind }) => kind !== "action")) this.#fetchDisputes();
      if (!this.me.gm && turn !== this.story.view.turn && this.dock.mayActFor(this.story.view.turn))
        this.#checkSettings();
    }
    this.#redraw();
  }

  #redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
    // A tab in the background draws no frames, and that is where its title matters.
    const { turn, name } = this.story.view;
    const yours = this.me && !this.me.gm && turn && this.dock.mayActFor(turn);
    document.title = `${yours ? "Your turn · " : ""}${name || "combatlog"}`;
  }

  #draw() {
    if (this.closed) return;
    if (!this.stage.node.isConnected) {
      if (!this.online || !this.story.cursor) return this.waiting(this.state);
      fill(this.root, this.stage.node);
    }
    this.#notice.hidden = this.state !== "offline";
    this.toolbar.show();
    this.stage.show();
  }

  close() {
    this.closed = true;
    this.feed.stop();
  }

  /** Do a command, with real dice if they are chosen. Gives its message, or shows why there is none. */
  async act(command, options) {
    fill(this.#toast);
    try {
      const realDice = this.realDice && !["undo", "redo"].includes(command.do);
      const message = await this.orders.send(command, { realDice, ...options });
      if (message) this.stage.go(Infinity);
      return message;
    } catch (error) {
      if (error.status === 403) this.#checkSettings();
      const told = problem(error);
      fill(
        this.#toast,
        told,
        iconButton("close", "Dismiss", () => fill(this.#toast)),
      );
      setTimeout(() => told.isConnected && fill(this.#toast), 12_000);
      return undefined;
    }
  }

  /** The action behind a message: the undo of an amendment is about that amendment's action. */
  #subject(n) {
    const { kind, about, events } = this.story.message(n);
    const inserts = events.some(({ how }) => how === "insert");
    return kind === "action" || inserts || !about || about >= n ? n : this.#subject(about);
  }

  async explain(n) {
    const sheet = openSheet(this.root, `#${n} ${this.story.message(n)?.lines[0]?.text ?? ""}`, "wide");
    const draw = async () => {
      const explanation = await this.wire.get(`explanations/${n}`);
      const controls = disputeControls(this, explanation, sheet, draw);
      sheet.heading.textContent = `#${n} ${explanation.title}`;
      const around = { cards: this.story.viewAt(n - 1).cards, picture: this.stage.picture, controls };
      fill(sheet.body, explanationPage(explanation, around));
    };
    await draw().catch((error) => fill(sheet.body, problem(error)));
  }

  async #account(id) {
    const sheet = openSheet(this.root, `${nameOf(this.stage.view, id)}, change by change`);
    const page = (account) => accountPage(account, (n) => this.explain(n));
    fill(sheet.body, await this.wire.get(`accounts/${encodeURIComponent(id)}`).then(page, problem));
  }

  #cardButtons(id) {
    const { dock } = this;
    const other = this.stage.live && dock.mayActFor(id) && dock.actor !== id;
    return [
      button("History", () => this.#account(id), { "data-key": `history ${id}` }),
      other && [button("Act as", () => dock.actAs(id)), dock.deeds(id)],
    ];
  }

  #doorButton({ cover }) {
    const { actor } = this.dock;
    const door = actor && this.stage.live && cover && entry(this.story.view.cover, cover.id)?.door;
    const [verb, label] = door === "open" ? ["close", "Close it"] : ["open", "Open it"];
    const swing = () => this.act({ do: verb, target: cover.id, ...(!this.me.gm && { by: actor }) });
    return door && button(label, swing, { "data-key": "door" });
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || !this.stage.node.isConnected || this.root.querySelector("dialog")) return;
    if (event.key === "Escape") return this.dock.cancel();
    if (event.target.matches("input[type='text'], select")) return;
    if (event.key === "/" && this.prompt) {
      this.stage.turnTo("Log");
      this.prompt.input.focus();
    } else if (event.key === "[" || event.key === "]")
      this.stage.go(this.stage.message.n + (event.key === "[" ? -1 : 1));
    else return;
    event.preventDefault();
  }
}
