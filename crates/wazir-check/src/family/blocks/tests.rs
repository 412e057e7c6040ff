//! Each way in which a proof by blocks can be wrong. The library's tests alter whole proofs at random.

use crate::{AnyVerdict, Error, FamilyVerdict, Limits, check_any};

/// The proof that ⌈n²/2⌉ wazirs fit.
const WAZIRS: &str = "\
wazir certificate 2
question max
board n n plane
moves 0,1 0,-1 1,0 -1,0
by blocks
block 1 1
open 1
pieces 1,1
1 clique 1,1
claim 1 by 1
block 2 2
open 4
pieces 1,1 2,2
1 clique 1,1 1,2
2 clique 2,1 2,2
3 cover depth 1 of 1..2 holds 2
claim 2 by 3
block 3 3 without 1 1
open 8
pieces 1,2 2,1 2,3 3,2
1 clique 1,2 1,3
2 clique 2,2 2,3
3 clique 3,2 3,3
4 clique 2,1 3,1
5 cover depth 1 of 1..4 holds 4
claim 4 by 5
period 2
pattern 2 2 rows 1..2 cols 1..2
pieces 1,1 2,2
pattern 3 3 rows 1..2 cols 1..2
pieces 1,1 1,3 2,2 3,1 3,3
end
";

/// The proof that ⌈n/3⌉ wazirs guard one row.
const GUARDS: &str = "\
wazir certificate 2
question dominate
board 1 n plane
moves 0,1 0,-1
by blocks
block 1 1
open 1
pieces 1,1
1 target 1,1
claim 1 by 1
block 1 2
open 2
pieces 1,1
1 target 1,1
claim 1 by 1
block 1 3
open 3
pieces 1,2
1 target 1,1
claim 1 by 1
period 3
pattern 1 3 cols 1..3
witnesses 1,1
pattern 1 4 cols 1..3
witnesses 1,1 1,4
pattern 1 5 cols 1..3
witnesses 1,1 1,4
end
";

fn check(text: &str) -> Result<FamilyVerdict, Error> {
    match check_any(text.as_bytes(), &Limits::default())? {
        AnyVerdict::Family(verdict) => Ok(verdict),
        other => panic!("{other:?} is about one board"),
    }
}

#[test]
fn sound_proofs_give_every_value() {
    let (wazirs, guards) = (check(WAZIRS).unwrap(), check(GUARDS).unwrap());
    for n in (0..30).chain([u32::MAX - 1, u32::MAX]) {
        assert_eq!(wazirs.value(0, n), Some(u64::from(n).pow(2).div_ceil(2)));
        assert_eq!(guards.value(0, n), Some(u64::from(n).div_ceil(3)));
    }
}

#[test]
fn each_fault_is_named() {
    let odd = "pattern 3 3 rows 1..2 cols 1..2\npieces 1,1 1,3 2,2 3,1 3,3\n";
    let faults = [
        (WAZIRS, "n n plane", "n n torus", "edges are joined"),
        (WAZIRS, "moves 0,1", "moves 0,1*", "no cap"),
        (WAZIRS, "moves 0,1", "moves 0,63 0,1", "too narrow"),
        // It conflicts only once the band has been repeated.
        (WAZIRS, "moves 0,1", "moves 0,4 0,1", "stretched to 6x6"),
        (WAZIRS, "claim 4 by 5", "claim 3 by 5", "the claim is 3"),
        (WAZIRS, "without 1 1", "without 3 1", "nothing is left"),
        (WAZIRS, "period 2", "block 1 1\nopen 1\npieces 1,1\n1 clique 1,1\nclaim 1 by 1", "twice"),
        (WAZIRS, "block 1 1\nopen 1\npieces 1,1\n1 clique 1,1\nclaim 1 by 1\n", "", "`block 1 1`"),
        (WAZIRS, "period 2", "period 0", "1 or more"),
        (WAZIRS, odd, "", "expected `pattern`"),
        (WAZIRS, odd, "pattern 2 2 rows 1..2 cols 1..2\npieces 1,1 2,2\n", "not those due"),
        (WAZIRS, "3 3 rows 1..2 cols", "3 3 cols", "not those due"),
        (WAZIRS, "3 3 rows 1..2", "3 3 rows 3..4", "not in the pattern"),
        (WAZIRS, "1,1 1,3 2,2 3,1 3,3", "1,3 2,2 3,1 3,3", "add up to 5"),
        (WAZIRS, "1,1 1,3 2,2 3,1 3,3", "1,1 1,3 2,1 3,1 3,3", "conflict"),
        (WAZIRS, "1,1 1,3 2,2 3,1 3,3", "1,1 1,3 1,1 3,1 3,3", "listed twice"),
        (WAZIRS, "board n n", "board m n", "expected `widths`"),
        (GUARDS, "question dominate", "question dominate independent", "may conflict"),
        (
            GUARDS,
            "1 4 cols 1..3\nwitnesses 1,1",
            "1 4 cols 1..3\nwitnesses 1,2",
            "guards 1,2 and 1,4",
        ),
        (GUARDS, "board 1 n", "board 2 n", "not those due"),
        (GUARDS, "board 1 n", "board n 1", "expected `transposed`"),
    ];
    for (text, right, wrong, cause) in faults {
        assert!(text.contains(right), "{right}");
        let error = check(&text.replacen(right, wrong, 1)).unwrap_err();
        assert!(error.message.contains(cause), "{wrong}: {error}");
    }
}
