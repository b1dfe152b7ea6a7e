//! FEN, validation, named starts and node counts.

use xiangqi_rules::{Counting, Position, RuleSet, Setup, Variant, divide, perft};

#[test]
fn node_counts_from_the_start() {
    for (rule_set, nodes) in [(RuleSet::Wxf, 3_290_240), (RuleSet::Traditional, 1_065_277), (RuleSet::Bead, 4_064_644)]
    {
        let start = Position::start(rule_set);
        assert_eq!(perft(&start, 4, Counting::Bulk), nodes);
        assert_eq!(divide(&start, 4, Counting::EveryLeaf).iter().map(|(_, nodes)| nodes).sum::<u64>(), nodes);
    }
}

#[test]
fn fen_dialects_read_alike() {
    for dialect in [
        "2b1k4/9/9/9/9/9/9/9/9/1N1K5",
        "2e1k4/9/9/9/9/9/9/9/9/1H1K5 r",
        "\u{feff} 2b1k4/9/9/9/9/9/9/9/9/1N1K5\tW 0 1\r\n",
        "2b1k4/9/9/9/9/9/9/9/9/1N1K5_w_-_-_0_1",
        "２ｂ１ｋ４／９/9/9/9/9/9/9/9/1N1K5　ｗ - - 0 0",
        "2象1将4/9/9/9/9/9/9/9/9/1馬1帥5 红",
    ] {
        assert_eq!(Setup::from_fen(dialect).unwrap().to_string(), "2b1k4/9/9/9/9/9/9/9/9/1N1K5 w - - 0 1");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (fen, cause) in [
        ("", "empty"),
        ("4k4/9/9/9/9/9/9/9/3K5 w", "10 rows"),
        ("4k4/9/9/9/9/9/9/9/9/3K6 w", "row 10 from the top has 10 points"),
        ("4k4/9/9/9/9/9/9/9/9/3KQ4 w", "'Q'"),
        ("4k4/9/9/9/9/9/9/9/9/3K5 x", "side to move"),
        ("4k4/9/9/9/9/9/9/9/9/3K5 w - - -1 1", "counter"),
        ("4k4/9/9/9/9/9/9/9/9/3K5 w - - 0 1 2", "follows the last field"),
        ("4k4/9/9/9/9/9/9/9/9/3K5 w moves d0d1", "followed by moves"),
        ("9/9/9/9/9/9/9/9/9/3K5 w", "black general is missing"),
        ("4k4/9/9/9/9/9/9/9/9/RRRK5 w", "red has 3 chariots"),
        ("4k4/9/9/9/9/9/9/9/9/3KA4 w", "advisor can never reach e0"),
        ("4k4/9/9/2B6/9/9/9/9/9/3K5 w", "elephant can never reach c6"),
        ("4k4/9/9/1p7/9/9/9/9/9/3K5 w", "soldier can never reach b6"),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "generals face"),
        ("4k4/9/9/9/9/9/9/9/9/3KR4 w", "black is in check from e0"),
    ] {
        let message = Position::from_fen(fen, RuleSet::Wxf).unwrap_err().to_string();
        assert!(message.contains(cause), "{fen}: {message}");
    }
}

#[test]
fn named_starts_are_valid_and_janggi_sides_use_their_own_left() {
    for variant in Variant::ALL {
        for start in variant.named_starts() {
            assert_eq!(Position::from_fen(&start.fen, variant.default_rule_set()).unwrap().fen(), start.fen);
        }
    }
    let janggi = Variant::Janggi.named_starts();
    let both_left = janggi.iter().find(|start| start.name == "cho-left-han-left").unwrap();
    assert_eq!(janggi.len(), 16);
    assert!(both_left.fen.starts_with("rnba1anbr/") && both_left.fen.contains("/RBNA1ABNR "));
}
