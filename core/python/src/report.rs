//! What Python is told of games and moves. Reports are gathered without the GIL and cross the border as tuples.

use pyo3::prelude::*;
use xiangqi_rules::{Conduct, Game, JudgedPly, Move, Outcome, Position, Side, Variant};

use crate::convert::{Iccs, Moves, Point};

type Name = &'static str;

/// Declares a struct that becomes a tuple of its fields, in order.
macro_rules! report {
    ($(#[$meta:meta])* $name:ident { $($field:ident: $type:ty,)+ }) => {
        $(#[$meta])*
        pub struct $name {
            $(pub $field: $type,)+
        }

        impl<'py> IntoPyObject<'py> for $name {
            type Target = pyo3::types::PyTuple;
            type Output = Bound<'py, Self::Target>;
            type Error = PyErr;

            fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
                ($(self.$field,)+).into_pyobject(py)
            }
        }
    };
}

report! {
    /// `RawPosition`.
    PositionReport {
        variant: Name,
        rules: Name,
        fen: String,
        turn: Name,
        ply: usize,
        in_check: bool,
        checkers: Vec<Point>,
        outcome: Option<OutcomeReport>,
        first_outcome: Option<OutcomeReport>,
        resume: (String, Moves),
        points: Option<(f32, f32)>,
    }
}

report! {
    /// `RawOutcome`.
    OutcomeReport {
        result: Name,
        winner: Option<Name>,
        loser: Option<Name>,
        reason: Name,
        ply: usize,
        is_final: bool,
        ruling: Option<Vec<JudgedPlyReport>>,
    }
}

report! {
    /// `RawJudgedPly`.
    JudgedPlyReport {
        ply: usize,
        mv: Iccs,
        side: Name,
        kind: Name,
        checkers: Vec<Point>,
        chases: Vec<(Point, Name, Point, Name)>,
    }
}

report! {
    /// `RawMove`.
    MoveReport {
        mv: Iccs,
        text: String,
        from: Option<Point>,
        to: Option<Point>,
        piece: Option<Name>,
        captures: Option<Name>,
        check: bool,
        outcome: Option<OutcomeReport>,
    }
}

report! {
    /// `RawReason`.
    ReasonReport {
        code: Name,
        squares: Vec<Point>,
        candidates: Option<Moves>,
        text: String,
        read_as: Option<Iccs>,
        mover: Option<(Name, Name)>,
        turn: Name,
    }
}

report! {
    /// `RawLegalMoves`.
    LegalMovesReport {
        position: PositionReport,
        moves: Moves,
        details: Option<Vec<MoveReport>>,
    }
}

report! {
    /// `RawValidation`.
    ValidationReport {
        played: Option<MoveReport>,
        reason: Option<ReasonReport>,
        after: LegalMovesReport,
    }
}

report! {
    /// `RawReplay`.
    ReplayReport {
        position: PositionReport,
        plies: Vec<(MoveReport, String)>,
    }
}

impl PositionReport {
    /// The state of a game after its moves.
    pub fn of(game: &Game) -> Self {
        let (position, resume) = (game.position(), game.resume());
        let (variant, checkers, fen) = (position.variant(), position.checkers(), position.fen());
        let resume_fen = if resume.moves.is_empty() { fen.clone() } else { resume.position.fen() };
        Self {
            variant: variant.name(),
            rules: position.rule_set().name(),
            fen,
            turn: position.turn().name(variant),
            ply: game.ply(),
            in_check: !checkers.is_empty(),
            checkers: checkers.map(Point).collect(),
            outcome: game.outcome().map(|outcome| OutcomeReport::of(outcome, variant)),
            first_outcome: game.first_outcome().map(|outcome| OutcomeReport::of(outcome, variant)),
            resume: (resume_fen, Moves(resume.moves)),
            points: (variant == Variant::Janggi).then(|| (position.points(Side::Red), position.points(Side::Black))),
        }
    }
}

impl OutcomeReport {
    /// An outcome with its sides named as the variant names them.
    pub fn of(Outcome { verdict, ply, ruling }: Outcome, variant: Variant) -> Self {
        Self {
            result: verdict.result(),
            winner: verdict.winner.map(|side| side.name(variant)),
            loser: verdict.winner.map(|side| (!side).name(variant)),
            reason: verdict.ending.name(),
            ply,
            is_final: verdict.ending.is_final(),
            ruling: ruling
                .map(|ruling| ruling.plies.into_iter().map(|ply| JudgedPlyReport::of(ply, variant)).collect()),
        }
    }
}

impl JudgedPlyReport {
    fn of(JudgedPly { ply, side, mv, conduct }: JudgedPly, variant: Variant) -> Self {
        let (kind, checkers, chases) = match conduct {
            Conduct::Check(checkers) => ("check", checkers, Vec::new()),
            Conduct::Chase(chases) => ("chase", Vec::new(), chases),
            Conduct::Idle => ("idle", Vec::new(), Vec::new()),
        };
        Self {
            ply,
            mv: Iccs(mv),
            side: side.name(variant),
            kind,
            checkers: checkers.into_iter().map(Point).collect(),
            chases: chases
                .iter()
                .map(|it| (Point(it.attacker), it.attacker_kind.name(), Point(it.victim), it.victim_kind.name()))
                .collect(),
        }
    }
}

impl MoveReport {
    /// A legal move of `before`, with its text and the outcome that it brings.
    pub fn of(before: &Position, mv: Move, text: String, outcome: Option<Outcome>) -> Self {
        let (from, to) = (!mv.is_pass()).then(|| (mv.from(), mv.to())).unzip();
        let kind_on = |square| before.piece_at(square).map(|piece| piece.kind().name());
        Self {
            mv: Iccs(mv),
            text,
            from: from.map(Point),
            to: to.map(Point),
            piece: from.and_then(kind_on),
            captures: to.and_then(kind_on),
            check: before.after(mv).in_check(),
            outcome: outcome.map(|outcome| OutcomeReport::of(outcome, before.variant())),
        }
    }
}

impl ReasonReport {
    /// A refusal of `text` in `position`, where it was read as `mv` if it could be read.
    pub fn of(position: &Position, code: Name, text: &str, mv: Option<Move>) -> Self {
        let variant = position.variant();
        let piece = mv.filter(|mv| !mv.is_pass()).and_then(|mv| position.piece_at(mv.from()));
        Self {
            code,
            squares: Vec::new(),
            candidates: None,
            // Messages quote less than this, and a cache need not keep a megabyte of someone's text.
            text: text.chars().take(64).collect(),
            read_as: mv.map(Iccs),
            mover: piece.map(|piece| (piece.side().name(variant), piece.kind().name())),
            turn: position.turn().name(variant),
        }
    }
}
