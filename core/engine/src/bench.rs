//! A fixed piece of work: its node count identifies the search, and its speed the machine.

use std::{sync::atomic::AtomicBool, time::Duration};

use xiangqi_rules::{Game, Variant, host::Instant};

use crate::{Engine, Limits};

const DEPTH: u32 = 13;
/// From the opening to the ending. Bead uses them too.
const XIANGQI: [&str; 8] = [
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
    "r1bakabr1/9/1cn3nc1/p3p1p1p/2p6/6P2/P1P1P3P/1C2C1N2/9/RNBAKABR1 w",
    "2bakab2/9/1cn1c1n2/p3p3p/2p3pr1/1r7/P1P1P1P1P/2N1C1NC1/3R5/2BAKABR1 w",
    "3akab2/9/2n1b1c2/p3p3p/2p2n3/5NB2/P1P1P2rP/2N1C4/4A4/1RBAK4 b",
    "2bak4/4a4/4b1n2/p3R3p/2r6/6P2/P3P3P/4B1N2/4A4/2BAK4 w",
    "3k1ab2/4a4/4b4/2N1p3p/p5n2/2P6/4P1c1P/3CB4/4A4/3AK1B2 b",
    "2b1ka3/4a4/4b4/6R2/3P5/9/2r5p/4B4/4A4/3AK1B2 w",
    "4ka3/4a4/4b4/5P3/2b3N2/9/9/3AB4/4C4/3K5 w",
];
const JANGGI: [&str; 4] = [
    "rnba1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ABNR w",
    "r1ba1a1br/4k4/2n1c1nc1/1pp1p1pp1/9/9/1PP1P1PP1/1CN1C1N2/4K4/RB1A1AB1R w",
    "3a1a3/r3k4/2n1c1n2/1pp1bpp2/9/6P2/1PPB1P3/3NC4/4K4/3A1A1R1 b",
    "3ak4/4a4/4c4/2pp5/6n2/9/3PP4/2N6/4A4/3KA1R2 w",
];
/// With the same depth, the start would take minutes.
const JIEQI: [&str; 3] = [
    "3xkx3/4r4/2n1b1c2/x3p3p/2p2a3/6P2/P1N1C3X/4B1R2/9/2X1K4 w R1A1r1a1p1 0 30",
    "2x1k4/4a4/1c2b4/4R3p/2r2A3/6P2/P3P4/4B1N2/9/4KX3 b C1P1n1p1 0 40",
    "3k5/4a4/4b4/2N1A3p/p5n2/2P1B4/4P1c2/3C5/9/4K4 w - 0 50",
];

/// The result of [`bench`].
#[derive(Clone, Copy, Debug)]
pub struct Bench {
    /// The nodes searched, which are the same on every machine.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// Searches fixed positions of `variant` to a fixed depth.
pub fn bench(variant: Variant) -> Bench {
    let fens: &[&str] = match variant {
        Variant::Xiangqi | Variant::Bead => &XIANGQI,
        Variant::Janggi => &JANGGI,
        Variant::Jieqi => &JIEQI,
    };
    let (mut engine, started) = (Engine::new(), Instant::now());
    let limits = Limits { depth: Some(DEPTH), ..Limits::default() };
    let games = fens.iter().map(|fen| Game::from_fen(fen, variant.into()).expect("the bench positions are valid"));
    let nodes = games.map(|game| engine.search(&game, &limits, &AtomicBool::new(false)).nodes).sum();
    Bench { nodes, elapsed: started.elapsed() }
}
