//! `wazir number` and `wazir piece`.

mod common;

use common::{piped, wazir};

#[test]
fn the_table_is_the_judges_to_the_byte() {
    let five =
        " 1 14  2 15  3 \n16  4 17  5 18 \n 6 19  7 20  8 \n21  9 22 10 23 \n11 24 12 25 13 \n";
    assert_eq!(piped("5\n", "number").stdout, five);
    assert_eq!(wazir("number 2x3 --pass 1").stdout, " 1  .  2 \n .  3  . \n");
    assert_eq!(wazir("number 1 1x2").stdout, " 1 \n\n 1  2 \n");
    assert_eq!(wazir("number 0").answer(), "");
}

#[test]
fn queries_are_answered_in_their_order() {
    // The samples of Codeforces 1027B.
    let even = wazir("number 4 --at 1,1 --at 4,4 --at 4,3 --at 3,2 --at 2,4");
    assert_eq!(even.answer(), "1\n8\n16\n13\n4");
    assert_eq!(wazir("number 5 --find 14 --at a1 --find 25").answer(), "1,2\n11\n5,4");
    assert_eq!(wazir("number 1000000000 --at 3,4").answer(), "500000001000000002");
    assert_eq!(piped("2 1\r4,2\n\n3 3\r\n", "number 5 --at -").answer(), "16\n9\n7");
    assert_eq!(piped("1, 2\n3", "number 5 --find -").answer(), "1,1\n1,3\n1,5");
    let line = r#"{"rows":5,"cols":5,"row":1,"col":2,"value":"14"}"#;
    assert_eq!(wazir("number 5 --at 1,2 --json").answer(), line);
}

#[test]
fn bad_queries_have_status_2() {
    wazir("number 5 --at 6,1").fails(2, "off the 5x5 board");
    wazir("number 5 --find 26").fails(2, "1 to 25");
    wazir("number 5 --find -1").fails(2, "negative");
    wazir("number 5 --at -").fails(2, "empty");
    wazir("number --at -").fails(2, "can't give both");
    wazir("number 5 --pass 3").fails(2, "--pass");
    assert_eq!(piped("1 1\n0 0\n", "number 5 --at -").ends(2, "line 2").stdout, "1\n");
}

#[test]
fn pieces_are_drawn_and_listed() {
    let wazir_moves = "wazir (also vizier, clobber): W\n\n\
        . . . . .\n. . * . .\n. * @ * .\n. . * . .\n. . . . .\n\n@ the piece, * a leap";
    assert_eq!(wazir("piece (0,1)").answer(), wazir_moves);
    assert!(wazir("piece gold general").answer().starts_with("gold general (also gold): WfF"));
    assert!(wazir("piece (1,40)").answer().contains("Too long to draw"));
    assert_eq!(wazir("piece").answer().lines().count(), wazir::notation::catalogue().len());
    wazir("piece grasshopper").fails(2, "hop over");
}
