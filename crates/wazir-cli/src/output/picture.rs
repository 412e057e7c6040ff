//! The files of `--svg` and `--tikz`.

use std::io::Write;
use std::path::{Path, PathBuf};

use wazir::render::Picture;

use super::{OutputFile, note};
use crate::args::PictureArgs;
use crate::failure::{Failure, Result};

type Format = fn(&Picture) -> wazir::Result<String>;

/// The endings of pictures' files, each with its format where that is one of ours.
const ENDINGS: [(&str, &str); 11] = [
    ("svg", "SVG"),
    ("tex", "TikZ"),
    ("tikz", "TikZ"),
    ("png", ""),
    ("jpg", ""),
    ("jpeg", ""),
    ("gif", ""),
    ("webp", ""),
    ("pdf", ""),
    ("eps", ""),
    ("bmp", ""),
];

/// Opened before the work, so that a bad path is refused at once.
pub struct PictureFiles<'a> {
    args: &'a PictureArgs,
    files: Vec<(OutputFile, Format)>,
}

impl<'a> PictureFiles<'a> {
    /// `None` when no picture is asked for. `beside` is the command's other output file.
    pub fn open(
        args: &'a PictureArgs,
        inputs: &[&Path],
        beside: Option<&Path>,
    ) -> Result<Option<Self>> {
        let (mut files, mut taken) = (Vec::new(), Vec::from_iter(beside.map(resolved)));
        let formats: [(_, _, Format); 2] =
            [(&args.svg, "SVG", |picture| Ok(picture.svg())), (&args.tikz, "TikZ", Picture::tikz)];
        for (path, name, format) in formats {
            let Some(path) = path else { continue };
            let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            if ENDINGS.iter().any(|&(known, own)| known == ending && own != name) {
                note(format_args!(
                    "{} will hold {name}, though its name ends with .{ending}",
                    path.display()
                ));
            }
            if taken.contains(&resolved(path)) {
                let path = path.display();
                return Err(Failure::input(format!("two outputs can't both go to {path}")));
            }
            taken.push(resolved(path));
            files.push((OutputFile::create(path, inputs)?, format));
        }
        Ok(args.given().map(|_| Self { args, files }))
    }

    pub fn write(self, picture: wazir::Result<Picture>) -> Result {
        let picture = picture.map_err(|error| Failure::from(error).at("no picture was drawn"))?;
        let picture = picture.with_title(self.args.title.as_deref().unwrap_or_default());
        let picture = self.args.layers.into_iter().fold(picture, Picture::with_layers);
        self.files.into_iter().try_for_each(|(mut file, format)| {
            file.writer().write_all(format(&picture)?.as_bytes()).map_err(Failure::write)?;
            file.keep()
        })
    }
}

/// One spelling of a path whose file may not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let by_folder = || {
        let absolute = std::path::absolute(path).ok()?;
        Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?))
    };
    path.canonicalize().ok().or_else(by_folder).unwrap_or_else(|| path.into())
}
