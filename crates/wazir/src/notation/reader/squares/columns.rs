//! A table of squares whose columns have names.

use super::spot::{COLUMN, Spot, bare, file};
use crate::notation::reader::meaning::whole_number;

const ROW: [&str; 6] = ["row", "rows", "r", "i", "y", "line"];
const SQUARE: [&str; 5] = ["square", "squares", "cell", "position", "sq"];

#[derive(Clone, Copy)]
pub struct Columns {
    layout: Layout,
    count: usize,
    /// Whether `x` and `y` name them, which people read either way round.
    pub are_axes: bool,
}

/// The indices of the fields that give a square.
#[derive(Clone, Copy)]
enum Layout {
    Pair { row: usize, col: usize },
    Named { file: usize, rank: usize },
    Whole(usize),
}

/// The fields of a line, split at its delimiter or else at spaces.
pub fn fields(line: &str) -> Vec<&str> {
    let line = line.trim_matches('|').trim_end_matches([',', ';']);
    let Some(delimiter) = ['|', '\t', ';', ','].into_iter().find(|&c| line.contains(c)) else {
        return line.split_whitespace().map(bare).collect();
    };
    let mut is_quoted = false;
    let ends_field = move |c: char| {
        is_quoted ^= c == '"';
        c == delimiter && !is_quoted
    };
    line.split(ends_field).map(bare).collect()
}

impl Columns {
    /// The columns that `line` names, if it names those of a square.
    pub fn named(line: &str) -> Option<Self> {
        let fields = fields(line);
        // `Row (from 1)` and `row_index` name rows.
        let name =
            |field: &&str| field.split(|c: char| !c.is_alphabetic()).next().map(str::to_lowercase);
        let names: Vec<String> = fields.iter().filter_map(name).collect();
        let is_data = |field: &&str| whole_number(field).is_some() || Spot::read(field).is_some();
        let find = |known: &[&str]| {
            known.iter().find_map(|known| names.iter().position(|name| name == known))
        };
        let layout = match (find(&ROW).zip(find(&COLUMN)), find(&["file"]).zip(find(&["rank"]))) {
            // pandas and R number the columns of a table that has no names.
            _ if fields == ["", "0", "1"] || fields == ["", "V1", "V2"] => {
                Layout::Pair { row: 1, col: 2 }
            }
            _ if fields.iter().any(is_data) => return None,
            _ if fields.len() > 3 && !line.contains([',', ';', '\t', '|']) => return None,
            (Some((row, col)), _) => Layout::Pair { row, col },
            (None, Some((file, rank))) => Layout::Named { file, rank },
            (None, None) if fields.len() > 1 && !line.contains([',', ';', '\t', '|']) => {
                return None;
            }
            (None, None) => Layout::Whole(find(&SQUARE)?),
        };
        let are_axes = matches!(layout, Layout::Pair { col, .. } if names[col] == "x");
        Some(Self { layout, count: fields.len(), are_axes })
    }

    /// The square in the table's line number `index`, from 0.
    pub fn spot(&self, line: &str, index: usize) -> Option<Spot> {
        if self.count == 1 {
            return Spot::read(line);
        }
        let mut fields = &fields(line)[..];
        if fields.len() > self.count {
            // A printed table numbers its lines in a column without a name.
            let number = whole_number(fields[0])?.checked_sub(index as u64)?;
            fields = fields.get(1..).filter(|_| {
                number <= 1 && fields.len() == self.count + 1 && !line.contains([',', ';'])
            })?;
        }
        match self.layout {
            Layout::Pair { row, col } => Spot::pair(fields.get(row)?, fields.get(col)?),
            Layout::Named { file: letters, rank } => {
                Some(Spot::Named(file(fields.get(letters)?)?, whole_number(fields.get(rank)?)?))
            }
            Layout::Whole(index) => Spot::read(fields.get(index)?),
        }
    }

    /// The square of a JSON object, from its keys and values.
    pub fn of_members(members: &[(String, String)]) -> Option<(Spot, bool)> {
        let (keys, values): (Vec<&str>, Vec<String>) = members
            .iter()
            .map(|(key, value)| (key.as_str(), value.replace(['\t', '|', '"'], " ")))
            .unzip();
        let columns = Self::named(&keys.join("\t"))?;
        Some((columns.spot(&values.join("\t"), 0)?, columns.are_axes))
    }
}
