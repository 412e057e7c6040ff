//! One trip through the matrix: each strip of eight columns is read into cache, put through a
//! program, and written back transposed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use super::digits::Digits;
use super::kernel::{BAND, Block, Kernel, LANES, Line, Operation};
use super::matrix::{BLOCK_BYTES, BlockRow, Matrix, Pool, Term};
use super::program::{Place, Program, View};
use super::route::Trip;
use super::rows::Stack;
use super::words::{Band, Frontier, bands};
use super::writer::Advance;
use crate::job::locked;
use crate::{Budget, Error, Result};

type Blocks = Vec<Option<Box<Block>>>;

/// The programs for one trip. They serve any trip over rows of the same kinds.
pub(super) struct Pass {
    /// The words of the side that moves, before it does.
    moving: Vec<Band>,
    /// The words of the other side. Each band of them is a job.
    waiting: Vec<Band>,
    /// By the class of the waiting words.
    programs: BTreeMap<u64, Program>,
    advances: usize,
}

/// What stays the same through a count.
pub(super) struct Context<'a> {
    pub kernel: Kernel,
    pub digits: Digits,
    /// Where placements are told apart by size, the largest that matters.
    pub limit: Option<usize>,
    pub pool: &'a Pool,
    pub scratch: Mutex<Vec<Scratch>>,
}

/// One thread's memory for a strip.
#[derive(Default)]
pub(super) struct Scratch {
    slots: Vec<Line>,
    carries: [Vec<[u32; LANES]>; 2],
}

impl Pass {
    pub fn new(stack: &Stack, Trip { path, side, at, rows }: Trip, budget: &Budget) -> Self {
        let row = |index: usize| &stack.kinds[stack.paths[path][index]];
        let cut = |at: [usize; 2]| Frontier {
            rows: at.map(row),
            ahead: (at[0] != at[1]).then_some(usize::from(at[1] > at[0])),
        };
        let mut after = at;
        after[side] += rows;
        let [moving, moved] = [at, after].map(|at| bands(row(at[side]), side));
        let waiting = bands(row(at[1 - side]), 1 - side);
        let advances = Vec::from_iter((at[side]..after[side]).map(|from| Advance {
            from: row(from),
            to: row(from + 1),
            catches_up: from < at[1 - side],
        }));
        let views =
            [&View { cut: cut(at), bands: &moving }, &View { cut: cut(after), bands: &moved }];
        let classes = BTreeSet::from_iter(waiting.iter().map(|band| band.class));
        let write = |class| (class, Program::new(side, class, views, &advances));
        let programs = budget.map(Vec::from_iter(classes), write).into_iter().collect();
        Self { moving, waiting, programs, advances: rows }
    }

    pub fn bytes(&self) -> usize {
        let words = 16 * BAND * (self.moving.len() + self.waiting.len());
        words + self.programs.values().map(Program::bytes).sum::<usize>()
    }

    /// The matrix after the trip. Unless `keeps`, `matrix` is left without its blocks.
    pub fn run(
        &self,
        matrix: &Matrix,
        keeps: bool,
        on: &Context,
        budget: &Budget,
    ) -> Result<Matrix> {
        let mut terms = self.terms(matrix, on);
        let planes = terms.last().map_or(0, |term| term.planes.end);
        self.require_room(matrix, planes, keeps, budget)?;
        let done = budget.each(self.waiting.len(), |band| {
            let job = ColumnBand { pass: self, band, before: matrix, terms: &terms, on };
            job.run(planes, keeps, budget)
        })?;
        if self.advances > 0 && on.digits.modulus.is_none() {
            for term in &mut terms {
                let seen = |plane: usize| done.iter().fold(0, |all, (_, seen)| all | seen[plane]);
                let digits = term.planes.clone().map(seen).zip(0..);
                let lengths = digits.filter_map(|(seen, digit): (u64, u64)| {
                    Some(u64::from(seen.checked_ilog2()?) + 2 + digit * u64::from(on.digits.bits))
                });
                term.length = lengths.max().unwrap_or(0);
            }
        }
        Ok(Matrix {
            block_rows: done.into_iter().map(|(block_row, _)| block_row.into()).collect(),
            terms,
        })
    }

    /// The terms after the trip, with the lengths of the entries that go into them.
    fn terms(&self, matrix: &Matrix, on: &Context) -> Vec<Term> {
        let weights = self.moving.iter().flat_map(|band| &band.weights);
        let heaviest = on.limit.and(weights.max().copied()).unwrap_or(0);
        let largest = matrix.terms.iter().rposition(|term| term.length > 0).unwrap_or(0);
        let mut planes = 0..0;
        let term = |size: usize| {
            let sources = &matrix.terms[size.saturating_sub(heaviest)..=size.min(largest)];
            let length = sources.iter().map(|term| term.length).max().unwrap_or(0);
            planes = planes.end..planes.end + on.digits.needed(length, self.advances);
            Term { planes: planes.clone(), length }
        };
        (0..=(largest + heaviest).min(on.limit.unwrap_or(0))).map(term).collect()
    }

    fn require_room(
        &self,
        old: &Matrix,
        planes: usize,
        keeps: bool,
        budget: &Budget,
    ) -> Result<()> {
        let programs = || self.waiting.iter().map(|band| &self.programs[&band.class]);
        let block_row = |program: &Program| (program.outputs.len() * planes) as u64 * BLOCK_BYTES;
        let job = |program: &Program| block_row(program) + 2 * 64 * program.slots as u64;
        let threads = budget.threads().min(self.waiting.len()) as u64;
        let (old, new) = (old.bytes(), programs().map(block_row).sum::<u64>());
        let held = if keeps { old + new } else { old.max(new) };
        let in_hand = threads * programs().map(job).max().unwrap_or(0);
        budget.require(held + in_hand, || "the dense sweep".into())
    }
}

/// One band of columns.
struct ColumnBand<'a> {
    pass: &'a Pass,
    band: usize,
    before: &'a Matrix,
    terms: &'a [Term],
    on: &'a Context<'a>,
}

impl ColumnBand<'_> {
    /// Its row of blocks of the next matrix, and for each plane the bits that are set anywhere in it.
    fn run(&self, planes: usize, keeps: bool, budget: &Budget) -> Result<(BlockRow, Vec<u64>)> {
        let columns = &self.pass.waiting[self.band];
        let program = &self.pass.programs[&columns.class];
        let mut inputs = Blocks::new();
        inputs.resize_with(program.inputs.len() * self.before.planes(), || None);
        self.trade(program, &mut inputs)?;
        let mut outputs = self.on.pool.take(program.outputs.len() * planes);
        let mut scratch = locked(&self.on.scratch).pop().unwrap_or_default();
        scratch.slots.resize(scratch.slots.len().max(program.slots), Line::default());

        let mut seen = vec![0; planes];
        for strip in 0..columns.words.len().div_ceil(LANES) {
            for (size, term) in self.terms.iter().enumerate() {
                for (digit, plane) in term.planes.clone().enumerate() {
                    budget.check()?;
                    self.read(program, &inputs, [strip, size, digit], &mut scratch.slots)?;
                    seen[plane] |= scratch.compute(program, self.on, digit == 0);
                    let blocks = outputs.iter_mut().skip(plane).step_by(planes).flatten();
                    for ((_, from), block) in program.outputs.iter().zip(blocks) {
                        (self.on.kernel)(
                            &mut scratch.slots,
                            Operation::Transpose { from, strip, block },
                        );
                    }
                }
            }
        }

        locked(&self.on.scratch).push(scratch);
        if keeps {
            self.trade(program, &mut inputs)?;
        }
        self.on.pool.give(inputs);
        let places = program.outputs.iter().map(|&(place, _)| place).collect();
        Ok((BlockRow { places, blocks: outputs }, seen))
    }

    /// Swaps `blocks` with this band's blocks of the matrix.
    fn trade(&self, program: &Program, blocks: &mut Blocks) -> Result<()> {
        let chunks = blocks.chunks_mut(self.before.planes());
        for (&Place { band, layer }, blocks) in program.inputs.iter().zip(chunks) {
            let mut block_row = locked(self.before.block_rows.get(band).ok_or_else(lost)?);
            let planes = block_row.find(Place { band: self.band, layer }).ok_or_else(lost)?;
            block_row.blocks[planes].swap_with_slice(blocks);
        }
        Ok(())
    }

    /// Fills the first slots with one digit of one term of one strip. A word of w pieces comes
    /// from the term w below.
    fn read(
        &self,
        program: &Program,
        inputs: &Blocks,
        [strip, size, digit]: [usize; 3],
        slots: &mut [Line],
    ) -> Result<()> {
        let plane = |weight: usize| {
            self.before.terms.get(size.checked_sub(weight)?)?.planes.clone().nth(digit)
        };
        let mut next = 1;
        for (place, blocks) in program.inputs.iter().zip(inputs.chunks(self.before.planes())) {
            let source = |weight| match plane(weight) {
                Some(plane) => blocks[plane].as_ref().map(|block| &block[strip]).ok_or_else(lost),
                None => Ok(&[Line([0; LANES]); BAND]),
            };
            let weights = &self.pass.moving[place.band].weights;
            let slots = &mut slots[next..next + weights.len()];
            next += weights.len();
            if self.on.limit.is_none() {
                slots.copy_from_slice(&source(0)?[..weights.len()]);
                continue;
            }
            for (word, (slot, &weight)) in slots.iter_mut().zip(weights).enumerate() {
                *slot = source(weight)?[word];
            }
        }
        Ok(())
    }
}

pub(super) fn lost() -> Error {
    Error::fault("the dense sweep lost a block")
}

impl Scratch {
    /// Runs the program on one digit. Gives the bits set in the results, for exact numbers.
    fn compute(&mut self, program: &Program, on: &Context, is_lowest: bool) -> u64 {
        let (mut seen, bits) = (0, on.digits.bits);
        for ((additions, results), carries) in program.steps.iter().zip(&mut self.carries) {
            (on.kernel)(&mut self.slots, Operation::Add(additions));
            if let Some(factor) = on.digits.factor() {
                (on.kernel)(&mut self.slots, Operation::Fold { results, bits, factor });
                continue;
            }
            if is_lowest {
                carries.clear();
                carries.resize(results.len(), [0; LANES]);
            }
            (on.kernel)(
                &mut self.slots,
                Operation::Carry { results, bits, carries, seen: &mut seen },
            );
        }
        seen
    }
}
