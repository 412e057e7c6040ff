//! Cuts that halve a sum of rows: odd cycles, odd rings of cliques, and sums of those in turn.
//!
//! When rows with an odd total limit cover a set twice, the set holds half that total, rounded
//! down. The cut is overfull if the rows' slack and the values covered an odd number of times
//! add up to less than 1. Such sums are sought by elimination modulo 2, largest values first
//! (after Koster, Zymolka and Kutschka's method for {0, ½}-cuts).

use crate::lp::{Program, scramble};
use crate::optimise::method::poll;
use crate::{Budget, Result};

/// Values and slacks below this count as 0.
const TINY: f32 = 0.01;
/// Elimination gives up on a sum of more rows.
const MOST_ROWS: usize = 60;
/// The new cuts that a column may be in, on average over a cut.
const CROWD: u32 = 3;

/// Half the sum of `rows`: `columns` hold `limit` pieces at most.
pub(super) struct Cut {
    pub rows: Vec<u32>,
    pub columns: Vec<u32>,
    pub limit: u32,
    /// How far the point is from it, squared.
    merit: f32,
}

/// A sum of rows, modulo 2.
#[derive(Default)]
struct Sum {
    /// The columns covered an odd number of times, among those with a value that matters.
    odd: Vec<u32>,
    rows: Vec<u32>,
    /// The slack of its rows, and the values of odd columns that are given up on.
    loss: f32,
    is_odd: bool,
}

/// The best cuts that `values` overfills, and the work done. `salt` varies the order of ties.
pub(super) fn overfull(
    program: &Program,
    values: &[f32],
    salt: u32,
    budget: &Budget,
) -> Result<(Vec<Cut>, u64)> {
    let slacks: Vec<f32> = program.slacks(values).map(|[slack]| slack.max(0.0)).collect();
    let matters = |column: &u32| values[*column as usize] > TINY;
    let mut sums: Vec<Sum> = (0..program.rows.len())
        .filter(|&row| slacks[row] < 0.5)
        .map(|row| Sum {
            odd: program.rows[row].iter().copied().filter(matters).collect(),
            rows: vec![row as u32],
            loss: slacks[row],
            is_odd: program.limits[row] % 2 == 1,
        })
        .collect();
    let mut holders = vec![Vec::new(); values.len()];
    for (index, sum) in sums.iter().enumerate() {
        sum.odd.iter().for_each(|&column| holders[column as usize].push(index as u32));
    }
    let mut order: Vec<u32> = (0..values.len() as u32).filter(matters).collect();
    order.sort_by_cached_key(|&column| {
        (-(values[column as usize] * 16.0 + 0.5) as i32, scramble(column, salt))
    });

    let (mut promising, mut work) = super::cycles::overfull(program, values, salt, budget)?;
    let (mut odd, mut rows) = (Vec::new(), Vec::new());
    for (step, column) in order.into_iter().enumerate() {
        poll(step, budget)?;
        let mut holding = std::mem::take(&mut holders[column as usize]);
        holding.sort_unstable();
        holding.dedup();
        holding.retain(|&index| sums[index as usize].odd.binary_search(&column).is_ok());
        let cost = |index: &u32| {
            ((sums[*index as usize].loss / TINY) as u32, sums[*index as usize].rows.len())
        };
        let Some(pivot) = holding.iter().copied().min_by_key(cost) else { continue };
        let pivot = std::mem::take(&mut sums[pivot as usize]);
        for index in holding {
            let sum = &mut sums[index as usize];
            if sum.rows.is_empty() {
                continue;
            }
            work +=
                4 * (sum.odd.len() + sum.rows.len() + pivot.odd.len() + pivot.rows.len()) as u64;
            toggle(&sum.odd, &pivot.odd, &mut odd, |new| holders[new as usize].push(index));
            toggle(&sum.rows, &pivot.rows, &mut rows, |_| {});
            std::mem::swap(&mut sum.odd, &mut odd);
            std::mem::swap(&mut sum.rows, &mut rows);
            sum.is_odd ^= pivot.is_odd;
            sum.loss = sum.rows.iter().map(|&row| slacks[row as usize]).sum();
            if sum.loss > 0.9 || sum.rows.len() > MOST_ROWS {
                *sum = Sum::default();
            } else if sum.is_odd
                && sum.loss + sum.odd.iter().map(|&c| values[c as usize]).sum::<f32>() < 0.9
            {
                promising.push(sum.rows.clone());
            }
        }
    }

    let mut covered = vec![0; values.len()];
    work += promising.iter().map(|rows| 16 * rows.len() as u64).sum::<u64>();
    let mut cuts: Vec<Cut> = promising
        .into_iter()
        .filter_map(|rows| halve(program, rows, values, &mut covered))
        .collect();
    cuts.sort_by(|a, b| b.merit.total_cmp(&a.merit).then_with(|| a.columns.cmp(&b.columns)));
    cuts.dedup_by(|a, b| a.columns == b.columns);
    // Cuts that crowd the same columns slow the program more than they tighten it.
    cuts.retain(|cut| {
        let crowding: u32 = cut.columns.iter().map(|&column| covered[column as usize]).sum();
        let is_kept = crowding < CROWD * cut.columns.len() as u32;
        cut.columns.iter().for_each(|&column| covered[column as usize] += u32::from(is_kept));
        is_kept
    });
    Ok((cuts, work))
}

/// The cut of `rows`, if it is overfull. `covered` is all 0 before and after.
fn halve(program: &Program, rows: Vec<u32>, values: &[f32], covered: &mut [u32]) -> Option<Cut> {
    let entries = || rows.iter().flat_map(|&row| &program.rows[row as usize]).copied();
    let mut columns = Vec::new();
    for column in entries() {
        covered[column as usize] += 1;
        columns.extend((covered[column as usize] == 2).then_some(column));
    }
    entries().for_each(|column| covered[column as usize] = 0);
    columns.sort_unstable();
    let limit = rows.iter().map(|&row| program.limits[row as usize]).sum::<u32>() / 2;
    let excess = columns.iter().map(|&column| values[column as usize]).sum::<f32>() - limit as f32;
    (excess > 0.05).then(|| Cut {
        merit: excess * excess / columns.len() as f32,
        rows,
        columns,
        limit,
    })
}

/// Puts into `out` what is in exactly one of two sorted lists, and reports what only `b` has.
fn toggle(mut a: &[u32], mut b: &[u32], out: &mut Vec<u32>, mut gained: impl FnMut(u32)) {
    out.clear();
    while let ([x, after_x @ ..], [y, after_y @ ..]) = (a, b) {
        if x <= y {
            a = after_x;
        }
        if y <= x {
            b = after_y;
        }
        if x != y {
            out.push(*x.min(y));
        }
        if y < x {
            gained(*y);
        }
    }
    out.extend(a.iter().chain(b));
    b.iter().copied().for_each(gained);
}
