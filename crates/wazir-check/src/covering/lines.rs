//! The rule `lines`, for a piece that guards only along four families of lines. The checker itself
//! tries every choice of the lines that stay empty.
//!
//! Call the two smallest families rows and columns, and the others falling and rising diagonals. A
//! target where an empty row meets an empty column needs a piece on one of its two diagonals.

use std::array::from_fn;

use crate::board::Board;
use crate::error::{Result, ensure};
use crate::statement::Move;

/// A set of lines is one word.
const MOST_LINES: usize = 63;

/// The line of each family that a square is on.
type Through = [usize; 4];

/// Fails if `room` pieces or fewer might guard the board.
pub(super) fn refute(directions: &[(i32, i32); 4], room: u32, board: &Board) -> Result<()> {
    let is_target = |square: u32| board.unguarded[square as usize];
    let is_open = |square: u32| board.open[square as usize];
    let in_play = Vec::from_iter(board.squares().filter(|&at| is_open(at) || is_target(at)));
    let mut families = Vec::new();
    for &direction @ (down, right) in directions {
        let is_move = board.two_way.iter().any(|m| (m.down, m.right) == direction);
        ensure!(is_move, "the piece does not move along {down},{right}");
        families.push(family(direction, &in_play, board)?);
    }
    families.sort_by_key(|&(count, _)| count);
    let through = |square: u32| -> Through { from_fn(|f| families[f].1[square as usize]) };
    let share = |a: u32, b: u32| (0..4).any(|f| through(a)[f] == through(b)[f]);
    for &square in &in_play {
        board.meter.spend(in_play.len() as u64)?;
        let is_on_lines =
            !is_target(square) || board.guards_of(square).all(|from| share(from, square));
        ensure!(
            is_on_lines,
            "square {} has a guard that is on none of its lines",
            board.name(square)
        );
        if is_open(square) && board.forbids_conflicts() {
            let conflicts = Vec::from_iter(board.conflicts(square).chain([square]));
            let mut sharing =
                in_play.iter().filter(|&&other| is_open(other) && share(other, square));
            let is_clique = sharing.all(|other| conflicts.contains(other));
            ensure!(is_clique, "square {} shares a line without a conflict", board.name(square));
        }
    }
    let all = |test: &dyn Fn(u32) -> bool| {
        Vec::from_iter(in_play.iter().copied().filter(|&square| test(square)).map(through))
    };
    let (sizes, open, targets) = ([families[0].0, families[1].0], all(&is_open), all(&is_target));
    Search { board, room, sizes, open, targets }.rows(0, 0)
}

/// The number of lines along a direction, and the line of each square. The outer ones come first,
/// since they share the fewest diagonals.
fn family(
    (down, right): (i32, i32),
    in_play: &[u32],
    board: &Board,
) -> Result<(usize, Vec<usize>)> {
    let (mut line_of, mut count) = (vec![usize::MAX; board.open.len()], 0);
    for &first in in_play {
        if line_of[first as usize] == usize::MAX {
            ensure!(count < MOST_LINES, "a family may have {MOST_LINES} lines at most");
            board.meter.spend(line_of.len() as u64)?;
            let ride = Move { down, right, steps: None };
            let squares = board.ray(first, ride).chain(board.ray(first, ride.reversed()));
            squares
                .take(2 * line_of.len())
                .chain([first])
                .for_each(|at| line_of[at as usize] = count);
            count += 1;
        }
    }
    let outer_first = |line: usize| (2 * line).min(2 * (count - line) - 1);
    line_of.iter_mut().filter(|line| **line < count).for_each(|line| *line = outer_first(*line));
    Ok((count, line_of))
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The targets in empty rows and columns, as edges from their falling to their rising diagonals.
#[derive(Clone)]
struct Crossings {
    edges: [u64; 64],
    falling: u64,
    /// Some edges of which no two share a diagonal: the falling one of each rising one, and both sets.
    mates: [u8; 64],
    matched: [u64; 2],
}

impl Crossings {
    fn augment(&mut self, falling: usize, visited: &mut u64) -> bool {
        let edges = self.edges[falling];
        let rising = members(edges & !self.matched[1]).next().or_else(|| {
            let others = edges & !std::mem::replace(visited, *visited | edges);
            members(others).find(|&rising| self.augment(self.mates[rising].into(), visited))
        });
        let Some(rising) = rising else { return false };
        (self.mates[rising], self.matched[1]) = (falling as u8, self.matched[1] | 1 << rising);
        true
    }
}

struct Search<'a> {
    board: &'a Board<'a>,
    room: u32,
    /// The number of rows and of columns.
    sizes: [usize; 2],
    open: Vec<Through>,
    targets: Vec<Through>,
}

impl Search<'_> {
    /// The rows from `next` on are each occupied or not.
    fn rows(&self, next: usize, occupied: u64) -> Result<()> {
        if occupied.count_ones() > self.room {
            return Ok(());
        } else if next < self.sizes[0] {
            self.rows(next + 1, occupied)?;
            return self.rows(next + 1, occupied | 1 << next);
        }
        self.board.meter.spend(self.targets.len() as u64)?;
        let mut by_col = vec![Vec::new(); self.sizes[1]];
        for &[_, col, falling, rising] in
            self.targets.iter().filter(|own| occupied >> own[0] & 1 == 0)
        {
            by_col[col].push((falling, rising));
        }
        let none = Crossings { edges: [0; 64], falling: 0, mates: [0; 64], matched: [0; 2] };
        self.columns(0, [occupied, 0], &by_col, &none)
    }

    /// Likewise the columns. Each matched edge takes one of the pieces' diagonals.
    fn columns(
        &self,
        next: usize,
        [rows, cols]: [u64; 2],
        by_col: &[Vec<(usize, usize)>],
        crossings: &Crossings,
    ) -> Result<()> {
        // Independent pieces take as many columns as rows.
        let most = if self.board.forbids_conflicts() { rows.count_ones() } else { self.room };
        if cols.count_ones() > most || crossings.matched[0].count_ones() > 2 * most {
            return Ok(());
        }
        let Some(edges) = by_col.get(next) else {
            return self.diagonals([rows, cols, 0, 0], crossings.falling, most, crossings);
        };
        self.board.meter.spend(64)?;
        let (mut more, mut visited) = (crossings.clone(), 0);
        for &(falling, rising) in edges {
            more.edges[falling] |= 1 << rising;
            more.falling |= 1 << falling;
        }
        for falling in members(more.falling & !more.matched[0]) {
            more.matched[0] |= u64::from(more.augment(falling, &mut visited)) << falling;
        }
        self.columns(next + 1, [rows, cols], by_col, &more)?;
        self.columns(next + 1, [rows, cols | 1 << next], by_col, crossings)
    }

    /// Each `undecided` falling diagonal is occupied, or else all the rising ones at its edges.
    fn diagonals(
        &self,
        occupied: [u64; 4],
        undecided: u64,
        room: u32,
        crossings: &Crossings,
    ) -> Result<()> {
        self.board.meter.spend(64)?;
        let [rows, cols, falling, rising] = occupied;
        let is_unmet = |&own: &usize| falling >> crossings.mates[own] & 1 == 0;
        let unmet = members(crossings.matched[1] & !rising).filter(is_unmet).count() as u32;
        let counts = [falling, rising].map(u64::count_ones);
        if counts[0].max(counts[1]) > room || counts[0] + counts[1] + unmet > 2 * room {
            return Ok(());
        }
        let degree = |own: usize| ((crossings.edges[own] & !rising).count_ones(), own);
        let Some((1.., busiest)) = members(undecided).map(degree).max() else {
            let allowed = [rows, cols, !crossings.falling | undecided | falling, u64::MAX];
            return self.place(occupied, allowed, room, &self.open);
        };
        let (undecided, crossed) = (undecided & !(1 << busiest), crossings.edges[busiest]);
        self.diagonals([rows, cols, falling | 1 << busiest, rising], undecided, room, crossings)?;
        self.diagonals([rows, cols, falling, rising | crossed], undecided, room, crossings)
    }

    /// No `room` pieces on these `squares` and `allowed` lines may fill all the `waiting` lines.
    fn place(
        &self,
        waiting: [u64; 4],
        allowed: [u64; 4],
        room: u32,
        squares: &[Through],
    ) -> Result<()> {
        ensure!(waiting != [0; 4], "fewer pieces can take lines that cover every target");
        if waiting.iter().any(|lines| lines.count_ones() > room) {
            return Ok(());
        }
        self.board.meter.spend(squares.len() as u64)?;
        let allowed: [u64; 4] =
            from_fn(|f| allowed[f] & if waiting[f].count_ones() == room { waiting[f] } else { !0 });
        let is_allowed = |own: &Through| (0..4).all(|f| allowed[f] >> own[f] & 1 == 1);
        let squares = Vec::from_iter(squares.iter().copied().filter(is_allowed));
        let mut counts = [[0u32; 64]; 4];
        squares.iter().for_each(|own| (0..4).for_each(|f| counts[f][own[f]] += 1));
        let lines = (0..4).flat_map(|f| members(waiting[f]).map(move |line| (f, line)));
        let (family, line) = lines.min_by_key(|&(f, line)| counts[f][line]).unwrap_or_default();
        for own in squares.iter().filter(|own| own[family] == line) {
            let without = |lines: [u64; 4]| from_fn(|f| lines[f] & !(1 << own[f]));
            let allowed = if self.board.forbids_conflicts() { without(allowed) } else { allowed };
            self.place(without(waiting), allowed, room - 1, &squares)?;
        }
        Ok(())
    }
}
