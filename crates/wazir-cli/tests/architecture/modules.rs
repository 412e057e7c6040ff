//! Which module of a crate uses which, read from the paths in its source. Tests are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A path from the root of the crate.
pub type Name = Vec<String>;

#[derive(Default)]
pub struct Modules {
    /// The paths that each module writes.
    paths: BTreeMap<Name, Vec<Name>>,
    /// For each item that a `use` brings into a module, where it comes from.
    aliases: BTreeMap<Name, Name>,
}

impl Modules {
    pub fn read(source: &Path) -> Self {
        let mut modules = Self::default();
        modules.add_folder(source, &[]);
        modules
    }

    pub fn has(&self, name: &str) -> bool {
        self.paths.contains_key(&segments(name))
    }

    /// Each module with each that defines something that it uses.
    pub fn imports(&self) -> BTreeSet<(Name, Name)> {
        let all = self.paths.iter();
        all.flat_map(|(user, paths)| paths.iter().map(|path| (user.clone(), self.home(path))))
            .collect()
    }

    fn home(&self, path: &[String]) -> Name {
        let known = (0..=path.len()).rfind(|&n| self.paths.contains_key(&path[..n])).unwrap();
        match path.get(..=known).and_then(|item| self.aliases.get(item)) {
            // A path into another crate looks like an item of this module.
            Some(origin) if !origin.starts_with(&path[..=known]) => self.home(origin),
            _ => path[..known].into(),
        }
    }

    fn add_folder(&mut self, folder: &Path, module: &[String]) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = match path.file_stem().unwrap().to_str().unwrap() {
                "main" | "testing" | "tests" => continue,
                "lib" | "mod" => module.into(),
                stem => [module, &[stem.into()]].concat(),
            };
            if path.is_dir() {
                self.add_folder(&path, &name);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                self.add(name, &std::fs::read_to_string(path).unwrap());
            }
        }
    }

    fn add(&mut self, module: Name, source: &str) {
        let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code = source.lines().map(|line| line.split("//").next().unwrap());
        let mut spaced = Vec::from_iter(code).join(" ");
        for mark in ["{", "}", ",", ";"] {
            spaced = spaced.replace(mark, &format!(" {mark} "));
        }
        let is_gap = |c: char| !c.is_alphanumeric() && !"_:{},;".contains(c);
        let mut words = spaced.split(is_gap).filter(|word| !word.is_empty()).peekable();
        let mut paths = Vec::new();
        while let Some(word) = words.next() {
            // In a message, the word is followed by no path.
            if word == "use" && words.peek().is_some_and(|next| next.contains("::")) {
                for (path, alias) in use_tree(words.by_ref().take_while(|&word| word != ";")) {
                    paths.push(absolute(&module, &path));
                    self.aliases.insert([&module[..], &[alias]].concat(), absolute(&module, &path));
                }
            } else if word.starts_with("crate::") || word.starts_with("super::") {
                paths.push(absolute(&module, &segments(word)));
            }
        }
        self.paths.insert(module, paths);
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for Modules {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(sources: I) -> Self {
        let mut modules = Self::default();
        sources.into_iter().for_each(|(name, source)| modules.add(segments(name), source));
        modules
    }
}

fn segments(path: &str) -> Name {
    path.split("::").filter(|segment| !["", "self"].contains(segment)).map(String::from).collect()
}

/// The paths of one `use`, each with the name that it gets.
fn use_tree<'a>(mut words: impl Iterator<Item = &'a str>) -> Vec<(Name, String)> {
    let (mut prefixes, mut paths) = (Vec::new(), Vec::<(Name, String)>::new());
    while let Some(word) = words.next() {
        match word {
            "," => {}
            "{" => prefixes.push(paths.pop().unwrap().0),
            "}" => _ = prefixes.pop(),
            "as" => paths.last_mut().unwrap().1 = words.next().unwrap().into(),
            _ => {
                let path = [prefixes.last().cloned().unwrap_or_default(), segments(word)].concat();
                paths.push((path.clone(), path.last().cloned().unwrap_or_default()));
            }
        }
    }
    paths
}

fn absolute(module: &[String], path: &[String]) -> Name {
    let mut name = module.to_vec();
    for segment in path {
        match &**segment {
            "crate" => name.clear(),
            "super" => _ = name.pop(),
            _ => name.push(segment.clone()),
        }
    }
    name
}
