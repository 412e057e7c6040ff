//! The values so far, why each holds, and what follows from them.

use super::order::Order;
use super::rows::Row;
use crate::proof::{Inference, Literal};

/// What forces a literal, or is in conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Decision,
    Row(u32),
    Clause(u32),
    /// One of the sums that the linear program gave.
    Sum(u32),
}

/// A learned clause. Its first two literals are watched, and one that it forces comes first.
#[derive(Default)]
pub(super) struct Clause {
    pub literals: Vec<Literal>,
    /// The levels of its literals when it was learned. The fewer, the more it is worth.
    pub glue: u32,
    pub id: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Assigned {
    pub level: u32,
    pub place: u32,
    pub reason: Reason,
}

pub(super) struct Trail {
    pub rows: Vec<Row>,
    /// For each row, what its literals that are not false weigh past its degree; and its heaviest.
    slacks: Vec<(i64, i64)>,
    /// For each literal, the rows that lose so much when it holds.
    losers: Vec<Vec<(u32, i64)>>,
    pub clauses: Vec<Clause>,
    /// For each literal, the clauses that watch its negation, each with another of their literals.
    watches: Vec<Vec<(u32, Literal)>>,
    /// Each with the level at which it was made.
    pub sums: Vec<(Row<i128>, usize)>,
    /// For each literal 1 if it holds, −1 if its negation does, and else 0.
    values: Vec<i8>,
    pub assigned: Vec<Assigned>,
    pub literals: Vec<Literal>,
    /// Where each level but the first starts in `literals`.
    pub starts: Vec<usize>,
    propagated: usize,
    pub order: Order,
    pub record: Option<Vec<Inference>>,
    /// In about nanoseconds.
    pub work: u64,
}

impl Trail {
    pub fn new(order: Order, records: bool) -> Self {
        let count = order.phases.len();
        Self {
            rows: Vec::new(),
            slacks: Vec::new(),
            losers: vec![Vec::new(); 2 * count],
            clauses: Vec::new(),
            watches: vec![Vec::new(); 2 * count],
            sums: Vec::new(),
            values: vec![0; 2 * count],
            assigned: vec![Assigned { level: 0, place: 0, reason: Reason::Decision }; count],
            literals: Vec::new(),
            starts: Vec::new(),
            propagated: 0,
            order,
            record: records.then(Vec::new),
            work: 0,
        }
    }

    #[inline]
    pub fn value(&self, literal: Literal) -> i8 {
        self.values[literal.0 as usize]
    }

    pub fn level(&self) -> usize {
        self.starts.len()
    }

    /// The place of an inference, which is made only if they are recorded.
    pub fn note(&mut self, inference: impl FnOnce() -> Inference) -> u32 {
        let Some(record) = &mut self.record else { return 0 };
        record.push(inference());
        record.len() as u32 - 1
    }

    /// Adds a row at the first level, and returns its place. It is not yet propagated.
    pub fn add(&mut self, row: Row, inference: Inference) -> u32 {
        let (index, id) = (self.rows.len() as u32, self.note(|| inference));
        let mut slack = -row.degree;
        for &(literal, weight) in &row.terms {
            let is_lost = self.value(literal) < 0
                && (self.assigned[literal.vertex() as usize].place as usize) < self.propagated;
            slack += if is_lost { 0 } else { weight };
            self.losers[(!literal).0 as usize].push((index, weight));
        }
        self.slacks.push((slack, row.terms.first().map_or(0, |term| term.1)));
        self.rows.push(Row { id, ..row });
        index
    }

    /// Adds to the degree of a row. It is not yet propagated.
    pub fn tighten(&mut self, row: u32, by: i64) {
        self.rows[row as usize].degree += by;
        self.slacks[row as usize].0 -= by;
    }

    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        (self.values[literal.0 as usize], self.values[(!literal).0 as usize]) = (1, -1);
        let (level, place) = (self.level() as u32, self.literals.len() as u32);
        self.assigned[literal.vertex() as usize] = Assigned { level, place, reason };
        self.literals.push(literal);
    }

    /// Assigns what a row forces. False if it is in conflict.
    pub fn enforce(&mut self, row: u32) -> bool {
        let (slack, _) = self.slacks[row as usize];
        for at in 0..self.rows[row as usize].terms.len() {
            let (literal, weight) = self.rows[row as usize].terms[at];
            if weight <= slack || slack < 0 {
                break;
            } else if self.value(literal) == 0 {
                self.assign(literal, Reason::Row(row));
            }
            self.work += 1;
        }
        slack >= 0
    }

    /// Returns what is in conflict, if anything.
    pub fn propagate(&mut self) -> Option<Reason> {
        while let Some(&literal) = self.literals.get(self.propagated) {
            self.propagated += 1;
            let (losers, mut conflict) =
                (std::mem::take(&mut self.losers[literal.0 as usize]), None);
            for &(row, weight) in &losers {
                let (slack, heaviest) = &mut self.slacks[row as usize];
                *slack -= weight;
                if *slack < *heaviest && conflict.is_none() && !self.enforce(row) {
                    conflict = Some(Reason::Row(row));
                }
            }
            self.work += 20 + 4 * losers.len() as u64;
            self.losers[literal.0 as usize] = losers;
            if let Some(conflict) = conflict.or_else(|| self.visit_watches(literal)) {
                return Some(conflict);
            }
        }
        None
    }

    fn visit_watches(&mut self, literal: Literal) -> Option<Reason> {
        let (mut watches, mut conflict) =
            (std::mem::take(&mut self.watches[literal.0 as usize]), None);
        self.work += 8 * watches.len() as u64;
        watches.retain_mut(|(index, other)| {
            if conflict.is_some() || self.values[other.0 as usize] > 0 {
                return true;
            }
            let literals = &mut self.clauses[*index as usize].literals;
            if literals[0] == !literal {
                literals.swap(0, 1);
            }
            *other = literals[0];
            let value = self.values[other.0 as usize];
            if value > 0 {
                return true;
            }
            if let Some(at) = literals[2..].iter().position(|l| self.values[l.0 as usize] >= 0) {
                literals.swap(1, at + 2);
                self.watches[(!literals[1]).0 as usize].push((*index, *other));
                return false;
            }
            match value {
                0 => self.assign(*other, Reason::Clause(*index)),
                _ => conflict = Some(Reason::Clause(*index)),
            }
            true
        });
        self.watches[literal.0 as usize] = watches;
        conflict
    }

    /// Adds a clause whose literals are false but for the first, and assigns that.
    pub fn learn(&mut self, clause: Clause) {
        let (index, first) = (self.clauses.len() as u32, clause.literals[0]);
        self.watch(index, &clause.literals);
        self.clauses.push(clause);
        self.assign(first, Reason::Clause(index));
    }

    fn watch(&mut self, index: u32, literals: &[Literal]) {
        if let [first, second, ..] = *literals {
            self.watches[(!first).0 as usize].push((index, second));
            self.watches[(!second).0 as usize].push((index, first));
        }
    }

    pub fn backtrack(&mut self, level: usize) {
        let Some(&start) = self.starts.get(level) else { return };
        for (place, literal) in (start..).zip(self.literals.drain(start..)) {
            (self.values[literal.0 as usize], self.values[(!literal).0 as usize]) = (0, 0);
            self.order.put_back(literal.vertex(), literal.is_chosen());
            for &(row, weight) in
                self.losers[literal.0 as usize].iter().filter(|_| place < self.propagated)
            {
                self.slacks[row as usize].0 += weight;
            }
        }
        self.propagated = self.propagated.min(start);
        self.starts.truncate(level);
        self.sums.truncate(self.sums.partition_point(|sum| sum.1 <= level));
    }

    /// Forgets the less useful half of the clauses.
    pub fn forget(&mut self) {
        let mut glues = Vec::from_iter(self.clauses.iter().map(|clause| clause.glue));
        let (half, mut kept) = (glues.len() / 2, Vec::new());
        let middle = *glues.select_nth_unstable(half).1;
        self.watches.iter_mut().for_each(Vec::clear);
        for (old, clause) in (0..).zip(std::mem::take(&mut self.clauses)) {
            let first = clause.literals[0];
            let reason = &mut self.assigned[first.vertex() as usize].reason;
            let is_needed = self.values[first.0 as usize] > 0 && *reason == Reason::Clause(old);
            if is_needed {
                *reason = Reason::Clause(kept.len() as u32);
            }
            if is_needed
                || clause.glue < middle.max(3)
                || (clause.glue == middle && old as usize > half)
            {
                self.watch(kept.len() as u32, &clause.literals);
                kept.push(clause);
            }
        }
        self.clauses = kept;
    }
}
