//! The graphs that are matched, and their two colours.

use crate::model::Lists;
use crate::{Budget, Result};

pub(crate) const UNMATCHED: u32 = u32::MAX;
/// Steps of an inner loop between two looks at the budget.
pub(crate) const POLL_EVERY: usize = 1 << 16;

/// The colour of a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    /// Not part of the graph.
    Absent,
    Light,
    Dark,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Absent => Self::Absent,
            Self::Light => Self::Dark,
            Self::Dark => Self::Light,
        }
    }
}

pub(crate) trait Network: Sync {
    /// Visits the neighbours of `v`. Absent vertices may be among them, but `v` is not.
    fn around(&self, v: u32, visit: impl FnMut(u32));

    /// `v` has no more neighbours than this.
    fn most_around(&self, v: u32) -> usize;

    /// No edge joins vertices whose numbers differ by more, if that is known.
    fn span(&self) -> Option<usize> {
        None
    }
}

impl Network for Lists {
    #[inline]
    fn around(&self, v: u32, visit: impl FnMut(u32)) {
        self[v as usize].iter().copied().for_each(visit);
    }

    #[inline]
    fn most_around(&self, v: u32) -> usize {
        self[v as usize].len()
    }
}

/// A colouring of the `present` vertices, unless they hold an odd cycle.
pub(crate) fn colour(
    network: &impl Network,
    present: &[bool],
    budget: &Budget,
) -> Result<Option<Vec<Side>>> {
    let mut visited = 0usize;
    let mut sides = vec![Side::Absent; present.len()];
    let mut queue = std::collections::VecDeque::new();
    for start in (0..present.len()).filter(|&v| present[v]) {
        if sides[start] != Side::Absent {
            continue;
        }
        sides[start] = Side::Light;
        queue.push_back(start as u32);
        while let Some(v) = queue.pop_front() {
            let (own, mut clash) = (sides[v as usize], false);
            network.around(v, |u| {
                clash |= sides[u as usize] == own;
                if sides[u as usize] == Side::Absent && present[u as usize] {
                    sides[u as usize] = own.other();
                    queue.push_back(u);
                }
            });
            visited += 1;
            if clash {
                return Ok(None);
            } else if visited.is_multiple_of(POLL_EVERY) {
                budget.check()?;
            }
        }
    }
    Ok(Some(sides))
}

/// The indices of the true entries, found without a branch that could be mispredicted.
pub(crate) fn indices_where(flags: impl Iterator<Item = bool> + Clone) -> Vec<u32> {
    let count = flags.clone().fold(0u32, |count, flag| count.wrapping_add(flag.into()));
    let (mut indices, mut next) = (vec![0; count as usize + 1], 0);
    for (index, flag) in flags.enumerate() {
        indices[next] = index as u32;
        next += usize::from(flag);
    }
    indices.pop();
    indices
}
