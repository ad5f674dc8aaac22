//! The `cubewright` command, as a library so that other packages can ship it.

mod batch;
mod commands;
mod console;
mod effect;
mod goal;
mod input;
mod naming;
mod options;
mod output;
mod report;
mod sandbox;
mod serve;
mod status;
mod table;
mod text;

use std::ffi::OsString;
use std::time::{Duration, Instant};

use clap::Parser;
use cubewright::Cancel;

use crate::commands::{Command, Context};
use crate::console::Console;
use crate::options::Options;
use crate::status::{Status, Stop};

/// The README's Rust examples. Cargo names the file, since packaging moves it.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;

/// Solves N×N×N cubes of any size, quickly and in few moves.
#[derive(Parser)]
#[command(name = "cubewright", version, propagate_version = true)]
#[command(
    after_help = "Exit status: 0 done; 1 no answer within the limits; 2 bad input; 130 interrupted."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

/// Runs the command with these arguments, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Arguments { command, options } = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(error) => {
            // Help that cannot be printed has no reader.
            let _ = error.print();
            return if error.use_stderr() { Status::BadInput } else { Status::Done }.code();
        }
    };
    let (cancel, interrupt) = (Cancel::new(), Cancel::new());
    watch_for_interrupt(cancel.clone(), interrupt.clone());
    let context = Context {
        threads: options.thread_count(),
        console: Console::new(options.quiet),
        options,
        cancel,
    };

    let outcome = command.run(&context);
    context.console.clear();
    let status = match outcome {
        Ok(status) => status,
        Err(Stop::ClosedPipe) => Status::Done,
        Err(Stop::Failed(error)) => {
            context.console.error(&error);
            report::diagnose(&context.console, &error);
            if context.options.json {
                // The reason is on standard error too, so a failure to repeat it here loses nothing.
                let _ = output::print(&output::failure(&error, true));
            }
            Status::of(&error)
        }
    };
    if interrupt.is_cancelled() { Status::Interrupted } else { status }.code()
}

/// The first Ctrl-C asks the work to stop, so that the best answer so far is printed.
/// A second ends the process at once.
fn watch_for_interrupt(cancel: Cancel, interrupt: Cancel) {
    /// Some supervisors signal a process and then its group, which is one interrupt and not two.
    const SAME_INTERRUPT: Duration = Duration::from_millis(300);
    let mut first = None;
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || {
        if first.get_or_insert_with(Instant::now).elapsed() > SAME_INTERRUPT {
            std::process::exit(Status::Interrupted.code().into());
        }
        interrupt.cancel();
        cancel.cancel();
    });
}
