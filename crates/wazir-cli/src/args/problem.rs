//! The flags that state a problem: size, piece, shape and board.

use std::path::PathBuf;

use clap::ArgGroup;
use wazir::{Form, Outline, Shape};

#[derive(clap::Args)]
pub struct SizeArgs {
    /// 8, 3x7 (rows by columns), a box such as 3x4x5, a range such as 1..20 or 4x2..40:2, or a table such as 1..6x1..8 [default: standard input]
    #[arg(value_name = "SIZE")]
    pub sizes: Vec<String>,

    /// Read standard input as pairs of rows and columns
    #[arg(long, conflicts_with = "sizes")]
    pub pairs: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Problem")]
#[command(group = ArgGroup::new("lists").multiple(true).args(["hole_list", "place_list"]))]
#[command(group = ArgGroup::new("files").multiple(true).args(["board", "hole_list", "place_list", "weights", "regions"]))]
#[command(group = ArgGroup::new("edges").args(["cylinder", "torus", "moebius", "klein"]))]
pub struct ProblemArgs {
    /// A name (knight), Betza notation (WN, NN, R4) or vectors such as (1,4) [default: wazir]
    #[arg(short, long)]
    pub piece: Option<String>,

    /// Join the left and right edges
    #[arg(long)]
    pub cylinder: bool,

    /// Join the left and right edges, and the top and bottom
    #[arg(long)]
    pub torus: bool,

    /// Join the left and right edges upside down
    #[arg(long, alias = "mobius")]
    pub moebius: bool,

    /// Join the left and right edges upside down, and the top and bottom plainly
    #[arg(long)]
    pub klein: bool,

    /// Make the cells hexagons, with each row half a cell to the left of the one above
    #[arg(long)]
    pub hex: bool,

    /// Cut the board to a triangle, a hexagon (with --hex) or an aztec diamond of the size given
    #[arg(long, value_name = "OUTLINE")]
    pub outline: Option<Outline>,

    /// Make each single size a cube of N dimensions, or read a board file's boards as layers
    #[arg(long, value_name = "N")]
    pub dim: Option<usize>,

    /// Take a graph for the board, from DIMACS, a list of edges or graph6
    #[arg(long, value_name = "FILE")]
    pub graph: Option<PathBuf>,

    /// Read one board or several from a file, or from standard input with -
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,

    /// Make a hole, at row,col or a1; may repeat
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    pub hole: Vec<String>,

    /// Read holes from a list of squares
    #[arg(long, value_name = "FILE")]
    pub hole_list: Option<PathBuf>,

    /// Put a piece on a square in every placement; may repeat
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    pub place: Vec<String>,

    /// Read placed pieces from a list of squares
    #[arg(long, value_name = "FILE")]
    pub place_list: Option<PathBuf>,

    /// A list's first line is the size and the number of squares
    #[arg(long, requires = "lists")]
    pub header: bool,

    /// Where row,col starts to count: 0 or 1 [default: 1]
    #[arg(long, value_name = "N")]
    pub origin: Option<u64>,

    /// Ignore so many lines at the top of the board file, or else of the other files
    #[arg(long, value_name = "N", requires = "files")]
    pub skip_lines: Option<usize>,

    /// Marks of the board file that are free squares
    #[arg(long, value_name = "CHARS", requires = "board", allow_hyphen_values = true)]
    pub free: Option<String>,

    /// Marks of the board file that are holes
    #[arg(long, value_name = "CHARS", requires = "board", allow_hyphen_values = true)]
    pub holes: Option<String>,

    /// Marks of the board file that are walls
    #[arg(long, value_name = "CHARS", requires = "board", allow_hyphen_values = true)]
    pub walls: Option<String>,

    /// Marks of the board file that are placed pieces
    #[arg(long, value_name = "CHARS", requires = "board", allow_hyphen_values = true)]
    pub placed: Option<String>,

    /// Marks of the board file that are free squares to guard
    #[arg(long, value_name = "CHARS", requires = "board", allow_hyphen_values = true)]
    pub targets: Option<String>,

    /// What a fixed piece's letter means, as in A=archbishop; may repeat
    #[arg(long, value_name = "LETTER=PIECE", requires = "board")]
    pub fixed: Vec<String>,

    #[command(flatten)]
    pub rules: super::RuleArgs,
}

impl ProblemArgs {
    pub fn form(&self) -> Form {
        let shapes = [
            (self.cylinder, Shape::Cylinder),
            (self.torus, Shape::Torus),
            (self.moebius, Shape::Moebius),
            (self.klein, Shape::Klein),
        ];
        let shape = shapes.into_iter().find(|shape| shape.0).map_or(Shape::Plane, |shape| shape.1);
        let form = Form::default().with_shape(shape).with_dimensions(self.dim.unwrap_or(2));
        self.outline
            .into_iter()
            .fold(if self.hex { form.hexagonal() } else { form }, Form::with_outline)
    }

    /// Whether anything is said about single squares.
    pub fn has_marks(&self) -> bool {
        self.graph.is_some()
            || self.board.is_some()
            || self.hole_list.is_some()
            || !self.hole.is_empty()
            || self.places()
            || self.rules.has_grid()
    }

    /// Whether any piece is placed.
    pub fn places(&self) -> bool {
        !self.place.is_empty() || self.place_list.is_some()
    }
}
