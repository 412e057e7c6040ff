//! Runs the real binary in a folder of its own.

// Each test file uses a part.
#![allow(dead_code)]

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

/// A scratch folder in which commands run.
pub struct Desk(tempfile::TempDir);

/// What a command printed, and its exit status.
#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The top of the repository.
pub fn root() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs `wazir` with `arguments`, split at spaces, in an empty folder.
pub fn wazir(arguments: &str) -> Outcome {
    Desk::new().run(arguments)
}

/// As [`wazir`], with `input` on standard input.
pub fn piped(input: impl AsRef<[u8]>, arguments: &str) -> Outcome {
    Desk::new().pipe(input, arguments)
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the folder, sorted.
    pub fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wazir"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        self.pipe("", arguments)
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, arguments: &str) -> Outcome {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        // A hang ends as a failure.
        command.write_stdin(input.as_ref()).timeout(Duration::from_secs(120));
        command.output().unwrap().into()
    }
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().expect("no signal kills the command");
        Self { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Outcome {
    /// Standard output of a command that must succeed, without its last line feed.
    #[track_caller]
    pub fn answer(&self) -> &str {
        assert_eq!(self.status, 0, "{self:?}");
        self.stdout.strip_suffix('\n').unwrap_or(&self.stdout)
    }

    /// Expects `status`, with `cause` on standard error.
    #[track_caller]
    pub fn ends(&self, status: i32, cause: &str) -> &Self {
        assert!(self.status == status && self.stderr.contains(cause), "{self:?}");
        self
    }

    /// As [`Self::ends`], with nothing on standard output.
    #[track_caller]
    pub fn fails(&self, status: i32, cause: &str) {
        assert_eq!(self.ends(status, cause).stdout, "");
    }
}

/// Those that this test inherits as ignored are left out, since the command must ignore them too.
pub fn endings() -> impl Iterator<Item = (&'static str, i32)> {
    [("HUP", 129), ("INT", 130), ("TERM", 143)].into_iter().filter(|(signal, _)| {
        !Command::new("sh").args(["-c", &format!("kill -{signal} $$")]).status().unwrap().success()
    })
}
