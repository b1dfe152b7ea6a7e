//! Self-play, training and the arena, run as their commands.

use std::{fs, path::Path, process::Command};

use xiangqi_lab::sample::{self, Sample};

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

    let samples = sample::read(&[data]).unwrap();
    assert!(samples.len() >= 12000 && samples.as_flattened().starts_with(&first_run));
    assert!(samples.iter().all(|bytes| Sample::unpack(bytes, false).unwrap().pack() == *bytes));

    let log = lab(&["train", "samples.bin", "--output", "model.bin", "--epochs", "20"]);
    let losses: Vec<f32> = log.lines().map(|line| line[5..13].parse().unwrap()).collect();
    assert!(losses[19] < 0.9 * losses[0], "{log}");
    assert!(!lab(&["arena", "model.bin", "prior", "--nodes", "100", "--pairs", "2"]).contains("forfeit"));
}

#[test]
fn an_engine_is_level_with_itself_and_plays_through_uci() {
    assert!(lab(&["arena", "built-in", "built-in", "--nodes", "200", "--pairs", "3"]).contains("Elo -0"));
    let report =
        lab(&["arena", "--variant", "janggi", "built-in", &format!("uci:{LAB} uci"), "--nodes", "200", "--pairs", "2"]);
    assert!(report.contains("Elo") && !report.contains("forfeit"), "{report}");
}
