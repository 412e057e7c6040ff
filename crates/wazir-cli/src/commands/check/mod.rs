//! `wazir check`: verifies a certificate, or judges a person's own placement.

mod args;
mod attempt;
mod difference;

use std::io::BufWriter;
use std::path::{Path, PathBuf};

pub use args::Args;
use args::Expected;
use wazir::family::{self, Checked};
use wazir::limits;

use crate::failure::{Failure, Result};
use crate::input::{Setting, SizeStream, Source};
use crate::output::{OutputFile, stdout};

pub fn run(args: &Args) -> Result {
    let budget = args.limits.budget();
    let (certificate, expected) = args.positionals()?;
    let size = expected.as_ref().and_then(Expected::board);
    let Some(path) = certificate else {
        if expected.is_some() && size.is_none() {
            return Err(Failure::input("a letter in the size needs a certificate to verify"));
        }
        return attempt::judge(args, size.cloned(), &budget);
    };
    if let Some(flag) = args.picture.given() {
        return Err(Failure::clash(
            flag,
            "a certificate",
            "check draws only your own placement; max and dominate draw a proof",
        ));
    }

    if args.maximal || args.pieces.is_some() {
        return Err(Failure::input(
            "--maximal and -k are for your own placement, and not for a certificate",
        ));
    }

    let mut source = Source::open(path, "the certificate")?;
    source.refuse_longer_than(limits::CERTIFICATE_BYTES, 0)?;
    let piece = Setting::piece(&args.problem)?;
    let rides = piece.as_ref().is_some_and(wazir::Piece::rides);
    let mut setting = Setting::read(&args.problem, piece.unwrap_or_default(), rides, &budget)?;
    let mut sizes = (size.is_some() || setting.has_board())
        .then(|| setting.sizes(size.cloned()))
        .transpose()?;
    let sides = sizes.as_mut().map(SizeStream::next).transpose()?.flatten();
    if sizes.as_mut().map(SizeStream::next).transpose()?.flatten().is_some() {
        return Err(Failure::input("a certificate is about one board, and the file holds several"));
    }
    let given = sides.map(|sides| setting.peek(&sides)).transpose()?;

    let inputs = [setting.files(), vec![path]].concat();
    let create = |name: &PathBuf, ending| {
        let mut name = name.clone().into_os_string();
        name.push(ending);
        OutputFile::create(Path::new(&name), &inputs)
    };
    let exports =
        args.veripb.as_ref().map(|name| Result::Ok((create(name, ".opb")?, create(name, ".pbp")?)));
    let mut exports = exports.transpose()?;
    let budget = args.limits.timed(&budget);
    let settled = match &mut exports {
        Some((opb, pbp)) => wazir::check_and_export(
            source.reader(),
            BufWriter::new(opb.writer()),
            BufWriter::new(pbp.writer()),
            &budget,
        )
        .map(Checked::Board),
        None => family::check(source.reader(), &budget),
    };
    let settled = settled.map_err(|error| Failure::from(error).at(&source))?;

    let difference = match &settled {
        Checked::Board(one) => {
            difference::of_board(one, args, &mut setting, expected.as_ref(), given.clone())?
        }
        Checked::Family(all) => {
            difference::of_family(all, args, &mut setting, expected.as_ref(), given.clone())?
        }
        _ => Some("this command does not know its kind".into()),
    };
    if let Some(difference) = difference {
        return Err(Failure::check(format!(
            "the certificate is sound, but for another problem: {difference}"
        ))
        .at(source));
    }
    exports.into_iter().try_for_each(|(opb, pbp)| opb.keep().and_then(|()| pbp.keep()))?;
    stdout::line(format_args!("Verified. {settled}"))?;
    if let (Checked::Family(all), Some(size)) =
        (&settled, given.as_ref().map(|(board, _)| board.size()))
        && let Some(arguments) = all.arguments_for(size)
    {
        let value = all.formula.value(&arguments, &budget)?;
        let value = value.map_or("none".into(), |value| value.to_string());
        stdout::line(format_args!("On {size} that is {value}."))?;
    }
    Ok(())
}
