//! The lines that state a problem on one board.

use crate::error::{Result, ensure, wrong};
use crate::geometry::{self, Geometry};
use crate::reader::{Reader, Words, number, pair, shown};
use crate::statement::{
    Cells, Graph, MOST_SQUARES, Move, Outline, Rules, Shape, Statement, VERSION, moves,
    read_question, read_shape,
};

const MOST_DIMENSIONS: usize = 20;
const MOST_KINDS: usize = 24;
const MOST_WEIGHT: u128 = 1 << 62;
/// An edge, and its place in the lists of both its ends, with room for those to grow.
const BYTES_PER_EDGE: u64 = 32;

/// Reads the lines from `question` to the last of `targets`.
pub(super) fn read(reader: &mut Reader, version: u32) -> Result<Statement> {
    let question = read_question(reader)?;
    let (cells, sides, shape) = read_board(reader.require("board")?)?;
    let is_first_kind = cells == Cells::Squares && !shape.is_twisted();
    ensure!(version != VERSION || is_first_kind, "version {VERSION} has no such board");
    let plain = Statement::plain(question, sides, shape, Vec::new(), reader.meter)?;
    let mut statement = Statement { cells, ..plain };
    if let Cells::Graph(graph) = &mut statement.cells {
        *graph = read_graph(reader, sides.1)?;
    } else if version != VERSION {
        statement.outline = reader.accept("outline")?.map(read_outline).transpose()?;
    }
    let geometry = &*geometry::of(&statement);
    while let Some(words) = reader.accept("fixed")? {
        define(&mut statement, words, geometry)?;
    }
    statement.read_marks(reader)?;
    confirm_outline(&statement)?;
    match statement.cells {
        Cells::Graph(_) => {
            let is_known = statement.marks.iter().all(|mark| b".x@".contains(mark));
            ensure!(is_known, "a graph has no walls and no fixed pieces");
        }
        Cells::Squares | Cells::Hexagons | Cells::Box(_) => {
            statement.moves = read_moves(reader.require("moves")?, geometry)?;
        }
    }
    while let Some(words) = reader.accept("targets")? {
        ensure!(question.has_targets(), "only domination has targets");
        words.into_iter().try_for_each(|word| add_target(&mut statement, word, geometry))?;
    }
    if version != VERSION {
        statement.rules = read_rules(reader, &statement, geometry)?;
    }
    Ok(statement)
}

fn read_rules(
    reader: &mut Reader,
    statement: &Statement,
    geometry: &(dyn Geometry + 'static),
) -> Result<Rules> {
    let (mut rules, area) = (Rules::default(), statement.marks.len());
    rules.weights = read_grid(reader, "weights", area)?;
    let total: u128 = rules.weights.iter().map(|&weight| u128::from(weight)).sum();
    ensure!(total <= MOST_WEIGHT, "the weights may add up to {MOST_WEIGHT} at most");
    rules.regions = read_grid(reader, "regions", area)?;
    while let Some(mut words) = reader.accept("per")? {
        let (per, quota) = (words.word()?, words.word()?);
        let at = ["row", "column", "region"].iter().position(|known| *known == per);
        let at = at.ok_or_else(|| wrong!("{} has no quota", shown(per)))?;
        let (least, most) = quota.split_once("..").unwrap_or((quota, quota));
        let end = |word: &str, default| if word.is_empty() { Ok(default) } else { number(word) };
        let quota = (end(least, 0)?, end(most, u32::MAX)?);
        ensure!(rules.quotas[at].replace(quota).is_none(), "each {per} has two quotas");
        ensure!(at < 2 || rules.regions.len() == area, "the board has no regions");
        words.finish()?;
    }
    while let Some(mut words) = reader.accept("clue")? {
        let wall = geometry.square(words.word()?)?;
        ensure!(statement.marks[wall as usize] == b'#', "a clue must be on a wall");
        ensure!(rules.clues.insert(wall, words.number()?).is_none(), "this wall has two clues");
        words.finish()?;
    }
    while let Some(mut words) = reader.accept("kind")? {
        let pieces = words.number()?;
        ensure!(
            pieces > 0 && rules.army.len() < MOST_KINDS,
            "an army has 1 to {MOST_KINDS} kinds, each with pieces"
        );
        let moves = if statement.moves.is_empty() {
            words.finish().map(|()| Vec::new())
        } else {
            read_moves(words, geometry)
        };
        rules.army.push((pieces, moves?));
    }
    if let Some(mut words) = reader.accept("peaceable")? {
        let colours = *rules.colours.insert(words.number()?) as usize;
        ensure!(
            (2..=MOST_KINDS).contains(&colours) && rules.army.is_empty(),
            "peaceable armies have one kind, in 2 to {MOST_KINDS} colours"
        );
        words.finish()?;
    }
    let is_plain = !statement.question.has_targets()
        && rules.weights.is_empty()
        && !statement.marks.contains(&b'@');
    ensure!(
        is_plain || !rules.has_armies(),
        "armies have a maximum, with no weights and no placed pieces"
    );
    Ok(rules)
}

/// A number for each square, on lines that start with `keyword`; or none.
fn read_grid<T: std::str::FromStr>(
    reader: &mut Reader,
    keyword: &str,
    area: usize,
) -> Result<Vec<T>> {
    let (mut numbers, meter) = (Vec::new(), reader.meter);
    while let Some(words) = reader.accept(keyword)? {
        meter.require_memory(32 * area as u64)?;
        for word in words {
            ensure!(numbers.len() < area, "there are more {keyword} than squares");
            numbers.push(number(word)?);
        }
    }
    ensure!([0, area].contains(&numbers.len()), "some squares lack their {keyword}");
    Ok(numbers)
}

/// The cells, their rows and columns, and the joined edges.
fn read_board(mut words: Words) -> Result<(Cells, (u32, u32), Shape)> {
    let board = if words.accept("graph") {
        (Cells::Graph(Graph::default()), (1, words.number()?), Shape::Plane)
    } else if words.accept("box") {
        let mut sides: Vec<u32> = Vec::new();
        while let Some(side) = words.peek().and_then(|word| number::<u32>(word).ok()) {
            sides.extend(words.next().map(|_| side));
        }
        let has_sides = (3..=MOST_DIMENSIONS).contains(&sides.len());
        ensure!(has_sides, "a box has 3 to {MOST_DIMENSIONS} sides");
        let room = sides.iter().fold(1u64, |room, &side| room.saturating_mul(side.max(1).into()));
        ensure!(room <= MOST_SQUARES, "a box may have {MOST_SQUARES} cells at most");
        let (rows, cols) = (sides[..sides.len() - 1].iter().product(), sides[sides.len() - 1]);
        let shape = read_shape(&mut words)?;
        ensure!(matches!(shape, Shape::Plane | Shape::Torus), "a box joins all faces, or none");
        (Cells::Box(sides), (rows, cols), shape)
    } else {
        let (sides, shape) = ((words.number()?, words.number()?), read_shape(&mut words)?);
        let is_hexagonal = !shape.is_twisted() && words.accept("hexagons");
        (if is_hexagonal { Cells::Hexagons } else { Cells::Squares }, sides, shape)
    };
    words.finish().map(|()| board)
}

fn read_graph(reader: &mut Reader, vertices: u32) -> Result<Graph> {
    let (mut graph, meter, mut bytes) = (Graph::default(), reader.meter, 48 * u64::from(vertices));
    while let Some(words) = reader.accept("names")? {
        for word in words {
            bytes += 48 + word.len() as u64;
            meter.require_memory(bytes)?;
            graph.names.push(word.into());
        }
    }
    let is_named = [0, vertices as usize].contains(&graph.names.len());
    ensure!(is_named, "{} vertices have names, of {vertices}", graph.names.len());
    while let Some(words) = reader.accept("edges")? {
        for word in words {
            let (a, b): (u32, u32) = pair(word)?;
            ensure!(a != b && a.min(b) >= 1 && a.max(b) <= vertices, "{word} is no edge");
            bytes += BYTES_PER_EDGE;
            meter.require_memory(bytes)?;
            graph.edges.push((a, b));
        }
    }
    meter.require_memory(bytes).map(|()| graph)
}

fn read_outline(mut words: Words) -> Result<Outline> {
    let outline = match words.word()? {
        "triangle" => Outline::Triangle,
        "hexagon" => Outline::Hexagon,
        "aztec" => Outline::Aztec,
        other => return Err(wrong!("{} is no outline", shown(other))),
    };
    words.finish().map(|()| outline)
}

/// The marks alone decide the answer, and a verdict names the outline, so the two must agree.
fn confirm_outline(statement: &Statement) -> Result<()> {
    let (Some(outline), side) = (statement.outline, statement.rows) else { return Ok(()) };
    let is_square = statement.cols == side && statement.shape == Shape::Plane;
    ensure!(
        is_square && outline.fits(&statement.cells, side),
        "the outline does not fit the board"
    );
    let is_in_order = |(at, &mark)| mark == b'#' || outline.holds(at / side, at % side, side);
    ensure!((0..).zip(&statement.marks).all(is_in_order), "all outside the outline must be walls");
    Ok(())
}

fn read_moves(words: Words, geometry: &(dyn Geometry + 'static)) -> Result<Vec<Move>> {
    geometry.admitted(moves(words, |word| geometry.vector(word))?)
}

/// Reads the letter and the moves of a `fixed` line.
fn define(
    statement: &mut Statement,
    mut words: Words,
    geometry: &(dyn Geometry + 'static),
) -> Result<()> {
    let word = words.word()?;
    let is_letter = word.len() == 1 && word != "x" && word.as_bytes()[0].is_ascii_alphabetic();
    ensure!(is_letter, "{} is no letter for a fixed piece", shown(word));
    let letter = word.as_bytes()[0];
    ensure!(statement.defined_moves(letter).is_none(), "{word} is defined twice");
    statement.fixed.push((letter, read_moves(words, geometry)?));
    Ok(())
}

fn add_target(statement: &mut Statement, word: &str, geometry: &dyn Geometry) -> Result<()> {
    let Statement { marks, targets, cols, .. } = statement;
    let target = geometry.square(word)?;
    ensure!(marks[target as usize] != b'#', "target {word} is a wall");
    ensure!(targets.len() < marks.len(), "there are more targets than squares");
    targets.push((target / *cols + 1, target % *cols + 1));
    Ok(())
}
