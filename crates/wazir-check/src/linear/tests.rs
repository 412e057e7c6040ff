//! Each way for a proof by constraints to be wrong.

use crate::{Limits, check};

const HEAVIEST: &str = "wazir certificate 3
question max
board 1 3 plane
moves 0,1
weights 2 5 2
per row ..2
pieces 1,2
1 better
2 clique 1,1 1,2
3 clique 1,2 1,3
4 sum 1 2*2 2*3
5 clause 1,2 by 4
6 most row 1
7 clause not 1,2 by 2 3 1
8 clause by 5 7
claim 5 by 8
end
";

#[test]
fn every_alteration_is_refused() {
    let verdict =
        |text: &str| check(text.as_bytes(), &Limits::default()).map(|verdict| verdict.answer);
    assert_eq!(verdict(HEAVIEST), Ok(Some(5)));
    for (from, to, cause) in [
        ("claim 5", "claim 6", "the placement has 5"),
        ("claim 5", "claim none", "there is one"),
        ("by 8", "by 7", "no contradiction"),
        ("pieces 1,2", "pieces 1,1 1,2", "conflict"),
        ("pieces 1,2", "pieces 1,2 1,2", "twice"),
        ("weights 2 5 2", "weights 4 5 4", "no conflict"),
        ("weights 2 5 2", "weights 2 5", "lack"),
        ("..2", "2", "quota of row 1"),
        ("clique 1,1 1,2", "clique 1,1 1,3", "does not conflict"),
        ("clique 1,1 1,2", "clique 1,1 1,1", "does not conflict"),
        ("clique 1,1 1,2", "target 1,1", "no new guard"),
        ("2*2", "-2*2", "no multiple"),
        ("2*2", "2*4", "no lemma 4"),
        ("2*2", "99999999999999999999999999999999999999*2", "too large"),
        ("most row 1", "most column 1", "no quota"),
        ("by 2 3 1", "by 2 1", "no conflict"),
        ("not 1,2 by", "1,2 not 1,2 by", "twice"),
        ("certificate 3", "certificate 1", "expected `open`"),
    ] {
        let error = verdict(&HEAVIEST.replacen(from, to, 1)).unwrap_err();
        assert!(error.message.contains(cause), "{to}: {error}");
    }
}
