//! Prints a job's responses: results to the output, and all else to standard error.

use std::fmt::Display;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use cubewright::request::{Answer, Response};
use cubewright::{Error, ErrorKind, Result};

use crate::options::Session;
use crate::output::{self, Output};
use crate::status::{Outcome, Status, Stop, interrupted, usage};
use crate::totals::Totals;

/// How long a result may wait in a buffer while others are being worked on.
const TICK: Duration = Duration::from_millis(25);
/// How many of a batch's failures are shown in full.
const DIAGNOSED: u64 = 5;

pub struct Printer<'a> {
    session: &'a Session,
    /// Where the answers go, unless a file has taken standard output.
    output: Option<Output>,
    /// Where the file goes, if one is wanted.
    file: Option<Output>,
    /// Where a first file goes, before that one.
    pub preview: Option<Output>,
    pub summary_file: Option<Output>,
    /// Whether the output must hold every finished row at all times.
    pub saves_each_row: bool,
    /// Whether its answers are a list, which an interrupt leaves incomplete.
    pub is_list: bool,
    /// Whether input that is passed over leaves the exit status as it is.
    pub is_forgiving: bool,
    is_json: bool,
    /// How many answers there will be, if that is known.
    total: Option<u64>,
    totals: Totals,
    summary: Option<Answer>,
    status: Status,
    stop: Option<Stop>,
}

impl<'a> Printer<'a> {
    pub fn new(session: &'a Session, format: Option<&str>, total: Option<u64>) -> Outcome<Self> {
        let (named, path) = (session.output()?, session.options.output.as_deref());
        let (output, file) = match format {
            None | Some("text" | "json") => (Some(named), None),
            Some("png" | "gif" | "pdf" | "safetensors") if named.is_terminal() => {
                return Err(usage("a terminal cannot show that format: give a file with -o").into());
            }
            _ if path.is_none_or(|path| path == "-") => (None, Some(named)),
            _ => (Some(Output::open(None)?), Some(named)),
        };
        Ok(Self {
            session,
            output,
            file,
            preview: None,
            summary_file: None,
            saves_each_row: false,
            is_list: false,
            is_forgiving: false,
            is_json: session.options.json || format == Some("json"),
            total,
            totals: Totals::new(),
            summary: None,
            status: Status::Done,
            stop: None,
        })
    }

    pub fn wants_colour(&self) -> bool {
        self.output.as_ref().is_some_and(Output::wants_colour)
    }

    /// Prints what `job` sends, and gives the worst status of any part of it.
    pub fn print(
        self,
        job: impl FnOnce(&mut (dyn FnMut(Response) -> Result<()> + Send)) -> Result<()>,
    ) -> Outcome {
        let printer = Mutex::new(self);
        // The first failure to print ends the job.
        let attempt = |action: &mut dyn FnMut(&mut Self) -> Outcome<()>| {
            let mut printer = printer.lock().unwrap_or_else(PoisonError::into_inner);
            printer.stop = printer.stop.take().or_else(|| action(&mut printer).err());
            if printer.stop.is_none() {
                return Ok(());
            }
            printer.session.cancel.cancel();
            Err(interrupted())
        };
        let ended = std::thread::scope(|scope| {
            // Nothing is ever sent: the channel closes when the job ends.
            let (_running, ticks) = channel::<()>();
            scope.spawn(move || {
                while ticks.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    let _ = attempt(&mut Self::tick);
                }
            });
            job(&mut |response| {
                let mut response = Some(response);
                attempt(&mut |printer| response.take().map_or(Ok(()), |own| printer.take(own)))
            })
        });
        printer.into_inner().unwrap_or_else(PoisonError::into_inner).finish(ended)
    }

    fn is_terminal(&self) -> bool {
        self.output.as_ref().is_some_and(Output::is_terminal)
    }

    fn tick(&mut self) -> Outcome<()> {
        // On a terminal the results themselves show how far a batch has got.
        let counts = self.totals.solved() > 0 || self.total.is_some();
        let done = if counts && !self.is_terminal() { self.totals.rows } else { 0 };
        self.session.console.count(done, self.total);
        self.output.as_mut().map_or(Ok(()), Output::send)
    }

    fn line(&mut self, text: impl Display) -> Outcome<()> {
        match &mut self.output {
            Some(output) if output.is_terminal() => {
                self.session.console.aside(|| output.line(text).and_then(|()| output.send()))
            }
            Some(output) if self.saves_each_row => {
                output.line(text).and_then(|()| output.checkpoint())
            }
            Some(output) => output.line(text),
            None => Ok(()),
        }
    }

    fn end_row(&mut self) {
        self.output.iter_mut().filter(|_| !self.saves_each_row).for_each(Output::end_row);
    }

    fn take(&mut self, response: Response) -> Outcome<()> {
        let console = &self.session.console;
        match response {
            Response::Answer(answer) => {
                self.totals.add(&answer);
                if self.is_json {
                    self.line(answer.to_json())?
                } else {
                    self.line(answer)?
                }
                self.end_row();
            }
            Response::Heading(text) if !self.is_json => self.line(text)?,
            Response::Failure(line, error) => self.fail(line, &error)?,
            Response::Skipped(error) => {
                console.error(&error);
                if !self.is_forgiving {
                    self.status = self.status.max(Status::of(error.kind()));
                }
            }
            Response::File(_, bytes) => match self.preview.take() {
                Some(preview) => preview.save(&bytes)?,
                None => self.file.take().map_or(Ok(()), |file| file.save(&bytes))?,
            },
            Response::Note(text) => console.notice(format_args!("note: {text}")),
            Response::Remark(text) => console.notice(text),
            Response::Summary(summary) => self.summary = Some(summary),
            Response::Waiting => self.output.as_mut().map_or(Ok(()), Output::send)?,
            Response::Shortfall(kind) => self.status = self.status.max(Status::of(kind)),
            _ => {}
        }
        Ok(())
    }

    fn fail(&mut self, line: Option<u64>, error: &Error) -> Outcome<()> {
        self.totals.fail();
        self.status = self.status.max(Status::of(error.kind()));
        // Results that go to a file or a pipe would hide the reason from the user.
        if !self.is_terminal() {
            let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
            self.session.console.error(format_args!("{place}{error}"));
        }
        self.line(output::failure(error, self.is_json))?;
        if error.kind() != ErrorKind::Interrupted {
            self.end_row();
        }
        if self.totals.failures <= DIAGNOSED {
            self.session.console.diagnose(error);
        }
        Ok(())
    }

    fn finish(self, ended: Result<()>) -> Outcome {
        let console = &self.session.console;
        console.clear();
        let is_cut_short = self.status == Status::Interrupted
            || (self.is_list && self.session.cancel.is_cancelled())
            || ended.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted);
        // A search that fails still sums up what it found, and that is kept.
        let has_failed = ended.is_err() && self.summary.is_none();
        match (self.stop, self.output) {
            (Some(stop), _) => return Err(stop),
            (_, Some(mut output)) if has_failed || (is_cut_short && !self.saves_each_row) => {
                output.send()?
            }
            (_, output) => output.map_or(Ok(()), Output::finish)?,
        }
        if has_failed {
            return Ok(ended.map(|()| self.status)?);
        }
        let summary = self.summary.as_ref().map(Answer::to_string);
        if let Some(text) = summary.or_else(|| self.totals.summary()) {
            console.notice(text);
        }
        if let Some((file, summary)) = self.summary_file.zip(self.summary) {
            file.save((summary.to_json() + "\n").as_bytes())?;
        }
        Ok(ended.map(|()| self.status)?)
    }
}
