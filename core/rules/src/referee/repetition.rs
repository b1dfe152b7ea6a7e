//! Who is at fault in a repetition. A further xiangqi rule set would add its own arm to [`judge_laps`].

use super::{Step, chase, tie};
use crate::{
    Bitboard, Board, Chase, Conduct, Ending, JudgedPly, Kind, Position, RuleSet, Ruling, Side, Square, Verdict,
    movement::Movement, with_movement,
};

/// The verdict on a repetition of `position`, the last of `steps`.
/// `occurrences` lists the two or more steps at which it has stood, latest first.
pub(crate) fn judge_laps(position: &Position, steps: &[Step], occurrences: &[usize]) -> Verdict {
    let window = &steps[occurrences[occurrences.len() - 1] + 1..];
    let always_checks = |skip: usize| window.iter().rev().skip(skip).step_by(2).all(|step| step.in_check);
    let offence = match (position.rule_set(), always_checks(0), always_checks(1)) {
        (RuleSet::Bead, ..) | (_, true, true) => None,
        (_, true, false) => Some((!position.turn(), Ending::PerpetualCheck)),
        (_, false, true) => Some((position.turn(), Ending::PerpetualCheck)),
        (RuleSet::Wxf, ..) => chaser(position, window, occurrences).map(|side| (side, Ending::PerpetualChase)),
        _ => None,
    };
    offence.map_or_else(|| tie(position, Ending::Repetition), |(offender, ending)| Verdict::win(!offender, ending))
}

/// The evidence for a repetition of `position` since step `first`.
pub(crate) fn ruling(position: &Position, steps: &[Step], first: usize) -> Ruling {
    let judge = |(index, ply): (usize, Ply)| {
        let conduct = if ply.step.in_check {
            Conduct::Check(with_movement!(position.variant(), M => M::checkers(&ply.after, !ply.side)).collect())
        } else {
            let chases = if position.rule_set() == RuleSet::Wxf { ply.chases() } else { Vec::new() };
            if chases.is_empty() { Conduct::Idle } else { Conduct::Chase(chases) }
        };
        JudgedPly { ply: steps.len() - 1 - index, side: ply.side, mv: ply.step.mv, conduct }
    };
    let mut plies: Vec<_> = backwards(position, &steps[first + 1..]).enumerate().map(judge).collect();
    plies.reverse();
    Ruling { plies }
}

/// A ply of a repetition, with the boards around it.
struct Ply {
    side: Side,
    step: Step,
    before: Board,
    after: Board,
}

impl Ply {
    /// A move that checks is never a chase.
    fn chases(&self) -> Vec<Chase> {
        if self.step.in_check { Vec::new() } else { chase::chases(&self.before, &self.after, self.side, self.step.mv) }
    }
}

fn backwards(position: &Position, window: &[Step]) -> impl Iterator<Item = Ply> {
    let mut position = *position;
    window.iter().rev().map(move |&step| {
        let after = *position.board();
        position.unmake(step.mv, step.undo);
        Ply { side: position.turn(), step, before: *position.board(), after }
    })
}

/// What a ply did. Each piece is named by the point on which it ends the repetition, so that it keeps its identity.
struct Act {
    side: Side,
    checks: bool,
    moved: Square,
    /// Attackers and their victims.
    chases: Vec<(Square, Square)>,
    victims: Bitboard,
    /// The victims that are chariots pinned by a horse.
    pinned_victims: Bitboard,
}

/// How badly a side behaved over some plies, from least to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Allowed,
    Chasing,
    ChasingPinnedChariot,
    Checking,
}

/// The side that loses for chasing, where neither checks throughout.
fn chaser(position: &Position, window: &[Step], occurrences: &[usize]) -> Option<Side> {
    let mut identity: [Square; Square::COUNT] = std::array::from_fn(|index| Square(index as u8));
    let mut always_chased = [Bitboard::ALL; 2];
    let mut acts = Vec::new();
    for ply in backwards(position, window) {
        let name = |square: Square| identity[square.index()];
        let chases: Vec<_> = ply.chases().iter().map(|chase| (name(chase.attacker), name(chase.victim))).collect();
        let victims: Bitboard = chases.iter().map(|&(_, victim)| victim).collect();
        always_chased[ply.side.index()] &= victims;
        // Most repetitions are harmless, and show it within two plies.
        if always_chased == [Bitboard::EMPTY; 2] {
            return None;
        }
        let pinned: Bitboard = chase::chariots_pinned_by_horse(&ply.after, !ply.side).map(name).collect();
        let (side, mv) = (ply.side, ply.step.mv);
        acts.push(Act {
            side,
            checks: ply.step.in_check,
            moved: name(mv.to()),
            chases,
            victims,
            pinned_victims: victims & pinned,
        });
        identity.swap(mv.from().index(), mv.to().index());
    }
    let offender = worse_side(position.board(), &acts)?;
    let mut laps = occurrences.windows(2).map(|lap| &acts[occurrences[0] - lap[0]..occurrences[0] - lap[1]]);
    laps.all(|lap| worse_side(position.board(), lap) == Some(offender)).then_some(offender)
}

fn worse_side(board: &Board, acts: &[Act]) -> Option<Side> {
    let own = |side: Side| acts.iter().filter(move |act| act.side == side);
    let common = |side: Side, set: fn(&Act) -> Bitboard| own(side).fold(Bitboard::ALL, |all, act| all & set(act));
    let victims = Side::ALL.map(|side| common(side, |act| act.victims));
    let mut levels = Side::ALL.map(|side| {
        if own(side).all(|act| act.checks) {
            Level::Checking
        } else if !common(side, |act| act.pinned_victims).is_empty() {
            Level::ChasingPinnedChariot
        } else if !victims[side.index()].is_empty() {
            Level::Chasing
        } else {
            Level::Allowed
        }
    });

    // A chariot that stands still while it is chased is not blamed for the threats that come and go around it.
    if levels == [Level::Chasing; 2] {
        let moved: Bitboard = acts.iter().map(|act| act.moved).collect();
        for side in Side::ALL {
            let standing = (board.pieces(side, Kind::Chariot) & victims[(!side).index()]).without(moved);
            let mut chases = own(side).flat_map(|act| &act.chases);
            if chases.all(|&(attacker, victim)| standing.contains(attacker) || !victims[side.index()].contains(victim))
            {
                levels[side.index()] = Level::Allowed;
            }
        }
    }
    Side::ALL.into_iter().find(|&side| levels[side.index()] > levels[(!side).index()])
}
