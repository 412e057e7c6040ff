//! `--proof` and `wazir check`, and the files that they write.

mod common;
#[allow(dead_code)]
#[path = "../../wazir-check/tests/common/veripb.rs"]
mod veripb;

use common::{Desk, piped, wazir};

const BOARD: &str = "x..\n...\n..x\n";

/// A desk with `board.txt`, and `knights.proof` for it.
fn proved() -> Desk {
    let desk = Desk::new();
    desk.write("board.txt", BOARD);
    assert_eq!(desk.run("max --board board.txt -p knight --proof knights.proof").answer(), "5");
    desk
}

#[test]
fn a_certificate_says_what_it_settles() {
    let desk = proved();
    let verdict = "Verified. The most knights that fit on the 3x3 board with 2 holes is 5.";
    for parts in ["", "-p N", "--board board.txt -p (2,1)", "3 --hole 1,1 --hole c1"] {
        assert_eq!(desk.run(&format!("check knights.proof {parts}")).answer(), verdict);
    }
    assert_eq!(desk.pipe(desk.read("knights.proof"), "check -").answer(), verdict);
    assert_eq!(desk.files(), ["board.txt", "knights.proof"]);
}

#[test]
fn a_certificate_for_another_problem_has_status_1() {
    let desk = proved();
    desk.write("other.txt", "x..\n.x.\n..x\n");
    for (parts, cause) in [
        ("-p camel", "knights, not camels"),
        ("4", "3x3, not 4x4"),
        ("3", "square 1,1 is 'x', not '.'"),
        ("--board other.txt", "square 2,2 is '.', not 'x'"),
        ("--torus", "a plane, not a torus"),
        ("--total", "about a maximum"),
    ] {
        desk.run(&format!("check knights.proof {parts}")).fails(1, cause);
    }
}

#[test]
fn a_wrong_certificate_has_status_1_and_names_the_line() {
    let desk = proved();
    let sound = desk.read("knights.proof");
    desk.write("edited.proof", sound.replace("row x..", "row ..."));
    desk.run("check edited.proof --veripb out").fails(1, "edited.proof, line 8: the board above");
    assert_eq!(desk.files(), ["board.txt", "edited.proof", "knights.proof"]);
    piped(&sound[..sound.len() - 5], "check -").fails(1, "cut short");
    piped(sound.replace("certificate 1", "certificate 9"), "check -").fails(1, "version 9");
}

#[test]
fn what_is_no_certificate_has_status_2() {
    proved().run("check board.txt").fails(2, "no certificate");
    wazir("check missing.proof").fails(2, "missing.proof");
    wazir("check -").fails(2, "no certificate");
    wazir("check - --board -").fails(2, "can't give both");
    wazir("check").fails(2, "name a certificate");
}

#[test]
fn an_attempt_is_judged() {
    let judged = |board| piped(board, "check --board -");
    assert!(judged("@.@\n.@.\n@.@").answer().ends_with("is 5, so this attempt is as good as any."));
    assert_eq!(
        judged(".@.\n@.@\n.@.").answer(),
        "4 wazirs are placed, with no conflict.\n\
         The most that fit on the 3x3 board is 5; no more can be added to this attempt."
    );
    assert!(judged(".@.\n...\n...").answer().ends_with("can be completed to 4."));
    judged("@@.").fails(1, "1,1 and the placed piece on 1,2 conflict");
}

#[test]
fn veripb_verifies_the_exported_files() {
    let desk = proved();
    desk.run("check knights.proof --veripb out").answer();
    if veripb::is_installed("veripb_verifies_the_exported_files") {
        assert_eq!(veripb::verify(&desk.read("out.opb"), &desk.read("out.pbp")), Ok(Some(5)));
    }
}

#[test]
fn no_output_replaces_an_input() {
    let desk = proved();
    std::fs::hard_link(desk.path("board.txt"), desk.path("link.txt")).unwrap();
    for path in ["board.txt", "./board.txt", "link.txt"] {
        desk.run(&format!("max --board board.txt --proof {path}")).fails(2, "it is an input");
    }
    let mut redirected = desk.command("max --board - --proof board.txt");
    redirected.stdin(std::fs::File::open(desk.path("board.txt")).unwrap());
    common::Outcome::from(redirected.output().unwrap()).fails(2, "it is an input");
    assert_eq!(desk.read("board.txt"), BOARD);

    desk.write("out.pbp", desk.read("knights.proof"));
    desk.run("check out.pbp --veripb out").fails(2, "it is an input");
    assert_eq!(desk.read("out.pbp"), desk.read("knights.proof"));
}

#[test]
fn a_failed_run_leaves_the_old_file_and_no_other() {
    let desk = Desk::new();
    desk.write("old.proof", "old");
    desk.run("max 1..2 --proof old.proof").fails(2, "takes one size");
    desk.run("max 3 --place 1,1 --place 1,2 --proof old.proof").fails(2, "conflict");
    desk.run("max 3 --proof missing/new.proof").fails(2, "can't write");
    desk.run("max 3 --proof new/").fails(2, "can't write");
    desk.run("max 9 -p camel --time-limit 0 --proof old.proof").ends(3, "no certificate");
    // The number is printed even where its proof is too large.
    let outcome = desk.run("max 1000000 --proof old.proof");
    assert_eq!(outcome.ends(3, "no certificate was written").stdout, "500000000000\n");
    assert_eq!((desk.read("old.proof"), desk.files()), ("old".into(), vec!["old.proof".into()]));
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::new();
    desk.write("real.proof", "old");
    std::fs::set_permissions(desk.path("real.proof"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("real.proof", desk.path("link.proof")).unwrap();
    desk.run("max 2 --proof link.proof").answer();
    assert!(desk.path("link.proof").is_symlink() && desk.read("real.proof").ends_with("end\n"));
    assert_eq!(desk.path("real.proof").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
