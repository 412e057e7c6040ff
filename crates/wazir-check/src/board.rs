//! Who attacks whom, worked out from the statement alone. Squares are indices in reading order.

use crate::error::{Result, ensure};
use crate::geometry::{self, Geometry};
use crate::limits::Meter;
use crate::statement::{Move, Statement};

pub(crate) struct Board<'a> {
    pub statement: Statement,
    pub meter: &'a Meter<'a>,
    geometry: Box<dyn Geometry>,
    /// The most squares that can conflict with one.
    most_conflicts: u64,
    /// The moves that lead to the attackers of a square.
    backward: Vec<Move>,
    /// The moves that lead to the squares in conflict with a square.
    pub two_way: Vec<Move>,
    /// Where a new piece may stand.
    pub open: Vec<bool>,
    /// The targets that no placed or fixed piece guards. Empty for a maximum.
    pub unguarded: Vec<bool>,
}

impl<'a> Board<'a> {
    pub fn new(statement: Statement, meter: &'a Meter<'a>) -> Result<Self> {
        let backward: Vec<_> = statement.moves.iter().map(|m| m.reversed()).collect();
        let mut two_way = [&statement.moves[..], &backward].concat();
        two_way.sort_unstable();
        two_way.dedup();
        let longest_ray = |m: &Move| m.steps.map_or(statement.marks.len() as u64, u64::from);
        let geometry = geometry::of(&statement);
        let degrees = (0..statement.cols).map(|square| geometry.neighbours(square).len() as u64);
        let mut board = Self {
            most_conflicts: two_way.iter().map(longest_ray).chain(degrees.max()).sum(),
            geometry,
            statement,
            meter,
            backward,
            two_way,
            open: vec![],
            unguarded: vec![],
        };
        board.open = board.find_open()?;
        if board.statement.question.has_targets() {
            board.unguarded = board.find_unguarded()?;
        }
        Ok(board)
    }

    /// Counts the work of listing one square's conflicts or guards.
    pub fn poll(&self) -> Result<()> {
        self.meter.spend(self.most_conflicts)
    }

    /// The square that a certificate writes as `word`.
    pub fn square(&self, word: &str) -> Result<u32> {
        self.geometry.square(word)
    }

    /// The direction that a certificate writes as `word`.
    pub fn vector(&self, word: &str) -> Result<(i32, i32)> {
        self.geometry.vector(word)
    }

    pub fn squares(&self) -> impl Iterator<Item = u32> + use<> {
        0..self.statement.marks.len() as u32
    }

    pub fn mark(&self, square: u32) -> u8 {
        self.statement.marks[square as usize]
    }

    pub fn name(&self, square: u32) -> String {
        self.geometry.name(square)
    }

    pub fn require_open(&self, square: u32) -> Result<()> {
        ensure!(self.open[square as usize], "square {} is not open to a piece", self.name(square));
        Ok(())
    }

    pub fn forbids_conflicts(&self) -> bool {
        self.statement.question.forbids_conflicts()
    }

    /// `square` itself, where a piece guards its own square.
    fn own(&self, square: u32) -> Option<u32> {
        self.statement.question.guards_own_square().then_some(square)
    }

    /// The squares that `m` reaches from `from`, up to and with the first that stops a rider.
    pub fn ray(&self, from: u32, mut m: Move) -> impl Iterator<Item = u32> {
        let (mut square, mut steps_left) = (from, m.steps.unwrap_or(u32::MAX));
        std::iter::from_fn(move || {
            steps_left = steps_left.checked_sub(1)?;
            square = self.geometry.step(square, &mut m)?;
            if !matches!(self.mark(square), b'.' | b'x' | b'@') {
                steps_left = 0;
            }
            (square != from).then_some(square)
        })
    }

    fn reach(&self, from: u32, moves: &[Move]) -> impl Iterator<Item = u32> {
        let rays = moves.iter().flat_map(move |&m| self.ray(from, m));
        let neighbours = if self.two_way.is_empty() { self.geometry.neighbours(from) } else { &[] };
        rays.chain(neighbours.iter().copied())
    }

    /// The squares that conflict with `square`, some perhaps twice.
    pub fn conflicts(&self, square: u32) -> impl Iterator<Item = u32> {
        self.reach(square, &self.two_way)
    }

    /// The squares that a piece on `square` attacks, and those from which a piece attacks it.
    pub fn attacked(&self, square: u32) -> impl Iterator<Item = u32> {
        self.reach(square, &self.statement.moves)
    }

    pub fn attackers(&self, square: u32) -> impl Iterator<Item = u32> {
        self.reach(square, &self.backward)
    }

    /// The squares that share a side with `square`, some perhaps twice.
    pub fn beside(&self, square: u32) -> Result<Vec<u32>> {
        Ok(self.reach(square, &self.geometry.fixed_moves(b'W')?).collect())
    }

    /// The squares that a piece on `square` guards, some perhaps twice.
    pub fn guarded_by(&self, square: u32) -> impl Iterator<Item = u32> {
        self.reach(square, &self.statement.moves).chain(self.own(square))
    }

    /// The open squares from which a piece guards `target`, some perhaps twice.
    pub fn guards_of(&self, target: u32) -> impl Iterator<Item = u32> {
        let guards = self.reach(target, &self.backward).chain(self.own(target));
        guards.filter(|&square| self.open[square as usize])
    }

    fn find_open(&self) -> Result<Vec<bool>> {
        let mut open: Vec<_> = self.statement.marks.iter().map(|&mark| mark == b'.').collect();
        if !self.forbids_conflicts() {
            return Ok(open);
        }
        for (from, moves) in self.pieces() {
            self.meter.spend(self.statement.marks.len() as u64)?;
            let moves = [moves?, self.backward.clone()].concat();
            for to in self.reach(from, &moves) {
                let names = || format!("{} and {}", self.name(from), self.name(to));
                ensure!(self.mark(to) != b'@', "the board's pieces on {} conflict", names());
                open[to as usize] = false;
            }
        }
        Ok(open)
    }

    fn find_unguarded(&self) -> Result<Vec<bool>> {
        let Statement { marks, targets, .. } = &self.statement;
        let by_default = |mark: &u8| targets.is_empty() && b".@".contains(mark);
        let mut unguarded: Vec<_> = marks.iter().map(by_default).collect();
        for &target in targets {
            let target = self.statement.index(target)?;
            unguarded[target as usize] = b".x@".contains(&self.mark(target));
        }
        for (from, moves) in self.pieces() {
            self.meter.spend(marks.len() as u64)?;
            for to in self.reach(from, &moves?).chain(self.own(from)) {
                unguarded[to as usize] = false;
            }
        }
        Ok(unguarded)
    }

    /// The squares of the placed and fixed pieces, each with its moves.
    fn pieces(&self) -> impl Iterator<Item = (u32, Result<Vec<Move>>)> {
        self.squares().filter_map(|square| match self.mark(square) {
            b'.' | b'x' | b'#' => None,
            b'@' => Some((square, Ok(self.statement.moves.clone()))),
            letter => {
                let defined = self.statement.defined_moves(letter).cloned();
                Some((square, defined.map_or_else(|| self.geometry.fixed_moves(letter), Ok)))
            }
        })
    }
}
