//! Following a route from any point of it, and saving the point reached.

use std::io::{self, Read, Write};

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::digits::Digits;
use super::kernel::{BAND, Kernel, LANES, fastest};
use super::matrix::{Matrix, Pool};
use super::meeting::meet;
use super::pass::{Context, Pass};
use super::route::{Action, Route, Trip, Wanted};
use super::rows::Stack;
use crate::sweep::{read_words, write_words};
use crate::{Budget, Result};

/// Raise this when routes, the order of words or the form of a saved matrix change. A saved snapshot
/// of another layout is passed over.
const LAYOUT: u64 = 1;

/// Programs are kept for later rows and primes up to this share of the memory.
const PROGRAM_SHARE: u64 = 16;

/// A count under way.
pub(super) struct Snapshot {
    pub digits: Digits,
    actions_done: usize,
    matrix: Matrix,
    kept: Option<Matrix>,
}

impl Snapshot {
    fn heading(digits: Digits) -> [u64; 5] {
        [LAYOUT, BAND as u64, LANES as u64, digits.bits.into(), digits.modulus.unwrap_or(0)]
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let progress = [self.actions_done as u64, self.kept.is_some().into()];
        write_words(out, Self::heading(self.digits).into_iter().chain(progress))?;
        [&self.matrix].into_iter().chain(&self.kept).try_for_each(|matrix| matrix.write(out))
    }
}

pub(super) struct Sweep<'a> {
    pub kernel: Kernel,
    stack: &'a Stack,
    wanted: Wanted,
    route: Route,
    pool: Pool,
    /// By the side, how far it is behind, and the kinds of all rows involved.
    passes: HashMap<(usize, usize, Vec<usize>), Pass>,
    program_bytes: u64,
}

impl<'a> Sweep<'a> {
    pub fn new(stack: &'a Stack, wanted: Wanted) -> Self {
        let (route, passes) = (Route::new(stack, wanted), HashMap::new());
        Self {
            kernel: fastest(),
            stack,
            wanted,
            route,
            pool: Pool::default(),
            passes,
            program_bytes: 0,
        }
    }

    pub fn start(&self, digits: Digits) -> Snapshot {
        Snapshot { digits, actions_done: 0, matrix: Matrix::start(&self.pool), kept: None }
    }

    /// The snapshot that [`Snapshot::write`] saved, if it is in one of `known` and fits in memory.
    pub fn resume(
        &self,
        from: &mut dyn Read,
        known: &[Digits],
        budget: &Budget,
    ) -> Option<Snapshot> {
        let numbers: [u64; 7] = read_words(from).ok()?;
        let digits = *known.iter().find(|&&digits| Snapshot::heading(digits) == numbers[..5])?;
        let matrix = Matrix::read(from, budget.memory(), &self.pool).ok()?;
        let room = budget.memory() - matrix.bytes();
        let kept = (numbers[6] != 0).then(|| Matrix::read(from, room, &self.pool));
        Some(Snapshot {
            digits,
            actions_done: numbers[5] as usize,
            matrix,
            kept: kept.transpose().ok()?,
        })
    }

    /// The numbers wanted; under a modulus, numbers with the same remainders. `pause` is shown each
    /// snapshot on the way.
    pub fn finish(
        &mut self,
        mut snapshot: Snapshot,
        pause: &dyn Fn(&Snapshot) -> Result<()>,
        budget: &Budget,
    ) -> Result<Vec<BigUint>> {
        let (digits, limit) = (snapshot.digits, self.wanted.limit());
        let context = Context {
            kernel: self.kernel,
            digits,
            limit,
            pool: &self.pool,
            scratch: Default::default(),
        };
        // Exact numbers grow steadily, and so does the work of a pass.
        let power = 1 + i32::from(digits.modulus.is_none()) + i32::from(limit.is_some());
        let share =
            |actions: usize| (actions as f64 / (self.route.actions.len() + 1) as f64).powi(power);
        while let Some(&action) = self.route.actions.get(snapshot.actions_done) {
            let next = match action {
                Action::Restart => Matrix::start(&self.pool),
                Action::Pass(trip) | Action::Branch(trip) => {
                    if self.program_bytes > budget.memory() / PROGRAM_SHARE {
                        self.passes.clear();
                        self.program_bytes = 0;
                    }
                    let pass = self.passes.entry(key(self.stack, trip)).or_insert_with(|| {
                        let pass = Pass::new(self.stack, trip, budget);
                        self.program_bytes += pass.bytes() as u64;
                        pass
                    });
                    let held = self.program_bytes + snapshot.kept.as_ref().map_or(0, Matrix::bytes);
                    let stage = budget
                        .stage(share(snapshot.actions_done), share(snapshot.actions_done + 1));
                    pass.run(
                        &snapshot.matrix,
                        matches!(action, Action::Branch(_)),
                        &context,
                        &stage.less(held),
                    )?
                }
            };
            let before = std::mem::replace(&mut snapshot.matrix, next);
            if !matches!(action, Action::Pass(_)) {
                snapshot.kept = Some(before);
            }
            snapshot.actions_done += 1;
            pause(&snapshot)?;
        }
        let Snapshot { matrix, kept, .. } = snapshot;
        let row = &self.stack.kinds[self.stack.paths[0][self.route.meeting]];
        let stage = budget.stage(share(self.route.actions.len()), 1.0);
        let numbers = meet(&matrix, kept.as_ref(), row, self.wanted, digits.bits, &stage);
        [matrix].into_iter().chain(kept).for_each(|matrix| matrix.release(&self.pool));
        numbers
    }
}

fn key(stack: &Stack, Trip { path, side, at, rows }: Trip) -> (usize, usize, Vec<usize>) {
    let kinds = (at[side]..=at[side] + rows).chain([at[1 - side]]);
    (side, at[1 - side] - at[side], kinds.map(|row| stack.paths[path][row]).collect())
}
