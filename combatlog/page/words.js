// Small turns of phrase.

export const words = (id) => String(id).replaceAll("_", " ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const arrows = (text) => text.replaceAll(" -> ", "\u00a0→\u00a0");

/** A table's own entry: an id such as `constructor` must not find what every object inherits. */
export const entry = (table, id) => (table && Object.hasOwn(table, id) ? table[id] : undefined);

export const nameOf = (view, id) => entry(view.creatures, id)?.name ?? words(id);

/** Only a certainty reads as 0% or 100%. */
export function percent(chance) {
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 0) return "<1%";
  return whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}
