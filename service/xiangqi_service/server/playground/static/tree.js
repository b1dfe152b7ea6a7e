// A game's variations, kept as the API's records keep them: a list of {move, parent}, with first children leading.

export const childrenOf = (nodes, parent) => [...nodes.keys()].filter((index) => nodes[index].parent === parent);

/** The node of each of `moves`, for as long as the tree has them. */
export function pathOf(nodes, moves) {
  const path = [];
  for (const move of moves) {
    const parent = path.at(-1) ?? null;
    const child = nodes.findIndex((node) => node.parent === parent && node.move === move);
    if (child < 0) break;
    path.push(child);
  }
  return path;
}

/** The tree with `moves` in it. It is the same tree if it had them already. */
export function withLine(nodes, moves) {
  const path = pathOf(nodes, moves);
  const parentOf = (index) => (index ? nodes.length + index - 1 : (path.at(-1) ?? null));
  const added = moves.slice(path.length).map((move, index) => ({ move, parent: parentOf(index) }));
  return added.length ? [...nodes, ...added] : nodes;
}

/** `moves`, continued by the main line after them. */
export function continued(nodes, moves) {
  const line = [...moves];
  let at = pathOf(nodes, moves).at(-1) ?? null;
  while ((at = childrenOf(nodes, at)[0]) !== undefined) line.push(nodes[at].move);
  return line;
}

/** The same tree with `moves`, which it has, as its main line. */
export function ledBy(nodes, moves) {
  const order = [...new Set([...pathOf(nodes, moves), ...nodes.keys()])];
  const places = new Map(order.map((index, place) => [index, place]));
  return order.map((index) => ({ ...nodes[index], parent: places.get(nodes[index].parent) ?? null }));
}
