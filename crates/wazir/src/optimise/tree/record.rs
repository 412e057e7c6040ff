//! What a search did at each node, kept from the root down and turned into lemmas from the
//! leaves up.

use crate::model::Group;
use crate::optimise::method::Claim;
use crate::proof::{LemmaId, Proof, Tilt};
use crate::{Budget, Result, limits};

/// The case of an earlier note that a node stands for: twice its number from 1, plus the case.
/// The default is the root.
#[derive(Clone, Copy, Default)]
pub(in crate::optimise) struct Link(usize);

pub(in crate::optimise) enum Note<R> {
    /// Rows with multipliers close the node. If they only rule out vertices, case 0 is the rest.
    Sum { depth: u32, terms: Box<[(R, u32)]>, tilt: Option<Box<Tilt>>, has_rest: bool, bound: u32 },
    /// Case 0 is without the vertex or its images under these symmetries, and case 1 with it.
    Branch(u32, Box<[u32]>),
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
            if let Note::Sum { terms, tilt, .. } = &note {
                self.terms +=
                    (terms.len() + tilt.as_ref().map_or(0, |tilt| tilt.taken.len())) as u64;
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
        (claim, group): (Claim, &Group),
        lemma_of: impl Fn(&R, &mut Proof) -> LemmaId,
        proof: &mut Proof,
        budget: &Budget,
    ) -> Result<LemmaId> {
        let mut cases: Vec<(LemmaId, u32)> = vec![(0, 0); 2 * self.notes.len() + 2];
        // The first orbit is the largest, and the only one that needs no images.
        let has_orbit = |note: &(Link, Note<R>)| match &note.1 {
            Note::Branch(v, members) => {
                members.iter().any(|&m| group[m as usize][*v as usize] != *v)
            }
            Note::Sum { .. } => false,
        };
        let anchored = self.notes.iter().position(has_orbit).filter(|_| claim.is_alone);
        while let Some((link, note)) = self.notes.pop() {
            if self.notes.len().is_multiple_of(1024) {
                proof.check_size(budget)?;
            }
            let [first, second] = [0, 1].map(|case| cases[2 * (self.notes.len() + 1) + case]);
            cases[link.0] = match note {
                Note::Branch(v, members) if anchored == Some(self.notes.len()) => {
                    // This states the symmetries, and its lemmas are trimmed away.
                    images((v, 0), &members, group, proof);
                    let bound = claim.either(first.1, second.1);
                    (proof.orbit(claim.model.square(v), first.0, second.0, bound), bound)
                }
                Note::Branch(v, members) => {
                    let cases = images((v, second.0), &members, group, proof).into_iter().rev();
                    cases.fold(first, |rest, (u, with)| {
                        claim.branch(u, rest, (with, second.1), proof)
                    })
                }
                Note::Sum { depth, terms, mut tilt, has_rest, bound } => {
                    let terms =
                        Vec::from_iter(terms.iter().map(|(row, y)| (lemma_of(row, proof), *y)));
                    let taken = tilt.iter_mut().flat_map(|tilt| &mut tilt.taken);
                    taken.for_each(|v| *v = claim.model.square(*v));
                    let rest = has_rest.then_some(first.0);
                    match terms[..] {
                        [(only, 1)] if depth == 1 && !has_rest => (only, bound),
                        _ => (proof.sum_with(depth, terms, (tilt, rest), bound), bound),
                    }
                }
            };
        }
        Ok(cases[0].0)
    }
}

/// From the lemma for a piece on one vertex, that for each vertex of its orbit under the `members`
/// of the group. A symmetry is stated only where those that the proof has already fall short.
fn images(
    first: (u32, LemmaId),
    members: &[u32],
    group: &Group,
    proof: &mut Proof,
) -> Vec<(u32, LemmaId)> {
    let (mut reached, mut next) = (vec![first], 0);
    let members = || members.iter().map(|&member| member as usize);
    let is_stated = |member: &usize| proof.symmetries.contains(&group.numbers[*member]);
    let mut generators = Vec::from_iter(members().filter(is_stated));
    loop {
        let is_new = |u: u32, reached: &[(u32, LemmaId)]| reached.iter().all(|case| case.0 != u);
        let Some(&(v, lemma)) = reached.get(next) else {
            let more = members().find(|&member| is_new(group[member][first.0 as usize], &reached));
            let Some(more) = more else { return reached };
            generators.push(more);
            next = 0;
            continue;
        };
        for &member in &generators {
            let u = group[member][v as usize];
            if is_new(u, &reached) {
                reached.push((u, proof.image(lemma, group.numbers[member])));
            }
        }
        next += 1;
    }
}
