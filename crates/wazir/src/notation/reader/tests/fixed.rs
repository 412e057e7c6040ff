//! Fixed pieces that the user defines.

use crate::ErrorKind::Input;
use crate::notation::{Marks, Reader};
use crate::testing::{assert_refused, random_problem, seeded};
use crate::{Board, Budget, Cell, Fixed, Piece, Problem, Square, render};

fn read(text: &str, definitions: &[impl AsRef<str>]) -> Board {
    let marks =
        definitions.iter().try_fold(Marks::default(), |m, text| m.with_fixed(text.as_ref()));
    Reader::default().with_marks(marks.unwrap()).board(text.as_bytes()).unwrap().board
}

fn pieces(board: &Board) -> Vec<Piece> {
    let piece = |cell: &Cell| match cell {
        Cell::Fixed(kind) => Some(board.fixed_piece(*kind)),
        _ => None,
    };
    board.marks().iter().filter_map(piece).collect()
}

fn symmetries(problem: &Problem) -> usize {
    let query = crate::count::Query::new(problem.clone()).distinct();
    query.counted_symmetries(&Budget::default()).unwrap().len()
}

#[test]
fn each_mark_gets_its_piece_and_reads_back() {
    for (row, definitions, expected, written) in [
        ("AaN", &["A=archbishop"][..], "BN BN N", "AAN"),
        ("Ss", &["S=silver"], "FfW FbW", "Ss"),
        ("Ss", &["s=silver"], "FfW FbW", "Ss"),
        ("SN", &["S=knight"], "N N", "NN"),
        ("SN", &["S=knight", "N=nightrider"], "N NN", "SN"),
        ("CL", &["C=chancellor"], "RN C", "CL"),
        ("Pp", &["P=soldier", "p=pawn"], "fsW bF", "Pp"),
        ("🦄E", &["🦄=NN", "E=FA"], "NN FA", "IE"),
    ] {
        let board = read(row, definitions);
        let expected = expected.split(' ').map(|piece| piece.parse::<Piece>().unwrap());
        assert_eq!(pieces(&board), Vec::from_iter(expected), "{definitions:?}");
        let text = render::board(&board, &[]).unwrap();
        assert_eq!(text.trim(), written);
        assert_eq!(pieces(&read(&text, &board.definitions())), pieces(&board), "{definitions:?}");
    }
    assert_refused(Marks::default().with_fixed("archbishop"), Input, "not a letter and its piece");
    assert_eq!(size_of::<Cell>(), 1);
}

#[test]
fn a_definition_stays_only_while_its_piece_does() {
    let (mut board, corner) = (read("A.", &["A=archbishop"]), Square::new(1, 1));
    let archbishop = board.get(corner).unwrap();
    board.set(corner, Cell::Free).unwrap();
    assert_eq!(board, Board::new(1, 2));
    assert_refused(board.set(corner, archbishop), Input, "defines no piece 'A'");
}

/// The usual pieces are held against brute force elsewhere.
#[test]
fn a_defined_piece_answers_as_the_usual_one_with_its_moves() {
    let (mut rng, budget, mut compared) = (seeded(1), Budget::default().with_threads(1), 0);
    while compared < 30 {
        let usual = random_problem(&mut rng, 5);
        let (board, piece) = (usual.board(), usual.piece());
        let Some(kind) = board.fixed_kinds().next() else { continue };
        let (rows, cols) = board.listed_sides().unwrap();
        // `N` is a knight by default, so any use of the usual moves shows.
        let renamed = |&cell| match cell {
            Cell::Fixed(_) => Cell::Fixed(Fixed::CapitalN),
            other => other,
        };
        let own = Board::from_cells(rows, cols, board.marks().iter().map(renamed).collect());
        let own = own.defining([(Fixed::CapitalN, kind.piece())]).with_shape(board.shape());
        let own = Problem::new(own, piece.clone());

        let answers = |problem: &Problem| {
            let most = crate::max(problem, &budget).ok()?;
            let fewest = crate::dominate(problem, &Default::default(), &budget).unwrap();
            for optimum in [&most, &fewest] {
                let mut certificate = Vec::new();
                optimum.write_certificate(&mut certificate, &budget).unwrap();
                assert_eq!(crate::check(&certificate[..], &budget).unwrap().problem, *problem);
            }
            let symmetries = symmetries(problem);
            Some((most.value().cloned(), fewest.value().cloned(), symmetries))
        };
        assert_eq!(answers(&own), answers(&usual), "{usual:?}");
        compared += 1;
    }
}

#[test]
fn a_defined_piece_breaks_the_symmetries_that_its_moves_lack() {
    let symmetries = |definition| {
        symmetries(&Problem::new(read("...\n.S.\n...", &[definition]), crate::Piece::wazir()))
    };
    assert_eq!((symmetries("S=archbishop"), symmetries("S=silver")), (8, 2));
}
