//! Any bytes are refused, or are a certificate whose answers the solver finds too.
#![no_main]

use std::io::sink;

use wazir::family::{self, Checked, FamilySettled};
use wazir::{BigUint, Budget, Problem, Question};

/// A family is held against its boards up to this area, which any engine settles quickly.
const LARGEST_AREA: u32 = 48;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Little memory keeps the boards small.
    let small = Budget::default().with_memory(16 << 10);
    if let Ok(settled) = wazir::check_and_export(bytes, sink(), sink(), &small) {
        assert_eq!(solve(&settled.problem, &settled.question), settled.answer.map(Into::into));
    } else if let Ok(Checked::Family(settled)) = family::check(bytes, &small) {
        compare(&settled);
    }
});

fn compare(FamilySettled { family, question, formula, .. }: &FamilySettled) {
    let (letters, budget) = (formula.letters(), Budget::default());
    for m in 0..if letters == 2 { LARGEST_AREA.isqrt() } else { 1 } {
        for n in 0..LARGEST_AREA {
            let arguments = &[m.into(), n.into()][2 - letters..];
            let size = family.sizes().at(arguments).unwrap();
            if &size.rows * &size.cols <= LARGEST_AREA.into() {
                let value = formula.value(arguments, &budget).unwrap();
                assert_eq!(solve(&family.problem(size), question), value, "at {m}, {n}");
            }
        }
    }
}

fn solve(problem: &Problem, question: &Question) -> Option<BigUint> {
    let budget = Budget::default().with_threads(1);
    let solved = match question {
        Question::Dominate(variant) => wazir::dominate(problem, variant, &budget),
        _ => wazir::max(problem, &budget),
    };
    solved.unwrap().value().cloned()
}
