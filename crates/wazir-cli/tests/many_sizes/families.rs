//! A letter in the size.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::{Desk, Outcome, piped, wazir};

fn object(outcome: &Outcome) -> Value {
    serde_json::from_str(&outcome.stdout).unwrap()
}

/// The first terms of the generating function in `object`, a line each.
fn expanded(object: &Value, length: usize) -> String {
    let [above, below] = ["numerator", "denominator"].map(|key| {
        let texts = object[key].as_array().unwrap().iter().map(|text| text.as_str().unwrap());
        Vec::from_iter(texts.map(|text| text.parse::<i128>().unwrap()))
    });
    assert_eq!(below[0], 1);
    let mut terms = Vec::<i128>::new();
    for n in 0..length {
        let earlier = below[1..].iter().zip(terms.iter().rev()).map(|(c, term)| c * term);
        terms.push(above.get(n).unwrap_or(&0) - earlier.sum::<i128>());
    }
    Vec::from_iter(terms.iter().map(i128::to_string)).join("\n")
}

#[test]
fn the_generating_function_gives_the_single_boards() {
    for (question, family, range) in [
        ("max", "n", "0..11"),
        ("max -p knight", "2n+1", "1..23:2"),
        ("dominate -p king", "nx3", "0..11x3"),
        ("count -p king --cylinder", "3xn", "3x0..11"),
        ("count -p king -k max", "4x2n", "4x0..22:2"),
        ("count -p queen -k 2", "n", "0..11"),
        ("count --dominating --total", "2xn", "2x0..11"),
        ("count --army K,N", "2xn", "2x0..11"),
        ("count -p king --distinct", "2xn", "2x0..11"),
        ("count -p rook -k n", "3xn", "3x0..11"),
        ("count -k 2n-3", "2n+1x4", "1..23:2x4"),
    ] {
        let formula = object(&wazir(&format!("{question} {family} --json")));
        assert_eq!(formula["proved"], true);
        let boards = wazir(&format!("{question} {range}"));
        assert_eq!(expanded(&formula, 12), boards.answer(), "{question} {family}");
    }
    let two_letters = wazir("max mxn --json");
    let formula = wazir("max mxn").answer().to_owned();
    assert_eq!(object(&two_letters), json!({"family": "mxn", "proved": true, "formula": formula}));
}

#[test]
fn the_printed_programs_give_the_single_boards() {
    let cases = [("max -p king", "mxn", "5, 8", "5x8"), ("count -p king", "3xn", "60", "3x60")];
    for (format, program, flag) in [("python", "python3", "-"), ("pari", "gp", "-qf")] {
        let (mut script, mut expected) = (String::new(), String::new());
        for (question, family, arguments, size) in cases {
            script += &wazir(&format!("{question} {family} --format {format}")).stdout;
            script += &format!("print(a({arguments}))\n");
            expected += &wazir(&format!("{question} {size}")).stdout;
        }
        let mut command = Command::new(program);
        let child = command.arg(flag).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let Ok(mut child) = child else {
            assert!(
                std::env::var_os("WAZIR_REQUIRE_INTERPRETERS").is_none(),
                "{program} is missing"
            );
            _ = writeln!(std::io::stderr(), "SKIPPED: {program} is not installed");
            continue;
        };
        child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
        assert_eq!(Outcome::from(child.wait_with_output().unwrap()).stdout, expected);
    }
}

#[test]
fn with_no_proof_only_a_guess_prints() {
    let desk = Desk::new();
    desk.run("max n -p rook --proof p --svg s").fails(3, "--guess");
    desk.run("count n -p king --json").fails(3, "1, 2, 5, 35");
    desk.run("count n -p queen -k n").fails(3, "grows with the board");
    let guess = desk.run("max n -p rook --guess --proof p --svg s");
    assert!(guess.ends(3, "no proof").stdout.starts_with("conjecture, fitted on"), "{guess:?}");
    assert!(desk.files().is_empty());
    assert_eq!(object(wazir("max n -p rook --guess --json").ends(3, "no proof"))["proved"], false);
    assert_eq!(wazir("max n --guess").answer(), "ceil(n^2/2)");
}

#[test]
fn a_certificate_is_compared_with_what_was_given() {
    let desk = Desk::new();
    let formula = desk.run("max 2n -p king --proof kings --svg s --tikz t").answer().to_owned();
    assert_eq!(formula, "n^2");
    assert!(desk.read("s").starts_with("<svg") && desk.read("t").contains("tikzpicture"));
    let verdict = desk.run("check kings").answer().to_owned();
    assert!(verdict.ends_with(wazir("max n -p king").answer()), "{verdict}");
    for given in ["kings n -p king", "2n+1 kings"] {
        assert_eq!(desk.run(&format!("check {given}")).answer(), verdict);
    }
    assert_eq!(desk.run("check kings 9").answer(), format!("{verdict}\nOn 9x9 that is 25."));
    for (given, difference) in [
        ("mxn", "nxn, not mxn"),
        ("3xn", "nxn, not 3xn"),
        ("3x4", "nxn, not 3x4"),
        ("-p knight", "kings, not knights"),
        ("--torus", "a plane, not a torus"),
        ("--hole 1,1", "plain"),
        ("4 --hole 1,1", "square 1,1"),
        ("--total", "about a maximum"),
    ] {
        desk.run(&format!("check kings {given}")).fails(1, difference);
    }
    desk.run("check kings --veripb v").fails(1, "single board");
    desk.run("max 4 -p king --proof four").answer();
    desk.run("check four n").fails(1, "4x4, not every nxn");
}

#[test]
fn single_boards_confirm_a_formula() {
    for question in ["max 2xn -p king", "count 2xn"] {
        wazir(&format!("{question} --verify")).ends(0, "agrees with");
    }
}

#[test]
fn what_is_for_one_board_is_refused() {
    for (arguments, cause) in [
        ("max n --show", "--show"),
        ("max n --bfile", "0..100"),
        ("max n --hole 1,1", "plain boards"),
        ("dominate n --target 1,1", "plain boards"),
        ("max n 5", "one size has a letter"),
        ("max n mxn --proof p", "one size"),
        ("max 1..4xn", "beside a range"),
        ("count 2xn --mod 7", "--mod"),
        ("count 2xn -k each", "-k"),
        ("count 2xn --estimate", "--estimate"),
        ("count 2xn --checkpoint c", "--checkpoint"),
        ("count 5 --guess", "needs a letter"),
        ("count 5 --format python", "needs a letter"),
        ("max 5 --verify", "needs a letter"),
        ("list n", "asks for a formula"),
        ("check n", "needs a certificate"),
    ] {
        wazir(arguments).fails(2, cause);
    }
    piped("n", "max").fails(2, "must be an argument");
}
