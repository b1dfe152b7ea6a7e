// Plays a whole game through the client generated from openapi.yaml, then saves, reads, reviews and draws it.
// Usage: node play.js SERVICE_URL VARIANT

import {
  Configuration,
  PicturesApi,
  Problem,
  RecordsApi,
  ResponseError,
  RulesApi,
  SearchApi,
  TeachingApi,
  Variant,
} from "./client";

declare const process: { argv: string[] };

const configuration = new Configuration({ basePath: process.argv[2] });
const rules = new RulesApi(configuration);
const search = new SearchApi(configuration);
const records = new RecordsApi(configuration);

/** The weakest level's moves are sent in as a player's would be; a strong level answers them. */
async function play(variant: Variant) {
  const game = { variant, moves: [] as string[] };
  let { position } = await rules.listLegalMoves({ legalMovesQuery: game });
  while (!position.outcome) {
    const isPlayer = position.ply % 2 === 0;
    const { move } = await search.findBestMove({ bestMoveQuery: { ...game, level: isPlayer ? 1 : 10, seed: 1 } });
    if (!move) throw new Error("The engine has no move in a game that goes on");
    const verdict = await rules.validateMove({ validateQuery: { ...game, move: move.text } });
    if (!verdict.move) throw new Error(verdict.reason?.message);
    game.moves.push(verdict.move.move);
    position = verdict.position;
  }
  return { game, outcome: position.outcome };
}

async function refusal(variant: Variant) {
  try {
    return await rules.replayGameByQuery({ variant, moves: ["e4e5", "a0a1"] });
  } catch (error) {
    if (!(error instanceof ResponseError)) throw error;
    const problem: Problem = await error.response.json();
    return [problem.code, problem.ply, problem.reason?.code];
  }
}

async function main() {
  const { variants } = await rules.listVariants();
  const variant = variants.filter(({ name }) => name === process.argv[3])[0].name;
  const { game, outcome } = await play(variant);
  const pgn = await records.writeRecord({ writeRecordQuery: { ...game, tags: { Event: "Generated client" } } });
  const { games } = await records.readRecords({ body: new Blob([pgn]) });
  const reviewQuery = { ...game, from_ply: game.moves.length, nodes: 1000 };
  const { plies } = await new TeachingApi(configuration).reviewGame({ reviewQuery });
  const { responses } = await rules.runBatch({
    batchQuery: {
      requests: [
        { operation: "validate", variant, move: "a0a1" },
        { operation: "replay", fen: "no position" },
      ],
    },
  });
  const picture = await new PicturesApi(configuration).drawBoard({ ...game, pieces: "symbols" });
  console.log(
    JSON.stringify({
      moves: game.moves,
      ending: [outcome.reason, outcome.final],
      reread: games[0].moves,
      graded: plies.map(({ ply }) => ply),
      refusal: await refusal(variant),
      batch: responses.map(({ status }) => status),
      picture: picture.slice(0, 4),
    }),
  );
}

main();
