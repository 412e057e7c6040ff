//! The lower bounds of the theorems as lemmas.

use super::thirds;
use crate::optimum::DominationTheorem::{self, Bishops, Kings, KingsRound, Queens, Rooks, Wazirs};
use crate::optimum::Surface;
use crate::proof::{LemmaId, Proof};
use crate::rectangle::theorems::concluded;
use crate::{Budget, Problem, Result};

pub(in crate::rectangle) fn proof(
    theorem: DominationTheorem,
    problem: &Problem,
    budget: &Budget,
) -> Result<Option<Proof>> {
    let (rows, cols) = problem.board().listed_sides()?;
    let (rows, cols, mut proof, mut lemmas) =
        (rows as u32, cols as u32, Proof::default(), Vec::new());
    match theorem {
        // No king guards two of the squares where every third row and column cross.
        Kings => {
            for row in thirds(rows) {
                lemmas.extend(thirds(cols).map(|col| (proof.target(row * cols + col), 1)));
                proof.check_size(budget)?;
            }
        }
        // A king guards three squares of a line, and on a torus it is near three lines.
        KingsRound(surface) => {
            let (is_torus, mut steps) = (surface == Surface::Torus, [(rows, cols), (cols, 1)]);
            if is_torus
                && u64::from(cols) * u64::from(rows.div_ceil(3))
                    > u64::from(rows) * u64::from(cols.div_ceil(3))
            {
                steps.reverse();
            }
            let [(lines, across), (length, along)] = steps;
            for line in (0..lines).step_by(if is_torus { 1 } else { 3 }) {
                let targets = Vec::from_iter(
                    (0..length).map(|at| (proof.target(line * across + at * along), 1)),
                );
                lemmas.push((proof.sum(3, targets, length.div_ceil(3)), 1));
                proof.check_size(budget)?;
            }
            let (depth, total) =
                (if is_torus { 3 } else { 1 }, lemmas.len() as u32 * length.div_ceil(3));
            proof.conclusion = proof.sum(depth, lemmas, total.div_ceil(depth));
            return Ok(Some(proof));
        }
        Rooks => {
            lemmas.push(crossing(rows.min(cols), |row, col| row * cols + col, &mut proof, budget)?)
        }
        // Each colour holds a rectangle of diagonals, about the centre, whose sides add up to n + 1.
        Bishops => {
            for falling in [rows.div_ceil(2), rows.div_ceil(2) + 1] {
                let square = |i, j| (i + j) * rows + (i + falling - 1 - j);
                lemmas.push(crossing(falling.min(rows + 1 - falling), square, &mut proof, budget)?);
            }
        }
        Wazirs | Queens => return Ok(None),
    }
    Ok(Some(concluded(proof, 1, &lemmas)))
}

/// Where `lines` lines cross as many others, it takes `lines` pieces: if one of the first is
/// empty, each of the others needs a piece.
fn crossing(
    lines: u32,
    square: impl Fn(u32, u32) -> u32,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<(LemmaId, u32)> {
    if lines < 2 {
        return Ok((if lines == 0 { 0 } else { proof.target(square(0, 0)) }, lines));
    }
    let mut cases = Vec::new();
    for empty in 0..lines {
        let targets: Vec<_> =
            (0..lines).map(|other| (proof.target(square(empty, other)), 1)).collect();
        cases.push(proof.sum(1, targets, lines));
        proof.check_size(budget)?;
    }
    Ok((proof.spread(cases), lines))
}
