//! A model whose only rules are two families of lines, as rooks and bishops have.

use crate::model::{Lists, Model};

/// Each vertex is where a row crosses a column.
pub(in crate::count) struct Crossings {
    /// For each row, its columns in order, each with the vertex there. The longest column is the first.
    pub rows: Vec<Vec<(usize, u32)>>,
    pub cols: usize,
}

impl Crossings {
    /// `None` unless the lines of `model` hang together, and form two families.
    pub fn of(model: &Model) -> Option<Self> {
        // A vertex on fewer than two lines is alone on the missing ones.
        let (mut lines, mut ends) = (model.lines.len() as u32, Lists::default());
        for through in model.lines.transposed(model.len()).iter() {
            let missing = 2u32.checked_sub(through.len() as u32)?;
            ends.push(through.iter().copied().chain(lines..lines + missing));
            lines += missing;
        }
        let members = ends.transposed(lines as usize);
        let other =
            |line: usize, v: u32| (ends[v as usize][0] ^ ends[v as usize][1]) as usize ^ line;
        let (mut is_row, mut waiting) = (vec![None; lines as usize], vec![(0, true)]);
        *is_row.first_mut()? = Some(true);
        while let Some((line, side)) = waiting.pop() {
            for crossed in members[line].iter().map(|&v| other(line, v)) {
                match is_row[crossed].replace(!side) {
                    None => waiting.push((crossed, !side)),
                    Some(known) if known == side => return None,
                    Some(_) => {}
                }
            }
        }
        let is_row: Vec<bool> = is_row.into_iter().collect::<Option<_>>()?;
        let mut longest_first = Vec::from_iter((0..is_row.len()).filter(|&line| !is_row[line]));
        longest_first.sort_by_key(|&line| std::cmp::Reverse(members[line].len()));
        let mut number = vec![0; is_row.len()];
        longest_first.iter().enumerate().for_each(|(place, &line)| number[line] = place);
        let row = |line: usize| {
            let mut row =
                Vec::from_iter(members[line].iter().map(|&v| (number[other(line, v)], v)));
            row.sort_unstable();
            row
        };
        Some(Self {
            rows: (0..is_row.len()).filter(|&line| is_row[line]).map(row).collect(),
            cols: longest_first.len(),
        })
    }

    /// The crossings that have no vertex, if none has two.
    pub fn gaps(&self) -> Option<usize> {
        let is_simple =
            self.rows.iter().all(|row| row.windows(2).all(|pair| pair[0].0 < pair[1].0));
        is_simple.then(|| self.rows.iter().map(|row| self.cols - row.len()).sum())
    }

    pub fn vertex(&self, row: usize, col: usize) -> Option<u32> {
        let row = &self.rows[row];
        row.binary_search_by_key(&col, |crossing| crossing.0).ok().map(|at| row[at].1)
    }
}
