//! What a search did at each node, kept from the root down and turned into lemmas from the
//! leaves up.

use crate::optimise::method::Claim;
use crate::proof::{LemmaId, Proof};
use crate::{Budget, Result, limits};

/// The case of an earlier note that a node stands for: twice its number from 1, plus the case.
/// The default is the root.
#[derive(Clone, Copy, Default)]
pub(in crate::optimise) struct Link(usize);

pub(in crate::optimise) enum Note<R> {
    /// Rows with multipliers close the node. If they only rule out vertices, case 0 is the rest.
    Sum { depth: u32, terms: Box<[(R, u32)]>, has_rest: bool, bound: u32 },
    /// Case 0 is without the vertex, and case 1 with it.
    Branch(u32),
}

pub(in crate::optimise) struct Record<R> {
    pub is_on: bool,
    /// The notes of the record that this one was forked from.
    base: usize,
    notes: Vec<(Link, Note<R>)>,
    terms: u64,
}

impl<R> Record<R> {
    pub fn new(is_on: bool) -> Self {
        Self { is_on, base: 0, notes: Vec::new(), terms: 0 }
    }

    /// Its memory, and that of the lemmas to come.
    pub fn bytes(&self) -> u64 {
        160 * self.notes.len() as u64 + (4 + size_of::<(R, u32)>() as u64) * self.terms
    }

    pub fn check_size(&self) -> Result<()> {
        match 40 * self.notes.len() as u64 + 8 * self.terms > limits::CERTIFICATE_BYTES {
            true => Err(Proof::too_large()),
            false => Ok(()),
        }
    }

    /// Notes what is done at the node with `link`, and returns the links of its cases.
    pub fn note(&mut self, link: Link, note: impl FnOnce() -> Note<R>) -> [Link; 2] {
        if self.is_on {
            let note = note();
            if let Note::Sum { terms, .. } = &note {
                self.terms += terms.len() as u64;
            }
            self.notes.push((link, note));
        }
        [0, 1].map(|case| Link(2 * (self.base + self.notes.len()) + case))
    }

    /// An empty record for another thread.
    pub(super) fn fork(&self) -> Self {
        Self { base: self.notes.len(), ..Self::new(self.is_on) }
    }

    /// Takes in the notes of a fork, and mends the `links` that point at them.
    pub(super) fn join<'a>(&mut self, mut fork: Self, links: impl Iterator<Item = &'a mut Link>) {
        let shift = 2 * (self.notes.len() - fork.base);
        let mend = |link: &mut Link| link.0 += if link.0 / 2 > fork.base { shift } else { 0 };
        links.for_each(mend);
        fork.notes.iter_mut().for_each(|(link, _)| mend(link));
        self.notes.append(&mut fork.notes);
        self.terms += fork.terms;
    }

    /// The lemma of the root, given that of each row. Every node must be closed.
    pub fn into_lemma(
        mut self,
        claim: Claim,
        lemma_of: impl Fn(&R, &mut Proof) -> LemmaId,
        proof: &mut Proof,
        budget: &Budget,
    ) -> Result<LemmaId> {
        let mut cases: Vec<(LemmaId, u32)> = vec![(0, 0); 2 * self.notes.len() + 2];
        while let Some((link, note)) = self.notes.pop() {
            if self.notes.len().is_multiple_of(1024) {
                proof.check_size(budget)?;
            }
            let [first, second] = [0, 1].map(|case| cases[2 * (self.notes.len() + 1) + case]);
            cases[link.0] = match note {
                Note::Branch(v) => claim.branch(v, first, second, proof),
                Note::Sum { depth, terms, has_rest, bound } => {
                    let terms =
                        Vec::from_iter(terms.iter().map(|(row, y)| (lemma_of(row, proof), *y)));
                    match terms[..] {
                        [(only, 1)] if depth == 1 && !has_rest => (only, bound),
                        _ => (
                            proof.sum_with_rest(depth, terms, has_rest.then_some(first.0), bound),
                            bound,
                        ),
                    }
                }
            };
        }
        Ok(cases[0].0)
    }
}
