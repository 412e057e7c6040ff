//! A row of the linear program: vertices that hold few pieces, and why.

use std::sync::{Arc, OnceLock};

use crate::model::Model;
use crate::proof::{LemmaId, Proof};

pub(super) struct Row {
    /// Sorted. A row that is `Given` serves only a proof, and lists none.
    pub vertices: Box<[u32]>,
    pub limit: u32,
    pub origin: Origin,
    lemma: OnceLock<LemmaId>,
}

pub(super) enum Origin {
    /// One of the cliques that cover the edges, which stay for good.
    Edges,
    Clique,
    /// Half the sum of these rows, rounded down. They are left out unless a proof is recorded.
    Halved(Vec<Arc<Row>>),
    /// What is left of a row once this vertex of it holds a piece.
    Given(u32, Arc<Row>),
}

impl Row {
    pub fn new(vertices: impl Into<Box<[u32]>>, limit: u32, origin: Origin) -> Arc<Self> {
        Arc::new(Self { vertices: vertices.into(), limit, origin, lemma: OnceLock::new() })
    }

    /// Its lemma, which is written when first asked for, after those that it rests on.
    pub fn lemma(&self, graph: &Model, proof: &mut Proof) -> LemmaId {
        let square = |&v: &u32| graph.square(v);
        *self.lemma.get_or_init(|| match &self.origin {
            Origin::Edges | Origin::Clique => {
                proof.clique(&Vec::from_iter(self.vertices.iter().map(square)))
            }
            Origin::Halved(rows) => {
                let terms: Vec<_> = rows.iter().map(|row| (row.lemma(graph, proof), 1)).collect();
                proof.sum(2, terms, self.limit)
            }
            Origin::Given(v, row) => {
                let whole = row.lemma(graph, proof);
                proof.given(square(v), whole, self.limit)
            }
        })
    }
}
