//! The lines that derive lemmas, parsed but not yet checked.

use crate::board::Board;
use crate::error::{Result, ensure, wrong};
use crate::reader::{Words, number, shown};
use crate::statement::Question;

/// How a lemma is derived. Squares are indices, and lemmas are numbers of earlier ones.
pub(crate) enum Step {
    /// `clique 1,1 1,2`
    Clique(Vec<u32>),
    /// `line 1,1 along 0,1 for 8`
    Line { from: u32, along: (i32, i32), length: u32 },
    /// `target 1,1`
    Target(u32),
    /// `spread 4 8 12`
    Spread(Vec<usize>),
    /// `cover depth 2 of 1..5 3*7 rest 9 holds 4`, and `pack` likewise with `needs`
    Sum { depth: u64, terms: Vec<Term>, tilt: Option<Tilt>, rest: Option<usize>, bound: u64 },
    /// `branch 1,1 without 4 with 5 holds 3`
    Branch { square: u32, without: usize, with: usize, bound: u64 },
    /// `given 1,1 in 4 holds 2`
    Given { square: u32, lemma: usize, bound: u64 },
    /// `lines along 0,1 1,0 1,1 1,-1 needs 9`
    Lines { directions: [(i32, i32); 4], bound: u64 },
    /// `residues holds 16`
    Residues { bound: u64 },
    /// `orbit without 4 with 5 holds 3`
    Orbit { without: usize, with: usize, bound: u64 },
    /// `image of 4 under 2`
    Image { lemma: usize, symmetry: usize },
}

/// `tilt 2 taken 1,1 3,4`: the balances that a `pack` takes in, and squares that hold pieces.
pub(crate) struct Tilt {
    pub balances: usize,
    pub taken: Vec<u32>,
}

/// Consecutive lemmas with one weight: `7`, `3*7`, `1..5` or `3*1..5`.
pub(crate) struct Term {
    pub weight: u64,
    pub lemmas: std::ops::RangeInclusive<usize>,
}

impl Step {
    /// Parses what follows the number of lemma `id`.
    pub fn parse(mut words: Words, id: usize, board: &Board) -> Result<Self> {
        let earlier = |lemma: usize| {
            ensure!(lemma < id, "lemma {lemma} does not come before lemma {id}");
            Ok(lemma)
        };
        let question = board.statement.question;
        let verb = match question {
            Question::Max => "holds",
            Question::Dominate { .. } => "needs",
        };
        let step = match (words.word()?, question) {
            ("clique", Question::Max) => {
                Self::Clique(words.by_ref().map(|word| board.square(word)).collect::<Result<_>>()?)
            }
            ("line", Question::Max) => Self::Line {
                from: board.square(words.word()?)?,
                along: words.require("along").and_then(|()| board.vector(words.word()?))?,
                length: words.labelled("for")?,
            },
            ("target", Question::Dominate { .. }) => Self::Target(board.square(words.word()?)?),
            ("spread", Question::Dominate { .. }) => Self::Spread(
                words.by_ref().map(|word| earlier(number(word)?)).collect::<Result<_>>()?,
            ),
            ("cover", Question::Max) | ("pack", Question::Dominate { .. }) => {
                let depth: u32 = words.labelled("depth")?;
                ensure!(depth > 0, "the depth must be 1 or more");
                words.require("of")?;
                let mut terms = Vec::new();
                let goes_on = |word: &str| !["tilt", "rest", verb].contains(&word);
                while words.peek().is_some_and(goes_on) {
                    let term = Term::parse(words.word()?)?;
                    earlier(*term.lemmas.end())?;
                    let after = |last: &Term| last.lemmas.end() < term.lemmas.start();
                    ensure!(terms.last().is_none_or(after), "lemmas must be cited in rising order");
                    terms.push(term);
                }
                let mut tilt = None;
                if question.has_targets() && words.accept("tilt") {
                    let (balances, mut taken) = (words.number()?, Vec::new());
                    words.require("taken")?;
                    while words.peek().is_some_and(goes_on) {
                        taken.push(board.square(words.word()?)?);
                    }
                    tilt = Some(Tilt { balances, taken });
                }
                let rest = words.accept("rest").then(|| earlier(words.number()?)).transpose()?;
                Self::Sum {
                    depth: depth.into(),
                    terms,
                    tilt,
                    rest,
                    bound: words.labelled::<u32>(verb)?.into(),
                }
            }
            ("branch", _) => Self::Branch {
                square: board.square(words.word()?)?,
                without: earlier(words.labelled("without")?)?,
                with: earlier(words.labelled("with")?)?,
                bound: words.labelled::<u32>(verb)?.into(),
            },
            ("given", Question::Max) => Self::Given {
                square: board.square(words.word()?)?,
                lemma: earlier(words.labelled("in")?)?,
                bound: words.labelled::<u32>(verb)?.into(),
            },
            ("lines", Question::Dominate { .. }) => {
                words.require("along")?;
                let mut next = || board.vector(words.word()?);
                let directions = [next()?, next()?, next()?, next()?];
                Self::Lines { directions, bound: words.labelled::<u32>(verb)?.into() }
            }
            ("residues", Question::Max) => Self::Residues { bound: words.labelled(verb)? },
            ("orbit", _) => Self::Orbit {
                without: earlier(words.labelled("without")?)?,
                with: earlier(words.labelled("with")?)?,
                bound: words.labelled::<u32>(verb)?.into(),
            },
            ("image", _) => Self::Image {
                lemma: earlier(words.labelled("of")?)?,
                symmetry: words.labelled("under")?,
            },
            (other, _) => return Err(wrong!("{} is no rule for this question", shown(other))),
        };
        words.finish()?;
        Ok(step)
    }
}

impl Term {
    fn parse(word: &str) -> Result<Self> {
        let (weight, range) = word.split_once('*').unwrap_or(("1", word));
        let (first, last) = match range.split_once('.') {
            Some((first, last)) => (first, last.strip_prefix('.').unwrap_or(range)),
            None => (range, range),
        };
        let term =
            Self { weight: number::<u32>(weight)?.into(), lemmas: number(first)?..=number(last)? };
        ensure!(!term.lemmas.is_empty(), "{} runs backwards", shown(word));
        Ok(term)
    }
}

/// Each cited lemma with its weight.
pub(crate) fn weighted(terms: &[Term]) -> impl Iterator<Item = (u64, usize)> {
    terms.iter().flat_map(|term| term.lemmas.clone().map(|lemma| (term.weight, lemma)))
}
