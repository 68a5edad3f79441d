// The live table: the stage, kept up with the feed, with this viewer's controls around it.

import { LONG, readBacklog } from "./backlog.js";
import { cardButtons, doorButton } from "./buttons.js";
import { Dock } from "./dock.js";
import { fill, html } from "./dom.js";
import { Feed } from "./feed.js";
import { iconButton } from "./icons.js";
import { explain, subject } from "./inquiry.js";
import { recall, remember } from "./memory.js";
import { Orders } from "./orders.js";
import { commandBox } from "./prompt.js";
import { problem } from "./sheet.js";
import { Stage } from "./stage.js";
import { Story } from "./story.js";
import { Toolbar } from "./toolbar.js";

const OFFLINE = "Offline. The page will catch up by itself.";

export class Table {
  story = new Story();
  state = "behind";
  me = null;
  deals = false; // Whether the game master may deal each round's order.
  #backlog = null;
  #realDice = recall("dice") === "real";
  #notice = html("p", { class: "notice", hidden: true }, OFFLINE);
  #toast = html("div", { class: "toast" });
  #crier = html("div", { class: "unseen-text", "aria-live": "polite" });
  #frame = null;
  #disputesAsked = 0;

  /** `waiting(state, cursor)` is told how the connection stands until there is a fight to show. */
  constructor(root, wire, waiting) {
    Object.assign(this, { root, wire, waiting });
    this.orders = new Orders(this);
    this.dock = new Dock(this);
    this.toolbar = new Toolbar(this);
    this.stage = new Stage(this.story, {
      explain: (message) => explain(this, subject(this.story, message)),
      picked: (place) => this.dock.pick(place),
      overlay: () => this.dock.plan?.scene,
      shown: () => this.dock.show(),
      cardButtons: (id) => cardButtons(this, id),
      placeButtons: (place) => doorButton(this, place),
    });
    this.stage.header.append(this.toolbar.node);
    this.stage.board.node.after(this.dock.node);
    this.stage.node.append(this.#notice, this.#toast, this.#crier);
    this.feed = new Feed(wire, {
      cursor: () => this.story.cursor,
      time: () => this.story.message(this.story.cursor)?.time,
      connected: () => this.#greet(),
      took: (messages) => this.took(messages),
      restart: () => this.#tell(new Story()),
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
    if (!this.story.cursor) await this.#skipAhead();
  }

  async #skipAhead() {
    // Without it, the feed gets there all the same.
    const [cursor, view] = await this.wire.state().catch(() => [0]);
    if (cursor < LONG || this.closed) return;
    this.#tell(new Story(cursor, view));
    this.#backlog = readBacklog(this.wire, this.story, (whole) => {
      this.#tell(whole);
      this.#redraw();
    });
  }

  #tell(story) {
    this.#backlog?.stop();
    this.story = this.stage.story = story;
  }

  /** The page knows no ruleset, so the schema says whether this one has the command. */
  async #fetchVerbs() {
    this.schema ??= await this.wire.get("schema.json").catch(() => null);
    this.deals = Boolean(this.schema?.$defs[`${this.story.view.ruleset}.deal`]);
    this.#redraw();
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
    for (const sheet of this.root.querySelectorAll("dialog")) sheet.refresh?.();
    this.#redraw();
  }

  #became(state) {
    if (state === this.state) return;
    this.state = state;
    if (state === "live") this.#fetchDisputes();
    if (state === "live" && this.me.gm) this.#fetchVerbs();
    if (state === "live" && this.dock.plan?.error) this.dock.plan.refresh();
    this.#redraw();
  }

  took(messages) {
    const { turn } = this.story.view;
    const fresh = messages.filter((message) => this.story.add(message));
    if (!fresh.length) return;
    if (this.online) {
      this.announce(
        fresh
          .at(-1)
          .lines.map(({ text }) => text)
          .join(". "),
      );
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
      if (!this.online || !this.story.cursor) return this.waiting(this.state, this.story.cursor);
      fill(this.root, this.stage.node);
    }
    this.#notice.hidden = this.state !== "offline";
    this.toolbar.show();
    this.stage.show();
  }

  /** Whoever has just acted wants to see what came of it. */
  showLatest() {
    this.stage.go(Infinity);
    this.stage.log.catchUp();
  }

  /** For a screen reader. */
  announce(text) {
    this.#crier.textContent = text;
  }

  close() {
    this.closed = true;
    this.feed.stop();
    this.#backlog?.stop();
  }

  /** Do a command, with real dice if they are chosen. Gives its message, or shows why there is none. */
  async act(command, options) {
    fill(this.#toast);
    try {
      const realDice = this.realDice && !["undo", "redo"].includes(command.do);
      const message = await this.orders.send(command, { realDice, ...options });
      if (message) this.showLatest();
      return message;
    } catch (error) {
      if (error.status === 403) this.#checkSettings();
      // It may have been done, so the same button must not stand ready to do it again.
      if (error.status === 0) this.dock.cancel();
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
