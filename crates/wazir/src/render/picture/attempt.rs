//! What is wrong with somebody's own placement.

use super::captions::Captions;
use super::diagram::{Diagram, Faults, Link};
use crate::geometry::AnyGrid;
use crate::{Budget, Cell, Piece, Problem, Question, Result};

/// More attacks than this would only blot the board. Every piece in conflict is still marked.
const MOST_ATTACKS_DRAWN: usize = 2000;

pub(super) fn diagram(problem: &Problem, question: &Question) -> Result<Diagram> {
    let piece = problem.piece();
    let mut diagram = Diagram::new(problem.board(), Some(piece), &[])?;
    let mut grid = diagram.grid.clone();
    let attackers = Vec::from_iter(grid.given_pieces(piece));
    for cell in grid.cells.to_mut().iter_mut().filter(|cell| problem.kind_of(**cell).is_some()) {
        *cell = Cell::Placed;
    }
    let grid = &grid;
    let mut faults =
        if question.forbids_conflicts() { conflicts(grid, attackers) } else { Faults::default() };
    if let Some(variant) = question.domination() {
        let lacks = grid.unguarded(piece, variant, &Budget::default())?;
        faults.unguarded = (0..grid.area()).filter(|&square| lacks[square]).collect();
    }
    diagram.pieces = diagram.grid.placed().collect();
    for &square in &diagram.pieces {
        diagram.grid.cells.to_mut()[square] = Cell::Free;
    }
    diagram.aim(question);
    let (in_conflict, unguarded) = (faults.in_conflict.len(), faults.unguarded.len());
    diagram.captions =
        Captions::of_attempt(problem, question, diagram.pieces.len(), in_conflict, unguarded);
    Ok(Diagram { faults, ..diagram })
}

fn conflicts(grid: &AnyGrid, attackers: Vec<(usize, Piece)>) -> Faults {
    let (mut involved, mut attacks) = (vec![false; grid.area()], Vec::<Link>::new());
    for (from, attacker) in attackers {
        let is_victim = |to: usize| grid.is_victim(from, to);
        for &m in attacker.moves() {
            // A victim further along is the nearest of some other piece.
            let Some((steps, to)) = (1..).zip(grid.ray(from, m)).find(|&(_, to)| is_victim(to))
            else {
                continue;
            };
            (involved[from], involved[to]) = (true, true);
            let is_known = |link: &Link| [(from, to), (to, from)].contains(&(link.from, link.to));
            if attacks.len() < MOST_ATTACKS_DRAWN && !attacks.iter().any(is_known) {
                attacks.push(Link { from, to, step: (m.down, m.right), steps });
            }
            if let Cell::Fixed(_) = grid.cells[from] {
                grid.ray(from, m).for_each(|further| involved[further] |= is_victim(further));
            }
        }
    }
    let in_conflict = (0..grid.area()).filter(|&square| involved[square]).collect();
    Faults { in_conflict, attacks, unguarded: Vec::new() }
}
