//! No edit of a real certificate may make the checker accept a false answer.

use rand::Rng as _;
use rand::seq::{IndexedMutRandom, IndexedRandom};

use crate::testing::{Rng, certified, most_by_brute_force, random_problem, seeded};
use crate::{Budget, Question, Result, Settled, check, max};

type Lines = Vec<Vec<String>>;

/// Changes one character of a word: a digit to its neighbour, or a mark to another.
fn nudge(word: &mut String, rng: &mut Rng) {
    let at = rng.random_range(0..word.len());
    let new = match word.as_bytes()[at] {
        digit @ b'1'..=b'8' => [digit - 1, digit + 1][rng.random_range(0..2)],
        b'0' => b'1',
        _ => *b"..x#@R*".choose(rng).unwrap(),
    };
    word.replace_range(at..=at, &char::from(new).to_string());
}

fn lower(word: &mut String) {
    *word = word.parse::<u32>().map_or(word.clone(), |number| number.saturating_sub(1).to_string());
}

fn mutate(lines: &mut Lines, rng: &mut Rng) {
    let line = lines[2..].choose_mut(rng).unwrap();
    let at = rng.random_range(0..line.len());
    match rng.random_range(0..6) {
        0 if line.len() > 1 => _ = line.remove(at),
        1 => lines[2][3] = (*["plane", "cylinder", "torus"].choose(rng).unwrap()).into(),
        2 => understate(lines, rng),
        _ => nudge(&mut line[at], rng),
    }
}

/// What a forger would do: take a piece off, and lower the claim and some last bounds to match.
fn understate(lines: &mut Lines, rng: &mut Rng) {
    let mut bounds = rng.random_range(0..4);
    for line in lines.iter_mut().rev() {
        match line[0].as_str() {
            "claim" if line.len() > 1 => lower(&mut line[1]),
            "pieces" if line.len() > 1 => return line.truncate(line.len() - 1),
            _ if bounds > 0 && line.iter().any(|word| word == "holds") => {
                lower(line.last_mut().unwrap());
                bounds -= 1;
            }
            _ => {}
        }
    }
}

/// A forger would also mend the count of open squares, which the checker's message gives away.
fn check_mended(lines: &mut Lines) -> Result<Settled> {
    let run = |lines: &Lines| {
        let text = Vec::from_iter(lines.iter().map(|line| line.join(" "))).join("\n");
        check(text.as_bytes(), &Budget::default())
    };
    run(lines).or_else(|error| {
        let message = error.to_string();
        let (_, count) = message.split_once("the board above has ").ok_or(error)?;
        let open = lines.iter_mut().find(|line| line[0] == "open").unwrap();
        open[1] = count.split(' ').next().unwrap().into();
        run(lines)
    })
}

#[test]
fn no_mutated_certificate_verifies_a_false_answer() {
    let (mut rng, mut other_problems, mut refused) = (seeded(1), 0, 0);
    for _ in 0..600 {
        let problem = random_problem(&mut rng, 5);
        let Ok(optimum) = max(&problem, &Budget::default().with_threads(1)) else { continue };
        let text = String::from_utf8(certified(&optimum)).unwrap();
        let sound: Lines = text.lines().map(|l| l.split(' ').map(String::from).collect()).collect();
        for _ in 0..60 {
            let mut lines = sound.clone();
            mutate(&mut lines, &mut rng);
            if rng.random_bool(0.3) && lines[2].len() == 4 {
                mutate(&mut lines, &mut rng);
            }
            let Ok(settled) = check_mended(&mut lines) else {
                refused += 1;
                continue;
            };
            assert_eq!(settled.question, Question::Max);
            assert_eq!(settled.answer, most_by_brute_force(&settled.problem), "{lines:?}");
            other_problems += usize::from(settled.problem != problem);
        }
    }
    assert!(other_problems > 1000 && refused > 10_000, "{other_problems}, {refused}");
}
