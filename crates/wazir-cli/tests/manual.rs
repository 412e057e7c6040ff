//! The manual's examples are what the command prints, its links lead somewhere, and the source has
//! the architecture that it describes.

mod architecture;
mod common;

use std::path::{Path, PathBuf};

use common::{Desk, root};

/// The path and text of the README and of each page under `docs`.
fn pages() -> Vec<(PathBuf, String)> {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.is_file()).chain([root().join("README.md")]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> impl Iterator<Item = &'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Each command with its output: from `console` blocks, and from tables with a column "Prints".
#[cfg(unix)]
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut examples = Vec::<(&str, Vec<&str>)>::new();
    for line in blocks(page, "console").flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => examples.push((command, Vec::new())),
            None => examples.last_mut().unwrap().1.push(line),
        }
    }
    for table in page.split("| Command | Prints |").skip(1) {
        for row in table.lines().skip(2).take_while(|row| row.starts_with('|')) {
            let cells = Vec::from_iter(row.split('|').map(|cell| cell.trim().trim_matches('`')));
            examples.push((cells[1], vec![cells[2]]));
        }
    }
    examples
}

/// The examples of one page run in order, in one folder. Both output streams are shown.
#[cfg(unix)]
#[test]
fn every_example_is_real() {
    let binary = Path::new(env!("CARGO_BIN_EXE_wazir"));
    let search =
        format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let (mut checked, mut wrong) = (0, String::new());
    for (path, page) in pages() {
        let desk = Desk::new();
        std::os::unix::fs::symlink(root().join("examples"), desk.path("examples")).unwrap();
        for (command, shown) in examples(&page) {
            let mut shell = assert_cmd::Command::new("sh");
            shell.args(["-c", &format!("exec 2>&1; {command}")]);
            let output = shell.env("PATH", &search).current_dir(desk.path("")).output().unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            if !printed.lines().map(str::trim_end).eq(shown) {
                wrong += &format!("{}\n$ {command}\n{printed}\n", path.display());
            }
            checked += 1;
        }
    }
    assert!(wrong.is_empty(), "these print something else:\n{wrong}");
    assert!(checked >= 40, "{checked}");
}

/// A block that starts with lemma 1 is another proof for the last certificate above it.
#[test]
fn the_example_certificates_are_sound() {
    let mut verdicts = Vec::new();
    for (_, page) in pages() {
        let mut before_lemmas = None;
        for text in blocks(&page, "text") {
            let certificate = match before_lemmas {
                _ if text.starts_with("wazir certificate") => {
                    before_lemmas = text.split("\n1 ").next();
                    text.to_owned()
                }
                Some(head) if text.starts_with("1 ") => format!("{head}\n{text}end\n"),
                _ => continue,
            };
            verdicts.push(Desk::new().pipe(&certificate, "check -").answer().to_owned());
        }
    }
    for ending in ["1x5 cylinder is 2.", "1x4 cylinder is 2.", "ceil(n^2/2)", "ceil(n/3)"] {
        assert!(verdicts.iter().any(|verdict| verdict.ends_with(ending)), "{verdicts:?}");
    }
    assert!(verdicts.len() >= 14, "{verdicts:?}");
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        let kept = heading.chars().filter(|c| c.is_alphanumeric() || " -".contains(*c));
        kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
    };
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let text = std::fs::read_to_string(&target).unwrap_or_default();
            let mut headings = text.lines().filter(|line| line.starts_with('#'));
            let is_there = section.is_empty() || headings.any(|line| anchor(line) == section);
            assert!(target.exists() && is_there, "{}: {link}", path.display());
        }
    }
}

#[test]
fn the_catalogue_is_complete() {
    let page = std::fs::read_to_string(root().join("docs/pieces-and-boards.md")).unwrap();
    for named in wazir::notation::catalogue() {
        assert!(page.contains(named.name) && page.contains(&format!("`{}`", named.notation)));
    }
}
