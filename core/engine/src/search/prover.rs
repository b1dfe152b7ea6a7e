//! The mate solver's share of a search. Pruning hides the long sacrificial mates of compositions and the quiet threats
//! of endings, which the solver proves with few nodes. It gets more of them the more mates the search comes across.

use xiangqi_rules::{
    Game, Side,
    tactics::mate::{Problem, Status, solve},
};

use super::{Searcher, replay::End};
use crate::{Limits, Line, Score, score::verdict_value};

/// Shorter searches, such as those of most levels, go without the solver.
const MIN_SEARCH_NODES: u64 = 8_000;
/// The nodes of its attempts. Each begins afresh, and is made at most once.
const ATTEMPTS: [u64; 4] = [500, 4_000, 20_000, 100_000];
/// Attempts up to this size may cost more than the search has so far, and larger ones a quarter of it.
const MAX_EAGER_NODES: u64 = 20_000;
/// The longest mate looked for.
const MAX_MOVES: u8 = 40;

pub(super) struct Prover<'a> {
    game: &'a Game,
    limits: &'a Limits,
    /// The nodes of the last attempt.
    tried: u64,
    proof: Option<Line>,
    /// Whether no mate is shorter than that one.
    is_shortest: bool,
}

impl<'a> Prover<'a> {
    pub fn new(game: &'a Game, limits: &'a Limits) -> Self {
        Self { game, limits, tried: 0, proof: None, is_shortest: false }
    }

    /// Makes the largest attempt that the search has earned, unless it has a forced result of its own.
    pub fn attempt(&mut self, searcher: &mut Searcher, best: Score) {
        let (budget, margins) = (&searcher.budget, &searcher.margins);
        if budget.nodes < MIN_SEARCH_NODES || self.is_shortest || best.cp().is_none() {
            return;
        }
        let earned = (budget.nodes * margins.solver_share.max(0) as u64) / 1024
            + budget.mates * margins.solver_nodes_per_mate.max(0) as u64;
        let allowed = earned.min(MAX_EAGER_NODES.max(budget.nodes / 4)).min(budget.nodes_left());
        let Some(nodes) = ATTEMPTS.into_iter().rfind(|&nodes| self.tried < nodes && nodes <= allowed) else { return };
        self.tried = nodes;

        let position = self.game.position();
        self.prove(searcher, position.turn());
        // A check is the usual sign that the other side's mate is under way. Its proof values only the best move.
        let wants_best_alone = self.limits.lines <= 1 && self.limits.only_moves.is_empty();
        if position.in_check() && wants_best_alone && searcher.budget.nodes_left() >= nodes {
            self.prove(searcher, !position.turn());
        }
    }

    fn prove(&mut self, searcher: &mut Searcher, attacker: Side) {
        let turn = self.game.position().turn();
        let known = self.proof.as_ref().and_then(|proof| proof.score.mate());
        if known.is_some_and(|moves| (moves > 0) != (attacker == turn)) {
            return;
        }
        let max_moves = known.map_or(MAX_MOVES, |moves| moves.unsigned_abs() as u8);
        let problem = Problem { attacker, max_moves, movetime: searcher.budget.time_left(), nodes: Some(self.tried) };
        let answer = solve(self.game, &problem, searcher.budget.stop);
        searcher.budget.spend(answer.nodes, answer.interrupted);

        let is_wanted = |mv| self.limits.only_moves.is_empty() || self.limits.only_moves.contains(mv);
        if matches!(answer.status, Status::Mate(_))
            && answer.line.first().is_some_and(is_wanted)
            && let End::Judged { plies, verdict } = searcher.path.replay().follow(&answer.line)
            && (plies, verdict.winner) == (answer.line.len(), Some(attacker))
        {
            self.proof = Some(Line { score: Score(verdict_value(verdict, turn, plies)), pv: answer.line });
            self.is_shortest = answer.shortest;
        }
    }

    /// Puts the proved mate first among the search's `lines`, unless they have one as quick.
    pub fn amend(&self, lines: &mut Vec<Line>) {
        let Some(proof) = self.proof.as_ref() else { return };
        let is_news =
            if proof.score > Score::DRAW { proof.score > lines[0].score } else { proof.score < lines[0].score };
        if is_news {
            lines.remove(lines.iter().position(|line| line.pv[0] == proof.pv[0]).unwrap_or(lines.len() - 1));
            lines.insert(0, proof.clone());
        }
    }

    /// Whether `line` has a score that no search can better.
    pub fn settles(&self, line: &Line) -> bool {
        self.is_shortest && self.proof.as_ref().is_some_and(|proof| proof.score == line.score)
    }
}
