//! The working state of a job that runs several loops in turn: which loop, and its lists of integers.
//!
//! Each list is saved after its length, and each integer as twice its magnitude, plus 1 if negative.

use std::cell::RefCell;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{Signed, ToPrimitive};

use crate::Result;
use crate::job::Attempt;

pub(crate) struct Saving<'a> {
    attempt: &'a Attempt<'a>,
    saved: RefCell<Option<(usize, Vec<BigUint>)>>,
}

impl<'a> Saving<'a> {
    pub fn new(attempt: &'a Attempt<'a>) -> Self {
        Self { attempt, saved: attempt.saved().into() }
    }

    /// The lists that an earlier run saved, if it stopped in loop `stage`. They are given only once.
    pub fn resume<const N: usize>(&self, stage: usize) -> Option<[Vec<BigInt>; N]> {
        let mut numbers = self.saved.borrow_mut().take_if(|saved| saved.0 == stage)?.1.into_iter();
        let signed = |number: BigUint| {
            BigInt::from_biguint(if number.bit(0) { Sign::Minus } else { Sign::Plus }, number >> 1)
        };
        let lists = std::iter::from_fn(|| {
            let length = numbers.next()?.to_usize()?;
            Some(Vec::from_iter(numbers.by_ref().take(length).map(signed)))
        });
        Vec::from_iter(lists).try_into().ok()
    }

    /// As [`Attempt::pause`]. Call it after a step that failed too, so that a stop saves the steps
    /// before that one.
    pub fn pause<const N: usize>(
        &self,
        stage: usize,
        lists: impl Fn() -> [Vec<BigInt>; N],
    ) -> Result<()> {
        let unsigned =
            |number: BigInt| (number.magnitude() << 1u8) + u8::from(number.is_negative());
        let with_length = |list: Vec<BigInt>| {
            [list.len().into()].into_iter().chain(list.into_iter().map(unsigned))
        };
        self.attempt.pause(stage, || lists().into_iter().flat_map(with_length).collect())
    }
}

#[cfg(test)]
mod tests {
    use crate::count::tests::{Values, count_by, total};
    use crate::count::{Pieces, Query};
    use crate::geometry::Symmetry;
    use crate::job::{Cut, Cutting};
    use crate::rectangle::{riders, strip};
    use crate::{Board, Budget, Domination, Problem};

    #[test]
    fn strips_and_flats_resume_from_every_point() {
        let on = |rows, cols, piece: &str| {
            Query::new(Problem::new(Board::new(rows, cols), piece.parse().unwrap()))
        };
        let (three, budget) = (Pieces::Exactly(3u32.into()), &Budget::default().with_threads(1));
        let queries = [
            on(5, 100, "K").dominating(Domination::default()),
            on(8, 100, "W"),
            on(3, 1000, "W").modulo(101u32.into()),
            on(3, 1000, "W").modulo(1u32.into()),
            on(4, 301, "K").with_pieces(Pieces::Most).modulo(6u32.into()),
            on(3, 90, "W").with_pieces(Pieces::Fewest).maximal(),
            on(3, 500, "K").with_pieces(three.clone()),
            on(500, 500, "Q").with_pieces(three),
        ];
        for query in queries {
            let task = query.task(query.modulus.clone()).unwrap().unwrap();
            let offers = [strip::offer, riders::offer].into_iter();
            let mut jobs =
                offers.flat_map(|ask| ask(&query, Symmetry::IDENTITY, &task, budget).unwrap());
            let job = jobs.next().unwrap();
            let Ok(Cut::Round(round)) = job.work.cut(&Cutting::first(1, false, budget)) else {
                panic!("{query:?} has no round");
            };
            let journal = Values::stopping();
            let stops =
                (0..500).take_while(|_| (round.run)(&[0], &journal, budget).is_err()).count();
            assert!((3..500).contains(&stops), "{stops} stops: {query:?}");
            let resumed = total(&round, journal.into_values(), &task).ok();
            assert_eq!(resumed, count_by(&job, &task, false, 0.0), "{query:?}");
        }
    }
}
