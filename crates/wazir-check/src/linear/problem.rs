//! A statement with rules as variables and constraints. A variable is a new piece of one kind on one
//! square, and its number is the kind times the area, plus the square.

use std::collections::{BTreeMap, BTreeSet};

use super::constraint::Constraint;
use crate::board::Board;
use crate::error::{Result, ensure, wrong};
use crate::reader::{Words, number, shown};
use crate::statement::{Move, Rules, Statement};

pub(crate) struct Problem<'a> {
    pub board: &'a Board<'a>,
    /// The board as each kind of an army sees it.
    army: Vec<Board<'a>>,
    /// The pieces of each kind in one copy.
    pub sizes: Vec<u32>,
    /// By the words that name them: the squares of each row, column, region and clue, with the least
    /// and the most pieces there.
    pub limits: BTreeMap<String, (Vec<u32>, u32, u32)>,
}

impl<'a> Problem<'a> {
    pub fn new(board: &'a Board<'a>) -> Result<Self> {
        let Statement { rules, cols, rows, marks, .. } = &board.statement;
        let own = |(_, moves): &(u32, Vec<Move>)| {
            let statement = Statement {
                moves: moves.clone(),
                rules: Rules::default(),
                ..board.statement.clone()
            };
            Board::new(statement, board.meter)
        };
        let kinds = rules.colours.map_or(rules.army.len().max(1), |colours| colours as usize);
        board.meter.require_memory(marks.len() as u64 * (48 + 24 * kinds as u64))?;
        ensure!(
            u32::try_from(marks.len() * kinds).is_ok(),
            "the board is too large for so many kinds"
        );
        let mut sizes = Vec::from_iter(rules.army.iter().map(|kind| kind.0));
        sizes.resize(kinds, 1);

        let mut limits = BTreeMap::new();
        for (per, quota) in rules.quotas.iter().enumerate() {
            let Some((least, most)) = *quota else { continue };
            let mut sets = BTreeMap::from_iter(
                (1..=[*rows, *cols, 0][per]).map(|number| (number, Vec::new())),
            );
            for square in board.squares().filter(|&square| board.mark(square) != b'#') {
                let number = [square / cols + 1, square % cols + 1].get(per).copied();
                let number = number.unwrap_or_else(|| rules.regions[square as usize]);
                sets.entry(number).or_default().push(square);
            }
            let noun = ["row", "column", "region"][per];
            limits.extend(
                sets.into_iter()
                    .map(|(number, set)| (format!("{noun} {number}"), (set, least, most))),
            );
        }
        for (&wall, &pieces) in &rules.clues {
            let around = BTreeSet::from_iter(board.beside(wall)?).into_iter().collect();
            limits.insert(format!("clue {}", board.name(wall)), (around, pieces, pieces));
        }
        Ok(Self { board, army: rules.army.iter().map(own).collect::<Result<_>>()?, sizes, limits })
    }

    fn area(&self) -> u32 {
        self.board.open.len() as u32
    }

    pub fn has_armies(&self) -> bool {
        self.board.statement.rules.has_armies()
    }

    /// The kind and the square of a variable.
    pub fn split(&self, variable: u32) -> (usize, u32) {
        ((variable / self.area()) as usize, variable % self.area())
    }

    fn seen_by(&self, kind: usize) -> &Board<'a> {
        self.army.get(kind).unwrap_or(self.board)
    }

    /// One past the greatest number that a variable may have.
    pub fn end(&self) -> u32 {
        self.area() * self.sizes.len() as u32
    }

    fn is_open(&self, variable: u32) -> bool {
        let (kind, square) = self.split(variable);
        self.seen_by(kind).open[square as usize]
    }

    pub fn variables(&self) -> impl Iterator<Item = u32> {
        (0..self.end()).filter(|&variable| self.is_open(variable))
    }

    fn on(&self, square: u32) -> impl Iterator<Item = u32> {
        (square..self.end())
            .step_by(self.area() as usize)
            .filter(|&variable| self.is_open(variable))
    }

    /// The variable that a certificate writes as `3,4`, or in an army with its kind as `3,4:2`.
    pub fn variable(&self, word: &str) -> Result<u32> {
        let (square, kind) =
            word.split_once(':').filter(|_| self.has_armies()).unwrap_or((word, "1"));
        let variable = self.kind(kind)? as u32 * self.area() + self.board.square(square)?;
        ensure!(self.is_open(variable), "square {} is not open to a piece", shown(word));
        Ok(variable)
    }

    pub fn kind(&self, word: &str) -> Result<usize> {
        let kind = number::<usize>(word)?.checked_sub(1).filter(|&kind| kind < self.sizes.len());
        kind.ok_or_else(|| wrong!("there is no kind {word}"))
    }

    /// The other variables that can't be 1 beside `variable`.
    pub fn conflicts(&self, variable: u32) -> BTreeSet<u32> {
        let ((own, square), mut all) = (self.split(variable), BTreeSet::new());
        let is_ally = |kind| kind == own && self.board.statement.rules.colours.is_some();
        for kind in
            (0..self.sizes.len()).filter(|&kind| self.board.forbids_conflicts() && !is_ally(kind))
        {
            let squares =
                self.seen_by(own).attacked(square).chain(self.seen_by(kind).attackers(square));
            all.extend(squares.chain([square]).map(|square| kind as u32 * self.area() + square));
        }
        all.retain(|&other| other != variable && self.is_open(other));
        all
    }

    pub fn target(&self, square: u32) -> Result<Constraint> {
        let is_target = self.board.unguarded.get(square as usize) == Some(&true);
        ensure!(is_target, "square {} needs no new guard", self.board.name(square));
        Ok(Constraint::counting(BTreeSet::from_iter(self.board.guards_of(square)), 1, 1))
    }

    /// The lower end of a limit if `sign` is 1, and the upper if it is −1. Placed pieces are taken off.
    pub fn limit(&self, name: &str, sign: i128) -> Result<Constraint> {
        let (squares, least, most) =
            self.limits.get(name).ok_or_else(|| wrong!("{} has no quota", shown(name)))?;
        let placed =
            squares.iter().filter(|&&square| self.board.mark(square) == b'@').count() as i128;
        let end = i128::from(if sign > 0 { *least } else { *most }) - placed;
        Ok(Constraint::counting(squares.iter().flat_map(|&square| self.on(square)), sign, end))
    }

    pub fn limit_name(&self, mut words: Words) -> Result<String> {
        let name = format!("{} {}", words.word()?, words.word()?);
        words.finish().map(|()| name)
    }

    pub fn weight(&self, square: u32) -> i128 {
        self.board.statement.rules.weights.get(square as usize).map_or(1, |&weight| weight.into())
    }

    pub fn placed_weight(&self) -> i128 {
        self.board
            .squares()
            .filter(|&square| self.board.mark(square) == b'@')
            .map(|square| self.weight(square))
            .sum()
    }

    /// 1 where more is better, and −1 where less is.
    pub fn sign(&self) -> i128 {
        if self.board.statement.question.has_targets() { -1 } else { 1 }
    }

    /// What a placement with a better `answer` obeys: for armies, in one `kind`.
    pub fn better(&self, answer: u64, kind: usize) -> Constraint {
        let (own, sign) =
            (self.variables().filter(|&variable| self.split(variable).0 == kind), self.sign());
        let terms = own.map(|variable| (variable, sign * self.weight(self.split(variable).1)));
        let least =
            (sign * (i128::from(answer) - self.placed_weight()) + 1) * i128::from(self.sizes[kind]);
        Constraint { terms: terms.filter(|term| term.1 != 0).collect(), least }
    }

    /// The answer that these new `pieces` reach. Fails unless they obey every rule.
    pub fn answer_of(&self, pieces: &BTreeSet<u32>) -> Result<u64> {
        let mut values = vec![Some(false); self.end() as usize];
        pieces.iter().for_each(|&piece| values[piece as usize] = Some(true));
        let name = |variable| self.board.name(self.split(variable).1);
        for &piece in pieces {
            self.board.poll()?;
            if let Some(other) =
                self.conflicts(piece).into_iter().find(|other| pieces.contains(other))
            {
                return Err(wrong!("the pieces on {} and {} conflict", name(piece), name(other)));
            }
        }
        crate::covering::require_guarded(&Vec::from_iter(pieces.iter().copied()), self.board)?;
        for (limit, sign) in self.limits.keys().flat_map(|limit| [(limit, 1), (limit, -1)]) {
            ensure!(
                self.limit(limit, sign)?.slack(&values) >= 0,
                "the placement breaks the quota of {limit}"
            );
        }
        let mut totals = vec![self.placed_weight(); self.sizes.len()];
        pieces
            .iter()
            .map(|&piece| self.split(piece))
            .for_each(|(kind, square)| totals[kind] += self.weight(square));
        let answer = totals[0] / i128::from(self.sizes[0]);
        let is_whole = totals
            .iter()
            .zip(&self.sizes)
            .all(|(&total, &size)| total == answer * i128::from(size));
        ensure!(is_whole, "the placement is no whole number of armies");
        Ok(answer as u64)
    }
}
