//! The search's constants, as values that the lab can vary.

/// Reductions are worked out in these fractions of a ply.
pub(super) const PLY: i32 = 1024;

macro_rules! margins {
    ($($(#[$doc:meta])+ $name:ident: $value:literal, $step:literal;)*) => {
        /// The margins and weights of the search. Values are in centipawns, and reductions in 1024ths of a ply.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Margins {
            $($(#[$doc])+ pub $name: i32,)*
        }

        impl Margins {
            /// Those that the engine plays with.
            pub const TUNED: Self = Self { $($name: $value,)* };

            /// Each one's name, a change large enough to show in a match, and its value.
            pub fn each(&mut self) -> impl Iterator<Item = (&'static str, i32, &mut i32)> {
                [$((stringify!($name), $step, &mut self.$name),)*].into_iter()
            }
        }
    };
}

// Each line gives the value, and then the step by which tuning varies it.
margins! {
    /// Half the first window at the root.
    aspiration: 8, 8;
    /// Reverse futility pruning, for each ply of depth.
    surplus_per_ply: 70, 22;
    /// Reverse futility pruning, at any depth.
    surplus: -23, 25;
    /// Razoring, for each ply of depth and one more.
    razor: 146, 80;
    /// The reduction of a null move.
    null_reduction: 4302, 1000;
    /// Its growth with each centipawn above beta.
    null_reduction_per_cp: 6, 5;
    /// The moves tried before late move pruning, in sixteenths.
    move_count: 99, 40;
    /// Their growth with the square of the depth.
    move_count_growth: 27, 8;
    /// Futility pruning, at any depth.
    futility: 52, 45;
    /// Futility pruning, for each ply of depth.
    futility_per_ply: 34, 35;
    /// What a capture past the horizon may gain beyond its victim's value.
    capture_futility: 94, 80;
    /// What a capture or a check may lose, for each ply of depth.
    forcing_loss: 255, 60;
    /// What a quiet move may lose, by the square of the depth.
    quiet_loss: 51, 18;
    /// The bad history that prunes a move, for each ply of depth.
    bad_history: 2091, 1500;
    /// The least depth for internal iterative reduction.
    unproven_depth: 3, 1;
    /// The least depth for singular extensions.
    singular_depth: 6, 1;
    /// The reduction of any late move.
    reduction: 1479, 500;
    /// Its growth with the logarithms of depth and move number, in 128ths.
    reduction_growth: 110, 45;
    /// Its fall with a good history, in 128ths.
    reduction_by_history: 17, 12;
    /// More where a cutoff is expected.
    reduction_at_cut: 994, 800;
    /// More where the evaluation has not risen.
    reduction_unimproved: 1009, 600;
    /// More where the stored move is a capture.
    reduction_beside_capture: 321, 700;
    /// Less on a principal variation.
    relief_on_pv: 180, 800;
    /// Less for a check.
    relief_for_check: 2176, 800;
    /// Less for a way out of check.
    relief_for_evasion: 236, 800;
    /// Less for a capture.
    relief_for_capture: 765, 800;
    /// The share of the usual reduction that applies at the root, in 128ths.
    root_reduction: 16, 40;
    /// The priority of a quiet check.
    check_priority: 6205, 3500;
    /// The priority of leaving a point that a lesser piece attacks, for each centipawn of the piece.
    escape_priority: 7, 6;
    /// The priority lost by going to such a point.
    danger_priority: 14, 8;
    /// The history earned by a cutoff, for each ply of depth.
    reward: 155, 80;
    /// The history lost by the moves tried before it, in 128ths of that.
    blame: 194, 70;
    /// The history earned by a move to which no good reply was found, in 128ths of a cutoff's.
    unanswered_reward: 52, 50;
    /// The history earned for each centipawn that a quiet move adds to the evaluation.
    gain_reward: 5, 4;
    /// The weight of correction history, in 1024ths.
    correction: 16, 8;
}
