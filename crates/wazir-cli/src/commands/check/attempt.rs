//! Judges a person's own placement.

use wazir::notation::letters_as_attempt;
use wazir::render::Picture;
use wazir::request::{Ask, Control};
use wazir::{Budget, Problem};

use super::args::Args;
use crate::commands::options::{options, pictures, targets};
use crate::failure::{Failure, Result};
use crate::input::{Setting, Sides};
use crate::output::{Meter, note, stdout};

const REVIEWED: [Control; 6] = [
    Control::Dominating,
    Control::Maximal,
    Control::K,
    Control::Quotas,
    Control::Army,
    Control::Peaceable,
];

pub fn judge(args: &Args, size: Option<Sides>, budget: &Budget) -> Result {
    if let Some(flag) = args.variant.given().filter(|_| !args.dominating) {
        return Err(Failure::input(format!("{flag} needs a certificate, or --dominating")));
    }
    let request = (args.armies.add_to(options(Ask::List, &args.problem, &args.variant)))
        .with_k(args.pieces.as_deref())
        .with(Control::Dominating, args.dominating)
        .with(Control::Maximal, args.maximal)
        .check()?;
    // Only a plain maximum is completed and held against the best.
    let is_reviewed = args.problem.rules.weights.is_some()
        || REVIEWED.iter().any(|&control| request.has(control));
    let piece = Setting::piece(&args.problem)?.unwrap_or_default();
    let rides =
        piece.rides() || request.army().is_some_and(|army| army.kinds().any(|kind| kind.0.rides()));
    let mut setting = Setting::read(&args.problem, piece, rides, budget)?;
    if size.is_none() && !setting.has_board() {
        return Err(Failure::input(
            "name a certificate to verify, or give your own placement with --board",
        ));
    }
    let mut sizes = setting.sizes(size)?;
    let mut pictures = pictures(&args.picture, &mut sizes, Some(&setting), None)?;
    let (mut judged, mut has_empty_attempt, mut stop) = (0, false, None);
    while let Some(case) = setting.next(&mut sizes)? {
        judged += 1;
        let targets = targets(&request, &case, &args.variant)?;
        let problem = match request.army() {
            Some(army) => Problem::of_army(case.problem.board().clone(), army.clone()),
            None => letters_as_attempt(case.problem),
        };
        if let Some(files) = pictures.take() {
            files.write(Picture::of_attempt(&problem, &request.question(targets.clone())))?;
        }
        let blame = |failure: Failure| match setting.has_several_boards() {
            true => failure.at(format_args!("board {judged}")),
            false => failure,
        };
        if is_reviewed {
            let review = wazir::review(&request.query(problem, targets), budget)
                .map_err(|error| blame(error.into()))?;
            match review.faults.is_empty() {
                true => stdout::line(review)?,
                false => return Err(blame(Failure::check(review))),
            }
            continue;
        }
        let (budget, meter) = Meter::attach(args.limits.timed(budget));
        let attempt = wazir::judge(&problem, &budget);
        drop(meter);
        let attempt = attempt.map_err(|error| blame(error.into()))?;
        stdout::line(&attempt)?;
        has_empty_attempt |= attempt.placed == 0;
        stop = stop.or(attempt.best.stopped().or(attempt.completed.stopped()).cloned());
    }
    if has_empty_attempt {
        note(
            "mark your own pieces with @, or with the letter of the piece that -p names; other \
             letters are fixed pieces, which don't count",
        );
    }
    stop.map_or(Ok(()), |stop| Err(stop.into()))
}
