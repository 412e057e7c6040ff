use super::diagram::Diagram;
use super::scene::{Outline, SQUARE, Segment};
use super::*;
use crate::optimum::GroupKind;
use crate::testing::{Rules, random_problem, seeded};
use crate::{Cell, Domination, ErrorKind, Piece, Shape, Size};

fn solved(board: Board, piece: &str) -> Picture {
    let budget = Budget::default().with_threads(1);
    let most = crate::max(&Problem::new(board, piece.parse().unwrap()), &budget).unwrap();
    Picture::of_optimum(&most, &budget).unwrap()
}

fn mask(squares: impl IntoIterator<Item = usize>) -> u128 {
    squares.into_iter().fold(0, |mask, square| mask | 1 << square)
}

fn assert_on_paper(picture: &Picture) {
    let scene = draw::scene(picture);
    let ((left, top), (width, height)) = (scene.corner, scene.size);
    let ends = |outline: &Outline| match outline {
        Outline::Rectangle { corner, size, .. } => {
            vec![*corner, (corner.0 + size.0, corner.1 + size.1)]
        }
        Outline::Circle { centre, .. } => vec![*centre],
        Outline::Path { start, steps, .. } => {
            let end = |&(Segment::Line(end) | Segment::Curve([_, _, end])): &Segment| end;
            steps.iter().map(end).chain([*start]).collect()
        }
    };
    let drawn = scene.shapes.iter().flat_map(|shape| &shape.outlines).flat_map(ends);
    for (x, y) in drawn.chain(scene.texts.iter().flat_map(|text| &text.lines).map(|line| line.0)) {
        assert!((left..=left + width).contains(&x) && (top..=top + height).contains(&y));
    }
}

#[test]
fn a_drawn_cover_proves_what_its_caption_says() {
    let (mut rng, budget, mut drawn) = (seeded(71), Budget::default().with_threads(1), 0);
    for _ in 0..300 {
        let problem = random_problem(&mut rng, 6);
        let Ok(most) = crate::max(&problem, &budget) else { continue };
        let (picture, rules) = (Picture::of_optimum(&most, &budget).unwrap(), Rules::new(&problem));
        assert_on_paper(&picture);
        let Diagram { groups: Some(groups), pieces, closed, .. } = &picture.diagram else {
            continue;
        };
        let held = pieces.len() / groups.squares.len();
        assert_eq!(held * groups.squares.len(), pieces.len(), "{problem:?}");
        let mut covered = 0;
        for group in groups.squares.iter() {
            let squares = mask(group.iter().map(|&square| square as usize));
            let subsets = std::iter::successors(Some(squares), |&set| {
                set.checked_sub(1).map(|set| set & squares)
            });
            let too_many = |set: &u128| set.count_ones() as usize == held + 1;
            assert!(subsets.filter(too_many).all(|set| !rules.is_peaceful(set)), "{problem:?}");
            covered |= squares;
        }
        assert_eq!(Some(covered), rules.open(), "{problem:?}");
        assert_eq!(mask(closed.iter().copied()), rules.holding(Cell::Free) & !covered);
        drawn += 1;
    }
    assert!(drawn > 100);
}

#[test]
fn no_piece_guards_two_marked_squares() {
    let (mut rng, budget, mut drawn) = (seeded(72), Budget::default().with_threads(1), 0);
    let kings = Problem::new(Board::new(7, 8), "king".parse().unwrap());
    for problem in (0..60).map(|_| random_problem(&mut rng, 4)).chain([kings]) {
        let fewest = crate::dominate(&problem, &Domination::default(), &budget).unwrap();
        let (picture, rules) =
            (Picture::of_optimum(&fewest, &budget).unwrap(), Rules::new(&problem));
        assert_on_paper(&picture);
        let Some(groups) = &picture.diagram.groups else { continue };
        let marked = mask(groups.witnesses.iter().map(|&square| square as usize));
        assert_eq!(marked.count_ones() as usize, picture.diagram.pieces.len());
        for from in (0..rules.cells.len()).filter(|&from| rules.cells[from] == Cell::Free) {
            assert!(((rules.attacks[from] | 1 << from) & marked).count_ones() <= 1, "{problem:?}");
        }
        drawn += 1;
    }
    assert!(drawn > 20);
}

#[test]
fn an_attempt_marks_exactly_the_pieces_in_conflict() {
    let (mut rng, mut faulty) = (seeded(73), 0);
    for round in 0..300 {
        let problem = random_problem(&mut rng, 6);
        let (mut board, piece) = (problem.board().clone(), problem.piece().clone());
        for square in [(1, 1), (1 + round % 3, 2), (3, 1 + round % 4)] {
            _ = board.set(Square::new(square.0, square.1), Cell::Placed);
        }
        let problem = Problem::new(board, piece);
        let (picture, rules) =
            (Picture::of_attempt(&problem, &Question::Max).unwrap(), Rules::new(&problem));
        let placed = rules.holding(Cell::Placed);
        let fixed = rules.set(|square| matches!(rules.cells[square], Cell::Fixed(_)));
        let victims = |from: usize| match rules.cells[from] {
            Cell::Placed => rules.attacks[from] & (placed | fixed),
            Cell::Fixed(kind) => rules.attacked(&kind.piece(), from) & placed,
            _ => 0,
        };
        let expected = (0..rules.cells.len())
            .fold(rules.set(|from| victims(from) != 0), |all, from| all | victims(from));
        assert_eq!(
            mask(picture.diagram.faults.in_conflict.iter().copied()),
            expected,
            "{problem:?}"
        );
        assert_on_paper(&picture);
        faulty += usize::from(expected != 0);
    }
    assert!(faulty > 50);
}

#[test]
fn an_attempt_at_domination_shows_what_is_unguarded() {
    let problem = Problem::new("@@.\n...".parse().unwrap(), Piece::wazir());
    let describe = |variant| {
        Picture::of_attempt(&problem, &Question::Dominate(variant)).unwrap().description()
    };
    assert_eq!(
        describe(Domination::default()),
        "2 wazirs on the 2×3 board.\n1 square lacks a guard."
    );
    assert!(describe(Domination::default().independent()).contains("2 pieces are in conflict."));
}

#[test]
fn a_worksheet_gives_nothing_away_and_lies_under_its_solution() {
    let solution = solved(Board::new(7, 7), "wazir");
    let worksheet = solution.clone().with_layers("board".parse().unwrap());
    assert!(
        solution.svg().contains("25 wazirs") && solution.tikz().unwrap().contains("24 dominoes")
    );
    for text in [worksheet.svg(), worksheet.tikz().unwrap()] {
        assert!(
            text.contains("How many") && !text.contains("25 wazirs") && !text.contains("domino")
        );
    }
    let (below, above) = (
        draw::scene(&worksheet),
        draw::scene(&solution.with_layers("Pieces, proof".parse().unwrap())),
    );
    assert_eq!(
        (below.corner, below.size.0, below.board),
        (above.corner, above.size.0, (7 * SQUARE, 7 * SQUARE))
    );
    assert!("board,walls".parse::<Layers>().unwrap_err().to_string().contains("'walls'"));
}

#[test]
fn what_is_not_drawn_or_not_proved_is_said() {
    let torus = solved(Board::new(5, 5).with_shape(Shape::Torus), "king");
    assert!(torus.diagram.groups.is_none() && torus.tikz().unwrap().contains("not drawn"));

    let problem = Problem::new(Board::new(20, 20), "nightrider".parse().unwrap());
    let stopped = crate::max(&problem, &Budget::default().with_cancel(|| true)).unwrap();
    let picture = Picture::of_optimum(&stopped, &Budget::default()).unwrap();
    assert!(
        picture.with_layers("pieces".parse().unwrap()).description().contains("Not proved best")
    );
}

#[test]
fn the_largest_picture_has_its_proof_and_a_larger_one_is_refused() {
    let groups = solved(Board::new(100, 60), "knight").diagram.groups.unwrap();
    assert_eq!((groups.kind, groups.squares.len()), (GroupKind::Dominoes, 3000));
    let error = Picture::of_numbering(&Numbering::new(Size::new(1, 101))).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("100 rows"));
    let wide = |cols| Picture::of_board(&Board::new(1, cols), &[]).unwrap().tikz();
    assert!(wide(50).is_ok() && wide(51).unwrap_err().to_string().contains("50 rows"));
    assert!(solved(Board::new(0, 3), "rook").svg().contains("0 rooks"));
}

#[test]
fn a_piece_must_stand_on_a_free_square() {
    let board: Board = ".x".parse().unwrap();
    let draw = |col| {
        Picture::of_board(&board, &[Square::new(1, col)]).map(|picture| picture.description())
    };
    assert_eq!(draw(1).unwrap(), "1 piece on the 1×2 board with 1 hole.");
    assert!(draw(2).is_err() && draw(3).is_err());
}

#[test]
fn the_numbers_are_those_of_the_numbering() {
    let numbering = Numbering::new(Size::new(3, 4));
    let numbers = |picture: Result<Picture>| {
        let scene = draw::scene(&picture.unwrap());
        let is_on_board = |(x, y): (i32, i32)| x > 0 && (0..scene.board.1).contains(&y);
        Vec::from_iter(
            scene
                .texts
                .iter()
                .flat_map(|text| text.lines.clone())
                .filter(|line| is_on_board(line.0)),
        )
    };
    let all = numbers(Picture::of_numbering(&numbering));
    for ((x, y), number) in &all {
        let [row, col] = [y, x].map(|at| ((at / SQUARE + 1) as u32).into());
        assert_eq!(*number, numbering.at(&row, &col).unwrap().to_string());
    }
    assert_eq!((all.len(), &numbers(Picture::of_first_colour(&numbering))[..]), (12, &all[..6]));
}

#[test]
fn a_title_stays_text() {
    let titled = |title: &str| Picture::of_board(&Board::new(9, 9), &[]).unwrap().with_title(title);
    assert!(
        titled("<script> & \0\n\u{ffff}")
            .svg()
            .contains("<title>&lt;script&gt; &amp; [U+0000] [U+FFFF]</title>")
    );
    let tikz = titled("\\input{x} ^^5c 5% 中").tikz().unwrap();
    assert!(
        !tikz.contains("\\input{")
            && !tikz.contains("^^")
            && tikz.contains("5\\% \\wazirchar{中}{4E2D}")
    );
    let long = titled(&"W".repeat(100_000));
    assert!(long.title.ends_with('…') && long.svg().len() < 10_000);
    assert_on_paper(&long);
}
