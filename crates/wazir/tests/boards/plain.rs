//! Boards of every kind as lists of coordinates, with attacks and symmetries that owe nothing to
//! the library.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::IndexedRandom;
use wazir::{Board, Cell, Fixed, Form, Graph, Outline, Problem, Shape};

type At = Vec<i32>;

/// Sets of cells are masks over `cells`.
pub struct Plain {
    pub problem: Problem,
    /// From 0, in reading order.
    pub cells: Vec<At>,
    pub attacks: Vec<u32>,
    /// What the fixed kings attack.
    pub by_fixed: u32,
    sides: At,
    is_hexagonal: bool,
    shape: Shape,
}

fn product(sides: &[i32]) -> Vec<At> {
    sides.iter().fold(vec![vec![]], |all, &side| {
        all.iter().flat_map(|at| (0..side).map(move |next| [&at[..], &[next]].concat())).collect()
    })
}

fn orders(length: usize) -> Vec<At> {
    let all = product(&vec![length as i32; length]);
    all.into_iter().filter(|order| BTreeSet::from_iter(order).len() == length).collect()
}

/// The linear maps of a lattice. Among hexagons, a cell is three numbers whose sum is 0.
fn turned(vector: &[i32], is_hexagonal: bool) -> Vec<At> {
    let mut images = Vec::new();
    if is_hexagonal {
        let three = [vector[0], -vector[1], vector[1] - vector[0]];
        for order in orders(3) {
            let [a, b] = [0, 1].map(|at| three[order[at] as usize]);
            images.extend([vec![a, -b], vec![-a, b]]);
        }
        return images;
    }
    for order in orders(vector.len()) {
        for signs in product(&vec![2; vector.len()]) {
            images.push(
                order.iter().zip(signs).map(|(&at, s)| vector[at as usize] * (1 - 2 * s)).collect(),
            );
        }
    }
    images
}

impl Plain {
    pub fn random(rng: &mut impl Rng) -> Self {
        let kind = rng.random_range(0..8);
        let is_hexagonal = kind < 3;
        let (shapes, outline): (&[Shape], _) = match kind {
            0 => (&[Shape::Plane, Shape::Plane, Shape::Cylinder, Shape::Torus], None),
            1 => (&[Shape::Plane], [Outline::Triangle, Outline::Hexagon].choose(rng).copied()),
            2 | 7 => (&[Shape::Plane], None),
            3 => (&[Shape::Plane], [Outline::Triangle, Outline::Aztec].choose(rng).copied()),
            4 => (&[Shape::Moebius, Shape::Klein], None),
            5 => (&[Shape::Plane, Shape::Torus], None),
            _ => (&[Shape::Cylinder, Shape::Torus], None),
        };
        let (shape, mut side) = (*shapes.choose(rng).unwrap(), |most| rng.random_range(1..=most));
        let given = match (kind, outline) {
            (_, Some(Outline::Triangle)) => vec![side(4)],
            (_, Some(_)) => vec![side(2)],
            (5, _) => Vec::from_iter(
                [2, 2, 3, 1].map(&mut side).into_iter().take(3 + side(12) as usize / 12),
            ),
            (7, _) => vec![1, side(11)],
            _ => vec![side(3), side(4)],
        };
        let form = Form::default().with_shape(shape);
        let form = outline
            .into_iter()
            .fold(if is_hexagonal { form.hexagonal() } else { form }, Form::with_outline);
        let board =
            form.board(&Vec::from_iter(given.iter().map(|&side| (side as u32).into()))).unwrap();
        let n = given[0];
        let sides = outline.map_or(given, |o| vec![[n, 2 * n - 1, 2 * n][o as usize]; 2]);
        let mut cells = product(&sides);
        cells.retain(|at| match outline {
            Some(Outline::Triangle) => at[1] <= at[0],
            Some(Outline::Hexagon) => (at[0] - at[1]).abs() < n,
            Some(_) => (2 * (at[0] - n) + 1).abs() + (2 * (at[1] - n) + 1).abs() <= 2 * n,
            None => true,
        });
        let problem = Problem::new(board, Default::default());
        let plain =
            Self { problem, cells, attacks: vec![], by_fixed: 0, sides, is_hexagonal, shape };
        if kind == 7 { plain.with_edges(rng) } else { plain.with_piece(rng) }
    }

    fn with_edges(mut self, rng: &mut impl Rng) -> Self {
        let count = self.cells.len() as u32;
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        let edges = Vec::from_iter(pairs.filter(|_| rng.random_bool(0.3)));
        self.attacks = vec![0; count as usize];
        for &(a, b) in &edges {
            self.attacks[a as usize] |= 1 << b;
            self.attacks[b as usize] |= 1 << a;
        }
        let names = Vec::from_iter((0..count).map(|v| format!("v {v}%20")));
        let graph = Graph::new(count as usize, edges).unwrap().with_names(names).unwrap();
        self.cells.iter_mut().for_each(|at| _ = at.remove(0));
        self.problem = Problem::new(
            self.marked(graph.into(), &[Cell::Hole, Cell::Placed], rng),
            Default::default(),
        );
        self
    }

    fn marked(&self, mut board: Board, marks: &[Cell], rng: &mut impl Rng) -> Board {
        for _ in 0..*[0, 0, 1, 2].choose(rng).unwrap() {
            let at =
                Vec::from_iter(self.cells.choose(rng).unwrap().iter().map(|&at| at as u32 + 1));
            board.set(board.square_at(&at).unwrap(), *marks.choose(rng).unwrap()).unwrap();
        }
        board
    }

    fn with_piece(mut self, rng: &mut impl Rng) -> Self {
        let marks = [Cell::Hole, Cell::Wall, Cell::Placed, Cell::Fixed(Fixed::King)];
        let board = self.marked(self.problem.board().clone(), &marks, rng);
        let touching = match self.sides.len() {
            2 => vec![vec![0, 1], vec![1, 1]],
            all => (1..=all).map(|ones| vec![1; ones]).collect(),
        };
        let (mut text, mut atoms) = (String::new(), Vec::new());
        for _ in 0..rng.random_range(1..=2) {
            let (cap, steps) = *[("1", 1), ("1", 1), ("2", 2), ("0", 99)].choose(rng).unwrap();
            let long = if self.sides.len() > 2 { vec![1, 1, 1] } else { vec![0, 2] };
            let vector = [vec![0, 1], vec![0, 1], vec![1, 1], vec![1, 2], long, vec![]]
                .choose(rng)
                .unwrap()
                .clone();
            text += &if vector.is_empty() {
                "K".into()
            } else {
                format!("{vector:?}").replace('[', "(").replace(']', ")")
            };
            text += cap;
            let vectors = if vector.is_empty() { touching.clone() } else { vec![vector] };
            atoms.extend(vectors.into_iter().map(|vector| (vector, steps)));
        }
        self.problem = Problem::new(board, text.parse().unwrap());
        let all = 0..self.cells.len();
        self.attacks = all.clone().map(|from| self.attacked(from, &atoms)).collect();
        let king = Vec::from_iter(touching.into_iter().map(|vector| (vector, 1)));
        let kings = all.filter(|&cell| matches!(self.mark(cell), Cell::Fixed(_)));
        self.by_fixed = kings.fold(0, |all, from| all | self.attacked(from, &king));
        self
    }

    pub fn mark(&self, cell: usize) -> Cell {
        let (board, at) = (self.problem.board(), self.cells[cell].iter().map(|&at| at as u32 + 1));
        board.get(board.square_at(&Vec::from_iter(at)).unwrap()).unwrap()
    }

    pub fn holding(&self, test: impl Fn(Cell) -> bool) -> u32 {
        (0..self.cells.len()).filter(|&cell| test(self.mark(cell))).map(|cell| 1 << cell).sum()
    }

    /// The cell that a point of the unrolled board is a copy of.
    fn cell(&self, mut at: At) -> Option<usize> {
        let is_twisted = matches!(self.shape, Shape::Moebius | Shape::Klein);
        if is_twisted && at[1].div_euclid(self.sides[1]) % 2 != 0 {
            at[0] = self.sides[0] - 1 - at[0];
        }
        for (axis, side) in self.sides.iter().enumerate() {
            let all = matches!(self.shape, Shape::Torus | Shape::Klein);
            if all || (axis == 1 && self.shape != Shape::Plane) {
                at[axis] = at[axis].rem_euclid(*side);
            }
        }
        self.cells.iter().position(|cell| *cell == at)
    }

    fn attacked(&self, from: usize, atoms: &[(At, i32)]) -> u32 {
        let mut attacked = 0;
        for (vector, steps) in atoms {
            let mut vector = if self.is_hexagonal {
                vec![vector[0], vector[0] + vector[1]]
            } else {
                vector.clone()
            };
            vector.resize(self.sides.len(), 0);
            for way in BTreeSet::from_iter(turned(&vector, self.is_hexagonal)) {
                for step in 1..=*steps {
                    let at = self.cells[from].iter().zip(&way).map(|(at, by)| at + step * by);
                    let Some(to) = self.cell(at.collect()) else { break };
                    attacked |= u32::from(to != from) << to;
                    if matches!(self.mark(to), Cell::Wall | Cell::Fixed(_)) {
                        break;
                    }
                }
            }
        }
        attacked
    }

    /// Each motion of the unrolled board that takes the board and its marks to themselves, as a map
    /// of the cells. Without `shifts`, it keeps every cell on the first copy.
    pub fn symmetries(&self, shifts: bool) -> BTreeSet<Vec<usize>> {
        let has_walls =
            self.cells.len() < product(&self.sides).len() || self.holding(|c| c == Cell::Wall) != 0;
        let around = if has_walls { Cell::Wall } else { Cell::Hole };
        let is_loose =
            |cell| self.is_hexagonal && self.shape == Shape::Plane && self.mark(cell) == around;
        let firm = Vec::from_iter((0..self.cells.len()).filter(|&cell| !is_loose(cell)));
        let mut maps = BTreeSet::from([Vec::from_iter(0..self.cells.len())]);
        let unrolled = product(&Vec::from_iter(self.sides.iter().map(|side| 3 * side)));
        let offsets = product(&Vec::from_iter(
            self.sides.iter().map(|_| if self.sides.len() > 2 { 3 } else { 17 }),
        ));
        let axes = 0..self.sides.len();
        let unit = |axis| At::from_iter(axes.clone().map(|other| i32::from(other == axis)));
        let units = Vec::from_iter(axes.clone().map(|axis| turned(&unit(axis), self.is_hexagonal)));
        for turn in 0..units[0].len() {
            let along = |at: &At, axis: usize| {
                at.iter().zip(&units).map(|(by, unit)| by * unit[turn][axis]).sum()
            };
            let linear = |at: &At| At::from_iter(axes.clone().map(|axis| along(at, axis)));
            let (images, copies) =
                (Vec::from_iter(self.cells.iter().map(linear)), std::cell::OnceCell::new());
            for offset in &offsets {
                let least = if self.sides.len() > 2 { 0 } else { 8 };
                let moved =
                    |at: &At| At::from_iter(at.iter().zip(offset).map(|(at, by)| at + by - least));
                let image = |cell: usize| {
                    let at = moved(&images[cell]);
                    if shifts {
                        self.cell(at)
                    } else {
                        self.cells.iter().position(|cell| *cell == at)
                    }
                };
                let keeps =
                    |&cell: &usize| image(cell).is_some_and(|to| self.mark(to) == self.mark(cell));
                if !firm.iter().all(keeps) {
                    continue;
                }
                let map = Vec::from_iter(
                    (0..self.cells.len()).map(|c| image(c).filter(|_| !is_loose(c)).unwrap_or(c)),
                );
                let is_well_defined = self.shape == Shape::Plane
                    || unrolled
                        .iter()
                        .zip(copies.get_or_init(|| Vec::from_iter(unrolled.iter().map(linear))))
                        .all(|(at, turned)| {
                            self.cell(at.clone())
                                .is_none_or(|cell| self.cell(moved(turned)) == Some(map[cell]))
                        });
                if is_well_defined && BTreeSet::from_iter(&map).len() == map.len() {
                    maps.insert(map);
                }
            }
        }
        maps
    }
}
