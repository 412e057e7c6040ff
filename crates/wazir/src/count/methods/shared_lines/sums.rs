//! The ways to put down one pattern: its lines are summed over one at a time (variable elimination).

use super::patterns::Pattern;
use crate::count::methods::crossings::Crossings;
use crate::{Budget, Result};

/// The vertices at each crossing, row by row.
pub(super) struct Matrix {
    sides: [usize; 2],
    entries: Vec<u32>,
}

/// A line of a pattern, and the number of the board's lines that it may be.
type Line = (usize, usize);

/// A number for each choice of some lines, of which the last changes fastest.
struct Table {
    lines: Vec<Line>,
    values: Vec<u128>,
}

impl Matrix {
    pub fn new(board: &Crossings, is_swapped: bool, budget: &Budget) -> Result<Self> {
        let (rows, cols) = (board.rows.len(), board.cols);
        budget.require(4 * rows as u64 * cols as u64, || "the crossings of the lines".into())?;
        let mut entries = vec![0; rows * cols];
        for (row, crossings) in board.rows.iter().enumerate() {
            for &(col, _) in crossings {
                entries[if is_swapped { col * rows + row } else { row * cols + col }] += 1;
            }
        }
        Ok(Self { sides: if is_swapped { [cols, rows] } else { [rows, cols] }, entries })
    }

    /// The ways to give each piece a vertex, on the lines that it shares in a connected `pattern`.
    pub fn ways(&self, pattern: &Pattern, budget: &Budget) -> Result<u128> {
        let (mut tables, [rows, cols]) = (Vec::new(), self.sides);
        for (row, crossings) in pattern.iter().enumerate() {
            for (col, &pieces) in crossings.iter().enumerate().filter(|at| *at.1 > 0) {
                require(&tables, self.entries.len(), budget)?;
                let power = |&entry: &u32| {
                    (1..pieces).fold(entry.into(), |all: u128, _| all * u128::from(entry))
                };
                let lines = vec![(row, rows), (pattern.len() + col, cols)];
                tables.push(Table { lines, values: self.entries.iter().map(power).collect() });
            }
        }
        loop {
            let lines = tables.iter().flat_map(|table| &table.lines);
            let Some(&line) = lines.min_by_key(|&&line| choices(&beside(&tables, line))) else {
                return Ok(tables.iter().map(|table| table.values[0]).product());
            };
            require(&tables, choices(&beside(&tables, line)), budget)?;
            let (with, without) = tables.into_iter().partition(|table| table.lines.contains(&line));
            tables = without;
            tables.push(summed(with, line, budget)?);
        }
    }
}

/// Fails unless a copy of the tables fits, with so many `more` numbers.
fn require(tables: &[Table], more: usize, budget: &Budget) -> Result<()> {
    let held: usize = tables.iter().map(|table| 2 * table.values.len()).sum();
    let bytes = (held.saturating_add(more) as u64).saturating_mul(16);
    budget.require(bytes, || "the sums over the lines".into())
}

fn choices(lines: &[Line]) -> usize {
    lines.iter().fold(1, |all, line| all.saturating_mul(line.1))
}

/// The other lines that share a table with `line`.
fn beside(tables: &[Table], line: Line) -> Vec<Line> {
    let with = tables.iter().filter(|table| table.lines.contains(&line));
    let mut lines =
        Vec::from_iter(with.flat_map(|table| &table.lines).copied().filter(|&own| own != line));
    lines.sort_unstable();
    lines.dedup();
    lines
}

impl Table {
    /// Where the choice of these `lines` with this `number` leads, if all other lines are 0.
    fn offset(&self, lines: &[Line], mut number: usize) -> usize {
        let each = lines.iter().rev().map(|line| {
            let choice = number % line.1;
            number /= line.1;
            let place = self.lines.iter().position(|own| own == line);
            place.map_or(0, |place| choice * choices(&self.lines[place + 1..]))
        });
        each.sum()
    }

    /// The same with `line` last, so that a sum over it reads memory in order.
    fn ending_with(self, line: Line) -> Self {
        if self.lines.last() == Some(&line) {
            return self;
        }
        let mut lines = Vec::from_iter(self.lines.iter().copied().filter(|&own| own != line));
        let (stride, mut values) = (self.offset(&[line], 1), Vec::with_capacity(self.values.len()));
        for start in (0..choices(&lines)).map(|number| self.offset(&lines, number)) {
            values.extend((0..line.1).map(|choice| self.values[start + choice * stride]));
        }
        lines.push(line);
        Self { lines, values }
    }
}

/// The sum over `line` of the product of `tables`, which all have it.
fn summed(tables: Vec<Table>, line: Line, budget: &Budget) -> Result<Table> {
    let lines = beside(&tables, line);
    let tables = Vec::from_iter(tables.into_iter().map(|table| table.ending_with(line)));
    let (mut values, mut products) = (Vec::with_capacity(choices(&lines)), vec![0; line.1]);
    for number in 0..choices(&lines) {
        if number % 1024 == 0 {
            budget.check()?;
        }
        let mut runs =
            tables.iter().map(|table| &table.values[table.offset(&lines, number)..][..line.1]);
        runs.next().into_iter().for_each(|first| products.copy_from_slice(first));
        runs.for_each(|run| {
            products.iter_mut().zip(run).for_each(|(product, value)| *product *= value)
        });
        values.push(products.iter().sum());
    }
    Ok(Table { lines, values })
}
