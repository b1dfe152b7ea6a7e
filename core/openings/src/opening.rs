//! Naming a game's opening.

use xiangqi_rules::{Game, Move, Position, Variant};

use crate::{
    ecco::{self, Code},
    formations::Formations,
};

/// The languages of the names, in the order in which they are listed.
pub(crate) const LANGUAGES: [&str; 5] = ["en", "zh-Hans", "zh-Hant", "vi", "ko"];

/// An opening: an ECCO code in xiangqi, a pair of formations in janggi.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening(Named);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Named {
    Ecco(Code),
    Formations(Formations),
}

impl Opening {
    /// The opening of a game. It is `None` before xiangqi's first move, in bead, and where a position shows none.
    pub fn of(game: &Game) -> Option<Self> {
        Namer::of(game.start_position(), game.moves()).opening()
    }

    /// Its ECCO code. Janggi has none.
    pub fn code(self) -> Option<&'static str> {
        self.ecco().map(Code::text)
    }

    /// Its name in `en`, `zh-Hans`, `zh-Hant`, `vi` or `ko`. Any other language gets English.
    pub fn name(self, lang: &str) -> String {
        let language = LANGUAGES.iter().position(|&known| known == lang).unwrap_or(0);
        match self.0 {
            Named::Ecco(code) => code.name(language).to_owned(),
            Named::Formations(formations) => formations.name(language),
        }
    }

    pub(crate) fn ecco(self) -> Option<Code> {
        if let Named::Ecco(code) = self.0 { Some(code) } else { None }
    }
}

/// Follows a game from its first position and names its opening after each move.
#[derive(Clone, Copy, Debug)]
pub struct Namer(Following);

#[derive(Clone, Copy, Debug)]
enum Following {
    Ecco(ecco::Line),
    Formations { so_far: Formations, position: Position, plies: usize },
    Nothing,
}

impl Namer {
    /// At a game's first position, which is named as well as a position alone allows.
    pub fn new(start: &Position) -> Self {
        let formations = |so_far| Following::Formations { so_far, position: *start, plies: 0 };
        Self(match start.variant() {
            Variant::Xiangqi => Following::Ecco(ecco::Line::new(start)),
            Variant::Janggi => Formations::of_position(start).map_or(Following::Nothing, formations),
            Variant::Bead | Variant::Jieqi => Following::Nothing,
        })
    }

    /// After legal moves from `start`.
    pub fn of(start: &Position, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut namer = Self::new(start);
        moves.into_iter().take(ecco::PLIES.max(Formations::PLIES)).for_each(|mv| namer.play(mv));
        namer
    }

    /// After one more legal move.
    #[must_use]
    pub fn after(mut self, mv: Move) -> Self {
        self.play(mv);
        self
    }

    fn play(&mut self, mv: Move) {
        match &mut self.0 {
            Following::Ecco(line) => line.play(mv),
            Following::Formations { so_far, position, plies } if *plies < Formations::PLIES => {
                position.make(mv);
                (*so_far, *plies) = (so_far.refined(position.board()), *plies + 1);
            }
            _ => {}
        }
    }

    /// The opening so far.
    pub fn opening(&self) -> Option<Opening> {
        match self.0 {
            Following::Ecco(line) => line.code().map(|code| Opening(Named::Ecco(code))),
            Following::Formations { so_far, .. } => Some(Opening(Named::Formations(so_far))),
            Following::Nothing => None,
        }
    }
}
