//! Holding a person's own placement against every rule.

use std::fmt;

use crate::explain::words;
use crate::geometry::{AnyGrid, Counted, Tiling, marked};
use crate::problem::Scope;
use crate::query::{Force, Query};
use crate::{Budget, Cell, Error, Piece, Problem, Question, Result};

/// More faults of one kind than this are counted, and not named.
const MOST_NAMED: usize = 20;

/// What [`review`] found. It displays as its faults, or as a sentence that there are none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// A sentence for each rule that is broken, with the squares that it is about.
    pub faults: Vec<String>,
    /// The number of pieces, their total weight, or the copies of an army.
    pub value: u64,
    summary: String,
}

/// Takes the placed pieces on the board of `query` for a whole placement, and holds them against its
/// conflicts, guards, quotas, clues and number of pieces. An army is written as fixed pieces of its kinds.
///
/// ```
/// use wazir::{Budget, Domination, Piece, Problem, count::Query};
///
/// let attempt = Query::new(Problem::new("@..".parse()?, Piece::wazir())).dominating(Domination::default());
/// let review = wazir::review(&attempt, &Budget::default())?;
/// assert_eq!(review.faults, ["1 square lacks a guard: 1,3"]);
/// # Ok::<(), wazir::Error>(())
/// ```
pub fn review(query: &Query, budget: &Budget) -> Result<Review> {
    let problem = match &query.force {
        _ if query.is_peaceable => {
            return Err(Error::input(
                "a board file has no colours, so peaceable armies can't be judged from one",
            ));
        }
        Force::Alike(piece) => Problem::new(query.board.clone(), piece.clone()),
        Force::Army(army) => Problem::of_army(query.board.clone(), army.clone()),
    };
    let (board, piece) = (problem.board(), problem.piece());
    let question = &query.domination.clone().map_or(Question::Max, Question::Dominate);
    if problem.has_armies() {
        problem.on(board.without_rules()).check_for(question)?;
    }
    board.admit(problem.kinds())?;
    let (mut grid, teams) = (board.any_grid(budget)?, problem.teams());
    let given = Vec::from_iter(grid.given_pieces(piece));
    let kinds = Vec::from_iter(grid.cells.iter().map(|&cell| problem.kind_of(cell)));
    let own = Vec::from_iter((0..kinds.len()).filter(|&cell| kinds[cell].is_some()));
    own.iter().for_each(|&cell| grid.cells.to_mut()[cell] = Cell::Placed);

    let mut faults = Vec::new();
    if question.forbids_conflicts() {
        faults.extend(conflicts(&grid, &given, budget)?);
    }
    if let Some(variant) = question.domination() {
        let unguarded = grid.unguarded(piece, variant, budget)?;
        let names = names_of(&grid, &unguarded);
        let count = words::counted(names.len(), "square lacks", "squares lack");
        faults.extend(
            (!names.is_empty()).then(|| format!("{count} a guard: {}", some_of(names, " "))),
        );
    }
    if query.maximal && faults.is_empty() {
        let open = grid.open_squares(piece, budget)?;
        let names = names_of(&grid, &open);
        faults.extend(
            (!names.is_empty()).then(|| format!("a piece can be added on {}", some_of(names, " "))),
        );
    }
    let broken =
        grid.counted(board.rules())?.into_iter().filter_map(|set| broken(&grid, &set, board));
    let broken = Vec::from_iter(broken);
    faults.extend((!broken.is_empty()).then(|| some_of(broken, "; ")));

    let counts = Vec::from_iter(
        (0..teams.len()).map(|kind| kinds.iter().filter(|&&own| own == Some(kind)).count()),
    );
    let pieces =
        Vec::from_iter(counts.iter().zip(&teams).map(|(count, team)| words::pieces(count, team.0)));
    let mut value =
        own.iter().map(|&cell| board.rules().weights.get(cell).copied().unwrap_or(1)).sum();
    let mut summary =
        format!("{} {} placed", words::listed(&pieces), if own.len() == 1 { "is" } else { "are" });
    if let Some(wanted) = query.given_pieces().filter(|&wanted| *wanted != own.len().into()) {
        faults.push(format!("{summary}, and not {wanted}"));
    }
    if problem.has_armies() {
        value = (counts[0] / teams[0].1 as usize) as u64;
        if value == 0
            || counts
                .iter()
                .zip(&teams)
                .any(|(&count, team)| count as u64 != value * u64::from(team.1))
        {
            faults.push(format!("{summary}, which is no whole number of armies"));
        }
        summary += &format!(", which is {} of the army", words::counted(value, "copy", "copies"));
    } else if board.is_weighted() {
        summary += &format!(", with a weight of {value}");
    }
    Ok(Review { faults, value, summary })
}

fn conflicts(grid: &AnyGrid, given: &[(usize, Piece)], budget: &Budget) -> Result<Option<String>> {
    let mut pairs = std::collections::BTreeSet::new();
    for (from, piece) in given {
        budget.check()?;
        let is_victim = |&to: &usize| grid.is_victim(*from, to);
        let nearest = piece.moves().iter().filter_map(|&m| grid.ray(*from, m).find(is_victim));
        pairs.extend(nearest.map(|to| (to.min(*from), to.max(*from))));
    }
    let pairs = Vec::from_iter(
        pairs.into_iter().map(|(a, b)| format!("{} and {}", grid.name(a), grid.name(b))),
    );
    Ok((!pairs.is_empty()).then(|| format!("these pieces conflict: {}", some_of(pairs, "; "))))
}

fn broken(
    grid: &AnyGrid,
    Counted { scope, cells, quota }: &Counted,
    board: &crate::Board,
) -> Option<String> {
    let held = Some(grid.placed_among(cells)).filter(|&held| !quota.allows(held))?;
    let place = match *scope {
        Scope::Clue(wall) => format!("the clue on {}", grid.name(wall as usize)),
        Scope::Each(crate::Per::Region, region) => {
            let first = board.rules().regions.iter().position(|&own| own == region);
            format!("the region of {}", grid.name(first.unwrap_or(0)))
        }
        Scope::Each(per, number) => format!("{} {}", per.noun(), number + 1),
    };
    Some(format!(
        "{place} has {}, and needs {}",
        words::counted(held, "piece", "pieces"),
        words::quota(*quota)
    ))
}

fn names_of(grid: &AnyGrid, marks: &[bool]) -> Vec<String> {
    marked(marks).map(|cell| grid.name(cell as usize)).collect()
}

fn some_of(mut items: Vec<String>, separator: &str) -> String {
    if items.len() > MOST_NAMED {
        let more = format!("and {} more", items.len() - MOST_NAMED);
        items.splice(MOST_NAMED.., [more]);
    }
    items.join(separator)
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.faults.is_empty() {
            true => write!(f, "{}, and no rule is broken.", self.summary),
            false => f.write_str(&self.faults.join("; and ")),
        }
    }
}
