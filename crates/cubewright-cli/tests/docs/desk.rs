//! Where a page's commands run: a folder and a home of their own, with the files that they name.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use clap::Parser;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::page::{Example, root};
use crate::serving::Server;
use crate::suites;

/// Where the manual says that the server is. The examples are sent to the test's own instead.
const ADDRESS: &str = "localhost:8333";

/// The files that the manual leaves to its reader, apart from photographs.
const FILES: [(&str, &str); 4] = [
    (
        "readings.txt",
        "#eeeeee #eeeeee #eeeeee #eeeeee #20a050 #20a050 #ff7010 #ff7010 #c02030 #c02030 #20a050 #20a050 \
         #1050c0 #1050c0 #c02030 #c02030 #ff7010 #ff7010 #1050c0 #1050c0 #f0e020 #f0e020 #f0e020 #f0e020",
    ),
    ("cubes.txt", "3Rw U 2F' D2\nRw2 B 3L'\n"),
    ("solution.txt", "R 50U' 3-9Fw2\nx 17L\n"),
    (
        "puzzles.csv",
        "id,puzzle_type,solution_state,initial_state,num_wildcards\n0,cube_2/2/2,\
         A;A;A;A;B;B;B;B;C;C;C;C;D;D;D;D;E;E;E;E;F;F;F;F,\
         A;B;A;B;B;F;B;F;C;C;C;C;A;D;A;D;E;E;E;E;F;D;F;D,0\n",
    ),
];

const PICTURES: [&str; 3] = ["cat.png", "dog.png", "logo.png"];

/// The reader's photographs of a cube, each with the rotation that brings its face to the front.
const FACES: [(&str, &str); 6] = [
    ("up.jpg", "x'"),
    ("right.jpg", "y"),
    ("front.jpg", ""),
    ("down.jpg", "x"),
    ("left.jpg", "y'"),
    ("back.jpg", "y2"),
];
const SCANNED: &str = "R U2 F'";

pub type Verdict = Result<(), String>;

pub struct Desk {
    home: TempDir,
    server: Option<Server>,
}

impl Desk {
    /// A desk with the repository's `examples`.
    pub fn new() -> Self {
        let desk = Self::bare();
        fs::create_dir(desk.folder()).unwrap();
        symlink(root().join("examples"), desk.folder().join("examples")).unwrap();
        desk
    }

    /// A desk in a clone of the last commit, with a Python environment to install into.
    pub fn in_clone() -> Self {
        let desk = Self::bare();
        let clone =
            Command::new("git").args(["clone", "-q"]).args([root(), desk.folder()]).status();
        assert!(clone.unwrap().success());
        succeeded(&desk.shell("python3 -m venv ~/venv").output().unwrap(), 0).unwrap();
        desk
    }

    fn bare() -> Self {
        Self { home: tempfile::tempdir().unwrap(), server: None }
    }

    pub fn folder(&self) -> PathBuf {
        self.home.path().join("cubewright")
    }

    fn shell(&self, line: &str) -> Command {
        let home = self.home.path();
        let built = Path::new(env!("CARGO_BIN_EXE_cubewright")).parent().unwrap();
        let path = format!("{}:{1}/venv/bin:{1}/.cargo/bin:", built.display(), home.display());
        // The other tests' tables save time, but must not be removed under them.
        let is_about_tables = line.contains("cubewright tables");
        let cache = if is_about_tables { home } else { Path::new(env!("CARGO_TARGET_TMPDIR")) };

        let mut shell = Command::new("bash");
        shell.args(["-e", "-o", "pipefail", "-c", line]).current_dir(self.folder());
        shell.env("PATH", path + &env::var("PATH").unwrap()).env("CUBEWRIGHT_CACHE", cache);
        shell.env("HOME", home).env("CARGO_INSTALL_ROOT", home.join(".cargo"));
        // Rust stays where it is installed.
        for (name, usual) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            let usual = env::home_dir().unwrap_or_default().join(usual);
            shell.env(name, env::var_os(name).unwrap_or(usual.into()));
        }
        shell.env("no_proxy", "127.0.0.1").stdin(Stdio::null());
        shell
    }

    fn supply_files(&self, line: &str) {
        for (name, text) in FILES.iter().filter(|file| line.contains(file.0)) {
            fs::write(self.folder().join(name), text).unwrap();
        }
        if line.contains("up.jpg") {
            for (name, turn) in FACES {
                let draw =
                    format!("cubewright render \"{SCANNED} {turn}\" --view face --format png");
                succeeded(&self.shell(&format!("{draw} > {name}")).output().unwrap(), 0).unwrap();
            }
            return;
        }
        let is_photograph = |word: &&str| word.ends_with(".jpg") || PICTURES.contains(word);
        for name in line.split([' ', '=']).filter(is_photograph) {
            let shade = |x: u32, y: u32| image::Rgb([2 * x, 2 * y, x ^ y].map(|light| light as u8));
            image::RgbImage::from_fn(120, 120, shade).save(self.folder().join(name)).unwrap();
        }
    }

    /// Runs an example to its end, and compares what it prints with what is shown.
    pub fn run(&mut self, example: &Example) -> Verdict {
        let mut line = example.command.clone();
        self.supply_files(&line);
        if line.starts_with("cubewright serve") {
            return self.visit(&line);
        }
        if line.contains("curl ") {
            if !line.starts_with(&format!("curl {ADDRESS}/")) {
                return Err(format!("a request must start with `curl {ADDRESS}/`"));
            }
            let server = self.server.get_or_insert_with(|| Server::start(&[]));
            line = line.replace(ADDRESS, &format!("--fail {}", server.address));
        }
        let output = self.shell(&line).output().unwrap();
        if is_lacking(&output) {
            // The examples that follow will be refused in their turn, once they have read the model.
            let model = line.split(' ').filter(|word| word.ends_with(".safetensors"));
            model.for_each(|name| fs::write(self.folder().join(name), "").unwrap());
            return Ok(());
        }
        let is_refusal = example.shown.as_ref().is_some_and(|shown| shown.starts_with("error:"));
        let has_failure = example.shown.as_ref().is_some_and(|shown| shown.contains("// error:"));
        succeeded(&output, if is_refusal || has_failure { 2 } else { 0 })?;
        let printed =
            String::from_utf8_lossy(if is_refusal { &output.stderr } else { &output.stdout });
        match &example.shown {
            Some(shown) if plain(shown) != plain(&printed) => Err(format!("it prints\n{printed}")),
            _ => Ok(()),
        }
    }

    /// Starts a server, opens the address that it prints, and stops it.
    fn visit(&self, line: &str) -> Verdict {
        let process = self.shell(&format!("exec {line}")).stdout(Stdio::piped()).spawn().unwrap();
        let (mut server, mut greeting) =
            (Server { process, address: String::new() }, String::new());
        BufReader::new(server.process.stdout.take().unwrap()).read_line(&mut greeting).unwrap();
        let (_, address) = greeting.split_once("http://").ok_or("it prints no address")?;
        server.address = address.trim_end().trim_end_matches('/').into();
        match server.connect().ask("GET /", "").status {
            200 => Ok(()),
            status => Err(format!("the studio answers {status}")),
        }
    }

    /// Checks the arguments of a command that takes too long to run.
    pub fn sample(&self, line: &str) -> Verdict {
        self.supply_files(line);
        let line = line.trim_start_matches("RECORD=1 ");
        let line = line.split(" | .ci/figures.py ").next().unwrap_or(line);
        let ask = |line: &str| succeeded(&self.shell(line).output().unwrap(), 0);
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["cubewright", ..] => self.interrupt(line),
            ["cargo", "run", "--release", "--", ..] => {
                self.interrupt(&line.replace("cargo run --release --", "cubewright"))
            }
            [script, ..] if script.starts_with(".ci/") => {
                ask(&format!("bash -n {:?}", root().join(script)))
            }
            // The parser takes the `--` for the program's name.
            ["cargo", "bench", "--bench", "peers", "--features", _, ref rest @ ..]
            | ["cargo", "bench", "--bench", "peers", ref rest @ ..] => {
                suites::Options::try_parse_from(rest).map(drop).map_err(|error| error.to_string())
            }
            // These read their options up to `--help`, and then do nothing else.
            ["cargo", "install" | "test" | "run" | "build" | "doc", ..]
                if !line.contains(" -- ") =>
            {
                ask(&format!("{line} --help"))
            }
            ["python3", script, ..] if script.starts_with("examples/") => {
                ask(&format!("{line} --help"))
            }
            // These may not be installed, so the shell alone reads them.
            ["pip" | "npm" | "node" | "cc" | "tar", ..] | ["cargo", "fuzz", ..] => {
                ask(&format!("set -n\n{line}"))
            }
            [path, ..] if path.starts_with("LD_LIBRARY_PATH=") => ask(&format!("set -n\n{line}")),
            // The Python package's tests run its benchmarks.
            ["python3", script, ..] if script.starts_with("crates/cubewright-py/") => Ok(()),
            _ => Err("there is no way to check this command without running it".into()),
        }
    }

    /// Starts the command and asks it to stop. It answers that only after accepting its arguments.
    fn interrupt(&self, line: &str) -> Verdict {
        for wait in [300, 1000, 3000, 10_000] {
            let mut shell = self.shell(&format!("exec {line}"));
            let process = shell.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
            thread::sleep(Duration::from_millis(wait));
            // It may have ended already.
            let _ = kill(Pid::from_raw(process.id().cast_signed()), Signal::SIGTERM);
            let output = process.wait_with_output().unwrap();
            if is_lacking(&output) {
                return Ok(());
            } else if output.status.code().is_some() {
                return succeeded(&output, 130).or_else(|_| succeeded(&output, 0));
            }
        }
        Err("it never started".into())
    }
}

/// Whether a command was understood, but needs a cargo feature that is off, or a GPU that is not there.
fn is_lacking(output: &Output) -> bool {
    let errors = String::from_utf8_lossy(&output.stderr);
    ["error: this build cannot", "error: there is no GPU"]
        .iter()
        .any(|cause| errors.contains(cause))
}

fn succeeded(output: &Output, status: i32) -> Verdict {
    if output.status.code() == Some(status) {
        return Ok(());
    }
    Err(format!("{}\n{}", output.status, String::from_utf8_lossy(&output.stderr)))
}

/// The text without what a page cannot show: spaces at the ends of lines, and times.
fn plain(text: &str) -> String {
    let lines: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
    let is_numeric = |c: char| c.is_ascii_digit() || ".e-".contains(c);
    let text = lines.join("\n");
    let mut parts = text.split("\"seconds\":");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| text + "\"seconds\":" + part.trim_start_matches(is_numeric))
}
