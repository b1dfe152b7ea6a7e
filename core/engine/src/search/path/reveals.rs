//! The path at one of jieqi's [chance nodes](crate::search::chance).

use xiangqi_rules::{Kind, Piece, jieqi, movement::Movement};

use super::Path;

impl Path<'_> {
    #[inline(always)]
    pub(in crate::search) fn awaits_reveal<M: Movement>(&self) -> bool {
        M::HAS_COVERED_PIECES && self.frame().awaits_reveal
    }

    /// Makes this a chance node, at which the best line ends.
    pub(in crate::search) fn await_reveal(&mut self) {
        self.frame_mut().awaits_reveal = true;
        self.memory.variations[self.ply].clear();
    }

    /// Goes on from the chance node with the reveal that the position has.
    pub(in crate::search) fn accept_reveal(&mut self) {
        self.frame_mut().awaits_reveal = false;
    }

    /// Goes on from the chance node with this reveal.
    pub(in crate::search) fn reveal<M: Movement>(&mut self, kind: Kind) {
        let mv = self.step().mv;
        self.unmake::<M>();
        self.make_turning::<M>(mv, Some(kind));
    }

    /// The reveals of the chance node, each with its chance.
    pub(in crate::search) fn chances(&self) -> impl Iterator<Item = (Kind, f64)> + use<> {
        let (board, mover, drawn) = (self.position.board(), !self.position.turn(), self.step().told().reveal.turned);
        let size = f64::from(jieqi::pool_size(board, mover) + 1);
        let counts =
            jieqi::DEALT.map(|kind| (kind, board.unseen(Piece::new(mover, kind)) + u32::from(drawn == Some(kind))));
        counts.into_iter().filter(|&(_, count)| count > 0).map(move |(kind, count)| (kind, f64::from(count) / size))
    }

    /// The kind in the mover's pool whose worth is nearest to the mean.
    pub(super) fn typical_reveal<M: Movement>(&self) -> Kind {
        let (board, side, values) =
            (self.position.board(), self.position.turn(), &M::VARIANT.capabilities().exchange_values);
        let mean = jieqi::mean_worth(board, side, values);
        let kinds = jieqi::pool(board, side).map(|(kind, _)| kind);
        kinds.min_by_key(|kind| values[kind.index()].abs_diff(mean)).expect("a covered piece has a pool")
    }
}
