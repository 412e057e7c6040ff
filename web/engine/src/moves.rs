//! The pad on which a piece's moves are shown and clicked.

use wazir::{Move, Piece};

use crate::failure::Result;

/// The pad reaches this far from the piece.
const RADIUS: i32 = 4;

/// Text that parses back to `piece`.
pub fn name(piece: &Piece) -> String {
    piece.name().map_or_else(|| piece.to_string(), String::from)
}

fn along(moves: &[Move], vector: (i32, i32)) -> Option<&Move> {
    moves.iter().find(|m| (m.down, m.right) == vector)
}

/// What the piece does on each square of the pad, row by row.
pub fn pad(piece: &Piece) -> Vec<Vec<&'static str>> {
    let passes = |m: &Move, vector| {
        let steps = 2..=m.steps.map_or(RADIUS, |steps| RADIUS.min(steps as i32));
        steps.into_iter().any(|steps| (m.down * steps, m.right * steps) == vector)
    };
    let state = |vector| match along(piece.moves(), vector).map(|m| m.steps) {
        Some(Some(1)) => "leap",
        Some(_) => "ride",
        None if vector == (0, 0) => "piece",
        None if piece.moves().iter().any(|m| passes(m, vector)) => "reached",
        None => "none",
    };
    let row = |down| (-RADIUS..=RADIUS).map(|right| state((down, right))).collect();
    (-RADIUS..=RADIUS).map(row).collect()
}

/// Turns the move along `vector` from none into a leap, from a leap into a ride, or off.
/// There is no piece when no move is left.
pub fn cycle(moves: &[Move], vector: (i32, i32), all_ways: bool) -> Result<Option<Piece>> {
    let mut changed = Piece::new([Move { down: vector.0, right: vector.1, steps: Some(1) }])?;
    if all_ways {
        changed = format!("({},{})", vector.0.abs(), vector.1.abs()).parse()?;
    }
    let next = match along(moves, vector).map(|m| m.steps) {
        None => Some(Some(1)),
        Some(Some(1)) => Some(None),
        Some(_) => None,
    };
    let kept = moves.iter().filter(|m| along(changed.moves(), (m.down, m.right)).is_none());
    let added = changed.moves().iter().filter_map(|&m| Some(Move { steps: next?, ..m }));
    let moves = Vec::from_iter(kept.copied().chain(added));
    Ok((!moves.is_empty()).then(|| Piece::new(moves)).transpose()?)
}
