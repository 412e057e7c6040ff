//! The b-files under `terms` are whole, and begin with what their commands print.

mod common;

use common::{root, wazir};

/// Later terms take too long for a test.
const RECOUNTED: usize = 6;

#[test]
fn each_b_file_begins_with_what_its_command_prints() {
    let page = std::fs::read_to_string(root().join("docs/new-terms.md")).unwrap();
    let mut files = 0;
    for entry in std::fs::read_dir(root().join("terms")).unwrap() {
        let (name, path) = entry.map(|entry| (entry.file_name(), entry.path())).unwrap();
        let text = std::fs::read_to_string(path).unwrap();
        let (notes, terms): (Vec<_>, Vec<_>) = text.lines().partition(|line| line.starts_with('#'));
        let indices = terms.iter().map(|term| term.split_once(' ').unwrap().0.parse().unwrap());
        let indices = Vec::<u32>::from_iter(indices);
        assert!(indices.is_sorted_by(|a, b| a + 1 == *b), "{name:?}");

        let command = notes.iter().find_map(|note| note.strip_prefix("# wazir count ")).unwrap();
        let (sizes, flags) = command.split_once(' ').unwrap();
        let first: usize = sizes.split_once("..").unwrap().0.parse().unwrap();
        let again = wazir(&format!("count {first}..{} {flags}", first + RECOUNTED - 1));
        // An entry may start with terms that are its own convention, each with a note.
        let own = notes.iter().filter(|note| note.contains("is the entry's own")).count();
        assert_eq!(again.answer(), terms[own..][..RECOUNTED].join("\n"), "{name:?}");

        let row = page.lines().find(|row| row.contains(name.to_str().unwrap())).unwrap();
        assert_eq!(row.split(" | ").nth(2), Some(&*indices[0].to_string()), "{row}");
        assert!(row.contains(&format!("{} |", indices.last().unwrap())), "{row}");
        files += 1;
    }
    assert!(files >= 25, "{files}");
}

#[test]
fn the_first_term_of_over_1000_digits_gets_a_note() {
    // These are Fibonacci numbers, and the first has 1000 digits.
    let outcome = wazir("count 1x4784..4787 --bfile");
    assert_eq!(outcome.answer().lines().next().unwrap().len(), "4784 ".len() + 1000);
    assert_eq!(outcome.ends(0, "term 4785 has over 1,000 digits").stderr.lines().count(), 1);
}
