//! The placements of the most or the fewest pieces on a strip.
//!
//! Each state has a best score for the rows that remain: its pieces, or minus them. Suppose that
//! p more rows add a fixed gain to each score, and that wherever two arcs compete on the way, the
//! one that is ahead gains no less. Then the same arcs win in every later round of p rows, and the
//! best placements are the paths along those arcs.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::layers::Layer;
use super::recurrence::{Cycle, Phase, numbers};
use super::transfer::Transfer;
use crate::algebra::Rational;
use crate::rectangle::saving::Saving;
use crate::sweep::Counts;
use crate::{Budget, Error, Result};

/// The most rows in which the scores may begin to repeat.
const LONGEST: usize = 1 << 14;

/// A best score and its gain in each round; `None` where there is no placement.
type Score = Option<(i64, i64)>;

/// The number of pieces in the best placements, for each number of rows.
pub(crate) struct Optima {
    /// The last `period` of them stand for all later ones, by their gains.
    scores: Vec<Score>,
    pub period: usize,
}

impl Optima {
    pub fn start(&self) -> usize {
        self.scores.len() - self.period
    }

    pub fn at(&self, rows: &BigUint) -> Option<BigUint> {
        let start = rows.to_usize().map_or(self.start(), |rows| rows.min(self.start()));
        let (rounds, phase) = (rows - start).div_rem(&self.period.into());
        let (score, gain) = self.scores[start + phase.to_usize()?]?;
        Some((BigInt::from(rounds) * gain + score).into_parts().1)
    }
}

/// A strip as it grows, a row at a time.
#[derive(Clone)]
struct Growth<'a> {
    transfer: &'a Transfer,
    /// 1 for the most pieces, and −1 for the fewest.
    sign: i64,
    scores: Vec<Score>,
    /// Whether every winner so far gains as much as those that it has beaten.
    is_settled: bool,
}

impl Growth<'_> {
    fn score(sign: i64, counts: &Counts) -> Score {
        Some((sign * counts.size.to_i64().filter(|_| !counts.is_zero())?, 0))
    }

    fn wins(&mut self, score: Score, best: Score) -> bool {
        let Some((own, best)) = score.zip(best) else { return false };
        self.is_settled &= if own.0 == best.0 { own.1 == best.1 } else { own.1 <= best.1 };
        own.0 == best.0
    }

    /// The best score of the whole strip. Then it grows, and the phase has the winners alone.
    fn grow(&mut self) -> (Score, Phase) {
        let (Transfer { head, row, .. }, sign) = (self.transfer, self.sign);
        let whole = |(head, score): (&Counts, &Score)| {
            Self::score(sign, head).zip(*score).map(|(head, (score, gain))| (head.0 + score, gain))
        };
        let wholes: Vec<Score> = head.iter().zip(&self.scores).map(whole).collect();
        let best = wholes.iter().copied().max().flatten();
        let winner = |(head, whole): (&Counts, Score)| match self.wins(whole, best) {
            true => head.term(0).into(),
            false => BigInt::ZERO,
        };
        let (head, mut row) = (head.iter().zip(wholes).map(winner).collect(), row.clone());
        for Layer { weight, arcs } in row.iter_mut().rev() {
            let after = std::mem::take(&mut self.scores);
            for arcs in arcs {
                let placed =
                    after[arcs[1] as usize].map(|(s, gain)| (s + sign * *weight as i64, gain));
                let both = [after[arcs[0] as usize], placed];
                let best = both[0].max(both[1]);
                *arcs = [0, 1].map(|arc| if self.wins(both[arc], best) { arcs[arc] } else { 0 });
                self.scores.push(best);
            }
        }
        (best, Phase { head, row })
    }

    /// The next `period` rows, if they are proved to repeat for ever.
    fn round(&self, period: usize, budget: &Budget) -> Result<Option<Vec<(Score, Phase)>>> {
        let (mut later, mut proof) = (self.clone(), Self { is_settled: true, ..self.clone() });
        for _ in 0..period {
            budget.check()?;
            later.grow();
        }
        for (now, then) in proof.scores.iter_mut().zip(&mut later.scores) {
            match (now, then) {
                (Some(now), Some(then)) => (now.1, then.1) = (then.0 - now.0, then.0 - now.0),
                (None, None) => {}
                _ => return Ok(None),
            }
        }
        let arcs = self.transfer.row.iter().map(|layer| layer.arcs.len()).sum::<usize>();
        let bytes = period * (8 * arcs + 40 * self.scores.len());
        budget.require(bytes as u64, || "the rows that repeat".into())?;
        let rows =
            (0..period).map(|_| budget.check().map(|()| proof.grow())).collect::<Result<_>>()?;
        Ok((proof.is_settled && proof.scores == later.scores).then_some(rows))
    }
}

impl Transfer {
    /// The series of the number of best placements, and their pieces.
    pub(super) fn extremes(
        &self,
        sign: i64,
        saving: &Saving,
        budget: &Budget,
    ) -> Result<(Rational, Optima)> {
        let scores = self.tail.iter().map(|tail| Growth::score(sign, tail)).collect();
        let mut growth = Growth { transfer: self, sign, scores, is_settled: true };
        let (mut tail, mut latest) = (numbers(&self.tail), vec![0; self.tail.len()]);
        let (mut terms, mut scores, mut digests) = (Vec::new(), Vec::new(), Vec::new());
        for rows in 1..=LONGEST {
            budget.check()?;
            let (score, phase) = growth.grow();
            terms.push(phase.advance(&mut tail, budget)?);
            scores.push(score);
            digests.push(digest(&growth.scores, &mut latest));
            let recent = &digests[rows / 2..];
            let repeats =
                |&period: &usize| recent.iter().zip(&recent[period..]).all(|(a, b)| a == b);
            if rows >= 8
                && rows.is_power_of_two()
                && let Some(period) = (1..=rows / 4).find(repeats)
                && let Some(round) = growth.round(period, budget)?
            {
                let (last, phases): (Vec<_>, _) = round.into_iter().unzip();
                scores.extend(last);
                let series = Cycle { phases, tail }.pruned().series(saving, budget)?;
                return Ok((series.after(&terms, budget)?, Optima { scores, period }));
            }
        }
        Err(Error::limit(format!("the best placements don't repeat within {LONGEST} rows")))
    }
}

/// A hash of how far each score has moved from its `latest`. It only suggests a period.
fn digest(scores: &[Score], latest: &mut [i64]) -> u64 {
    scores.iter().zip(latest).fold(0, |hash: u64, (score, latest)| {
        let change = score.map_or(i64::MIN, |(score, _)| score - std::mem::replace(latest, score));
        (hash.rotate_left(23) ^ change as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

impl Cycle {
    /// Without the states that no head leads to, which would only lengthen the recurrence.
    fn pruned(mut self) -> Self {
        let (phases, states) = (self.phases.len(), self.tail.len());
        let in_head = |phase: &Phase| Vec::from_iter(phase.head.iter().map(|ways| !ways.is_zero()));
        let (mut needed, mut known): (Vec<_>, _) =
            (self.phases.iter().map(in_head).collect(), Vec::new());
        while needed != known {
            known.clone_from(&needed);
            for (index, Phase { row, .. }) in self.phases.iter().enumerate().rev() {
                let mut reached = needed[(index + 1) % phases].clone();
                for (place, layer) in row.iter().enumerate() {
                    let mut next =
                        vec![false; row.get(place + 1).map_or(states, |next| next.arcs.len())];
                    let arcs = layer.arcs.iter().zip(reached).filter(|(_, is_reached)| *is_reached);
                    arcs.flat_map(|(arcs, _)| arcs).for_each(|&state| next[state as usize] = true);
                    reached = next;
                }
                needed[index].iter_mut().zip(reached).for_each(|(needed, more)| *needed |= more);
            }
        }
        for (index, phase) in self.phases.iter_mut().enumerate() {
            let arcs = phase.row.iter_mut().take(1).flat_map(|first| &mut first.arcs);
            let unneeded = arcs.zip(&needed[(index + 1) % phases]).filter(|(_, needed)| !**needed);
            unneeded.for_each(|(arcs, _)| *arcs = [0, 0]);
        }
        let unneeded = self.tail.iter_mut().zip(&needed[0]).filter(|(_, needed)| !**needed);
        unneeded.for_each(|(ways, _)| ways.set_zero());
        self
    }
}
