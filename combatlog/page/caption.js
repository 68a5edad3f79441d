// What is at a place on the board, in words.

import { cardOf } from "./tokens.js";
import { count, entry, nameOf, words } from "./words.js";

function glance(view, id) {
  const { figures = {}, notes = [] } = cardOf(view, id);
  const stated = Object.entries(figures).filter(([, text]) => text);
  return [...stated.map((pair) => pair.join(" ")), ...notes];
}

export function caption(view, { tile, creature, cover }) {
  const here = ({ at }) => String(at) === String(tile);
  const told = (name, facts) => (facts.length ? `${name} (${facts.join(", ")})` : name);
  const object = cover && entry(view.cover, cover.id);
  const kind = object && (object.door ? `${object.door} door` : object.height !== "none" && `${object.height} cover`);
  const explosives = Object.values(view.explosives ?? {}).filter(here);
  return [
    tile && String(tile),
    creature && entry(view.creatures, creature) && told(nameOf(view, creature), glance(view, creature)),
    object && told(words(object.id), [kind, object.material, ...glance(view, object.id)].filter(Boolean)),
    ...(view.burning ?? []).filter(here).map(({ rounds }) => `fire, ${count(rounds, "round")} left`),
    ...explosives.map(({ id, fuse }) => told(words(id), [fuse == null ? "a mine" : `fuse ${fuse}`])),
  ]
    .filter(Boolean)
    .join(" · ");
}
