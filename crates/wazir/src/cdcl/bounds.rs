//! Sums of rows that the linear program suggests. Its duals are rounded to whole multipliers, and
//! all that follows from a sum is worked out in integers.

use super::rows::Row;
use super::trail::{Reason, Trail};
use crate::lp::{Point, Program, Sense};
use crate::model::Lists;
use crate::proof::{Inference, Literal};
use crate::{Budget, Result};

/// The multiplier of the goal, or of a row whose dual is 1 where there is no goal.
const SCALE: f64 = (1 << 16) as f64;
/// The weight that holds a column at its value.
const PINNED: f32 = 1e6;
const PASSES: usize = 12;

pub(super) struct Relaxation {
    program: Program,
    pub point: Point,
    /// The trail's row for each of the program's.
    rows: Vec<u32>,
    /// The row that a better placement satisfies, and its coefficients over the heaviest.
    goal: Option<u32>,
    weights: Vec<f32>,
    unit: f64,
}

/// What a sum of rows says under the values so far.
pub(super) struct Verdict {
    pub conflict: Option<Reason>,
    pub has_forced: bool,
    /// No placement with those values passes the degree of the goal by more.
    pub spare: Option<i64>,
}

impl Relaxation {
    /// Of the rows whose literals have one sign and small weights.
    pub fn new(trail: &Trail, goal: Option<u32>, budget: &Budget) -> Result<Self> {
        let (mut rows, mut lists, mut limits, mut are_lower) =
            (Vec::new(), Lists::default(), Vec::new(), Vec::new());
        for (Row { terms, degree, .. }, index) in
            trail.rows.iter().zip(0..).filter(|row| Some(row.1) != goal)
        {
            let Some(&(first, ..=64)) = terms.first() else { continue };
            let total: i64 = terms.iter().map(|term| term.1).sum();
            let limit = u32::try_from(if first.is_chosen() { *degree } else { total - degree });
            if let (Ok(limit), true) =
                (limit, terms.iter().all(|term| term.0.is_chosen() == first.is_chosen()))
            {
                lists.push(
                    terms
                        .iter()
                        .flat_map(|&(literal, times)| (0..times).map(move |_| literal.vertex())),
                );
                rows.push(index);
                limits.push(limit);
                are_lower.push(first.is_chosen());
            }
        }
        let (count, terms) =
            (trail.assigned.len(), goal.map_or(&[][..], |goal| &trail.rows[goal as usize].terms));
        let (mut weights, unit) =
            (vec![0.0; count], terms.first().map_or(1.0, |term| term.1 as f64));
        for &(literal, weight) in terms {
            weights[literal.vertex() as usize] =
                (weight as f64 / if literal.is_chosen() { unit } else { -unit }) as f32;
        }
        let mut point = Point { values: vec![0.0; count], duals: vec![0.0; rows.len()] };
        let columns = lists.transposed(count);
        let program = Program::new(Sense::Packing, (lists, columns), limits, &mut point, budget)?;
        Ok(Self {
            program: program.with_lower_rows(are_lower.into_iter()),
            point,
            rows,
            goal,
            weights,
            unit,
        })
    }

    /// The work of one [`Self::consult`].
    pub fn cost(&self) -> u64 {
        (2 * PASSES as u64 + 12) * self.program.cost() + 500
    }

    /// Takes some passes, and assigns what the sum of the rows then forces.
    pub fn consult(&mut self, trail: &mut Trail, budget: &Budget) -> Verdict {
        let weight = |v: u32, _| {
            self.weights[v as usize] + PINNED * f32::from(trail.value(Literal::new(v, true)))
        };
        self.program.improve(&mut self.point, None, PASSES, weight, budget);
        let scale = |dual: f32| (f64::from(dual.min(1e4)) * self.unit * SCALE) as i128;
        let duals = self.point.duals.iter().map(|&dual| scale(dual)).zip(self.rows.iter().copied());
        let terms = Vec::from_iter(
            duals.chain(self.goal.map(|goal| (SCALE as i128, goal))).filter(|term| term.0 > 0),
        );

        let (mut coefficients, mut degree) = (vec![0i128; self.weights.len()], 0);
        for &(times, row) in &terms {
            degree += times * i128::from(trail.rows[row as usize].degree);
            for &(literal, weight) in &trail.rows[row as usize].terms {
                let by = times * i128::from(weight);
                coefficients[literal.vertex() as usize] +=
                    if literal.is_chosen() { by } else { -by };
                degree -= if literal.is_chosen() { 0 } else { by };
            }
        }
        let mut sum =
            Vec::from_iter((0..).zip(coefficients).filter(|term| term.1 != 0).map(|(v, by)| {
                degree -= by.min(0);
                (Literal::new(v, by > 0), by.abs())
            }));
        let slack =
            sum.iter().filter(|term| trail.value(term.0) >= 0).map(|term| term.1).sum::<i128>()
                - degree;
        let spare =
            self.goal.map(|_| slack.div_euclid(SCALE as i128).clamp(-1, i64::MAX.into()) as i64);
        let is_forced =
            |&&(literal, weight): &&(Literal, i128)| weight > slack && trail.value(literal) == 0;
        let forced = Vec::from_iter(sum.iter().filter(is_forced).map(|term| term.0));
        if slack >= 0 && forced.is_empty() {
            return Verdict { conflict: None, has_forced: false, spare };
        }

        sum.sort_unstable_by_key(|&(literal, weight)| (-weight, literal));
        let cited = Vec::from_iter(
            terms.iter().map(|&(times, row)| (times as u128, trail.rows[row as usize].id)),
        );
        let (id, reason) =
            (trail.note(|| Inference::Sum(cited)), Reason::Sum(trail.sums.len() as u32));
        trail.sums.push((Row { terms: sum, degree, id }, trail.level()));
        forced.into_iter().filter(|_| slack >= 0).for_each(|literal| trail.assign(literal, reason));
        if self.goal.is_none() && slack < 0 {
            // The duals of rows that can't be met grow without end, and say nothing of other cases.
            self.point.duals.iter_mut().for_each(|dual| *dual *= 0.5);
        }
        Verdict { conflict: (slack < 0).then_some(reason), has_forced: slack >= 0, spare }
    }
}
