//! The protocol, as a GUI speaks it.

fn talk(commands: &str) -> String {
    let mut output = Vec::new();
    xiangqi_engine::uci::serve(commands.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn a_uci_session_finds_a_mate() {
    let output = talk("uci\r\nisready\r\nposition fen 3k5/R8/1R7/9/9/9/9/9/9/4K4 b moves\r\ngo depth 3\r\n");
    assert!(output.contains("uciok\nreadyok\n") && output.ends_with("bestmove (none)\n"), "{output}");
    let output = talk("position fen 4k4/R8/1R7/9/9/9/9/9/9/3K5 w\ngo depth 3 searchmoves b7b9 b7b6\n");
    assert!(output.contains("score mate 1") && output.ends_with("bestmove b7b9\n"), "{output}");
}

#[test]
fn janggi_is_chosen_by_option_and_passes_either_way() {
    let output = talk("setoption name UCI_Variant value janggi\nposition startpos moves pass e8e8\ngo nodes 100\n");
    assert_eq!(output, "bestmove (none)\n");
}

#[test]
fn ucci_has_its_own_words() {
    let output = talk("ucci\nposition startpos\ngo infinite\nstop\nquit\n");
    assert!(output.contains("ucciok") && output.contains("bestmove ") && output.ends_with("bye\n"), "{output}");
}

#[test]
fn a_faulty_position_is_reported_and_not_searched() {
    let output = talk("position startpos moves a0a5\ngo depth 1\n");
    assert!(output.contains("a0a5: path_blocked") && output.contains("bestmove (none)"), "{output}");
}
