//! `wazir max`: its sizes, its boards and its ways of printing.

mod common;

use common::{Desk, piped, wazir};
use serde_json::{Value, json};

fn parsed(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

#[test]
fn sizes_rectangles_and_ranges() {
    assert_eq!(wazir("max 7").stdout, "25\n");
    assert_eq!(
        wazir("max 0 1..3 8 100 3x7 4x2..6:2").answer(),
        "0\n1\n2\n5\n32\n5000\n11\n4\n8\n12"
    );
    let zeros = "0".repeat(200);
    assert_eq!(wazir(&format!("max 2{zeros}")).answer(), format!("2{zeros}{zeros}"));
}

#[test]
fn sizes_on_standard_input() {
    for input in
        ["7 8 100", "7,8,100\n", "\u{FEFF}7\r\n\r\n 8\t100 \r\n", "7\r8\r100", "7..8 100x100"]
    {
        assert_eq!(piped(input, "max").answer(), "25\n32\n5000", "{input:?}");
    }
    let utf16: Vec<u8> = "\u{FEFF}7\r\n8".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(piped(utf16, "max").answer(), "25\n32");
    assert_eq!(piped("2 3\n3 3\n", "max --pairs").answer(), "3\n5");
    assert_eq!(piped("2 3\n3 3\n", "max").ends(0, "--pairs").answer(), "2\n5\n5\n5");
    assert_eq!(piped("\"2\";\"3\"\n3\n3\n", "max --pairs").answer(), "3\n5");
    piped("2,\n3,\n", "max --pairs").fails(2, "line 1: --pairs needs rows and columns");
    piped("1,000\n", "max").fails(2, "write 1,000 as 1000");
    assert_eq!(piped("2 3\n", "max").stderr, "");
    assert_eq!(piped("2 3 4", "max --pairs").ends(2, "needs columns").stdout, "3\n");
}

#[test]
fn a_long_batch_keeps_its_order() {
    let input: String = (0..20_000u64).map(|side| format!("{side}\n")).collect();
    let output: String =
        (0..20_000u64).map(|side| format!("{}\n", (side * side).div_ceil(2))).collect();
    assert!(piped(input, "max").stdout == output);
}

#[test]
fn a_bad_size_stops_the_batch_there() {
    let outcome = piped("3\n4 five\n6\n", "max");
    assert_eq!(outcome.ends(2, "standard input, line 2: size 'five'").stdout, "5\n8\n");
}

#[test]
fn bad_input_has_status_2_and_names_the_cause() {
    for (arguments, cause) in [
        ("max -3", "negative"),
        ("max 2.5", "not a whole number"),
        ("max", "standard input is empty"),
        ("max --board -", "empty"),
        ("max 5 --hole-list -", "empty"),
        ("max --hole-list -", "can't give both"),
        ("max 5 -p knigt", "did you mean knight?"),
        ("max 5 --hole 6,1", "--hole: square '6,1' is off the 5x5 board"),
        ("max 5 --place 1,1 --place 1,2", "1,1 and the placed piece on 1,2 conflict"),
        ("max 5 --place 1,1 --hole 1,1", "is a hole already"),
        ("max --board missing.txt", "missing.txt"),
        ("max --board .", "can't read the board"),
        ("max 5 --torus --cylinder", "--cylinder"),
        ("max 5 --show --json", "--json"),
        ("max 5 --time-limit soon", "seconds"),
        ("max 5 --memory lots", "500M"),
        ("max 5 --threads 0", "--threads"),
        ("max 2..8:2 --bfile", "--offset"),
    ] {
        wazir(arguments).fails(2, cause);
    }
    piped("...\n..\n", "max --board -").fails(2, "standard input, line 2: this row has 2");
    piped("..\n..\n", "max 3 --board -").fails(2, "given as 3x3, but the board file is 2x2");
    piped("1,1\n9,9\n", "max 3 --hole-list -").fails(2, "line 2: square '9,9' is off");
    piped(b"\x89PNG\r\n\x1a\n", "max --board -").fails(2, "binary");
}

#[test]
fn limits_have_status_3() {
    wazir(&format!("max {}", "9".repeat(10_001))).fails(3, "10001 digits");
    wazir("max 5 -p (1,9999999)").fails(3, "at most");
    wazir("max 30000 -p nightrider --hole 1,1").fails(3, "20000x20000");
    wazir("max 1000000 --show").fails(3, "--show");
    wazir("max 300 -p camel --hole 1,1 --memory 1M")
        .fails(3, "the largest square board that fits is");
}

#[test]
fn a_huge_board_takes_a_few_marks() {
    assert_eq!(wazir("max 1000001 -p ferz --hole 1,1").answer(), "500001500000");
    assert!(wazir("max 1000000 --hole 1,1 --explain").answer().contains("Holes and placed"));
    wazir("max 1000000 -p queen --place 1,1 --place 9,9")
        .fails(2, "1,1 and the placed piece on 9,9");
    wazir("max 1000000 --hole 1,1 --show").fails(3, "--show");
}

#[test]
fn boards_from_files_and_flags() {
    let desk = Desk::new();
    desk.write("corners.txt", "Two corners\nx..\n...\n..x\n");
    desk.write("holes.csv", "1,1\n3 3\nc1\n");
    assert_eq!(desk.run("max --board corners.txt -p N").ends(0, "'Two corners'").answer(), "5");
    assert_eq!(desk.run("max 3 --hole-list holes.csv -p N").answer(), "5");
    assert_eq!(desk.run("max 3 --hole a3 --hole 3,3 -p N").answer(), "5");
    assert_eq!(desk.run("max 3 --place 1,2").answer(), "4");
    assert_eq!(desk.run("max 3 --cylinder").answer(), "3");
    assert_eq!(desk.run("max 5x3 --torus -p king").answer(), "2");
    assert_eq!(piped("010\n000", "max --board - --free 0").answer(), "3");
    piped(".X.", "max --board - -p R").fails(2, "--walls 'X'");
    assert_eq!(piped(".X.", "max --board - -p R --walls X").answer(), "2");
    assert_eq!(piped(".X.", "max --board - -p R --holes X").answer(), "1");
    assert_eq!(wazir("max 4 -p L").ends(0, "XBoard").answer(), wazir("max 4 -p camel").answer());
}

#[test]
fn a_shown_board_is_a_board_file() {
    assert_eq!(wazir("max 3 --show").answer(), "5\n@.@\n.@.\n@.@");
    let shown = piped("..x.\n.#..\nN...\n", "max --board - -p rook --show");
    let (number, board) = shown.answer().split_once('\n').unwrap();
    assert_eq!(board.matches('@').count().to_string(), number);
    assert!(piped(board, "check --board - -p rook").answer().contains("as good as any"));
    piped(&shown.stdout, "check --board - -p rook").ends(0, "the number of placed pieces");
}

#[test]
fn explanations_speak_of_the_board_asked_about() {
    let holed = piped(include_str!("../../../examples/holes.txt"), "max --board - -p N --explain");
    assert!(holed.answer().contains("6x7 board with 7 holes, 35 squares are open"));
    let large = wazir("max 1000001 --explain");
    assert!(large.answer().contains("249999500000 blocks") && !large.stdout.contains('@'));
}

#[test]
fn json_lines() {
    let expected = json!({
        "rows": 1, "cols": 3, "value": "2", "lower": "2", "upper": "2", "proved": true,
        "placement": [[1, 1], [1, 3]],
    });
    assert_eq!(parsed(wazir("max 1x3 --json").answer()), expected);
    let huge = parsed(wazir("max 10000000000 --json").answer());
    assert_eq!((&huge["value"], huge.get("placement")), (&json!("50000000000000000000"), None));
}

#[test]
fn b_files() {
    assert_eq!(wazir("max 3x2..4 --bfile").stdout, "2 3\n3 5\n4 6\n");
    assert_eq!(wazir("max 2..4:2 --bfile --offset 1").stdout, "1 2\n2 8\n");
    wazir("max 31..32 -p KN --torus --bfile --time-limit 0").fails(3, "ends before 31x31");
}

#[test]
fn a_time_limit_gives_bounds_and_goes_on() {
    let bounds = wazir("max 9 0x3 -p camel --time-limit 0");
    assert_eq!(bounds.ends(3, "time limit").stdout, "45..81\n0\n");
    let line = parsed(&wazir("max 9 -p camel --time-limit 0 --json").ends(3, "bounds").stdout);
    assert_eq!((&line["value"], &line["proved"]), (&Value::Null, &json!(false)));
    assert_eq!(line["placement"].as_array().unwrap().len(), 45);
}

#[test]
fn stats_go_to_standard_error() {
    assert_eq!(wazir("max 4 --hole 1,1 --stats").ends(0, "method: matching").answer(), "8");
}

#[test]
fn each_board_of_a_file_gets_a_line() {
    let contest = "2\n3\n..X\nX..\n...\n4\n.X..\n..X.\nX...\n...X\n";
    assert_eq!(piped(contest, "max -p rook --walls X --board -").answer(), "3\n6");
    piped(contest, "max 3 --board -").fails(2, "the board file is 4x4");
}

#[test]
fn the_flags_for_files_reach_the_reader() {
    for (file, command, answer) in [
        ("3 2\n1 1\n3 3", "max -p knight --hole-list - --header", "5"),
        ("[[0, 1], [2, 3]]", "count 5 --hole-list - --origin 0", "34093"),
        ("row,col\n1,2", "count 5 -p queen -k 5 --place-list -", "2"),
        ("BFS\n6\n010\n000", "max --board - --placed 1 --skip-lines 2", "3"),
        ("#...\n..#.\n#..#", "dominate -p rook --board - --targets #", "2"),
        ("5/5/2A2/5/5", "count --board - --fixed A=archbishop", "16"),
    ] {
        assert_eq!(piped(file, command).answer(), answer, "{command}");
    }
    piped("3 2\n1 1\n3 3", "max 3 --hole-list -").ends(0, "use --header");
    piped("Q.\n.Q", "check -p queen --board -").fails(1, "2,2");
}

#[test]
fn stored_files_know_the_pieces_that_a_board_defines() {
    let desk = Desk::new();
    desk.write("board", "4/1A2/4/4");
    desk.run("max --board board --fixed A=archbishop --proof proof").answer();
    desk.run("check proof --board board --fixed A=BN").answer();
    desk.run("check proof --board board --fixed A=RN").fails(1, "are A=BN, not A=RN");
    desk.run("count --board board --fixed A=BN --checkpoint saved").answer();
    assert_eq!(desk.run("count --board board --fixed A=RN --checkpoint saved").stdout, "");
}
