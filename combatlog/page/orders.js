// Sending a command exactly once, and only against the fight that its sender saw.

import { askDie } from "./dice.js";
import { pause, Trouble } from "./wire.js";

const RETRIES = [400, 1200];
const MOVED_ON = "The fight moved on before that arrived, so it was not done. Look, and try again.";
const UNHEARD = "The table can't be reached. Once it is back, the log will show whether that was done.";

const newKey = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join("-");

export class Orders {
  busy = false;
  #unanswered = null; // { body, key }: sent, but perhaps not done.

  constructor(table) {
    this.table = table;
  }

  /**
   * Gives the message that it made, or undefined if it was called off. Throws the server's refusal.
   * `expect` is the cursor that the sender saw, or null if that makes no difference.
   */
  async send(command, { expect = this.table.story.cursor, realDice = false } = {}) {
    if (this.busy) return undefined;
    this.busy = true;
    try {
      let next = realDice ? { ...command, ask: true } : command;
      while (next) {
        try {
          return await this.#post(next, expect);
        } catch (error) {
          if (error.error !== "DiceNeeded") throw error;
          next = await askDie(this.table.root, error);
        }
      }
      return undefined;
    } finally {
      this.busy = false;
    }
  }

  /** A dispute opened while someone rolls their dice changes nothing that they relied on. */
  #pastTalk(expect) {
    while (["dispute", "ruling"].includes(this.table.story.message(expect + 1)?.kind)) expect += 1;
    return expect;
  }

  async #post(command, expect) {
    const body = JSON.stringify(command);
    // The same again is a retry, unless the fight has moved since: then it is a new deed, such as the next `end`.
    const retry = this.#unanswered?.body === body && this.#unanswered.expect === expect;
    const key = retry ? this.#unanswered.key : newKey();
    this.#unanswered = { body, expect, key };
    for (let attempt = 0; ; attempt++) {
      try {
        const sent = expect === null ? command : { ...command, expect: this.#pastTalk(expect) };
        const message = await this.table.wire.send("POST", "commands", sent, { "Idempotency-Key": key });
        this.#unanswered = null;
        if (message) this.table.took([message]);
        return message ?? {}; // It is done, though there was nothing to tell this viewer.
      } catch (error) {
        if (error.status === 409) throw new Trouble(409, { message: MOVED_ON });
        if (![0, 429, 502, 503, 504].includes(error.status)) throw error;
        if (attempt < RETRIES.length) await pause(RETRIES[attempt]);
        else if (error.status) throw error;
        else {
          this.table.feed.retry();
          throw new Trouble(0, { message: UNHEARD });
        }
      }
    }
  }
}
