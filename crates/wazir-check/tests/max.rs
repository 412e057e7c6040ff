//! Each way in which the certificate of a maximum can be wrong, and VeriPB on each rule.

mod common;

use common::{answer, assert_wrong, veripb};
use wazir_check::{ErrorKind, Limits, check, check_and_export};

const DOMINOES: &str = "\
wazir certificate 1
question max
board 2 3 plane
row ..x
row ...
moves 0,1 0,-1 1,0 -1,0
open 5
pieces 1,2 2,1 2,3
1 clique 1,1 1,2
2 clique 2,1 2,2
3 clique 2,3
4 cover depth 1 of 1..3 holds 3
claim 3 by 4
end
";

const LINES: &str = "\
wazir certificate 1
question max
board 2 4 plane
row ..#.
row .x..
moves 0,1* 1,0*
open 6
pieces 1,1 1,4 2,3
1 line 1,1 along 0,1 for 2
2 clique 1,4
3 line 2,4 along 0,-1 for 4
4 cover depth 1 of 1..3 holds 3
claim 3 by 4
end
";

/// A placed king and a fixed knight leave three squares open.
const PIECES_ON_THE_BOARD: &str = "\
wazir certificate 1
question max
board 2 6 plane
row @....N
row ......
moves 0,1 1,-1 1,0 1,1 0,-1 -1,1 -1,0 -1,-1
open 3
pieces 1,1 1,3
1 clique 1,3 1,4 2,3
claim 2 by 1
end
";

const DROP: &str = "\
wazir certificate 1
question max
board 1 4 plane
moves 0,1
open 4
pieces 1,1 1,3
drop 1,2 for 1,1
1 clique 1,1
2 clique 1,3 1,4
3 cover depth 1 of 1 2 holds 2
claim 2 by 3
end
";

/// Five squares in a ring. Lemmas 1 to 5 are its dominoes, and `rest` starts on line 12.
fn ring(rest: &str) -> String {
    format!(
        "wazir certificate 1\nquestion max\nboard 1 5 cylinder\nmoves 0,1\nopen 5\npieces 1,1 1,3\n\
         1 clique 1,1 1,2\n2 clique 1,2 1,3\n3 clique 1,3 1,4\n4 clique 1,4 1,5\n5 clique 1,5 1,1\n\
         {rest}\nend\n"
    )
}

fn odd_cycle() -> String {
    ring("6 cover depth 2 of 1..5 holds 2\nclaim 2 by 6")
}

fn weighted() -> String {
    ring("6 cover depth 6 of 3*1..4 4*5 holds 2\nclaim 2 by 6")
}

fn branch() -> String {
    ring("6 cover depth 1 of 2 4 holds 2\n7 branch 1,1 without 6 with 3 holds 2\nclaim 2 by 7")
}

fn rest() -> String {
    ring("6 cover depth 1 of 2 4 holds 2\n7 cover depth 1 of 1 3 5 rest 6 holds 2\nclaim 2 by 7")
}

fn given() -> String {
    ring(
        "6 cover depth 1 of 2 4 holds 2\n7 given 1,1 in 1 holds 0\n8 cover depth 1 of 3 7 holds 1\n\
         9 branch 1,1 without 6 with 8 holds 2\nclaim 2 by 9",
    )
}

fn every_rule() -> Vec<(String, u64)> {
    let written = [(DOMINOES, 3), (LINES, 3), (PIECES_ON_THE_BOARD, 2), (DROP, 2)];
    let rings = [odd_cycle(), weighted(), branch(), rest(), given()].map(|text| (text, 2));
    written.map(|(text, most)| (text.into(), most)).into_iter().chain(rings).collect()
}

fn refusal(certificate: impl AsRef<[u8]>, limits: &Limits) -> ErrorKind {
    check(certificate.as_ref(), limits).unwrap_err().kind
}

#[test]
fn sound_certificates_are_accepted() {
    for (certificate, most) in every_rule() {
        assert_eq!(answer(&certificate), Some(most));
    }
}

#[test]
fn comments_blank_lines_crlf_and_a_bom_change_nothing() {
    let edited = format!("\u{FEFF}% mine\n{}", DOMINOES.replace('\n', " \r\n\r\n  % note\r\n\t"));
    assert_eq!(answer(&edited), Some(3));
}

#[test]
fn a_file_cut_anywhere() {
    for (certificate, _) in every_rule() {
        for length in "wazir".len()..certificate.trim_end().len() {
            assert_eq!(refusal(&certificate[..length], &Limits::default()), ErrorKind::Wrong);
        }
    }
    assert_wrong(DOMINOES, ("end\n", ""), 14, "cut short");
}

#[test]
fn a_file_that_is_no_certificate() {
    for text in [&b""[..], b"..x\n...\n", b"\xFF\xFE\x00\x01"] {
        assert_eq!(refusal(text, &Limits::default()), ErrorKind::Unreadable);
    }
}

#[test]
fn limits_of_memory_size_and_time() {
    let with = |change: fn(&mut Limits)| {
        let mut limits = Limits::default();
        change(&mut limits);
        limits
    };
    let resized = |sides| DOMINOES.replace("board 2 3", sides);
    assert_eq!(refusal(resized("board 99999 99999"), &Limits::default()), ErrorKind::Limit);
    assert_eq!(refusal(resized("board 999 999"), &with(|l| l.memory = 1 << 20)), ErrorKind::Limit);
    assert_eq!(refusal(DOMINOES, &with(|l| l.file_bytes = 100)), ErrorKind::Limit);
    assert_eq!(refusal(DOMINOES, &with(|l| l.stop = &|| true)), ErrorKind::Stopped);
}

#[test]
fn an_export_that_cannot_be_written() {
    let full = &mut [0; 10][..];
    let error = check_and_export(DOMINOES.as_bytes(), &Limits::default(), Vec::new(), full);
    assert_eq!(error.unwrap_err().kind, ErrorKind::Write);
}

/// A test for each row: a sound certificate, an edit, and the line and the cause of its refusal.
macro_rules! wrong {
    ($($name:ident: $sound:expr, $old:literal => $new:literal, $line:literal, $cause:literal;)*) => {
        $(#[test]
        fn $name() {
            assert_wrong(&$sound, ($old, $new), $line, $cause);
        })*
    };
}

wrong! {
    a_future_version: DOMINOES, "certificate 1" => "certificate 4", 1, "a later wazir";
    an_unknown_question: DOMINOES, "max" => "most", 2, "no question";
    an_unknown_shape: DOMINOES, "plane" => "sphere", 3, "no shape";
    a_negative_side: DOMINOES, "board 2" => "board -2", 3, "not a number";
    a_short_row: DOMINOES, "row ...\n" => "row ..\n", 5, "2 squares, not 3";
    a_missing_row: DOMINOES, "row ...\n" => "", 5, "missing";
    an_extra_row: DOMINOES, "row ...\n" => "row ...\nrow ...\n", 6, "no room";
    an_unknown_mark: DOMINOES, "..x" => "..?", 4, "unknown mark";
    a_changed_board: DOMINOES, "..x" => "...", 7, "6 squares open";
    a_changed_board_and_count: DOMINOES, "..x\nrow ...\nmoves 0,1 0,-1 1,0 -1,0\nopen 5"
        => "...\nrow ...\nmoves 0,1 0,-1 1,0 -1,0\nopen 6", 13, "nothing about square 1,3";
    a_changed_shape: DOMINOES, "plane" => "cylinder", 8, "2,1 and 2,3 conflict";
    a_piece_with_more_moves: DOMINOES, "-1,0" => "-1,0 1,1", 8, "1,2 and 2,3 conflict";
    a_piece_with_fewer_moves: DOMINOES, "0,1 0,-1 " => "", 9, "1,1 and 1,2 do not conflict";
    a_piece_with_no_moves: DROP, "moves 0,1" => "moves", 4, "1 to 4096 moves";
    a_move_that_stays_put: DROP, "moves 0,1" => "moves 0,0", 4, "no move";
    a_move_that_cannot_be_reversed: DROP, "moves 0,1" => "moves 0,-2147483648", 4, "no move";
    targets_in_a_maximum: DROP, "open" => "targets 1,1\nopen", 5, "only domination";
    text_after_the_end: DOMINOES, "end\n" => "end\nclaim 4 by 4\n", 15, "nothing may follow";
    a_stray_word: DOMINOES, "holds 3" => "holds 3 4", 12, "does not belong";

    pieces_in_conflict: DOMINOES, "1,2 2,1 2,3" => "1,2 2,1 2,2", 8, "conflict";
    a_piece_on_a_hole: DOMINOES, "1,2 2,1 2,3" => "1,3 2,1", 8, "1,3 is not open";
    a_piece_off_the_board: DOMINOES, "1,2 2,1 2,3" => "1,2 2,1 3,3", 8, "off the 2x3 board";
    a_piece_listed_twice: DOMINOES, "1,2 2,1 2,3" => "1,2 2,1 2,1", 8, "twice";
    riders_in_conflict_across_a_hole: LINES, "1,1 1,4 2,3" => "1,2 2,1 2,3", 8, "conflict";
    a_piece_beside_a_placed_one: PIECES_ON_THE_BOARD, "1,1 1,3" => "1,1 2,2", 8, "not open";
    a_piece_that_a_fixed_one_attacks: PIECES_ON_THE_BOARD, "1,1 1,3" => "1,1 2,4", 8, "not open";
    a_piece_that_attacks_a_fixed_one: PIECES_ON_THE_BOARD, "1,1 1,3" => "1,1 2,5", 8, "not open";
    a_placed_piece_left_out: PIECES_ON_THE_BOARD, "1,1 1,3" => "1,3", 10, "lacks the placed";
    placed_pieces_in_conflict: PIECES_ON_THE_BOARD, "@." => "@@", 7, "conflict";

    a_claim_too_high: DOMINOES, "claim 3" => "claim 4", 13, "the placement has 3";
    a_claim_too_low: DOMINOES, "claim 3" => "claim 2", 13, "the placement has 3";
    a_claim_of_none: DOMINOES, "claim 3" => "claim none", 13, "not a number";
    a_claim_by_no_lemma: DOMINOES, "by 4" => "by 5", 13, "no lemma 5";
    a_claim_by_too_small_a_lemma: DOMINOES, "by 4" => "by 3", 13, "nothing about square 1,1";
    a_bound_above_the_placement: DOMINOES, "1..3 holds 3" => "1..2 2*3 holds 4", 13, "allows 4";

    a_lemma_out_of_order: DOMINOES, "2 clique" => "3 clique", 10, "lemma 2 or the claim";
    an_unknown_rule: DOMINOES, "3 clique" => "3 trust", 11, "no rule";
    a_rule_of_domination: DOMINOES, "3 clique" => "3 target", 11, "no rule";
    a_clique_of_two_apart: DOMINOES, "clique 1,1 1,2" => "clique 1,1 2,2", 9, "do not conflict";
    a_clique_with_a_third_apart: DOMINOES, "2,1 2,2" => "2,1 2,2 2,3", 10, "2,1 and 2,3 do not";
    a_clique_on_a_hole: DOMINOES, "clique 2,3" => "clique 2,3 1,3", 11, "not open";
    a_clique_through_a_wall: LINES, "clique 1,4" => "clique 1,2 1,4", 10, "do not conflict";

    a_line_through_a_wall: LINES, "0,1 for 2" => "0,1 for 4", 9, "does not ride 3 steps";
    a_line_off_the_board: LINES, "for 4" => "for 5", 11, "does not ride 4 steps";
    a_line_past_a_cap: LINES, "0,1*" => "0,1*2", 11, "does not ride 3 steps";
    a_line_of_another_piece: LINES, "along 0,1 " => "along 1,1 ", 9, "along 1,1";
    a_line_from_a_wall: LINES, "line 1,1" => "line 1,3", 9, "not open";
    a_line_cut_short: LINES, "for 4" => "for 3", 13, "nothing about square 2,1";

    a_cover_bound_too_low: DOMINOES, "holds 3" => "holds 2", 12, "by 3, not 2";
    a_cover_out_of_order: DOMINOES, "1..3 holds 3" => "1..2 2*0 holds 2", 12, "rising order";
    a_cover_without_a_square: DOMINOES, "1..3 holds 3" => "1..2 holds 2", 13, "square 2,3";
    a_cover_with_weight_zero: DOMINOES, "1..3 holds 3" => "1..2 0*3 holds 2", 13, "square 2,3";
    a_cover_too_shallow: odd_cycle(), "of 1..5" => "of 1..4", 13, "nothing about square 1,1";
    a_cover_too_deep: odd_cycle(), "depth 2 of 1..5 holds 2" => "depth 3 of 1..5 holds 1", 13, "nothing";
    a_cover_of_depth_zero: odd_cycle(), "depth 2" => "depth 0", 12, "1 or more";
    a_cover_of_itself: odd_cycle(), "1..5" => "1..6", 12, "does not come before";
    a_cover_range_backwards: odd_cycle(), "1..5" => "5..1", 12, "backwards";
    a_negative_weight: weighted(), "4*5" => "-4*5", 12, "not a number";
    a_weight_too_large: weighted(), "4*5" => "4294967300*5", 12, "not a number";

    a_rest_that_holds_too_many: rest(), "rest 6 holds 2" => "rest 6 holds 1", 13, "more than 1";
    a_rest_without_a_light_square: rest(), "rest 6" => "rest 2", 14, "nothing about square 1,4";
    a_rest_with_no_heavy_square: rest(), "1 3 5" => "1 2*3 5", 14, "nothing about square 1,1";
    a_rest_that_comes_later: rest(), "rest 6" => "rest 7", 13, "does not come before";

    a_branch_bound_too_low: branch(), "3 holds 2" => "3 holds 1", 13, "give 2, not 1";
    a_branch_that_forgets_its_piece: branch(), "with 3" => "with 6", 13, "give 3, not 2";
    a_branch_on_another_square: branch(), "branch 1,1" => "branch 1,2", 14, "square 1,1";
    a_branch_with_too_small_a_case: branch(), "with 3" => "with 2", 14, "square 1,4";
    a_branch_without_too_small_a_case: branch(), "without 6" => "without 2", 14, "square 1,4";
    a_branch_on_itself: branch(), "without 6" => "without 7", 13, "does not come before";

    a_given_square_outside_the_set: given(), "given 1,1" => "given 1,4", 13, "not in that lemma";
    a_given_bound_unchanged: given(), "in 1 holds 0" => "in 1 holds 1", 13, "not one more";
    an_assumption_left_standing: given(), "given 1,1" => "given 1,2", 16, "rests on an assumption";
    an_assumption_in_the_wrong_case: given(), "without 6" => "without 8", 16, "an assumption";
    a_claim_on_an_assumption: given(), "by 9" => "by 8", 16, "rests on an assumption";

    a_drop_for_a_worse_square: DROP, "1,2 for 1,1" => "1,1 for 1,2", 7, "1,3 conflicts with 1,2";
    a_drop_for_a_square_apart: DROP, "1,2 for 1,1" => "1,3 for 1,1", 7, "do not conflict";
    a_drop_for_itself: DROP, "for 1,1" => "for 1,2", 7, "do not conflict";
    a_drop_for_a_dropped_square: DROP, "for 1,1" => "for 1,1\ndrop 1,1 for 1,2", 8, "dropped";
    a_drop_left_out: DROP, "drop 1,2 for 1,1\n" => "", 10, "nothing about square 1,2";
    a_drop_after_a_lemma: DROP, "2 clique" => "drop 1,4 for 1,3\n2 clique", 9, "must come next";
}

#[test]
fn veripb_verifies_every_rule() {
    if veripb::is_installed("veripb_verifies_every_rule") {
        for (certificate, most) in every_rule() {
            veripb::assert_verifies(certificate.as_bytes(), Some(most));
        }
    }
}

#[test]
fn veripb_rejects_a_damaged_proof() {
    if !veripb::is_installed("veripb_rejects_a_damaged_proof") {
        return;
    }
    let (opb, pbp) = veripb::export(odd_cycle().as_bytes());
    let damaged = |text: &str, old, new| {
        assert!(text.contains(old), "{text}");
        text.replace(old, new)
    };
    for (opb, pbp) in [
        (opb.clone(), damaged(&pbp, ">= -2", ">= -1")),
        (opb.clone(), damaged(&pbp, "BOUNDS -2 -2", "BOUNDS -3 -3")),
        (opb.clone(), damaged(&pbp, " ~x1_2", " x1_2")),
        (damaged(&opb, "~x1_5 >= 1", "~x1_5 >= 0"), pbp.clone()),
    ] {
        assert!(veripb::verify(&opb, &pbp).unwrap_err().contains("Error"), "{pbp}");
    }
}

#[test]
fn veripb_with_an_unchecked_assumption_counts_as_a_failure() {
    if veripb::is_installed("veripb_with_an_unchecked_assumption_counts_as_a_failure") {
        let (opb, pbp) = veripb::export(DOMINOES.as_bytes());
        let printed = veripb::verify(&opb, &pbp.replace("@l0 rup", "@l0 a"));
        assert!(printed.unwrap_err().contains("unchecked assumption"));
    }
}

#[test]
fn a_fixed_line_gives_a_letter_its_moves() {
    let sound = "wazir certificate 1\nquestion max\nboard 1 4 plane\nfixed N 0,1*2\nrow N...\n\
                 moves 0,1\nopen 1\npieces 1,4\n1 clique 1,4\nclaim 1 by 1\nend\n";
    assert_wrong(sound, ("0,1*2", "0,1"), 7, "open");
    assert_wrong(sound, ("fixed N", "fixed x"), 4, "no letter");
    assert_wrong(sound, ("row N", "fixed N 1,0\nrow N"), 5, "defined twice");
    assert_wrong(sound, ("row N", "row S"), 5, "unknown mark");
}
