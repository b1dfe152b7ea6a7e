//! The search's constants, as values that the lab can vary.

use xiangqi_rules::Variant;

/// Reductions are worked out in these fractions of a ply.
pub(super) const PLY: i32 = 1024;

macro_rules! margins {
    ($($(#[$doc:meta])+ $name:ident: [$xiangqi:literal, $janggi:literal], $step:literal;)*) => {
        /// The margins and weights of the search. Values are in centipawns, and reductions in 1024ths of a ply.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Margins {
            $($(#[$doc])+ pub $name: i32,)*
        }

        impl Margins {
            /// Those that the engine plays a game with.
            pub const fn of(variant: Variant) -> Self {
                match variant {
                    Variant::Xiangqi | Variant::Bead | Variant::Jieqi => Self { $($name: $xiangqi,)* },
                    Variant::Janggi => Self { $($name: $janggi,)* },
                }
            }

            /// Each one's name, a change large enough to show in a match, and its value.
            pub fn each(&mut self) -> impl Iterator<Item = (&'static str, i32, &mut i32)> {
                [$((stringify!($name), $step, &mut self.$name),)*].into_iter()
            }
        }
    };
}

// Each line gives the values for xiangqi and for janggi, and then the step by which tuning varies them.
margins! {
    /// Half the first window at the root.
    aspiration: [11, 5], 8;
    /// Reverse futility pruning, for each ply of depth.
    reverse_futility_per_ply: [80, 72], 22;
    /// Reverse futility pruning, at any depth.
    reverse_futility: [-27, -36], 25;
    /// Less where the last move was a poor one.
    worsening_discount: [30, 43], 15;
    /// Razoring, for each ply of depth and one more.
    razor: [290, 301], 80;
    /// The reduction of a null move.
    null_reduction: [5300, 5519], 1000;
    /// Its growth with each centipawn above beta.
    null_reduction_per_cp: [7, 3], 5;
    /// The moves tried before late move pruning, in sixteenths.
    move_count: [52, 10], 40;
    /// Their growth with the square of the depth.
    move_count_growth: [30, 24], 8;
    /// Futility pruning, at any depth.
    futility: [-52, -12], 45;
    /// Futility pruning, for each ply of depth.
    futility_per_ply: [60, 55], 35;
    /// What a capture past the horizon may gain beyond its victim's value.
    capture_futility: [150, 205], 80;
    /// What a capture or a check may lose, for each ply of depth.
    noisy_see_margin: [450, 483], 60;
    /// What a quiet move may lose, by the square of the depth.
    quiet_see_margin: [75, 75], 18;
    /// The bad history that prunes a move, for each ply of depth.
    history_pruning: [3500, 3405], 1500;
    /// The least depth for internal iterative reduction.
    iir_depth: [4, 4], 1;
    /// The least depth for singular extensions.
    singular_depth: [7, 6], 1;
    /// The reduction of any late move.
    reduction: [780, 668], 500;
    /// Its growth with the logarithms of depth and move number, in 128ths.
    reduction_growth: [128, 130], 45;
    /// Its fall with a good history, in 128ths.
    reduction_by_history: [29, 39], 12;
    /// More where a cutoff is expected.
    reduction_at_cut: [900, 1023], 800;
    /// More where the evaluation has not risen.
    reduction_unimproved: [1551, 1589], 600;
    /// More where the stored move is a capture.
    reduction_beside_capture: [144, 705], 700;
    /// Less on a principal variation.
    pv_reduction_discount: [1700, 1156], 800;
    /// Less for a check.
    check_reduction_discount: [2806, 2381], 800;
    /// Less for a way out of check.
    evasion_reduction_discount: [800, 1369], 800;
    /// Less for a capture.
    capture_reduction_discount: [600, 1120], 800;
    /// The share of the usual reduction that applies at the root, in 128ths.
    root_reduction: [85, 63], 40;
    /// The priority of a quiet check.
    check_priority: [4004, 3422], 3500;
    /// The history earned by a cutoff, for each ply of depth.
    history_bonus: [225, 315], 80;
    /// The history lost by the moves tried before it, in 128ths of that.
    history_malus: [180, 178], 70;
    /// The history earned by a move to which no good reply was found, in 128ths of a cutoff's.
    fail_low_bonus: [73, 47], 50;
    /// The history earned for each centipawn that a quiet move adds to the evaluation.
    eval_gain_bonus: [5, 1], 4;
    /// The weight of correction history, in 1024ths.
    correction: [15, 14], 8;
    /// The weight of the correction by the last two moves.
    move_correction: [18, 16], 12;
    /// The weight of a motive's history in a move's priority, in 128ths.
    motive_weight: [171, 167], 80;
    /// The share of that bonus which goes to the motive, in 128ths.
    motive_bonus: [57, 44], 24;
    /// More reduction where earlier moves were soon refuted.
    reduction_after_cutoffs: [230, 803], 700;
    /// A reduced move that beats the best by this much is searched again a ply deeper,
    deeper: [64, 68], 40;
    /// and one that beats it by less than this a ply shallower.
    shallower: [5, 9], 10;
    /// A much reduced move gets a ply back if it costs the evaluation less than this,
    hindsight_gain: [12, 37], 40;
    /// and a reduced move loses another if it costs more than this.
    hindsight_loss: [131, 128], 60;
    /// ProbCut.
    probcut: [190, 232], 70;
    /// The priority of the quiet move that last caused a cutoff at this ply.
    killer_priority: [14000, 10585], 5000;
    /// The policy's surprise that changes nothing, in 256ths of a halving.
    usual_surprise: [1120, 1410], 400;
    /// The priority lost with more surprise, in sixteenths.
    surprise_priority: [225, 294], 120;
    /// The reduction gained with it, in sixteenths.
    reduction_by_surprise: [21, 16], 18;
    /// The futility margin lost with it, in 1024ths.
    futility_by_surprise: [62, 65], 40;
    /// A check is searched a ply deeper if it surprises the policy less than this,
    extended_check: [943, 1050], 400;
    /// and the depth is at most this.
    check_extension_depth: [4, 6], 2;
    /// The reduction of each reveal of a covered piece.
    reveal_reduction: [1024, 1024], 1000;
    /// How far beyond a chance node's window the values of its reveals are exact.
    reveal_window: [300, 300], 120;
    /// The searches that a chance node may make beyond one for each reveal.
    reveal_retests: [2, 2], 2;
    /// The mate solver's share of the nodes, in 1024ths,
    solver_share: [32, 43], 16;
    /// and the nodes that it gets for each mate that the search comes across.
    solver_nodes_per_mate: [100, 134], 50;
}
