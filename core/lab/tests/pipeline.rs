//! Self-play, training and the arena, run as their commands.

use std::{fs, path::Path, process::Command};

use xiangqi_engine::{Margins, eval::network::Weights};
use xiangqi_lab::{models, sample, tune};

const LAB: &str = env!("CARGO_BIN_EXE_lab");

fn lab(arguments: &[&str]) -> String {
    let output = Command::new(LAB).args(arguments).current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn interrupted_self_play_resumes_and_trains_a_model_that_plays() {
    let data = Path::new(env!("CARGO_TARGET_TMPDIR")).join("samples.bin");
    fs::write(&data, []).unwrap();
    lab(&["selfplay", "samples.bin", "--samples", "3000", "--nodes", "50"]);
    let first_run = fs::read(&data).unwrap();
    fs::write(&data, [&first_run[..], b"cut short"].concat()).unwrap();
    lab(&["selfplay", "samples.bin", "--samples", "12000", "--nodes", "50", "--jobs", "2"]);

    let (both_runs, mut packed_again) = (fs::read(&data).unwrap(), Vec::new());
    sample::read(&[data], |sample| packed_again.extend(sample.pack())).unwrap();
    assert!(both_runs.len() >= 12000 * sample::BYTES && both_runs.starts_with(&first_run));
    assert!(packed_again == both_runs);

    let log = lab(&["train", "samples.bin", "--output", "model.bin", "--epochs", "3"]);
    let losses: Vec<f32> = log.lines().map(|line| line[5..13].parse().unwrap()).collect();
    assert!(losses[2] < 0.9 * losses[0], "{log}");
    assert!(!lab(&["arena", "model.bin", "prior", "--nodes", "100", "--pairs", "2"]).contains("forfeit"));

    let log = lab(&["train", "samples.bin", "--from", "model.bin", "--output", "policy.bin", "--only-policy"]);
    let surprises: Vec<f32> = log.lines().map(|line| line[9..14].parse().unwrap()).collect();
    assert!(surprises[7] < 0.9 * surprises[0], "{log}");
    let weights = |name| models::read(&Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)).unwrap().weights;
    let (before, after) = (weights("model.bin"), weights("policy.bin"));
    assert!(after.policy != before.policy && after == Weights { policy: after.policy.clone(), ..before });
    assert!(lab(&["train", "samples.bin", "--output", "model.bin", "--epochs", "1", "--no-network"]).contains("loss"));
}

#[test]
fn generations_carry_on_from_their_log() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("generations");
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    let run = |count| {
        let sizes = "--samples 5000 --nodes 20 --epochs 1 --pairs 2 --match-nodes 50".split(' ');
        lab(&["generations", "generations", "--from", "prior", "--count", count]
            .into_iter()
            .chain(sizes)
            .collect::<Vec<_>>())
    };
    let (first, second) = (run("1"), run("2"));
    assert!(first.starts_with("generation 1: loss") && second.starts_with("generation 2: loss"), "{first}{second}");
    let log = fs::read_to_string(folder.join("log.txt")).unwrap();
    assert_eq!(log, first + &second);
    assert_eq!(folder.join("best.safetensors").exists(), log.contains("kept"));
}

#[test]
fn tuning_moves_only_the_margins_that_are_named() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("margins.txt");
    fs::write(&file, []).unwrap();
    lab(&["tune", "margins.txt", "--pairs", "30", "--nodes", "100", "--only", "reduction,bad_history"]);
    let tuned = tune::read(&fs::read_to_string(file).unwrap()).unwrap();
    assert_ne!(tuned, Margins::TUNED);
    assert_eq!(tuned, Margins { reduction: tuned.reduction, bad_history: tuned.bad_history, ..Margins::TUNED });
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
