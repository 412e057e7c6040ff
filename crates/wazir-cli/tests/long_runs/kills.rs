use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::common::{Desk, Outcome, wazir};
use crate::{SEARCH, SWEEP};

const EAGERLY: &str = "--checkpoint state --checkpoint-every 0";
/// It takes minutes, so it is still running when a test wants it to be.
const ENDLESS: &str = "count 13x3000 -p knight --hole 1,1 --mod 97 --threads 1";

fn saved(desk: &Desk) -> Vec<u8> {
    std::fs::read(desk.path("state")).unwrap_or_default()
}

fn spawn(desk: &Desk, arguments: &str) -> Child {
    desk.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Waits until the checkpoint is other than `known`, or the run has ended.
fn next_save(desk: &Desk, known: &[u8], child: &mut Child) -> Vec<u8> {
    loop {
        let (has_ended, now) = (child.try_wait().unwrap().is_some(), saved(desk));
        if has_ended || now != known {
            return now;
        }
        std::thread::sleep(Duration::from_micros(200));
    }
}

fn signal(pid: impl std::fmt::Display, signal: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {pid}")])
            .status()
            .unwrap()
            .success()
    );
}

/// How far a checkpoint has got: its rounds ended, the units done in the next, and the
/// steps of its working state, which each sweep puts in one of the first words.
fn progress(saved: &[u8]) -> (usize, u64, u64) {
    let end = saved.windows(10).position(|bytes| bytes == b"checksum: ").unwrap() + 27;
    let text = std::str::from_utf8(&saved[..end]).unwrap();
    let values = |key: &'static str| text.lines().filter_map(move |line| line.strip_prefix(key));
    let run = |run: &str| match run.split_once('-') {
        Some((first, last)) => last.parse::<u64>().unwrap() - first.parse::<u64>().unwrap() + 1,
        None => 1,
    };
    let rounds = values("units: ").count();
    let running = values("unfinished: ").filter(|&word| word != "waiting").count();
    let done = values("done: ").flat_map(|runs| runs.split(", ")).map(run).sum();
    let is_dense = values("state of: ").any(|owner| owner.contains("dense"));
    let word = saved[end..].as_chunks().0.get(if is_dense { 5 } else { 1 });
    let steps = word.map_or(0, |&word| u64::from_le_bytes(word));
    (rounds - running, done, steps)
}

/// Kills `command` at twenty random moments, each soon after a save, and so often during the next.
fn survives_twenty_kills(command: &str, method: &str, mut seed: u64) {
    assert!(method.is_empty() || wazir(&format!("{command} --estimate")).answer().contains(method));
    let mut random = |below: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) % below
    };
    let (desk, unbroken) = (Desk::new(), wazir(command));
    let (mut kills, mut resumes, mut reached) = (0, 0, None);
    while kills < 20 {
        let mut child = spawn(&desk, &format!("{command} {EAGERLY} --threads {}", 1 + random(2)));
        (0..=random(2)).fold(saved(&desk), |known, _| next_save(&desk, &known, &mut child));
        std::thread::sleep(Duration::from_micros(random(2000)));
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        resumes += usize::from(String::from_utf8_lossy(&output.stderr).contains("resuming"));
        if output.status.code().is_some() {
            // On a busy machine the run may get to its end first.
            assert_eq!(Outcome::from(output).answer(), unbroken.answer());
            std::fs::remove_file(desk.path("state")).unwrap();
            reached = None;
            continue;
        }
        let now = Some(progress(&saved(&desk)));
        assert!(now >= reached, "{now:?} after {reached:?}");
        kills += usize::from(now > reached);
        reached = now;
        assert!(desk.files().len() <= 2, "{:?}", desk.files());
    }
    assert!(resumes >= 10, "{resumes}");
    assert_eq!(desk.run(&format!("{command} --checkpoint state")).answer(), unbroken.answer());
    assert_eq!(desk.files(), ["state"]);
}

#[test]
fn a_sweep_survives_twenty_kills() {
    survives_twenty_kills(SWEEP, "frontier sweep", 1);
}

#[test]
fn a_search_survives_twenty_kills() {
    survives_twenty_kills(SEARCH, "search", 2);
}

#[test]
fn a_dense_sweep_survives_twenty_kills() {
    survives_twenty_kills("count 14x60 --hole 1,1 --verify", "", 6);
    survives_twenty_kills("count 16x40 -p king --hole 1,1", "dense sweep", 7);
}

#[test]
fn half_board_matching_survives_twenty_kills() {
    survives_twenty_kills("count 13 -p queen -k n", "half-board", 5);
}

#[test]
fn a_verified_range_and_a_part_survive_twenty_kills() {
    survives_twenty_kills("count 5..7 -p knight -k each --distinct --verify --bfile", "", 3);
    survives_twenty_kills(&format!("{SEARCH} --part 2/2 --verify"), "", 4);
}

#[test]
fn a_signal_saves_the_working_state() {
    let (desk, mut steps) = (Desk::new(), 0);
    for (name, status) in crate::common::endings() {
        // No save is due, so a state can only come from the signal. It may come too early for one.
        let mut pause = Duration::from_millis(100);
        let before = steps;
        while steps == before {
            let mut child =
                spawn(&desk, &format!("{ENDLESS} --checkpoint state --checkpoint-every 9999"));
            next_save(&desk, &[], &mut child);
            std::thread::sleep(pause);
            signal(child.id(), name);
            Outcome::from(child.wait_with_output().unwrap()).fails(status, "interrupted");
            (steps, pause) = (progress(&saved(&desk)).2, pause * 2);
            assert!(steps >= before && pause.as_secs() < 30);
        }
    }
}

#[test]
fn a_second_run_is_refused_however_often_the_first_saves() {
    let (desk, command) = (Desk::new(), "count 11x900 -p knight --hole 1,1 --mod 97 --threads 1");
    let mut first = spawn(&desk, &format!("{command} {EAGERLY}"));
    next_save(&desk, &[], &mut first);
    let second = desk.run(&format!("{command} {EAGERLY} --time-limit 0"));
    first.kill().unwrap();
    assert_eq!(first.wait().unwrap().code(), None);
    second.fails(2, "in use by another run");
    desk.run(&format!("{command} {EAGERLY} --time-limit 0")).fails(3, "time limit");
}

#[test]
fn a_full_disk_leaves_the_last_save_to_resume_from() {
    let desk = Desk::new();
    let within = |blocks: u32| {
        let script = format!("ulimit -f {blocks}; exec \"$0\" {SWEEP} {EAGERLY}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_wazir")]).current_dir(desk.path(""));
        Outcome::from(shell.output().unwrap()).fails(4, "writing failed: state");
    };
    within(0);
    assert!(desk.files().is_empty());
    within(40);
    let last = saved(&desk);
    assert!(progress(&last).2 > 0);
    within(1);
    assert_eq!((saved(&desk), desk.files()), (last, vec!["state".into()]));
    let resumed = desk.run(&format!("{SWEEP} --checkpoint state"));
    assert_eq!(resumed.ends(0, "from a working state").answer(), wazir(SWEEP).answer());
}

/// Runs a block of the manual that holds `word`, with `SEARCH` for its count, in a shell that finds
/// a `wazir` which is killed in its first try at part 3.
fn run_from_the_manual(word: &str, desk: &Desk, prepare: impl Fn(&str) -> String) -> Outcome {
    let page = include_str!("../../../../docs/long-runs.md");
    let mut blocks = page.split("```sh\n").skip(1).filter_map(|block| block.split("```").next());
    let script = blocks.find(|block| block.contains(word)).unwrap();
    let real = env!("CARGO_BIN_EXE_wazir");
    let wrapper = format!(
        r#"#!/bin/sh
        case "$*" in *" 3/16 "*) [ -e killed ] || {{
            "{real}" "$@" --checkpoint-every 0 > /dev/null &
            until [ -s 3.state ]; do sleep 0.01; done
            kill -KILL $!; wait; touch killed; kill -KILL $$
        }} esac
        exec "{real}" "$@""#
    );
    desk.write("wazir.txt", wrapper);
    let script = prepare(&script.replace("count 22 -p queen -k n", SEARCH));
    let script = format!("cp wazir.txt wazir; chmod +x wazir; PATH=$PWD:$PATH\n{script}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).current_dir(desk.path("")).env("PARALLEL_HOME", desk.path(""));
    shell.stdin(Stdio::null()).output().unwrap().into()
}

#[test]
fn gnu_parallel_retries_a_part_that_was_killed() {
    let version = Command::new("parallel").arg("--version").output();
    if !version.is_ok_and(|version| version.stdout.starts_with(b"GNU parallel")) {
        assert!(std::env::var_os("WAZIR_REQUIRE_PARALLEL").is_none(), "GNU parallel is missing");
        // The test harness would swallow `eprintln!`.
        _ = writeln!(std::io::stderr(), "SKIPPED: install GNU parallel to test parts under it");
        return;
    }
    let desk = Desk::new();
    let outcome = run_from_the_manual("parallel --retries", &desk, str::to_owned);
    assert_eq!(outcome.answer(), wazir(SEARCH).answer());
    assert!(desk.path("killed").exists());
}

/// A loop stands in for Slurm, and queues the task that was killed again.
#[test]
fn the_body_of_the_slurm_script_makes_all_parts() {
    let desk = Desk::new();
    let outcome = run_from_the_manual("#SBATCH", &desk, |script| {
        desk.write("job.sh", script);
        "export SLURM_CPUS_PER_TASK=1 SLURM_MEM_PER_NODE=8192
        for task in $(seq 16) 3; do SLURM_ARRAY_TASK_ID=$task sh job.sh; done; wazir merge *.part"
            .into()
    });
    assert_eq!(outcome.answer(), wazir(SEARCH).answer());
    assert!(desk.path("killed").exists());
}
