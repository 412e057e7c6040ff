//! A question and a piece on flat boards of any size.

use crate::{Move, Piece, Question, Shape};

/// Rows down, and columns to the right.
pub(super) type Offset = (i32, i32);

/// The work that one block or one pattern may take, in units of about a nanosecond.
pub(super) const QUOTA: u64 = 50_000_000;
/// A longer move has bands too wide for a certificate.
const LONGEST_SPAN: u32 = 256;
/// The most pairs of squares that one piece may keep apart.
const MOST_EXCLUSIONS: usize = 2048;

#[derive(Clone, Debug)]
pub(crate) struct Plane {
    /// The piece that was asked about.
    pub given: Piece,
    /// That piece as this plane has it. For a maximum, it has the reverse of each move too.
    pub piece: Piece,
    pub question: Question,
    /// Whether rows and columns have been swapped.
    pub transposed: bool,
    /// Seen from any square of the board, a pattern may not have both squares of such a pair.
    pub(super) exclusions: Vec<[Offset; 2]>,
    /// How many rows or columns apart the squares of such a pair can be.
    pub span: u32,
    /// Whether it asks for a maximum, and every move goes from one of two colours to the other.
    pub has_dominoes: bool,
}

impl Plane {
    /// `None` where blocks prove nothing: across a join, for a long rider, and for guards that
    /// may not conflict, since those of two blocks could.
    pub fn new(shape: Shape, given: &Piece, question: &Question) -> Option<Self> {
        let piece = match question {
            _ if shape != Shape::Plane => return None,
            Question::Max => given.two_way(),
            Question::Dominate(variant) if variant.independent => return None,
            Question::Dominate(variant) => variant.targets.is_empty().then(|| given.clone())?,
        };
        let reach = piece.moves().iter().try_fold(0, |reach: u32, m| {
            let step = m.down.unsigned_abs().max(m.right.unsigned_abs());
            Some(reach.max(m.steps?.checked_mul(step)?))
        });
        let reach = reach.filter(|&reach| reach <= LONGEST_SPAN / 2)?;
        let leaps = piece.moves().iter().flat_map(|m| {
            (1..).zip(0..m.steps.unwrap_or(0)).map(|(steps, _)| (m.down * steps, m.right * steps))
        });
        let (span, exclusions): (_, Vec<_>) = match question {
            Question::Max => {
                (reach, leaps.filter(|&to| to > (0, 0)).map(|to| [(0, 0), to]).collect())
            }
            Question::Dominate(variant) => {
                let guarded = Vec::from_iter(leaps.chain((!variant.total).then_some((0, 0))));
                let pairs = guarded.iter().flat_map(|&a| guarded.iter().map(move |&b| [a, b]));
                (2 * reach, pairs.filter(|[a, b]| a < b).take(MOST_EXCLUSIONS + 1).collect())
            }
        };
        let has_dominoes = question.seeks_most() && has_two_colours(&piece);
        let (given, question) = (given.clone(), question.clone());
        let plane =
            Self { given, piece, question, transposed: false, exclusions, span, has_dominoes };
        (plane.exclusions.len() <= MOST_EXCLUSIONS).then_some(plane)
    }

    /// The same with rows and columns swapped, if `swap`.
    pub fn turned(self, swap: bool) -> Self {
        if !swap {
            return self;
        }
        let moves = self.piece.moves().iter().map(|&m| Move { down: m.right, right: m.down, ..m });
        let exclusions = self.exclusions.iter().map(|pair| pair.map(|(down, right)| (right, down)));
        let (piece, exclusions) = (Piece::of(moves.collect()), exclusions.collect());
        Self { piece, exclusions, transposed: !self.transposed, ..self }
    }

    /// Swaps a pair between the board's order and this one's.
    pub fn turn<T>(&self, (first, second): (T, T)) -> (T, T) {
        if self.transposed { (second, first) } else { (first, second) }
    }
}

/// Whether every move changes the colour of a checkerboard or of stripes, at the scale of the moves.
fn has_two_colours(piece: &Piece) -> bool {
    let bits = piece.moves().iter().fold(0, |bits, m| bits | m.down | m.right);
    let lowest = bits & -bits;
    let changes = |m: &Move, (rows, cols): Offset| (m.down * rows + m.right * cols) & lowest != 0;
    !piece.rides()
        && [(1, 1), (1, 0), (0, 1)]
            .into_iter()
            .any(|by| piece.moves().iter().all(|m| changes(m, by)))
}
