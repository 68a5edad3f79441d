// Where creatures stand on the screen. A fight with no map gets a line-up, with a block for each side.

const [ACROSS, DOWN] = [2.2, 1.9]; // Tiles to a place in the line-up.

export const listed = (view) => Object.values(view.creatures ?? {}).sort((a, b) => (a.listed ?? 0) - (b.listed ?? 0));
export const isMapless = (view) => !view.size?.[0] || (listed(view).length > 0 && !listed(view).some(({ at }) => at));
export const middle = ([x, y]) => [x + 0.5, y + 0.5];

/** The sides, with the players' first. A side's place in this list picks its tokens' shape and colour. */
export function sides(view) {
  const all = listed(view);
  // The hidden come last, so that the game master's screen agrees with the players'.
  return [
    ...new Set(
      [...all.filter(({ player }) => player), ...all.filter(({ hidden }) => !hidden), ...all].map(
        ({ side }) => side ?? "",
      ),
    ),
  ];
}

/** `spots` maps each creature's id to its centre. `shape` is the screen's width over its height. */
export function layout(view, shape) {
  const all = listed(view);
  if (!isMapless(view)) {
    return { size: view.size, spots: new Map(all.filter(({ at }) => at).map(({ id, at }) => [id, middle(at)])) };
  }
  const groups = sides(view).map((side) => [side, all.filter((creature) => (creature.side ?? "") === side)]);
  const most = Math.max(1, ...groups.map(([, members]) => members.length));
  const columns = Math.min(most, Math.max(3, Math.ceil(Math.sqrt(all.length * shape) * 1.2)));
  const [width, spots, blocks] = [columns * ACROSS + 0.6, new Map(), []];
  let top = 0;
  for (const [side, members] of groups) {
    members.forEach(({ id }, index) => {
      const row = Math.floor(index / columns);
      const abreast = Math.min(columns, members.length - row * columns);
      spots.set(id, [width / 2 + ((index % columns) - (abreast - 1) / 2) * ACROSS, top + 1.3 + row * DOWN]);
    });
    const height = Math.ceil(members.length / columns) * DOWN + 0.65;
    blocks.push({ side, top, height });
    top += height + 0.25;
  }
  return { size: [width, Math.max(1, top - 0.25)], spots, blocks };
}
