//! The four families of lines, confirmed on the model, and what its symmetries do to them.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Indexed, NONE};
use crate::scan::ones;

/// A set of lines is one word, with a bit to spare.
const MOST_LINES: usize = 63;

/// The line of each family that a square is on.
pub(super) type Through = [u8; 4];

/// The image of each line of a family.
pub(super) type LineMap = Vec<u8>;

pub(super) struct Families {
    pub sizes: [usize; 4],
    /// Whether pieces may not share a line.
    pub is_independent: bool,
    pub vertices: Vec<Through>,
    /// For each row, the vertices and the targets on it.
    pub vertices_in: Vec<Vec<(u32, Through)>>,
    pub targets_in: Vec<Vec<Through>>,
    /// What the symmetries that keep rows as rows do to the rows and the columns.
    pub straight: BTreeSet<[LineMap; 2]>,
    /// The row that each column becomes, under those that swap the two.
    pub turned: BTreeSet<LineMap>,
}

impl Families {
    /// `None` unless guarding, and conflict if there is any, mean just that a line is shared.
    pub fn new(model: &Indexed, lines: &[&[u32]]) -> Option<Self> {
        let lines: [&[u32]; 4] = lines.try_into().ok()?;
        // A certificate's rule counts the lines of the whole board.
        let is_few =
            |line_of: &&[u32]| line_of.iter().all(|&line| line == NONE || line < MOST_LINES as u32);
        lines.iter().all(is_few).then_some(())?;
        let squares = || model.squares().chain(model.target_squares.iter().copied());
        let mut families = lines.map(|line_of| {
            let mut lengths = BTreeMap::new();
            squares().for_each(|at| *lengths.entry(line_of[at as usize]).or_insert(0) += 1);
            (line_of, lengths)
        });
        families.sort_by_key(|family| family.1.len());
        let is_fit = families.iter().all(|family| !family.1.contains_key(&NONE))
            && model.target_squares.len() == model.targets.len()
            && model.weight() == model.len();
        is_fit.then_some(())?;
        // The lines near the edge get the highest bits. Far apart, they share the fewest diagonals.
        let reach = |at: u32| families.iter().map(|(of, all)| all[&of[at as usize]]).sum::<usize>();
        let orders = families.each_ref().map(|(line_of, lengths)| {
            let mut order = Vec::from_iter(lengths.keys().copied());
            let on = |line| squares().filter(move |&at| line_of[at as usize] == line);
            order.sort_by_cached_key(|&line| usize::MAX - on(line).map(reach).sum::<usize>());
            order
        });
        let through = |at: u32| -> Through {
            let is_own = |f: usize, line: &u32| *line == families[f].0[at as usize];
            from_fn(|f| orders[f].iter().take_while(|line| !is_own(f, line)).count() as u8)
        };
        let vertices = Vec::from_iter(model.squares().map(through));
        let targets = Vec::from_iter(model.target_squares.iter().copied().map(through));
        let sharing = |own: Through| {
            let shares = move |(_, other): &(u32, &Through)| (0..4).any(|f| own[f] == other[f]);
            (0..).zip(&vertices).filter(shares).map(|(v, _)| v)
        };
        let guards = |(&target, all): (&Through, &[u32])| sharing(target).eq(all.iter().copied());
        let conflicts = |(v, &own): (u32, &Through)| {
            sharing(own).filter(|&u| u != v).eq(model.around(v).iter().copied())
        };
        let is_independent = model.has_conflicts();
        let is_exact = targets.iter().zip(model.targets.iter()).all(guards)
            && (!is_independent || (0..).zip(&vertices).all(conflicts));
        let sizes = orders.each_ref().map(Vec::len);
        let (mut vertices_in, mut targets_in) = (vec![vec![]; sizes[0]], vec![vec![]; sizes[0]]);
        (0..).zip(&vertices).for_each(|(v, &own)| vertices_in[usize::from(own[0])].push((v, own)));
        targets.iter().for_each(|&own| targets_in[usize::from(own[0])].push(own));
        let (straight, turned) = Default::default();
        is_exact.then_some(Self {
            sizes,
            is_independent,
            vertices,
            vertices_in,
            targets_in,
            straight,
            turned,
        })
    }

    /// Notes those of the `symmetries` that take rows and columns to rows and columns.
    pub fn learn(&mut self, symmetries: &[Vec<u32>]) {
        for images in symmetries {
            let map = |from: usize, to: usize| {
                let pair = |(own, &image): (&Through, &u32)| {
                    (own[from], self.vertices[image as usize][to])
                };
                let pairs = BTreeSet::from_iter(self.vertices.iter().zip(images).map(pair));
                let map = Vec::from_iter(pairs.iter().map(|pair| pair.1));
                let size = self.sizes[from];
                let is_one_to_one = pairs.iter().map(|pair| usize::from(pair.0)).eq(0..size)
                    && BTreeSet::from_iter(&map).len() == size;
                (is_one_to_one && self.sizes[to] == size).then_some(map)
            };
            let (straight, turned) = (map(0, 0).zip(map(1, 1)), map(0, 1).and(map(1, 0)));
            self.straight.extend(straight.map(<[LineMap; 2]>::from));
            self.turned.extend(turned);
        }
    }

    /// Whether the lines that so many `pieces` leave empty cross often enough to rule out most choices.
    pub fn is_strong(&self, pieces: usize) -> bool {
        self.sizes[0].saturating_sub(pieces) * self.sizes[1].saturating_sub(pieces) >= 4 * pieces
    }

    /// Of the images of a placement, one is sought whose empty rows, and then columns, make the
    /// greatest number. This is whether these rows can be its own.
    pub fn is_foremost(&self, empty_rows: u64) -> bool {
        self.straight.iter().all(|[rows, _]| image(rows, empty_rows) <= empty_rows)
    }
}

pub(super) fn image(map: &[u8], lines: u64) -> u64 {
    ones(lines).fold(0, |images, line| images | 1 << map[line])
}
