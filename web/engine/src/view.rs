//! What the page shows of the settings before they are solved.

use serde_json::{Value, json};
use wazir::notation::piece_note;
use wazir::render::{Layers, Picture};
use wazir::{Cell, Numbering, Problem, Question, Square};

use crate::board::{has_placed_pieces, sides, squares};
use crate::failure::Result;
use crate::settings::{Ask, Settings};
use crate::{link, moves};

pub fn of(settings: &Settings) -> Result<Value> {
    let (attempt, question) = (settings.attempt()?, settings.question()?);
    let (rows, cols) = sides(attempt.board().size())?;
    Ok(json!({
        "rows": rows,
        "cols": cols,
        "link": link::write(settings),
        "key": link::key(settings)?,
        "name": attempt.piece().name(),
        "pieceNote": piece_note(&settings.piece),
        "pad": moves::pad(attempt.piece()),
        "guards": settings.guards(),
        "ignoresPieces": attempt != settings.problem()?,
        "drawing": drawing(&picture(settings)?, &attempt, &question, &[])?,
    }))
}

/// The person's own attempt, or the blank board.
pub fn picture(settings: &Settings) -> Result<Picture> {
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

/// A picture, its description, and for a screen reader what is on each square.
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
            Some(Cell::Fixed(kind)) => format!("fixed {}", kind.piece().name().unwrap_or("pawn")),
            Some(Cell::Placed) => noun.into(),
            _ if pieces.binary_search(&square).is_ok() => noun.into(),
            _ => "empty".into(),
        };
        if targets.binary_search(&square).is_ok() { content + ", target" } else { content }
    };
    Ok(json!({
        "svg": picture.svg(),
        "text": Vec::from_iter(picture.description().lines()),
        "squares": Vec::from_iter(squares(board)?.map(content)),
    }))
}
