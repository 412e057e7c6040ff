//! The files of `--svg` and `--tikz`.

use std::io::Write;
use std::path::{Path, PathBuf};

use wazir::render::Picture;

use super::OutputFile;
use crate::args::PictureArgs;
use crate::failure::{Failure, Result};

type Format = fn(&Picture) -> wazir::Result<String>;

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
        let formats: [(_, Format); 2] =
            [(&args.svg, |picture| Ok(picture.svg())), (&args.tikz, Picture::tikz)];
        for (path, format) in formats {
            let Some(path) = path else { continue };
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
        let picture = picture
            .with_title(self.args.title.as_deref().unwrap_or_default())
            .with_layers(self.args.layers.unwrap_or_default());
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
