//! From a conflict to the clause of its first unique implication point.

use super::rows::Row;
use super::trail::{Clause, Reason, Trail};
use crate::proof::{Inference, Literal};

/// Room that is used again for each conflict.
#[derive(Default)]
pub(super) struct Analysis {
    is_seen: Vec<bool>,
    seen: Vec<u32>,
    causes: Vec<Literal>,
    /// For each literal of the first level, the inference that says so.
    units: Vec<u32>,
}

impl Trail {
    /// Fills `causes` with false literals that make `reason` force a literal, or else fail.
    /// Returns the place of its inference.
    fn explain(&self, reason: Reason, forced: Option<Literal>, causes: &mut Vec<Literal>) -> u32 {
        causes.clear();
        match reason {
            Reason::Decision => 0,
            Reason::Row(row) => self.explain_row(&self.rows[row as usize], forced, causes),
            Reason::Sum(sum) => self.explain_row(&self.sums[sum as usize].0, forced, causes),
            Reason::Clause(clause) => {
                let Clause { literals, id, .. } = &self.clauses[clause as usize];
                causes.extend(literals.iter().filter(|&&literal| Some(literal) != forced));
                *id
            }
        }
    }

    /// The heaviest come first, and those of the first level cost nothing.
    fn explain_row<T: Copy + Into<i128>>(
        &self,
        row: &Row<T>,
        forced: Option<Literal>,
        causes: &mut Vec<Literal>,
    ) -> u32 {
        let of = |literal: Literal| self.assigned[literal.vertex() as usize];
        let before = forced.map_or(u32::MAX, |forced| of(forced).place);
        let is_lost = |literal| self.value(literal) < 0 && of(literal).place < before;
        let mut slack = -row.degree.into();
        for &(literal, weight) in row.terms.iter().filter(|term| Some(term.0) != forced) {
            match is_lost(literal) && of(literal).level == 0 {
                true => causes.push(literal),
                false => slack += weight.into(),
            }
        }
        for &(literal, weight) in &row.terms {
            if slack < 0 {
                break;
            } else if is_lost(literal) && of(literal).level > 0 {
                causes.push(literal);
                slack -= weight.into();
            }
        }
        row.id
    }
}

impl Analysis {
    /// Records each literal of the first level as a clause of its own.
    fn record_units(&mut self, trail: &mut Trail) {
        let end = trail.starts.first().copied().unwrap_or(trail.literals.len());
        while self.units.len() < end && trail.record.is_some() {
            let literal = trail.literals[self.units.len()];
            let id =
                self.record(vec![literal], trail.assigned[literal.vertex() as usize].reason, trail);
            self.units.push(id);
        }
    }

    /// Records a clause of one literal or none, which `reason` gives at the first level.
    fn record(&self, literals: Vec<Literal>, reason: Reason, trail: &mut Trail) -> u32 {
        let mut causes = Vec::new();
        let id = trail.explain(reason, literals.first().copied(), &mut causes);
        let unit =
            |cause: &Literal| self.units[trail.assigned[cause.vertex() as usize].place as usize];
        let cited = causes.iter().map(unit).chain([id]).collect();
        trail.note(|| Inference::Clause(literals, cited))
    }

    /// Learns from a `conflict`, and goes back to where that forces a literal. False if the conflict
    /// rests on no decision.
    pub fn learn(&mut self, conflict: Reason, trail: &mut Trail) -> bool {
        self.record_units(trail);
        self.is_seen.resize(trail.assigned.len(), false);
        let mut cited = vec![(u32::MAX, trail.explain(conflict, None, &mut self.causes))];
        let level =
            self.causes.iter().map(|cause| trail.assigned[cause.vertex() as usize].level).max();
        let Some(level @ 1..) = level else {
            if trail.record.is_some() {
                self.record(Vec::new(), conflict, trail);
            }
            return false;
        };
        let (mut literals, mut waiting, mut place) = (vec![Literal(0)], 0, trail.literals.len());
        loop {
            trail.work += 60 + 10 * self.causes.len() as u64;
            for cause in std::mem::take(&mut self.causes) {
                match self.meet(cause, trail, &mut cited) {
                    Some(own) if own == level => waiting += 1,
                    Some(_) => literals.push(cause),
                    None => {}
                }
            }
            let is_next = |literal: &Literal| self.is_seen[literal.vertex() as usize];
            place = trail.literals[..place].iter().rposition(is_next).unwrap_or(0);
            (literals[0], waiting) = (!trail.literals[place], waiting - 1);
            if waiting == 0 {
                break;
            }
            let reason = trail.assigned[literals[0].vertex() as usize].reason;
            cited.push((place as u32, trail.explain(reason, Some(!literals[0]), &mut self.causes)));
        }
        self.shorten(&mut literals, trail, &mut cited);
        self.seen.drain(..).for_each(|v| self.is_seen[v as usize] = false);

        let level_of = |literal: &Literal| trail.assigned[literal.vertex() as usize].level;
        literals[1..].sort_by_key(|literal| std::cmp::Reverse(level_of(literal)));
        let glue = literals.chunk_by(|a, b| level_of(a) == level_of(b)).count() as u32;
        trail.backtrack(literals.get(1).map_or(0, level_of) as usize);
        let id = trail.note(|| {
            cited.sort_unstable();
            Inference::Clause(literals.clone(), cited.into_iter().map(|(_, id)| id).collect())
        });
        trail.learn(Clause { literals, glue, id });
        trail.order.decay();
        true
    }

    /// The level of a `cause` that is met for the first time, unless that is the first level.
    fn meet(
        &mut self,
        cause: Literal,
        trail: &mut Trail,
        cited: &mut Vec<(u32, u32)>,
    ) -> Option<u32> {
        let (v, assigned) = (cause.vertex(), trail.assigned[cause.vertex() as usize]);
        if std::mem::replace(&mut self.is_seen[v as usize], true) {
            return None;
        }
        self.seen.push(v);
        if assigned.level == 0 {
            cited.extend(self.units.get(assigned.place as usize).map(|&id| (assigned.place, id)));
            return None;
        }
        trail.order.bump(v);
        Some(assigned.level)
    }

    /// Drops each literal whose causes are all in the clause.
    fn shorten(
        &mut self,
        literals: &mut Vec<Literal>,
        trail: &mut Trail,
        cited: &mut Vec<(u32, u32)>,
    ) {
        let (first, mut causes) = (literals[0], Vec::new());
        literals.retain(|&literal| {
            let own = trail.assigned[literal.vertex() as usize];
            if literal == first || matches!(own.reason, Reason::Decision | Reason::Sum(_)) {
                return true;
            }
            let id = trail.explain(own.reason, Some(!literal), &mut causes);
            let is_given = |cause: &Literal| {
                self.is_seen[cause.vertex() as usize]
                    || trail.assigned[cause.vertex() as usize].level == 0
            };
            let is_implied = causes.iter().all(is_given);
            if is_implied {
                causes.iter().for_each(|&cause| _ = self.meet(cause, trail, cited));
                cited.push((own.place, id));
            }
            !is_implied
        });
    }
}
