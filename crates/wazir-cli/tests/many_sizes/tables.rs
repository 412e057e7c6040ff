//! Sizes with both sides ranging, and numbers of pieces that grow with the board.

use crate::common::{Desk, piped, wazir};

#[test]
fn a_row_of_the_table_is_a_line() {
    for question in ["count -p king", "max -p knight", "dominate", "count -p queen -k n-1"] {
        let row = |rows| wazir(&format!("{question} {rows}x0..4")).answer().replace('\n', " ");
        let table = [1, 3, 5].map(row).join("\n");
        assert_eq!(wazir(&format!("{question} 1..5:2x0..4")).answer(), table);
        assert_eq!(piped("1..5:2X0..4", question).answer(), table);
    }
    assert_eq!(wazir("max 3 1..2x2..3 2..2x1..1 1..2").answer(), "5\n1 2\n2 3\n1\n1\n2");
    assert_eq!(wazir("count 1..2x1..3 -k each --json").answer().lines().count(), 6);
}

#[test]
fn a_b_file_holds_the_whole_antidiagonals() {
    // This piece tells a board from its transpose.
    let terms = wazir("count 1x1 1x2 2x1 1x3 2x2 3x1 -p sW --bfile --offset 1");
    for table in ["1..3x1..8", "1..6x1..3"] {
        assert_eq!(
            wazir(&format!("count {table} -p sW --bfile --offset 1")).answer(),
            terms.answer()
        );
    }
    assert_eq!(wazir("max 0..1x2..9:3 --bfile --offset 0").answer(), "0 0\n1 0\n2 1");
}

#[test]
fn a_failure_keeps_the_start_of_its_row() {
    let outcome = wazir("count 60..61x1..60:59 -p knight --memory 50M");
    assert_eq!(outcome.ends(3, "60x60").stdout, format!("{}\n", 1u64 << 60));
}

#[test]
fn what_has_no_place_in_a_table_is_refused() {
    wazir("count 1..2x1..2 --bfile").fails(2, "--offset");
    wazir("count 1..2x1..2 -k each").fails(2, "one number for each size");
    wazir("count 1..2x3..1").fails(2, "runs backwards");
    wazir("max 1..2x1..2 --proof p").fails(2, "one size");
}

#[test]
fn k_may_grow_with_the_board() {
    assert_eq!(wazir("count 0..5 -p queen -k n-1").answer(), "0\n1\n4\n8\n24\n82");
    assert_eq!(wazir("count 4x5 -k 2n").answer(), wazir("count 4x5 -k 8").answer());
    let exported = |k| wazir(&format!("export 4 --format opb -k {k}")).answer().to_owned();
    assert_eq!(exported("n+2"), exported("6"));
    let desk = Desk::new();
    for _ in ["counted", "read back"] {
        assert_eq!(desk.run("count 1..2x2..3 -k n-1 --checkpoint run").answer(), "1 1\n4 6");
    }
}
