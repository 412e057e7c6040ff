//! A program as linear constraints, for LP and OPB.

use super::Program;
use crate::Result;
use crate::model::{Limit, Vertex};

/// A coefficient and its variable.
pub(super) type Term = (u32, u32);

/// What the sum of some terms must be.
#[derive(Clone, Copy)]
pub(super) enum Sum {
    AtMost(u32),
    AtLeast(u32),
    Exactly(u32),
}

impl Sum {
    fn allows_nothing(self) -> bool {
        matches!(self, Self::AtMost(_) | Self::AtLeast(0) | Self::Exactly(0))
    }
}

impl Program<'_> {
    /// Readers of linear formats reject an empty sum, so a model without vertices gets one, which
    /// is held at 0.
    fn vertices(&self) -> impl Iterator<Item = (&Vertex, u32)> {
        let all = &self.model.rest.vertices[..];
        let all = if all.is_empty() { &[Vertex { square: 0, kind: 0, weight: 1 }] } else { all };
        all.iter().zip(1..)
    }

    /// Every variable with its weight.
    pub fn objective(&self) -> impl Iterator<Item = Term> {
        self.vertices().map(|(vertex, variable)| (vertex.weight, variable))
    }

    /// Every constraint. There is at least one, and none is empty.
    pub fn rows(&self, visit: &mut dyn FnMut(&[Term], Sum) -> Result<()>) -> Result<()> {
        let (model, mut is_first, mut terms) = (&self.model, true, Vec::new());
        let mut row = |terms: &[Term], sum: Sum| {
            if terms.is_empty() && sum.allows_nothing() {
                return Ok(());
            }
            is_first = false;
            if terms.is_empty() { visit(&[(1, 1)], Sum::AtLeast(2)) } else { visit(terms, sum) }
        };
        if model.rest.vertices.is_empty() {
            row(&[(1, 1)], Sum::Exactly(0))?;
        }
        let mut set = |members: &[u32], sum| {
            terms.clear();
            terms.extend(members.chunk_by(u32::eq).map(|same| (same.len() as u32, same[0] + 1)));
            row(&terms, sum)
        };
        for limit in &model.rest.limits {
            sums(limit).into_iter().flatten().try_for_each(|sum| set(&limit.members, sum))?;
        }
        (model.lines)(&mut |line| set(line, Sum::AtMost(1)))?;
        model.pairs(&mut |pair| set(pair, Sum::AtMost(1)))?;
        (model.targets)(&mut |guards| set(guards, Sum::AtLeast(1)))?;
        for (&quota, kind) in model.rest.quotas.iter().zip(0..) {
            let own = self.vertices().filter(|(vertex, _)| vertex.kind == kind);
            let terms = own.map(|(vertex, variable)| (vertex.weight, variable));
            row(&Vec::from_iter(terms), Sum::Exactly(quota))?;
        }
        if is_first { visit(&[(1, 1)], Sum::AtLeast(0)) } else { Ok(()) }
    }
}

/// The bounds of a limit that some set of vertices could break.
fn sums(&Limit { ref members, least, most }: &Limit) -> [Option<Sum>; 2] {
    if least == most {
        return [Some(Sum::Exactly(least)), None];
    }
    let can_overflow = (most as usize) < members.len();
    [(least > 0).then_some(Sum::AtLeast(least)), can_overflow.then_some(Sum::AtMost(most))]
}
