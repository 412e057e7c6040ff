use super::read_graph;
use crate::ErrorKind::{Input, Limit};
use crate::testing::assert_refused;

/// The number of vertices, the edges by name, and the notes.
fn read(text: &str) -> (usize, String, String) {
    let (graph, notes) = read_graph(text.as_bytes()).unwrap();
    let name = |v: u32| graph.name(v as usize);
    let edges = Vec::from_iter(graph.edges().map(|(a, b)| format!("{}-{}", name(a), name(b))));
    (graph.vertices(), edges.join(" "), notes.join("; "))
}

#[test]
fn each_form_gives_its_graph() {
    for (text, vertices, edges, note) in [
        ("c a path\np edge 4 2\ne 1 2\ne 3 2\n", 4, "1-2 2-3", ""),
        ("\u{feff}c\r\np col 3 4\r\ne 1 2\r\ne 2 1\r\n\r\ne 2 3\r\ne 3 2", 3, "1-2 2-3", ""),
        ("p edge 3 1\ne 1 2\ne 2 1\n", 3, "1-2", ""),
        ("p edge 3 7\ne 1 2\n", 3, "1-2", "announces 7 edges"),
        ("p edge 2 1\nn 1 5\ne 1 2\n", 2, "1-2", "weights"),
        ("p ds 3 2\n1 2\n2 3\n", 3, "1-2 2-3", ""),
        ("p edge 0 0\n", 0, "", ""),
        ("# SNAP\n10\t2\n2\t30\n", 3, "2-10 2-30", ""),
        ("0 1 {}\n1 2 {'weight': 3}\n3\n", 4, "0-1 1-2", ""),
        ("1 2\n2 4\n4 1\n1 5", 4, "1-2 1-4 1-5 2-4", "no vertices"),
        (
            "source,target\nNew York,Boston\n\"Paris, TX\",Boston",
            3,
            "New York-Boston Boston-Paris, TX",
            "",
        ),
        ("u;v;w\n1;2;0.5\n", 2, "1-2", "left out"),
        ("a b 1.5\nb c 2\n", 3, "a-b b-c", "left out"),
        ("a -- b;\nb -- c;\n", 3, "a-b b-c", ""),
        ("p q\nc e\ne p\n", 4, "p-q p-e c-e", ""),
        ("(0, 0) (0, 1) {}\n", 2, "(0, 0)-(0, 1)", ""),
        ("(1, 2),\n(2, 3),\n", 3, "1-2 2-3", ""),
        ("4 2\n1 2\n2 3\n", 4, "1-2 2-3", "numbers of vertices and edges"),
        ("3 2\n0 1\n1 2\n", 3, "0-1 1-2", "numbers of vertices and edges"),
        ("1 2\n2 3\n3 1\n", 3, "1-2 1-3 2-3", ""),
        ("%%MatrixMarket matrix coordinate pattern symmetric\n4 4 1\n2 1\n", 4, "1-2", ""),
        ("DQc\n", 5, "0-2 0-4 1-3 3-4", ""),
        (">>graph6<<A_", 2, "0-1", ""),
    ] {
        let found = read(text);
        assert_eq!((found.0, &*found.1), (vertices, edges), "{text}");
        assert!(
            found.2.contains(note) && found.2.is_empty() == note.is_empty(),
            "{text}: {}",
            found.2
        );
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, kind, cause) in [
        ("p edge 3 1\nc\ne 2 2\n", Input, "line 3: this edge is a loop"),
        ("p edge 3 1\ne 1 4\n", Input, "line 2: '4' is no vertex"),
        ("p edge 3 1\ne 0 1\n", Input, "line 2: '0' is no vertex"),
        ("p edge 3 1\ne 1\n", Input, "line 2"),
        ("e 1 2\np edge 3 1\n", Input, "line 1"),
        ("e 1 2\ne 2 3\n", Input, "needs its line"),
        ("p cnf 3 1\n1 2 0\n", Input, "clauses"),
        ("p edge 99999999999999999999 1\n", Limit, "vertices"),
        ("a b\nb b\n", Input, "line 2: this edge is a loop"),
        ("1 2\n1 3 4 5\n", Input, "line 2"),
        ("1 2 3\n2 3\n", Input, "line 2"),
        ("DQ\n", Input, "5 vertices"),
        ("A_\nA_\n", Input, "second graph"),
        (":Fa@x^\n", Input, "sparse6"),
        ("# nothing\n", Input, "no edges"),
    ] {
        assert_refused(read_graph(text.as_bytes()), kind, cause);
    }
}
