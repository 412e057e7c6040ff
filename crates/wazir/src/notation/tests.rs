use super::*;
use crate::ErrorKind::{Input, Limit};
use crate::testing::{assert_refused, for_all, random_piece, seeded};
use crate::{Piece, Size, Square, limits, render};

fn piece(text: &str) -> Piece {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The moves as `down,right`, with `*` and any cap for a ride.
fn moves(text: &str) -> String {
    let shown = |m: &crate::Move| match m.steps {
        Some(1) => format!("{},{}", m.down, m.right),
        cap => format!("{},{}*{}", m.down, m.right, cap.map_or(String::new(), |c| c.to_string())),
    };
    Vec::from_iter(piece(text).moves().iter().map(shown)).join(" ")
}

fn sizes(text: &str) -> String {
    Vec::from_iter(text.parse::<Sizes>().unwrap().map(|size| size.to_string())).join(" ")
}

#[test]
fn spellings_of_one_piece() {
    for spellings in [
        &["W", "wazir", "VIZIER", " Wazir ", "(0,1)", "(1,0)", "( 0, -1 )", "R1", "cW", "fbsW"][..],
        &["N", "knight", "(2,1)", "fhNbhN", "hlNhrN", "vNsN", "mQN", "mcN"],
        &["NN", "N0", "Night-Rider", "knight rider", "(1,2)(2,1)", "(1,2)0", "NNN"],
        &["K", "WF", "Q1", "mann"],
        &["Q", "RB", "WWFF", "K0", "QK"],
        &["N3", "NN3", "N3N2"],
        &["RNN", "waran", "NNR"],
        &["C", "L", "(1,3)"],
        &["Z", "J", "zebra"],
        &["G", "(3,3)"],
        &["H", "three-leaper"],
        &["fF", "pawn", "fmWfcF", "ffF", "fhF", "flFfrF"],
        &["Q(2,3)(2,3)", "QZZ"],
        &["root 25 leaper", "(4,3)(5,0)"],
        &["fK", "fWfF"],
        &["Q3", "R3B3", "KK3"],
        &["fF", "fmWfceF", "fmWfcFfmnD", "fmWfceFifmnD", "breakthrough"],
        &["R", "RmgB", "RmpRmnN", "kniroo", "mNcR", "RR"],
        &["K", "KifmnD", "KisO2", "KiN", "commoner"],
        &["Q", "KK", "QQ"],
        &["fR", "fRR"],
        &["C", "CL"],
        &["fFrF", "fcrF"],
        &["RF", "bers"],
        &["WfF", "gold"],
        &["FfW", "silver"],
        &["FA", "fersAlfil"],
        &["RNF", "aiwok"],
        &["fW", "shogiPawn"],
        &["fsW", "soldier"],
        &["mNcB", "knibis"],
        &["mBcN", "biskni", "rookni"],
        &["cW", "clobber"],
    ] {
        for spelling in spellings {
            assert_eq!(piece(spelling), piece(spellings[0]), "{spelling}");
        }
    }
}

#[test]
fn directions_pick_their_moves() {
    for (text, expected) in [
        ("fW", "-1,0"),
        ("frW", "-1,0 0,1"),
        ("vD", "-2,0 2,0"),
        ("blH", "0,-3 3,0"),
        ("sWfF", "-1,-1 -1,1 0,-1 0,1"),
        ("frF", "-1,1"),
        ("rfF", "-1,1"),
        ("lA", "-2,-2 2,-2"),
        ("frB", "-1,1*"),
        ("bR4", "1,0*4"),
        ("fN", "-2,-1 -2,1"),
        ("ffN", "-2,-1 -2,1"),
        ("fsN", "-1,-2 -1,2"),
        ("fhN", "-2,-1 -2,1 -1,-2 -1,2"),
        ("lfN", "-2,-1"),
        ("flN", "-1,-2"),
        ("rN", "-1,2 1,2"),
        ("ffrrN", "-2,-1 -2,1 -1,2 1,2"),
        ("hrN", "-2,1 -1,-2 1,2 2,-1"),
        ("hlN", "-2,-1 -1,2 1,-2 2,1"),
        ("bNN", "2,-1* 2,1*"),
        ("frK", "-1,1 0,1"),
        ("rfK", "-1,0 -1,1"),
        ("frQ", "-1,1* 0,1*"),
        ("fhK", "-1,-1 -1,0 -1,1 0,-1 0,1"),
        ("fsK", "-1,-1 -1,1 0,-1 0,1"),
        ("f(1,4)", "-4,-1 -4,1"),
        ("fWW2bD", "-1,0*2 2,0"),
    ] {
        assert_eq!(moves(text), expected, "{text}");
    }
}

#[test]
fn the_catalogue_names_distinct_pieces() {
    for named in catalogue() {
        assert_eq!(named.piece.name(), Some(named.name));
        for name in named.aliases.iter().chain([&named.name, &named.notation]) {
            assert_eq!(piece(name), named.piece);
        }
        assert_eq!(piece(&named.name.to_uppercase().replace(' ', "-")), named.piece);
    }
    for (name, count) in
        [("zebu", 16), ("root-25 leaper", 12), ("semiqueen", 6), ("gold general", 6)]
    {
        assert_eq!(piece(name).moves().len(), count);
    }
}

#[test]
fn bad_pieces_are_refused_with_the_cause() {
    for (text, cause) in [
        ("knigt", "did you mean knight?"),
        ("Qeen", "did you mean queen?"),
        ("nightryder", "did you mean nightrider?"),
        ("wn", "did you mean 'WN'?"),
        ("hippopotamus", "`wazir piece` lists the names"),
        ("hawk", "lists the names"),
        ("prince", "lists the names"),
        ("lancer", "lists the names"),
        ("bisop", "lists the names"),
        ("canon", "lists the names"),
        ("horse", "say knight"),
        ("janggiCannon", "hop over"),
        ("mafsmafW", "several legs"),
        ("grasshopper", "hop over"),
        ("Cannon", "hop over"),
        ("mao", "block its leap"),
        ("elephant", "several meanings"),
        ("gQ", "hopper"),
        ("mRcpR", "hopper"),
        ("jD", "hopper"),
        ("nN", "lame"),
        ("WX", "'X' is none of the Betza atoms"),
        ("S", "the knight is N"),
        ("Wf", "needs an atom"),
        ("hW", "h must follow"),
        ("mW", "attacks no square"),
        ("", "attacks no square"),
        ("(0,0)", "must leave its square"),
        ("(1,2", "two whole numbers"),
        ("(1.5,2)", "two whole numbers"),
    ] {
        assert_refused(text.parse::<Piece>(), Input, cause);
    }
    let many: String = (2..200).map(|long| format!("(1,{long})")).collect();
    for text in ["(1,1000001)", "R99999999999999999999", &many] {
        assert_refused(text.parse::<Piece>(), Limit, "at most");
    }
}

#[test]
fn only_the_disputed_letters_get_a_note() {
    assert!(piece_note("WL").is_some() && piece_note("J").is_some());
    assert!(piece_note("KiN").is_some() && piece_note("KifmnDisO2").is_none());
    assert!(piece_note("Lance").is_none() && piece_note("CZ").is_none());
}

#[test]
fn a_piece_displays_as_notation_that_reads_back() {
    let mut rng = seeded(1);
    for _ in 0..3000 {
        let random = random_piece(&mut rng);
        assert_eq!(piece(&random.to_string()), random, "{random}");
    }
}

#[test]
fn any_text_is_refused_or_is_a_piece_that_reads_back() {
    let tokens = r"([fblrvshmc]{0,3}([WFDNAHCZGKRBQ]{1,2}|\([0-5],-?[0-9]{1,2}\))[0-4]?){1,3}";
    for pattern in [tokens, r"[A-Za-z0-9(), -]{0,8}", r"\PC{0,6}"] {
        for_all(1000, pattern, |text| {
            if let Ok(read) = text.parse::<Piece>() {
                assert_eq!(piece(&read.to_string()), read);
                assert!(render::moves(&read).contains('@'));
            }
        });
    }
}

#[test]
fn sizes_and_ranges() {
    for (text, expected) in [
        ("8", "8x8"),
        ("0", "0x0"),
        ("007", "7x7"),
        ("3x7", "3x7"),
        ("3X7", "3x7"),
        ("3×7", "3x7"),
        (" 3 x 7 ", "3x7"),
        ("1..3", "1x1 2x2 3x3"),
        ("5..5", "5x5"),
        ("4x1..2", "4x1 4x2"),
        ("1..2x4", "1x4 2x4"),
        ("4x2..7:2", "4x2 4x4 4x6"),
        (
            "1x18446744073709551615..18446744073709551616",
            "1x18446744073709551615 1x18446744073709551616",
        ),
    ] {
        assert_eq!(sizes(text), expected);
    }
}

#[test]
fn bad_sizes_are_refused_with_the_cause() {
    for (text, cause) in [
        ("-3", "is negative"),
        ("3x-1", "is negative"),
        ("2.5", "not a whole number"),
        ("1e3", "written out in digits"),
        ("eight", "not a number"),
        ("3x", "not a number"),
        ("3x4x5", "not a number"),
        ("1_000", "not a number"),
        ("", "not a number"),
        ("5..3", "backwards"),
        ("1..5:0", "step is 0"),
        ("1..2x1..2", "only one side"),
    ] {
        assert_refused(text.parse::<Sizes>(), Input, cause);
    }
    assert_refused("1..2".parse::<Size>(), Input, "is a range");
    assert!("9".repeat(limits::DIGITS).parse::<Size>().is_ok());
    assert_refused("9".repeat(limits::DIGITS + 1).parse::<Size>(), Limit, "10001 digits");
}

#[test]
fn any_text_is_refused_or_is_sizes_that_read_back() {
    for_all(3000, r"[0-9]{1,30}[0-9x×.: +-]{0,8}|\PC{0,5}", |text| {
        for size in text.parse::<Sizes>().into_iter().flat_map(|sizes| sizes.take(3)) {
            assert_eq!(size.to_string().parse(), Ok(size));
        }
    });
}

#[test]
fn squares_in_every_spelling() {
    let size = Size::new(8, 30);
    for text in [
        "3,4",
        "3 4",
        " 3 , 4 ",
        "3\t4",
        "3;4",
        "3,4,",
        "\"3\",\"4\"",
        "(3,4)",
        "[3, 4]",
        "d6",
        "D6",
    ] {
        assert_eq!(parse_square(text, &size), Ok(Square::new(3, 4)), "{text}");
    }
    assert_eq!(parse_square("ab8", &size), Ok(Square::new(1, 28)));
    for (text, cause) in [
        ("0,1", "count from 1"),
        ("9,1", "off the 8x30 board"),
        ("a9", "off the"),
        ("a0", "off the"),
        ("ae1", "off the"),
        ("3", "a row and a column"),
        ("row,col", "'row' is not a number"),
        ("-1,2", "negative"),
        ("1,2,3", "not a number"),
    ] {
        assert_refused(parse_square(text, &size), Input, cause);
    }
}

#[test]
fn any_text_is_refused_or_is_a_square_on_the_board() {
    for_all(3000, r"[a-cA-C0-9,; ()-]{0,5}|\PC{0,4}", |text| {
        if let Ok(square) = parse_square(&text, &Size::new(7, 40)) {
            assert!((1..=7).contains(&square.row) && (1..=40).contains(&square.col));
        }
    });
}
