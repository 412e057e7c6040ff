//! Good placements by local search, in several walks side by side.
//!
//! The free walk goes on from whatever is best. A symmetric walk moves whole orbits, so its board
//! is a half or a quarter as large, and the best placements are often symmetric or nearly so. A
//! periodic walk starts from a pattern that is thin on the plane, and mends the edges. A diving
//! walk starts from the linear program, which on a board with holes knows more than any pattern.

use rand::{Rng as _, SeedableRng};

use super::walk::Walk;
use crate::model::{Indexed, Lists};
use crate::optimise::matching::indices_where;
use crate::optimise::method::{Findings, Relaxation, Rng, Round, Started, Tighten};
use crate::{Budget, Result};

const SYMMETRIC_WALKS: usize = 7;
/// A component with fewer vertices is all edge, and the free walk needs no help on it.
const LARGE: usize = 400;

#[derive(Clone, Copy)]
enum Kind {
    Free,
    Periodic,
    /// With the number of its dives so far.
    Diving(u32),
    /// With the symmetry that it keeps.
    Symmetric(usize),
}

struct Walker {
    kind: Kind,
    rng: Rng,
    walk: Option<Walk>,
    /// For a symmetric walk, the model of the orbits and their members.
    quotient: Option<(Indexed, Lists)>,
    credit: i64,
    spent: i64,
    /// When `spent` passes this, the walk starts afresh.
    expires: i64,
}

pub(in crate::optimise) fn start(round: &Round, _: &mut Findings, budget: &Budget) -> Started {
    // Each further walk holds lists of its own.
    let has_room = 64 * round.model.covers.bytes() <= budget.memory();
    let is_large = round.model.len() >= LARGE;
    let symmetric = (0..SYMMETRIC_WALKS.min(round.symmetries(budget)?.len())).filter(|_| has_room);
    let kinds = [Kind::Free]
        .into_iter()
        .chain(round.hints.patterns.filter(|_| is_large).map(|_| Kind::Periodic))
        .chain(symmetric.map(Kind::Symmetric))
        .chain((is_large && has_room).then_some(Kind::Diving(0)));
    let walker = |(seed, kind)| {
        let rng = Rng::seed_from_u64(seed);
        Walker { kind, rng, walk: None, quotient: None, credit: 0, spent: 0, expires: 0 }
    };
    Ok(Some(Box::new(Vec::from_iter((0..).zip(kinds).map(walker)))))
}

impl Tighten for Vec<Walker> {
    fn advance(&mut self, round: &Round, found: &mut Findings, budget: &Budget) -> Result<()> {
        let quota = match round.upper - round.lower {
            _ if round.is_likely_best() && !round.is_led => round.quota / 3,
            gap if gap <= 8 || round.best.is_none() => round.quota,
            _ => 2 * round.quota,
        };
        let share = |walker: &Walker| match walker.kind {
            Kind::Free => 4,
            Kind::Periodic | Kind::Diving(_) => 2,
            Kind::Symmetric(_) => 1,
        };
        let shares: u64 = self.iter().map(share).sum();
        self.iter_mut().for_each(|walker| walker.credit += (quota * share(walker) / shares) as i64);
        let due = self.iter_mut().filter(|walker| walker.credit > 0).collect();
        let outcomes = budget.map(due, |walker: &mut Walker| {
            walker.renew(round, budget)?;
            let model = walker.quotient.as_ref().map_or(round.model, |(model, _)| model);
            if let Some(walk) = &mut walker.walk {
                let work = walk.run(model, walker.credit, round.lower, &mut walker.rng, budget)?;
                walker.pay(work);
            }
            Ok(())
        });
        let fewest = |walker: &&Walker| walker.walk.as_ref().map_or(usize::MAX, Walk::fewest);
        let best = self.iter().min_by_key(fewest).filter(|walker| fewest(walker) < round.upper);
        found.placements.extend(best.and_then(Walker::placement));
        outcomes.into_iter().collect()
    }
}

impl Walker {
    fn placement(&self) -> Option<Vec<u32>> {
        let chosen = self.walk.as_ref()?.best()?;
        let Some((_, orbits)) = &self.quotient else { return Some(chosen) };
        Some(chosen.iter().flat_map(|&orbit| &orbits[orbit as usize]).copied().collect())
    }

    fn pay(&mut self, work: i64) {
        (self.credit, self.spent) = (self.credit - work, self.spent + work);
    }

    /// Starts a new walk, if the old one is outdone or has had its time.
    fn renew(&mut self, round: &Round, budget: &Budget) -> Result<()> {
        let (model, symmetries) = (round.model, round.symmetries(budget)?);
        let known = round.best.map_or(usize::MAX, <[u32]>::len);
        // A dive waits for about the passes that carry a change across the board and back.
        let passes = 2 * model.len().isqrt() as u32;
        let relaxation = round.relaxation.filter(|known| known.is_near || known.number >= passes);
        let is_due = match self.kind {
            Kind::Free => self.walk.as_ref().is_none_or(|walk| walk.fewest() > known),
            Kind::Diving(_) if relaxation.is_none() => false,
            Kind::Periodic | Kind::Diving(_) | Kind::Symmetric(_) => {
                self.walk.is_none() || self.spent >= self.expires
            }
        };
        if !is_due {
            return Ok(());
        }
        let (setup, is_first) = (8 * model.covers.total() as i64, self.spent == 0);
        // A plane board has few symmetries, and each gets a walker. Shifts are many, and drawn.
        let many = symmetries.len() > SYMMETRIC_WALKS;
        self.expires = self.spent + 50 * setup + self.spent / if many { 32 } else { 3 };
        self.pay(setup);
        self.walk = None;
        let start = match self.kind {
            Kind::Free => round.best.unwrap_or_default().to_vec(),
            Kind::Periodic => {
                round.hints.patterns.map(|draw| draw(model, &mut self.rng)).unwrap_or_default()
            }
            Kind::Diving(dives) => {
                let Some(Relaxation { program, point, .. }) = relaxation else { return Ok(()) };
                let (values, passes) = program.dive(point, dives, budget);
                self.kind = Kind::Diving(dives + 1);
                self.pay((2 * passes as u64 * program.cost()) as i64);
                indices_where(values.iter().map(|&value| value > 0.5))
            }
            Kind::Symmetric(own) => {
                let drawn =
                    [(); 2].map(|()| &symmetries[self.rng.random_range(0..symmetries.len())][..]);
                let both = [if many { drawn[0] } else { &symmetries[own] }, drawn[1]];
                let generators = if !is_first && self.rng.random_ratio(1, 4) { 2 } else { 1 };
                let orbits = model.orbits(&both[..generators]);
                let quotient = model.quotient(&orbits, budget)?;
                if quotient.is_hopeless() {
                    return Ok(());
                }
                self.quotient = Some((Indexed::new(quotient, budget)?, orbits));
                Vec::new()
            }
        };
        let model = self.quotient.as_ref().map_or(model, |(model, _)| model);
        self.walk = Some(Walk::new(model, &start, budget)?);
        Ok(())
    }
}
