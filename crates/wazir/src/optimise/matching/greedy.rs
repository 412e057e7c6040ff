//! A first matching by Karp and Sipser's rule: a vertex with one free neighbour takes it.

use super::network::{Network, POLL_EVERY, Side, indices_where};
use crate::{Budget, Result};

/// Fills `mate`, in which every vertex is unmatched, until no edge extends it.
pub(crate) fn karp_sipser(
    network: &impl Network,
    sides: &[Side],
    mate: &mut [u32],
    budget: &Budget,
) -> Result<()> {
    // The free neighbours of each free vertex, and 0 for the others. It only guides the choice,
    // so it may saturate.
    let mut degree = Vec::with_capacity(sides.len());
    for (start, chunk) in (0..).step_by(POLL_EVERY).zip(sides.chunks(POLL_EVERY)) {
        budget.check()?;
        degree.extend(chunk.iter().enumerate().map(|(index, &side)| {
            let mut count = 0u32;
            network.around((start + index) as u32, |u| {
                count = count.wrapping_add(u32::from(sides[u as usize] != Side::Absent));
            });
            count.min(255) as u8 * u8::from(side != Side::Absent)
        }));
    }
    let degree = &mut degree[..];

    // A stack that is written without a branch, so it keeps room above its top.
    let mut forced = indices_where(degree.iter().map(|&degree| degree == 1));
    forced.reverse();
    let most = (0..sides.len() as u32).map(|v| network.most_around(v)).max().unwrap_or(0);
    let (mut top, room) = (forced.len(), 2 * most + 1);
    let mut scan = 0..sides.len() as u32;
    for turn in 0usize.. {
        if turn % POLL_EVERY == 0 {
            budget.check()?;
        }
        let v = if top > 0 {
            top -= 1;
            forced[top]
        } else {
            let Some(v) = scan.find(|&v| degree[v as usize] != 0) else { break };
            v
        };
        if std::mem::take(&mut degree[v as usize]) == 0 {
            continue;
        }
        if forced.len() < top + room {
            forced.resize(top + room, 0);
        }
        let forced = &mut forced[..];
        let mut lose_neighbour = |w: u32, degree: &mut [u8]| {
            let before = degree[w as usize];
            degree[w as usize] = before.saturating_sub(1);
            forced[top] = w;
            top = top.wrapping_add(usize::from(before == 2));
            before
        };
        // Taking 1 from the degree turns the 0 of a taken vertex into the largest key.
        let mut best = u64::MAX;
        network.around(v, |u| {
            let key = lose_neighbour(u, degree).wrapping_sub(1);
            best = best.min(u64::from(key) << 32 | u64::from(u));
        });
        if best >> 32 < 255 {
            let u = best as u32;
            (mate[v as usize], mate[u as usize], degree[u as usize]) = (u, v, 0);
            network.around(u, |w| _ = lose_neighbour(w, degree));
        }
    }
    Ok(())
}
