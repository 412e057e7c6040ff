//! Remarks on how a file was read.

use crate::error::quoted;

/// Each kind of remark is made once, however many boards a file holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    made: Vec<(&'static str, String)>,
    /// The first few lines that were taken for titles, and the number of them all.
    titles: Vec<String>,
    title_count: usize,
}

impl Notes {
    const TITLES_QUOTED: usize = 4;

    pub fn add(&mut self, kind: &'static str, text: impl FnOnce() -> String) {
        if self.made.iter().all(|(made, _)| *made != kind) {
            self.made.push((kind, text()));
        }
    }

    pub fn title(&mut self, line: u32, text: &str) {
        self.title_count += 1;
        if self.title_count <= Self::TITLES_QUOTED {
            self.titles.push(format!("line {line}, {}, is taken for a title", quoted(text)));
        }
    }

    pub fn into_vec(mut self) -> Vec<String> {
        if self.title_count > Self::TITLES_QUOTED {
            self.titles.pop();
            self.titles.push(format!("so are {} more lines", self.title_count - self.titles.len()));
        }
        self.made.into_iter().map(|(_, text)| text).chain(self.titles).collect()
    }
}
