//! No certificate reaches a user before the checker has accepted it for the very problem asked.

use std::io::{BufReader, Cursor, Read, Seek, SeekFrom, Write};

use crate::budget::Bytes;
use crate::family::{self, Checked, FamilyOptimum};
use crate::{Budget, Error, Optimum, Result};

impl Optimum {
    /// Writes a certificate to an empty `file`, reads it back, and checks it against this answer.
    ///
    /// After a failure, what was written is of no use.
    pub fn certify(self, mut file: impl Read + Write + Seek, budget: &Budget) -> Result<()> {
        self.write_certificate(&mut file, budget)?;
        let claim = (self.problem().clone(), self.question().clone(), self.value().cloned());
        // The checker may need the memory.
        drop(self);
        let settled = crate::check(read_back(file)?, budget)?;
        if (settled.problem, settled.question, settled.answer.map(Into::into)) != claim {
            return Err(Error::fault("the certificate settles another problem"));
        }
        Ok(())
    }

    /// As [`Self::certify`], as a text of `most_bytes` at most.
    pub fn certificate(&self, most_bytes: u64, budget: &Budget) -> Result<String> {
        in_memory(most_bytes, |file| self.clone().certify(file, budget))
    }
}

impl FamilyOptimum {
    /// Writes a certificate to an empty `file`, reads it back, and checks it against this formula.
    ///
    /// After a failure, what was written is of no use.
    pub fn certify(&self, mut file: impl Read + Write + Seek, budget: &Budget) -> Result<()> {
        self.write_certificate(&mut file, budget)?;
        match family::check(read_back(file)?, budget)? {
            Checked::Family(settled) if self.follows_from(&settled, budget)? => Ok(()),
            _ => Err(Error::fault("the certificate settles another problem")),
        }
    }

    /// As [`Self::certify`], as a text of `most_bytes` at most.
    pub fn certificate(&self, most_bytes: u64, budget: &Budget) -> Result<String> {
        in_memory(most_bytes, |file| self.certify(file, budget))
    }
}

fn read_back<F: Read + Seek>(mut file: F) -> Result<BufReader<F>> {
    file.rewind().map_err(Error::write)?;
    Ok(BufReader::with_capacity(1 << 16, file))
}

/// The text that `write` puts in a file.
fn in_memory(most_bytes: u64, write: impl FnOnce(&mut MemoryFile) -> Result<()>) -> Result<String> {
    let mut file = MemoryFile { bytes: Cursor::default(), most_bytes };
    write(&mut file).map_err(|error| match error.kind() {
        crate::ErrorKind::Write => Error::limit(format!(
            "the certificate passes the {} that it may take in memory; the command writes longer ones",
            Bytes(most_bytes as f64)
        )),
        _ => error,
    })?;
    String::from_utf8(file.bytes.into_inner()).map_err(Error::fault)
}

struct MemoryFile {
    bytes: Cursor<Vec<u8>>,
    most_bytes: u64,
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.bytes.position() + bytes.len() as u64 > self.most_bytes {
            return Err(std::io::ErrorKind::OutOfMemory.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl Read for MemoryFile {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.bytes.read(buffer)
    }
}

impl Seek for MemoryFile {
    fn seek(&mut self, to: SeekFrom) -> std::io::Result<u64> {
        self.bytes.seek(to)
    }
}
