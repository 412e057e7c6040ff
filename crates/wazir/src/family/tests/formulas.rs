//! Formulas made from known functions: their values, their words, and their programs.

use std::io::Write;
use std::process::{Command, Stdio};

use num_bigint::{BigInt, BigUint};
use rand::Rng as _;

use crate::algebra::{Rational, Regularity};
use crate::family::{Format, Formula, Sizes};
use crate::testing::{assert_refused, seeded};
use crate::{Budget, ErrorKind};

type Function = fn(i64, i64) -> Option<i64>;

fn closed(
    letters: usize,
    period: u64,
    degree: usize,
    f: impl Fn(i64, i64) -> Option<i64>,
) -> Formula {
    let value = |m, n| Ok(f(m as i64, n as i64).map(BigInt::from));
    let regularity = Regularity { start: 9, period, degree };
    Formula::quasi_polynomial(letters, regularity, value, &Budget::default()).unwrap()
}

fn rational(numerator: &[i64], denominator: &[i64]) -> Formula {
    let [above, below] =
        [numerator, denominator].map(|all| all.iter().map(|&c| c.into()).collect());
    Formula::rational(Rational::new(above, below), &Budget::default()).unwrap()
}

fn arguments(letters: usize, end: u64) -> Vec<Vec<BigUint>> {
    let pairs = (0..if letters == 2 { end } else { 1 }).flat_map(|m| (0..end).map(move |n| [m, n]));
    pairs.map(|pair| pair[2 - letters..].iter().map(|&side| side.into()).collect()).collect()
}

fn knights(m: i64, n: i64) -> Option<i64> {
    Some(match (m.min(n), m.max(n)) {
        (1, long) => long,
        (2, long) => long + [0, 1, 2, 1][long as usize % 4],
        _ => (m * n + 1) / 2,
    })
}

fn ferzes(m: i64, n: i64) -> Option<i64> {
    Some((m * ((n + 1) / 2)).max(n * ((m + 1) / 2)))
}

const KNOWN: [(usize, Function, &str); 14] = [
    (1, |_, n| Some((n * n + 1) / 2), "ceil(n^2/2)"),
    (1, |_, n| Some(n * (n + 1) / 2), "n(n+1)/2"),
    (1, |_, n| Some((n + 1) / 2 * ((n + 1) / 2)), "ceil(n/2)^2"),
    (1, |_, n| Some(n * ((n + 1) / 2)), "n*ceil(n/2)"),
    (1, |_, n| Some((n + 2) / 3 * 2), "2*ceil(n/3)"),
    (1, |_, n| Some(n * (n - 1) * (n - 2) * (3 * n - 1) / 6), "n(n-1)(n-2)(3n-1)/6"),
    (
        1,
        |_, n| Some(if n == 0 { 0 } else { (6 * n + 8) / 5 }),
        "floor((6n+8)/5) for n >= 1, with a(0) = 0",
    ),
    (1, |_, n| knights(n, n), "ceil(n^2/2) for n >= 3, and for smaller n except a(2) = 4"),
    (1, |_, n| (n % 3 != 1).then_some(n), "none if n = 1 (mod 3)\nn if n = 0, 2 (mod 3)"),
    (1, |_, _| None, "none"),
    (2, |m, n| Some((m + 1) / 2 * ((n + 1) / 2)), "ceil(m/2)*ceil(n/2)"),
    (
        2,
        |m, n| Some(if n == 1 { m } else { n * ((m + 1) / 2) }),
        "n*ceil(m/2) for m, n >= 2, and on narrower boards except:\na(m, 1) for m > 1: m",
    ),
    (
        2,
        knights,
        "ceil(mn/2) for m, n >= 3, and on narrower boards except:\na(1, n) for n >= 1: n\n\
      a(2, n) for n >= 2: n if n = 0 (mod 4); n + 1 if n is odd; n + 2 if n = 2 (mod 4)\na(m, n) = a(n, m)",
    ),
    (
        2,
        ferzes,
        "where m <= n: n(m+1)/2 if m is odd\nwhere m <= n: mn/2 if m is even and n is even\n\
      where m <= n: m(n+1)/2 if m is even and n is odd\na(m, n) = a(n, m)",
    ),
];

fn known(letters: usize, function: Function) -> Formula {
    if letters == 1 { closed(1, 60, 4, function) } else { closed(2, 4, 1, function) }
}

#[test]
fn closed_forms_are_told_simply() {
    for (letters, function, text) in KNOWN {
        assert_eq!(known(letters, function).to_string(), text);
    }
}

#[test]
fn a_wrong_regularity_is_a_fault() {
    let value = |_, n: u64| Ok(Some((n / 3).into()));
    let regularity = Regularity { start: 0, period: 2, degree: 1 };
    let outcome = Formula::quasi_polynomial(1, regularity, value, &Budget::default());
    assert_refused(outcome, ErrorKind::Check, "not as regular");
}

#[test]
fn generating_functions_are_in_lowest_terms() {
    let fibonacci = rational(&[0, 1, 2], &[1, 1, -3, -2]);
    let text =
        "a(n) = a(n-1) + a(n-2) for n >= 2\na(0), a(1) = 0, 1\ngenerating function: x/(1-x-x^2)";
    assert_eq!(fibonacci.to_string(), text);
    let wazirs = closed(1, 6, 3, KNOWN[0].1);
    assert_eq!(rational(&[0, 1, 0, 1], &[1, -2, 0, 2, -1]), wazirs);
    let (numerator, denominator) = wazirs.generating_function().unwrap();
    assert_eq!(format!("{numerator:?}/{denominator:?}"), "[0, 1, 0, 1]/[1, -2, 0, 2, -1]");
    let huge = [BigUint::from(10u32).pow(40)];
    assert_eq!(wazirs.value(&huge, &Budget::default()), Ok(Some(huge[0].pow(2) / 2u32)));
    assert_refused(fibonacci.value(&huge, &Budget::default()), ErrorKind::Limit, "exact answer");
}

#[test]
fn sizes_are_read_or_refused_with_the_cause() {
    for (text, shown) in
        [("n", "nxn"), ("M × N", "mxn"), ("6x2n+1", "6x(2n+1)"), ("(2*n + 1)x4", "(2n+1)x4")]
    {
        let sizes: Sizes = text.parse().unwrap();
        assert_eq!((sizes.to_string().as_str(), shown.parse()), (shown, Ok(sizes)));
    }
    let causes = [
        ("4x4", "no letter"),
        ("nxm", "rows"),
        ("2n-1", "subtract"),
        ("0n", "by 0"),
        ("1..3xn", "range"),
        ("n2", "follow"),
    ];
    for (text, cause) in causes {
        assert_refused(text.parse::<Sizes>(), ErrorKind::Input, cause);
    }
}

#[test]
fn substitution_keeps_the_values() {
    let budget = Budget::default();
    let cases = [
        (rational(&[1, 0, 0, 0, 0, 5], &[1, -1, -2, -1]), &["4x2n", "3n+2x4", "n+7"][..]),
        (known(1, KNOWN[7].1), &["2n", "2n+1", "3n+1"]),
        (known(2, knights), &["2mx2n", "2m+1x3n", "nx2n", "n+5x2n", "nxn+1"]),
        (known(2, ferzes), &["2m+1x2n+1", "n+9x3n"]),
    ];
    for (formula, all) in cases {
        for sizes in all.iter().map(|text| text.parse::<Sizes>().unwrap()) {
            let substituted = sizes.substitute(&formula, &budget).unwrap();
            for at in arguments(sizes.letters(), 20) {
                let size = sizes.at(&at).unwrap();
                let sides = match formula.letters() {
                    2 => vec![size.rows, size.cols],
                    _ if sizes.sides[1].scale == 0 => vec![size.rows],
                    _ => vec![size.cols],
                };
                assert_eq!(
                    substituted.value(&at, &budget),
                    formula.value(&sides, &budget),
                    "{sizes}"
                );
            }
        }
    }
    let uneven = "2mxn".parse::<Sizes>().unwrap().substitute(&known(2, ferzes), &budget);
    assert_refused(uneven, ErrorKind::Limit, "which side is longer");
}

/// Products and sums of floors, with narrow boards, exceptions and missing values.
fn random_formula(seed: u64) -> Formula {
    let mut rng = seeded(seed);
    let [a, b, c, d, e] = [(); 5].map(|()| rng.random_range(0..4));
    let [p, q] = [(); 2].map(|()| rng.random_range(1..=3));
    let (letters, kind) = (rng.random_range(1..=2), rng.random_range(0..5));
    let function = move |m: i64, n: i64| match kind {
        _ if (m, n) == (a, b + c) => None,
        _ if m == d + 2 => Some(n / 2 * e),
        0 => Some((m + a + 1) / p * ((n + b) / q) * (c + 1)),
        1 => Some((a * n * n + b * m * n + c) / (p * q).min(3) * d),
        2 => Some((a * n + b) / p + (c * m.max(n) + d) / q),
        3 => (n % p != 1).then_some(n * (n + a) * (n % q + 1)),
        _ => Some(n * (n + 1) / 2 * ((n + a) / p)),
    };
    let formula = closed(letters, 6, 3, function);
    for at in arguments(letters, 45) {
        let sides: Vec<i64> = at.iter().map(|side| side.try_into().unwrap()).collect();
        let expected = function(if letters == 2 { sides[0] } else { 0 }, sides[letters - 1]);
        assert_eq!(formula.value(&at, &Budget::default()), Ok(expected.map(|v| (v as u64).into())));
    }
    formula
}

/// Runs each formula's program in `interpreter`, and holds what it prints against the values.
fn run_programs(format: Format, interpreter: &[&str], none: &str) {
    let recurrences = [rational(&[1], &[1, -2]), rational(&[0, 0, 3, 0, 0, 0, 1], &[1, 0, -1, -5])];
    let known = KNOWN.map(|(letters, function, _)| known(letters, function));
    let (mut script, mut expected) = (String::new(), String::new());
    for formula in recurrences.into_iter().chain(known).chain((0..40).map(random_formula)) {
        script += &format!("{}\n", formula.format(format));
        for at in arguments(formula.letters(), 13) {
            let value = formula.value(&at, &Budget::default()).unwrap();
            expected += &format!("{}\n", value.map_or(none.into(), |value| value.to_string()));
            script += &format!("print(a({}))\n", format!("{at:?}").trim_matches(['[', ']']));
        }
    }
    let mut command = Command::new(interpreter[0]);
    let child =
        command.args(&interpreter[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let Ok(mut child) = child else {
        writeln!(std::io::stderr(), "SKIPPED: {} is not installed", interpreter[0]).unwrap();
        return;
    };
    let mut input = child.stdin.take().unwrap();
    std::thread::spawn(move || input.write_all(script.as_bytes()));
    assert!(child.wait_with_output().unwrap().stdout == expected.as_bytes());
}

#[test]
fn python_programs_give_the_values() {
    run_programs(Format::Python, &["python3", "-"], "None");
}

#[test]
fn pari_programs_give_the_values() {
    run_programs(Format::Pari, &["gp", "-q", "-f"], "none");
}
