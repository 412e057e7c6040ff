//! A certificate about one board: a placement, squares dropped, lemmas and a claim.

mod placement;
mod statement;

pub(crate) use placement::Placement;

use crate::board::Board;
use crate::error::{Error, Result, ensure};
use crate::lemmas::{Lemma, Lemmas, Step};
use crate::reader::{Reader, Words, number};
use crate::statement::{BYTES_PER_SQUARE, Question, Statement, VERSION};
use crate::veripb::Export;
use crate::{covering, linear, packing, symmetry};

/// What a sound certificate settles.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The problem.
    pub statement: Statement,
    /// Its answer, placed pieces included; `None` when no placement guards the board.
    pub answer: Option<u64>,
}

/// Reads from the `question` line to the claim.
pub(crate) fn check(
    reader: &mut Reader,
    version: u32,
    mut export: Option<Export>,
) -> Result<Verdict> {
    let board = Board::new(statement::read(reader, version)?, reader.meter)?;
    let answer = match board.statement.rules.apply() {
        true => linear::check(reader, &board, export.as_mut().map(|export| export as _))?,
        false => check_body(reader, &board, version, export)?,
    };
    Ok(Verdict { statement: board.statement, answer })
}

/// Reads from the `open` line to the claim, and returns the answer that they prove for `board`.
pub(crate) fn check_body(
    reader: &mut Reader,
    board: &Board,
    version: u32,
    mut export: Option<Export>,
) -> Result<Option<u64>> {
    confirm_open(reader.require("open")?, board)?;
    let placement = Placement::read(reader, board)?;
    export.iter_mut().try_for_each(|export| export.problem(board))?;
    let live = read_drops(reader, board, &mut export)?;

    let mut lemmas = Lemmas::new(live.len());
    read_symmetries(reader, (board, &live), version, &mut lemmas, &mut export)?;
    let mut claim = loop {
        let mut words = reader.expect()?;
        let (first, id) = (words.word()?, lemmas.next_id());
        if first == "claim" {
            break words;
        }
        ensure!(number(first).ok() == Some(id), "lemma {id} or the claim must come next");
        let step = Step::parse(words, id, board)?;
        let is_for_queens = matches!(step, Step::Lines { .. } | Step::Residues { .. });
        let is_extended = is_for_queens || matches!(step, Step::Sum { tilt: Some(_), .. });
        ensure!(
            version > VERSION || !is_extended,
            "version {VERSION} of the format lacks this rule"
        );
        if export.is_some() && is_for_queens {
            return Err(Error::limit(
                "a `lines` or `residues` lemma has too many cases to write out for VeriPB",
            ));
        }
        let lemma = match board.statement.question {
            Question::Max => packing::derive(&step, board, &mut lemmas)?,
            Question::Dominate { .. } => covering::derive(&step, board, &mut lemmas)?,
        };
        lemmas.push(&lemma)?;
        board.poll()?;
        board.meter.spend((lemma.set.len() + lemma.given.len()) as u64)?;
        board.meter.require_memory(live.len() as u64 * BYTES_PER_SQUARE + lemmas.bytes())?;
        export.as_mut().map_or(Ok(()), |export| export.lemma(step, board, &lemmas))?;
    };

    let is_none = board.statement.question.has_targets() && claim.accept("none");
    let answer = if is_none { None } else { Some(claim.number()?) };
    let id: usize = claim.labelled("by")?;
    claim.finish()?;
    conclude(answer, id, &placement, &live, board, &lemmas)?;
    export
        .iter_mut()
        .try_for_each(|export| export.conclusion(answer, id, &placement.occupied, board))?;
    Ok(answer)
}

/// The count of open squares proves nothing, but it catches an edited board at once.
fn confirm_open(mut words: Words, board: &Board) -> Result<()> {
    let (stated, found): (usize, _) =
        (words.number()?, board.open.iter().filter(|&&open| open).count());
    ensure!(stated == found, "the board above has {found} squares open to a piece, not {stated}");
    words.finish()
}

/// The open squares that are still in play after the `drop` lines.
fn read_drops(
    reader: &mut Reader,
    board: &Board,
    export: &mut Option<Export>,
) -> Result<Vec<bool>> {
    let mut live = board.open.clone();
    while let Some(mut words) = reader.accept("drop")? {
        let square = board.square(words.word()?)?;
        let better = words.require("for").and_then(|()| board.square(words.word()?))?;
        words.finish()?;
        board.poll()?;
        match board.statement.question {
            Question::Max => packing::drop_square(square, better, board, &mut live)?,
            Question::Dominate { .. } => covering::drop_square(square, better, board, &mut live)?,
        }
        export.iter_mut().try_for_each(|export| export.drop_square(square, better, board))?;
    }
    Ok(live)
}

/// The `symmetry` lines, and the anchor or the balances that rest on them.
fn read_symmetries(
    reader: &mut Reader,
    (board, live): (&Board, &[bool]),
    version: u32,
    lemmas: &mut Lemmas,
    export: &mut Option<Export>,
) -> Result<()> {
    let held = live.len() as u64 * BYTES_PER_SQUARE;
    while let Some(words) = reader.accept("symmetry")? {
        ensure!(version > VERSION, "version {VERSION} of the format has no symmetries");
        lemmas.symmetries.push(symmetry::read(words, board)?);
        board.meter.require_memory(held + lemmas.bytes())?;
    }
    if let Some(mut words) = reader.accept("anchor")? {
        ensure!(!lemmas.symmetries.is_empty(), "an anchor needs a symmetry");
        let steps = symmetry::anchor(board.square(words.word()?)?, board, live, lemmas)?;
        words.finish()?;
        export.iter_mut().try_for_each(|export| export.anchor(&steps, board, lemmas))?;
    }
    while let Some(words) = reader.accept("balance")? {
        let reflection = symmetry::balance(words, board, live, lemmas)?;
        export.iter_mut().try_for_each(|export| export.balance(reflection, board, lemmas))?;
        board.meter.require_memory(held + lemmas.bytes())?;
    }
    Ok(())
}

/// The placement must reach the answer, and lemma `id` must rule out a better one.
fn conclude(
    answer: Option<u64>,
    id: usize,
    placement: &Placement,
    live: &[bool],
    board: &Board,
    lemmas: &Lemmas,
) -> Result<()> {
    ensure!(id < lemmas.next_id(), "there is no lemma {id}");
    let is_met = |square: u32| match board.statement.question {
        Question::Max => false,
        // Domination assumes squares to be empty, which the dropped ones may be.
        Question::Dominate { .. } => !live[square as usize],
    };
    let Lemma { given, taken, .. } = lemmas.get(id);
    let unconditional = lemmas.ranking.squares(given).all(is_met) && taken.is_empty();
    ensure!(unconditional, "lemma {id} still rests on an assumption");
    match answer {
        Some(answer) => placement.confirm(answer, board)?,
        None => ensure!(
            placement.count == 0,
            "the claim is that there is no placement, but one is listed"
        ),
    }
    let new = &placement.new[..];
    match board.statement.question {
        Question::Max => packing::conclude(id, new.len() as u64, live, board, lemmas),
        Question::Dominate { .. } => covering::conclude(id, answer.map(|_| new), board, lemmas),
    }
}
