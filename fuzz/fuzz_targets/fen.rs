//! Any FEN that is accepted is written so that it reads back, and any valid position can be played from.
#![no_main]

use xiangqi_rules::{Game, Position, RuleSet, Setup};

libfuzzer_sys::fuzz_target!(|fen: &str| {
    let Ok(setup) = fen.parse::<Setup>() else { return };
    assert_eq!(setup.to_string().parse(), Ok(setup));
    for rule_set in [RuleSet::Wxf, RuleSet::Points, RuleSet::Modern, RuleSet::Bead] {
        let Ok(position) = Position::new(setup, rule_set) else { continue };
        let mut game = Game::new(position, rule_set.into());
        for mv in position.legal_moves() {
            game.outcome_after(mv).unwrap();
            assert_eq!(*game.position(), position);
        }
    }
});
