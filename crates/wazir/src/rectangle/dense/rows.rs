//! A model as a stack of rows, each in conflict only with itself and its two neighbours.
//!
//! Sets of a row's cells are bit masks. A seam splits every row into two sides, and the cells of
//! each are numbered from the board's edge to the seam.

use hashbrown::HashMap;

use crate::job::ones;
use crate::model::Model;

/// Each cell of one side that conflicts across the seam doubles the programs to write.
const SEAM_CELLS: u32 = 3;

/// For each cell of a row, the cells of some row that conflict with it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Conflicts(Vec<u64>);

impl Conflicts {
    /// The cells that conflict with any of `word`.
    pub fn of(&self, word: u64) -> u64 {
        ones(word).fold(0, |all, cell| all | self.0[cell])
    }

    /// Those of `from` that conflict with a cell outside `side`.
    fn leaving(&self, side: u64) -> u64 {
        ones(side).filter(|&cell| self.0[cell] & !side != 0).map(|cell| 1 << cell).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Row {
    /// The columns of each side, open or not.
    pub sides: [u64; 2],
    pub open: u64,
    /// How many pieces each cell stands for.
    weights: Vec<u32>,
    pub above: Conflicts,
    pub beside: Conflicts,
    pub below: Conflicts,
}

impl Row {
    fn empty(width: usize, seam: usize) -> Self {
        let none = Conflicts(vec![0; width]);
        let left = (1 << seam) - 1;
        Self {
            sides: [left, ((1 << width) - 1) & !left],
            open: 0,
            weights: vec![0; width],
            above: none.clone(),
            beside: none.clone(),
            below: none,
        }
    }

    fn upside_down(&self) -> Self {
        Self { above: self.below.clone(), below: self.above.clone(), ..self.clone() }
    }

    pub fn open_on(&self, side: usize) -> u64 {
        self.open & self.sides[side]
    }

    /// The cells of a side that the other side must know about.
    pub fn at_seam(&self, side: usize) -> u64 {
        let all = [&self.above, &self.beside, &self.below];
        all.iter().fold(0, |mask, conflicts| mask | conflicts.leaving(self.sides[side]))
    }

    /// The cells of a side that conflict with the other side of the next row.
    pub fn reaching_over(&self, side: usize) -> u64 {
        self.below.leaving(self.sides[side])
    }

    pub fn weight(&self, word: u64) -> usize {
        ones(word).map(|cell| self.weights[cell] as usize).sum()
    }
}

/// The rows of a model, with an empty one before and after.
#[derive(Clone, Debug)]
pub(super) struct Stack {
    /// The different rows. Each is there upside down too.
    pub kinds: Vec<Row>,
    /// The kinds met from the top down, and turned over from the bottom up.
    pub paths: [Vec<usize>; 2],
}

impl Stack {
    /// `None` unless the model's edges reach one row, and few cross the seam. Each vertex has a
    /// row and a column in `places`. The seam is `shift` columns right of the middle.
    pub fn new(model: &Model, places: &[(usize, usize)], shift: usize) -> Option<Self> {
        let (place, places) = (|v: u32| places[v as usize], || places.iter());
        let (top, left) = (places().map(|p| p.0).min()?, places().map(|p| p.1).min()?);
        let width = places().map(|p| p.1).max()? + 1 - left;
        if width >= 64 {
            return None;
        }
        let mut order = Vec::from_iter(0..model.len() as u32);
        order.sort_by_key(|&v| place(v).0);
        let mut order = order.into_iter().peekable();

        let seam = (width / 2 + shift).min(width);
        let cell_at =
            |col| if col - left < seam { col - left } else { seam + left + width - 1 - col };
        let empty = Row::empty(width, seam);
        let mut stack = Self { kinds: Vec::new(), paths: Default::default() };
        let mut known = HashMap::new();
        stack.push(empty.clone(), &mut known);
        for at in top.. {
            let (mut row, is_last) = (empty.clone(), order.peek().is_none());
            while let Some(v) = order.next_if(|&v| place(v).0 == at) {
                let cell = cell_at(place(v).1);
                if row.open >> cell & 1 == 1 {
                    return None;
                }
                row.open |= 1 << cell;
                row.weights[cell] = model.vertices[v as usize].weight;
                for (other, col) in model.edges[v as usize].iter().map(|&u| place(u)) {
                    let conflicts = match other + 1 {
                        next if next == at => &mut row.above,
                        next if next == at + 1 => &mut row.beside,
                        next if next == at + 2 => &mut row.below,
                        _ => return None,
                    };
                    conflicts.0[cell] |= 1 << cell_at(col);
                }
            }
            if (0..2).any(|side| row.at_seam(side).count_ones() > SEAM_CELLS) {
                return None;
            }
            stack.push(row, &mut known);
            if is_last {
                break;
            }
        }
        stack.paths[1].reverse();
        Some(stack)
    }

    fn push(&mut self, row: Row, known: &mut HashMap<Row, usize>) {
        let turned = row.upside_down();
        for (path, row) in self.paths.iter_mut().zip([row, turned]) {
            path.push(*known.entry(row).or_insert_with_key(|row| {
                self.kinds.push(row.clone());
                self.kinds.len() - 1
            }));
        }
    }

    /// The same board, turned over.
    pub fn upside_down(mut self) -> Self {
        self.paths.reverse();
        self
    }

    /// The number of rows, with the two empty ones.
    pub fn len(&self) -> usize {
        self.paths[0].len()
    }

    /// Whether the sweep from the bottom is the sweep from the top.
    pub fn is_mirrored(&self) -> bool {
        self.paths[0] == self.paths[1]
    }
}
