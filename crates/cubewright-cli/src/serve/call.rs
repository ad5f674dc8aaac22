//! Runs the command that a request asks for, and makes an answer of what it writes.

use std::sync::{Arc, Mutex, PoisonError};

use cubewright::{Progress, Result};

use super::Limits;
use super::jobs::Turn;
use super::request::{Request, Shape};
use crate::commands::Context;
use crate::console::Console;
use crate::status::Stop;
use crate::{Arguments, output, sandbox};

pub enum Answer {
    Json(String),
    File { media: &'static str, bytes: Vec<u8> },
}

pub fn call(
    (command, body): (&str, &[u8]),
    limits: Limits,
    turn: &Turn,
    listener: impl Fn(Progress<'_>) + Send + Sync + 'static,
) -> Result<Answer> {
    let Request { arguments: Arguments { command, options }, uploads, shape } =
        Request::read(command, body, limits)?;
    let notes = Arc::new(Mutex::new(Vec::new()));
    let noted = notes.clone();
    let console = Console::relaying(move |news| {
        if let Progress::Notice(text) = news {
            let note = text.strip_prefix("note: ").map(String::from);
            noted.lock().unwrap_or_else(PoisonError::into_inner).extend(note);
        }
        listener(news);
    });
    let context =
        Context { options, threads: limits.threads, console, cancel: turn.cancel.clone() };
    let (outcome, written) = sandbox::run(uploads, turn.threads, || command.run(&context));
    if let Err(Stop::Failed(error)) = outcome {
        return Err(error);
    }

    let printed = String::from_utf8_lossy(&written.printed);
    let lines: Vec<&str> = printed.lines().collect();
    let notes = notes.lock().unwrap_or_else(PoisonError::into_inner);
    Ok(match (shape, &lines[..]) {
        (Shape::File(media), _) => Answer::File { media, bytes: written.saved },
        (Shape::Record, [line]) => Answer::Json(match line.strip_suffix('}') {
            Some(open) if !notes.is_empty() => {
                format!("{open},\"notices\":{}}}", output::json(&*notes))
            }
            _ => (*line).into(),
        }),
        _ => Answer::Json(format!("[{}]", lines.join(","))),
    })
}
