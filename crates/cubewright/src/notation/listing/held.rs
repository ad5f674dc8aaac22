//! Holds the lines that a next one may continue, until it is plain whether they are one cube or several.

use super::{Listing, MOST_HELD};
use crate::cube::Size;
use crate::notation::items::{self, Found};
use crate::notation::look::Look;
use crate::notation::prose::{has_turns, is_prose, words};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Held {
    /// Lines with no turn, which may be one state or a cube each.
    #[default]
    Plain,
    /// A numbered item, which may be wrapped.
    Item,
}

impl Listing {
    /// Whether there are lines that a next one may continue.
    pub(super) fn is_waiting(&self) -> bool {
        !self.held.is_empty()
    }

    /// Takes a line that is a cube, or may be a part of one.
    pub(super) fn sort_cube(&mut self, line: String, plain: &str) {
        /// Up to this many lines, a state is recognised even with another straight after it.
        const SHORT: usize = 42;
        if self.held_kind == Held::Item {
            self.flush();
        }
        let is_named = items::named(plain, self.is_sheet).is_some_and(|own| has_turns(own.1));
        let may_wait =
            (!has_turns(plain) || is_prose(plain)) && !is_named && !plain.contains("://");
        let is_part = may_wait && {
            let look = Look::of(&line);
            // No row of a state is under a quarter as long as another, and a label is one word.
            let letters = |text| words(text).map(str::len).sum::<usize>();
            let is_short_scramble =
                |held| words(held).nth(1).is_some() && 4 * letters(held) < letters(&line);
            let is_alone =
                || self.held.lines().all(|held| is_prose(held) || is_short_scramble(held));
            let may_head_grid = self.cubes == 0 && line.starts_with(['\t', ',', ';']);
            may_head_grid || !(look.is_whole() && (is_alone() || look.is_legal()))
        };
        if !is_part {
            self.flush();
            return self.emit_line(self.line, line);
        }
        self.hold(Held::Plain, line);
        let lines = self.held_lines;
        if self.is_too_tall()
            || self.held.len() > MOST_HELD
            || ((6..=SHORT).contains(&lines) && Look::of(&self.held).is_closed_block())
        {
            self.flush();
        }
    }

    /// Whether the held lines are more than any state has: six faces of as many rows as the widest
    /// line has letters, with a blank line after each, or a small cube with a sticker a line.
    fn is_too_tall(&self) -> bool {
        const SMALL_CUBE_LINES: usize = 700;
        self.held_lines > SMALL_CUBE_LINES + 2 * 6 * self.widest.min(Size::MAX.get())
    }

    pub(super) fn pass_gap(&mut self, line: &str) {
        let is_blank = line.is_empty();
        if !self.is_waiting() || (is_blank && self.end_titles()) {
            // A cube that is commented out is told of wherever it stands.
            let is_cube = has_turns(line.trim_start_matches(['/', '#'])) && !self.is_sheet;
            if is_cube { &mut self.gaps } else { &mut self.gap }.add(1, [self.line]);
        } else if self.held_kind == Held::Item {
            if is_blank {
                self.flush()
            }
        } else {
            self.paragraphs += usize::from(is_blank && !self.held.ends_with("\n\n"));
            self.hold(Held::Plain, if is_blank { String::new() } else { "//".into() });
            let look = Look::of(&self.held);
            let is_done = match self.paragraphs {
                1 => look.is_closed_block() || (look.is_whole() && look.is_block()),
                3 | 6 => look.is_closed_block(),
                _ => false,
            };
            if is_done || self.is_too_tall() {
                self.flush();
            }
        }
    }

    pub(super) fn hold(&mut self, kind: Held, line: String) {
        (self.held_kind, self.widest) = (kind, self.widest.max(line.len()));
        self.held_lines += 1;
        if self.held.is_empty() {
            (self.held, self.held_from) = (line, self.line);
        } else {
            self.held += &line;
        }
        self.held.push('\n');
    }

    /// Emits the held lines as they stand.
    pub(super) fn flush_held(&mut self) {
        let (mut held, first) = (std::mem::take(&mut self.held), self.held_from);
        held.truncate(held.trim_end().len());
        (self.held_lines, self.paragraphs, self.widest) = (0, 0, 0);
        match std::mem::take(&mut self.held_kind) {
            Held::Item if held.is_empty() => self.emit_error(first, "the item has no moves"),
            Held::Item => self.emit_line(first, held),
            Held::Plain if held.is_empty() => {}
            Held::Plain if !held.contains('\n') => self.emit_plain(first, held),
            Held::Plain if !self.is_sheet && Look::of(&held).is_block() => {
                self.emit(Found::new(first, Ok(held)))
            }
            Held::Plain => {
                let mut number = first;
                for paragraph in held.split_inclusive("\n\n") {
                    if paragraph.trim().contains('\n') && Look::of(paragraph).is_block() {
                        self.emit(Found::new(number, Ok(paragraph.into())));
                    } else {
                        for (number, line) in (number..).zip(paragraph.lines()) {
                            self.emit_plain(number, line.into());
                        }
                    }
                    number += paragraph.lines().count() as u64;
                }
            }
        }
    }
}
