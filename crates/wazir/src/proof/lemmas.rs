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
    /// The checker's own search over the lines of the piece shows that so many are needed.
    Lines(u32),
    /// The checker's own count modulo the side shows that a torus holds so many queens at most.
    Residues(u32),
    /// A branch on the anchor, whose first case is without its whole orbit.
    Orbit {
        without: LemmaId,
        with: LemmaId,
        bound: u32,
    },
    /// Under one of [`Proof::symmetries`], counted from 1.
    Image {
        lemma: LemmaId,
        symmetry: u32,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Sum {
    pub depth: u32,
    /// Lemmas in rising order, each with its weight.
    pub terms: Vec<(LemmaId, u32)>,
    pub tilt: Option<Box<Tilt>>,
    pub rest: Option<LemmaId>,
    pub bound: u32,
}

/// That a sum takes in the first so many balances, where these squares hold pieces.
#[derive(Clone, Debug)]
pub(crate) struct Tilt {
    pub balances: usize,
    pub taken: Vec<u32>,
}

impl Lemma {
    pub(super) fn cited(&mut self, mut visit: impl FnMut(&mut LemmaId)) {
        match self {
            Self::Sum(sum) => {
                sum.terms.iter_mut().map(|term| &mut term.0).chain(&mut sum.rest).for_each(visit)
            }
            Self::Branch { without, with, .. } | Self::Orbit { without, with, .. } => {
                [without, with].into_iter().for_each(visit)
            }
            Self::Given { lemma, .. } | Self::Image { lemma, .. } => visit(lemma),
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
    /// The symmetries that its lemmas cite, by the board's numbers for them.
    pub symmetries: Vec<usize>,
    /// For each balance its reflection, counted from 1, and the squares that gain weight, with how much.
    pub(super) balances: Vec<(u32, Vec<(u32, u32)>)>,
    /// The square that holds a piece if any of its orbit does.
    pub(super) anchor: Option<u32>,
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

    /// The whole board needs so many pieces, which guard along four families of lines.
    pub fn lines(&mut self, bound: u32) -> LemmaId {
        self.push(Lemma::Lines(bound))
    }

    /// The whole torus holds so many queens at most, which is two less than its side.
    pub fn residues(&mut self, bound: u32) -> LemmaId {
        self.push(Lemma::Residues(bound))
    }

    /// Whether it needs rules that version 1 of the format lacks.
    pub(super) fn is_extended(&self) -> bool {
        !self.symmetries.is_empty()
            || matches!(self.steps.first(), Some(Lemma::Lines(_) | Lemma::Residues(_)))
    }

    /// A cover or a pack of lemmas with their weights.
    pub fn sum(
        &mut self,
        depth: u32,
        terms: impl IntoIterator<Item = (LemmaId, u32)>,
        bound: u32,
    ) -> LemmaId {
        self.sum_with(depth, terms, (None, None), bound)
    }

    /// A sum that may have a `tilt`, and may leave some squares to the lemma `rest`.
    pub fn sum_with(
        &mut self,
        depth: u32,
        terms: impl IntoIterator<Item = (LemmaId, u32)>,
        (tilt, rest): (Option<Box<Tilt>>, Option<LemmaId>),
        bound: u32,
    ) -> LemmaId {
        let mut terms: Vec<_> =
            terms.into_iter().filter(|&(lemma, weight)| lemma > 0 && weight > 0).collect();
        terms.sort_unstable();
        terms.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        self.boxed += 2 * terms.len() as u64 + 14;
        self.boxed += tilt.as_ref().map_or(0, |tilt| tilt.taken.len() as u64 + 8);
        self.push(Lemma::Sum(Box::new(Sum { depth, terms, tilt, rest, bound })))
    }

    pub fn branch(&mut self, square: u32, without: LemmaId, with: LemmaId, bound: u32) -> LemmaId {
        self.push(Lemma::Branch { square, without, with, bound })
    }

    pub fn given(&mut self, square: u32, lemma: LemmaId, bound: u32) -> LemmaId {
        self.push(Lemma::Given { square, lemma, bound })
    }

    /// The same lemma about the images of its squares, under a `symmetry` of the whole problem.
    pub fn image(&mut self, lemma: LemmaId, symmetry: usize) -> LemmaId {
        let symmetry = self.state(symmetry);
        self.push(Lemma::Image { lemma, symmetry })
    }

    /// A branch on the orbit of `square` under the stated symmetries. No image may follow it.
    pub fn orbit(&mut self, square: u32, without: LemmaId, with: LemmaId, bound: u32) -> LemmaId {
        self.anchor = Some(square);
        self.push(Lemma::Orbit { without, with, bound })
    }

    /// States that a placement may be reflected so that these squares, with their weights, hold no
    /// more than their images.
    pub fn balance(&mut self, reflection: usize, weights: Vec<(u32, u32)>) {
        let reflection = self.state(reflection);
        self.balances.push((reflection, weights));
    }

    /// The certificate's number for a symmetry of the board.
    fn state(&mut self, symmetry: usize) -> u32 {
        let known = self.symmetries.iter().position(|&stated| stated == symmetry);
        self.symmetries.extend(known.is_none().then_some(symmetry));
        known.map_or(self.symmetries.len(), |index| index + 1) as u32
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
