//! Cuts a file into its cubes as its lines arrive, in constant memory.

mod emit;
mod held;
mod others;
mod tables;
mod titles;

use self::held::Held;
use self::others::Expected;
use super::clean::Clean;
use super::columns::Columns;
use super::items::{self, Found};
use super::json;
use super::json_stream::JsonStream;
use super::prose::{self, head, is_moves, is_prose, words};
use super::sign::is_move;
use super::table::{self, Table};
use crate::cube::{Size, listed};
use crate::error::Result;

/// The most bytes that wait for the end of one state or one JSON value.
const MOST_HELD: usize = 1 << 30;

/// One cube or algorithm of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listed {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Its text, for a [`Reader`](super::Reader), or why its line has none.
    /// If the file names a puzzle other than the expected one, it ends with `// puzzle: NAME`.
    pub text: Result<String>,
    /// Its name, and the other cells of its row.
    pub(crate) labels: Vec<String>,
}

impl Listed {
    /// What the file calls it: the name before its moves, or else the first other cell of its row.
    pub fn name(&self) -> Option<&str> {
        self.labels.first().map(String::as_str)
    }
}

/// Cuts a file into its cubes, line by line.
///
/// A cube is a line, a state over several lines, an item of a numbered list, a cell of a table or
/// an entry of an export. Blank lines, comments, titles and headers are passed over.
///
/// ```
/// let mut listing = cubewright::text::Listing::new();
/// for line in ["My scrambles", "1. R U2", "2. F' D"] {
///     listing.push(Ok(line.into()));
/// }
/// listing.finish();
/// let texts: Vec<String> = listing.take().into_iter().flat_map(|cube| cube.text).collect();
/// assert_eq!(texts, ["R U2", "F' D"]);
/// ```
#[derive(Default)]
pub struct Listing {
    line: u64,
    ready: Vec<Listed>,
    notices: Vec<String>,
    /// Lines that the next may continue, each with its end, and the number of the first.
    held: String,
    held_kind: Held,
    held_from: u64,
    held_lines: usize,
    paragraphs: usize,
    widest: usize,
    table: Option<(Table, Columns)>,
    json: Option<JsonStream>,
    /// Whether the start of the present line has gone to `json`.
    is_within_line: bool,
    /// The size that the cubes will be read as, and the puzzle that the last title named.
    size: Option<Size>,
    puzzle: Option<String>,
    expected: Expected,
    /// Whether it lists algorithms, each on a line of its own, and no states.
    is_sheet: bool,
    is_export: bool,
    /// Whether the first cube is in a numbered list, a table or JSON with keys.
    is_structured: bool,
    has_bare_rows: bool,
    /// Whether cases are named by pairs of letters, some of which are moves too.
    has_pairs: bool,
    items: usize,
    cubes: u64,
    titles: usize,
    /// The lines of the titles that had no notice of their own.
    untold: Passed,
    /// The rows of a grid or a sheet that have no algorithm.
    unfilled: Passed,
    /// Blank lines and comments: those since the last cube, and those between cubes.
    gap: Passed,
    gaps: Passed,
}

/// How many lines have been passed over, and the first of them.
#[derive(Default)]
struct Passed(usize, Vec<u64>);

impl Passed {
    fn add(&mut self, count: usize, lines: impl IntoIterator<Item = u64>) {
        const MOST_NAMED: usize = 21;
        self.0 += count;
        self.1.extend(lines.into_iter().take(MOST_NAMED - self.1.len()));
    }

    fn notice(self, what: &str) -> Option<String> {
        let lines = if self.0 > 1 { "lines" } else { "line" };
        (self.0 > 0)
            .then(|| format!("{what}: {} passed over, on {lines} {}", self.0, listed(self.1)))
    }
}

pub(super) fn is_comment(line: &str) -> bool {
    let is_block = line.starts_with("/*") && line.find("*/").is_some_and(|at| at + 2 == line.len());
    let is_heading = ["#,", "#;", "#\t"].iter().any(|start| line.starts_with(start));
    is_block || line.starts_with("sep=") || (prose::uncommented(line).is_empty() && !is_heading)
}

impl Listing {
    /// A listing that has seen no line.
    pub fn new() -> Self {
        Self::default()
    }

    /// A listing of algorithms for cases.
    pub(crate) fn sheet() -> Self {
        Self { is_sheet: true, ..Self::default() }
    }

    /// Expects a reader of this size, and not of the default one.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Takes a whole text, and gives its cubes.
    pub(crate) fn all(&mut self, text: &str) -> Vec<Listed> {
        prose::lines(text).for_each(|line| self.push(Ok(line.into())));
        self.finish();
        self.take()
    }

    /// Takes the next line, without its end, or the reason why it could not be read.
    pub fn push(&mut self, line: Result<String>) {
        let is_begun = std::mem::take(&mut self.is_within_line);
        self.line += u64::from(!is_begun);
        match line {
            Ok(line) if is_begun => self.push_json(&line, true),
            Ok(line) => self.sort(line),
            Err(error) => {
                self.end_json();
                self.flush();
                self.emit(Found::new(self.line, Err(error)));
            }
        }
    }

    /// Takes what a decoder has ready: its lines, and the start of a long line of JSON.
    #[cfg(feature = "requests")]
    pub fn pull(&mut self, decoder: &mut super::Decoder) {
        const LONG: usize = 1 << 16;
        decoder.take_lines().into_iter().for_each(|line| self.push(line.text));
        let is_json = |start: &str| {
            let starts = || self.table.is_none() && json::starts(head(start));
            start.len() >= LONG && (self.json.is_some() || (starts() && head(start).contains('"')))
        };
        if let Some(part) = decoder.take_part(is_json) {
            self.line += u64::from(!std::mem::replace(&mut self.is_within_line, true));
            self.push_json(&part, false);
        }
    }

    pub(super) fn has_begun(&self) -> bool {
        self.cubes > 0 || self.is_structured || self.json.is_some()
    }

    pub(super) fn is_structured(&self) -> bool {
        self.is_structured
    }

    /// Judges the waiting lines as they stand. Call it when the input pauses.
    pub fn flush(&mut self) {
        let found = self.json.as_mut().map(|json| json.instalment(true));
        found.into_iter().flatten().for_each(|found| self.emit(found));
        let rows = self.table.as_mut().map(|(table, _)| table.flush());
        self.emit_rows(rows.unwrap_or_default());
        self.flush_held();
    }

    /// Ends the file.
    pub fn finish(&mut self) {
        self.end_json();
        self.flush();
        if self.cubes == 0 && self.titles > 0 && !self.is_sheet {
            self.emit_error(self.line, "there is a title or a header, but no cube under it");
        }
        if self.cubes == 0 {
            self.notices.push("the input holds no cube".into());
        }
        let gaps = std::mem::take(&mut self.gaps);
        self.notices.extend(gaps.notice("blank lines and comments between cubes get no result"));
        self.notices.extend(std::mem::take(&mut self.untold).notice("more titles"));
        self.notices
            .extend(std::mem::take(&mut self.unfilled).notice("rows and cells with no algorithm"));
    }

    /// The cubes that have been completed since the last call.
    pub fn take(&mut self) -> Vec<Listed> {
        std::mem::take(&mut self.ready)
    }

    /// Sentences on what has been passed over since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    fn sort(&mut self, line: String) {
        if self.json.as_ref().is_some_and(|json| json.is_broken_by(&line)) {
            self.end_json();
        } else if self.json.is_some() {
            return self.push_json(&line, true);
        }
        let clean = Clean::new(head(&line)).text.into_owned();
        let (plain, is_short) = (clean.trim(), head(&line).len() == line.len());
        let table = self.table.as_ref().map(|table| &table.0);
        let is_row = table.is_some_and(|t| {
            t.is_open() || (plain.starts_with('#') && !plain.starts_with("# ") && t.is_row(&line))
        });
        if !is_row && plain.starts_with("// error:") {
            self.flush();
            return self.emit_error(self.line, "the line is an earlier failure");
        }
        let is_gap = plain.is_empty() || (is_comment(plain) && is_short);
        let whole = if is_short { plain } else { &line };
        let item = items::item(whole, self.items + 1, self.is_export).filter(|_| table.is_none());
        if self.expected == Expected::Defined && table.is_none() && self.is_waiting() {
            if !is_gap {
                self.sort_defined(whole);
            }
            return;
        } else if !is_row && item.is_none() && is_gap {
            self.is_export |= plain.contains("csTimer");
            return self.pass_gap(plain);
        }
        let is_json = table.is_none() && json::starts(plain);
        if table.is_none() && !self.is_sheet && self.sort_other(whole) {
            return;
        }
        let is_worded = item.is_none_or(|rest| words(rest).next().is_some_and(|w| !is_move(w)));
        let has_cells = table::has_delimiter(&clean);
        let may_head =
            has_cells && !is_row && !is_json && is_short && is_worded && !is_moves(plain);
        if let Some(header) = may_head.then(|| self.header(&clean)).flatten() {
            self.pass_titles_above();
            self.titles += 1;
            self.table = Some((header, Columns::default()));
        } else if self.table.is_some() {
            self.sort_row(line, plain);
        } else if self.expected == Expected::Defined {
            self.sort_defined(whole);
        } else if is_json && (self.end_titles() || !self.is_waiting()) {
            self.push_json(&line, true);
        } else if let Some(cells) = self.row_without_heading(if is_short { &clean } else { &line })
        {
            self.sort_bare_row(line, cells);
        } else if let Some(item) = item {
            self.pass_titles_above();
            self.is_structured |= self.cubes == 0;
            self.items += 1;
            self.hold(Held::Item, item.into());
        } else if self.cubes == 0 && self.is_lone_heading(plain) {
            self.pass_titles_above();
            self.is_structured |= self.cubes == 0;
            self.titles += 1;
            self.notices.push(format!("reading the column {:?}", plain.trim_matches('"')));
        } else if self.is_heading(plain) {
            self.pass_titles_above();
            self.pass_title(self.line, plain);
        } else if self.held_kind == Held::Item && !self.is_sheet && !is_prose(plain) {
            self.hold(Held::Item, line);
        } else {
            self.is_export |= self.cubes == 0 && plain.contains("csTimer");
            self.sort_cube(line, plain);
        }
    }

    fn push_json(&mut self, text: &str, ends_line: bool) {
        if self.json.is_none() {
            self.pass_titles_above();
            self.is_structured |= self.cubes == 0 && head(text).contains("\":");
        }
        let json = self.json.get_or_insert_with(|| JsonStream::starting(self.line));
        json.push(text);
        json.push(if ends_line { "\n" } else { "" });
        if (ends_line && json.is_whole()) || json.len() > MOST_HELD {
            return self.end_json();
        }
        json.instalment(false).into_iter().for_each(|found| self.emit(found));
    }

    fn end_json(&mut self) {
        self.json
            .take()
            .into_iter()
            .flat_map(JsonStream::finish)
            .for_each(|found| self.emit(found));
    }
}
