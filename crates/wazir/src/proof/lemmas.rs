//! The lemmas of a certificate, as an engine collects them. Squares are grid indices.
//!
//! `docs/certificates.md` says what each rule means.

use crate::geometry::Lines;
use crate::{Budget, Error, Result, limits};

/// The number of a lemma. Lemma 0 is the empty set with bound 0.
pub(crate) type LemmaId = u32;

#[derive(Clone, Debug)]
pub(super) enum Lemma {
    /// A clique of two squares, or of one that is given twice.
    Pair(u32, u32),
    Clique(Box<[u32]>),
    Line {
        from: u32,
        down: i32,
        right: i32,
        length: u32,
    },
    Target(u32),
    Spread(Box<[LemmaId]>),
    Sum(Box<Sum>),
    Branch {
        square: u32,
        without: LemmaId,
        with: LemmaId,
        bound: u32,
    },
    Given {
        square: u32,
        lemma: LemmaId,
        bound: u32,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Sum {
    pub depth: u32,
    /// Lemmas in rising order, each with its weight.
    pub terms: Vec<(LemmaId, u32)>,
    pub rest: Option<LemmaId>,
    pub bound: u32,
}

impl Lemma {
    pub(super) fn cited(&mut self, mut visit: impl FnMut(&mut LemmaId)) {
        match self {
            Self::Sum(sum) => {
                sum.terms.iter_mut().map(|term| &mut term.0).chain(&mut sum.rest).for_each(visit)
            }
            Self::Branch { without, with, .. } => [without, with].into_iter().for_each(visit),
            Self::Given { lemma, .. } => visit(lemma),
            Self::Spread(cases) => cases.iter_mut().for_each(visit),
            _ => {}
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Proof {
    /// Squares that some best placement avoids, each with the square that is as good.
    pub drops: Vec<(u32, u32)>,
    /// The lemma that the claim rests on.
    pub conclusion: LemmaId,
    pub(super) steps: Vec<Lemma>,
    /// Numbers held outside `steps` itself.
    boxed: u64,
}

impl Proof {
    fn push(&mut self, step: Lemma) -> LemmaId {
        self.steps.push(step);
        self.steps.len() as LemmaId
    }

    pub fn clique(&mut self, squares: &[u32]) -> LemmaId {
        match *squares {
            [only] => self.push(Lemma::Pair(only, only)),
            [first, second] => self.push(Lemma::Pair(first, second)),
            _ => {
                self.boxed += squares.len() as u64;
                self.push(Lemma::Clique(squares.into()))
            }
        }
    }

    pub fn line(&mut self, family: &Lines, line: usize) -> LemmaId {
        match family.spans[line] {
            (only, 1) => self.clique(&[only]),
            (from, length) => self.push(Lemma::Line {
                from,
                down: family.along.down,
                right: family.along.right,
                length,
            }),
        }
    }

    pub fn target(&mut self, square: u32) -> LemmaId {
        self.push(Lemma::Target(square))
    }

    /// As many pieces are needed as there are `cases`, which assume disjoint sets to be empty.
    pub fn spread(&mut self, cases: Vec<LemmaId>) -> LemmaId {
        self.boxed += cases.len() as u64;
        self.push(Lemma::Spread(cases.into()))
    }

    /// A cover or a pack of lemmas with their weights.
    pub fn sum(
        &mut self,
        depth: u32,
        terms: impl IntoIterator<Item = (LemmaId, u32)>,
        bound: u32,
    ) -> LemmaId {
        self.sum_with_rest(depth, terms, None, bound)
    }

    /// A sum that settles only some squares, and leaves the others to the lemma `rest`.
    pub fn sum_with_rest(
        &mut self,
        depth: u32,
        terms: impl IntoIterator<Item = (LemmaId, u32)>,
        rest: Option<LemmaId>,
        bound: u32,
    ) -> LemmaId {
        let mut terms: Vec<_> =
            terms.into_iter().filter(|&(lemma, weight)| lemma > 0 && weight > 0).collect();
        terms.sort_unstable();
        terms.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        self.boxed += 2 * terms.len() as u64 + 12;
        self.push(Lemma::Sum(Box::new(Sum { depth, terms, rest, bound })))
    }

    pub fn branch(&mut self, square: u32, without: LemmaId, with: LemmaId, bound: u32) -> LemmaId {
        self.push(Lemma::Branch { square, without, with, bound })
    }

    pub fn given(&mut self, square: u32, lemma: LemmaId, bound: u32) -> LemmaId {
        self.push(Lemma::Given { square, lemma, bound })
    }

    /// Fails when time is up, or the proof has outgrown the memory or any certificate.
    pub fn check_size(&self, budget: &Budget) -> Result<()> {
        let bytes = (self.steps.len() * size_of::<Lemma>()) as u64 + 4 * self.boxed;
        if bytes > limits::CERTIFICATE_BYTES {
            return Err(Self::too_large());
        }
        budget.require(bytes + bytes / 2, || "the proof so far".into())?;
        budget.check()
    }

    pub fn too_large() -> Error {
        Error::limit(format!(
            "the certificate would pass its limit of {} GiB",
            limits::CERTIFICATE_BYTES >> 30
        ))
    }

    /// Leaves out the lemmas that the conclusion does not rest on.
    pub(super) fn trim(&mut self) {
        let mut number = vec![0; self.steps.len() + 1];
        number[self.conclusion as usize] = 1;
        for (index, step) in self.steps.iter_mut().enumerate().rev() {
            if number[index + 1] == 1 {
                step.cited(|lemma| number[*lemma as usize] = 1);
            }
        }
        number[0] = 0;
        let (mut old, mut kept) = (0, 0);
        self.steps.retain_mut(|step| {
            old += 1;
            let used = number[old] == 1;
            kept += u32::from(used);
            number[old] = kept;
            step.cited(|lemma| *lemma = number[*lemma as usize]);
            used
        });
        self.conclusion = kept;
    }
}
