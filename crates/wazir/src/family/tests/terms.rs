//! Conjectures, and formulas held against single boards.

use super::counts::{budget, exactly, of};
use crate::family::{self, Family, Format, Sizes, Terms};
use crate::testing::assert_refused;
use crate::{ErrorKind, Question};

fn sizes(text: &str) -> Sizes {
    text.parse().unwrap()
}

#[test]
fn a_guess_finds_what_can_be_proved_and_is_called_a_conjecture() {
    for (sizes, query) in [(sizes("2xn"), of("K")), (sizes("mxn"), exactly("R", 2))] {
        let conjecture = Terms::of_counts(&sizes, &query).guess(&budget()).unwrap();
        assert_eq!(Ok(conjecture.fit()), family::count(&sizes, &query, &budget()).as_ref());
        assert!(conjecture.fitted() > conjecture.held() && conjecture.held() > 3);
        for format in ["text", "python", "pari", "mathematica", "latex", "oeis"] {
            let text = conjecture.format(format.parse::<Format>().unwrap());
            assert!(text.lines().next().unwrap().contains("onjecture, fitted on"), "{text}");
        }
    }
}

#[test]
fn a_guess_gives_narrow_boards_their_own_periods() {
    let knights = Terms::of_optima(&Family::new(sizes("mxn"), "N".parse().unwrap()), Question::Max);
    let text = knights.guess(&budget()).unwrap().to_string();
    assert!(text.contains("ceil(mn/2) for m, n >= 3") && text.contains("n + 2 if n = 2 (mod 4)"));
}

#[test]
fn factorials_have_no_fit() {
    let rooks = Terms::of_counts(&sizes("n"), &of("R").maximal());
    assert_refused(rooks.guess(&budget()), ErrorKind::Limit, "terms are 1, 1, 2, 6, 24");
}

#[test]
fn a_formula_agrees_only_with_its_own_boards() {
    let formula = family::count(&sizes("2xn"), &of("W"), &budget()).unwrap();
    let verify = |piece| Terms::of_counts(&sizes("2xn"), &of(piece)).verify(&formula, &budget());
    assert_eq!(verify("W").unwrap().to_string(), "agrees with 42 single boards, up to 2x41");
    assert_refused(verify("K"), ErrorKind::Check, "gives 7 on 2x2, and the board 5");
}
