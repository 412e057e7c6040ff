//! Checkpoints and parts that the first release wrote. The files are never written again.

use crate::SEARCH;
use crate::common::{Desk, root, wazir};

fn file(name: &str) -> Vec<u8> {
    std::fs::read(root().join("crates/wazir-cli/tests/long_runs/format-1").join(name)).unwrap()
}

#[test]
fn its_checkpoints_resume_and_lose_nothing() {
    let desk = Desk::new();
    for (name, command, note) in [
        ("sweep", "count 4x300 -p knight --hole 1,1", "working state"),
        ("slices", "count 8 -p king --torus --part 1/2", "working state"),
        ("dense", "count 18", "after unit 2"),
        ("matrix", "count 14x60 -p king --mod 1000 --hole 1,1", "working state"),
        ("search", SEARCH, "after unit"),
        ("cover", "count 9 -p queen --dominating -k min", "after unit 2"),
        ("halves", "count 13 -p queen -k n", "after unit 3"),
        ("clusters", "count 1000000 -p knight -k 5", ""),
        ("part", "count 8x9 -p queen -k 7 --part 2/3 --verify", "second count, after unit 1"),
        ("range", "count 1..4 -p king -k max --distinct --verify", ""),
    ] {
        desk.write("state", file(&format!("{name}.state")));
        let outcome = desk.run(&format!("{command} --checkpoint state"));
        assert_eq!(outcome.ends(0, note).answer(), wazir(command).answer());
        assert!(!outcome.stderr.contains("starts again"), "{outcome:?}");
    }
}

/// The command's parts, after a check that they merge to its count.
fn merged(name: &str, command: &str) -> String {
    let parts = String::from_utf8(file(&format!("{name}.parts"))).unwrap();
    assert_eq!(Desk::new().pipe(&parts, "merge -").answer(), wazir(command).answer(), "{name}");
    parts
}

/// So a part that was lost can be counted by this version, and merged with the release's.
#[test]
fn its_parts_merge_and_are_still_cut_alike() {
    let rooms = "count 12x14 -p (0,3) --hole 1,1 --hole 2,5 --hole 6,6 --hole 4,8 --hole 11,4 \
        --hole 9,13 --hole 3,1 --hole 5,12";
    for (name, command, all) in [
        ("queens", "count 8x9 -p queen -k 7 --distinct", 2),
        ("army", "count 5 --army 2K,Q,N", 2),
        ("cover", "count 8 -p queen --dominating -k min", 2),
        ("maximal", "count 6 -p queen --maximal -k each", 2),
        ("dense", "count 18", 2),
        ("halves", "count 12 -p queen -k n", 2),
        ("torus", "count 8 -p king --torus", 2),
        ("knights", "count 5x40 -p knight", 4),
        ("rooms", rooms, 2),
        ("rooks", "count 30 -p rook -k 7 --distinct", 2),
        ("bishops", "count 12 -p bishop", 2),
    ] {
        let part = |index| wazir(&format!("{command} --part {index}/{all}")).stdout;
        assert_eq!((1..=all).map(part).collect::<String>(), merged(name, command));
    }
}

/// A count of one unit may come to take another method.
#[test]
fn its_parts_of_one_unit_merge() {
    merged("clusters", "count 1000 -p king -k 4");
    merged("power", "count 3x1000 -p king -k max");
    merged("recurrence", "count 10x1000000000000 --mod 1000000007");
}
