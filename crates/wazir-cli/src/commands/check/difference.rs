//! How the problem that a certificate settles differs from the parts that the user gave.

use wazir::family::FamilySettled;
use wazir::{Board, Cell, Problem, Question, Settled, Size, Square};

use super::args::{Args, Expected};
use crate::failure::Result;
use crate::input::Setting;

pub fn of_board(
    settled: &Settled,
    args: &Args,
    setting: &mut Setting,
    expected: Option<&Expected>,
) -> Result<Option<String>> {
    let proved = settled.problem.board().size();
    if let Some(Expected::Family(sizes)) = expected {
        return Ok(Some(format!("its board is {proved}, not every {sizes}")));
    }
    let size = expected.and_then(Expected::board).or(setting.size());
    if let Some(size) = size.filter(|&size| size != proved) {
        return Ok(Some(format!("its board is {proved}, not {size}")));
    }
    of_problem(&settled.problem, &settled.question, args, setting, expected.is_some())
}

/// A family's certificate is also about each of its boards, and each family among them.
pub fn of_family(
    settled: &FamilySettled,
    args: &Args,
    setting: &mut Setting,
    expected: Option<&Expected>,
) -> Result<Option<String>> {
    let proved = settled.family.sizes();
    if let Some(Expected::Family(sizes)) = expected
        && !settled.covers(sizes)
    {
        return Ok(Some(format!("its boards are {proved}, not {sizes}")));
    }
    let size = expected.and_then(Expected::board).or(setting.size());
    match size {
        Some(size) if settled.arguments_for(size).is_none() => {
            return Ok(Some(format!("its boards are {proved}, not {size}")));
        }
        None if args.problem.has_marks() || !args.variant.target.is_empty() => {
            return Ok(Some("its boards are plain".into()));
        }
        _ => {}
    }
    let problem = settled.family.problem(size.cloned().unwrap_or(Size::new(0, 0)));
    of_problem(&problem, &settled.question, args, setting, expected.is_some())
}

/// The difference in anything but the size.
fn of_problem(
    problem: &Problem,
    question: &Question,
    args: &Args,
    setting: &mut Setting,
    has_size: bool,
) -> Result<Option<String>> {
    let (flags, board, piece) = (&args.problem, problem.board(), problem.piece());
    if flags.piece.is_some() && *piece != setting.piece {
        let [proved, given] = [piece, &setting.piece].map(|piece| piece.noun(true));
        return Ok(Some(format!("it is about {proved}, not {given}")));
    }
    // A size or a board file states a whole board: plain and plane unless flags say more.
    let board_given = has_size || flags.has_marks();
    if (board_given || flags.torus || flags.cylinder) && board.shape() != flags.shape() {
        let shapes = format!("its board is a {:?}, not a {:?}", board.shape(), flags.shape());
        return Ok(Some(shapes.to_lowercase()));
    }
    let case = setting.case(board.size().clone())?;
    if board_given && let Some(found) = first_difference(board, case.problem.board()) {
        return Ok(Some(found));
    }
    let flag = args.variant.given().or(flags.targets.as_ref().map(|_| "--targets"));
    Ok(match (flag, question) {
        (None, _) => None,
        (Some(_), Question::Dominate(variant)) => (*variant != case.domination(&args.variant)?)
            .then(|| "it is about another variant of domination".into()),
        (Some(flag), _) => Some(format!("it is about a maximum, and {flag} is about domination")),
    })
}

fn first_difference(proved: &Board, given: &Board) -> Option<String> {
    if proved.definitions() != given.definitions() {
        let [proved, given] = [proved, given].map(|board| match board.definitions().join(" ") {
            none if none.is_empty() => "none".into(),
            all => all,
        });
        return Some(format!("the fixed pieces that it defines are {proved}, not {given}"));
    }
    let side = |side| u32::try_from(side).ok().filter(|_| proved != given);
    let (rows, cols) = (side(&proved.size().rows)?, side(&proved.size().cols)?);
    let mut squares = (1..=rows).flat_map(|row| (1..=cols).map(move |col| Square::new(row, col)));
    let square = squares.find(|&square| proved.get(square) != given.get(square))?;
    let mark = |board: &Board| board.get(square).map_or('?', Cell::mark);
    Some(format!("its square {square} is '{}', not '{}'", mark(proved), mark(given)))
}
