//! `wazir check`: verifies a certificate, or judges a person's own placement.

use std::io::BufWriter;
use std::path::{Path, PathBuf};

use wazir::notation::letters_as_attempt;
use wazir::render::Picture;
use wazir::{Board, Budget, Cell, Question, Settled, Size, Square, limits};

use crate::args::{LimitArgs, PictureArgs, ProblemArgs, VariantArgs};
use crate::failure::{Failure, Result};
use crate::input::{Setting, SizeStream, Source};
use crate::output::{Meter, OutputFile, PictureFiles, note, stdout};

#[derive(clap::Args)]
pub struct Args {
    /// The certificate, or - for standard input. Without one, the board's own pieces are judged
    #[arg(value_name = "CERTIFICATE")]
    certificate: Option<PathBuf>,

    /// The size that the problem must have
    #[arg(value_name = "SIZE")]
    size: Option<String>,

    /// Also write NAME.opb and NAME.pbp, the problem and the proof for VeriPB
    #[arg(long, value_name = "NAME", requires = "certificate")]
    veripb: Option<PathBuf>,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    variant: VariantArgs,

    #[command(flatten)]
    picture: PictureArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result {
    let budget = args.limits.budget();
    let (certificate, size) = positionals(args)?;
    let Some(path) = certificate else { return judge(args, size, &budget) };
    if let Some(flag) = args.picture.given() {
        return Err(Failure::clash(
            flag,
            "a certificate",
            "check draws only your own placement; max and dominate draw a proof",
        ));
    }

    let mut source = Source::open(path, "the certificate")?;
    source.refuse_longer_than(limits::CERTIFICATE_BYTES, 0)?;
    let piece = Setting::piece(&args.problem)?;
    let rides = piece.as_ref().is_some_and(wazir::Piece::rides);
    let mut setting = Setting::read(&args.problem, piece.unwrap_or_default(), rides, &budget)?;
    if setting.has_several_boards() {
        return Err(Failure::input("a certificate is about one board, and the file holds several"));
    }
    size.iter().try_for_each(|size| setting.confirm_size(size))?;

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
        ),
        None => wazir::check(source.reader(), &budget),
    };
    let settled = settled.map_err(|error| Failure::from(error).at(&source))?;

    if let Some(difference) = difference(&settled, args, &mut setting, size)? {
        return Err(Failure::check(format!(
            "the certificate is sound, but for another problem: {difference}"
        ))
        .at(source));
    }
    exports.into_iter().try_for_each(|(opb, pbp)| opb.keep().and_then(|()| pbp.keep()))?;
    stdout::line(format_args!("Verified. {settled}"))
}

/// A word that is a size and names no file is the size, in either place.
fn positionals(args: &Args) -> Result<(Option<&Path>, Option<Size>)> {
    let first = args.certificate.as_deref();
    match first.filter(|path| !path.exists()).and_then(|path| path.to_str()?.parse().ok()) {
        Some(size) => Ok((args.size.as_deref().map(Path::new), Some(size))),
        None => Ok((first, args.size.as_deref().map(str::parse).transpose()?)),
    }
}

/// How the settled problem differs from the parts that were given.
fn difference(
    settled: &Settled,
    args: &Args,
    setting: &mut Setting,
    size: Option<Size>,
) -> Result<Option<String>> {
    let (flags, board, piece) = (&args.problem, settled.problem.board(), settled.problem.piece());
    if flags.piece.is_some() && *piece != setting.piece {
        return Ok(Some(format!(
            "it is about {}, not {}",
            piece.noun(true),
            setting.piece.noun(true)
        )));
    }
    if let Some(size) = size.as_ref().or(setting.size()).filter(|&size| size != board.size()) {
        return Ok(Some(format!("its board is {}, not {size}", board.size())));
    }
    // A size or a board file states a whole board: plain and plane unless flags say more.
    let board_given = size.is_some() || flags.has_marks();
    if (board_given || flags.torus || flags.cylinder) && board.shape() != setting.shape() {
        let shapes = format!("its board is a {:?}, not a {:?}", board.shape(), setting.shape());
        return Ok(Some(shapes.to_lowercase()));
    }
    let case = setting.case(board.size().clone())?;
    if board_given && let Some(found) = first_difference(board, case.problem.board()) {
        return Ok(Some(found));
    }
    Ok(
        match (
            args.variant.given().or(flags.targets.as_ref().map(|_| "--targets")),
            &settled.question,
        ) {
            (None, _) => None,
            (Some(_), Question::Dominate(variant)) => (*variant
                != case.domination(&args.variant)?)
            .then(|| "it is about another variant of domination".into()),
            (Some(flag), _) => {
                Some(format!("it is about a maximum, and {flag} is about domination"))
            }
        },
    )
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

fn judge(args: &Args, size: Option<Size>, budget: &Budget) -> Result {
    if let Some(flag) = args.variant.given() {
        return Err(Failure::input(format!(
            "{flag} needs a certificate; an attempt is judged as a maximum"
        )));
    }
    let piece = Setting::piece(&args.problem)?.unwrap_or_default();
    let rides = piece.rides();
    let mut setting = Setting::read(&args.problem, piece, rides, budget)?;
    size.iter().try_for_each(|size| setting.confirm_size(size))?;
    let mut sizes = match (size, setting.size()) {
        (Some(size), _) if args.problem.board.is_none() => SizeStream::of(size),
        (_, Some(_)) => setting.sizes(),
        _ => {
            return Err(Failure::input(
                "name a certificate to verify, or give your own placement with --board",
            ));
        }
    };
    let mut pictures = PictureFiles::create(&args.picture, &mut sizes, &setting.files(), None)?;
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
