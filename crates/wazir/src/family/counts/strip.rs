//! A strip's formula, from the recurrences of its transfer matrices.
//!
//! There is one for each symmetry that a count up to symmetry needs (Burnside), and for each residue
//! of the length that the matrix tells apart. Boards too short for a matrix are counted singly.

use num_bigint::BigUint;
use num_integer::Integer;

use super::refusal::admit;
use super::{Offer, single};
use crate::algebra::{Rational, Regularity};
use crate::count::{Method, Query};
use crate::family::{Base, Formula, Sizes};
use crate::geometry::Symmetry;
use crate::query::Task;
use crate::rectangle::strip::{Law, Strip};
use crate::{Budget, Error, Result};

struct Strips {
    query: Query,
    base: Sizes,
    task: Task,
    /// For the placements that a symmetry fixes, with the symmetries like it. The identity is first.
    folds: Vec<(Strip, u32)>,
    /// The first length that the matrices give.
    start: u64,
}

pub(super) fn offer(sizes: &Sizes, query: &Query, budget: &Budget) -> Result<Option<Offer>> {
    let (is_upright, width) = match sizes.base() {
        Base::Rows(width @ 1..) => (false, width),
        Base::Cols(width @ 1..) => (true, width),
        _ => return Ok(None),
    };
    if !query.board.can_stretch() || query.has_unusual_classes() {
        return Ok(None);
    }
    let base = Sizes::from(sizes.base());
    let endless = query.resized(base.size(0, u64::MAX));
    let task = endless.task(None)?.ok_or_else(|| Error::limit("the pieces are too many"))?;
    let fold = |(fold, weight)| Ok((Strip::new(query, fold, is_upright, width)?, weight));
    let group = if query.distinct { endless.turns() } else { vec![Symmetry::IDENTITY] };
    let folds = Symmetry::classes(&group).into_iter().map(fold);
    let folds: Vec<(Strip, u32)> = folds.collect::<Result<_>>()?;
    let (mut seconds, mut bytes) = (0.0, 0.0f64);
    // The square board has more symmetries than the others.
    let mut start = if query.distinct { width + 1 } else { 0 };
    for (strip, _) in &folds {
        let price = strip.price(&task, None, budget)?;
        (seconds, bytes) = (seconds + price.seconds * strip.step() as f64, bytes.max(price.bytes));
        start = start.max(strip.shortest());
    }
    let (strips, sizes) =
        (Strips { query: query.clone(), base, task, folds, start }, sizes.clone());
    if let Some(pieces) =
        strips.task.only.filter(|&pieces| pieces <= strips.folds[0].0.most_pieces())
    {
        let fit = Regularity { start, period: strips.folds[0].0.step(), degree: pieces }.price(1);
        (seconds, bytes) = (seconds + fit.0, bytes.max(fit.1));
    }
    let prove = Box::new(move |patience, budget: &Budget| {
        let (series, scale) =
            (strips.series(budget)?, sizes.sides[0].scale.max(sizes.sides[1].scale));
        if scale > 1 {
            admit(series.section_price(scale as usize), 0.0, patience, budget)?;
        }
        sizes.substitute(&Formula::rational(series, budget)?, budget)
    });
    Ok(Some(Offer { method: Method::LinearRecurrence, seconds, bytes, prove }))
}

impl Strips {
    fn series(&self, budget: &Budget) -> Result<Rational> {
        let (mut sum, mut unfolded) = (Rational::finite(Vec::new()), Vec::new());
        for (index, (strip, weight)) in self.folds.iter().enumerate() {
            let (step, budget) = (strip.step() as usize, budget.nth_stage(index, self.folds.len()));
            let mut own = Rational::finite(Vec::new());
            let law = |residue| {
                strip.law(self.start + residue as u64, &self.task, &budget.nth_stage(residue, step))
            };
            let laws = (0..step).map(law).collect::<Result<Vec<_>>>()?;
            for (residue, law) in laws.iter().enumerate() {
                let series = self.counted(law, [step, residue], &unfolded, &budget)?;
                own = own.plus(&series.spread(step, residue).times(*weight), &budget)?;
                // Many residues share their poles, which would pile up.
                own = if step > 2 { own.in_lowest_terms(&budget)? } else { own };
            }
            sum = sum.plus(&own, &budget)?;
            unfolded = if index == 0 { laws } else { unfolded };
        }
        let symmetries = self.folds.iter().map(|&(_, weight)| weight as usize).sum();
        let mean =
            sum.over(symmetries).ok_or_else(|| Error::fault("the classes are no whole number"))?;
        let quiet = budget.stage(1.0, 1.0);
        let short = (0..self.start).map(|n| single(&self.query, self.base.size(0, n), &quiet));
        mean.after(&short.collect::<Result<Vec<_>>>()?, budget)
    }

    /// What `law` adds to the count. Its term t is for `step`·t + `residue` rows past the start.
    ///
    /// The best placements that a symmetry fixes count only if they are as good as the best of all,
    /// which the `unfolded` laws tell. On each residue class both optima end up linear, and one is
    /// never better than the other. So from its second term on they always agree, or never.
    fn counted(
        &self,
        law: &Law,
        [step, residue]: [usize; 2],
        unfolded: &[Law],
        budget: &Budget,
    ) -> Result<Rational> {
        let nothing = Rational::finite(Vec::new());
        let series = law.series.get(self.task.only.unwrap_or(0)).unwrap_or(&nothing);
        let best = Vec::from_iter(unfolded.iter().filter_map(|law| law.optima.as_ref()));
        let Some(own) = law.optima.as_ref().filter(|_| !best.is_empty()) else {
            return Ok(series.clone());
        };
        let period =
            best.iter().fold(own.period, |period, of| period.lcm(&(of.period * best.len())));
        let start = best.iter().fold(own.start(), |start, of| start.max(of.start() * best.len()));
        let is_best = |t: usize| {
            let (repeats, residue) = (step * t + residue).div_rem(&best.len());
            own.at(&t.into()) == best[residue].at(&BigUint::from(repeats))
        };
        series.masked([start + period, period], is_best, budget)
    }
}
