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
    aspiration: 14, 8;
    /// Reverse futility pruning, for each ply of depth.
    surplus_per_ply: 55, 22;
    /// Reverse futility pruning, at any depth.
    surplus: 10, 25;
    /// Razoring, for each ply of depth and one more.
    razor: 150, 80;
    /// The reduction of a null move.
    null_reduction: 4096, 1000;
    /// Its growth with each centipawn above beta.
    null_reduction_per_cp: 7, 5;
    /// The moves tried before late move pruning, in sixteenths.
    move_count: 64, 40;
    /// Their growth with the square of the depth.
    move_count_growth: 16, 8;
    /// Futility pruning, at any depth.
    futility: 70, 45;
    /// Futility pruning, for each ply of depth.
    futility_per_ply: 70, 35;
    /// What a capture past the horizon may gain beyond its victim's value.
    capture_futility: 160, 80;
    /// What a capture or a check may lose, for each ply of depth.
    forcing_loss: 110, 60;
    /// What a quiet move may lose, by the square of the depth.
    quiet_loss: 25, 18;
    /// The bad history that prunes a move, for each ply of depth.
    bad_history: 2500, 1500;
    /// The least depth for internal iterative reduction.
    unproven_depth: 4, 1;
    /// The least depth for singular extensions.
    singular_depth: 6, 1;
    /// The reduction of any late move.
    reduction: 768, 500;
    /// Its growth with the logarithms of depth and move number, in 128ths.
    reduction_growth: 112, 45;
    /// Its fall with a good history, in 128ths.
    reduction_by_history: 16, 12;
    /// More where a cutoff is expected.
    reduction_at_cut: 1024, 800;
    /// More where the evaluation has not risen.
    reduction_unimproved: 512, 600;
    /// More where the stored move is a capture.
    reduction_beside_capture: 0, 700;
    /// Less on a principal variation.
    relief_on_pv: 1024, 800;
    /// Less for a check.
    relief_for_check: 1024, 800;
    /// Less for a way out of check.
    relief_for_evasion: 0, 800;
    /// Less for a capture.
    relief_for_capture: 1024, 800;
    /// The share of the usual reduction that applies at the root, in 128ths.
    root_reduction: 64, 40;
    /// The priority of a quiet check.
    check_priority: 4000, 3500;
    /// The priority of leaving a point that a lesser piece attacks, for each centipawn of the piece.
    escape_priority: 6, 6;
    /// The priority lost by going to such a point.
    danger_priority: 8, 8;
    /// The history earned by a cutoff, for each ply of depth.
    reward: 160, 80;
    /// The history lost by the moves tried before it, in 128ths of that.
    blame: 128, 70;
    /// The history earned by a move to which no good reply was found, in 128ths of a cutoff's.
    unanswered_reward: 50, 50;
    /// The history earned for each centipawn that a quiet move adds to the evaluation.
    gain_reward: 4, 4;
    /// The weight of correction history, in 1024ths.
    correction: 11, 8;
}
