//! The parts of a strip that no rule ties together, such as the two colours of a ferz.
//!
//! Each is swept by itself, since the states of the whole would be the product of theirs.

use super::Strip;

/// Squares are numbered column by column over `split` columns, after which the numbers repeat.
pub(super) struct Part {
    /// The squares on which this part's pieces stand.
    pub holds: Vec<bool>,
    /// The squares that they must guard.
    pub guards: Vec<bool>,
}

pub(super) fn parts(strip: &Strip, split: usize) -> impl Iterator<Item = Part> {
    let (question, width) = (strip.statement.question, strip.width as usize);
    let squares = width * split;
    // A forest over each square as a place for a piece, and then each as a target.
    let mut parent = Vec::from_iter(0..squares * (1 + usize::from(question.has_targets())));
    for from in 0..squares {
        if question.guards_own_square() {
            join(&mut parent, from, squares + from);
        }
        for &(row, cols) in &strip.attacks[from % width] {
            let col = ((from / width) as i32 + cols).rem_euclid(split as i32);
            let to = col as usize * width + row as usize;
            if question.forbids_conflicts() {
                join(&mut parent, from, to);
            }
            if question.has_targets() {
                join(&mut parent, from, squares + to);
            }
        }
    }
    let roots = Vec::from_iter((0..parent.len()).map(|node| root(&mut parent, node)));
    let part = move |root: usize| {
        let members =
            |first| (first..first + squares).map(|node| roots.get(node) == Some(&root)).collect();
        (roots[root] == root).then(|| Part { holds: members(0), guards: members(squares) })
    };
    (0..parent.len()).filter_map(part)
}

fn root(parent: &mut [usize], mut node: usize) -> usize {
    while parent[node] != node {
        parent[node] = parent[parent[node]];
        node = parent[node];
    }
    node
}

fn join(parent: &mut [usize], first: usize, second: usize) {
    let (first, second) = (root(parent, first), root(parent, second));
    parent[first] = second;
}
