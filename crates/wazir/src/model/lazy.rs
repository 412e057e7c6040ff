//! A model whose long lists are worked out each time that they are read.
//!
//! The guards of queens on 300x300 fill 400 MB. An engine needs them at hand, but an export reads
//! them in order, and so never stores them.

use super::{Lists, Model};
use crate::{Budget, Result};

pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[u32]) -> Result<()>;

/// Shows each of some sorted lists to a visitor, in order.
pub(crate) type LazyLists<'a> = Box<dyn Fn(Visit) -> Result<()> + 'a>;

/// The three lists have the meanings that they have in a [`Model`].
pub(crate) struct LazyModel<'a> {
    pub edges: LazyLists<'a>,
    pub lines: LazyLists<'a>,
    pub targets: LazyLists<'a>,
    /// The vertices, quotas and limits. Its own three lists are empty.
    pub rest: Model,
}

impl LazyModel<'_> {
    /// A vertex of weight 1 on each of the squares, under no rule.
    pub fn unbound(squares: impl Iterator<Item = u32>) -> Self {
        let none = || -> LazyLists { Box::new(|_| Ok(())) };
        let rest = Model::graph(squares, Lists::default());
        Self { edges: none(), lines: none(), targets: none(), rest }
    }

    /// Shows each edge once, in ascending order.
    pub fn pairs(&self, visit: Visit) -> Result<()> {
        let mut next = 0;
        (self.edges)(&mut |around| {
            let v = next;
            next += 1;
            around.iter().filter(|&&u| u > v).try_for_each(|&u| visit(&[v, u]))
        })
    }
}

impl Lists {
    /// Stores the `lazy` lists, as long as they fit. A refusal calls them `what`.
    pub fn stored(lazy: LazyLists, what: &str, budget: &Budget) -> Result<Self> {
        let mut lists = Self::default();
        lazy(&mut |list| {
            lists.push(list.iter().copied());
            match lists.len() % 256 {
                0 => budget.require(lists.bytes(), || what.into()),
                _ => Ok(()),
            }
        })?;
        Ok(lists)
    }
}

impl<'a> From<&'a Model> for LazyModel<'a> {
    fn from(model: &'a Model) -> Self {
        let [edges, lines, targets] = [&model.edges, &model.lines, &model.targets]
            .map(|lists| -> LazyLists { Box::new(|visit| lists.iter().try_for_each(visit)) });
        let Model { vertices, quotas, limits, .. } = model.clone();
        Self { edges, lines, targets, rest: Model { vertices, quotas, limits, ..Model::default() } }
    }
}
