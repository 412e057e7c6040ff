//! The most leapers on two colours: a matching of the shrunk board, with bands put into its gaps.
//!
//! A domino that crosses a cut is copied to both ends of the band that goes in there, and the rest of
//! the band is matched by itself. So any number of bands fit, and a chain of shifted dominoes still
//! leads from a hole to one of the other colour, however far apart they are.

use num_bigint::BigUint;

use super::known::Known;
use super::{Small, bands};
use crate::geometry::Tiling;
use crate::optimise::matching::UNMATCHED;
use crate::optimum::MarksBound;
use crate::solve::dominoes::by_matching;
use crate::solve::layout::{Basis, Layout};
use crate::{Board, Budget, Cell, Move, Piece, Problem, Question, Result, Square};

/// The places in each gap at which a cut is tried.
const CUTS: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Closed,
    Single,
    /// With the square that is so many lines on, and so many across.
    Paired([i32; 2]),
}

/// A matching, line by line.
type Tiles = Vec<Vec<Tile>>;

pub(super) fn improve(small: &Small, known: &mut Known) -> Result<()> {
    if !small.question.seeks_most() || small.piece().rides() {
        return Ok(());
    }
    small.budget.require(64 * small.area() as u64, || "a matching".into())?;
    let Some((tiles, pieces)) = matching(small.problem, small.budget)? else { return Ok(()) };
    bands::stretch(small, &pieces, known)?;
    for offset in 0..CUTS.min(small.period) {
        if let Some(bound) = (!known.is_final()).then(|| bound(small, tiles.clone(), offset)) {
            bound?.into_iter().for_each(|bound| known.add_bound(bound, MarksBound::Dominoes));
        }
    }
    Ok(())
}

/// A maximum matching and a fullest placement, if the board has two colours.
fn matching(problem: &Problem, budget: &Budget) -> Result<Option<(Tiles, Vec<Square>)>> {
    let layout = Layout::new(problem, &Question::Max, budget)?;
    let Some(found) = by_matching(&layout, budget)? else { return Ok(None) };
    let (Basis::Dominoes(mate), Some(pieces)) = (found.basis, found.placement) else {
        return Ok(None);
    };
    let (grid, piece) = (&layout.grid, problem.piece().two_way());
    let alone = |&open: &bool| if open { Tile::Single } else { Tile::Closed };
    let mut tiles = Vec::from_iter(layout.open.iter().map(alone));
    for (from, &to) in
        mate.iter().enumerate().filter(|&(from, &to)| layout.open[from] && to != UNMATCHED)
    {
        // Round a join, only the move tells which lines a domino crosses.
        let leap = piece.moves().iter().find(|&&m| grid.ray(from, m).next() == Some(to as usize));
        if let Some(m) = leap.filter(|_| from < to as usize) {
            tiles[from] = Tile::Paired([m.down, m.right]);
            tiles[to as usize] = Tile::Paired([-m.down, -m.right]);
        }
    }
    let pieces = pieces.into_iter().map(|cell| grid.square(cell as usize)).collect();
    Ok(Some((tiles.chunks(grid.array().1).map(Vec::from).collect(), pieces)))
}

/// The dominoes, single squares and placed pieces of the large board.
fn bound(small: &Small, mut tiles: Tiles, offset: u32) -> Result<Option<BigUint>> {
    let period = small.period as usize;
    let mut copies = small.shrunk.sides.map(|side| vec![BigUint::from(1u8); side as usize]);
    // A new domino must lie within one band across, or between two.
    let (mut piece, mut seams) = (small.piece().clone(), Vec::new());
    for (gaps, copies) in small.shrunk.gaps.iter().zip(&mut copies) {
        let mut own_seams = Vec::new();
        for (index, gap) in gaps.iter().enumerate() {
            let cut = (gap.lines.start.midpoint(gap.lines.end) + offset) as usize + index * period;
            let Some(band) = band(small, &piece, tiles.split_at(cut), &seams)? else {
                return Ok(None);
            };
            tiles.splice(cut..cut, band);
            copies.splice(cut..cut, vec![&gap.removed / period; period]);
            own_seams.extend([cut, cut + period]);
        }
        let swapped = |m: &Move| Move { down: m.right, right: m.down, ..*m };
        (piece, seams) = (Piece::of(piece.moves().iter().map(swapped).collect()), own_seams);
        tiles = transposed(&tiles);
    }
    let halves = |(row, times): (&Vec<Tile>, &BigUint)| {
        let each = row.iter().zip(&copies[1]).flat_map(|(tile, copies)| match tile {
            Tile::Closed => std::iter::repeat_n(copies, 0),
            Tile::Paired(_) => std::iter::repeat_n(copies, 1),
            Tile::Single => std::iter::repeat_n(copies, 2),
        });
        each.sum::<BigUint>() * times
    };
    let halves: BigUint = tiles.iter().zip(&copies[0]).map(halves).sum();
    Ok(Some(halves / 2u8 + small.shrunk.board.count(Cell::Placed)))
}

/// The lines that may come any number of times between those `before` and `after` a cut.
fn band(
    small: &Small,
    piece: &Piece,
    (before, after): (&[Vec<Tile>], &[Vec<Tile>]),
    seams: &[usize],
) -> Result<Option<Tiles>> {
    let (period, width) = (small.period as usize, after[0].len());
    let mut band = vec![vec![Tile::Single; width]; period];
    for (depth, at) in
        (0..small.reach as usize).flat_map(|depth| (0..width).map(move |at| (depth, at)))
    {
        let (above, below) = (before[before.len() - 1 - depth][at], after[depth][at]);
        if matches!(above, Tile::Paired([down, _]) if down > depth as i32) {
            band[period - 1 - depth][at] = above;
        }
        if matches!(below, Tile::Paired([down, _]) if -down > depth as i32) {
            band[depth][at] = below;
        }
    }
    for part in [&[0], seams, &[width]].concat().windows(2).map(|ends| ends[0]..ends[1]) {
        let cell = |&tile: &Tile| if tile == Tile::Single { Cell::Free } else { Cell::Hole };
        let cells = band.iter().flat_map(|line| &line[part.clone()]).map(cell).collect();
        let rest = Problem::new(Board::from_cells(period, part.len(), cells), piece.clone());
        let Some((rest, _)) = matching(&rest, small.budget)? else { return Ok(None) };
        for (line, new) in band.iter_mut().zip(rest) {
            let pairs = line[part.clone()].iter_mut().zip(new);
            pairs.filter(|pair| pair.1 != Tile::Closed).for_each(|(tile, new)| *tile = new);
        }
    }
    Ok(Some(band))
}

fn transposed(tiles: &Tiles) -> Tiles {
    let swapped = |tile: Tile| match tile {
        Tile::Paired([down, right]) => Tile::Paired([right, down]),
        Tile::Closed | Tile::Single => tile,
    };
    (0..tiles[0].len()).map(|at| tiles.iter().map(|line| swapped(line[at])).collect()).collect()
}
