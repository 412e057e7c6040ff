//! An output file that is written whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};
use crate::host::signals;

/// Collects the content in a draft, which vanishes unless it is kept.
pub struct OutputFile {
    path: PathBuf,
    draft: NamedTempFile,
    /// A device or a pipe, which can't be replaced and so gets a copy of the draft.
    stream: Option<File>,
}

impl OutputFile {
    pub fn create(path: &Path, inputs: &[&Path]) -> Result<Self> {
        let refuse = |cause: &dyn std::fmt::Display| {
            Failure::input(format!("can't write {}: {cause}", path.display()))
        };
        let existing = fs::metadata(path).ok();
        if path == Path::new("-") {
            return Err(refuse(&"standard output holds the answer; name a file"));
        }
        if path.to_string_lossy().ends_with(std::path::is_separator) || path.file_name().is_none() {
            return Err(refuse(&"it names a folder"));
        }
        if existing.as_ref().is_some_and(fs::Metadata::is_file) && is_input(path, inputs) {
            return Err(refuse(&"it is an input of this command"));
        }
        // Opening it shows that we may write it, and changes nothing.
        let opened = existing.as_ref().map(|_| File::options().write(true).open(path));
        let opened = opened.transpose().map_err(|error| refuse(&error))?;
        let stream = opened.filter(|_| existing.as_ref().is_some_and(|found| !found.is_file()));

        // A link is followed, so that it stays a link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder = match stream {
            Some(_) => std::env::temp_dir(),
            None => target.parent().unwrap_or(Path::new("")).into(),
        };
        let create =
            |draft: &Path| File::options().read(true).write(true).create_new(true).open(draft);
        let mut drafts = signals::drafts();
        let draft = tempfile::Builder::new()
            .prefix(".wazir-")
            .make_in(folder, create)
            .map_err(|error| refuse(&error))?;
        drafts.push(draft.path().into());
        if let Some(old) = existing.filter(fs::Metadata::is_file) {
            // Some file systems have no permissions to set.
            _ = draft.as_file().set_permissions(old.permissions());
        }
        Ok(Self { path: target, draft, stream })
    }

    pub fn writer(&mut self) -> &mut File {
        self.draft.as_file_mut()
    }

    pub fn keep(self) -> Result {
        let Self { path, mut draft, stream } = self;
        let kept = match stream {
            Some(mut stream) => {
                draft.rewind().and_then(|()| io::copy(&mut draft, &mut stream)).map(drop)
            }
            None => draft
                .as_file()
                .sync_all()
                .and_then(|()| draft.persist(&path).map(drop).map_err(io::Error::from)),
        };
        kept.map_err(|error| Failure::write(error).at(path.display()))
    }
}

fn is_input(path: &Path, inputs: &[&Path]) -> bool {
    let Ok(output) = Handle::from_path(path) else { return false };
    let files = inputs.iter().filter(|input| input.is_file()).map(Handle::from_path);
    files.chain([Handle::stdin()]).any(|input| input.is_ok_and(|input| input == output))
}
