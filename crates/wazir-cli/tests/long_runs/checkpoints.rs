use crate::common::{Desk, wazir};
use crate::{SEARCH, SWEEP, resealed};

fn bytes(desk: &Desk) -> Vec<u8> {
    std::fs::read(desk.path("state")).unwrap()
}

#[test]
fn a_finished_checkpoint_gives_its_answers_again() {
    let (desk, command) = (Desk::new(), "count 1..7 -p knight --bfile --verify");
    let first = desk.run(&format!("{command} --checkpoint state"));
    assert_eq!(first.answer(), wazir(command).answer());
    let saved = bytes(&desk);
    // With no time, nothing can be counted.
    let again = desk.run(&format!("{command} --checkpoint state --time-limit 0"));
    assert_eq!((again.answer(), &again.stderr), (first.answer(), &first.stderr));
    assert_eq!((bytes(&desk), desk.files()), (saved, vec!["state".into()]));
    let longer = desk.run("count 1..8 -p knight --checkpoint state");
    assert_eq!(longer.answer(), wazir("count 1..8 -p knight").answer());
}

#[test]
fn a_time_limit_saves_and_the_same_command_goes_on() {
    for command in [SWEEP, SEARCH, &format!("{SEARCH} --part 2/3")] {
        let (desk, mut limit) = (Desk::new(), 0.01);
        let last = loop {
            let outcome = desk.run(&format!("{command} --checkpoint state --time-limit {limit}"));
            if outcome.status == 0 {
                break outcome;
            }
            outcome.fails(3, "time limit");
            limit *= 1.3;
        };
        assert_eq!(last.answer(), wazir(command).answer());
    }
}

#[test]
fn a_checkpoint_of_another_problem_is_left_untouched() {
    let desk = Desk::new();
    desk.run("count 6 --hole 1,1 --checkpoint state").answer();
    let saved = bytes(&desk);
    let same = "6 --hole 1,1";
    let flags = ["-k 3", "-p king", "--mod 5", "--distinct", "--torus", "--maximal", "--part 1/1"];
    let others = flags.map(|flag| format!("{same} {flag}"));
    for other in others.iter().map(String::as_str).chain(["6", "7 --hole 1,1", "6 --hole 1,2"]) {
        let outcome = desk.run(&format!("count {other} --checkpoint state"));
        outcome.fails(2, "another problem: it holds wazirs on the 6x6 board with 1 hole");
        assert_eq!(bytes(&desk), saved);
    }
}

#[test]
fn a_file_that_is_no_sound_checkpoint_is_left_untouched() {
    let desk = Desk::new();
    let part = wazir("count 6 --part 1/2");
    desk.run("count 6 --checkpoint state").answer();
    let text = desk.read("state");
    let with_state = include_bytes!("format-1/sweep.state");
    let mut flipped = with_state.to_vec();
    flipped[with_state.len() - 100] ^= 4;
    for (content, cause) in [
        (text.replace("sum: 0 ", "sum: 0 1").into(), "damaged"),
        (text[..text.len() / 2].into(), "damaged"),
        ((text.clone() + "more").into(), "damaged"),
        (flipped, "damaged"),
        (with_state[..with_state.len() - 1].into(), "damaged"),
        (text.replace("format 1", "format 2").into(), "later version"),
        (resealed(&text.replace("count: first", "count: third")).into(), "later version"),
        (part.answer().into(), "is a part, not a checkpoint"),
        ("my thesis\n".into(), "not a checkpoint"),
        (vec![0; 5000], "not a checkpoint"),
    ] {
        desk.write("state", &content);
        desk.run("count 6 --checkpoint state").ends(2, "state: ").fails(2, cause);
        assert_eq!((bytes(&desk), desk.files().len()), (content, 1));
    }
    desk.run("count 6 --checkpoint .").fails(2, "ordinary file");
    desk.run("count 6 --checkpoint nowhere/state").fails(2, "nowhere/state");
}

#[test]
fn a_count_that_is_refused_leaves_no_checkpoint() {
    let desk = Desk::new();
    desk.run("count 40 -p knight --checkpoint state").fails(3, "needs");
    assert!(desk.files().is_empty());
}

#[test]
fn a_checkpoint_follows_the_memory_or_says_what_it_redoes() {
    let (desk, command) = (Desk::new(), "count 18 --checkpoint state");
    let (half_done, answer) = (include_bytes!("format-1/dense.state"), wazir("count 18").stdout);
    for memory in ["20M", "100G"] {
        desk.write("state", half_done);
        let outcome = desk.run(&format!("{command} --memory {memory}"));
        assert_eq!(outcome.ends(0, "after unit 2").stdout, answer);
        assert!(!outcome.stderr.contains("starts again"), "{outcome:?}");
    }
    desk.write("state", half_done);
    desk.run(&format!("{command} --memory 1K")).fails(3, "the limit is");
    assert_eq!(bytes(&desk), half_done);
    // As from a version that has other methods, or other cuts.
    let text = std::str::from_utf8(half_done).unwrap();
    for (old, new) in [("unfinished: dense", "unfinished: halves"), ("dense-1/", "dense-0/")] {
        desk.write("state", resealed(&text.replace(old, new)));
        assert_eq!(desk.run(command).ends(0, "starts again at region 1 of 1").stdout, answer);
    }
}

#[test]
fn the_working_state_of_another_version_is_redone() {
    let (desk, saved) = (Desk::new(), include_bytes!("format-1/sweep.state"));
    let start = saved.windows(10).position(|bytes| bytes == b"checksum: ").unwrap() + 27;
    let text = std::str::from_utf8(&saved[..start]).unwrap();
    let text = resealed(&text.replace("version: 0.1.0", "version: 0.0.9"));
    desk.write("state", [text.as_bytes(), &saved[start..]].concat());
    let command = "count 4x300 -p knight --hole 1,1";
    let outcome = desk.run(&format!("{command} --checkpoint state"));
    assert_eq!(outcome.ends(0, "starts again").answer(), wazir(command).answer());
}
