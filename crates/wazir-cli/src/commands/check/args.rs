//! The flags of `check`.

use std::path::{Path, PathBuf};

use wazir::Size;
use wazir::family::Sizes;
use wazir::notation::Boxes;

use crate::args::{ArmyArgs, LimitArgs, PictureArgs, ProblemArgs, VariantArgs};
use crate::failure::Result;
use crate::input::Sides;

#[derive(clap::Args)]
pub struct Args {
    /// The certificate, or - for standard input. Without one, the board's own pieces are judged
    #[arg(value_name = "CERTIFICATE")]
    certificate: Option<PathBuf>,

    /// The size that the problem must have, such as 8x8 or mxn
    #[arg(value_name = "SIZE")]
    size: Option<String>,

    /// Also write NAME.opb and NAME.pbp, the problem and the proof for VeriPB
    #[arg(long, value_name = "NAME", requires = "certificate")]
    pub veripb: Option<PathBuf>,

    /// Your placement, or the certificate, is about guarding the board
    #[arg(long)]
    pub dominating: bool,

    /// Your placement must leave no room for another piece
    #[arg(long)]
    pub maximal: bool,

    /// Your placement must have this many pieces
    #[arg(short = 'k', value_name = "K")]
    pub pieces: Option<String>,

    #[command(flatten)]
    pub armies: ArmyArgs,

    #[command(flatten)]
    pub problem: ProblemArgs,

    #[command(flatten)]
    pub variant: VariantArgs,

    #[command(flatten)]
    pub picture: PictureArgs,

    #[command(flatten)]
    pub limits: LimitArgs,
}

/// The size that was given.
pub enum Expected {
    Board(Sides),
    Family(Sizes),
}

impl Expected {
    fn read(text: &str) -> wazir::Result<Self> {
        match Sizes::is_family(text) {
            true => text.parse().map(Self::Family),
            false => match Boxes::read(text)?.map(|boxes| Vec::from_iter(boxes.take(2))) {
                Some(mut boxes) if boxes.len() == 1 => Ok(Self::Board(boxes.remove(0))),
                _ => text.parse().map(|size: Size| Self::Board(vec![size.rows, size.cols])),
            },
        }
    }

    pub fn board(&self) -> Option<&Sides> {
        match self {
            Self::Board(size) => Some(size),
            Self::Family(_) => None,
        }
    }
}

impl Args {
    /// The certificate and the size. A word that is a size and names no file is the size, in either
    /// place.
    pub fn positionals(&self) -> Result<(Option<&Path>, Option<Expected>)> {
        let first = self.certificate.as_deref();
        let word = first.filter(|path| !path.exists()).and_then(Path::to_str);
        match word.and_then(|word| Expected::read(word).ok()) {
            Some(size) => Ok((self.size.as_deref().map(Path::new), Some(size))),
            None => Ok((first, self.size.as_deref().map(Expected::read).transpose()?)),
        }
    }
}
