//! Each way in which a symmetry, an image, an anchor or a balance can be wrong, and VeriPB on each.

mod common;

use common::{answer, assert_wrong, veripb};

const RING: &str = "\
wazir certificate 3
question max
board 1 5 cylinder
moves 0,1
open 5
pieces 1,1 1,3
symmetry 1,1 1,2 1,3 1,4 1,5
1 clique 1,1 1,2
2 image of 1 under 1
3 image of 2 under 1
4 image of 3 under 1
5 image of 4 under 1
6 cover depth 2 of 1..5 holds 2
claim 2 by 6
end
";

/// Any placement on the ring can be turned until it has a piece on 1,1.
const ANCHORED: &str = "\
wazir certificate 3
question max
board 1 5 cylinder
moves 0,1
open 5
pieces 1,1 1,3
symmetry 1,1 1,2 1,3 1,4 1,5
anchor 1,1
1 clique 1,3 1,4
2 orbit without 0 with 1 holds 2
claim 2 by 2
end
";

/// A piece on 1,1 or on 1,2 is the left half's, and the right half has as many.
const HALVES: &str = "\
wazir certificate 3
question dominate
board 1 4 plane
moves 0,1 0,-1
open 4
pieces 1,2 1,3
symmetry 1,1 1,4 ; 1,2 1,3
balance under 1 1,1:1 1,2:1
1 target 1,1
2 pack depth 1 of 2*1 tilt 1 taken needs 2
3 pack depth 1 of tilt 1 taken 1,2 needs 1
4 pack depth 1 of 2*1 tilt 1 taken needs 2
5 branch 1,2 without 4 with 3 needs 2
claim 2 by 5
end
";

#[test]
fn each_rule_is_accepted_here_and_by_veripb() {
    for certificate in [RING, ANCHORED, HALVES] {
        assert_eq!(answer(certificate), Some(2));
        if veripb::is_installed("the rules of symmetry") {
            veripb::assert_verifies(certificate.as_bytes(), Some(2));
        }
    }
}

#[test]
fn a_wrong_symmetry() {
    assert_wrong(RING, ("certificate 3", "certificate 1"), 7, "no symmetries");
    assert_wrong(RING, ("1,4 1,5\n", "1,5 1,4\n"), 7, "not the conflicts");
    assert_wrong(RING, ("1,4 1,5\n", "1,4 1,5 ; 1,4\n"), 7, "named twice");
    assert_wrong(RING, ("of 1 under 1", "of 1 under 2"), 9, "no symmetry 2");
    assert_wrong(RING, ("of 1 under 1", "of 2 under 1"), 9, "does not come before");
    assert_wrong(HALVES, (" ; 1,2 1,3", ""), 7, "not the guards");
    assert_wrong(HALVES, ("open 4", "targets 1,1\nopen 4"), 8, "only one needs a guard");
    let holed = RING.replace("moves", "row .....\nmoves");
    let edit = (".\nmoves 0,1\nopen 5", "x\nmoves 0,1\nopen 4");
    assert_wrong(&holed, edit, 8, "not the conflicts");
}

#[test]
fn a_wrong_anchor() {
    let turn = "1,1 1,2 1,3 1,4 1,5";
    assert_wrong(ANCHORED, ("anchor 1,1\n", ""), 9, "no anchor");
    assert_wrong(ANCHORED, (&format!("symmetry {turn}\n"), ""), 7, "needs a symmetry");
    assert_wrong(ANCHORED, (turn, "1,1 1,2 ; 1,3 1,5"), 11, "nothing about square 1,3");
    assert_wrong(ANCHORED, ("claim", "3 image of 2 under 1\nclaim"), 11, "used up");
    assert_wrong(HALVES, ("balance", "anchor 1,1\nbalance"), 9, "used up");
    let dropped = "drop 1,1 for 1,2\nsymmetry 1,1 1,4 ; 1,2 1,3\nanchor 1,2\n";
    assert_wrong(HALVES, ("symmetry 1,1 1,4 ; 1,2 1,3\n", dropped), 9, "is dropped");
}

#[test]
fn a_wrong_balance() {
    assert_wrong(RING, ("1 clique", "balance under 1 1,1:1\n1 clique"), 8, "only domination");
    assert_wrong(HALVES, ("1,2:1\n", "1,2\n"), 8, "has no weight");
    assert_wrong(HALVES, ("symmetry", "drop 1,1 for 1,2\nsymmetry"), 9, "is dropped");
    assert_wrong(HALVES, ("1,2:1\n", "1,2:1\nbalance under 1 1,4:1\n"), 9, "an earlier balance");
    let fixed = ("balance under 1", "symmetry\nbalance under 2");
    assert_wrong(HALVES, fixed, 9, "do not weigh 0 together");
    assert_wrong(HALVES, ("of tilt 1", "of tilt 2"), 11, "not so many balances");
    assert_wrong(HALVES, ("1,2 needs 1", "1,2 needs 2"), 11, "need 1 pieces");
    assert_wrong(HALVES, ("claim 2 by 5", "claim 2 by 3"), 14, "rests on an assumption");
    assert_wrong(HALVES, ("claim", "6 spread 3\nclaim"), 14, "assumes a piece");
    assert_wrong(HALVES, ("claim", "6 image of 1 under 1\nclaim"), 14, "used up");
}
