//! Phrases that arguments and verdicts share.

use std::fmt::Display;

use crate::problem::Lattice;
use crate::{Board, Cell, Domination, Form, Per, Piece, Problem, Question, Quota, Shape};

/// "1 domino", "3 dominoes".
pub(crate) fn counted(count: impl Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}

/// [`counted`] for each kind of which there are any.
pub(crate) fn present(kinds: &[(usize, &str, &str)]) -> Vec<String> {
    let kinds = kinds.iter().filter(|kind| kind.0 > 0);
    kinds.map(|&(count, one, many)| counted(count, one, many)).collect()
}

/// "1 knight", "3 knights".
pub(crate) fn pieces(count: impl Display, piece: &Piece) -> String {
    counted(count, &piece.noun(false), &piece.noun(true))
}

/// "a, b and c".
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// "the 5x5 torus with 2 holes and 1 wall".
pub(crate) fn board(board: &Board) -> String {
    let fixed = board.tally(|cell| matches!(cell, Cell::Fixed(_)));
    let outside = board
        .outline()
        .map_or(0, |_| (0..board.marks().len()).filter(|&cell| !board.is_inside(cell)).count());
    let rules = board.rules();
    let mut marks = present(&[
        (board.count(Cell::Hole), "hole", "holes"),
        (
            board.count(Cell::Wall)
                - outside
                - rules.clues.keys().filter(|&&at| board.is_inside(at as usize)).count(),
            "wall",
            "walls",
        ),
        (board.count(Cell::Placed), "placed piece", "placed pieces"),
        (fixed, "fixed piece", "fixed pieces"),
        (rules.clues.len(), "clue", "clues"),
    ]);
    marks.extend(board.is_weighted().then(|| "weights".into()));
    let quotas = Vec::from_iter(
        Per::ALL.into_iter().filter_map(|per| Some((board.quota(per)?, per.noun().into()))),
    );
    for alike in quotas.chunk_by(|a, b| a.0 == b.0) {
        let places = Vec::from_iter(alike.iter().map(|(_, noun): &(_, String)| noun.clone()));
        marks.push(format!("{} in each {}", quota(alike[0].0), listed(&places)));
    }
    let with = if marks.is_empty() { "" } else { " with " };
    format!("{}{with}{}", board.bare_words(), listed(&marks))
}

/// "2", "at most 2" or "1 to 3".
pub(crate) fn quota(Quota { least, most }: Quota) -> String {
    match (least, most) {
        (_, u32::MAX) => format!("at least {least}"),
        _ if least == most => least.to_string(),
        (0, _) => format!("at most {most}"),
        _ => format!("{least} to {most}"),
    }
}

/// "2 kings and 1 rook", for so many copies of a problem's army.
pub(crate) fn army(problem: &Problem, copies: u64) -> String {
    let kinds = problem
        .teams()
        .into_iter()
        .map(|(piece, n)| pieces(u128::from(copies) * u128::from(n), piece));
    listed(&Vec::from_iter(kinds))
}

/// "5 queens", for the `count` pieces of the best placement that is known.
pub(crate) fn best(optimum: &crate::Optimum, count: &crate::BigUint) -> String {
    let problem = optimum.problem();
    let copies = count / problem.teams().iter().map(|team| u64::from(team.1)).sum::<u64>().max(1);
    match (problem.army(), problem.colours()) {
        (Some(_), _) => army(problem, copies.try_into().unwrap_or(0)),
        (_, Some(colours)) => {
            format!("{} in each of {colours} colours", pieces(copies, problem.piece()))
        }
        _ => pieces(count, problem.piece()),
    }
}

/// As [`optimum`], for any problem.
pub(crate) fn asked(problem: &Problem, question: &Question, board: String) -> String {
    let many = problem.piece().noun(true);
    match (problem.army(), problem.colours(), question) {
        (Some(_), ..) => format!("The most copies of {} that fit on {board}", army(problem, 1)),
        (_, Some(colours), _) => {
            format!("The most {many} in each of {colours} colours that keep the peace on {board}")
        }
        _ if !problem.board().is_weighted() => optimum(question, problem.piece(), board),
        (.., Question::Max) => format!("The greatest total weight of {many} that fit on {board}"),
        (.., Question::Dominate(_)) => {
            optimum(question, problem.piece(), board).replacen("fewest", "least total weight of", 1)
        }
    }
}

/// "the 3xn torus".
pub(crate) fn plain_board(size: impl Display, shape: Shape) -> String {
    Form::default().with_shape(shape).words(size)
}

/// "The most knights that fit on the 3xn torus", as the subject of a sentence.
pub(crate) fn optimum(question: &Question, piece: &Piece, board: String) -> String {
    let pieces = piece.noun(true);
    match question {
        Question::Max => format!("The most {pieces} that fit on {board}"),
        Question::Dominate(variant) => {
            let (guarded, terms) = guarding(board, variant);
            let comma = if terms.is_empty() { "" } else { "," };
            format!("The fewest {pieces} that guard {guarded}{terms}{comma}")
        }
    }
}

/// The placement of an answer, as the subject of a sentence.
pub(super) fn placement(drawn: bool) -> &'static str {
    if drawn { "The placement shown" } else { "The placement that was found" }
}

/// What a variant of domination asks to have guarded on `board`, and on what terms.
pub(crate) fn guarding(board: String, variant: &Domination) -> (String, &'static str) {
    let guarded = match variant.targets.len() {
        0 => board,
        count => format!("{} on {board}", counted(count, "target", "targets")),
    };
    let terms = match (variant.independent, variant.total) {
        (false, false) => "",
        (true, false) => ", with no two in conflict",
        (false, true) => ", with occupied squares attacked too",
        (true, true) => ", with no two in conflict and occupied squares attacked too",
    };
    (guarded, terms)
}

/// How the two squares of a domino lie.
pub(crate) fn apart(piece: &Piece) -> String {
    match piece.two_way().written() == Piece::wazir() {
        true if piece.lattice() == Lattice::Graph => "that an edge joins".into(),
        true => "side by side".into(),
        false => format!("a {}'s move apart", piece.noun(false)),
    }
}

/// "4x4", or "7x7 less 3x3".
pub(crate) fn block((rows, cols): (u32, u32), notch: (u32, u32)) -> String {
    match notch {
        (0, 0) => format!("{rows}x{cols}"),
        (high, wide) => format!("{rows}x{cols} less {high}x{wide}"),
    }
}

/// Rows in aligned columns. Each line is indented, which tells a table from a paragraph.
pub(crate) fn table(rows: &[Vec<String>]) -> String {
    let width = |col: usize| rows.iter().map(|row| row[col].chars().count()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows[0].len()).map(width));
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("  {cell:width$}"));
        String::from_iter(cells).trim_end().to_owned()
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}
