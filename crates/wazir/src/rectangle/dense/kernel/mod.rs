//! The inner loops, on lines of eight numbers, for the best instructions that the processor has.

mod loops;
pub(super) mod shapes;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) const LANES: usize = 8;

/// The side of a block.
pub(super) const BAND: usize = 64;

/// One cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(super) struct Line(pub [u64; LANES]);

/// A square of the matrix: for each eight of its columns, a line for each row.
pub(super) type Block = [[Line; BAND]; BAND / LANES];

/// Operations of one shape. Each has as operands the slots of its inputs, then of its outputs.
#[derive(Debug)]
pub(super) struct Batch {
    pub shape: usize,
    pub operations: usize,
}

/// Batches in the form that the loops want. The fields are private, since `x86` relies on them.
pub(super) struct Additions {
    batches: Vec<Batch>,
    /// For each operand, how many lanes come before its slot.
    offsets: Vec<u32>,
    /// Every operand is a slot below this.
    slots: usize,
}

impl Additions {
    pub fn new(batches: Vec<Batch>, mut operands: Vec<u32>) -> Self {
        let slots = operands.iter().max().map_or(0, |&last| last as usize + 1);
        operands.iter_mut().for_each(|operand| *operand *= LANES as u32);
        Self { batches, offsets: operands, slots }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.batches[..]) + size_of_val(&self.offsets[..])
    }
}

/// Something to do to the slots of a strip.
pub(super) enum Operation<'a> {
    Add(&'a Additions),
    /// Keep the low `bits` of each result, and add what was above them times `factor`.
    Fold {
        results: &'a [u32],
        bits: u32,
        factor: u32,
    },
    /// Keep the low `bits` of each result, and trade what was above them for the carry from the
    /// digit below. `seen` gets the bits that are set in any result.
    Carry {
        results: &'a [u32],
        bits: u32,
        carries: &'a mut [[u32; LANES]],
        seen: &'a mut u64,
    },
    /// Write the lanes of the slots `from` as the rows of `block` from `strip` × 8 on.
    Transpose {
        from: &'a [u32; BAND],
        strip: usize,
        block: &'a mut Block,
    },
}

pub(super) type Kernel = fn(&mut [Line], Operation);

/// The kernels that this processor can run, from the portable one to the fastest.
pub(super) fn kernels() -> impl Iterator<Item = Kernel> {
    let portable = std::iter::once::<Kernel>(loops::run::<u64>);
    #[cfg(target_arch = "x86_64")]
    let portable = portable.chain(x86::kernels());
    portable
}

pub(super) fn fastest() -> Kernel {
    kernels().last().unwrap_or(loops::run::<u64>)
}

/// The sum of the products. A strip of a block has 2⁹ digits below 2⁵⁷, so it can't overflow.
pub(super) fn dot(a: &[Line], b: &[Line]) -> u128 {
    let pairs = a.iter().zip(b).flat_map(|(a, b)| a.0.iter().zip(&b.0));
    pairs.fold(0u128, |sum, (&a, &b)| sum.wrapping_add(u128::from(a) * u128::from(b)))
}
