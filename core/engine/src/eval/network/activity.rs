//! The inputs that say what the pieces attack and where they can go. A move changes too many of them to be followed,
//! so they are found afresh in each position, and their rows are short.

use multiversion::multiversion;
use xiangqi_rules::{Bitboard, Board, Kind, Side, Square, Variant, geometry, movement::Movement, with_movement};

use super::{
    EXPECTED_ONE, FIRST, WIDTH, expected,
    short::{ShortRow, sum_of},
};
use crate::{
    attacks::{Attacks, MAJORS, face_up},
    checking_points,
};

/// The weights of one row, in parts of [`FIRST`].
pub const ACTIVITY_WIDTH: usize = 4 * FIRST;
/// Where the first three parts are added: to the mover's view (0) or the other's, from which unit on. The last part
/// goes straight to a head's first layer.
pub const ACTIVITY_UNITS: [(usize, usize); 3] = [(0, 0), (0, WIDTH / 2), (1, 0)];
/// The weight in the last part that stands for 1.
pub const STRAIGHT_ONE: f32 = 256.0;

/// The points of the board, up to the mirror.
const FOLDED_POINTS: usize = 50;
const KINDS: usize = Kind::ALL.len();
const FREEDOMS: usize = 6;

// Facts about a piece on a point. Each has a row for every point.
const FREEDOM: usize = 0;
const CONTACT: usize = FREEDOM + MAJORS.len() * FREEDOMS;
const PLACED_FACTS: usize = CONTACT + 4 * KINDS * 2;
// Facts with one row each.
const PROSPECTS: usize = PLACED_FACTS * FOLDED_POINTS;
const DANGER: usize = PROSPECTS + MAJORS.len() * 3 * 3 * 2 * 3;
const AIM: usize = DANGER + KINDS * 16 * 3;
const SIEGE: usize = AIM + KINDS * 3 * 4 * 2;
const ARMY: usize = SIEGE + 4 * 6 * 4;
const FACTS: usize = ARMY + 2 * 27 * 3;

/// The number of rows: those of the side to move, and then those of the other.
pub const ACTIVITY_INPUTS: usize = 2 * FACTS;
/// More than the inputs of any position.
const CAPACITY: usize = 256;

/// Runs of rows that differ only in a point, and so have much in common. Every row is in one run.
pub fn activity_families() -> impl Iterator<Item = std::ops::Range<usize>> {
    [0, FACTS].into_iter().flat_map(|first| {
        let placed = (first..first + PROSPECTS).step_by(FOLDED_POINTS).map(|row| row..row + FOLDED_POINTS);
        placed.chain((first + PROSPECTS..first + FACTS).map(|row| row..row + 1))
    })
}

/// The inputs of one position.
pub struct Activity {
    inputs: [u16; CAPACITY],
    len: usize,
    /// The mover's and the other's.
    pub(crate) attacks: [Attacks; 2],
}

impl Default for Activity {
    fn default() -> Self {
        Self { inputs: [0; CAPACITY], len: 0, attacks: Default::default() }
    }
}

impl Activity {
    /// Becomes the activity of a board on which `turn` is to move.
    #[inline(always)]
    pub fn find(&mut self, variant: Variant, board: &Board, turn: Side) {
        with_movement!(variant, M => find::<M>(board, turn, self));
    }

    /// The numbers of the rows, some of them more than once.
    #[inline(always)]
    pub fn inputs(&self) -> impl Iterator<Item = usize> {
        self.inputs[..self.len].iter().map(|&input| input.into())
    }

    /// The sum of the rows.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn sum(&self, rows: &[ShortRow; ACTIVITY_INPUTS]) -> [[i16; FIRST]; 4] {
        bytemuck::cast(sum_of(rows, self.inputs()))
    }
}

#[multiversion(targets(
    "x86_64+avx512bw+avx512vl+avx512dq+avx512vpopcntdq+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
#[cfg_attr(target_family = "wasm", inline(never))]
fn find<M: Movement>(board: &Board, turn: Side, activity: &mut Activity) {
    let Activity { inputs, len, attacks } = activity;
    *len = 0;
    let (Some(own_general), Some(general)) = (board.general(turn), board.general(!turn)) else { return };
    for (own, side) in attacks.iter_mut().zip([turn, !turn]) {
        own.find::<M>(board, side);
    }
    let mut found = Found { inputs, len: 0, first_row: 0 };
    for (index, (side, general)) in [(turn, general), (!turn, own_general)].into_iter().enumerate() {
        let (ours, theirs) = (&attacks[index], &attacks[1 - index]);
        found.first_row = index * FACTS;
        // Spelled out, so that each call compiles to its kind's code alone.
        found.prospects(0, board, side, general, [ours, theirs]);
        found.prospects(1, board, side, general, [ours, theirs]);
        found.prospects(2, board, side, general, [ours, theirs]);
        if M::VARIANT.capabilities().elephants_roam {
            found.prospects(3, board, side, general, [ours, theirs]);
        }
        found.dangers::<M>(board, side, ours, theirs);
        if M::HAS_COVERED_PIECES {
            found.pool(board, side);
        }
        found.siege::<M>(board, side, general, ours, theirs);
    }
    *len = found.len;
}

/// The row of a fact about a piece on a point, which is counted from the end of `side`.
#[inline(always)]
fn placed(fact: usize, side: Side, point: Square) -> usize {
    static FOLDED: [[u8; Square::COUNT]; 2] = {
        let (mut folded, mut index) = ([[0; Square::COUNT]; 2], 0);
        while index < Square::COUNT {
            let (rank, from_edge) = (index / 9, 4 - (index % 9).abs_diff(4));
            (folded[0][index], folded[1][index]) = ((5 * rank + from_edge) as u8, (5 * (9 - rank) + from_edge) as u8);
            index += 1;
        }
        folded
    };
    fact * FOLDED_POINTS + usize::from(FOLDED[side.index()][point.index()])
}

#[inline(always)]
fn count(points: Bitboard, most: usize) -> usize {
    (points.len() as usize).min(most)
}

/// The inputs so far.
struct Found<'a> {
    inputs: &'a mut [u16; CAPACITY],
    len: usize,
    /// That of the side whose facts are being added.
    first_row: usize,
}

impl Found<'_> {
    #[inline(always)]
    fn add(&mut self, fact: usize) {
        self.inputs[self.len % CAPACITY] = (self.first_row + fact) as u16;
        self.len += 1;
    }

    /// How freely each piece of one of the [`MAJORS`] moves, and what it could do to the other side's `general`.
    #[inline(always)]
    fn prospects(&mut self, major: usize, board: &Board, side: Side, general: Square, [ours, theirs]: [&Attacks; 2]) {
        let (kind, mut lost) = (MAJORS[major], theirs.all.without(ours.twice) | theirs.by_small);
        if kind == Kind::Chariot {
            lost |= theirs.by_horse | theirs.by_cannon;
        }
        let checking = checking_points(board, general, kind);
        // The moves of a cannon or a chariot are counted in twos.
        let slides = u32::from(matches!(kind, Kind::Cannon | Kind::Chariot));
        for lane in 2 * major..2 * major + 2 {
            let Some(from) = ours.points[lane] else { break };
            let (moves, safe) = (ours.moves[lane], ours.moves[lane].without(lost));
            let freedom = (((safe.len() + slides) >> slides) as usize).min(FREEDOMS - 1);
            self.add(placed(FREEDOM + major * FREEDOMS + freedom, side, from));
            let checks = usize::from(moves.intersects(checking)) + usize::from(safe.intersects(checking));
            let pressure = count(ours.controls[lane] & geometry::palace(!side), 2);
            let inroads = count(safe & geometry::own_half(!side), 2);
            self.add(PROSPECTS + major * 54 + ((checks * 3 + pressure) * 3 + inroads) * 2 + ours.all.bit(from));
        }
    }

    /// How many pieces are covered, and how many of each kind they are expected to be, in eighths. These take the rows
    /// of janggi's elephants.
    #[inline(always)]
    fn pool(&mut self, board: &Board, side: Side) {
        let (elephants, covered) = (MAJORS.len() - 1, count(board.covered() & board.side(side), 15));
        if covered > 0 {
            self.add(PROSPECTS + elephants * 54 + covered);
            for (index, (_, expected)) in expected(board, side).into_iter().enumerate() {
                self.add(
                    (FREEDOM + elephants * FREEDOMS + index) * FOLDED_POINTS + (8 * expected / EXPECTED_ONE) as usize,
                );
            }
        }
    }

    /// What attacks each piece, and what defends it. A covered one takes the general's rows, since no check is evaluated.
    #[inline(always)]
    fn dangers<M: Movement>(&mut self, board: &Board, side: Side, ours: &Attacks, theirs: &Attacks) {
        let by_great = theirs.by_chariot | theirs.by_general;
        for point in board.side(side) & theirs.all {
            let Some(piece) = board.piece_at(point) else { continue };
            let attackers = theirs.by_small.bit(point)
                | theirs.by_horse.bit(point) << 1
                | theirs.by_cannon.bit(point) << 2
                | by_great.bit(point) << 3;
            let is_covered = M::HAS_COVERED_PIECES && board.covered().contains(point);
            let (kind, defended) = (if is_covered { Kind::General } else { piece.kind() }.index(), ours.all.bit(point));
            self.add(DANGER + (kind * 16 + attackers) * 3 + defended + ours.twice.bit(point));
            self.add(placed(
                CONTACT + (attackers.trailing_zeros() as usize * KINDS + kind) * 2 + defended,
                side,
                point,
            ));
        }
    }

    /// What bears on the other side's `general` and its palace, and the army against each kind of guard.
    #[inline(always)]
    fn siege<M: Movement>(&mut self, board: &Board, side: Side, general: Square, ours: &Attacks, theirs: &Attacks) {
        for from in M::candidate_attackers(board, side, general)
            | (geometry::lines(general) & board.pieces(side, Kind::General))
        {
            let Some(piece) = board.piece_at(from) else { continue };
            let path = geometry::path(from, general);
            let blockers = count(path & board.side(side), 2) * 4 + count(path & board.side(!side), 3);
            self.add(AIM + (piece.kind().index() * 12 + blockers) * 2 + usize::from(from.file() == general.file()));
        }
        let (palace, room) = (geometry::palace(!side), theirs.by_general.without(board.side(!side) | ours.all));
        let guarded = theirs.by_small | theirs.by_horse | theirs.by_cannon | theirs.by_chariot;
        let unguarded = (ours.all & palace).without(guarded);
        self.add(SIEGE + (count(room, 3) * 6 + count(unguarded, 5)) * 4 + count(ours.twice & palace, 3));

        let own = |kind| count(face_up::<M>(board, side, kind), 2);
        let army = (own(Kind::Chariot) * 3 + own(Kind::Horse)) * 3 + own(Kind::Cannon);
        self.add(ARMY + army * 3 + count(face_up::<M>(board, !side, Kind::Advisor), 2));
        self.add(ARMY + (27 + army) * 3 + count(face_up::<M>(board, !side, Kind::Elephant), 2));
    }
}

#[cfg(test)]
mod tests {
    use xiangqi_rules::{Position, Random, RuleSet, jieqi::Deal};

    use super::*;

    fn sorted(variant: Variant, board: &Board, turn: Side) -> Vec<usize> {
        let mut activity = Activity::default();
        activity.find(variant, board, turn);
        let mut inputs: Vec<_> = activity.inputs().collect();
        inputs.sort();
        inputs
    }

    #[test]
    fn a_mirror_or_an_exchange_of_sides_changes_no_input() {
        let random = &mut Random::new(4);
        for variant in Variant::ALL {
            let mut position = Position::start(variant.default_rule_set());
            for _ in 0..3000 {
                let (board, turn) = (position.board(), position.turn());
                let inputs = sorted(variant, board, turn);
                assert!(inputs.iter().all(|&input| input < ACTIVITY_INPUTS));
                let mirrored = board.map(Square::mirrored, |side| side);
                assert_eq!(sorted(variant, &mirrored, turn), inputs, "{}", position.fen());
                let exchanged = board.map(Square::flipped, |side| !side);
                assert_eq!(sorted(variant, &exchanged, !turn), inputs, "{}", position.fen());
                let next = random.choose(&position.legal_moves()).filter(|_| random.below(200) > 0);
                position = next.map_or(Position::start(variant.default_rule_set()), |mv| {
                    position.after_told(Deal::seeded(&position, random).tell(&position, mv))
                });
            }
        }
    }

    #[test]
    fn an_attacked_piece_is_told_by_its_attacker_and_its_defenders() {
        let dangers = |fen| {
            let position = Position::from_fen(fen, RuleSet::Wxf).unwrap();
            let inputs = sorted(Variant::Xiangqi, position.board(), position.turn());
            inputs.into_iter().filter(|input| (DANGER..AIM).contains(input)).collect::<Vec<_>>()
        };
        let horse_under_cannon = DANGER + (Kind::Horse.index() * 16 + 4) * 3;
        assert_eq!(dangers("4k4/9/c8/p8/9/9/9/N8/9/3K5 w"), [horse_under_cannon]);
        assert_eq!(dangers("4k4/9/c8/p8/9/9/9/N8/9/2BK5 w"), [horse_under_cannon + 1]);
        assert!(dangers("4k4/9/c8/9/9/9/9/N8/9/3K5 w").is_empty(), "the cannon has no screen");
    }

    #[test]
    fn the_families_hold_every_row_once() {
        assert!(activity_families().flatten().eq(0..ACTIVITY_INPUTS));
    }
}
