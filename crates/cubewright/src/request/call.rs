//! What a running job has: the common options, the caller's solver and limits, and where to answer.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::keys::in_key;
use super::response::{Record, Summary};
use super::values::Time;
use super::{Answer, Given, Response, batch};
use crate::cube::{Alg, Metric, MoveSet, Size};
use crate::error::{ErrorKind, Result, refuse};
use crate::notation::{ColourScheme, Cube, FaceOrder, Notation, Reader};
use crate::solve::{Scrambler, Solver};
use crate::work::{Cancel, locked};

/// The options that mean the same in every job.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Common {
    /// The cube's size, 1 to 4096 [default: that of a state, else 3]
    pub size: Option<Size>,
    /// What counts as one move: htm, qtm, stm, sstm, ssqtm, obtm or etm; on the Square-1,
    /// slices or wca [default: htm to size 7, stm above]
    pub metric: Option<Metric>,
    /// The order in which given states list their faces [default: URFDLB]
    pub faces: Option<FaceOrder>,
    /// The notation of given moves: sign, wca, sse, slice, colour, kaggle, prefix or niss
    /// [default: sign, refusing what could be another]
    from: Option<Notation>,
    /// The notation of the moves in answers [default: sign]
    to: Option<Notation>,
    /// The colours of the faces, in URFDLB order [default: WRGYOB]
    pub scheme: Option<ColourScheme>,
    /// Make the same random cubes each time
    seed: Option<u64>,
}

/// What the caller, and not the request, decides.
#[derive(Clone, Debug)]
pub struct Context {
    pub(super) solver: Solver,
    largest: Size,
    pub(super) most_moves: usize,
    longest: Duration,
    pub(super) columns: usize,
    pub(super) is_coloured: bool,
}

impl Context {
    /// Jobs get this solver's threads, memory, cache, cancel switch and listener.
    pub fn new(solver: Solver) -> Self {
        crate::platform::spare_addresses();
        let (largest, most_moves, longest) = (Size::MAX, Alg::MAX_MOVES, Duration::MAX);
        Self { solver, largest, most_moves, longest, columns: 160, is_coloured: false }
    }

    /// Refuses a larger cube, more moves, or a longer `time` than these; and moves that would take
    /// that time, or ten seconds, to simulate.
    pub fn limits(self, largest: Size, most_moves: usize, longest: Duration) -> Self {
        Self { largest, most_moves, longest, ..self }
    }

    /// Draws the nets in plain text for a terminal of this width, in colour or not.
    pub fn terminal(self, columns: usize, is_coloured: bool) -> Self {
        Self { columns, is_coloured, ..self }
    }
}

/// The entries of a batch, each with its line if it has one, in groups as they arrive.
pub type Entries<'a> =
    Box<dyn Iterator<Item = Result<Vec<(Option<u64>, Result<Given>)>>> + Send + 'a>;

pub(super) type Objects = Vec<(&'static str, Given)>;
type Sink<'a> = Box<dyn FnMut(Response) -> Result<()> + Send + 'a>;

pub(super) struct Call<'a> {
    common: &'a Common,
    pub context: &'a Context,
    objects: &'a Objects,
    entries: Mutex<Option<Entries<'a>>>,
    sink: Mutex<Sink<'a>>,
    /// The notes so far, which a batch would repeat for each entry.
    noted: Mutex<Vec<String>>,
}

impl Deref for Call<'_> {
    type Target = Common;

    fn deref(&self) -> &Common {
        self.common
    }
}

impl<'a> Call<'a> {
    pub fn new(
        common: &'a Common,
        context: &'a Context,
        objects: &'a Objects,
        entries: Option<Entries<'a>>,
        sink: Sink<'a>,
    ) -> Self {
        let (entries, sink) = (entries.into(), sink.into());
        Self { common, context, objects, entries, sink, noted: Mutex::default() }
    }

    pub fn entries(&self) -> Option<Entries<'a>> {
        locked(&self.entries).take()
    }

    /// What the caller put in the place of a key's text.
    pub fn object(&self, key: &str) -> Option<&Given> {
        self.objects.iter().find(|object| object.0 == key).map(|object| &object.1)
    }

    pub fn size_or_default(&self) -> Size {
        self.size.unwrap_or(Size::THREE)
    }

    pub fn scheme(&self) -> ColourScheme {
        self.scheme.unwrap_or_default()
    }

    /// The notation of the moves in answers.
    pub fn notation(&self) -> Notation {
        self.to.unwrap_or_default().with_scheme(self.scheme())
    }

    pub fn written(&self, alg: &Alg) -> String {
        alg.written(self.notation()).to_string()
    }

    pub fn reader(&self) -> Reader {
        let Context { largest, most_moves, .. } = *self.context;
        let reader = Reader::new().faces(self.faces.unwrap_or_default());
        let reader = reader.simulation(self.longest_simulation(), self.cancel().clone());
        (reader.limits(largest, most_moves).with(self.size, Reader::size))
            .with(self.from.map(|from| from.with_scheme(self.scheme())), Reader::notation)
    }

    pub fn read_moves(&self, text: &str, size: Size) -> Result<Alg> {
        self.reader().size(size).algs(text)?.into_alg()
    }

    /// The cube, after any notes on how its text was read.
    pub fn read_cube(&self, line: Option<u64>, given: &Given) -> Result<Arc<Cube>> {
        let cube = given.cube(&self.reader())?;
        self.note(line, if let Given::Text(_) = given { cube.notices() } else { &[] })?;
        Ok(cube)
    }

    /// Refuses a cube that is larger than the limits allow.
    pub fn admit(&self, size: Size) -> Result<()> {
        self.reader().size(size).admit(size)
    }

    pub fn scrambler(&self, size: Size) -> Result<Scrambler> {
        crate::budget::require(3 * size.stickers() as u64, format_args!("a random {size}"))?;
        self.seed.map_or_else(|| Scrambler::new(size), |seed| Ok(Scrambler::seeded(size, seed)))
    }

    /// The seed that was given, or else one that nobody can predict.
    pub fn seed(&self) -> Result<u64> {
        self.seed.map_or_else(Scrambler::fresh_seed, Ok)
    }

    /// The caller's solver, with the metric and this time.
    pub fn solver(&self, time: Option<Time>) -> Result<Solver> {
        let (time, longest) = (time.map(|time| time.0), self.context.longest);
        if time > Some(longest) {
            refuse!(Limit, "`time` is over the limit of {}", humantime::format_duration(longest));
        }
        Ok(self.context.solver.clone().with(self.metric, Solver::metric).with(time, Solver::time))
    }

    /// The solver, held to some moves if any are given.
    pub fn with_moves(&self, solver: Solver, moves: Option<&str>, size: Size) -> Result<Solver> {
        let from = self.from.unwrap_or_default().with_scheme(self.scheme());
        let set = moves.map(|text| MoveSet::parse_as(text, size, from)).transpose();
        Ok(solver.with(set.map_err(|error| in_key("moves", error))?, Solver::moves))
    }

    /// The longest that the moves of a request may take to simulate. A caller that limits the time
    /// has others waiting, and unlike a search, a simulation that is stopped gives nothing.
    pub fn longest_simulation(&self) -> Duration {
        const LONGEST: Duration = Duration::from_secs(10);
        let longest = self.context.longest;
        if longest == Duration::MAX { longest } else { longest.min(LONGEST) }
    }

    pub fn cancel(&self) -> &Cancel {
        &self.context.solver.resources.work.cancel
    }

    /// Fails if the job has been cancelled.
    pub fn check(&self) -> Result<()> {
        self.cancel().check()
    }

    pub fn send(&self, response: Response) -> Result<()> {
        locked(&self.sink)(response)
    }

    pub fn remark(&self, text: impl Into<String>) -> Result<()> {
        self.send(Response::Remark(text.into()))
    }

    pub fn file(&self, ending: &str, bytes: impl Into<Vec<u8>>) -> Result<()> {
        self.send(Response::File(ending.into(), bytes.into()))
    }

    pub fn sum_up(&self, text: String) -> Result<()> {
        self.sum_up_with(text, Value::Null, ())
    }

    /// The same, with its figures for a program, and the library's own form of the result.
    pub fn sum_up_with(&self, text: String, facts: Value, value: impl Any + Send) -> Result<()> {
        self.send(Response::Summary(Answer::new(Summary { facts, text, value: Box::new(value) })))
    }

    /// Passes on a reader's notices, each once.
    pub fn note(&self, line: Option<u64>, notices: &[String]) -> Result<()> {
        const REMEMBERED: usize = 64;
        for notice in notices {
            let mut noted = locked(&self.noted);
            if !noted.contains(notice) {
                let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
                self.send(Response::Note(place + notice))?;
                noted.truncate(REMEMBERED);
                noted.push(notice.clone());
            }
        }
        Ok(())
    }
}

/// Entries that arrive together, each with its line.
type Group<T> = Result<Vec<(Option<u64>, Result<T>)>>;
type Task<'a, T> = dyn Fn(Option<u64>, T, usize) -> Result<Vec<Answer>> + Sync + 'a;

impl Call<'_> {
    /// The part of [`Out::each`] that need not be compiled for each job.
    fn batch<T: Send>(
        &self,
        groups: Box<dyn Iterator<Item = Group<T>> + Send + '_>,
        work: &Task<T>,
    ) -> Result<()> {
        let one = |(line, entry): (_, Result<T>), threads| {
            (line, entry.and_then(|entry| work(line, entry, threads)))
        };
        let deliver = |(line, answers): (_, Result<Vec<Answer>>), is_last| {
            match answers {
                Ok(answers) => {
                    answers.into_iter().try_for_each(|own| self.send(Response::Answer(own)))?
                }
                Err(error) => self.send(Response::Failure(line, error))?,
            }
            if is_last { self.send(Response::Waiting) } else { Ok(()) }
        };
        match batch::run(&self.context.solver.resources.work, groups, one, deliver)? {
            true => Ok(()),
            false => self.send(Response::Shortfall(ErrorKind::Interrupted)),
        }
    }
}

/// Sets a builder's option if there is a value for it.
pub(super) trait With: Sized {
    fn with<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<T> With for T {}

/// Where a job's answers go. They are all of the type that its schema states.
pub(super) struct Out<'c, 'a, A>(&'c Call<'a>, PhantomData<fn(A)>);

impl<'c, 'a, A: Record> Out<'c, 'a, A> {
    pub fn of(call: &'c Call<'a>) -> Self {
        Self(call, PhantomData)
    }

    pub fn answer(&self, answer: A) -> Result<()> {
        self.0.send(Response::Answer(Answer::new(answer)))
    }

    /// Answers with the rows of a table, under their heading.
    pub fn rows(&self, rows: impl IntoIterator<Item = A>) -> Result<()> {
        let mut rows = rows.into_iter().peekable();
        rows.peek().map(Record::heading).map_or(Ok(()), |heading| self.table(heading, rows))
    }

    /// The same for a table that may have no rows, and keeps its heading even so.
    pub fn table(&self, heading: String, rows: impl IntoIterator<Item = A>) -> Result<()> {
        self.0.send(Response::Heading(heading))?;
        rows.into_iter().try_for_each(|row| self.0.check().and_then(|()| self.answer(row)))
    }

    /// Answers each entry on all threads, in order. `work` gets its line and its share of the threads.
    pub fn each<T: Send>(
        &self,
        groups: impl Iterator<Item = Group<T>> + Send,
        work: impl Fn(Option<u64>, T, usize) -> Result<Vec<A>> + Sync,
    ) -> Result<()> {
        self.0.batch(Box::new(groups), &|line, entry, threads| {
            Ok(work(line, entry, threads)?.into_iter().map(Answer::new).collect())
        })
    }

    /// As [`Self::each`], for the numbers below `count`.
    pub fn numbered(
        &self,
        count: u64,
        work: impl Fn(u64, usize) -> Result<A> + Sync,
    ) -> Result<()> {
        const GROUP: usize = 1024;
        let group = |first| Ok((first..count).take(GROUP).map(|k| (None, Ok(k))).collect());
        let groups = (0..count).step_by(GROUP).map(group);
        self.each(groups, |_, index, threads| Ok(vec![work(index, threads)?]))
    }
}
