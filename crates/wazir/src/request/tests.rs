use super::{Ask, Control, Options};
use crate::{Board, Budget, ErrorKind, Problem};

fn counting() -> Options {
    Options::new(Ask::Count, &[(Control::K, "Pieces"), (Control::Army, "Mix")])
}

#[test]
fn k_grows_with_the_shorter_side() {
    let count = |k: &str, rows, cols| {
        let request = counting().with_k(Some(k)).check().unwrap();
        let problem = Problem::new(Board::new(rows, cols), Default::default());
        request.query(problem, Vec::new()).count(&Budget::default()).unwrap().to_string()
    };
    for (k, number) in [("n-1", 2), ("2n", 6), ("2*n+1", 7), (" 2N − 5 ", 1), ("0n", 0), ("n", 3)]
    {
        assert_eq!(count(k, 3, 5), count(&number.to_string(), 3, 5), "{k}");
        assert_eq!(count(k, 5, 3), count(&number.to_string(), 3, 5), "{k}");
    }
    assert_eq!([count("n-4", 3, 5), count("n-1", 0, 0), count("n-3", 3, 5)], ["0", "0", "1"]);
    for k in ["n2", "-n", "n-", "nn", "n/2", "n+-1", "*n", "1.5n", "none"] {
        let refusal = counting().with_k(Some(k)).check().unwrap_err().to_string();
        assert!(refusal.starts_with("Pieces: ") && refusal.contains("n-1"), "{refusal}");
    }
}

#[test]
fn a_refusal_names_the_callers_controls() {
    let refusal = |options: Options| options.check().unwrap_err().to_string();
    let army = counting().with_army(Some("Q,N"));
    assert!(refusal(army.with_k(Some("2"))).starts_with("Mix and Pieces don't go together"));
    assert_eq!(refusal(counting().with(Control::Total, true)), "total needs dominating");
    assert!(Options::new(Ask::Dominate, &[]).with(Control::Total, true).check().is_ok());
}

#[test]
fn a_certificate_in_memory_has_a_limit() {
    let (problem, budget) = (Problem::new(Board::new(5, 5), Default::default()), Budget::default());
    let most = crate::max(&problem, &budget).unwrap();
    let length = most.certificate(u64::MAX, &budget).unwrap().len() as u64;
    assert!(most.certificate(length, &budget).is_ok());
    assert_eq!(most.certificate(length - 1, &budget).unwrap_err().kind(), ErrorKind::Limit);
}
