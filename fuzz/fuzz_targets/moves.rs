//! Any text, in any notation and position, is refused or gives a move that can be judged, written and read back.
#![no_main]

use xiangqi_rules::notation::{Notation, ReadError, Written, read, write};
use xiangqi_rules::{Position, RuleSet};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // A rule set, then the choices of a game up to a zero byte, then the text.
    let Some((&rule_set, rest)) = input.split_first() else { return };
    let (choices, text) = rest.split_at(rest.iter().position(|&byte| byte == 0).unwrap_or(0));
    let mut position = Position::start(RuleSet::ALL[usize::from(rule_set) % RuleSet::ALL.len()]);
    for &choice in choices {
        let legal = position.legal_moves();
        if !legal.is_empty() {
            position.make(legal[usize::from(choice) % legal.len()]);
        }
    }
    let text = String::from_utf8_lossy(text);
    let text = text.trim_start_matches('\0');
    assert!(Written::scan(text).is_none_or(|(_, length)| length > 0 && text.is_char_boundary(length)));

    for input_notation in Notation::ALL.map(Some).into_iter().chain([None]) {
        match read(&position, text, input_notation) {
            Ok(mv) => {
                let is_legal = position.judge(mv).is_ok();
                for notation in Notation::ALL.into_iter().filter(|each| each.suits(position.variant())) {
                    let written = write(&position, mv, notation);
                    assert!(!is_legal || read(&position, &written, Some(notation)) == Ok(mv), "{written}");
                }
            }
            Err(ReadError::Ambiguous(moves)) => {
                assert!(moves.len() > 1 && moves.iter().all(|&mv| position.is_legal(mv)))
            }
            Err(_) => {}
        }
    }
});
