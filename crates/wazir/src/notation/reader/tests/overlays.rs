use crate::notation::{Overlay, Reader};
use crate::{Board, Result, Square};

fn board(overlay: Result<Overlay>) -> Board {
    let overlay = overlay.unwrap();
    overlay.on(overlay.size().clone().into()).unwrap()
}

#[test]
fn regions_are_read_as_people_save_them() {
    let expected = Board::new(2, 3).with_regions([1, 1, 2, 3, 2, 2]).unwrap();
    for text in [
        "AAB\nCBB",
        "aaA\r\nbAA\r\n",
        "2 3\n001\n211",
        "Level 12\nAAB\nCBB",
        "10 10 11\n12 11 11",
        "0,0,1\n2,1,1\n",
        "\u{FEFF}Red;red;light blue\npink;light blue;light blue",
        "red red blue\npink blue blue",
        "🟥🟥⬜\u{FE0F}\n🟩⬜⬜",
        "🟥 🟥 🟦\n🟩 🟦 🟦",
        "| A | A | B |\n|---|---|---|\n| C | B | B |",
        "```\nAAB\nCBB\n```",
        "[[0,0,1],[2,1,1]]",
        "[0, 0, 1]\n[2, 1, 1]",
        r#"["AAB", "CBB"]"#,
        r##"{"size": 3, "colorRegions": [["#f00","#f00","#00f"],["#0f0","#00f","#00f"]]}"##,
        "grid = [\n  ['A', 'A', 'B'],\n  ['C', 'B', 'B'],\n]",
    ] {
        assert_eq!(board(Reader::default().regions(text.as_bytes())), expected, "{text}");
    }
}

#[test]
fn weights_are_read_as_people_save_them() {
    let expected = Board::new(2, 3).with_weights(vec![1, 20, 3, 0, 5, 6]).unwrap();
    for text in [
        "1 20 3\n0 5 6",
        "2 3\n 1 20  3\n 0  5  6\n",
        "3 2\n1 20 3\n0 5 6",
        "2x3\n1\t20\t3\n0\t5\t6",
        "a,b,c\n1,20,3\n0,5,6",
        ",0,1,2\n0,1,20,3\n1,0,5,6",
        "1.0e+00 2.0e+01 3.0e+00\n0.0e+00 5.0e+00 6.0e+00",
        "[[ 1 20  3]\n [ 0  5  6]]",
        r#"{"weights": [[1, 20, 3], [0, 5, 6]]}"#,
    ] {
        assert_eq!(board(Reader::default().weights(text.as_bytes())), expected, "{text}");
    }
}

#[test]
fn a_doubtful_line_gets_a_note() {
    for (text, size, note) in [
        ("2 2\n1 2\n3 4", "2x2", "read as the size"),
        ("1 2\n3 4", "2x2", "read as a row"),
        ("0,1,2\n5,6,7", "2x3", "numbers the columns"),
        ("12\n34", "2x2", "each digit"),
        ("4,5,\n6,7,", "2x2", "empty field"),
    ] {
        let overlay = Reader::default().weights(text.as_bytes()).unwrap();
        assert_eq!(overlay.size().to_string(), size);
        assert!(overlay.notes()[0].contains(note), "{text}");
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, message) in [
        ("1 2 3\n4 -5 6", "line 2, square 2,2: '-5' is negative"),
        ("1;2,5;3", "square 1,2: '2,5' is not a whole number"),
        ("1,,3", "square 1,2: this field is empty"),
        (",1\n5,9\n5,3", "square 1,1: this field is empty"),
        ("1 2 3\n4 5 6\n7 8 9 1", "line 3: this row has 4 squares"),
        ("4 3\n1 2 3\n4 5 6", "line 1 gives the size 4x3, but the grid is 2x3"),
        ("7 1e30", "too large"),
        ("", "empty"),
    ] {
        let error = Reader::default().weights(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn digits_are_clues_beside_a_size_line() {
    for text in [".1.\n#.0", "2 3\n.1.\n#.0", ". 1 .\n# . 0", r##"[".1.", "#.0"]"##] {
        let board = Reader::default().with_clues(true).board(text.as_bytes()).unwrap().board;
        let clues = [(1, 2), (2, 1), (2, 3)].map(|(row, col)| board.clue(Square::new(row, col)));
        assert_eq!(clues, [Some(1), None, Some(0)], "{text}");
    }
}
