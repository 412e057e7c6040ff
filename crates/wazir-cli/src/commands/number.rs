//! `wazir number`: the checkerboard numbering, whole or a square at a time.

use clap::ArgMatches;
use wazir::notation::{parse_coordinates, parse_number};
use wazir::render::Picture;
use wazir::{Numbering, Size};

use super::options::pictures;
use crate::args::{PictureArgs, SizeArgs};
use crate::failure::{Failure, Result};
use crate::host::signals;
use crate::input::{SizeStream, Source};
use crate::output::{JsonLine, colour, stdout};

/// A larger table fits no terminal, and is streamed without colour.
const MOST_COLOURED_SIDE: usize = 100;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("query").multiple(true))]
pub struct Args {
    #[command(flatten)]
    sizes: SizeArgs,

    /// Print the number on this square; may repeat, and - reads a square a line
    #[arg(long, value_name = "SQUARE", group = "query", allow_hyphen_values = true)]
    at: Vec<String>,

    /// Print row,col of this number; may repeat, and - reads a list
    #[arg(long, value_name = "N", group = "query")]
    find: Vec<String>,

    /// 1 shows the board after the first colour alone
    #[arg(long, value_name = "1|2", conflicts_with_all = ["at", "find"], value_parser = clap::value_parser!(u8).range(1..=2))]
    pass: Option<u8>,

    /// Print a JSON object for each --at and --find
    #[arg(long, requires = "query")]
    json: bool,

    #[command(flatten)]
    picture: PictureArgs,

    /// Each `--at` and `--find`, in the order of the command line.
    #[arg(skip)]
    queries: Vec<(Query, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Query {
    At,
    Find,
}

impl Args {
    fn order_queries(&mut self, matches: &ArgMatches) {
        let mut placed = Vec::new();
        for (id, query, texts) in [("at", Query::At, &self.at), ("find", Query::Find, &self.find)] {
            let places = matches.indices_of(id).into_iter().flatten();
            placed.extend(places.zip(texts).map(|(place, text)| (place, (query, text.clone()))));
        }
        placed.sort();
        self.queries = placed.into_iter().map(|(_, query)| query).collect();
    }
}

pub fn run(mut args: Args, matches: &ArgMatches) -> Result {
    args.order_queries(matches);
    let mut sizes = SizeStream::new(&args.sizes)?;
    let mut list = None;
    for (query, _) in args.queries.iter().filter(|(_, text)| text == "-") {
        list =
            Some(Source::stdin(if *query == Query::At { "the squares" } else { "the numbers" })?);
        sizes = SizeStream::of(sizes.only("a list on standard input is read once")?);
    }
    let mut pictures = pictures(&args.picture, &mut sizes, None, None)?;
    let (first_colour, mut is_first) = (args.pass == Some(1), true);
    while let Some(sides) = sizes.next()? {
        let Ok([rows, cols]) = <[_; 2]>::try_from(sides) else {
            return Err(Failure::input("the numbering is for rectangles, and this size is a box"));
        };
        let size = Size { rows, cols };
        let numbering = Numbering::new(size.clone());
        if let Some(files) = pictures.take() {
            let draw = if first_colour { Picture::of_first_colour } else { Picture::of_numbering };
            files.write(draw(&numbering))?;
        }
        if args.queries.is_empty() {
            print_table(&numbering, &size, first_colour, std::mem::take(&mut is_first))?;
        }
        for &(query, ref text) in &args.queries {
            let answer = |text: &str| answer(&numbering, &size, query, text, args.json);
            match (list.as_mut().filter(|_| text == "-"), query) {
                (None, _) => answer(text)?,
                (Some(list), Query::At) => list.for_each_line(answer)?,
                (Some(list), Query::Find) => list.for_each_line(|line| {
                    line.split([' ', '\t', ','])
                        .filter(|word| !word.is_empty())
                        .try_for_each(answer)
                })?,
            }
        }
    }
    Ok(())
}

fn print_table(numbering: &Numbering, size: &Size, first_colour: bool, is_first: bool) -> Result {
    let write = |out: &mut dyn std::io::Write| {
        if first_colour { numbering.write_first_colour(out) } else { numbering.write(out) }
    };
    let small = |side| usize::try_from(side).ok().filter(|&side| side <= MOST_COLOURED_SIDE);
    let coloured_cols = small(&size.rows).and(small(&size.cols)).filter(|_| colour::is_on());
    signals::while_waiting(|| {
        stdout::answer(|out| {
            out.write_all(if is_first { b"" } else { b"\n" })?;
            let Some(cols) = coloured_cols else { return write(out) };
            let mut table = Vec::new();
            write(&mut table)?;
            out.write_all(colour::numbering(&String::from_utf8_lossy(&table), cols).as_bytes())
        })
    })
}

fn answer(numbering: &Numbering, size: &Size, query: Query, text: &str, json: bool) -> Result {
    let (number, (row, col)) = match query {
        Query::At => {
            let (row, col) = parse_coordinates(text, size)?;
            (numbering.at(&row, &col)?, (row, col))
        }
        Query::Find => {
            let number = parse_number(text.trim())?;
            let square = numbering.find(&number)?;
            (number, square)
        }
    };
    match (query, u128::try_from(&number)) {
        _ if json => {
            JsonLine::new(size).raw("row", row).raw("col", col).text("value", Some(number)).print()
        }
        (Query::At, Ok(small)) => stdout::line(small),
        (Query::At, Err(_)) => stdout::line(number),
        (Query::Find, _) => stdout::line(format_args!("{row},{col}")),
    }
}
