//! Boards as contests, programs and forums write them.

use crate::ErrorKind::Input;
use crate::notation::{Marks, Reader, letters_as_attempt};
use crate::testing::assert_refused;
use crate::{Problem, Result, Square, render};

/// The boards as FEN, and the notes.
fn read(text: &str, reader: &Reader) -> Result<(String, String)> {
    let files = reader.boards(text.as_bytes())?;
    let fens = Vec::from_iter(files.iter().map(|file| render::fen(&file.board, &[], '@').unwrap()));
    Ok((fens.join(" "), files[0].notes.join("\n")))
}

fn with_free(marks: &str) -> Reader {
    Reader::default().with_marks(Marks::default().with_free(marks))
}

#[track_caller]
fn assert_all(texts: &[&str], reader: &Reader, expected: &str) {
    for text in texts {
        let boards = read(text, reader).map(|(boards, _)| boards);
        assert_eq!(boards.as_deref(), Ok(expected), "{text:?}");
    }
}

#[test]
fn diagrams_and_markup() {
    let texts = [
        "| | a | b | c |\n|---|---|---|---|\n| 2 | . | x | . |\n| 1 | N | . | # |\n",
        "| a | b | c |\n|:-:|:-:|:-:|\n|   | x |   |\n| N |   | # |\n",
        "+---+---+---+\n|   | x |   | 2\n+---+---+---+\n| n |   | # | 1\n+---+---+---+\n  a   b   c\n",
        "┌─┬─┬─┐\n│ │x│ │\n├─┼─┼─┤\n│♘│ │#│\n└─┴─┴─┘\n",
        "+---+\n|.x.|\n|N.#|\n+---+\n",
        "  a b c\n2 · x · 2\n1 ♞ ⭘ # 1\n  a b c\n",
        "  123\n1 .x.\n2 N.#\n",
        "1: .x.\n2: N.#\n",
        "[ ][x][ ]\n[N][ ][#]\n",
        "> .x.\n> N.#\n",
        "- .x.\n- N.#\n",
        "`.x.`\n`N.#`\n",
        "~~~\n.x.\nN.#\n~~~\n",
        "Here is mine:\n\n```text\n.x.\nN.#\n```\nHow many fit?\n",
        ".x.\n\nN.#\n\n",
        "board = [\n  \".x.\",\n  \"N.#\",\n]\n",
        "['.', 'x', '.']\n['N', '.', '#']\n",
        "array([['.', 'x', '.'],\n       ['N', '.', '#']], dtype='<U1')\n",
        r#"{"name": "mine", "board": [".x.", "N.#"]}"#,
        "sep=;\n.;x;.\nN;.;#\n",
        "“.×.”\n“N.#”\n",
        "[‘.x.’, ‘N.#’]",
        ".x.\nN.#\nSource: my notebook\n",
        "2\n3\n.x.\nN.#\nEND\n",
        "1x1/N~1*[Qq] w - - 0 1",
        "1x1/N1* w - - bm Nf3; id \"test, 1\";",
        "[Event \"Mine\"]\n[FEN \"1x1/N1* w - - 0 1\"]\n\n1. e4 e5 *\n",
    ];
    assert_all(&texts, &Reader::default(), "1x1/N1*");
    assert_all(&[",x,\nN,,#\n", " x\nN #\n"], &with_free(" "), "1x1/N1*");
}

#[test]
fn autocorrection_is_undone_in_rows_but_not_in_titles_or_given_marks() {
    let file = Reader::default().board("Anna’s 2×4…\n…x\n#…\n".as_bytes()).unwrap();
    assert_eq!(file.board, "...x\n#...".parse().unwrap());
    assert_eq!(file.title.as_deref(), Some("Anna’s 2×4…"));
    assert_all(&["…x\n×…\n"], &with_free("…×"), "1x/2");
}

#[test]
fn a_web_address_is_no_board() {
    let refused = read("https://example.org/editor/8/8/R7_w", &Reader::default());
    assert_refused(refused, Input, "line 1: this is a web address");
}

#[test]
fn printed_matrices() {
    let texts = [
        "[[0 1 0]\n [0 0 0]]",
        "[[0. 1. 0.]\n [0. 0. 0.]]",
        "[[False  True False]\n [False False False]]",
        "[[np.int64(0), np.int64(1), np.int64(0)], [0, 0, 0]]",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,FALSE\n",
        "0,1,2\n0,1,0\n0,0,0\n",
        ",0,1,2\n0,0,1,0\n1,0,0,0\n",
        "   0  1  2\n0  0  1  0\n1  0  0  0\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,0\n",
        "     [,1] [,2] [,3]\n[1,]    0    1    0\n[2,]    0    0    0\n",
        "A =\n\n     0     1     0\n     0     0     0\n",
        "[0,1,0;0,0,0]",
        "{{0,1,0},{0,0,0}}",
        "grid = [| 0,1,0 | 0,0,0 |];",
    ];
    assert_all(&texts, &with_free("0"), "1x1/3");
    assert_all(&["   0  1\n0  0  1\n1  0  0\n"], &with_free("0"), "1x/2");
    assert_all(&["BFS\n5\n6\n010\n000"], &with_free("0").with_skipped_lines(3), "1x1/3");
}

#[test]
fn several_boards() {
    let texts = [
        "2\n.x\n..\n3\n...\n.#.\n...\n",
        "2\n.x\n..\n3\n...\n.#.\n...\n0\n",
        "2\n2 2\n.x\n..\n3 3\n...\n.#.\n...\n",
        "Case #1:\n.x\n..\nCase #2:\n...\n.#.\n...\n",
        ".x\n..\n\n...\n.#.\n...\n",
        "1x/2\n3/1*1/3\n",
        r#"[[".x", ".."], ["...", ".#.", "..."]]"#,
    ];
    assert_all(&texts, &Reader::default(), "1x/2 3/1*1/3");
}

#[test]
fn another_reading_gets_a_note() {
    for (text, free, boards, note) in [
        ("0,1\n0,1\n0,0", "0", "1x/1x/2", "if it names the columns, use --skip-lines 1"),
        ("about 0,1\n0,0", "0", "2/", "may be a row with a damaged square"),
        ("0,0,\n1,0,", "0", "2/x1", "ends with an empty field"),
        ("   \n # \n   ", "", "*/", "use --free ' '"),
        ("A1C/3", "", "A1C/3", "A as the alfil, C as the camel"),
        ("3/3/3/QRp", "", "3/3/3/QRp", "if it is a pocket"),
        ("3/3/3/Qp", "", "3/3/3", "the pocket 'Qp'"),
        ("3 2\n...\n.x.", "", "3/1x1", "the columns and then the rows"),
    ] {
        let (found, notes) = read(text, &with_free(free)).unwrap();
        assert!(found == boards && notes.contains(note), "{text:?}: {found} {notes}");
    }
    let queens = Reader::default().with_piece(&"queen".parse().unwrap());
    assert!(read("Q.\n..", &queens).unwrap().1.contains("use --placed 'Q'"));
}

#[test]
fn what_is_in_doubt_is_refused() {
    for (text, free, cause) in [
        ("020\n000", "", "say what each digit means"),
        ("020\n000", "0", "square 2 is '2'"),
        ("..x.|.N..|...#", "", "these bars may end rows"),
        ("P1\n3 2\n0 1 0\n0 0 0", "0", "--skip-lines 1"),
        ("....\n----\n....", "", "line 2: square 1 is '-'"),
        (",x,\nN,,#", "", "use --free ' '"),
        ("a b c\n. .\n. .", "", "labels 3 columns"),
        ("3\n2\n..\n..\n2\n..\n..", "", "not the number of boards"),
    ] {
        assert_refused(read(text, &with_free(free)), Input, cause);
    }
}

#[test]
fn marks_for_placed_pieces_and_targets() {
    let reader = Reader::default().with_marks(Marks::default().with_placed("1").with_targets("#"));
    let file = reader.board(b"01#\n#00").unwrap();
    assert_eq!(file.board, ".@.\n...".parse().unwrap());
    assert_eq!(file.targets, [Square::new(1, 3), Square::new(2, 1)]);
    assert_refused(reader.board(b"01"), Input, "no square of this board has the mark '#'");
}

#[test]
fn letters_are_the_attempt_only_without_placed_pieces() {
    for (board, attempt) in [("Q.q\n.R.", "@.@\n.R."), ("Q.@", "Q.@"), ("R..", "R..")] {
        let problem = Problem::new(board.parse().unwrap(), "queen".parse().unwrap());
        assert_eq!(*letters_as_attempt(problem).board(), attempt.parse().unwrap());
    }
}
