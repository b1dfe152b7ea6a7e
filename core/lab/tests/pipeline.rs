//! Learning, tuning and the arena, run as their commands.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use xiangqi_engine::Margins;
use xiangqi_lab::{networks, tune};
use xiangqi_rules::Variant;

const LAB: &str = env!("CARGO_BIN_EXE_lab");

fn lab(arguments: &[&str]) -> String {
    let output = Command::new(LAB).args(arguments).current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// An empty folder.
fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir(&folder).unwrap();
    folder
}

fn words(line: &str) -> String {
    lab(&line.split(' ').collect::<Vec<_>>())
}

#[test]
fn learning_carries_on_from_its_checkpoint_and_replaces_the_network_only_after_a_win() {
    let best = folder("learn").join("best.safetensors");
    let learn = |more: &str| {
        let files = "learn/best.safetensors --from untrained --checkpoints learn/checkpoints";
        words(&format!(
            "learn {files} --samples 6000 --nodes 20 --rate 0.002 --pairs 2 --match-nodes 50 --jobs 2 {more}"
        ))
    };
    let surprise = |log: &str| -> f32 { log.rsplit("surprise ").next().unwrap()[..5].parse().unwrap() };
    let first = learn("--rounds 1 --match-every 1 --gain 9999");
    assert!(first.starts_with("Learning from learn/best") && first.matches("; kept").count() == 2, "{first}");
    assert!(first.contains("Match of the learner") && first.contains("Match of the mean"), "{first}");
    let untrained = networks::load("untrained", Variant::Xiangqi).unwrap().to_bytes();
    assert!(fs::read(&best).unwrap() == untrained);

    let second = learn("--rounds 2 --match-every 2 --gain -9999");
    assert!(second.starts_with("Learning from learn/checkpoints") && second.contains("; replaced"), "{second}");
    assert!(!second.contains("Match of the mean"), "{second}");
    assert!(surprise(&second) < 0.95 * surprise(&first), "{first}{second}");
    assert!(fs::read(&best).unwrap() != untrained);
    assert!(learn("--rounds 0").starts_with("Learning from learn/best"));
}

#[test]
fn what_rests_on_a_network_is_written_only_if_it_passes_its_check() {
    let core = folder("core");
    for part in ["engine/src/chances", "openings/data"] {
        fs::create_dir_all(core.join(part)).unwrap();
    }
    let log = words("derive --variant bead --core core --only book --book-nodes 100");
    assert!(log.starts_with("Book: ") && core.join("openings/data/bead.xqbk").exists(), "{log}");

    let arguments = ["derive", "--only", "chances", "--samples", "1", "--core"];
    let refused = Command::new(LAB).args(arguments).arg(&core).output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("the chances are off"), "{refused:?}");
    assert!(!core.join("engine/src/chances/xiangqi.in").exists());
}

#[test]
fn tuning_moves_only_the_margins_that_are_named() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("margins.txt");
    fs::write(&file, []).unwrap();
    lab(&["tune", "margins.txt", "--pairs", "30", "--nodes", "100", "--only", "reduction,history_pruning"]);
    let tuned = tune::read(&fs::read_to_string(file).unwrap(), Variant::Xiangqi).unwrap();
    let usual = Margins::of(Variant::Xiangqi);
    assert_ne!(tuned, usual);
    assert_eq!(tuned, Margins { reduction: tuned.reduction, history_pruning: tuned.history_pruning, ..usual });
}

#[test]
fn tuning_goes_round_a_short_file_of_openings() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::write(folder.join("one-opening.txt"), "h2e2 h9g7").unwrap();
    let tuned = |pairs| {
        fs::write(folder.join("round.txt"), []).unwrap();
        lab(&["tune", "round.txt", "--openings", "one-opening.txt", "--pairs", pairs, "--nodes", "100"]);
        fs::read_to_string(folder.join("round.txt")).unwrap()
    };
    assert_ne!(tuned("1"), tuned("20"));
}

#[test]
fn an_engine_is_level_with_itself_and_plays_through_uci() {
    assert!(lab(&["arena", "built-in", "built-in", "--nodes", "200", "--pairs", "3"]).contains("Elo -0"));
    let report =
        lab(&["arena", "--variant", "janggi", "built-in", &format!("uci:{LAB} uci"), "--nodes", "200", "--pairs", "2"]);
    assert!(report.contains("Elo") && !report.contains("forfeit"), "{report}");
}
