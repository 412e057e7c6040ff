//! A proof by linear constraints: that the rules, and a better placement than the one given, can't
//! all hold. `docs/certificates.md` says what each rule means.

use crate::problem::{Per, Scope};
use crate::text::Text;
use crate::{Result, Square};

/// That a vertex is chosen, or that it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub u32);

impl Literal {
    pub fn new(vertex: u32, is_chosen: bool) -> Self {
        Self(2 * vertex + u32::from(!is_chosen))
    }

    pub fn vertex(self) -> u32 {
        self.0 >> 1
    }

    pub fn is_chosen(self) -> bool {
        self.0 & 1 == 0
    }
}

impl std::ops::Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// How a constraint comes about. Earlier ones are cited by their places, from 0.
#[derive(Clone, Debug)]
pub(crate) enum Inference {
    Clique(Vec<u32>),
    /// By its place among the model's.
    Target(usize),
    /// The lower or the upper end of a limit, by its place among the model's.
    Least(usize),
    Most(usize),
    /// The placement is better than the one given: in an army, it has more of this kind.
    Better(Option<u8>),
    Sum(Vec<(u128, u32)>),
    /// One of the literals holds, or else the cited constraints propagate to a conflict.
    Clause(Vec<Literal>, Vec<u32>),
}

/// The last inference is a contradiction.
#[derive(Clone, Debug, Default)]
pub(crate) struct Refutation {
    pub inferences: Vec<Inference>,
    /// The square of each vertex, and its kind if there are several.
    pub vertices: Vec<(Square, Option<u8>)>,
    pub targets: Vec<Square>,
    /// What each limit is about, with the square of a clue, and whether placed pieces overfill it.
    pub scopes: Vec<(Scope, Square, bool)>,
}

impl Refutation {
    /// The new number of each inference, from 1; or 0 if the contradiction does not rest on it.
    fn numbers(&self) -> Vec<u32> {
        let mut numbers = vec![0; self.inferences.len()];
        numbers.last_mut().into_iter().for_each(|last| *last = 1);
        for (index, inference) in self.inferences.iter().enumerate().rev() {
            match inference {
                _ if numbers[index] == 0 => {}
                Inference::Sum(terms) => terms.iter().for_each(|term| numbers[term.1 as usize] = 1),
                Inference::Clause(_, cited) => {
                    cited.iter().for_each(|&id| numbers[id as usize] = 1)
                }
                _ => {}
            }
        }
        numbers.iter_mut().filter(|used| **used == 1).zip(1..).for_each(|(used, new)| *used = new);
        numbers
    }

    /// Writes a line for each inference that is needed, and returns the number of the last.
    pub(super) fn write(&self, text: &mut Text) -> Result<u32> {
        let numbers = self.numbers();
        for (inference, &number) in self.inferences.iter().zip(&numbers).filter(|pair| *pair.1 > 0)
        {
            text.number(number);
            match inference {
                Inference::Clique(vertices) => {
                    text.word(" clique");
                    vertices.iter().for_each(|&v| text.piece(self.vertices[v as usize]));
                }
                Inference::Target(target) => _ = text.word(" target").square(self.targets[*target]),
                Inference::Least(limit) | Inference::Most(limit) => {
                    let (scope, clue, is_overfilled) = self.scopes[*limit];
                    let is_upper = is_overfilled || matches!(inference, Inference::Most(_));
                    text.word(if is_upper { " most " } else { " least " });
                    match scope {
                        Scope::Each(per, at) => text.word(Per::noun(per)).word(" ").number(at + 1),
                        Scope::Clue(_) => text.word("clue").square(clue),
                    };
                }
                Inference::Better(None) => _ = text.word(" better"),
                Inference::Better(Some(kind)) => _ = text.word(" better ").number(kind + 1),
                Inference::Sum(terms) => {
                    text.word(" sum");
                    for &(times, id) in terms {
                        text.word(" ").number(times).word("*").number(numbers[id as usize]);
                    }
                }
                Inference::Clause(literals, cited) => {
                    for (word, is_chosen) in [(" clause", true), (" not", false)] {
                        let own =
                            literals.iter().filter(|literal| literal.is_chosen() == is_chosen);
                        text.word(if is_chosen || own.clone().next().is_some() {
                            word
                        } else {
                            ""
                        });
                        own.for_each(|literal| {
                            text.piece(self.vertices[literal.vertex() as usize])
                        });
                    }
                    cited.iter().fold(text.word(" by"), |text, &id| {
                        text.word(" ").number(numbers[id as usize])
                    });
                }
            }
            text.end_line()?;
        }
        Ok(numbers.last().copied().unwrap_or(0))
    }
}

impl Text<'_> {
    /// A space, a square, and perhaps a colon and its kind.
    pub(super) fn piece(&mut self, (square, kind): (Square, Option<u8>)) {
        kind.into_iter().fold(self.square(square), |text, kind| text.word(":").number(kind + 1));
    }
}
