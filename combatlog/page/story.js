// Every message so far, and the view after any of them.

const STRIDE = 64; // A view is kept for every so many messages, and the rest are patched from it.

const isTable = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

/**
 * JSON Merge Patch. What it leaves alone keeps its identity, which is how the board knows not to redraw it.
 * `drafts` are copies that nobody has been shown yet, so a run of patches copies a table of 5,000 walls only once.
 */
export function patched(target, patch, drafts = new Set()) {
  if (!isTable(patch)) return patch;
  const result = drafts.has(target) ? target : Object.assign(Object.create(null), isTable(target) ? target : null);
  drafts.add(result);
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = patched(result[key], value, drafts);
  }
  return result;
}

export class Story {
  messages = [];
  rounds = []; // { round, n }: where each begins.
  disputes = [];
  #view;
  #drafts = new Set();
  #kept = [{}];
  #undone = new Set();
  #amendments = new Map(); // By action: { by, fate }.

  /** It may start from the `view` after `missing` messages. Then it has only the present, and what follows. */
  constructor(missing = 0, view = {}) {
    this.missing = this.messages.length = missing;
    this.#view = view;
    if (missing) this.rounds.push({ round: view.round, n: missing });
  }

  get cursor() {
    return this.messages.length;
  }

  get view() {
    this.#drafts.clear();
    return this.#view;
  }

  message(n) {
    return this.messages[n - 1];
  }

  /** Take the next message. One that is already here, or that would leave a gap, is ignored. */
  add(message) {
    if (message.n !== this.cursor + 1) return false;
    this.messages.push(message);
    const { round } = (this.#view = patched(this.#view, message.changes, this.#drafts));
    if (this.cursor % STRIDE === 0) this.#kept.push(this.view);
    // An undo can take a round back, and then it begins again.
    while (this.rounds.at(-1)?.round > round) this.rounds.pop();
    if (this.rounds.at(-1)?.round !== round) this.rounds.push({ round, n: message.n });
    if (message.kind === "undo") this.#undone.add(message.about);
    if (message.kind === "redo") this.#undone.delete(message.about);
    if (message.kind === "amend") this.#amended(message);
    return true;
  }

  #amended({ n, about, events }) {
    const note = (action, fate) => {
      this.#amendments.set(action, [...(this.#amendments.get(action) ?? []), { by: n, fate }]);
    };
    if (!events.some((event) => event.how === "insert")) note(about, "amended");
    for (const event of events) {
      if (event.type === "ActionRevised" && event.action !== n) note(event.action, "amended");
      if (event.type === "ActionDropped") note(event.action, "dropped");
    }
    for (const event of events) if (event.how === "void") note(event.action, "voided");
  }

  viewAt(n) {
    if (n >= this.cursor) return this.view;
    const [kept, drafts] = [Math.floor(n / STRIDE), new Set()];
    return this.messages
      .slice(kept * STRIDE, n)
      .reduce((view, each) => patched(view, each.changes, drafts), this.#kept[kept]);
  }

  /** "undone", "amended", "voided", "dropped" or "stands". */
  standing(n) {
    if (this.#undone.has(n)) return "undone";
    return this.#amendments.get(n)?.findLast(({ by }) => !this.#undone.has(by))?.fate ?? "stands";
  }
}
