//! Why a move is illegal: the first thing a teacher would point out.

use crate::{Bitboard, Kind, Move, Piece, Position, Square, geometry, movement::Movement, referee, with_movement};

named_enum! {
    /// The rule that a move breaks. Where it breaks several, the first listed is given.
    Reason {
        GameOver = "game_over",
        NoPiece = "no_piece",
        NotYourTurn = "not_your_turn",
        OwnPieceOnTarget = "own_piece_on_target",
        SoldierBackward = "soldier_backward",
        SoldierSidewaysBeforeRiver = "soldier_sideways_before_river",
        WrongShape = "wrong_shape",
        LeavesPalace = "leaves_palace",
        ElephantCrossesRiver = "elephant_crosses_river",
        HorseLegBlocked = "horse_leg_blocked",
        ElephantEyeBlocked = "elephant_eye_blocked",
        PathBlocked = "path_blocked",
        CannonNeedsScreen = "cannon_needs_screen",
        CannonTooManyScreens = "cannon_too_many_screens",
        CannonJumpsCannon = "cannon_jumps_cannon",
        CannonCapturesCannon = "cannon_captures_cannon",
        PassNotAllowed = "pass_not_allowed",
        BikjangUnanswered = "bikjang_unanswered",
        GeneralsFacing = "generals_facing",
        IgnoresCheck = "ignores_check",
        ExposesGeneral = "exposes_general",
        BikjangTooEarly = "bikjang_too_early",
        PerpetualCheck = "perpetual_check",
        PerpetualChase = "perpetual_chase",
        PerpetualAttack = "perpetual_attack",
        EarlyRepetition = "early_repetition",
        Shuttle = "shuttle",
        /// A piece is named for a point on which none is covered.
        NothingCovered = "nothing_covered",
        /// The piece named is not among its side's unseen ones.
        NotInPool = "not_in_pool",
        /// A covered piece is moved, and the move does not say what it turned out to be.
        RevealMissing = "reveal_missing",
    }
}

/// A refused move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Illegal {
    /// The rule broken.
    pub reason: Reason,
    /// The points at fault: the blocking pieces, the checkers, the generals, or else the point left or reached.
    pub squares: Bitboard,
}

impl Illegal {
    /// The refusal of any move once the game is over.
    pub const GAME_OVER: Self = Self { reason: Reason::GameOver, squares: Bitboard::EMPTY };
}

fn refuse_if(broken: bool, reason: Reason, squares: Bitboard) -> Result<(), Illegal> {
    if broken { Err(Illegal { reason, squares }) } else { Ok(()) }
}

fn refuse_any(reason: Reason, squares: Bitboard) -> Result<(), Illegal> {
    refuse_if(!squares.is_empty(), reason, squares)
}

impl Position {
    /// Whether `mv` is legal, and if not, why.
    #[inline]
    pub fn judge(&self, mv: Move) -> Result<(), Illegal> {
        if self.is_legal(mv) { Ok(()) } else { self.find_fault(mv) }
    }

    /// Goes through the rules one by one, independently of the move generator.
    #[cold]
    pub(crate) fn find_fault(&self, mv: Move) -> Result<(), Illegal> {
        if !self.has_legal_move() {
            return Err(Illegal::GAME_OVER);
        }
        if mv.is_pass() {
            refuse_if(!self.variant().capabilities().may_pass, Reason::PassNotAllowed, Bitboard::EMPTY)?;
            return refuse_if(self.in_check() && !self.in_bikjang(), Reason::PassNotAllowed, self.checkers());
        }
        let (from, to) = (mv.from(), mv.to());
        let piece = self.piece_at(from).ok_or(Illegal { reason: Reason::NoPiece, squares: Bitboard::of(from) })?;
        refuse_if(piece.side() != self.turn(), Reason::NotYourTurn, Bitboard::of(from))?;
        refuse_any(Reason::OwnPieceOnTarget, self.board().side(self.turn()) & Bitboard::of(to))?;
        self.judge_shape(piece, from, to)?;
        self.judge_path(piece.kind(), from, to)?;
        self.judge_safety(mv)
    }

    fn judge_shape(&self, piece: Piece, from: Square, to: Square) -> Result<(), Illegal> {
        let (game, side, target) = (self.variant().capabilities(), piece.side(), Bitboard::of(to));
        let shape = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
        let advance = (to.rank() as i8 - from.rank() as i8) * side.forward();
        let straight_step = shape.0 + shape.1 == 1;
        let along_diagonal = geometry::palace_diagonals(from).contains(to);
        let outside_palace = !geometry::palace(side).contains(to);

        if piece.kind() == Kind::Soldier {
            refuse_if(advance < 0, Reason::SoldierBackward, target)?;
            let too_early = game.has_river && advance == 0 && !from.is_across_river(side);
            refuse_if(too_early, Reason::SoldierSidewaysBeforeRiver, target)?;
        }
        // A diagonal step out of the palace is refused for leaving it, which is the plainer fault.
        let palace_step = straight_step || (shape == (1, 1) && (along_diagonal || outside_palace));
        let follows_diagonal = game.uses_palace_diagonals && along_diagonal;
        let fits = match piece.kind() {
            Kind::General if game.uses_palace_diagonals => palace_step,
            Kind::General => straight_step,
            Kind::Advisor if game.advisors_step_straight => palace_step,
            Kind::Advisor => shape == (1, 1),
            Kind::Elephant if game.elephants_roam => matches!(shape, (2, 3) | (3, 2)),
            Kind::Elephant => shape == (2, 2),
            Kind::Horse => matches!(shape, (1, 2) | (2, 1)),
            Kind::Chariot | Kind::Cannon => shape.0 == 0 || shape.1 == 0 || follows_diagonal,
            Kind::Soldier => straight_step || (follows_diagonal && shape == (1, 1)),
        };
        refuse_if(!fits, Reason::WrongShape, target)?;
        match piece.kind() {
            Kind::Advisor | Kind::Elephant if game.guards_roam && !self.board().covered().contains(from) => Ok(()),
            Kind::General | Kind::Advisor => refuse_if(outside_palace, Reason::LeavesPalace, target),
            Kind::Elephant if !game.elephants_roam => {
                refuse_if(to.is_across_river(side), Reason::ElephantCrossesRiver, target)
            }
            _ => Ok(()),
        }
    }

    fn judge_path(&self, kind: Kind, from: Square, to: Square) -> Result<(), Illegal> {
        let between = geometry::path(from, to) & self.board().occupied();
        let always_jumps = self.variant().capabilities().cannons_always_jump;
        match kind {
            Kind::Horse => refuse_any(Reason::HorseLegBlocked, between),
            Kind::Elephant => refuse_any(Reason::ElephantEyeBlocked, between),
            Kind::Cannon if always_jumps || self.piece_at(to).is_some() => {
                refuse_if(between.is_empty(), Reason::CannonNeedsScreen, Bitboard::of(to))?;
                refuse_if(between.len() > 1, Reason::CannonTooManyScreens, between)?;
                let forbidden = if always_jumps { self.board().kind(Kind::Cannon) } else { Bitboard::EMPTY };
                refuse_any(Reason::CannonJumpsCannon, between & forbidden)?;
                refuse_any(Reason::CannonCapturesCannon, Bitboard::of(to) & forbidden)
            }
            _ => refuse_any(Reason::PathBlocked, between),
        }
    }

    fn judge_safety(&self, mv: Move) -> Result<(), Illegal> {
        let after = *self.after(mv).board();
        let generals = after.kind(Kind::General);
        if after.generals_face() {
            refuse_if(self.in_bikjang(), Reason::BikjangUnanswered, generals)?;
            refuse_if(!self.variant().capabilities().generals_may_face, Reason::GeneralsFacing, generals)?;
        }
        if self.variant().capabilities().general_is_captured {
            return Ok(());
        }
        let checkers = with_movement!(self.variant(), M => M::checkers(&after, self.turn()));
        refuse_any(if self.in_check() { Reason::IgnoresCheck } else { Reason::ExposesGeneral }, checkers)?;
        let is_too_early = self.rule_set().restricts_bikjang()
            && after.generals_face()
            && !referee::may_make_bikjang(self.board(), mv.from(), mv.to());
        refuse_if(is_too_early, Reason::BikjangTooEarly, generals)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Move, Position, Random, RuleSet, Square, jieqi::Deal};

    #[test]
    fn the_rules_one_by_one_allow_exactly_the_generated_moves() {
        let mut random = Random::new(7);
        for rule_set in RuleSet::ALL.repeat(8) {
            let mut position = Position::start(rule_set);
            for _ in 0..200 {
                let legal = position.legal_moves();
                let own = position.board().side(position.turn());
                for mv in own.flat_map(|from| Square::all().map(move |to| Move::new(from, to))).chain([Move::PASS]) {
                    let listed = legal.contains(&mv);
                    assert_eq!(position.is_legal(mv), listed, "{mv} in {}", position.fen());
                    assert_eq!(position.find_fault(mv).is_ok(), listed, "{mv} in {}", position.fen());
                }
                let Some(mv) = random.choose(&legal) else { break };
                position.make_told(Deal::seeded(&position, &mut random).tell(&position, mv));
            }
        }
    }
}
