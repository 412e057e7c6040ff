//! The closed forms in words, for the board that was asked about. Each piece has one function.

mod domination;
mod leapers;
mod riders;
mod view;

use num_traits::One;

pub(super) use domination::{bound_on_fewest, fewest};

use self::view::{Prose, View};
use super::words::pieces;
use crate::Optimum;
use crate::optimum::{Classic, MaxTheorem, Tiles};

fn prose(view: &View, partition: Option<Tiles>) -> Prose {
    match view.theorem.piece {
        Classic::Wazir => leapers::wazirs(view, partition),
        Classic::Ferz => leapers::ferzes(view, partition),
        Classic::King => leapers::kings(view, partition),
        Classic::Knight => leapers::knights(view),
        Classic::Rook => riders::rooks(view),
        Classic::Bishop => riders::bishops(view),
        Classic::Queen => riders::queens(view, partition),
    }
}

pub(super) fn most(
    theorem: &MaxTheorem,
    partition: Option<Tiles>,
    optimum: &Optimum,
) -> Vec<String> {
    let Prose { bound, placement, .. } = prose(&View::new(theorem, optimum), partition);
    let room = pieces(optimum, optimum.problem().piece());
    let reached = match optimum.value().is_some_and(One::is_one) {
        true => "And one piece fits.".into(),
        false => format!("And {optimum} do fit: {placement}."),
    };
    let argument = format!("{bound} So there is room for at most {room}. {reached}");
    most_shown_by(theorem, vec![argument], optimum)
}

/// An `argument` for this board, followed by the rule for all sizes.
pub(super) fn most_shown_by(
    theorem: &MaxTheorem,
    argument: Vec<String>,
    optimum: &Optimum,
) -> Vec<String> {
    let view = View::new(theorem, optimum);
    let preface = leapers::about_short_joins(&view).map(String::from);
    preface.into_iter().chain(argument).chain([prose(&view, None).rule]).collect()
}

/// The bound that a piece with fewer moves sets, on the board without its marks.
pub(super) fn bound_on_most(theorem: &MaxTheorem, optimum: &Optimum) -> String {
    let view =
        View { many: theorem.piece.fixed().piece().noun(true), ..View::new(theorem, optimum) };
    format!(
        "Any placement here is also one of {} on the same board without marks. {}",
        view.many,
        prose(&view, None).rule
    )
}
