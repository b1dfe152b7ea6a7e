//! The protocol, as a GUI speaks it.

fn talk(commands: &str) -> String {
    let mut output = Vec::new();
    xiangqi_uci::serve(&xiangqi_coach::Knowledge::built_in(), commands.as_bytes(), &mut output).unwrap();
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
    assert_eq!(output, "info depth 0 score cp 0\nbestmove (none)\n");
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

fn best_moves(commands: &str) -> Vec<String> {
    talk(commands).lines().filter(|line| line.contains("bestmove")).map(String::from).collect()
}

#[test]
fn nothing_that_fails_to_set_a_position_is_followed_by_a_move() {
    for faulty in
        ["fen 9/9 w", "positon startpos moves h2e2", "position", "setboard 3k5/9/9/9/9/9/9/9/9/4K4 w", "banmoves x"]
    {
        assert_eq!(best_moves(&format!("position startpos\n{faulty}\ngo depth 1\n")), ["bestmove (none)"], "{faulty}");
    }
}

#[test]
fn a_position_may_be_given_without_the_word() {
    assert_eq!(best_moves("uci\nfen 3k5/9/9/9/9/9/9/9/r8/4K4 w\ngo depth 3\n"), ["bestmove e0f0"]);
}

#[test]
fn banned_moves_hold_until_the_next_position() {
    let position = "position fen 3k5/9/9/9/9/9/9/9/9/4K4 w";
    let commands = format!(
        "ucci\n{position}\nbanmoves e0e1\ngo depth 3\nbanmoves e0f0\ngo depth 3\n{position}\nbanmoves e0f0\ngo depth 3\n"
    );
    assert_eq!(best_moves(&commands), ["bestmove e0f0", "nobestmove", "bestmove e0e1"]);
}

#[test]
fn a_pass_may_be_among_the_moves_to_search() {
    let commands =
        "setoption name UCI_Variant value janggi\ngo depth 2 searchmoves e1e1\ngo searchmoves pass depth 2\n";
    assert_eq!(best_moves(commands), ["bestmove e1e1"; 2]);
}

#[test]
fn perft_and_the_board_are_printed() {
    let output = talk("go perft 2\nposition startpos moves h2e2\nd\ngo perft 0\n");
    assert!(output.contains("a0a1: 44\n") && output.contains("Nodes searched: 1920\n"), "{output}");
    assert!(output.contains("2 . C . . C . . . .\n") && output.contains("Fen: rnbakabnr/"), "{output}");
    assert!(output.ends_with("perft needs a depth from 1 to 8, not \"0\"\n"), "{output}");
}

#[test]
fn a_draw_is_accepted_only_by_the_side_that_is_behind() {
    let offer =
        |turn| best_moves(&format!("ucci\nfen 3akab2/9/4b4/9/9/9/9/RR7/9/3K5 {turn} - - 0 60\ngo draw depth 4\n"));
    assert!(offer("b")[0].ends_with(" draw") && !offer("w")[0].ends_with(" draw"));
}

#[test]
fn a_search_goes_on_after_ponderhit_and_ends_by_its_own_limit() {
    let output = talk("setoption name Ponder value true\ngo ponder depth 9\nponderhit\n");
    assert!(output.contains("info depth 9 ") && output.lines().last().unwrap().contains(" ponder "), "{output}");
    assert_eq!(best_moves("go ponder wtime 300 btime 300\nponderhit\ngo ponder movetime 5\nstop\n").len(), 2);
}

#[test]
fn options_leave_the_board_alone() {
    let position = "position fen 4k4/1r7/c8/2N6/6C2/9/9/9/4r4/3K5 w";
    for commands in [
        format!("setoption name UCI_Variant value janggimodern\n{position}"),
        format!("{position}\nsetoption name UCI_Variant value janggi"),
        format!("setoption name UCI_Variant value janggi\n{position}\nsetoption name Rules value casual"),
    ] {
        assert_eq!(best_moves(&format!("{commands}\ngo depth 3\n")), ["bestmove d0e1"], "{commands}");
    }
}

#[test]
fn no_move_is_given_for_a_game_that_is_not_ours() {
    let go = "position startpos\ngo depth 1 searchmoves h2e2\n";
    let commands =
        format!("setoption name UCI_Variant value shogi\n{go}setoption name UCI_Variant value xiangqi\n{go}");
    assert_eq!(best_moves(&commands), ["bestmove (none)", "bestmove h2e2"]);
}

#[test]
fn ranks_may_count_from_one() {
    let from_one = "setoption name RanksFromOne value true\n";
    let output = talk(&format!("{from_one}position startpos moves h3e3\nd\ngo depth 1 searchmoves h10g8\n"));
    assert!(output.contains(" pv h10g8") && output.ends_with("bestmove h10g8\n"), "{output}");
    assert!(output.starts_with("10 r n b") && output.contains("\n 3 . C . . C"), "{output}");
    let janggi = "setoption name UCI_Variant value janggi\nposition startpos moves e2e2\ngo depth 1 searchmoves e9e9\n";
    assert_eq!(best_moves(&format!("{from_one}{janggi}")), ["bestmove e9e9"]);
    assert!(talk("position startpos moves h2e2 h10g8\n").contains("RanksFromOne"));
}

#[test]
fn a_clock_in_seconds_leaves_time_to_find_a_mate() {
    let position = "position fen 4ka3/9/3a5/3R5/2N6/9/C8/1p7/5K3/2r3r2 w - - 0 1";
    let commands = format!("ucci\nsetoption usemillisec false\n{position}\ngo time 100 increment 0 depth 9\n");
    assert_eq!(best_moves(&commands), ["bestmove d6e6"]);
}

#[test]
fn stop_and_quit_are_heard_while_a_command_waits_for_the_search() {
    for (waiting, moves) in [("ucinewgame", 1), ("setoption name Hash value 1", 1), ("go depth 60", 2)] {
        for ending in ["stop", "quit"] {
            let output = talk(&format!("go depth 60\n{waiting}\nisready\n{ending}\n"));
            assert_eq!(output.matches("bestmove ").count(), moves, "{output}");
            assert!(output.find("readyok").unwrap() < output.find("bestmove").unwrap(), "{output}");
        }
    }
    assert!(
        talk("go depth 60\nucinewgame\nstop\ngo depth 6\n").rsplit("bestmove").nth(1).unwrap().contains("depth 6 ")
    );
}

#[test]
fn play_goes_on_past_a_repetition_that_the_gui_lets_pass() {
    let moves = "h0g2 h9g7 g2h0 g7h9 ".repeat(4);
    assert_eq!(
        best_moves(&format!("position startpos moves {moves}\ngo depth 2 searchmoves h2e2\n")),
        ["bestmove h2e2"]
    );
}

#[test]
fn chances_are_shown_in_thousandths() {
    let chances = |position: &str| -> Vec<u32> {
        let output = talk(&format!("setoption name UCI_ShowWDL value true\nposition {position}\ngo depth 3\n"));
        output.rsplit(" wdl ").next().unwrap().split(' ').map_while(|word| word.parse().ok()).collect()
    };
    assert_eq!(chances("fen 4k4/R8/1R7/9/9/9/9/9/9/3K5 w"), [1000, 0, 0]);
    assert_eq!(chances("startpos").iter().sum::<u32>(), 1000);
}

#[test]
fn the_book_is_an_option() {
    let is_searched = |setting: &str| talk(&format!("setoption name {setting}\ngo depth 11\n")).contains("depth 11 ");
    assert!(is_searched("OwnBook value false") && !is_searched("OwnBook value true"));
}

#[test]
fn hash_and_level_are_options() {
    let output = talk(
        "uci\nsetoption name Hash value 64\nsetoption name OwnBook value false\nsetoption name Level value 3\ngo\n\
         setoption name Level value 21\n",
    );
    assert!(output.contains("option name Hash type spin default 16 ") && output.contains("\nbestmove "), "{output}");
    assert!(!output.contains("info depth 8 ") && output.contains("level is a number from 0 to 20"), "{output}");
    assert_eq!(output.matches("error").count(), 1, "{output}");
}
