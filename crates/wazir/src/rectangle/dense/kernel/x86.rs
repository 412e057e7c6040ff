//! The registers of AVX2 and AVX-512. Their safe twin is the [`Vector`] for `u64`.
//!
//! The two types are private, and only the functions that [`kernels`] hands out use them. It does
//! that once the processor has shown that it has the instructions, which all code here relies on.
//! Loads and stores go unchecked, which halves the instructions: [`run`] first makes sure that the
//! slots reach as far as the furthest operand.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::loops::{Vector, run};
use super::{Kernel, LANES, Line, Operation};

pub(super) fn kernels() -> impl Iterator<Item = Kernel> {
    #[target_feature(enable = "avx2")]
    fn avx2(slots: &mut [Line], work: Operation) {
        run::<Avx2>(slots, work);
    }
    #[target_feature(enable = "avx2,avx512f")]
    fn avx512(slots: &mut [Line], work: Operation) {
        run::<Avx512>(slots, work);
    }
    let has_avx2 = is_x86_feature_detected!("avx2");
    // SAFETY: each is handed out only where its instructions were detected.
    let all: [(bool, Kernel); 2] = [
        (has_avx2, |slots, work| unsafe { avx2(slots, work) }),
        (has_avx2 && is_x86_feature_detected!("avx512f"), |slots, work| unsafe {
            avx512(slots, work)
        }),
    ];
    all.into_iter().filter_map(|(is_there, kernel)| is_there.then_some(kernel))
}

macro_rules! register {
    ($name:ident, $register:ty, $zero:ident, $add:ident) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        struct $name($register);

        // SAFETY: a line is aligned for registers, and any bits are valid in both; for the rest,
        // see the top.
        impl Vector for $name {
            const PER_LINE: usize = size_of::<Line>() / size_of::<Self>();

            #[inline(always)]
            fn zero() -> Self {
                Self(unsafe { $zero() })
            }

            #[inline(always)]
            fn load(slots: &[Line], offset: u32, register: usize) -> Self {
                let lanes = slots.as_ptr().cast::<u64>();
                unsafe { lanes.add(offset as usize).cast::<Self>().add(register).read() }
            }

            #[inline(always)]
            fn store(self, slots: &mut [Line], offset: u32, register: usize) {
                let lanes = slots.as_mut_ptr().cast::<u64>();
                unsafe { lanes.add(offset as usize).cast::<Self>().add(register).write(self) }
            }

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self(unsafe { $add(self.0, other.0) })
            }

            #[inline(always)]
            fn transpose(from: [&Line; LANES], to: &mut [Line; LANES]) {
                transpose(from, to);
            }
        }
    };
}

register!(Avx2, __m256i, _mm256_setzero_si256, _mm256_add_epi64);
register!(Avx512, __m512i, _mm512_setzero_si512, _mm512_add_epi64);

/// As four squares of four by four, in AVX2. Only the two registers call it.
#[inline(always)]
fn transpose(from: [&Line; LANES], to: &mut [Line; LANES]) {
    let to = unsafe { transmute::<&mut [Line; LANES], &mut [[__m256i; 2]; LANES]>(to) };
    let from = unsafe { transmute::<[&Line; LANES], [&[__m256i; 2]; LANES]>(from) };
    for (register, to) in to.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        for (half, [a, b, c, d]) in from.as_chunks().0.iter().enumerate() {
            let (a, b, c, d) = (a[register], b[register], c[register], d[register]);
            unsafe {
                let even = (_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d));
                let odd = (_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d));
                to[0][half] = _mm256_permute2x128_si256::<0x20>(even.0, even.1);
                to[1][half] = _mm256_permute2x128_si256::<0x20>(odd.0, odd.1);
                to[2][half] = _mm256_permute2x128_si256::<0x31>(even.0, even.1);
                to[3][half] = _mm256_permute2x128_si256::<0x31>(odd.0, odd.1);
            }
        }
    }
}
