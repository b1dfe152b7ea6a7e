//! The classical names of mates. Books describe them loosely; each is an exact test here.

use xiangqi_rules::{Bitboard, Kind, Move, Piece, Position, Side, Square, geometry, named_enum};

use crate::material::general_capture;

const CENTRE_FILE: u8 = 4;
/// Ranks count from the winner's edge.
const LAST_RANK: u8 = 9;

named_enum! {
    /// A named mate. A piece *works* if it checks, or covers a point that the general could step to.
    Pattern {
        /// 马后炮: a cannon checks over a horse that is two points from the general.
        HorseAndCannon = "horse_and_cannon",
        /// 重炮: a cannon checks over the other.
        DoubleCannons = "double_cannons",
        /// 闷宫: a cannon checks over an advisor that stands next to its general.
        SmotheredByCannon = "smothered_by_cannon",
        /// 闷杀: each of the general's steps is blocked by its own piece, or stays on the checking line.
        Smothered = "smothered",
        /// 铁门栓: a central cannon holds two pieces fast, and a chariot or soldier checks on the last rank.
        IronBolt = "iron_bolt",
        /// 天地炮: with cannons on the central file and the last rank, a chariot or soldier checks.
        HeavenAndEarthCannons = "heaven_and_earth_cannons",
        /// 卧槽马: a horse works from c8 or g8.
        ElbowHorse = "elbow_horse",
        /// 挂角马: a horse works from d7 or f7.
        PalcornerHorse = "palcorner_horse",
        /// 钓鱼马: a horse works from c7 or g7.
        AnglerHorse = "angler_horse",
        /// 侧面虎: a horse works from c6 or g6.
        HighAnglerHorse = "high_angler_horse",
        /// 八角马: a horse and the general stand on opposite corners of the palace.
        OctagonalHorse = "octagonal_horse",
        /// 双马饮泉: both horses work.
        TwoHorses = "two_horses",
        /// 白脸将: the check could be answered if the generals were free to face each other.
        FacingGenerals = "facing_generals",
        /// 双车错: one chariot checks, and both work.
        TwoChariots = "two_chariots",
        /// 二鬼拍门: two soldiers are in the palace, and one checks.
        TwoGhosts = "two_ghosts",
        /// 双将: two pieces check.
        DoubleCheck = "double_check",
        /// 困毙: there is no check and no move.
        Stalemate = "stalemate",
        /// 大刀剜心: on the way, a chariot takes the advisor in the middle of the palace.
        ThroatCutting = "throat_cutting",
    }
}

/// The names of the mate in which the legal `line` from `start` ends; none if it ends otherwise.
///
/// Where the general is captured, the position named is the one before the loser's last move.
pub fn patterns(start: &Position, line: &[Move]) -> Vec<Pattern> {
    let mut positions = vec![*start];
    positions.extend(line.iter().scan(*start, |position, &mv| {
        position.make(mv);
        Some(*position)
    }));
    let Some(mate) = mated_position(&positions).and_then(Mate::new) else { return Vec::new() };
    let cuts_throat = positions.iter().zip(line).any(|(position, &mv)| mate.cuts_throat(position, mv));
    Pattern::ALL.into_iter().filter(|&pattern| mate.shows(pattern, cuts_throat)).collect()
}

fn mated_position(positions: &[Position]) -> Option<&Position> {
    let last = positions.last().filter(|last| !last.has_legal_move() && last.passes() == 0)?;
    if last.board().general(last.turn()).is_some() {
        return Some(last);
    }
    let doomed = positions.iter().rev().nth(2)?;
    let is_lost = |&mv: &Move| general_capture(&doomed.after(mv)).is_some();
    (doomed.in_check() && doomed.legal_moves().iter().all(is_lost)).then_some(doomed)
}

struct Mate<'a> {
    position: &'a Position,
    winner: Side,
    general: Square,
    checkers: Bitboard,
    /// The points next to the general that its own pieces leave free.
    exits: Bitboard,
    working: Bitboard,
}

impl<'a> Mate<'a> {
    fn new(position: &'a Position) -> Option<Self> {
        let (loser, checkers) = (position.turn(), position.checkers());
        let general = position.board().general(loser)?;
        let exits = position.reach(general).without(position.board().side(loser));
        let covering = |exit| position.after(Move::new(general, exit)).attackers(!loser, exit);
        let working = exits.map(covering).fold(checkers, |all, more| all | more);
        Some(Self { position, winner: !loser, general, checkers, exits, working })
    }

    fn shows(&self, pattern: Pattern, cuts_throat: bool) -> bool {
        let [horses, chariots, cannons, soldiers] =
            [Kind::Horse, Kind::Chariot, Kind::Cannon, Kind::Soldier].map(|kind| self.pieces(kind));
        let (general, close_checkers) = (self.general, self.checkers & (chariots | soldiers));
        let horse_works_from = |from_centre: u8, rank: u8| {
            (horses & self.working)
                .any(|horse| horse.file().abs_diff(CENTRE_FILE) == from_centre && self.rank(horse) == rank)
        };
        let is_central = |cannon: &Square| cannon.file() == CENTRE_FILE;
        match pattern {
            Pattern::HorseAndCannon => self.screens().any(|at| horses.contains(at) && distance(at, general) == 2),
            Pattern::DoubleCannons => self.screens().any(|at| cannons.contains(at)),
            Pattern::SmotheredByCannon => {
                self.screens().any(|at| self.holds_advisor(self.position, at) && distance(at, general) == 1)
            }
            Pattern::Smothered => self.checkers.into_iter().any(|checker| self.smothers(checker)),
            Pattern::IronBolt => {
                let between = |cannon| geometry::path(cannon, general) & self.position.board().occupied();
                (general.file(), self.rank(general)) == (CENTRE_FILE, LAST_RANK)
                    && cannons.filter(is_central).any(|cannon| between(cannon).len() == 2)
                    && close_checkers.into_iter().any(|checker| self.rank(checker) == LAST_RANK)
            }
            Pattern::HeavenAndEarthCannons => {
                let has_partner = |heaven| cannons.into_iter().any(|at| at != heaven && self.rank(at) == LAST_RANK);
                !close_checkers.is_empty() && cannons.filter(is_central).any(has_partner)
            }
            Pattern::ElbowHorse => horse_works_from(2, 8),
            Pattern::PalcornerHorse => horse_works_from(1, 7),
            Pattern::AnglerHorse => horse_works_from(2, 7),
            Pattern::HighAnglerHorse => horse_works_from(2, 6),
            Pattern::OctagonalHorse => (horses & geometry::palace(!self.winner))
                .any(|at| at.file().abs_diff(general.file()) == 2 && at.rank().abs_diff(general.rank()) == 2),
            Pattern::TwoHorses => (horses & self.working).len() == 2,
            Pattern::FacingGenerals => !self.checkers.is_empty() && self.has_answer_but_for_facing(),
            Pattern::TwoChariots => chariots.intersects(self.checkers) && (chariots & self.working).len() == 2,
            Pattern::TwoGhosts => {
                let ghosts = soldiers & geometry::palace(!self.winner);
                ghosts.len() >= 2 && ghosts.intersects(self.checkers)
            }
            Pattern::DoubleCheck => self.checkers.len() >= 2,
            Pattern::Stalemate => self.checkers.is_empty(),
            Pattern::ThroatCutting => cuts_throat,
        }
    }

    fn pieces(&self, kind: Kind) -> Bitboard {
        self.position.board().pieces(self.winner, kind)
    }

    fn rank(&self, square: Square) -> u8 {
        square.relative_to(self.winner).rank()
    }

    fn holds_advisor(&self, position: &Position, square: Square) -> bool {
        position.piece_at(square) == Some(Piece::new(!self.winner, Kind::Advisor))
    }

    /// The pieces over which cannons check.
    fn screens(&self) -> impl Iterator<Item = Square> {
        let checking = self.checkers & self.pieces(Kind::Cannon);
        checking.flat_map(|cannon| geometry::path(cannon, self.general) & self.position.board().occupied())
    }

    /// Whether the general's only free steps are along the file or rank on which `checker` checks from afar.
    fn smothers(&self, checker: Square) -> bool {
        let is_in_line = |exit: Square| {
            [Square::file, Square::rank].iter().any(|axis| [checker, exit].map(axis) == [axis(self.general); 2])
        };
        self.exits.into_iter().all(|exit| !self.checkers.contains(exit) && is_in_line(exit))
    }

    fn has_answer_but_for_facing(&self) -> bool {
        let (position, own) = (self.position, self.position.board().side(!self.winner));
        let moves = own.flat_map(|from| position.reach(from).without(own).map(move |to| Move::new(from, to)));
        // Only a general that ends on the other's file can face it.
        let file = position.board().general(self.winner).map(Square::file);
        let general_after = |mv: &Move| if mv.from() == self.general { mv.to() } else { self.general };
        moves.filter(|mv| Some(general_after(mv).file()) == file).map(|mv| position.after(mv)).any(|mut after| {
            after.hand_over();
            after.board().generals_face() && !after.in_check()
        })
    }

    fn cuts_throat(&self, position: &Position, mv: Move) -> bool {
        !mv.is_pass()
            && position.piece_at(mv.from()) == Some(Piece::new(self.winner, Kind::Chariot))
            && self.holds_advisor(position, mv.to())
            && (mv.to().file(), self.rank(mv.to())) == (CENTRE_FILE, LAST_RANK - 1)
    }
}

/// The points from one to the other, along a line.
fn distance(one: Square, other: Square) -> u8 {
    one.file().abs_diff(other.file()).max(one.rank().abs_diff(other.rank()))
}
