//! The fewest kings, rooks, bishops and wazirs that guard a plain board.

use crate::explain::domination::conclusion;
use crate::explain::words::{counted, pieces};
use crate::optimum::DominationTheorem::{self, Bishops, Kings, KingsRound, Queens, Rooks, Wazirs};
use crate::optimum::Surface;
use crate::{Board, Cell, Optimum, Size};

pub(in crate::explain) fn bound_on_fewest(theorem: DominationTheorem, board: &Board) -> String {
    let relief = match theorem {
        _ if board.count(Cell::Hole) + board.count(Cell::Wall) == 0 => "",
        Rooks => " With holes, the rows and the columns that stay empty must cross at holes alone.",
        _ => " A piece on each hole or wall would guard that too, so each saves one piece at most.",
    };
    format!("{}{relief}", credit(theorem))
}

fn credit(theorem: DominationTheorem) -> &'static str {
    match theorem {
        Kings => "Yaglom and Yaglom showed that an m×n board needs ⌈m/3⌉·⌈n/3⌉ kings.",
        KingsRound(Surface::Torus) => {
            "A row of n squares needs ⌈n/3⌉ kings on it or beside it, and each king serves three of the m \
             rows. So a torus needs ⌈m·⌈n/3⌉/3⌉ kings, and likewise by its columns."
        }
        KingsRound(_) => {
            "Each of the rows 1, 4, 7, … needs ⌈n/3⌉ kings on it or beside it, and no king serves two of them."
        }
        Rooks => "Yaglom and Yaglom showed that an m×n board needs min(m, n) rooks.",
        Bishops => "Yaglom and Yaglom showed that an n×n board needs n bishops.",
        Wazirs => {
            "Gonçalves, Pinlou, Rao and Thomassé proved, with a computer, that an m×n board with \
             both sides 16 or more needs ⌊(m+2)(n+2)/5⌋ − 4 wazirs."
        }
        Queens => {
            "Bozóki, Gál, Marosi and Weakley proved that an m×n board with m ≤ n needs at least \
             min(m, ⌈(m+n−2)/4⌉) queens; the bound for squares is Spencer's."
        }
    }
}

pub(in crate::explain) fn fewest(
    theorem: DominationTheorem,
    optimum: &Optimum,
    drawn: bool,
) -> Vec<String> {
    let (problem, credit, close) = (optimum.problem(), credit(theorem), conclusion(optimum, drawn));
    let Size { rows, cols } = problem.board().size();
    match theorem {
        Kings => vec![
            format!(
                "Mark the squares where rows 1, 4, 7, … cross columns 1, 4, 7, …; that makes {}. \
                 A king guards three rows and three columns at most, so it guards one mark at \
                 most. {close}",
                counted(optimum, "mark", "marks")
            ),
            format!(
                "The marks are the corners of blocks of 3×3 or less, and one king guards a block. \
                 {credit}"
            ),
        ],
        Rooks => vec![
            format!(
                "With fewer than {}, some row and some column are empty, and no rook guards the \
                 square where they cross. {close}",
                pieces(optimum, problem.piece())
            ),
            format!("Rooks along a diagonal stand in every row or in every column. {credit}"),
        ],
        Bishops => vec![
            format!(
                "Turn the board by 45 degrees, and a bishop moves like a rook on the squares of \
                 its colour. Each colour then holds a full rectangle, and the shorter sides of the \
                 two add up to {optimum}. With fewer bishops on a colour than that side, a row and \
                 a column of its rectangle are empty, and the square where they cross is \
                 unguarded. {close}"
            ),
            format!("Every square shares a diagonal with one in the middle column. {credit}"),
        ],
        Wazirs => vec![
            format!("{credit} {close}"),
            format!(
                "The construction is Chang's. A wazir guards a cross of five squares, and such \
                 crosses tile the plane. Lay the tiling over the board and a margin of one square, \
                 {}×{} in all, so that it has {} centres there. Move those in the margin onto the \
                 edge; rearranging each corner then saves one wazir.",
                rows + 2u8,
                cols + 2u8,
                optimum.new_pieces() + 4u8
            ),
        ],
        Queens | KingsRound(_) => vec![format!("{credit} {close}")],
    }
}
