//! Where cubes and moves come from: an argument, a file or a pipe.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use clap::Args;
use cubewright::text::{Listed, Listing};
use cubewright::{Cube, Reader, Result};

use crate::commands::Context;
use crate::console::Console;
use crate::status::usage;
pub use crate::text::{Line, Lines, read_text};

/// The arguments that may give cubes. They exclude each other, and any more of the group `source`.
#[derive(Args)]
#[group(id = "source", multiple = false)]
pub struct Given {
    /// A scramble, or a state of 6·N² stickers; - or a pipe reads cubes from standard input
    pub cube: Vec<String>,

    /// A scramble, whatever it looks like
    #[arg(long, value_name = "MOVES")]
    pub scramble: Option<String>,

    /// A state, whatever it looks like
    #[arg(long, allow_hyphen_values = true)]
    pub state: Option<String>,

    /// A file with one cube a line; - is standard input
    #[arg(short, long, value_name = "FILE")]
    pub input: Option<PathBuf>,

    /// A uniformly random cube: the one that `scramble --as-state` prints for the same seed
    #[arg(long)]
    pub random: bool,
}

/// The text of one cube, and how to read it.
pub struct Job {
    /// Its line in the input, if it came from one.
    pub line: Option<u64>,
    text: Result<String>,
    read: fn(&Reader, &str) -> Result<Cube>,
}

impl Job {
    pub fn read(self, reader: &Reader, notices: &Notices<'_>) -> Result<Cube> {
        let cube = (self.read)(reader, &self.text?)?;
        notices.tell(self.line, cube.notices());
        Ok(cube)
    }
}

/// Cubes in groups, as they arrive.
pub type Jobs<'a> = Box<dyn Iterator<Item = Result<Vec<Job>>> + Send + 'a>;

impl Given {
    /// The cubes that are given as text, with their number if it is known.
    pub fn jobs<'a>(&self, context: &'a Context) -> Result<(Option<u64>, Jobs<'a>)> {
        let cube = self.cube.join(" ");
        let (text, read): (_, fn(&Reader, &str) -> _) =
            match (self.scramble.as_deref(), self.state.as_deref()) {
                (Some(text), _) => (text, Reader::scramble),
                (_, Some(text)) => (text, Reader::state),
                _ if !self.cube.is_empty() && cube != "-" => (cube.as_str(), Reader::cube),
                _ if cube != "-" && self.input.is_none() && io::stdin().is_terminal() => {
                    let message =
                        "give a scramble or a state, --input FILE or --random; see --help";
                    return Err(usage(message));
                }
                _ => {
                    return Ok((
                        None,
                        Box::new(listed(context, self.input.as_deref().unwrap_or("-".as_ref()))),
                    ));
                }
            };
        let job = Job { line: None, text: Ok(text.into()), read };
        Ok((Some(1), Box::new([Ok(vec![job])].into_iter())))
    }
}

/// The cubes of a file, or for `-`, of standard input.
fn listed<'a>(
    context: &'a Context,
    path: &Path,
) -> impl Iterator<Item = Result<Vec<Job>>> + use<'a> {
    let mut listing = Listing::new();
    let groups = Lines::open(path, &context.cancel).map(Some).chain([None]);
    groups.map(move |group| {
        match group.transpose()? {
            // Whoever sent the last line may be waiting for its answer.
            Some(lines) if lines.is_empty() => listing.flush(),
            Some(lines) => lines.into_iter().for_each(|line| listing.push(line.text)),
            None => listing.finish(),
        }
        listing
            .take_notices()
            .iter()
            .for_each(|notice| context.console.notice(format_args!("note: {notice}")));
        let job = |Listed { line, text, .. }| Job { line: Some(line), text, read: Reader::cube };
        Ok(listing.take().into_iter().map(job).collect())
    })
}

/// Prints the notices of readers, each once, so that a batch does not repeat itself.
pub struct Notices<'a> {
    console: &'a Console,
    told: Mutex<Vec<String>>,
}

impl<'a> Notices<'a> {
    pub fn new(console: &'a Console) -> Self {
        Self { console, told: Mutex::default() }
    }

    pub fn tell(&self, line: Option<u64>, notices: &[String]) {
        const REMEMBERED: usize = 64;
        for notice in notices {
            let mut told = self.told.lock().unwrap_or_else(PoisonError::into_inner);
            if !told.contains(notice) {
                let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
                self.console.notice(format_args!("note: {place}{notice}"));
                if told.len() < REMEMBERED {
                    told.push(notice.clone());
                }
            }
        }
    }
}
