// The board: its layers, its framing, and choosing a place on it by finger or by keyboard.

import { bounds, Camera } from "./camera.js";
import { fill, html, svg } from "./dom.js";
import { iconButton } from "./icons.js";
import { drawHarm, drawMarks, pointsOf } from "./marks.js";
import { layout, middle } from "./places.js";
import { coverAt, drawCover, drawExplosives, drawFloor, drawHazards } from "./terrain.js";
import { cardOf, Tokens } from "./tokens.js";

const [COMFORTABLE, LEGIBLE] = [34, 17]; // Pixels to a tile.
const FINGER = 20; // Pixels by which a tap may miss a token.
const MARGIN = 1.8; // Tiles around whoever is framed.
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  #layers = Object.fromEntries(["floor", "cover", "hazards", "marks", "over", "harm"].map((name) => [name, svg("g")]));
  #drawnFrom = {};
  #tokens = new Tokens();
  #cursor = svg("rect", { class: "cursor", x: -0.5, y: -0.5, width: 1, height: 1, rx: 0.1 });
  #ruler = svg("svg", { class: "ruler" });
  #point = null;

  /** `picked` and `browsed` are given a place: { tile, creature, near, cover }. */
  constructor({ picked, browsed, politely } = {}) {
    const { floor, cover, hazards, marks, over, harm } = this.#layers;
    // Two sheets, so that a flicker or a move never repaints the walls.
    this.sheets = [
      svg("svg", { class: "ground" }, floor, cover),
      svg("svg", { class: "pieces" }, hazards, marks, this.#tokens.node, over, harm, this.#cursor),
    ];
    const label = "Board. Arrow keys move the cursor, Enter chooses, plus and minus zoom.";
    const onkeydown = (event) => this.#key(event, picked, browsed);
    const onfocus = () => this.#moveCursor([0, 0]);
    this.surface = html(
      "div",
      { class: "surface", tabindex: 0, role: "application", "aria-label": label, onkeydown, onfocus },
      [...this.sheets, this.#ruler].map((sheet) => (sheet.setAttribute("aria-hidden", "true"), sheet)),
    );
    const tapped = (point) => this.scene && picked?.(this.#placeAt(point, 10 / this.camera.scale));
    this.camera = new Camera(this.surface, { moved: () => this.#aim(), tapped, politely });
    const lens = [
      iconButton("plus", "Zoom in", () => this.camera.zoom(1.4)),
      iconButton("minus", "Zoom out", () => this.camera.zoom(1 / 1.4)),
      iconButton("frame", "Frame the action", () => this.frame()),
    ];
    this.node = html("div", { class: "board" }, this.surface, html("div", { class: "lens" }, lens));
    new ResizeObserver(() => this.#resized()).observe(this.surface);
  }

  /** A scene is { view, marks, events, caught, picture }. `close` lists points to frame, whatever else there is. */
  show(scene) {
    const { view, marks = [], events, caught, picture } = (this.scene = scene);
    this.places = layout(view, this.surface.clientWidth / this.surface.clientHeight || 1.5);
    const { size, blocks, spots } = this.places;
    const resized = String(size) !== String(this.camera.size);
    this.camera.size = size;
    this.node.classList.toggle("pictured", Boolean(picture));
    this.#draw("floor", [JSON.stringify([size, blocks]), picture], () => drawFloor(this.places, picture));
    this.#draw("cover", [view.cover], () => !blocks && drawCover(view.cover));
    this.#draw("hazards", [view.burning, view.cover], () => !blocks && drawHazards(view));
    this.#draw("marks", [marks], () => drawMarks(marks));
    this.#draw("over", [view.explosives], () => drawExplosives(view));
    this.#draw("harm", [events], () => drawHarm(events ?? [], spots, view.creatures));
    this.#tokens.show(view, this.places, caught);
    if (resized || !(this.camera.steered || this.camera.shows(bounds(this.#focus(), 0.6)))) this.frame();
  }

  #draw(layer, sources, draw) {
    if (this.#drawnFrom[layer]?.every((source, index) => source === sources[index])) return;
    this.#drawnFrom[layer] = sources;
    fill(this.#layers[layer], draw());
  }

  #resized() {
    if (!this.scene || !this.surface.clientHeight) return;
    this.show(this.scene);
    if (this.camera.steered) this.#aim();
    else this.frame();
  }

  /** The points that must show: the marks, whoever is acting, and whoever has just been revealed. */
  #focus() {
    const { view, marks = [], actor = view.turn, caught = [], events = [] } = this.scene;
    const revealed = events.filter(({ type }) => type === "CreatureRevealed").map(({ creature }) => creature);
    const spots = [actor, ...caught, ...revealed].map((id) => this.places.spots.get(id));
    return [...pointsOf(marks), ...spots.filter(Boolean)];
  }

  /** The whole board if it is legible so; else everyone standing; else the action and whoever is nearest it. */
  frame() {
    if (!this.scene) return;
    const { camera, places, scene } = this;
    camera.steered = false;
    const whole = bounds([[0, 0], places.size], places.blocks ? 0.3 : 0.7);
    const standing = [...places.spots].filter(([id]) => !cardOf(scene.view, id).out).map(([, spot]) => spot);
    const focus = this.#focus().length ? this.#focus() : standing.slice(0, 1);
    if (places.blocks || !focus.length) return camera.frame(whole);
    if (scene.close?.length) return camera.frame(bounds(scene.close, 2.2));
    if (camera.scaleFor(whole) >= COMFORTABLE) return camera.frame(whole);
    const away = ([x, y]) => Math.hypot(x - focus[0][0], y - focus[0][1]);
    let box = bounds(focus, MARGIN);
    for (const spot of standing.sort((a, b) => away(a) - away(b))) {
      const wider = bounds([
        box.slice(0, 2),
        box.slice(2),
        ...[-MARGIN, MARGIN].map((by) => spot.map((axis) => axis + by)),
      ]);
      if (camera.scaleFor(wider) >= Math.min(LEGIBLE, camera.scaleFor(box))) box = wider;
    }
    camera.frame(box, Math.min(camera.scaleFor(box), 48));
  }

  /** Bring a creature into view. */
  find(id) {
    const spot = this.places?.spots.get(id);
    if (spot) this.camera.include(bounds([spot], 1));
  }

  #aim() {
    const { box, scale, size } = this.camera;
    for (const sheet of this.sheets) sheet.setAttribute("viewBox", [box[0], box[1], box[2] - box[0], box[3] - box[1]]);
    this.node.classList.toggle("far", scale < 12);
    // The numbers that typed commands and the log use for tiles.
    const step = [1, 5, 10, 50, 100].find((tiles) => tiles * scale >= 22) ?? 500;
    const numbers = [];
    for (const axis of this.places?.blocks ? [] : [0, 1]) {
      const edge = Math.max(9, -box[1 - axis] * scale - 10);
      const last = Math.min(size[axis], box[axis + 2]);
      for (let tile = Math.ceil(Math.max(0, box[axis]) / step) * step; tile < last; tile += step) {
        const along = (tile + 0.5 - box[axis]) * scale;
        if (along > 20) numbers.push(svg("text", axis ? { x: edge, y: along } : { x: along, y: edge }, tile));
      }
    }
    fill(this.#ruler, numbers);
  }

  #placeAt(point, reach) {
    const { scene, places } = this;
    const bulk = (id) => (places.blocks ? 0 : Math.max(0, (scene.view.creatures[id].base ?? 1) - 1) / 2);
    const away = (id) => Math.hypot(...places.spots.get(id).map((axis, index) => axis - point[index])) - bulk(id);
    const fallen = (id) => (cardOf(scene.view, id).out ? 0.01 : 0);
    const [nearest] = [...places.spots.keys()].sort((a, b) => away(a) + fallen(a) - away(b) - fallen(b));
    const within = (tiles) => (nearest !== undefined && away(nearest) <= tiles ? nearest : null);
    const near = within(Math.max(0.75, FINGER / this.camera.scale));
    if (places.blocks) return { creature: near, near };
    const inside = point.every((axis, index) => axis >= 0 && axis < places.size[index]);
    const tile = inside ? point.map(Math.floor) : null;
    const onTile = near && (away(near) < 0.5 || String(scene.view.creatures[near].at) === String(tile));
    return { tile, creature: onTile ? near : null, near, cover: coverAt(scene.view, point, reach) };
  }

  #moveCursor([dx, dy]) {
    if (!this.scene) return;
    const { spots, blocks, size } = this.places;
    const all = [...spots.values()];
    const from = this.#point ?? spots.get(this.scene.actor ?? this.scene.view.turn) ?? all[0] ?? middle([0, 0]);
    const place = all.findIndex((spot) => String(spot) === String(from));
    this.#point = blocks
      ? (all.at((place + Math.sign(dx + dy)) % all.length) ?? from)
      : [from[0] + dx, from[1] + dy].map((axis, index) => Math.max(0.5, Math.min(size[index] - 0.5, axis)));
    this.#cursor.setAttribute("transform", `translate(${this.#point})`);
    if (dx || dy) this.camera.include(bounds([this.#point], 1));
  }

  /** Give the board the keyboard, with the cursor on whoever is acting. */
  focus() {
    this.#point = null;
    this.surface.focus({ preventScroll: true });
    this.#moveCursor([0, 0]);
  }

  #key(event, picked, browsed) {
    if (!this.scene || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in STEPS) {
      this.#moveCursor(STEPS[event.key].map((step) => step * (event.shiftKey ? 5 : 1)));
      browsed?.(this.#placeAt(this.#point, 0.51));
    } else if (event.key === "Enter" || event.key === " ") {
      const place = this.#placeAt(this.#point, 0.51);
      picked?.({ ...place, near: place.creature, keyed: true });
    } else if (event.key === "+" || event.key === "=") this.camera.zoom(1.4);
    else if (event.key === "-") this.camera.zoom(1 / 1.4);
    else if (event.key === "0") this.frame();
    else return;
    event.preventDefault();
  }
}
