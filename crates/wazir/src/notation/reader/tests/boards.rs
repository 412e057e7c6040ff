use proptest::prelude::any;

use crate::ErrorKind::{Input, Limit};
use crate::notation::{BoardFile, Marks};
use crate::testing::{assert_refused, for_all, random_problem, seeded};
use crate::{Board, Cell, Result};
use crate::{Fixed, Shape, Square, render};

const CLEAN: &str = "..x.\n.N..\n...#\n";

fn read(text: impl AsRef<[u8]>) -> Result<BoardFile> {
    BoardFile::read(text.as_ref(), &Marks::default(), false)
}

fn shown(file: Result<BoardFile>) -> String {
    render::board(&file.unwrap().board, &[]).unwrap()
}

#[test]
fn each_mark_has_its_meaning() {
    let board: Board = ".x#@KPpL".parse().unwrap();
    let fixed = [Fixed::King, Fixed::Pawn, Fixed::DownPawn, Fixed::Camel].map(Cell::Fixed);
    let cells = [Cell::Free, Cell::Hole, Cell::Wall, Cell::Placed].into_iter().chain(fixed);
    assert!((1..=8).map(|col| board.get(Square::new(1, col)).unwrap()).eq(cells));
    assert!(read(".L").unwrap().notes[0].contains("XBoard"));
}

#[test]
fn every_spelling_gives_the_clean_board() {
    for text in [
        "..x.\n.N..\n...#",
        "..x.\r\n.N..\r\n...#\r\n",
        "..x.\r.N..\r...#\r",
        "\u{FEFF}..x.\n.N..\n...#\n",
        "\n\n  ..x.  \n\t.N..\n  ...#\t\n \n\n",
        ". . x .\n. N . .\n. . . #\n",
        ".,.,x,.\n.,N,.,.\n.,.,.,#\n,,,\n",
        ".; .; x; .\n.; N; .; .\n.; .; .; #\n",
        ".\t.\tx\t.\n.\tN\t.\t.\n.\t.\t.\t#\n",
        "\".\",\".\",\"x\",\".\"\n\".\",\"N\",\".\",\".\"\n\".\",\".\",\".\",\"#\"\n",
        "..X.\n.N..\n...#\n",
        "..*.\n.N..\n...#\n",
        r#"["..x.", ".N..", "...#"]"#,
        r##"[[".",".","x","."],
            [".","N",".","."],
            [".",".",".","#"]]"##,
        "2x1/1N2/3*",
        "2x1/1n2/3* w KQkq - 0 1\n",
        "3 4\n..x.\n.N..\n...#\n",
        "3x4\n\n..x.\n.N..\n...#\n",
        "Puzzle no. 7\n..x.\n.N..\n...#\n",
        "# my board\n\n3,4\n..x.\n.N..\n...#\n",
        "// mine\n..x.\n.N..\n...#\n",
        "Monday 1/2\n2x1/1N2/3*",
        "[draft]\n[\"..x.\", \".N..\", \"...#\"]",
    ] {
        assert_eq!(shown(read(text)), CLEAN, "{text:?}");
    }
    assert_eq!(shown(read("2\n.x\n..")), ".x\n..\n");
    assert_eq!(shown(read("12/11P")), "............\n...........P\n");
}

#[test]
fn utf16_is_read_with_or_without_its_mark() {
    for text in [CLEAN.into(), format!("\u{FEFF}{CLEAN}")] {
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(shown(read(Vec::from_iter(text.encode_utf16().flat_map(bytes_of)))), CLEAN);
        }
    }
}

#[test]
fn a_title_is_quoted_in_a_note() {
    let file = read("\nMy garden\n..\n..").unwrap();
    assert_eq!(file.notes, ["line 2, 'My garden', is taken for a title"]);
}

#[test]
fn bad_boards_are_refused_with_the_cause_and_the_place() {
    for (text, cause) in [
        ("", "empty"),
        (" \n\n", "empty"),
        ("[]", "empty"),
        ("...\n...\n..\n", "line 3: this row has 2 squares, but the rows above have 3"),
        ("...\n.o.\n", "line 2: square 2 is 'o'"),
        ("..o.\n....\n", "line 1: square 3 is 'o'"),
        (".oo.\n....\n", "line 1: square 2 is 'o'"),
        ("..\n.w\n", "square 2 is 'w'"),
        ("Title\noooo\n....\n", "line 2: square 1 is 'o'"),
        ("oooo\nooxo\n", "line 1: square 1 is 'o'"),
        ("Title\n", "no rows follow"),
        ("..\n..\nThe end\n", "line 3"),
        (".,,.\n.,.\n", "line 1: square 2 is empty"),
        (".,NA,.\n.,.,.,.\n", "line 1: square 2 is 'NA', not one mark"),
        ("3\n..\n..\n", "line 1: this line gives the size 3x3, but the board below it is 2x2"),
        ("5\n", "no rows follow"),
        ("010\n000\n", "--free 0 or --free 1"),
        ("[[0,1],[0,0]]", "--free 0 or --free 1"),
        ("[\"..\",\n\".\"]", "line 2, row 2"),
        ("[\"..\",", "never closes"),
        ("[[\".\", \"..\"]]", "not one mark"),
        ("8/7", "FEN row 2"),
        ("2/1y", "FEN row 2: square 2 is 'y'"),
        ("2/2\n2/2", "holds 2 boards"),
        ("2/2\n..", "line 2"),
        ("..\n.\0", "line 2: this is binary"),
    ] {
        assert_refused(read(text), Input, cause);
    }
    assert_refused(read(b"..\n\xFF\xD8"), Input, "line 2: this is binary");
    assert_refused(read("999999999999/8"), Limit, "at most");
}

#[test]
fn a_doubtful_mark_is_refused_when_anything_rides() {
    let with_rider = |text: &str, marks| BoardFile::read(text.as_bytes(), &marks, true);
    assert_refused(with_rider("..\n.X", Marks::default()), Input, "line 2: 'X' may be a hole or");
    assert_refused(read("R*.\n..."), Input, "--walls '*'");
    assert_eq!(shown(with_rider("X*", Marks::default().with_walls("X").with_holes("*"))), "#x\n");
}

#[test]
fn given_marks_replace_the_usual_ones() {
    let marks = Marks::default;
    let with = |text: &str, marks| BoardFile::read(text.as_bytes(), &marks, false);
    assert_eq!(shown(with("010\n000", marks().with_free("0"))), ".x.\n...\n");
    assert_eq!(shown(with("010\n000", marks().with_free("1"))), "x.x\nxxx\n");
    assert_eq!(shown(with("2 3\n0 1 0\n0 0 0", marks().with_walls("1"))), ".#.\n...\n");
    for floats in ["0.0,1.0\n0.0,0.0", "0.00e+00 1.00e+00\n0 0", "[[0.0, 1.0], [0, 0]]"] {
        assert_eq!(shown(with(floats, marks().with_free("0"))), ".x\n..\n");
    }
    assert_eq!(shown(with("0.0\n1.0", marks().with_free("0"))), ".\nx\n");
    assert_refused(with("0.5,1.0", marks().with_free("0")), Input, "'0.5', not one mark");
    assert_eq!(shown(with("PH\nPP", marks().with_free("P").with_holes("H"))), ".x\n..\n");
    assert_eq!(shown(with("□■\n□□", marks().with_free("□").with_walls("■"))), ".#\n..\n");
    assert_eq!(shown(with(" #\n  \n# ", marks().with_free(" "))), ".#\n..\n#.\n");
    assert_refused(with("1\n0", marks().with_free("0")), Input, "the size or the first row");
    assert_refused(with("o", marks().with_free("o").with_walls("o")), Input, "two meanings");
}

#[test]
fn written_boards_read_back() {
    let mut rng = seeded(1);
    for _ in 0..2000 {
        let board = random_problem(&mut rng, 12).board().clone().with_shape(Shape::Plane);
        for text in [render::board(&board, &[]).unwrap(), render::fen(&board, &[], '@').unwrap()] {
            assert_eq!(text.parse(), Ok(board.clone()), "{text}");
        }
    }
}

#[test]
fn any_bytes_are_refused_or_are_a_board_that_reads_back() {
    let reads_back = |bytes: Vec<u8>| {
        if let Ok(file) = read(bytes) {
            assert_eq!(render::board(&file.board, &[]).unwrap().parse(), Ok(file.board));
        }
    };
    for_all(4000, r#"[.x#@NX*12a/,; "\[\]\r\n\té]{0,14}"#, |text| reads_back(text.into()));
    for_all(1000, any::<Vec<u8>>(), reads_back);
}
