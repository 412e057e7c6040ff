//! Why the optimum of a problem with weights, quotas, clues or armies is right.

use super::search::CERTIFIED;
use super::words;
use crate::Optimum;
use crate::optimum::Method;

pub(super) fn account(method: Method, optimum: &Optimum, drawn: bool) -> Vec<String> {
    let (problem, board) = (optimum.problem(), words::board(optimum.problem().board()));
    let how = match method {
        Method::Flow => {
            "Give each pair of squares in conflict a share of the weight of both. A pair holds one \
             piece at most, so a placement loses each share at least once. A maximum flow finds \
             shares that leave no room for more."
        }
        Method::Sweep => {
            "A sweep, square by square, kept the best way to reach every distinct frontier, and found none better."
        }
        Method::SharedLines => {
            "Each line can hold pieces of one colour only. A search through the ways to share out \
             the lines found none that leaves more squares to every colour."
        }
        _ => {
            "A search tried squares with a piece and without. It closed each case in which a rule, or \
             a weighted sum of rules, could no longer be met."
        }
    };
    let claim = match optimum.value() {
        Some(value) => {
            let asked = words::asked(problem, optimum.question(), board);
            format!("{asked} is {value}. {} reaches that.", words::placement(drawn))
        }
        None => {
            format!("No placement of {} does what is asked on {board}.", problem.piece().noun(true))
        }
    };
    vec![claim, format!("{how} {CERTIFIED}")]
}
