//! The real binary on input as people bring it, and on a machine where things go wrong.

#[cfg(unix)]
mod faults;
mod files;
mod reports;
mod vectors;

use std::io::Write;
use std::process::{Command, Output, Stdio};

struct Run {
    status: i32,
    output: String,
    errors: String,
}

impl From<Output> for Run {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [output, errors] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code().unwrap(), output, errors }
    }
}

impl Run {
    /// What a successful run printed, without the last end of a line.
    #[track_caller]
    fn text(self) -> String {
        assert_eq!(self.status, 0, "{}", self.errors);
        self.output.strip_suffix('\n').unwrap().into()
    }

    /// Asserts a refusal whose message has each of some words, which `|` parts.
    #[track_caller]
    fn says(self, words: &str) {
        assert_eq!(self.status, 2, "{words}: {}", self.output);
        assert!(
            words.split('|').all(|word| self.errors.contains(word)),
            "{words}: {}",
            self.errors
        );
    }
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cubewright"));
    command.args(arguments).env("CUBEWRIGHT_CACHE", env!("CARGO_TARGET_TMPDIR"));
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(arguments: &[&str]) -> Run {
    command(arguments).output().unwrap().into()
}

/// Runs with `--input` and a file that holds these bytes.
fn run_on(arguments: &[&str], bytes: impl AsRef<[u8]>) -> Run {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes.as_ref()).unwrap();
    run(&[arguments, &["--input", file.path().to_str().unwrap()]].concat())
}

/// Solves a state, checks the answer by replay, and returns it.
#[track_caller]
fn solved(state: &str) -> String {
    let moves = run(&["solve", "--time", "5ms", "--state", state]).text();
    let after = run(&["apply", "--json", "--state", state, &moves]).text();
    assert!(after.contains("\"solved\":true"), "{state}: {moves}");
    moves
}
