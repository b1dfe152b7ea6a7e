//! The UCI and UCCI protocols, for GUIs and match runners. Ranks count from 0.

mod go;

use std::{
    io::{self, BufRead, Write},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, Scope, ScopedJoinHandle},
    time::Duration,
};

use go::Go;
use xiangqi_rules::{Game, Move, RuleSet, Variant};

use crate::{Analysis, ENGINE_ID, Engine, Limits};

const MAX_THREADS: u64 = 64;
const MAX_LINES: u64 = 128;
const MAX_OVERHEAD_MS: u64 = 5000;
const DEFAULT_OVERHEAD_MS: u64 = 10;

/// Talks on standard input and output until `quit` or the end of input.
pub fn run() -> io::Result<()> {
    serve(io::stdin().lock(), io::stdout())
}

/// Talks on any streams. At the end of input a search that has limits is allowed to finish.
pub fn serve(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    let shared = Shared { output: Mutex::new(output), engine: Mutex::new(Engine::new()), stop: AtomicBool::new(false) };
    thread::scope(|scope| {
        let mut session = Session::new(&shared, scope);
        let outcome = session.follow(input);
        session.finish_search();
        outcome
    })
}

/// What the searching thread uses too.
struct Shared<W> {
    output: Mutex<W>,
    engine: Mutex<Engine>,
    stop: AtomicBool,
}

impl<W: Write> Shared<W> {
    fn say(&self, line: &str) {
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        if writeln!(output, "{line}").and_then(|()| output.flush()).is_err() {
            self.stop.store(true, Relaxed);
        }
    }

    fn report(&self, analysis: &Analysis, ucci: bool) {
        let Analysis { depth, nodes, elapsed, .. } = analysis;
        let (time, nps) = (elapsed.as_millis(), u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1));
        for (rank, line) in (1..).zip(&analysis.lines) {
            let score = match line.score.mate() {
                _ if ucci => line.score.0.to_string(),
                Some(moves) => format!("mate {moves}"),
                None => format!("cp {}", line.score.0),
            };
            let pv = line.pv.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
            self.say(&format!(
                "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {nps} time {time} pv {pv}"
            ));
        }
    }

    fn think(&self, game: &Game, go: &Go, ucci: bool) {
        let mut engine = self.engine.lock().unwrap_or_else(PoisonError::into_inner);
        let analysis = engine.search_on_observed(game, &go.limits, &self.stop, &mut |analysis| {
            self.report(analysis, ucci);
            go.soft_time.is_none_or(|soft_time| analysis.elapsed < soft_time)
        });
        while go.infinite && !self.stop.load(Relaxed) {
            thread::park();
        }
        self.report(&analysis, ucci);
        match analysis.best_move() {
            Some(mv) => self.say(&format!("bestmove {mv}")),
            None => self.say(if ucci { "nobestmove" } else { "bestmove (none)" }),
        }
    }
}

struct Session<'scope, 'env, W> {
    shared: &'env Shared<W>,
    scope: &'scope Scope<'scope, 'env>,
    /// The running search, and whether it would go on for ever.
    search: Option<(ScopedJoinHandle<'scope, ()>, bool)>,
    rule_set: RuleSet,
    /// None after a faulty `position`, so that no move is given for the wrong board.
    game: Option<Game>,
    limits: Limits,
    overhead: Duration,
    ucci: bool,
}

impl<'scope, 'env, W: Write + Send> Session<'scope, 'env, W> {
    fn new(shared: &'env Shared<W>, scope: &'scope Scope<'scope, 'env>) -> Self {
        let rule_set = Variant::default().default_rule_set();
        Self {
            shared,
            scope,
            search: None,
            rule_set,
            game: Some(Game::start(rule_set.into())),
            limits: Limits::default(),
            overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS),
            ucci: false,
        }
    }

    fn follow(&mut self, input: impl BufRead) -> io::Result<()> {
        for line in input.split(b'\n') {
            let line = line?;
            let line = String::from_utf8_lossy(&line);
            let words: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
            if let Err(problem) = self.obey(&words) {
                self.shared.say(&format!("info string error: {problem}"));
            }
            if words.first() == Some(&"quit") {
                break;
            }
        }
        Ok(())
    }

    fn obey(&mut self, words: &[&str]) -> Result<(), String> {
        match words {
            [] => {}
            [protocol @ ("uci" | "ucci")] => self.introduce(protocol),
            ["isready"] => self.shared.say("readyok"),
            ["ucinewgame"] | ["setoption", "newgame"] => self.clear(),
            ["setoption", option @ ..] => self.set_option(option)?,
            ["position", description @ ..] => {
                self.game = None;
                self.game = Some(self.read_position(description)?);
            }
            ["go", limits @ ..] => self.go(limits)?,
            ["stop" | "ponderhit"] => self.stop_search(),
            ["quit", ..] => {
                self.stop_search();
                if self.ucci {
                    self.shared.say("bye");
                }
            }
            [unknown, ..] => return Err(format!("unknown command {unknown:?}")),
        }
        Ok(())
    }

    fn introduce(&mut self, protocol: &str) {
        self.ucci = protocol == "ucci";
        let option = if self.ucci { "option" } else { "option name" };
        let variants = Variant::ALL.map(|variant| format!("var {variant}")).join(" ");
        let rule_sets = RuleSet::ALL.map(|set| format!("var {set}")).join(" ");
        self.shared.say(&format!("id name {ENGINE_ID}\nid author the xiangqi-service authors"));
        self.shared.say(&format!("{option} UCI_Variant type combo default xiangqi {variants}"));
        self.shared.say(&format!("{option} Rules type combo default default var default {rule_sets}"));
        self.shared.say(&format!("{option} Threads type spin default 1 min 1 max {MAX_THREADS}"));
        self.shared.say(&format!("{option} MultiPV type spin default 1 min 1 max {MAX_LINES}"));
        if !self.ucci {
            let range = format!("default {DEFAULT_OVERHEAD_MS} min 0 max {MAX_OVERHEAD_MS}");
            self.shared.say(&format!("{option} Move Overhead type spin {range}"));
        } else {
            self.shared.say("option usemillisec type check default true");
        }
        self.shared.say(&format!("{protocol}ok"));
    }

    fn set_option(&mut self, words: &[&str]) -> Result<(), String> {
        let (name, value) = match words {
            ["name", name @ .., "value", value] | [name @ .., value] => (name.join(" ").to_lowercase(), *value),
            [] => return Err("setoption needs a name and a value".into()),
        };
        let number = |least: u64, most: u64| {
            let number = value.parse().ok().filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| format!("{name} is a number from {least} to {most}, not {value:?}"))
        };
        match name.as_str() {
            "uci_variant" => self.play(value.parse::<Variant>().map_err(|error| error.to_string())?.default_rule_set()),
            "rules" if value == "default" => self.play(self.rule_set.variant().default_rule_set()),
            "rules" => self.play(value.parse::<RuleSet>().map_err(|error| error.to_string())?),
            "threads" => self.limits.threads = number(1, MAX_THREADS)? as usize,
            "multipv" => self.limits.lines = number(1, MAX_LINES)? as usize,
            "move overhead" => self.overhead = Duration::from_millis(number(0, MAX_OVERHEAD_MS)?),
            "usemillisec" if matches!(value, "true" | "on") => {}
            _ => return Err(format!("no option {name:?} takes {value:?}")),
        }
        Ok(())
    }

    fn play(&mut self, rule_set: RuleSet) {
        self.rule_set = rule_set;
        self.game = Some(Game::start(rule_set.into()));
    }

    fn read_position(&self, words: &[&str]) -> Result<Game, String> {
        let (start, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let mut game = match start {
            ["startpos"] => Game::start(self.rule_set.into()),
            ["fen", fen @ ..] => {
                Game::from_fen(&fen.join(" "), self.rule_set.into()).map_err(|error| error.to_string())?
            }
            _ => return Err("position needs startpos or fen".into()),
        };
        for text in moves.iter().skip(1) {
            let mv: Move = text.parse().map_err(|error| format!("{text:?}: {error}"))?;
            // GUIs write janggi's pass as a move that goes nowhere.
            game.push(if mv.from() == mv.to() { Move::PASS } else { mv })
                .map_err(|illegal| format!("{text}: {illegal}"))?;
        }
        Ok(game)
    }

    fn go(&mut self, words: &[&str]) -> Result<(), String> {
        self.finish_search();
        let request =
            self.game.clone().ok_or_else(|| "the last position was refused".to_owned()).and_then(|game| {
                Ok((Go::parse(words, game.position().turn(), self.overhead, self.limits.clone())?, game))
            });
        // A GUI waits for an answer even to a faulty request.
        let (go, game) =
            request.inspect_err(|_| self.shared.say(if self.ucci { "nobestmove" } else { "bestmove (none)" }))?;
        let Limits { movetime, depth, nodes, .. } = go.limits;
        let endless = go.infinite || (movetime, depth, nodes) == (None, None, None);
        let (shared, ucci) = (self.shared, self.ucci);
        shared.stop.store(false, Relaxed);
        self.search = Some((self.scope.spawn(move || shared.think(&game, &go, ucci)), endless));
        Ok(())
    }

    fn clear(&mut self) {
        self.finish_search();
        self.shared.engine.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    fn stop_search(&mut self) {
        self.shared.stop.store(true, Relaxed);
        self.finish_search();
    }

    fn finish_search(&mut self) {
        if let Some((search, endless)) = self.search.take() {
            self.shared.stop.fetch_or(endless, Relaxed);
            search.thread().unpark();
            if search.join().is_err() {
                self.shared.say("info string error: the search failed");
            }
        }
    }
}
