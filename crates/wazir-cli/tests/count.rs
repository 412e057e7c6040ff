//! `wazir count`, as a user meets it.

mod common;

use common::{piped, wazir};

#[test]
fn each_form_of_k() {
    assert_eq!(wazir("count 0..4").answer(), "1\n2\n7\n63\n1234");
    assert_eq!(wazir("count 1..8 -p queen -k n").answer(), "1\n0\n0\n2\n10\n4\n40\n92");
    assert_eq!(wazir("count 8 -p queen -k 8 --distinct").answer(), "12");
    assert_eq!(wazir("count 8 -p king -k max").answer(), "281571");
    assert_eq!(wazir("count 3 -p queen -k each").answer(), "1 9 8");
    assert_eq!(wazir("count 4 -p king --maximal").answer(), "79");
    assert_eq!(piped("2 3x1", "count").answer(), "7\n5");
}

#[test]
fn more_pieces_than_fit_count_0() {
    for arguments in ["8 -k 33", "8 -k 99999999999999999999999", "1001 -k 501002", "3 --army 3Q,K"]
    {
        assert_eq!(wazir(&format!("count {arguments}")).answer(), "0");
    }
}

#[test]
fn placed_pieces_count_and_fixed_ones_do_not() {
    assert_eq!(wazir("count 8 -p queen -k 8 --place a1").answer(), "4");
    assert_eq!(wazir("count 1x3 -k each --place 1,1").answer(), "0 1 1");
    assert_eq!(piped("W..\n", "count -k each --board -").answer(), "1 1");
    wazir("count 3 -k 0 --place 1,1 --place 1,2").fails(2, "conflict");
}

#[test]
fn a_modulus_keeps_the_length_of_a_row_and_survives_burnside() {
    assert_eq!(wazir("count 3 -p queen -k each --mod 4").answer(), "1 1 0");
    assert_eq!(wazir("count 8 -p queen -k 8 --distinct --mod 8").answer(), "4");
    assert_eq!(wazir("count 8 --mod 1").answer(), "0");
    wazir("count 8 --mod 0").fails(2, "--mod");
}

#[test]
fn huge_boards() {
    // Two knights on n×n: (n⁴ − 9n² + 24n − 16) / 2.
    let n = 1_000_000_000u128;
    let knights = (n.pow(4) - 9 * n * n + 24 * n - 16) / 2;
    assert_eq!(wazir(&format!("count {n} -p knight -k 2")).answer(), knights.to_string());
    // One row holds Fibonacci numbers of wazirs, and those repeat modulo 1000 every 1500 terms.
    assert_eq!(wazir("count 1x1500000000000000010 --mod 1000").answer(), "144");
    wazir("count 8x1000000000000000000 --mod 1000000007 --verify").ends(0, "linear recurrence");
}

#[test]
fn dominating_placements() {
    assert_eq!(wazir("count 8 -p queen --dominating -k min").answer(), "4860");
    assert_eq!(wazir("count 8 -p queen --dominating -k min --distinct").answer(), "638");
    assert_eq!(wazir("count 8 -p queen --dominating -k 5 --independent").answer(), "728");
    assert_eq!(wazir("count 1x3 --dominating -k each").answer(), "0 1 3 1");
    assert_eq!(wazir("count 1x3 --dominating --total -k each").answer(), "0 0 2 1");
    assert_eq!(wazir("count 3 --dominating -k 1 --target a1").answer(), "3");
    assert_eq!(wazir("count 1 --dominating --total -k min").answer(), "0");
    wazir("count 3 --dominating --target 4,4").fails(2, "off the");
}

#[test]
fn armies() {
    assert_eq!(wazir("count 4 --army 2R,4N").answer(), "8");
    assert_eq!(wazir("count 4 --army rook,2knights,R,2(1,2)").answer(), "8");
    assert_eq!(wazir("count 3 --army 2K,R --distinct").answer(), "1");
    wazir("count 4 --army 2K,,Q").fails(2, "entry 2");
    wazir("count 4 --army 2knigt").fails(2, "did you mean knight");
    piped("@.\n..", "count --army K --board -").fails(2, "placed");
}

#[test]
fn json_and_b_files() {
    let json = |arguments| serde_json::from_str::<serde_json::Value>(wazir(arguments).answer());
    let line = json("count 2x3 --json").unwrap();
    assert_eq!(
        (&line["rows"], &line["cols"], &line["value"]),
        (&2.into(), &3.into(), &"17".into())
    );
    assert_eq!(
        json("count 2 -k each --json").unwrap()["values"],
        serde_json::json!(["1", "4", "2"])
    );
    assert_eq!(wazir("count 2x1..3 --bfile").answer(), "1 3\n2 7\n3 17");
    assert_eq!(wazir("count 1..2 -k each --bfile").answer(), "1 1\n2 1\n3 1\n4 4\n5 2");
    wazir("count 2..6:2 --bfile").fails(2, "--offset");
}

#[test]
fn verifying_says_how() {
    assert_eq!(wazir("count 6 -p queen -k 3 --verify").ends(0, "and again by").answer(), "1024");
    wazir("count 9 -p knight --verify").ends(0, "frontier sweep in another order");
}

#[test]
fn verifying_a_sweep_says_which_remainder_was_compared() {
    let remainder = r#""remainder":{"modulus":"1000","point":null,"value":"909"}"#;
    let outcome = wazir("count 9 -p knight --mod 1000 --verify --json");
    assert!(outcome.ends(0, "confirms the remainder modulo 1000").answer().contains(remainder));
    wazir("count 9 -p knight -k each --verify").ends(0, "confirms the polynomial's value at");
    let other_method = wazir("count 6 -p queen -k 3 --verify --json");
    assert!(other_method.answer().ends_with(r#""],"remainder":null}"#));
}

#[test]
fn an_estimate_counts_nothing() {
    let estimate = wazir("count 30 -p knight --estimate");
    assert!(estimate.answer().starts_with("30x30: frontier sweep: about"), "{estimate:?}");
    assert!(!estimate.answer().contains("stage"), "{estimate:?}");
    let staged = "count 13 -p queen --dominating -k min --estimate";
    assert!(wazir(staged).answer().contains("for one stage of the search"));
    assert!(wazir(&format!("{staged} --json")).answer().contains(r#""covers_one_stage":true"#));
}

#[test]
fn a_refusal_names_a_board_that_does_fit() {
    for (size, flags, advice) in [
        ("30", "-p knight", "the widest board that fits is 30x"),
        ("27", "--distinct", "the widest board that fits is 27x"),
        ("300 --hole 1,1", "-p knight", "the largest square plain board that fits is"),
    ] {
        let refusal = wazir(&format!("count {size} {flags} --memory 2M"));
        refusal.fails(3, &format!("and the limit is 2 MiB; {advice}"));
        let size = refusal.stderr.split_whitespace().last().unwrap();
        assert!(wazir(&format!("count {size} {flags} --memory 2M")).answer().len() > 12);
    }
    wazir("count 1000000000000 -p king").fails(3, "the largest square board that fits");
}

#[test]
fn a_stopped_count_prints_no_number_and_keeps_the_earlier_ones() {
    assert_eq!(wazir("count 2 40 3 --memory 1M").ends(3, "40x40").stdout, "7\n");
    wazir("count 19 -p queen -k n --time-limit 0.2").fails(3, "time limit");
}

#[test]
fn flags_that_clash_are_both_named() {
    for (arguments, first, second) in [
        ("--army 2K -p queen", "--army", "-p"),
        ("--army 2K -k 2", "--army", "-k"),
        ("--army 2K --place a1", "--army", "--place"),
        ("--army 2K --maximal", "--army", "--maximal"),
        ("--army 2K --dominating", "--army", "--dominating"),
        ("--maximal --dominating", "--maximal", "--dominating"),
        ("--total", "--total", "--dominating"),
        ("-k min", "-k min", "--dominating"),
        ("--estimate --verify", "--estimate", "--verify"),
        ("--json --bfile", "--json", "--bfile"),
    ] {
        wazir(&format!("count 4 {arguments}")).ends(2, first).fails(2, second);
    }
    wazir("count 4 -k -1").fails(2, "-k");
}

/// A search for these is nearly all dead ends, and would never end.
#[test]
fn an_endless_search_is_not_chosen() {
    assert_eq!(wazir("count 16 --maximal").answer(), "26688007324562610352835648", "A197048");
}
