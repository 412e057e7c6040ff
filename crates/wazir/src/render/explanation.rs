//! Why an optimum is right: the placement, the picture of the bound, and the argument.

use super::board::{marks, marks_with, with_letters};
use super::{groups, rows};
use crate::explain::{explain, words};
use crate::family::FamilyOptimum;
use crate::{Budget, Optimum, Problem, Result};

const WIDTH: usize = 80;
/// The longest side of a board that is drawn as text.
const DRAWN_SIDE: u32 = 40;

/// The placement, a drawing of the bound where there is one, and the argument in a few sentences.
/// A board with a side over 40 gets the argument alone. The wording may change between versions.
///
/// ```
/// use wazir::{Board, Budget, Piece, Problem};
///
/// let budget = Budget::default();
/// let most = wazir::max(&Problem::new(Board::new(5, 5), Piece::wazir()), &budget)?;
/// assert!(wazir::render::explanation(&most, &budget)?.contains("12 dominoes"));
/// # Ok::<(), wazir::Error>(())
/// ```
pub fn explanation(optimum: &Optimum, budget: &Budget) -> Result<String> {
    let problem = optimum.problem();
    let argument = explain(optimum, is_drawn(problem), budget)?;
    let mut blocks = Vec::new();
    if let Some(count) = optimum.pieces().filter(|_| is_drawn(problem)) {
        let (marks, cols) = marks_with(problem.board(), with_letters(optimum, budget)?)?;
        let cells = Vec::from_iter(marks.iter().map(|&mark| char::from(mark)));
        blocks.push(figure(
            format!("{}:", words::best(optimum, count)),
            rows::drawing(problem.board(), &cells, 1).into_iter(),
        ));
        if let Some(groups) = argument.groups {
            let (lines, caption) = groups::draw(&groups, problem.board(), &marks, cols);
            blocks.push(figure(caption, lines.into_iter()));
        }
    } else if optimum.pieces().is_some() && problem.board().graph().is_some() {
        let names = super::best(optimum, budget)?;
        blocks.push(wrapped(&format!("The vertices with pieces: {names}")));
    } else if optimum.pieces().is_some() && !problem.board().size().is_empty() {
        blocks.push(format!("A board with a side over {DRAWN_SIDE} is not drawn.\n"));
    }
    blocks.extend(argument.paragraphs.iter().map(|paragraph| wrapped(paragraph)));
    Ok(blocks.join("\n"))
}

impl FamilyOptimum {
    /// One board that shows how the placement grows, and the induction in a few paragraphs. The
    /// wording may change between versions.
    pub fn explanation(&self, budget: &Budget) -> Result<String> {
        let mut blocks = Vec::new();
        let shown = self.induction.illustration(budget)?;
        if let Some(shown) = shown.filter(|shown| is_drawn(&shown.problem)) {
            let (board, piece) = (shown.problem.board(), shown.problem.piece());
            let (marks, cols) = marks(board, &shown.pieces)?;
            let pieces = words::pieces(shown.pieces.len(), piece);
            let caption =
                wrapped(&format!("{pieces} on {}. {}", words::board(board), shown.reason));
            let outlines = groups::draw_regions(&shown.regions, &marks, cols);
            let mut drawings = vec![("The blocks:".to_owned(), outlines)];
            drawings.extend(shown.dominoes.map(|dominoes| {
                let (lines, caption) = groups::draw(&dominoes, board, &marks, cols);
                (caption, lines)
            }));
            blocks.extend([caption].into_iter().chain(figures(drawings)));
        }
        blocks
            .extend(self.induction.paragraphs(budget)?.iter().map(|paragraph| wrapped(paragraph)));
        Ok(blocks.join("\n"))
    }
}

fn is_drawn(problem: &Problem) -> bool {
    let (board, size) = (problem.board(), problem.board().size());
    let is_short = |side: &_| *side <= DRAWN_SIDE.into();
    board.graph().is_none()
        && !size.is_empty()
        && size.area() <= DRAWN_SIDE.pow(2).into()
        && is_short(&size.cols)
        && board.sides().iter().all(is_short)
}

fn figure(caption: String, lines: impl Iterator<Item = String>) -> String {
    lines.fold(caption + "\n\n", |text, line| text + format!("  {line}").trim_end() + "\n")
}

/// Drawings with their captions: side by side where they fit, and else one below the other.
fn figures(drawings: Vec<(String, Vec<String>)>) -> Vec<String> {
    let columns = Vec::from_iter(
        drawings.iter().map(|(caption, lines)| [std::slice::from_ref(caption), lines].concat()),
    );
    let row = |row: usize| {
        Vec::from_iter(
            columns.iter().map(|lines| lines.get(row).cloned().unwrap_or_default() + "  "),
        )
    };
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    let beside = words::table(&Vec::from_iter((0..height).map(row)));
    match beside.lines().all(|line| line.chars().count() <= WIDTH) {
        true => vec![beside + "\n"],
        false => drawings
            .into_iter()
            .map(|(caption, lines)| figure(caption, lines.into_iter()))
            .collect(),
    }
}

/// An indented paragraph is a table or a formula, and keeps its lines.
fn wrapped(paragraph: &str) -> String {
    if paragraph.starts_with(' ') {
        return format!("{paragraph}\n");
    }
    let (mut text, mut used) = (String::new(), 0);
    for word in paragraph.split_whitespace() {
        let length = word.chars().count();
        if used > 0 {
            let fits = used + 1 + length <= WIDTH;
            text.push(if fits { ' ' } else { '\n' });
            used = if fits { used + 1 } else { 0 };
        }
        text.push_str(word);
        used += length;
    }
    text + "\n"
}
