//! Each method alone, on whole models that no reduction has made easy.

use std::collections::{BTreeSet, HashMap};

use rand::Rng as _;

use super::component::{Bounded, Component};
use super::method::{Claim, Findings, Hints, Round, Started};
use super::table::{Entry, table};
use super::{Census, Rng, independent_set, sweep};
use crate::geometry::{Grid, Lines, Reach};
use crate::lp::Sense;
use crate::model::{Model, Rule};
use crate::optimum::Method::{self, *};
use crate::proof::{self, Proof};
use crate::testing::{
    model_placements, random_model, random_piece, random_problem, seeded, veripb,
};
use crate::{Board, Budget, Cell, Domination, Problem, Question, Shape, Square};

type Entries = &'static [Entry];

fn one_thread() -> Budget {
    Budget::default().with_threads(1)
}

fn only(sense: Sense, names: &[Method]) -> Vec<Entry> {
    table(sense).entries.iter().filter(|entry| names.contains(&entry.name)).copied().collect()
}

/// The sets of methods that settle any model by themselves.
fn exact_methods(sense: Sense) -> Vec<Entries> {
    let sets = match sense {
        Sense::Packing => vec![only(sense, &[Sweep]), only(sense, &[BranchAndCut])],
        Sense::Covering => {
            // These multipliers come with no placement, and leave a gap for the others to close.
            let relax = Entry { start: multipliers_alone, ..only(sense, &[LinearProgram])[1] };
            let [swept, tree] = [Sweep, BranchAndBound].map(|name| only(sense, &[name])[0]);
            let pruned = Entry { start: sweep::tests::start, prove: sweep::tests::prove, ..swept };
            vec![vec![swept], vec![relax, pruned], vec![relax, tree]]
        }
    };
    sets.into_iter().map(|set| &*set.leak()).collect()
}

fn multipliers_alone(round: &Round, found: &mut Findings, budget: &Budget) -> Started {
    let mut relaxing = super::covering::relax(round, found, budget)?.unwrap();
    while !found.relaxation.as_ref().is_some_and(|relaxation| relaxation.is_near) {
        relaxing.advance(&Round { upper: usize::MAX, ..*round }, found, budget)?;
    }
    found.bound = found.bound.map(|bound| bound.saturating_sub(3));
    Ok(None)
}

/// What the `entries` know once they are `done`.
fn run(
    (sense, entries): (Sense, Entries),
    model: &Model,
    hints: &Hints,
    done: impl Fn(&Bounded) -> bool,
) -> Bounded {
    let mut component = Component::new(sense, model.clone(), entries, &one_thread()).unwrap();
    for _ in 0..2000 {
        if done(&component.known) {
            return component.known;
        }
        component.advance(u8::MAX, 0, hints, &one_thread()).unwrap();
    }
    panic!("{:?} did not finish {model:?}", entries.last().unwrap().name);
}

fn is_settled(known: &Bounded) -> bool {
    !known.is_open()
}

fn mask(vertices: &[u32]) -> u32 {
    vertices.iter().map(|v| 1 << v).sum()
}

#[test]
fn each_method_agrees_with_brute_force_on_bare_models() {
    let mut rng = seeded(1);
    for sense in [Sense::Packing, Sense::Covering] {
        let (exact, local) = (exact_methods(sense), &*only(sense, &[LocalSearch]).leak());
        for _ in 0..300 {
            let mut model = random_model(&mut rng, 12, table(sense).honours);
            model.target_squares = (0..model.targets.len() as u32).collect();
            if sense == Sense::Covering && model.targets.len() == 0 {
                continue;
            }
            let legal = model_placements(&model);
            let sizes = legal.iter().map(|&(_, size)| size);
            let best = if sense == Sense::Packing { sizes.max() } else { sizes.min() };
            let is_best = |known: &Bounded| {
                known.best.as_ref().map(|pieces| legal.contains(&(mask(pieces), best.unwrap())))
            };
            for entries in &exact {
                let known = run((sense, entries), &model, &Hints::NONE, is_settled);
                assert_eq!(is_best(&known), best.map(|_| true), "{model:?}");
            }
            if best.is_some() {
                run((sense, local), &model, &Hints::NONE, |known| is_best(known) == Some(true));
            }
        }
    }
}

#[test]
fn an_independent_set_is_the_largest_or_is_given_up() {
    let (mut rng, budget) = (seeded(2), one_thread());
    for _ in 0..300 {
        let model = random_model(&mut rng, 12, &[Rule::Edges]);
        let legal = model_placements(&model);
        let most = legal.iter().map(|&(_, size)| size).max().unwrap();
        let found = independent_set(model, u64::MAX, &budget).unwrap().unwrap();
        assert!(legal.contains(&(mask(&found), most)));
    }
    let board = Board::new(15, 15).with_shape(Shape::Torus);
    let knights = Reach::pairs(&"N".parse().unwrap());
    let model = board.grid(&budget).unwrap().conflicts(&knights, &[true; 225], &budget).unwrap();
    assert_eq!(independent_set(model, 1000, &budget), Ok(None));
}

fn model_of(grid: &Grid, problem: &Problem, question: &Question) -> Option<(Sense, Model)> {
    let (piece, budget) = (problem.piece(), &one_thread());
    let (sense, model) = match question {
        Question::Max => {
            let open = grid.open_squares(piece, budget).ok()?;
            (Sense::Packing, grid.conflicts(&Reach::pairs(piece), &open, budget).ok()?)
        }
        Question::Dominate(variant) => {
            (Sense::Covering, grid.covering_without_idle(piece, variant, budget).ok()?)
        }
    };
    let has_work = sense == Sense::Packing || model.targets.len() > 0;
    (model.len() > 1 && has_work && !model.is_hopeless()).then_some((sense, model))
}

/// The certificate of each exact method and its answer, once the checker has accepted them.
fn certificates(problem: &Problem, question: &Question) -> Vec<(Vec<u8>, Option<u64>)> {
    let sense = if question.seeks_most() { Sense::Packing } else { Sense::Covering };
    certificates_by(&exact_methods(sense), problem, question)
}

fn certificates_by(
    methods: &[Entries],
    problem: &Problem,
    question: &Question,
) -> Vec<(Vec<u8>, Option<u64>)> {
    let (budget, grid) = (&one_thread(), problem.board().grid(&one_thread()).unwrap());
    let Some((sense, model)) = model_of(&grid, problem, question) else { return Vec::new() };
    let piece = problem.piece();
    let open = grid.choices(piece, question.forbids_conflicts(), budget).unwrap();
    let unguarded =
        question.domination().map(|asked| grid.unguarded(piece, asked, budget).unwrap());
    let flags = [&open[..], unguarded.as_deref().unwrap_or_default()];
    let is_symmetry = &|symmetry| grid.is_kept_by(symmetry, piece, &flags);
    let hints = &Hints { embedding: &grid.tiling, is_symmetry, ..Hints::NONE };
    let certify = |entries: Entries| {
        let (known, mut proof) =
            (run((sense, entries), &model, hints, is_settled), Proof::default());
        let claim = Claim { patience: 0, ..Claim::new(sense, &known.model, hints, known.bound()) };
        let lemma = (entries.last().unwrap().prove)(claim, &mut proof, budget).unwrap();
        proof.conclusion = proof.sum(1, [(lemma, 1)], claim.pieces as u32);
        let placement = known.best.as_ref().map(|best| {
            let new = best.iter().map(|&v| model.square(v) as usize);
            let mut all = Vec::from_iter(new.chain(grid.placed()));
            all.sort_unstable();
            Vec::from_iter(all.into_iter().map(|square| grid.square(square)))
        });
        let mut text = Vec::new();
        proof::write(&mut text, (problem, question), placement.as_deref(), proof, budget).unwrap();
        let settled = crate::check(&text[..], budget);
        let answer = settled.unwrap_or_else(|e| panic!("{e}: {problem:?} {question:?}")).answer;
        assert_eq!(answer, placement.map(|all| all.len() as u64));
        (text, answer)
    };
    methods.iter().copied().map(certify).collect()
}

fn plain(side: u64, shape: Shape, piece: &str) -> Problem {
    Problem::new(Board::new(side, side).with_shape(shape), piece.parse().unwrap())
}

#[test]
fn each_method_writes_proofs() {
    let (mut rng, mut written) = (seeded(3), Vec::new());
    let has_veripb = veripb::is_installed("the proofs of each method");
    // The linear programs of these leave a gap.
    let torus = |side, piece| plain(side, Shape::Torus, piece);
    let gapped = [torus(7, "N"), torus(6, "Q"), torus(5, "FD"), plain(6, Shape::Cylinder, "QN")];
    let random = Vec::from_iter((0..400).map(|_| random_problem(&mut rng, 6)));
    for (index, problem) in gapped.iter().chain(&random).enumerate() {
        let (independent, total) = (rng.random_bool(0.4), rng.random_bool(0.25));
        let variant = Domination { independent, total, ..Domination::default() };
        let mut all = certificates(problem, &Question::Max);
        if index >= gapped.len() {
            all.extend(certificates(problem, &Question::Dominate(variant)));
        }
        for (text, answer) in all {
            let has_image = text.windows(7).any(|word| word == b" image " || word == b" orbit ");
            let is_rare = has_image || (answer.is_none() && index < 100);
            if has_veripb && (index < 30 || is_rare) {
                veripb::assert_verifies(&text, answer);
            }
            written.extend(text);
        }
    }
    let written = String::from_utf8(written).unwrap();
    for word in [" clique ", " depth 2 ", " branch ", " rest ", " pack ", " image ", " orbit "] {
        assert!(written.contains(word), "no proof used `{word}`");
    }
}

/// Boards that have balances, and are small enough for a sweep.
fn symmetric_problem(rng: &mut Rng) -> (Problem, Domination) {
    let rows = rng.random_range(6..=10);
    let cols = if rng.random() && rows < 9 { rows } else { rng.random_range(4..=8) };
    let shape = if rng.random_bool(0.2) && cols < 7 { Shape::Cylinder } else { Shape::Plane };
    let mut board = Board::new(rows.into(), cols.into()).with_shape(shape);
    for _ in 0..rng.random_range(0..3) {
        let (row, col) = (rng.random_range(1..=rows), rng.random_range(1..=cols));
        let other = if rng.random() { row } else { rows + 1 - row };
        for (row, col) in [(row, col), (row, cols + 1 - col), (other, col), (other, cols + 1 - col)]
        {
            board.set(Square::new(row, col), Cell::Hole).unwrap();
        }
    }
    let piece = ["W", "K", "WfF", "F", "N"][rng.random_range(0..4 + usize::from(cols < 7))];
    let piece = piece.parse().unwrap();
    let independent = rng.random_bool(0.3);
    let total = !independent && rng.random_bool(0.2);
    (Problem::new(board, piece), Domination { independent, total, ..Domination::default() })
}

#[test]
fn balanced_trees_count_and_prove_what_a_sweep_finds() {
    let (mut rng, budget, mut counted, mut tilted) = (seeded(6), &one_thread(), 0, 0);
    let has_veripb = veripb::is_installed("the proofs with balances");
    let balanced =
        Entry { prove: super::covering::prove_balanced, ..exact_methods(Sense::Covering)[2][1] };
    let entries = &*vec![exact_methods(Sense::Covering)[2][0], balanced].leak();
    for _ in 0..80 {
        let (problem, variant) = symmetric_problem(&mut rng);
        let (question, grid) = (Question::Dominate(variant), problem.board().grid(budget).unwrap());
        let Some((_, model)) = model_of(&grid, &problem, &question) else { continue };
        let Some(census) = Census::new(&model, &grid.tiling, rng.random(), budget).unwrap() else {
            continue;
        };
        let (fewest, ways) = smallest_coverings(&model);
        if ways < 3000 {
            assert_eq!(census.count(u64::MAX, budget), Ok(Some((fewest, ways))), "{problem:?}");
            counted += 1;
        }
        for (text, answer) in certificates_by(&[entries], &problem, &question) {
            assert_eq!(answer, Some(fewest as u64));
            let has_tilt = text.windows(6).any(|word| word == b" tilt ");
            tilted += usize::from(has_tilt);
            if has_veripb && has_tilt && tilted < 12 {
                veripb::assert_verifies(&text, answer);
            }
        }
    }
    assert!(counted > 30 && tilted > 10, "{counted} {tilted}");
}

/// Their size and number, by keeping the sets of unguarded targets and closed vertices.
fn smallest_coverings(model: &Model) -> (usize, u64) {
    let bits = |items: &[u32]| items.iter().fold(0u128, |bits, item| bits | 1 << item);
    let covers = model.targets.transposed(model.len());
    let all = u128::MAX >> (128 - model.targets.len());
    let mut states = HashMap::from([((all, 0u128), (0, 1))]);
    for v in 0..model.len() {
        let is_due = |&t: &u32| model.targets[t as usize].last() == Some(&(v as u32));
        let due = bits(&Vec::from_iter(covers[v].iter().copied().filter(is_due)));
        for ((waiting, closed), (size, ways)) in std::mem::take(&mut states) {
            let with = (waiting & !bits(&covers[v]), closed | bits(&model.edges[v]), size + 1);
            let choices = [(waiting, closed, size), with];
            for (waiting, closed, size) in choices.into_iter().take(2 - (closed >> v & 1) as usize)
            {
                if waiting & due == 0 {
                    let best =
                        states.entry((waiting, closed >> v >> 1 << v << 1)).or_insert((size, 0));
                    *best = if size < best.0 { (size, 0) } else { *best };
                    best.1 += if size == best.0 { ways } else { 0 };
                }
            }
        }
    }
    states[&(0, 0)]
}

/// The search over lines starts on queens alone, and has no other way to a placement or a bound.
#[test]
fn the_search_over_lines_agrees_with_the_tree() {
    let (mut rng, budget, mut searched) = (seeded(5), &one_thread(), 0);
    let lines_alone = &*only(Sense::Covering, &[EmptyLines]).leak();
    for round in 0..150 {
        let rows = rng.random_range(4..=8);
        let cols = if round % 2 == 0 { rows } else { rng.random_range(rows..=9) };
        let shape = if round % 5 == 4 { Shape::Torus } else { Shape::Plane };
        let mut board = Board::new(rows.into(), cols.into()).with_shape(shape);
        for _ in 0..round % 3 {
            let square = Square::new(rng.random_range(1..=rows), rng.random_range(1..=cols));
            let cell = [Cell::Hole, Cell::Wall][rng.random_range(0..2)];
            board.set(square, cell).unwrap();
        }
        let problem = Problem::new(board, "Q".parse().unwrap());
        let variant = Domination { independent: rng.random(), ..Domination::default() };
        let grid = problem.board().grid(budget).unwrap();
        let Some((sense, model)) = model_of(&grid, &problem, &Question::Dominate(variant)) else {
            continue;
        };
        let rides = Reach::rides(problem.piece()).lines.into_iter();
        let families = Vec::from_iter(rides.map(|m| Lines::new(&grid, m, &grid.free_squares())));
        let lines = Vec::from_iter(families.iter().map(|family| &family.line_of[..]));
        let hints = &Hints { embedding: &grid.tiling, lines: &lines, ..Hints::NONE };
        let fewest = run((sense, exact_methods(sense)[2]), &model, hints, is_settled).lower;
        let in_use = |line_of: &&[u32]| {
            BTreeSet::from_iter(model.squares().map(|square| line_of[square as usize])).len()
        };
        if lines.iter().map(in_use).all(|count| fewest < count) {
            let known = run((sense, lines_alone), &model, hints, is_settled);
            assert_eq!((known.lower, known.upper), (fewest, fewest), "{problem:?}");
            let best = known.best.unwrap();
            assert!(model.targets.iter().all(|guards| guards.iter().any(|v| best.contains(v))));
            assert!(best.iter().all(|&v| model.around(v).iter().all(|u| !best.contains(u))));
            searched += 1;
        }
    }
    assert!(searched > 80, "{searched}");
}

/// Too large for brute force. Trees skip the many symmetric cases, and passes drop many states.
#[test]
fn the_methods_agree_on_larger_boards() {
    let mut rng = seeded(4);
    for round in 0..60 {
        let (problem, question, skipped) = if round % 2 == 0 {
            let (rows, cols) = (rng.random_range(7..=9), rng.random_range(8..=11));
            let mut board = Board::new(rows.into(), cols.into());
            for _ in 0..rng.random_range(0..8) {
                let hole = Square::new(rng.random_range(1..=rows), rng.random_range(1..=cols));
                board.set(hole, Cell::Hole).unwrap();
            }
            let piece = ["W", "K", "WfF", "F", "WD"][round % 5].parse().unwrap();
            let variant = Domination { independent: round % 3 == 0, ..Domination::default() };
            (Problem::new(board, piece), Question::Dominate(variant), 1)
        } else {
            let shape = [Shape::Cylinder, Shape::Torus][rng.random_range(0..2)];
            let board = Board::new(rng.random_range(5..=7), rng.random_range(5..=7));
            (Problem::new(board.with_shape(shape), random_piece(&mut rng)), Question::Max, 0)
        };
        let grid = problem.board().grid(&one_thread()).unwrap();
        let Some((sense, model)) = model_of(&grid, &problem, &question) else { continue };
        let hints = &Hints { embedding: &grid.tiling, ..Hints::NONE };
        let answers = exact_methods(sense).into_iter().skip(skipped).map(|entries| {
            let known = run((sense, entries), &model, hints, is_settled);
            (known.lower, known.upper)
        });
        let answers = Vec::from_iter(answers);
        assert!(answers[0] == answers[1] && answers[0].0 == answers[0].1, "{problem:?}");
    }
}
