//! The groups of an argument, drawn on the board.

use crate::Board;
use crate::family::optimum::Region;
use crate::optimum::Groups;

/// A drawing, and a line that says how to read it.
pub(super) fn draw(
    groups: &Groups,
    board: &Board,
    marks: &[u8],
    cols: usize,
) -> (Vec<String>, String) {
    let mut group_of = vec![None; marks.len()];
    for (group, squares) in groups.squares.iter().enumerate() {
        squares.iter().for_each(|&square| _ = group_of[square as usize].get_or_insert(group));
    }
    let shown = |(cell, &mark)| if board.is_inside(cell) { mark } else { b' ' };
    let marks = &Vec::from_iter(marks.iter().enumerate().map(shown));
    let picture = Picture { group_of, marks, cols };
    let is_squared = board.is_flat() && !board.form().is_hexagonal();
    match is_squared && picture.groups_are_whole() {
        true => (picture.outlined(), format!("The {}:", groups.kind.names().1)),
        false => (
            picture.labelled(board),
            format!("The {}; squares with one number belong together:", groups.kind.names().1),
        ),
    }
}

/// The outlines of `regions`, with gaps between the squares only where an outline needs one.
pub(super) fn draw_regions(regions: &[Region], marks: &[u8], cols: usize) -> Vec<String> {
    let mut group_of = vec![None; marks.len()];
    for (index, region) in regions.iter().enumerate() {
        for square in &region.squares {
            group_of[(square.row as usize - 1) * cols + square.col as usize - 1] = Some(index);
        }
    }
    let mut lines = Picture { group_of, marks, cols }.outlined();
    lines.retain(|line| !line.chars().all(|c| " │".contains(c)));
    let lines = Vec::from_iter(lines.iter().map(|line| Vec::from_iter(line.chars())));
    // A square takes four characters, of which the first is for an outline.
    let is_needed =
        |&at: &usize| at % 4 > 1 || lines.iter().any(|line| !" ─".contains(line[at - at % 4]));
    let needed = Vec::from_iter((0..=4 * cols).filter(is_needed));
    lines.iter().map(|line| needed.iter().map(|&at| line[at]).collect()).collect()
}

struct Picture<'a> {
    group_of: Vec<Option<usize>>,
    marks: &'a [u8],
    cols: usize,
}

impl Picture<'_> {
    /// The group of a square, counted from 1 so that row and column 0 lie outside.
    fn group(&self, row: usize, col: usize) -> Option<usize> {
        let inside = row >= 1 && (1..=self.cols).contains(&col);
        *self.group_of.get(inside.then(|| (row - 1) * self.cols + col - 1)?)?
    }

    /// Whether each group is in one piece, so that an outline shows it: every square but its
    /// first touches one of the group above or to the left.
    fn groups_are_whole(&self) -> bool {
        let mut seen = std::collections::HashSet::new();
        self.group_of.iter().enumerate().all(|(index, &group)| {
            let (row, col) = (index / self.cols + 1, index % self.cols + 1);
            group.is_none()
                || seen.insert(group)
                || [self.group(row - 1, col), self.group(row, col - 1)].contains(&group)
        })
    }

    fn outlined(&self) -> Vec<String> {
        const JOINTS: [char; 16] =
            [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];
        let rows = self.marks.len() / self.cols;
        let edge_right = |row, col| self.group(row, col) != self.group(row, col + 1);
        let edge_below = |row, col| self.group(row, col) != self.group(row + 1, col);
        let mut lines = Vec::new();
        for row in 0..=rows {
            let (mut squares, mut border) = (String::new(), String::new());
            for col in 0..=self.cols {
                if col > 0 {
                    let mark =
                        if row > 0 { self.marks[(row - 1) * self.cols + col - 1] } else { b' ' };
                    squares.extend([' ', mark.into(), ' ']);
                    border.push_str(if edge_below(row, col) { "───" } else { "   " });
                }
                squares.push(if edge_right(row, col) { '│' } else { ' ' });
                let arms = [
                    edge_below(row, col + 1),
                    edge_below(row, col),
                    edge_right(row + 1, col),
                    edge_right(row, col),
                ];
                border
                    .push(JOINTS[arms.iter().fold(0, |joint, &arm| 2 * joint + usize::from(arm))]);
            }
            lines.extend([squares, border].into_iter().skip(usize::from(row == 0)));
        }
        lines
    }

    fn labelled(&self, board: &Board) -> Vec<String> {
        let width =
            self.group_of.iter().flatten().max().map_or(1, |last| (last + 1).to_string().len());
        let field = |(group, &mark): (&Option<usize>, &u8)| match group {
            Some(group) => {
                format!("{:>width$}{}", group + 1, if mark == b'@' { '@' } else { ' ' })
            }
            None => format!("{:>width$} ", char::from(mark)),
        };
        let cells = Vec::from_iter(self.group_of.iter().zip(self.marks).map(field));
        super::rows::drawing(board, &cells, width + 1)
    }
}
