//! The `cubewright` command, as a library so that other packages can ship it.

mod commands;
mod console;
mod draft;
mod flags;
mod input;
mod interrupt;
mod job;
mod keys;
mod local;
mod options;
mod output;
mod overview;
mod printer;
mod serve;
mod status;
mod totals;

use std::ffi::OsString;

use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand};
use cubewright::Cancel;
use cubewright::request::Route;

use crate::console::Console;
use crate::local::Local;
use crate::options::{Options, Session};
use crate::status::{Outcome, Status, Stop};

/// The README's Rust examples. Cargo names the file, since packaging moves it.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;

/// The command line's definition: all of it, unless the first word is known.
fn definition(word: Option<&str>) -> Command {
    let root = Options::augment_args(flags::add_to(Command::new("cubewright"), word));
    let root = Local::augment_subcommands(root.next_help_heading(None))
        .about("Solves cubes of any size, and other twisty puzzles, quickly and in few moves")
        .long_about(None)
        .after_help(
            "Exit status: 0 done; 1 no answer within the limits; 2 bad input; 130 interrupted.",
        )
        .version(env!("CARGO_PKG_VERSION"))
        .propagate_version(true)
        .subcommand_required(true)
        .arg_required_else_help(true);
    // A command that is named has its own help.
    if word.is_some_and(|word| root.find_subcommand(word).is_some()) {
        root
    } else {
        overview::grouped(root)
    }
}

/// Runs the command with these arguments, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    let root = definition(arguments.get(1).and_then(|word| word.to_str()));
    let parsed = root.try_get_matches_from(arguments);
    let (options, matches) =
        match parsed.and_then(|all| Ok((Options::from_arg_matches(&all)?, all))) {
            Ok(parsed) => parsed,
            Err(error) => {
                // Help that cannot be printed has no reader.
                let _ = error.print();
                return if error.use_stderr() { Status::BadInput } else { Status::Done }.code();
            }
        };
    let (cancel, console) = (Cancel::new(), Console::new(options.quiet));
    let is_job = matches.subcommand_name() != Some("serve");
    let interrupt = interrupt::Interrupt::watch(cancel.clone(), console.clone(), is_job);
    let common = keys::given(Route::common_schema(), &matches, &cancel).expect("none is a file");
    let session = Session { console, options, common, cancel };

    let outcome = dispatch(&matches, &session);
    session.console.clear();
    let status = match outcome {
        Ok(status) => status,
        Err(Stop::ClosedPipe) => Status::Done,
        Err(Stop::Failed(error)) => {
            session.console.error(&error);
            session.console.diagnose(&error);
            if session.options.json {
                // The reason is on standard error too, so a failure to repeat it here loses nothing.
                let _ = output::print(&output::failure(&error, true));
            }
            Status::of(error.kind())
        }
    };
    draft::give_up(&session.console);
    if interrupt.has_come() { Status::Interrupted } else { status }.code()
}

fn dispatch(matches: &ArgMatches, session: &Session) -> Outcome {
    let (mut words, mut own) = (Vec::new(), matches);
    while let Some((word, inner)) = own.subcommand() {
        words.push(word);
        own = inner;
    }
    match Route::named(&words.join(" ")) {
        Some(route) => job::run(route, own, session),
        None => {
            Local::from_arg_matches(matches).expect("it was parsed").run(session, definition(None))
        }
    }
}
