// Which part of the board shows, and the gestures that change it. Boxes are [left, top, right, bottom] in tiles.

const CLOSEST = 120; // Pixels to a tile.
const ROOMY = 64;
const SLOP = 7; // A finger may slip this many pixels and still tap.

export function bounds(points, margin = 0) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y));
  }
  return box.map((edge, index) => edge + (index < 2 ? -margin : margin));
}

export class Camera {
  centre = [0, 0];
  scale = 32;
  size = [1, 1];
  steered = false; // Somebody has moved it by hand.

  /** With `politely`, the wheel zooms only with Ctrl held, since the page around the board scrolls. */
  constructor(surface, { moved, tapped, politely }) {
    this.surface = surface;
    this.moved = moved;
    this.#listen(tapped, politely);
  }

  get #pixels() {
    return [this.surface.clientWidth || 1, this.surface.clientHeight || 1];
  }

  get box() {
    const [[x, y], [across, down]] = [this.centre, this.#pixels.map((pixels) => pixels / this.scale / 2)];
    return [x - across, y - down, x + across, y + down];
  }

  shows([left, top, right, bottom]) {
    const box = this.box;
    return left >= box[0] && top >= box[1] && right <= box[2] && bottom <= box[3];
  }

  scaleFor([left, top, right, bottom]) {
    const [width, height] = this.#pixels;
    return Math.min(width / (right - left), height / (bottom - top), ROOMY);
  }

  frame(box, scale = this.scaleFor(box)) {
    this.#go([(box[0] + box[2]) / 2, (box[1] + box[3]) / 2], scale);
  }

  /** Pan just far enough for a box to show. */
  include([left, top, right, bottom]) {
    const box = this.box;
    const shift = (low, high, axis) => Math.min(0, low - box[axis]) + Math.max(0, high - box[axis + 2]);
    this.#go([this.centre[0] + shift(left, right, 0), this.centre[1] + shift(top, bottom, 1)], this.scale);
  }

  zoom(factor, about = this.centre) {
    const farthest = Math.min(this.scale, this.scaleFor([0, 0, ...this.size]) * 0.8);
    const scale = Math.max(farthest, Math.min(CLOSEST, this.scale * factor));
    this.steered = true;
    this.#go(
      this.centre.map((middle, axis) => about[axis] + ((middle - about[axis]) * this.scale) / scale),
      scale,
    );
  }

  #go(centre, scale) {
    this.centre = centre.map((middle, axis) => Math.max(0, Math.min(this.size[axis], middle)));
    this.scale = scale;
    this.moved();
  }

  #point({ clientX, clientY }) {
    const [frame, box] = [this.surface.getBoundingClientRect(), this.box];
    return [box[0] + (clientX - frame.left) / this.scale, box[1] + (clientY - frame.top) / this.scale];
  }

  #listen(tapped, politely) {
    const fingers = new Map();
    let dragged = false;
    const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    const on = (name, handle) => this.surface.addEventListener(name, handle, { passive: false });

    on("pointerdown", (event) => {
      if (event.button !== 0) return;
      dragged = fingers.size > 0;
      fingers.set(event.pointerId, event);
      this.surface.setPointerCapture(event.pointerId);
    });
    on("pointermove", (event) => {
      const last = fingers.get(event.pointerId);
      if (!last || !(dragged ||= apart(event, last) > SLOP)) return;
      const other = [...fingers.values()].find((finger) => finger !== last);
      fingers.set(event.pointerId, event);
      this.steered = true;
      if (other) return this.zoom(apart(event, other) / (apart(last, other) || 1), this.#point(other));
      const step = [last.clientX - event.clientX, last.clientY - event.clientY];
      this.#go(
        this.centre.map((middle, axis) => middle + step[axis] / this.scale),
        this.scale,
      );
    });
    on("pointerup", (event) => fingers.delete(event.pointerId));
    on("pointercancel", (event) => fingers.delete(event.pointerId));
    // Not on pointerup: a tap moves the controls, and its click would then land on whatever came under the finger.
    on("click", (event) => dragged || tapped(this.#point(event)));
    on("wheel", (event) => {
      if (politely && !event.ctrlKey) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 16 : 1);
      this.zoom(Math.exp(-Math.max(-60, Math.min(60, pixels)) / 250), this.#point(event));
    });
  }
}
