//! The period of a flat's count, proved from the vertices of its polytope.
//!
//! The positions of a flat that fit board n are the lattice points of a polytope. A vertex has as
//! many coordinates on an edge of the board as the flat has dimensions, and moves along a line as n
//! grows. Once no vertex comes or goes, the count is a quasi-polynomial (Ehrhart). The coefficient
//! of nᵈ is a sum over the faces of d dimensions or more, and the share of a face repeats as soon
//! as any one of its vertices has moved by a lattice vector (McMullen).

use std::collections::BTreeMap;

use hashbrown::HashMap;
use num_integer::Integer;

use super::Side;
use super::flat::{Flat, MOST_PIECES, too_long};
use crate::Result;
use crate::algebra::Poles;

/// A position, and then the combination of the basis that gives it.
type Row = [i64; 4 * MOST_PIECES];
const COMBINATION: usize = 2 * MOST_PIECES;

/// A face, as two bits for each coordinate: whether it keeps to the one edge or the other.
type Face = u32;

struct Polytope {
    sides: [Side; 2],
    coordinates: usize,
    /// From here on, the vertices stay.
    start: i64,
    /// The vertices of the polytope's limit, with the steps in n that move each by a lattice vector.
    vertices: BTreeMap<Face, i64>,
}

pub(super) fn poles(flat: &Flat, sides: [Side; 2]) -> Result<Poles> {
    let mut rows = vec![Row::default(); flat.basis.len() + 1];
    for (index, (row, vector)) in
        rows.iter_mut().zip(flat.basis.iter().chain([&flat.offset])).enumerate()
    {
        row[..COMBINATION].copy_from_slice(vector);
        row[COMBINATION + index] = i64::from(index < flat.basis.len());
    }
    let mut polytope =
        Polytope { sides, coordinates: 2 * flat.pieces, start: 0, vertices: BTreeMap::new() };
    polytope.choose(rows, &mut Vec::new(), 1).ok_or_else(too_long)?;
    let Polytope { start, vertices, .. } = polytope;
    let mut orders = BTreeMap::new();
    for &period in vertices.values() {
        for order in (1..=period).filter(|order| period % order == 0) {
            orders.entry(order as usize).or_insert_with(|| {
                let (with, without): (Vec<_>, Vec<_>) =
                    vertices.keys().partition(|v| vertices[*v] % order == 0);
                let mut known = HashMap::new();
                with.iter()
                    .map(|&vertex| longest_chain(vertex, [&with, &without], &mut known))
                    .max()
                    .unwrap_or(0)
            });
        }
    }
    Ok(Poles { start: start as usize, orders })
}

/// The most faces, each in the next and `face` the first, that have no vertex of `without`.
fn longest_chain(
    face: Face,
    [with, without]: [&[Face]; 2],
    known: &mut HashMap<Face, usize>,
) -> usize {
    if let Some(&length) = known.get(&face) {
        return length;
    }
    let mut length = 0;
    if without.iter().all(|vertex| vertex & face != face) {
        let larger = with.iter().map(|vertex| vertex & face).filter(|&larger| larger != face);
        length = 1 + larger
            .map(|larger| longest_chain(larger, [with, without], known))
            .max()
            .unwrap_or(0);
    }
    known.insert(face, length);
    length
}

impl Polytope {
    /// Tries every way to choose the remaining coordinates that lie on edges. Elimination without
    /// fractions (Bareiss) leaves each `chosen` one in a single row, as `unit`. `None` on overflow.
    fn choose(&mut self, rows: Vec<Row>, chosen: &mut Vec<usize>, unit: i64) -> Option<()> {
        let (done, dimensions) = (chosen.len(), rows.len() - 1);
        if done == dimensions {
            let rows =
                Vec::from_iter(rows.iter().map(|row| row.map(|x| i128::from(x * unit.signum()))));
            return self.corners(
                &rows,
                chosen,
                unit.abs().into(),
                rows[dimensions],
                Default::default(),
            );
        }
        for column in
            chosen.last().map_or(0, |last| last + 1)..=self.coordinates + done - dimensions
        {
            let Some(found) = (done..dimensions).find(|&row| rows[row][column] != 0) else {
                continue;
            };
            let (mut next, pivot) = (rows.clone(), rows[found]);
            next.swap(done, found);
            for (_, row) in next.iter_mut().enumerate().filter(|&(index, _)| index != done) {
                let own = row[column];
                for (x, y) in row.iter_mut().zip(pivot).filter(|(x, y)| **x != 0 || *y != 0) {
                    *x = x.checked_mul(pivot[column])?.checked_sub(y.checked_mul(own)?)? / unit;
                }
            }
            chosen.push(column);
            self.choose(next, chosen, pivot[column])?;
            chosen.pop();
        }
        Some(())
    }

    /// Puts each chosen coordinate on either edge. The position is (`base` + n·`slope`) / `unit`.
    fn corners(
        &mut self,
        rows: &[Wide],
        chosen: &[usize],
        unit: i128,
        base: Wide,
        slope: Wide,
    ) -> Option<()> {
        let Some((column, chosen)) = chosen.split_first() else {
            return self.vertex(unit, &base, &slope);
        };
        self.corners(&rows[1..], chosen, unit, base, slope)?;
        let Side { scale, offset } = self.sides[column % 2];
        let moved = |from: Wide, by: i128| std::array::from_fn(|i| from[i] + by * rows[0][i]);
        self.corners(
            &rows[1..],
            chosen,
            unit,
            moved(base, i128::from(offset) - 1),
            moved(slope, scale.into()),
        )
    }

    fn vertex(&mut self, unit: i128, base: &Wide, slope: &Wide) -> Option<()> {
        // The position is on the board for no n outside these bounds.
        let (mut first, mut last, mut face) = (0, i128::MAX, 0);
        for column in 0..self.coordinates {
            let Side { scale, offset } = self.sides[column % 2];
            let far = (
                unit * (i128::from(offset) - 1) - base[column],
                unit * i128::from(scale) - slope[column],
            );
            for (room, growth) in [(base[column], slope[column]), far] {
                face = face << 1 | u32::from(growth == 0);
                match growth {
                    ..=0 if room < 0 => return Some(()),
                    1.. if room < 0 => first = first.max(-room / growth),
                    ..0 => last = last.min(room / -growth),
                    _ => {}
                }
            }
        }
        if first <= last {
            let change = if last == i128::MAX { first } else { last };
            self.start = self.start.max(i32::try_from(change + 1).ok()?.into());
        }
        if last == i128::MAX && !self.vertices.contains_key(&face) {
            let period = unit / slope[COMBINATION..].iter().fold(unit, |common, x| common.gcd(x));
            self.vertices.insert(face, u16::try_from(period).ok()?.into());
        }
        Some(())
    }
}

/// A [`Row`] with room for multiples of a side.
type Wide = [i128; 4 * MOST_PIECES];
