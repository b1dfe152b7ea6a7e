//! The positions that games begin from.

use std::sync::LazyLock;

use crate::{Position, RuleSet, Variant};

/// A starting position with a stable name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedStart {
    /// The name used in the API.
    pub name: String,
    /// What it is, in English.
    pub description: String,
    /// The position.
    pub fen: String,
}

const BLACK_HALF: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9";
const RED_HALF: &str = "9/P1P1P1P1P/1C5C1/9/RNBAKABNR";

/// Name, description and Red's half of the board: the stronger player takes Red and gives up the pieces.
const XIANGQI_STARTS: [(&str, &str, &str); 8] = [
    ("standard", "The standard start", RED_HALF),
    ("left-horse", "Red gives up the left horse", "9/P1P1P1P1P/1C5C1/9/R1BAKABNR"),
    ("right-horse", "Red gives up the right horse", "9/P1P1P1P1P/1C5C1/9/RNBAKAB1R"),
    ("two-horses", "Red gives up both horses", "9/P1P1P1P1P/1C5C1/9/R1BAKAB1R"),
    ("left-cannon", "Red gives up the left cannon", "9/P1P1P1P1P/7C1/9/RNBAKABNR"),
    ("two-cannons", "Red gives up both cannons", "9/P1P1P1P1P/9/9/RNBAKABNR"),
    ("left-chariot", "Red gives up the left chariot", "9/P1P1P1P1P/1C5C1/9/1NBAKABNR"),
    ("nine-pieces", "Red gives up the advisors, elephants and soldiers", "9/9/1C5C1/9/RN2K2NR"),
];

/// Where the elephants stand, and the back rank from its owner's left.
const JANGGI_ROWS: [(&str, &str); 4] =
    [("inner", "RNBA1ABNR"), ("outer", "RBNA1ANBR"), ("left", "RBNA1ABNR"), ("right", "RNBA1ANBR")];

impl Variant {
    /// Its named starts, the default first.
    pub fn named_starts(self) -> Vec<NamedStart> {
        let river_start = |name: &str, description: &str, red_half: &str, turn: char| NamedStart {
            name: name.to_owned(),
            description: description.to_owned(),
            fen: format!("{BLACK_HALF}/{red_half} {turn} - - 0 1"),
        };
        match self {
            Self::Xiangqi => {
                XIANGQI_STARTS.iter().map(|(name, about, red)| river_start(name, about, red, 'w')).collect()
            }
            Self::Janggi => JANGGI_ROWS.iter().flat_map(|&cho| JANGGI_ROWS.map(|han| janggi_start(cho, han))).collect(),
            Self::Bead => vec![
                river_start("red-first", "Red moves first", RED_HALF, 'w'),
                river_start("black-first", "Black moves first", RED_HALF, 'b'),
            ],
        }
    }
}

fn janggi_start((cho, cho_row): (&str, &str), (han, han_row): (&str, &str)) -> NamedStart {
    let han_row: String = han_row.to_ascii_lowercase().chars().rev().collect();
    NamedStart {
        name: format!("cho-{cho}-han-{han}"),
        description: format!("Cho's {cho} and Han's {han} elephant set-up, each seen from its owner's seat"),
        fen: format!("{han_row}/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/{cho_row} w - - 0 1"),
    }
}

impl Position {
    /// The default start of a rule set's game.
    pub fn start(rule_set: RuleSet) -> Self {
        static STARTS: LazyLock<[Position; RuleSet::ALL.len()]> = LazyLock::new(|| {
            RuleSet::ALL.map(|set| {
                Position::from_fen(&set.variant().named_starts()[0].fen, set).expect("named starts are valid")
            })
        });
        STARTS[rule_set as usize]
    }
}
