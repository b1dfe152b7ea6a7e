// Saving the game: as PGN with its variations and comments, as a picture, or as an animation.

import { callForFile } from "./api.js";
import { coordinates } from "./board.js";
import { byId, html } from "./dom.js";
import { fields, gameAt, sides, state } from "./state.js";
import { Lane } from "./tasks.js";
import { continued, ledBy, pathOf } from "./tree.js";

/** Twice the default, for sharp screens. */
const PNG_SIZE = 980;
/** The tags that no longer hold once a game has ended otherwise. */
const RESULT_TAGS = ["Result", "Termination", "대국결과"];

function download(suffix, path, body) {
  new Lane().run(async (signal) => {
    const href = URL.createObjectURL(await callForFile(path, body, signal));
    html("a", { href, download: `${state.game.variant}.${suffix}` }).click();
    setTimeout(URL.revokeObjectURL, 60_000, href);
  });
}

/** What a record holds beside its main line. It keeps the tree for as long as the game is one of the tree's lines. */
function annotations({ record, game, tree }) {
  const { tags, result, comment, moves } = record?.games[record.index] ?? {};
  const lasting = Object.entries(tags ?? {}).filter(([name]) => !RESULT_TAGS.includes(name));
  const playedOn = { tags: record ? Object.fromEntries(lasting) : undefined, comment };
  const isLine = tree && pathOf(tree, game.moves).length === continued(tree, game.moves).length;
  if (!isLine) return playedOn;
  if (game.ended_by) return { ...playedOn, nodes: ledBy(tree, game.moves) };
  const mainLine = continued(tree, []);
  // Moves that were added to a game with no result continue it. After a result they are analysis.
  if (!record || (result === "*" && `${game.moves}` === `${mainLine}`)) return { ...playedOn, nodes: tree, moves: mainLine };
  return { tags, comment, nodes: tree, moves, result };
}

function savePicture(suffix, path, { ended_by, ...game }, options) {
  const looks = { orientation: sides()[Number(state.flipped)], pieces: state.pieces, coordinates: coordinates() };
  const given = Object.entries({ ...game, ...looks, ...options }).filter(([, value]) => String(value ?? ""));
  download(suffix, `${path}?${new URLSearchParams(given)}`);
}

export function offerDownloads() {
  byId("save").onclick = () => download("pgn", "v1/records/write", { ...fields(state.game), ...annotations(state) });
  byId("save-png").onclick = () => savePicture("png", "v1/board.png", gameAt(state.position.ply), { size: PNG_SIZE });
  byId("save-gif").onclick = () => savePicture("gif", "v1/game.gif", state.game);
}
