//! Certificates of version 1, which must open for ever. The files are never written again.

mod common;

use common::{Desk, root};

/// Something of each rule, question, shape and kind of move, as it is written.
const COVERED: &str = "clique,line,cover,rest,branch,given,drop,target ,targets,pack,spread,\
    max,independent total,claim none,cylinder,torus,*2,* ";

#[test]
fn the_certificates_of_format_1_settle_their_problems() {
    let (folder, desk) = (root().join("crates/wazir-cli/tests/format-1"), Desk::new());
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), desk.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    let mut all = String::new();
    for line in desk.read("certificates.txt").lines().skip(1) {
        let [name, command, answer] = Vec::from_iter(line.split(" | "))[..] else {
            panic!("{line}")
        };
        let (_, problem) = command.split_once(' ').unwrap();
        desk.run(&format!("check {name} {problem} --veripb out")).answer();
        let text = desk.read(name);
        let settled = wazir::check(text.as_bytes(), &Default::default()).unwrap();
        assert_eq!(settled.answer, answer.parse().ok(), "{line}");
        assert_eq!(settled.question == wazir::Question::Max, command.starts_with("max"), "{line}");
        all += &text;
    }
    assert_eq!(COVERED.split(',').find(|word| !all.contains(word)), None);
}
