// An attack or a move that is being lined up. The server says what it would do; nothing here knows a rule.

import { pathMark } from "./marks.js";

export const COMPASS = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"];

function bearing([x0, y0], [x1, y1]) {
  return COMPASS.at(Math.round(Math.atan2(y1 - y0, x1 - x0) / (Math.PI / 4)));
}

export class Plan {
  aim = null; // The command's fields that say where.
  options = {};
  preview = null;
  error = null;
  sent = false; // While it is on its way, the fight's moving on is most likely its own doing.
  #asked = 0;

  /** With no `arm`, it is a move. `changed` is called whenever there is something new to show. */
  constructor(table, by, arm, changed) {
    Object.assign(this, { table, by, arm, changed, turn: table.story.view.turn });
  }

  aims(way) {
    return this.arm?.aim.includes(way);
  }

  get command() {
    const deed = this.arm ? { do: "attack", weapon: this.arm.id } : { do: "move" };
    const options = Object.entries(this.options).filter(([, value]) => value !== null && value !== false);
    return { ...deed, by: this.by, ...this.aim, ...Object.fromEntries(options) };
  }

  get scene() {
    const { marks = [], path, caught } = this.preview ?? {};
    const [from, tile] = [this.table.story.view.creatures[this.by]?.at, this.aim?.to ?? this.aim?.at];
    const trail = path?.length && from ? [pathMark([from, ...path])] : [];
    const chosen = tile && !marks.length ? [{ kind: "tile", tiles: [tile] }] : [];
    const named = this.aim?.targets ?? (this.aim?.target ? [this.aim.target] : []);
    return { marks: [...marks, ...trail, ...chosen], caught: caught ?? named, actor: this.by };
  }

  /** Aim at a place on the board. */
  pick({ tile, creature, near }) {
    const { creatures } = this.table.story.view;
    const from = creatures[this.by].at;
    const anywhere = tile && (this.aims("at") || this.aims("direction"));
    const whom = anywhere ? creature : near;
    if (!this.arm) return tile && this.point({ to: tile });
    if (this.aims("targets") && whom && !anywhere) return this.toggle(whom);
    if (this.aims("target") && whom && whom !== this.by) return this.point({ target: whom });
    if (this.aims("at") && tile) return this.point({ at: tile });
    if (anywhere && String(tile) !== String(from)) return this.point({ direction: bearing(from, tile) });
    return undefined;
  }

  toggle(id) {
    const named = this.aim?.targets ?? [];
    const targets = named.includes(id) ? named.filter((each) => each !== id) : [...named, id];
    this.point(targets.length ? { targets } : null);
  }

  point(aim) {
    this.aim = aim;
    this.refresh();
  }

  set(option, value) {
    this.options[option] = value;
    this.refresh();
  }

  /** Ask again. Until the answer comes there is no `cursor`, and so nothing to confirm. */
  async refresh() {
    const [asked, cursor] = [++this.#asked, this.table.story.cursor];
    Object.assign(this, { cursor: null, seen: cursor, error: null, preview: this.aim && this.preview });
    this.changed();
    if (!this.aim) return;
    const answer = await this.table.wire.preview(this.command).then(
      (preview) => ({ preview, cursor }),
      // Odds that can't be had are no reason to hold up the game.
      (error) => ({ preview: null, error, cursor: error.status >= 429 ? cursor : null }),
    );
    if (asked !== this.#asked) return;
    Object.assign(this, answer);
    this.changed();
  }
}
