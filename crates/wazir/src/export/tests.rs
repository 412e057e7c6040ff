//! Each file is read back, and its solutions are compared with the rules on every set of squares.

use rand::Rng as _;

use super::comments::LONGEST_LINE;
use super::sorter::Network;
use super::{Format, Goal, Model, Program};
use crate::model::{Rule, Vertex};
use crate::query::Pieces;
use crate::testing::{
    EVERY_RULE, Rules, assert_refused, model_placements, random_model, random_problem, seeded,
};
use crate::{Board, Budget, Cell, Domination, ErrorKind, Piece, Problem, Question, Result, Square};

fn export(problem: &Problem, question: &Question, k: &Pieces, format: Format) -> Result<String> {
    let (budget, mut bytes) = (Budget::default(), Vec::new());
    let model = Model::new(problem, question, &budget)?.with_pieces(k, &budget)?;
    let written = model.write(format, &mut bytes, &budget);
    assert!(written.is_ok() || bytes.is_empty());
    written.map(|()| String::from_utf8(bytes).unwrap())
}

fn numbers(text: &str) -> Vec<i32> {
    let words = text.split([' ', '\n', ',']);
    words.filter_map(|word| word.trim_start_matches('x').parse().ok()).collect()
}

fn lines<'a>(text: &'a str, start: &'a str) -> impl Iterator<Item = Vec<i32>> {
    text.lines().filter_map(move |line| line.strip_prefix(start)).map(numbers)
}

/// The bit of each variable's square, from the comments.
fn bits(text: &str, start: &str, cols: usize) -> Vec<u128> {
    let entries = lines(text, start).zip(1..).map(|(entry, variable)| {
        assert_eq!(entry[0], variable);
        1 << ((entry[1] - 1) * cols as i32 + entry[2] - 1)
    });
    entries.collect()
}

/// Whether the inputs extend to a model. Each gate must be forced, so there is one at most.
fn satisfies(clauses: &[Vec<i32>], variables: usize, inputs: &[bool]) -> bool {
    let mut values = Vec::from_iter(inputs.iter().copied().map(Some));
    values.resize(variables, None);
    for clause in clauses {
        let value = |literal: &i32| values[literal.unsigned_abs() as usize - 1];
        if clause.iter().any(|literal| value(literal) == Some(*literal > 0)) {
            continue;
        }
        match clause.iter().filter(|literal| value(literal).is_none()).collect::<Vec<_>>()[..] {
            [] => return false,
            [&unit] => values[unit.unsigned_abs() as usize - 1] = Some(unit > 0),
            _ => panic!("a gate is used before it is defined"),
        }
    }
    assert!(values.iter().all(Option::is_some));
    true
}

/// The sets of squares whose variables pass `test`.
fn solutions(bits: &[u128], test: impl Fn(&[bool]) -> bool) -> Vec<u128> {
    let chosen = (0..1u32 << bits.len())
        .map(|set| Vec::from_iter((0..bits.len()).map(|index| set >> index & 1 == 1)));
    let mask = |set: Vec<bool>| bits.iter().zip(set).map(|(&bit, on)| bit * u128::from(on)).sum();
    chosen.filter(|set| test(set)).map(mask).collect()
}

fn cnf_solutions(text: &str, cols: usize) -> Vec<u128> {
    let header = lines(text, "p cnf ").next().unwrap();
    let mut clauses =
        Vec::from_iter(text.lines().filter(|l| !l.starts_with(['c', 'p'])).map(numbers));
    assert!(clauses.iter_mut().all(|clause| clause.pop() == Some(0)));
    assert_eq!(clauses.len(), header[1] as usize);
    solutions(&bits(text, "c square ", cols), |set| satisfies(&clauses, header[0] as usize, set))
}

/// The terms of a sum, each as its coefficient and its variable.
fn terms(sum: &str) -> Vec<(i64, usize)> {
    let (mut terms, mut coefficient) = (Vec::new(), 1);
    for word in sum.split_whitespace().filter(|&word| word != "+") {
        match word.strip_prefix('x') {
            Some(name) => {
                terms.push((std::mem::replace(&mut coefficient, 1), name.parse().unwrap()))
            }
            None => coefficient = word.parse().unwrap(),
        }
    }
    terms
}

struct Row<'a>(Vec<(i64, usize)>, &'a str, i64);

fn row(text: &str) -> Row<'_> {
    let (rest, bound) = text.trim_end_matches([' ', ';']).rsplit_once(' ').unwrap();
    let (sum, relation) = rest.rsplit_once(' ').unwrap();
    Row(terms(sum), relation, bound.parse().unwrap())
}

fn linear_solutions(bits: &[u128], rows: &[Row]) -> Vec<u128> {
    solutions(bits, |set| {
        rows.iter().all(|Row(terms, relation, bound)| {
            let chosen = terms.iter().filter(|term| set.get(term.1 - 1) == Some(&true));
            let sum: i64 = chosen.map(|term| term.0).sum();
            (sum <= *bound || *relation == ">=") && (sum >= *bound || *relation == "<=")
        })
    })
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// Reads the problem back from the `text` of each format that can state any rule.
#[track_caller]
fn assert_solutions(text: impl Fn(Format) -> String, cols: usize, expected: &[u128]) {
    let [cnf, lp, opb] = [Format::Cnf, Format::Lp, Format::Opb].map(text);
    assert_eq!(cnf_solutions(&cnf, cols), expected, "{cnf}");

    let rows = between(&lp, "Subject To", "\nBinary").unwrap().split("\n c").skip(1);
    let rows = Vec::from_iter(rows.map(|text| row(text.split_once(':').unwrap().1)));
    assert_eq!(linear_solutions(&bits(&lp, "\\ square ", cols), &rows), expected, "{lp}");

    let rows = Vec::from_iter(opb.lines().filter(|line| line.starts_with(['+', '-'])).map(row));
    let bits = bits(&opb, "* square ", cols);
    assert_eq!(linear_solutions(&bits, &rows), expected, "{opb}");

    let objective = Row(terms(between(&opb, "\nmin:", ";").unwrap_or("")), "", 0);
    let size = |row: &Row| row.0.iter().fold(row.2.abs(), |sum, term| sum + term.0.abs());
    let intsize = format!("{:b}", rows.iter().chain([&objective]).map(size).max().unwrap()).len();
    let (variables, all) = (bits.len().max(1), rows.len());
    let equal = rows.iter().filter(|row| row.1 == "=").count();
    let header = format!("* #variable= {variables} #constraint= {all} #equal= {equal}");
    assert!(opb.starts_with(&format!("{header} intsize= {intsize}\n")), "{opb}");
}

fn placements(rules: &Rules, question: &Question, k: Option<u32>) -> Vec<u128> {
    let (placed, free) = (rules.holding(Cell::Placed), rules.holding(Cell::Free));
    let is_legal =
        |set: u128| rules.is_peaceful(set) && set & !placed & !rules.open().unwrap() == 0;
    let passes = |&set: &u128| match question {
        Question::Max => is_legal(set),
        Question::Dominate(variant) => {
            let pieces = (0..rules.cells.len()).filter(|square| set >> square & 1 == 1);
            let own = if variant.total { 0 } else { set };
            let guarded =
                pieces.fold(own | rules.attacked_by_fixed(), |all, s| all | rules.attacks[s]);
            (free | placed) & !guarded == 0 && (!variant.independent || is_legal(set))
        }
    };
    let sets = (0..1 << rules.cells.len()).filter(|set| set & !free == placed);
    sets.filter(|set: &u128| k.is_none_or(|k| set.count_ones() == k)).filter(passes).collect()
}

#[test]
fn solutions_are_exactly_the_placements() {
    let mut rng = seeded(1);
    for _ in 0..250 {
        let problem = random_problem(&mut rng, 3);
        let rules = Rules::new(&problem);
        let (independent, total) = (rng.random(), rng.random());
        let question = match rng.random() {
            true => Question::Max,
            false => Question::Dominate(Domination { independent, total, targets: vec![] }),
        };
        let k = rng.random_bool(0.5).then(|| rng.random_range(0..5u32));
        let pieces = k.map_or(Pieces::Any, |k| Pieces::Exactly(k.into()));
        let text = |format| export(&problem, &question, &pieces, format);
        if rules.open().is_none() && (independent || question == Question::Max) {
            assert_refused(text(Format::Cnf), ErrorKind::Input, "conflict");
            continue;
        }
        assert_solutions(|f| text(f).unwrap(), rules.cols, &placements(&rules, &question, k));
    }
}

fn export_model(model: &crate::model::Model, format: Format) -> Result<String> {
    let (name, mut bytes) = (
        &|vertex: &crate::model::Vertex| Square::new(1, vertex.square + 1).to_string(),
        Vec::new(),
    );
    let program = Program { model: model.into(), goal: Goal::Most, subject: "Any.".into(), name };
    format.write(&program, &mut bytes, &Budget::default())?;
    Ok(String::from_utf8(bytes).unwrap())
}

#[test]
fn every_rule_of_a_model_is_written() {
    let mut rng = seeded(4);
    for _ in 0..400 {
        let model = random_model(&mut rng, 7, &EVERY_RULE);
        let text = |format| export_model(&model, format).unwrap();
        let expected = Vec::from_iter(model_placements(&model).iter().map(|&(set, _)| set.into()));
        assert_solutions(text, 1, &expected);

        let weights = Vec::from_iter(model.vertices.iter().map(|v| i64::from(v.weight)).zip(1..));
        if weights.is_empty() {
            continue;
        }
        assert_eq!(terms(between(&text(Format::Lp), "pieces:", "Subject").unwrap()), weights);
        if model.quotas.is_empty() {
            let negated = terms(between(&text(Format::Opb), "min:", ";").unwrap());
            assert!(negated.iter().map(|&(weight, v)| (-weight, v)).eq(weights.iter().copied()));
        }
        if !model.has_only(&[Rule::Edges, Rule::Weights]) {
            assert_refused(
                export_model(&model, Format::Dimacs),
                ErrorKind::Input,
                "only conflicts",
            );
        } else if !model.has_only(&[Rule::Edges]) {
            let graph = text(Format::Dimacs);
            assert!(lines(&graph, "n ").map(|n| (n[1].into(), n[0] as usize)).eq(weights));
        }
    }
}

#[test]
fn no_line_of_an_lp_file_is_too_long() {
    let notation: String = (1..60).map(|leap| format!("({leap},{})", 999_900 + leap)).collect();
    let problem = Problem::new(Board::new(9, 9), notation.parse().unwrap());
    let pieces = "7".repeat(900).parse().unwrap();
    let lp = export(&problem, &Question::Max, &pieces, Format::Lp).unwrap();
    let comments: String = lp.lines().filter_map(|line| line.strip_prefix("\\ ")).collect();
    assert!(comments.contains(&"7".repeat(900)) && comments.contains(&problem.piece().to_string()));

    let mut heavy = crate::model::Model::unbound((0..99).collect());
    heavy.vertices.iter_mut().for_each(|vertex| *vertex = Vertex { weight: !0, ..*vertex });
    heavy.quotas.push(!0);
    let both = lp + &export_model(&heavy, Format::Lp).unwrap();
    assert!(both.lines().all(|line| line.len() <= LONGEST_LINE), "{both}");
    assert_refused(export_model(&heavy, Format::Cnf), ErrorKind::Limit, "too large");
}

#[test]
fn the_graph_and_the_cliques_have_the_conflicts_of_the_rules() {
    let mut rng = seeded(2);
    for _ in 0..300 {
        let problem = random_problem(&mut rng, 9);
        let rules = Rules::new(&problem);
        let Some(open) = rules.open() else { continue };
        let text = export(&problem, &Question::Max, &Pieces::Any, Format::Dimacs).unwrap();
        let bits = bits(&text, "c square ", rules.cols);
        assert_eq!(bits.iter().sum::<u128>(), open | rules.holding(Cell::Placed));

        let pairs = (0..bits.len()).flat_map(|u| (u + 1..bits.len()).map(move |v| [u, v]));
        let pairs = pairs.filter(|&[u, v]| !rules.is_peaceful(bits[u] | bits[v]));
        let expected = Vec::from_iter(pairs.map(|pair| pair.map(|index| index as i32 + 1)));
        assert_eq!(Vec::from_iter(lines(&text, "e ")), expected, "{problem:?}");
        assert!(text.contains(&format!("\np edge {} {}\n", bits.len(), expected.len())));

        let model = Model::new(&problem, &Question::Max, &Budget::default()).unwrap();
        assert!(model.conflicts().map(|pair| pair.map(|v| v as i32)).eq(expected.iter().copied()));

        let mut within = std::collections::BTreeSet::new();
        let opb = export(&problem, &Question::Max, &Pieces::Any, Format::Opb).unwrap();
        for Row(clique, ..) in opb.lines().filter(|line| line.ends_with(">= -1 ;")).map(row) {
            let pairs = clique.iter().flat_map(|u| clique.iter().map(|v| [u.1, v.1]));
            within.extend(pairs.filter(|[u, v]| u < v).map(|pair| pair.map(|v| v as i32)));
        }
        assert_eq!(Vec::from_iter(within), expected, "{problem:?}");
    }
}

#[test]
fn the_network_counts() {
    use rand::seq::SliceRandom;
    let mut rng = seeded(3);
    for (inputs, k) in (0..26).flat_map(|inputs| (0..inputs + 2).map(move |k| (inputs, k))) {
        let mut clauses = Vec::new();
        let mut keep = |clause: &[i32]| {
            clauses.push(clause.to_vec());
            Ok(())
        };
        let mut network = Network { variables: inputs as i32, visit: &mut keep };
        let most = k + rng.random_range(0..=inputs) * usize::from(rng.random_bool(0.5));
        network.between((1..=inputs as i32).collect(), k, most).unwrap();
        let variables = network.variables as usize;
        for true_ones in [0, k.saturating_sub(1), k, most, most + 1, inputs].map(|n| n.min(inputs))
        {
            let mut set = Vec::from_iter((0..inputs).map(|index| index < true_ones));
            set.shuffle(&mut rng);
            assert_eq!(
                satisfies(&clauses, variables, &set),
                (k..=most).contains(&true_ones),
                "{k}..{most} of {set:?}"
            );
        }
    }
}

#[test]
fn what_cannot_be_written_is_refused() {
    let wazirs = |side| Problem::new(Board::new(side, side), Piece::wazir());
    let max = |side, k: &str, format| export(&wazirs(side), &Question::Max, &k.parse()?, format);
    assert!(max(3, "max", Format::Opb).unwrap().ends_with(" = 5 ;\n"));
    assert!(max(0, "99999999999999999999", Format::Cnf).unwrap().ends_with("p cnf 0 1\n0\n"));
    assert_refused(max(3, "2", Format::Dimacs), ErrorKind::Input, "only conflicts");
    assert_refused(max(3, "each", Format::Cnf), ErrorKind::Input, "a number, n, max");
    assert_refused(max(15_000, "1", Format::Lp), ErrorKind::Limit, "too large");
    assert_refused(max(1 << 40, "1", Format::Lp), ErrorKind::Limit, "too large");
}
