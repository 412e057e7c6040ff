//! Imports run one way, and the engines know nothing of boards.

mod modules;

use std::collections::{BTreeMap, BTreeSet};

use self::modules::{Modules, Name};
use crate::common::root;

/// These work on a bare model, or on numbers alone.
const ENGINES: [&str; 8] = [
    "algebra",
    "count::methods::search",
    "count::methods::sweep",
    "job",
    "lp",
    "model",
    "optimise",
    "sweep",
];
/// These know squares, pieces, or the words for them.
const BOARDS: [&str; 7] =
    ["explain", "family", "geometry", "notation", "problem", "rectangle", "render"];

/// The imports that lie on a circle. Each counts as one between two neighbours in a folder: the
/// folders or files that hold its two ends. A module may use its own parts, and they may use it.
fn circles(modules: &Modules) -> Vec<String> {
    let mut graph = BTreeMap::<Name, BTreeSet<Name>>::new();
    for (user, used) in modules.imports() {
        if let Some(fork) = user.iter().zip(&used).position(|(a, b)| a != b) {
            graph.entry(user[..=fork].into()).or_default().insert(used[..=fork].into());
        }
    }
    let reaches = |start: &Name, goal: &Name| {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
        while let Some(next) = waiting.pop() {
            waiting.extend(graph.get(next).into_iter().flatten().filter(|&to| seen.insert(to)));
        }
        seen.contains(goal)
    };
    let imports = graph.iter().flat_map(|(user, all)| all.iter().map(move |used| (user, used)));
    imports
        .filter(|(user, used)| reaches(used, user))
        .map(|(user, used)| show(user, used))
        .collect()
}

fn uses_of_boards(modules: &Modules) -> Vec<String> {
    let is_in = |name: &Name, folders: &[&str]| {
        (1..=name.len()).any(|length| folders.contains(&&*name[..length].join("::")))
    };
    let imports = modules.imports().into_iter();
    let strays = imports.filter(|(user, used)| is_in(user, &ENGINES) && is_in(used, &BOARDS));
    strays.map(|(user, used)| show(&user, &used)).collect()
}

fn show(user: &Name, used: &Name) -> String {
    format!("{} uses {}", user.join("::"), used.join("::"))
}

#[test]
fn no_imports_form_a_circle() {
    for name in ["wazir", "wazir-check", "wazir-cli"] {
        let modules = Modules::read(&root().join("crates").join(name).join("src"));
        assert!(!modules.imports().is_empty(), "{name}");
        assert_eq!(circles(&modules), [""; 0], "{name}");
    }
}

#[test]
fn engines_import_no_board() {
    let modules = Modules::read(&root().join("crates/wazir/src"));
    for name in ENGINES.into_iter().chain(BOARDS) {
        assert!(modules.has(name), "there is no module {name}");
    }
    assert_eq!(uses_of_boards(&modules), [""; 0]);
}

#[test]
fn an_import_is_followed_through_reexports() {
    let modules = Modules::from_iter([
        ("", "pub use problem::{Board, Piece as Chessman};"),
        ("problem", "mod board; pub use board::Board;"),
        ("problem::board", "fn f() { crate::sweep::run::go() } // crate::model"),
        ("sweep", "mod run; mod step; use run::Run;"),
        ("sweep::run", "use super::{self, step::{self as s, Step}};"),
        ("sweep::step", "use super::Run; use crate::{Chessman, model::*};"),
        ("model", "#[cfg(test)]\nmod tests { use crate::Board; }"),
    ]);
    let on_circles = [
        "problem uses sweep",
        "sweep uses problem",
        "sweep::run uses sweep::step",
        "sweep::step uses sweep::run",
    ];
    assert_eq!(circles(&modules), on_circles);
    assert_eq!(uses_of_boards(&modules), ["sweep::step uses problem"]);
}
