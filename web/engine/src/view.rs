//! What the page shows of the settings before they are solved.

use serde_json::{Value, json};
use wazir::notation::piece_note;
use wazir::render::{Layers, Picture};
use wazir::{Cell, Numbering, Problem, Question, Square};

use crate::board::{has_placed_pieces, sides, squares};
use crate::failure::Result;
use crate::settings::{Ask, Settings};
use crate::{family, link, moves};

pub fn of(settings: &Settings) -> Result<Value> {
    let (attempt, question) = (settings.attempt()?, settings.question()?);
    let (rows, cols) = sides(attempt.board().size())?;
    let picture = picture(settings)?;
    let (drawing, left_aside) = if settings.is_family() {
        let is_plain = attempt.board().is_plain() && settings.targets.is_empty();
        let marks = "“Every n” is about plain boards, so your marks are left aside.";
        (bare_drawing(&picture), (!is_plain).then_some(marks))
    } else {
        let pieces = "Your pieces are left aside, unless you keep them.";
        let is_kept = attempt == settings.problem()?;
        (drawing(&picture, &attempt, &question, &[])?, (!is_kept).then_some(pieces))
    };
    Ok(json!({
        "rows": rows,
        "cols": cols,
        "link": link::write(settings),
        "key": link::key(settings)?,
        "name": attempt.piece().name(),
        "pieceNote": piece_note(&settings.piece),
        "pad": moves::pad(attempt.piece()),
        "guards": settings.guards(),
        "isFamily": settings.is_family(),
        "leftAside": left_aside,
        "drawing": drawing,
    }))
}

/// The person's own attempt, or the blank board.
pub fn picture(settings: &Settings) -> Result<Picture> {
    if let Some(family) = settings.family()? {
        let example = family::example(family.sizes())?.with_shape(family.shape());
        return settings.styled(Picture::of_board(&example, &[])?);
    }
    let attempt = settings.attempt()?;
    let board = attempt.board();
    Ok(match settings.ask {
        Ask::Number => {
            let blank: Layers = "board".parse()?;
            settings
                .styled(Picture::of_numbering(&Numbering::new(board.size().clone()))?)?
                .with_layers(blank)
        }
        Ask::Count if !has_placed_pieces(board)? && settings.targets.is_empty() => {
            settings.styled(Picture::of_problem(&attempt, &[])?)?
        }
        _ => settings.styled(Picture::of_attempt(&attempt, &settings.question()?)?)?,
    })
}

/// A picture and its description.
pub fn bare_drawing(picture: &Picture) -> Value {
    let description = picture.description();
    json!({ "svg": picture.svg(), "text": Vec::from_iter(description.lines()), "squares": [] })
}

/// The same, with what is on each square, for a screen reader.
pub fn drawing(
    picture: &Picture,
    problem: &Problem,
    question: &Question,
    pieces: &[Square],
) -> Result<Value> {
    let (board, noun) = (problem.board(), problem.piece().name().unwrap_or("piece"));
    let targets =
        if let Question::Dominate(variant) = question { &variant.targets[..] } else { &[] };
    let content = |square: Square| {
        let content = match board.get(square) {
            Some(Cell::Hole) => "hole".into(),
            Some(Cell::Wall) => "wall".into(),
            Some(Cell::Fixed(kind)) => format!("fixed {}", board.fixed_piece(kind).noun(false)),
            Some(Cell::Placed) => noun.into(),
            _ if pieces.binary_search(&square).is_ok() => noun.into(),
            _ => "empty".into(),
        };
        if targets.binary_search(&square).is_ok() { content + ", target" } else { content }
    };
    let mut drawing = bare_drawing(picture);
    drawing["squares"] = squares(board)?.map(content).collect();
    Ok(drawing)
}
