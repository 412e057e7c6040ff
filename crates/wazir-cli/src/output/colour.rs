//! Colour for boards on a terminal. It adds only codes and spaces, so a copied board still reads.

use std::env;
use std::ffi::OsString;
use std::fmt::Write;
use std::io::{IsTerminal, stdout};
use std::sync::LazyLock;

const RESET: &str = "\x1b[0m";
/// The light and the dark squares, from the 256-colour palette. Each sets its ink too, so that
/// the terminal's theme doesn't matter.
const SQUARES: [&str; 2] = ["48;5;230;38;5;16", "48;5;180;38;5;16"];
/// The first and the second colour of a numbering.
const NUMBERED: [&str; 2] = ["48;5;25;38;5;231", SQUARES[0]];
/// A wider board gets one column a square, to fit 80.
const MOST_PADDED: usize = 26;

/// A larger board fits no screen, and its codes would take 30 times its memory.
const MOST_SQUARES: usize = 1 << 16;

pub fn is_on() -> bool {
    static ON: LazyLock<bool> = LazyLock::new(|| is_wanted(stdout().is_terminal(), env::var_os));
    *ON
}

/// The conventions of no-color.org and CLICOLOR.
fn is_wanted(is_terminal: bool, variable: impl Fn(&'static str) -> Option<OsString>) -> bool {
    let set = |name| variable(name).filter(|value| !value.is_empty());
    // An old Windows console sets neither, and would print the codes.
    let is_able = set("TERM").map_or(set("WT_SESSION").is_some(), |term| term != "dumb");
    let is_forced = set("CLICOLOR_FORCE").is_some_and(|value| value != "0");
    let is_declined = set("CLICOLOR").is_some_and(|value| value == "0");
    set("NO_COLOR").is_none() && (is_forced || (is_terminal && is_able && !is_declined))
}

/// A board file, on chequered squares.
pub fn board(board: &wazir::Board, text: String) -> String {
    if board.form().is_hexagonal() || board.graph().is_some() {
        return drawings(text, |_, _| board.graph().is_none());
    } else if !is_on() || text.len() > MOST_SQUARES {
        return text;
    }
    let mut out = String::new();
    for (row, line) in text.lines().enumerate() {
        let pad = if line.len() <= MOST_PADDED { " " } else { "" };
        for (col, mark) in line.chars().enumerate() {
            let style = match mark {
                '.' => "38;5;137",
                'x' => "48;5;231;38;5;244",
                '#' => "48;5;239;38;5;250",
                '@' => "1;38;5;19",
                _ => "1;38;5;88",
            };
            let _infallible =
                write!(out, "\x1b[0;{};{style}m{pad}{mark}{pad}", SQUARES[(row + col) % 2]);
        }
        out = out + RESET + "\n";
    }
    out
}

/// Text with drawings in it, on the lines that `is_drawing` picks.
pub fn drawings(text: String, is_drawing: impl Fn(usize, &str) -> bool) -> String {
    if !is_on() {
        return text;
    }
    let style = |mark: char| match mark {
        '@' => Some("1;33"),
        '.' => Some("2"),
        'x' | '#' => Some("31"),
        '*' | 'o' | '0'..='9' | '─'..='╿' => Some("36"),
        _ => None,
    };
    let mut out = String::new();
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let (marks, is_drawing) = (Vec::from_iter(line.chars()), is_drawing(index, line));
        for run in marks.chunk_by(|&a, &b| style(a) == style(b)) {
            let _infallible = match (style(run[0]).filter(|_| is_drawing), String::from_iter(run)) {
                (Some(style), run) => write!(out, "\x1b[{style}m{run}{RESET}"),
                (None, run) => out.write_str(&run),
            };
        }
    }
    out
}

/// Paragraphs, with indented drawings between them.
pub fn explanation(text: String) -> String {
    drawings(text, |_, line| line.starts_with("  "))
}

/// The table of a numbering with `cols` columns, each number on its colour.
pub fn numbering(table: &str, cols: usize) -> String {
    let mut out = String::new();
    for (row, line) in table.lines().enumerate() {
        let width = line.len() / cols.max(1);
        for col in 0..cols {
            let field = &line[col * width..][..width];
            let _infallible = write!(out, "\x1b[{}m {field}", NUMBERED[(row + col) % 2]);
        }
        out = out + RESET + "\n";
    }
    out
}

#[cfg(test)]
mod tests {
    #[test]
    fn colour_needs_a_terminal_and_no_objection() {
        let wanted = |is_terminal, variables: &[(&str, &str)]| {
            let find =
                |name| variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into());
            super::is_wanted(is_terminal, find)
        };
        assert!(wanted(true, &[("TERM", "xterm")]));
        assert!(wanted(true, &[("TERM", "xterm"), ("NO_COLOR", "")]));
        assert!(wanted(false, &[("CLICOLOR_FORCE", "1")]));
        assert!(wanted(true, &[("CLICOLOR", "0"), ("CLICOLOR_FORCE", "1")]));
        assert!(!wanted(true, &[("TERM", "xterm"), ("CLICOLOR", "0")]));
        assert!(!wanted(false, &[("TERM", "xterm")]));
        assert!(!wanted(true, &[("TERM", "dumb")]));
        assert!(!wanted(true, &[("TERM", "xterm"), ("NO_COLOR", "1"), ("CLICOLOR_FORCE", "1")]));
    }
}
