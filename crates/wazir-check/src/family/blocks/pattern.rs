//! A set of squares in which a band of rows and a band of columns may repeat.
//!
//! For a maximum its squares hold pieces, so that many fit. For domination they are witnesses, of
//! which no piece guards two, so that many are needed.

use super::Plane;
use super::block::Sides;
use crate::board::Board;
use crate::error::{Result, ensure, wrong};
use crate::reader::{Reader, Words, number, pair, shown};
use crate::single::Placement;
use crate::statement::{Question, index};

/// One side of a pattern: what comes before its band, the band, and what follows.
#[derive(Clone, Copy)]
struct Axis {
    before: u32,
    band: u32,
    after: u32,
}

impl Axis {
    /// Reads `KEYWORD FIRST..LAST`. Without it, the band is empty.
    fn read(words: &mut Words, keyword: &str, length: u32) -> Result<Self> {
        if !words.accept(keyword) {
            return Ok(Self { before: length, band: 0, after: 0 });
        }
        let word = words.word()?;
        let (first, last) =
            word.split_once("..").ok_or_else(|| wrong!("{} is no band", shown(word)))?;
        let (first, last): (u32, u32) = (number(first)?, number(last)?);
        ensure!(1 <= first && first <= last && last <= length, "band {word} is not in the pattern");
        Ok(Self { before: first - 1, band: last - first + 1, after: length - last })
    }

    /// For each place along a board with so many copies of the band, its place in the pattern.
    fn sources(self, copies: u32) -> impl Iterator<Item = u32> + Clone {
        let end = self.before + self.band;
        let bands = (0..copies).flat_map(move |_| self.before..end);
        (0..self.before).chain(bands).chain(end..end + self.after)
    }

    fn length(self, copies: u32) -> u32 {
        self.before + copies * self.band + self.after
    }

    fn is_in_band(self, place: u32) -> bool {
        (self.before..self.before + self.band).contains(&place)
    }
}

/// The longest side of a pattern, and the most copies of a band that are checked. Within these no
/// sum overflows, and no check is endless.
const LONGEST: u32 = 1 << 14;
const MOST_COPIES: u32 = 32;

pub(super) struct Pattern {
    rows: Axis,
    cols: Axis,
    /// In reading order, with one copy of each band.
    chosen: Vec<bool>,
    /// The chosen squares, by whether they lie in the band of rows, and in that of columns.
    counts: [[u64; 2]; 2],
}

impl Pattern {
    /// Reads `pattern ROWS COLS`, its bands, and the lines that list its squares.
    pub fn read(reader: &mut Reader, plane: &Plane) -> Result<Self> {
        let mut words = reader.require("pattern")?;
        let sides: Sides = (words.number()?, words.number()?);
        ensure!(sides.0.max(sides.1) <= LONGEST, "a pattern's side may be {LONGEST} at most");
        let rows = Axis::read(&mut words, "rows", sides.0)?;
        let cols = Axis::read(&mut words, "cols", sides.1)?;
        words.finish()?;
        let area = u64::from(sides.0 * sides.1);
        plane.meter.require_memory(area).and_then(|()| plane.meter.spend(area))?;

        let mut pattern =
            Self { rows, cols, chosen: vec![false; area as usize], counts: [[0; 2]; 2] };
        let keyword = if plane.question.has_targets() { "witnesses" } else { "pieces" };
        while let Some(words) = reader.accept(keyword)? {
            for word in words {
                let (row, col) = pair(word)?;
                let chosen = &mut pattern.chosen[index((row, col), sides)? as usize];
                ensure!(!std::mem::replace(chosen, true), "square {word} is listed twice");
                let [in_rows, in_cols] = [rows.is_in_band(row - 1), cols.is_in_band(col - 1)];
                pattern.counts[usize::from(in_rows)][usize::from(in_cols)] += 1;
            }
        }
        Ok(pattern)
    }

    /// Its sides without the bands.
    pub fn base(&self) -> Sides {
        (self.rows.length(0), self.cols.length(0))
    }

    pub fn bands(&self) -> Sides {
        (self.rows.band, self.cols.band)
    }

    /// Its squares, with so many copies of the band of rows and of that of columns.
    pub fn count(&self, (down, across): (u32, u32)) -> u64 {
        let [outside, inside] = self.counts.map(|[once, each]| once + each * u64::from(across));
        outside + inside * u64::from(down)
    }

    /// So many copies of a band show every window that matters, whatever the number of copies.
    ///
    /// A window of `span` + 1 places misses one end of any longer run of copies, and can be slid
    /// by whole bands until it lies within this many. Two copies at least fix a quadratic.
    pub fn copies_to_check(&self, plane: &Plane) -> Result<u32> {
        let copies = plane.span.div_ceil(self.cols.band.into()).max(1) + 1;
        ensure!(copies <= MOST_COPIES.into(), "this band is too narrow for so long a move");
        Ok(copies as u32)
    }

    /// With so many copies, no two pieces may conflict, and no two witnesses may share a guard.
    pub fn confirm(&self, (down, across): (u32, u32), plane: &Plane) -> Result<()> {
        let sides = (self.rows.length(down), self.cols.length(across));
        let board = plane.board(sides, (0, 0))?;
        let width = self.cols.length(1);
        let sources = self
            .rows
            .sources(down)
            .flat_map(|row| self.cols.sources(across).map(move |col| (row * width + col) as usize));
        let squares =
            board.squares().zip(sources).filter(|&(_, from)| self.chosen[from]).map(|(to, _)| to);
        match plane.question {
            Question::Max => {
                let mut placement = Placement::empty(&board);
                squares.into_iter().try_for_each(|square| placement.add(square, &board))
            }
            Question::Dominate { .. } => confirm_witnesses(squares, &board),
        }
        .map_err(|mut error| {
            error.message += &format!(" when the pattern is stretched to {}x{}", sides.0, sides.1);
            error
        })
    }
}

fn confirm_witnesses(witnesses: impl Iterator<Item = u32>, board: &Board) -> Result<()> {
    let mut guarded = vec![None; board.open.len()];
    for witness in witnesses {
        board.poll()?;
        for guard in board.guards_of(witness) {
            let other = guarded[guard as usize].replace(witness).unwrap_or(witness);
            let [guard, first, second] =
                [guard, other, witness].map(|square| move || board.name(square));
            ensure!(other == witness, "a piece on {} guards {} and {}", guard(), first(), second());
        }
    }
    Ok(())
}
