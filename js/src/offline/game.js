import { refuseOptions } from "../client/error.js";
import { toJson } from "../client/methods.js";

/** @import { EndedBy, GameQuery, LegalMoves, Move, Piece, PlayedMove, Position, Side, Validation } from "../types.js" */
/** @import { Local } from "./local.js" */

// The commands of core/wasm/src/games.rs.
const OPEN = 10;
const OPEN_FEN = 11;
const OPEN_START = 12;
const PUSH = 13;
const PUSH_ICCS = 14;
const POP = 15;
const END = 16;
const MOVES = 17;
const MOVES_FROM = 18;
const HISTORY = 19;
const FEN = 20;
const TURN = 21;
const IN_CHECK = 22;
const IS_OVER = 23;
const POSITION = 24;
const PIECES = 25;
const FIELDS = 26;
const ASK = 27;

/** The module holds this many games. Any other is replayed when it is next used, so no game has to be freed. */
const SLOTS = 256;
const POINTS = Array.from({ length: 90 }, (_, index) => "abcdefghi"[index % 9] + Math.floor(index / 9));
const KINDS = /** @type {const} */ ([null, "general", "advisor", "elephant", "horse", "chariot", "cannon", "soldier"]);
const decoder = new TextDecoder();

/** @type {Local | undefined} */
let rules;
/** The ticket of the game in each slot. Tickets rise, and each names its slot. */
const tickets = new Float64Array(SLOTS);
let lastTicket = 0;
let losses = 0;
/** @type {string[]} ICCS by the indices of a move's two points. */
const names = new Array(128 * 128);

/** @param {Local} loaded */
export function playWith(loaded) {
  rules ??= loaded;
}

/** @param {Uint8Array} bytes */
const parse = (bytes) => JSON.parse(decoder.decode(bytes));

/**
 * A move's ICCS, from its two bytes.
 * @param {number} to The index of the point reached.
 * @param {number} from That of the point left, or the pass's high bit.
 */
function iccs(to, from) {
  if (from > 127) return "pass";
  const known = names[128 * from + to];
  if (known !== undefined) return known;
  names[128 * from + to] = POINTS[from] + POINTS[to];
  return names[128 * from + to];
}

/** @param {Uint8Array} bytes */
function inIccs(bytes) {
  /** @type {string[]} */
  const moves = new Array(bytes.length >> 1);
  for (let index = 0; index < moves.length; index++) moves[index] = iccs(bytes[2 * index], bytes[2 * index + 1]);
  return moves;
}

/**
 * @param {Uint8Array} bytes JSON, or the five bytes of a move with no outcome whose text is its ICCS.
 * @returns {Move}
 */
function played(bytes) {
  if (bytes.length > 5) return parse(bytes);
  const move = iccs(bytes[0], bytes[1]);
  const from = POINTS[bytes[1]] ?? null;
  const to = from && POINTS[bytes[0]];
  const check = bytes[4] === 1;
  return { move, text: move, from, to, piece: KINDS[bytes[2]], captures: KINDS[bytes[3]], check, outcome: null };
}

/** A game under the rules alone, whose methods answer at once. It needs `await load()` first, and no freeing. */
export class Game {
  /** @type {[number, string][]} The commands that make this game from nothing. */
  #steps;
  #ticket = -1;
  /** Whether the last change was a move that brought no outcome, which saves asking whether the game is over. */
  #goesOn = false;

  /**
   * @param {string | GameQuery} [game] A FEN, or the API's game fields. The default is xiangqi's start.
   * @param {GameQuery} [fields] More fields to go with a FEN.
   */
  constructor(game, fields) {
    if (typeof game === "string") {
      this.#steps = [fields === undefined ? [OPEN_FEN, game] : [OPEN, toJson({ ...fields, fen: game })]];
    } else {
      const all = fields === undefined ? game : { ...JSON.parse(toJson(game ?? {})), ...fields };
      this.#steps = [all === undefined ? [OPEN_START, ""] : [OPEN, toJson(all)]];
    }
    this.#open();
  }

  #open() {
    if (!rules) throw new Error("A Game needs the rules: `await load()` first");
    if (losses !== rules.losses) tickets.fill(0);
    losses = rules.losses;
    if (tickets[this.#ticket % SLOTS] === this.#ticket) return rules;
    const slot = ++lastTicket % SLOTS;
    tickets[slot] = 0;
    for (const [command, text] of this.#steps) rules.run(command, slot, text);
    tickets[slot] = this.#ticket = lastTicket;
    return rules;
  }

  /**
   * @param {number} command
   * @param {string} [first]
   * @param {string} [second]
   */
  #run(command, first, second) {
    return this.#open().run(command, this.#ticket % SLOTS, first, second);
  }

  /**
   * @param {number} command
   * @param {string} text
   */
  #change(command, text) {
    const result = this.#run(command, text);
    this.#steps.push([command, text]);
    this.#goesOn = result.length === 5;
    return result;
  }

  /**
   * Plays a move, or throws a `XiangqiError` whose `reason` says why not.
   * @param {string | { from: string | null, to: string | null }} move Text in any notation, or two points in ICCS.
   * @returns {Move}
   */
  move(move) {
    if (typeof move === "string") return played(this.#change(PUSH, move));
    const isPass = move?.from === null && move.to === null;
    if (!isPass && (typeof move?.from !== "string" || typeof move.to !== "string")) {
      throw new TypeError("A move is a string, or an object with `from` and `to`");
    }
    return played(this.#change(PUSH_ICCS, isPass ? "pass" : `${move.from}${move.to}`));
  }

  /**
   * Takes back the last move, and with it any ending by the players. Gives null if there is none.
   * @returns {Move | null}
   */
  undo() {
    const move = parse(this.#run(POP));
    this.#goesOn = false;
    if (!move) return null;
    const steps = this.#steps;
    while (steps[steps.length - 1][0] === END) steps.pop();
    if ([PUSH, PUSH_ICCS].includes(steps[steps.length - 1][0])) steps.pop();
    else steps.push([POP, ""]);
    return move;
  }

  /**
   * Ends the game by a resignation, a timeout or another act of the players.
   * @param {EndedBy} endedBy
   */
  end(endedBy) {
    this.#change(END, toJson(endedBy ?? {}));
  }

  /**
   * The legal moves in ICCS, or only those from one `square`.
   * @overload
   * @param {{ square?: string, verbose?: false }} [options]
   * @returns {string[]}
   */
  /**
   * The legal moves, each with its text and what it does.
   * @overload
   * @param {{ square?: string, verbose: true }} options
   * @returns {Move[]}
   */
  /** @param {{ square?: string, verbose?: boolean }} [options] */
  moves(options) {
    if (options === undefined) return inIccs(this.#run(MOVES));
    const { square, verbose, ...rest } = options;
    refuseOptions(rest);
    if (verbose) return parse(this.#run(ASK, "legal-moves", toJson({ from: square, details: true }))).details;
    return inIccs(square == null ? this.#run(MOVES) : this.#run(MOVES_FROM, String(square)));
  }

  /**
   * The moves that have been played, in ICCS.
   * @overload
   * @param {{ verbose?: false }} [options]
   * @returns {string[]}
   */
  /**
   * The moves that have been played, each with its text and the FEN after it.
   * @overload
   * @param {{ verbose: true }} options
   * @returns {PlayedMove[]}
   */
  /** @param {{ verbose?: boolean }} [options] */
  history({ verbose, ...rest } = {}) {
    refuseOptions(rest);
    if (verbose) return parse(this.#run(ASK, "replay")).plies;
    // Jieqi's moves say what they showed, and come as JSON. No point's index is that of its opening bracket.
    const bytes = this.#run(HISTORY);
    return bytes[0] >= POINTS.length ? parse(bytes) : inIccs(bytes);
  }

  /**
   * What `/v1/validate` says of a move, which is not played.
   * @param {string} move
   * @returns {Validation}
   */
  validate(move) {
    return parse(this.#run(ASK, "validate", toJson({ move })));
  }

  /**
   * What `/v1/legal-moves` says of this game, which is what a board's `show` takes.
   * @returns {LegalMoves}
   */
  survey() {
    return parse(this.#run(ASK, "legal-moves"));
  }

  /** @returns {Position} */
  position() {
    return parse(this.#run(POSITION));
  }

  /** How the game has ended, or null. */
  outcome() {
    return this.position().outcome;
  }

  fen() {
    return decoder.decode(this.#run(FEN));
  }

  turn() {
    return /** @type {Side} */ (decoder.decode(this.#run(TURN)));
  }

  inCheck() {
    return this.#run(IN_CHECK)[0] === 1;
  }

  /** Whether no move can follow. */
  isGameOver() {
    return !this.#goesOn && this.#run(IS_OVER)[0] === 1;
  }

  /**
   * The pieces, by their points.
   * @returns {Record<string, { side: Side, piece: Piece | "covered" }>}
   */
  board() {
    /** @type {[string, [Side, Piece | "covered"]][]} */
    const pieces = parse(this.#run(PIECES));
    return Object.fromEntries(pieces.map(([at, [side, piece]]) => [at, { side, piece }]));
  }

  /**
   * The piece on a point, if there is one.
   * @param {string} square
   */
  get(square) {
    return new Map(Object.entries(this.board())).get(square);
  }

  /**
   * The game fields of this game, to store, or to send with a request.
   * @returns {GameQuery}
   */
  fields() {
    return parse(this.#run(FIELDS));
  }

  toJSON() {
    return this.fields();
  }
}
