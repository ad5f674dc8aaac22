//! Finds the cubes in a JSON document, at any depth, each with its line and its puzzle.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;
use serde_json::value::RawValue;

use super::events;
use super::fields::{self, Heading, Holds, is_cube};
use super::items::Found;
use super::look::Look;
use super::prose::{has_turns, is_among, is_moves, offset};
use crate::error::{refusal, requoted};
use crate::sorting::{OrderBy, sorted_set};

/// A byte of a document, and its line in the file.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub offset: usize,
    pub line: u64,
}

impl Place {
    /// The place of another byte.
    pub fn advanced(self, text: &str, offset: usize) -> Self {
        let between = &text.as_bytes()[self.offset.min(offset)..self.offset.max(offset)];
        let lines = between.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let line =
            if offset < self.offset { self.line.saturating_sub(lines) } else { self.line + lines };
        Self { offset, line }
    }
}

/// Whether a document starts as csTimer's export does.
pub(super) fn is_cstimer(text: &str) -> bool {
    text.split('"').nth(1).and_then(session_number).is_some()
}

fn session_number(key: &str) -> Option<&str> {
    key.strip_prefix("session").filter(|number| number.parse::<u32>().is_ok())
}

/// The cubes of a document from `start` on. There are none if it is one state, or one list of moves.
pub(super) fn cubes(text: &str, start: Place) -> serde_json::Result<Vec<Found>> {
    let root: &RawValue = serde_json::from_str(text)?;
    let (found, headings) = Default::default();
    let mut walk = Walk { text, start: start.offset, place: start, found, headings };
    walk.value(root.get(), &Around::default());
    Ok(walk.found)
}

/// What a value has in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Has {
    None,
    One,
    List,
}

/// What the objects round a value say about it.
#[derive(Clone, Default)]
struct Around {
    /// What the nearest key says.
    holds: Option<Holds>,
    puzzle: Option<String>,
    is_multiple: bool,
    name: Option<String>,
    is_event: bool,
    is_item: bool,
    depth: usize,
}

struct Walk<'a> {
    text: &'a str,
    /// What lies before this byte has been read in an earlier instalment.
    start: usize,
    place: Place,
    found: Vec<Found>,
    /// The keys so far, since a list repeats them.
    headings: BTreeMap<String, Rc<Heading>>,
}

fn items(raw: &str) -> Vec<&str> {
    let items: Vec<&RawValue> = serde_json::from_str(raw).unwrap_or_default();
    items.into_iter().map(RawValue::get).collect()
}

/// The keys and values of an object, in the order written.
fn entries(raw: &str) -> Vec<(String, &str)> {
    let entries: BTreeMap<String, &RawValue> = serde_json::from_str(raw).unwrap_or_default();
    let mut entries = Vec::from_iter(entries.into_iter().map(|(key, value)| (key, value.get())));
    entries.order_by(|entry| entry.1.as_ptr());
    entries
}

fn is_nested(raw: &str) -> bool {
    raw.starts_with(['[', '{'])
}

/// The text of a string or a number. Anything else has none.
fn scalar(raw: &str) -> String {
    let is_number = raw.starts_with(|letter: char| letter.is_ascii_digit());
    if is_number { raw.into() } else { serde_json::from_str(raw).unwrap_or_default() }
}

/// A value that may have been stored as the text of its JSON.
fn unwrapped(value: Value) -> Value {
    value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or(value)
}

impl Walk<'_> {
    /// Lists the cube that a value holds, or with no text, that it has none.
    fn add(&mut self, raw: &str, text: String, around: &Around) -> Has {
        let at = offset(self.text, raw);
        if at >= self.start {
            self.place = self.place.advanced(self.text, at);
            let brief = || raw.split_whitespace().take(8).collect::<Vec<_>>().join(" ");
            let empty = || refusal!(Notation, "the entry {:.40} has no cube", requoted(brief()));
            let text = if text.trim().is_empty() { Err(empty()) } else { Ok(text) };
            let Around { puzzle, name, is_multiple, .. } = around.clone();
            let (line, labels) = (self.place.line, Vec::from_iter(name));
            self.found.push(Found { line, text, puzzle, labels, is_multiple });
        }
        Has::One
    }

    /// Lists the cubes in a value.
    fn value(&mut self, raw: &str, around: &Around) -> Has {
        const DEEPEST: usize = 32;
        if !is_nested(raw) {
            let test = if around.holds.is_some() { fields::may_be_cube } else { is_cube };
            let text = Some(scalar(raw)).filter(|text| test(text));
            return text.map_or(Has::None, |text| self.add(raw, text, around));
        }
        let (inner, before) =
            (Around { depth: around.depth + 1, ..around.clone() }, self.found.len());
        let has = match raw.starts_with('[') {
            _ if around.depth > DEEPEST => Has::None,
            true => self.array(raw, &Around { is_item: true, ..inner }),
            false => self.object(raw, &inner),
        };
        // The faces of a state may look like cubes of their own.
        let mut texts = self.found[before..].iter().flat_map(|found| &found.text);
        let is_own = texts.clone().any(|text| has_turns(text))
            || texts.next().is_some_and(|text| text.len() >= 24 && Look::of(text).is_whole());
        let is_begun = offset(self.text, raw) < self.start;
        if is_own || is_begun || raw.len() < 24 || !Look::of(raw).is_block() {
            return has;
        }
        self.found.truncate(before);
        if around.depth == 0 { Has::None } else { self.add(raw, raw.into(), around) }
    }

    /// An array is a list if its items are alike, and otherwise a row.
    fn array(&mut self, raw: &str, around: &Around) -> Has {
        let items = items(raw);
        let is_continued = around.depth == 1 && self.start > 0;
        if items.iter().all(|item| item.starts_with('"') || *item == "null") {
            let has = |test: fn(&str) -> bool| items.iter().any(|item| test(&scalar(item)));
            let is_named = around.holds > Some(Holds::State);
            if is_continued || has(is_cube) || (is_named && has(|text| text.contains(' '))) {
                items.iter().for_each(|item| _ = self.add(item, scalar(item), around));
                return Has::List;
            }
            // These may be the moves of one scramble.
            let moves = Vec::from_iter(items.iter().map(|item| scalar(item))).join(" ");
            let is_one = (is_named && is_moves(&moves))
                || (around.depth > 1 && has_turns(&moves) && is_moves(&moves));
            return if is_one { self.add(raw, moves, around) } else { Has::None };
        }
        let is_row = around.depth > 1 && around.holds.is_none();
        if items.iter().all(|item| !is_nested(item) && !item.starts_with('"')) {
            return Has::None;
        } else if is_row && items.iter().any(|item| !is_nested(item) && *item != "null") {
            let mut each = items.iter().map(|item| self.value(item, around));
            return each.find(|&has| has != Has::None).unwrap_or(Has::None);
        }
        // An item with no cube is a fault only among items that are a cube each.
        let (mut lacking, mut is_list, mut has) = (Vec::new(), is_continued, Has::None);
        for item in items {
            match self.value(item, around) {
                Has::None => {
                    lacking.extend(
                        (offset(self.text, item) >= self.start).then_some(self.found.len()),
                    );
                    self.add(item, String::new(), around);
                }
                own => (is_list, has) = (is_list || own == Has::One, Has::List),
            }
        }
        if let Some(&first) = lacking.first().filter(|_| !is_list) {
            let rest = (first..).zip(self.found.split_off(first));
            self.found
                .extend(rest.filter(|own| lacking.binary_search(&own.0).is_err()).map(|own| own.1));
        }
        has
    }

    fn object(&mut self, raw: &str, around: &Around) -> Has {
        let entries = entries(raw);
        if around.depth == 1 && entries.iter().any(|(key, _)| session_number(key).is_some()) {
            let has = self.sessions(&entries);
            if has != Has::None {
                return has;
            }
        }
        let fields = Vec::from_iter(entries.iter().map(|(key, raw)| (self.heading(key), *raw)));
        let mut own = Around { is_item: false, ..around.clone() };
        for (heading, value) in fields.iter().filter(|field| !is_nested(field.1)) {
            let (key, text) = (&heading.text[..], scalar(value));
            let is_event = key == "id" && around.is_event;
            if let Some(puzzle) =
                if is_event { events::coded(&text) } else { heading.puzzle(&text) }
            {
                if offset(self.text, raw) < self.start
                    && offset(self.text, value) >= self.start
                    && puzzle != "3x3x3"
                {
                    let late = refusal!(
                        Notation,
                        "the list above was too long to wait for its puzzle, {puzzle}: put the key {key:?} first"
                    );
                    self.found.push(Found::new(
                        self.place.advanced(self.text, offset(self.text, value)).line,
                        Err(late),
                    ));
                }
                (own.puzzle, own.is_multiple) = (Some(puzzle), text.starts_with("333mb"));
            } else if is_among(key, &["name", "case"]) {
                own.name = Some(text);
            }
        }
        let within = |heading: &Heading, value: &str| {
            let key = &heading.text;
            let coded = || {
                events::coded(key).filter(|_| key.starts_with(char::is_numeric) || key.len() < 6)
            };
            let puzzle = events::named(key).or_else(coded).filter(|_| value.starts_with('['));
            let name = own
                .name
                .clone()
                .or_else(|| (heading.holds.is_none() && !is_nested(value)).then(|| key.clone()));
            let is_event = is_among(key, &["event", "events"]);
            Around {
                holds: heading.holds,
                puzzle: puzzle.or(own.puzzle.clone()),
                name,
                is_event,
                ..own.clone()
            }
        };
        // The best heading that has any cube is read, and then keys that say nothing.
        let ranks = sorted_set(fields.iter().filter_map(|field| field.0.holds));
        for rank in ranks.into_iter().map(Some).chain([None]) {
            let mut has = Has::None;
            for (heading, value) in fields.iter().filter(|field| field.0.holds == rank) {
                // A record has one cube, but an object may be a list of them by name.
                let is_aside = heading.is_aside() || (has == Has::One && around.is_item);
                if rank.is_some() || is_nested(value) || !is_aside {
                    has = has.max(self.value(value, &within(heading, value)));
                }
            }
            if has != Has::None {
                return has;
            }
        }
        let is_meant = |(heading, value): &&(Rc<Heading>, &str)| match heading.holds {
            Some(Holds::State) => is_nested(value) && value.len() > 24,
            Some(Holds::Scramble | Holds::Algorithm) => {
                !is_nested(value) && !value.starts_with(char::is_numeric)
            }
            _ => heading.is_known() && !is_nested(value) && is_cube(&scalar(value)),
        };
        let Some((heading, value)) = fields.iter().find(is_meant) else { return Has::None };
        let text = if is_nested(value) { value.to_string() } else { scalar(value) };
        self.add(if text.is_empty() { raw } else { value }, text, &within(heading, value))
    }

    fn heading(&mut self, key: &str) -> Rc<Heading> {
        const REMEMBERED: usize = 256;
        let heading = self.headings.get(key).cloned().unwrap_or_else(|| Heading::new(key).into());
        if self.headings.len() < REMEMBERED {
            self.headings.entry(key.into()).or_insert_with(|| heading.clone());
        }
        heading
    }

    /// csTimer's export: each solve is `[time, scramble, …]`, and the puzzles are among its properties.
    fn sessions(&mut self, entries: &[(String, &str)]) -> Has {
        let properties = entries.iter().find(|entry| entry.0 == "properties");
        let properties = properties.and_then(|entry| serde_json::from_str(entry.1).ok());
        let sessions = unwrapped(unwrapped(properties.unwrap_or_default())["sessionData"].clone());
        let mut has = Has::None;
        for (key, raw) in entries {
            let Some(session) = session_number(key).map(|number| &sessions[number]) else {
                continue;
            };
            let code = session["opt"]["scrType"].as_str().or(session["scr"].as_str());
            let code = code.or(session.is_object().then_some("333"));
            let is_multiple = code.is_some_and(|code| matches!(code, "r3" | "r3ni"));
            let around = Around {
                puzzle: code.and_then(events::of_cstimer),
                is_multiple,
                ..Around::default()
            };
            // Old exports hold a session as text.
            let text = scalar(raw);
            for solve in items(if text.is_empty() { raw } else { &text }) {
                let Some(scramble) = items(solve).get(1).map(|raw| scalar(raw)) else {
                    has = has.max(if text.is_empty() {
                        self.value(solve, &Around { depth: 2, ..around.clone() })
                    } else {
                        Has::None
                    });
                    continue;
                };
                self.add(if text.is_empty() { solve } else { raw }, scramble, &around);
                has = Has::List;
            }
        }
        has
    }
}
