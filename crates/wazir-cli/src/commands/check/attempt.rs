//! Judges a person's own placement.

use wazir::notation::letters_as_attempt;
use wazir::render::Picture;
use wazir::{Budget, Question};

use super::args::Args;
use crate::commands::options::pictures;
use crate::failure::{Failure, Result};
use crate::input::{Setting, Sides};
use crate::output::{Meter, note, stdout};

pub fn judge(args: &Args, size: Option<Sides>, budget: &Budget) -> Result {
    if let Some(flag) = args.variant.given() {
        return Err(Failure::input(format!(
            "{flag} needs a certificate; an attempt is judged as a maximum"
        )));
    }
    let piece = Setting::piece(&args.problem)?.unwrap_or_default();
    let rides = piece.rides();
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
        let problem = letters_as_attempt(case.problem);
        if let Some(files) = pictures.take() {
            files.write(Picture::of_attempt(&problem, &Question::Max))?;
        }
        let (budget, meter) = Meter::attach(args.limits.timed(budget));
        let attempt = wazir::judge(&problem, &budget);
        drop(meter);
        let attempt = attempt.map_err(|error| match setting.has_several_boards() {
            true => Failure::from(error).at(format_args!("board {judged}")),
            false => error.into(),
        })?;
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
