//! What the page shows of the settings before they are solved.

use serde_json::{Value, json};
use wazir::notation::piece_note;
use wazir::render::{Layers, Picture};
use wazir::{Cell, Numbering, Piece, Problem, Question, Square};

use crate::board::{has_placed_pieces, squares};
use crate::failure::Result;
use crate::settings::{Ask, Settings};
use crate::{family, host, link, moves};

pub fn of(settings: &Settings) -> Result<Value> {
    let (attempt, question) = (settings.attempt()?, settings.question()?);
    let (sides, piece) = (attempt.board().sides(), settings.piece.parse::<Piece>()?);
    let picture = picture(settings)?;
    let (drawing, left_aside) = if settings.is_family() {
        let is_plain = *attempt.board() == settings.bare_board()? && settings.targets.is_empty();
        let marks = "“Every n” is about plain boards, so your marks are left aside.";
        (bare_drawing(&picture), (!is_plain).then_some(marks))
    } else {
        let pieces = "Your pieces are left aside, unless you keep them.";
        let is_kept = attempt == settings.problem()?;
        let mut drawing = drawing(&picture, &attempt, &question, &[])?;
        if let (Some(review), Some(text)) =
            (review(settings, &attempt)?, drawing["text"].as_array_mut())
        {
            text.push(review.into());
        }
        (drawing, (!is_kept).then_some(pieces))
    };
    Ok(json!({
        "rows": sides[0].to_string(),
    "cols": sides[sides.len() - 1].to_string(),
    "hasOutline": settings.form().outline().is_some(),
    "isHexagonal": settings.form().is_hexagonal(),
    "canStep": settings.can_step(),
        "link": link::write(settings),
        "key": link::key(settings)?,
        "name": piece.name(),
        "pieceNote": piece_note(&settings.piece),
        "pad": moves::pad(&piece),
        "guards": settings.guards(),
        "isFamily": settings.is_family(),
        "leftAside": left_aside,
        "drawing": drawing,
    }))
}

/// The verdict on an attempt under rules that the picture does not judge.
fn review(settings: &Settings, attempt: &Problem) -> Result<Option<String>> {
    let has_rules = settings.has_limits()
        || !settings.given.is_empty()
        || attempt.board().weight(Square::new(1, 1)).is_some();
    let Ok(request) = settings.request() else { return Ok(None) };
    if !has_rules || settings.ask == Ask::Number || !has_placed_pieces(attempt.board())? {
        return Ok(None);
    }
    let review =
        wazir::review(&request.query(attempt.clone(), settings.targets()?), &host::budget(0.0));
    Ok(Some(match review {
        Ok(review) if review.faults.is_empty() => review.to_string(),
        Ok(review) => format!("Not solved yet: {review}."),
        Err(error) => format!("The rules can't be met: {error}."),
    }))
}

/// The person's own attempt, or the blank board.
pub fn picture(settings: &Settings) -> Result<Picture> {
    if let Some(family) = settings.family()? {
        let example = family.problem(family::example(family.sizes())?.size().clone());
        return settings.styled(Picture::of_board(example.board(), &[])?);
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
            Some(Cell::Wall) => {
                board.clue(square).map_or("wall".into(), |pieces| format!("clue {pieces}"))
            }
            Some(Cell::Fixed(kind)) => format!("fixed {}", board.fixed_piece(kind).noun(false)),
            Some(Cell::Placed) => noun.into(),
            _ if pieces.binary_search(&square).is_ok() => noun.into(),
            _ => "empty".into(),
        };
        let numbers =
            [("weight", board.weight(square)), ("region", board.region(square).map(u64::from))];
        let content = numbers
            .into_iter()
            .filter_map(|(name, number)| Some(format!(", {name} {}", number?)))
            .fold(content, |all, more| all + &more);
        if targets.binary_search(&square).is_ok() { content + ", target" } else { content }
    };
    let mut drawing = bare_drawing(picture);
    drawing["squares"] = squares(board)?.map(content).collect();
    Ok(drawing)
}
