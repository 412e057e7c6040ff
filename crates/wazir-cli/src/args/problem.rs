//! The flags that state a problem: size, piece, shape and board.

use std::path::PathBuf;

#[derive(clap::Args)]
pub struct SizeArgs {
    /// 8, 3x7 (rows by columns), or a range such as 1..20 or 4x2..40:2 [default: standard input]
    #[arg(value_name = "SIZE")]
    pub sizes: Vec<String>,

    /// Read standard input as pairs of rows and columns
    #[arg(long, conflicts_with = "sizes")]
    pub pairs: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemArgs {
    /// A name (knight), Betza notation (WN, NN, R4) or vectors such as (1,4) [default: wazir]
    #[arg(short, long)]
    pub piece: Option<String>,

    /// Join the left and right edges
    #[arg(long, conflicts_with = "torus")]
    pub cylinder: bool,

    /// Join the left and right edges, and the top and bottom
    #[arg(long)]
    pub torus: bool,

    /// Read the board from a file, or from standard input with -
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,

    /// Make a hole, at row,col or a1; may repeat
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    pub hole: Vec<String>,

    /// Read holes from a file, a square a line
    #[arg(long, value_name = "FILE")]
    pub hole_list: Option<PathBuf>,

    /// Put a piece on a square in every placement; may repeat
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    pub place: Vec<String>,

    /// Marks of the board file that are free squares
    #[arg(long, value_name = "CHARS", requires = "board", allow_hyphen_values = true)]
    pub free: Option<String>,

    /// Marks of the board file that are holes
    #[arg(long, value_name = "CHARS", requires = "board", allow_hyphen_values = true)]
    pub holes: Option<String>,

    /// Marks of the board file that are walls
    #[arg(long, value_name = "CHARS", requires = "board", allow_hyphen_values = true)]
    pub walls: Option<String>,
}

impl ProblemArgs {
    /// Whether anything is said about single squares.
    pub fn has_marks(&self) -> bool {
        self.board.is_some() || self.hole_list.is_some() || !self.hole.is_empty() || self.places()
    }

    /// Whether any piece is placed.
    pub fn places(&self) -> bool {
        !self.place.is_empty()
    }
}
