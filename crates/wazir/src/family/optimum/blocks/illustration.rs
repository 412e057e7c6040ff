//! One board that shows the blocks, and the bands that repeat.

use super::block::Sides;
use super::case::{Bands, Case, Growth, Role};
use super::explanation::role_name;
use super::plane::Plane;
use super::{Half, single};
use crate::explain::words::listed;
use crate::family::optimum::method::{Illustration, Region};
use crate::model::Lists;
use crate::optimum::{GroupKind, Groups};
use crate::{Board, Budget, Problem, Question, Result, Square};

/// A board gets a second band if its sides then stay within this.
const SMALL_SIDE: u32 = 16;
/// On a board with more squares, dominoes would hide the blocks.
const MOST_WITH_DOMINOES: u32 = 81;

pub(super) fn of(half: &Half, budget: &Budget) -> Result<Illustration> {
    let (plane, (case, bands)) = (&half.plane, board(&half.main.cases));
    let square = |at: Sides| {
        let (row, col) = plane.turn(at);
        Square::new(row + 1, col + 1)
    };
    let regions = case.cut(bands).into_iter().map(|(role, (top, left))| Region {
        squares: case
            .block(role)
            .squares()
            .map(|(row, col)| square((top + row, left + col)))
            .collect(),
        name: role_name(role, case.growth).into(),
        repeats: role != Role::Base,
    });
    let pieces = single::placement(plane, case, bands, budget)?;
    let mut pieces = Vec::from_iter(pieces.into_iter().map(square));
    pieces.sort_unstable();

    let (rows, cols) = plane.turn(case.pattern.sides(bands.copies()));
    let shows_dominoes = plane.has_dominoes && rows * cols <= MOST_WITH_DOMINOES;
    let dominoes =
        shows_dominoes.then(|| dominoes(plane, case, bands, cols, budget)).transpose()?;
    let (bands, reason) = match plane.question {
        Question::Max => {
            let bands =
                <[_; 2]>::from(plane.turn((case.pattern.rows.band(), case.pattern.cols.band())));
            let named = ["rows", "columns"].iter().zip(&bands).filter(|(_, band)| !band.is_empty());
            let named =
                named.map(|(name, band)| format!("{name} {} to {}", band.start + 1, band.end));
            let named = listed(&Vec::from_iter(named));
            (
                bands,
                format!(
                    "A larger board has more of these blocks, and its placement repeats {named}."
                ),
            )
        }
        Question::Dominate(_) => {
            ([0..0, 0..0], "Each block guards itself, and a larger board has more of them.".into())
        }
    };
    let problem = Problem::new(Board::new(rows.into(), cols.into()), plane.given.clone());
    Ok(Illustration { problem, pieces, regions: regions.collect(), bands, dominoes, reason })
}

/// The smallest case that has a block of every role, with enough bands to show them.
fn board(cases: &[Case]) -> (&Case, Bands) {
    let lacks_a_block = |case: &Case| case.base.0 == 0 || case.base.1 == 0;
    let case =
        cases.iter().min_by_key(|case| (lacks_a_block(case), case.base)).unwrap_or(&cases[0]);
    let more = case.growth.bands(2, if case.growth == Growth::Strip { 2 } else { 1 });
    let is_small = case.pattern.sides(more.copies()).1 <= SMALL_SIDE;
    (case, if is_small { more } else { case.growth.bands(1, 1) })
}

/// Those of each block, on a board that is so many columns wide once it is turned back.
fn dominoes(
    plane: &Plane,
    case: &Case,
    bands: Bands,
    cols: u32,
    budget: &Budget,
) -> Result<Groups> {
    let mut dominoes = Lists::default();
    for (role, (top, left)) in case.cut(bands) {
        let (optimum, width) = (plane.solve(case.block(role), budget)?, case.block(role).sides.1);
        let groups = optimum.evidence.argument(optimum.problem(), true, budget)?.groups;
        for domino in groups.iter().flat_map(|groups| groups.squares.iter()) {
            let squares = domino.iter().map(|at| plane.turn((top + at / width, left + at % width)));
            dominoes.push(squares.map(|(row, col)| row * cols + col));
        }
    }
    Ok(Groups::new(GroupKind::Dominoes, dominoes))
}
