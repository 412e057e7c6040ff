use crate::ErrorKind::Input;
use crate::notation::Reader;
use crate::testing::{assert_refused, for_all};
use crate::{Board, Result, Size};

/// The squares on a 5x5 board, and the notes.
fn read(text: &str, reader: &Reader) -> Result<(String, String)> {
    let (squares, notes) = reader.squares(text.as_bytes())?.on(&Size::new(5, 5))?;
    Ok((Vec::from_iter(squares.iter().map(ToString::to_string)).join(" "), notes.join("\n")))
}

#[test]
fn every_spelling_gives_the_clean_list() {
    for text in [
        "1,2\n3,4\n",
        "\u{FEFF}1;2;;\r\n;;;\r\n3;4;;\r\n",
        "1,2 3,4",
        "b5, d3",
        "R1C2 R3C4",
        "(1, 2), (3, 4)",
        "holes: b5, d3",
        "holes = 1,2 3,4",
        "row 1, col 2\ncol=4 row=3",
        "1. (1,2)\n2) d3",
        "holes:\n  - [1, 2]\n  - [3, 4]\n",
        "# blocked\n1.0,2.0 # first\n3.0e0,4.\n",
        "1. 2.\n3. 4.",
        "My holes\n1 2\n3 4",
        "Size: (5, 5)\n1 2\n3 4",
        "2\n1 2\n3 4",
        "5\n1 2\n3 4",
        "5x5\n1 2\n3 4",
        "5 5 2\n1 2\n3 4",
        "5 5\n2\n1 2\n3 4",
        "1 2\n3 4\n0 0\n",
        "1 2\n3 4\n-1 -1\n",
        "col,row\n2,1\n4,3",
        "x,y\n2,1\n4,3",
        ",row,col\n0,1,2\n1,3,4",
        "   row  col\n0    1    2\n1    3    4",
        "id,row,col,note\n7,1,2,a\n8,3,4,\"b, c\"",
        "\"\",\"V1\",\"V2\"\n\"1\",1,2\n\"2\",3,4",
        "| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |",
        "[[1 2]\n [3 4]]",
        "array([[1, 2],\n       [3, 4]], dtype=int32)",
        "[(np.int64(1), np.int64(2)), (np.int64(3), np.int64(4))]",
        r#"[{"row": 1, "col": 2}, {"row": 3, "col": 4}]"#,
        r#"{"n": 5, "holes": ["b5", "d3"]}"#,
        "letting n = 5\nletting blocks = [[1, 2], [3, 4]]",
        "blocks = [| 1,2 | 3,4 |];",
        "block(1,2). block(3,4).",
    ] {
        let squares = read(text, &Reader::default()).map(|(squares, _)| squares);
        assert_eq!(squares.as_deref(), Ok("1,2 3,4"), "{text:?}");
    }
}

#[test]
fn a_header_is_known_by_the_flag_or_gets_a_note() {
    let (plain, headed) = (Reader::default(), Reader::default().with_header(true));
    let (squares, notes) = read("5 2\n1 1\n3 3", &plain).unwrap();
    assert!(squares == "5,2 1,1 3,3" && notes.contains("use --header"));
    assert_eq!(read("5 2\n1 1\n3 3", &headed), Ok(("1,1 3,3".into(), String::new())));
    assert_eq!(headed.squares(b"3 7 0").unwrap().size(), Some(&Size::new(3, 7)));
    assert_refused(read("5 3\n1 1\n3 3", &headed), Input, "announces 3 squares, but 2 follow");
    assert_refused(read("4 1\n1 1", &headed), Input, "gives the size 4x4");
    assert_refused(read("a1", &headed), Input, "must start with the size");
    assert_eq!(read("row,col\n", &plain), Ok((String::new(), "the list has no squares".into())));
}

#[test]
fn pairs_count_from_the_origin_and_names_do_not() {
    let reader = Reader::default().with_origin(0).unwrap();
    assert_eq!(read("2,3\nb5\n0 0", &reader).unwrap().0, "3,4 1,2 1,1");
    assert!(read("0,1\n2,3", &reader).unwrap().1.contains("if it names the columns"));
    assert_refused(read("5,1", &reader), Input, "count from 0");
    assert_refused(read("0,1\n2,3", &Reader::default()), Input, "--origin 0");
    assert_refused(Reader::default().with_origin(2), Input, "from 0 or from 1");
}

#[test]
fn a_damaged_square_is_never_dropped() {
    for (text, cause) in [
        ("1,2\n3,4\n5", "line 3"),
        ("1,2\n3,4.5", "line 2"),
        ("1,2\nthe end", "line 2"),
        ("1,two\n3,4", "line 1"),
        ("NaN NaN\n3,4", "line 1"),
        ("#N/A,2\n3,4", "line 1"),
        ("1 2 corner\n3 4", "line 1"),
        ("hole 1 2\nhole 3 4", "line 1"),
        ("b5 and d3", "line 1"),
        ("(array([1, 3]), array([2, 4]))", "line 1"),
        ("holes: b5\nqueens: d3", "another name"),
        ("3\n1 2\n3 4", "2 squares follow"),
        ("[[1, 2], [3, 4]", "never closes"),
        ("1,2\n6,1", "line 2: square '6,1' is off the 5x5 board"),
    ] {
        assert_refused(read(text, &Reader::default()), Input, cause);
    }
}

#[test]
fn any_text_is_refused_or_is_squares_on_the_board() {
    let tokens = r#"([0-6]|[ab]|row|col|x|é|[-,;:=|#. "\[\](){}\n]){0,14}"#;
    for_all(4000, tokens, |text| {
        let board = Board::new(5, 5);
        let list = Reader::default().squares(text.as_bytes());
        if let Ok((squares, _)) = list.and_then(|list| list.on(board.size())) {
            assert!(squares.iter().all(|&square| board.get(square).is_some()));
        }
    });
}

#[test]
fn columns_of_unknown_names_get_a_note() {
    let (squares, notes) = read("Spalte;Zeile\n1;2\n", &Reader::default()).unwrap();
    assert_eq!(squares, "1,2");
    assert!(notes.contains("the row and then the column"), "{notes}");
}

#[test]
fn a_damaged_object_is_no_title() {
    let text = "[{\"row\": null, \"col\": 2}]\n[{\"row\": 3, \"col\": 4}]\n";
    assert_refused(read(text, &Reader::default()), Input, "line 1: an object must have");
}
