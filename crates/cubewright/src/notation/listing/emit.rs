//! Adds the cubes that have been found to those that are ready, each with its name and its puzzle.

use super::others::Expected;
use super::{Listed, Listing};
use crate::cube::Size;
use crate::error::{Error, ErrorKind};
use crate::notation::events;
use crate::notation::items::{self, Found};
use crate::notation::look::Look;
use crate::notation::prose::{has_turns, is_prose, is_title, words};
use crate::notation::sign::is_move;

impl Listing {
    /// Emits a cube, or each of several that are in one line or cell.
    pub(super) fn emit(&mut self, mut found: Found) {
        let parts = found
            .text
            .as_deref()
            .map_or(Vec::new(), |text| items::parts(text, found.is_multiple || self.is_sheet));
        let parts = Vec::from_iter(parts.into_iter().map(String::from));
        for part in &parts {
            let (puzzle, labels) = (found.puzzle.clone(), found.labels.clone());
            self.emit(Found { puzzle, labels, ..Found::new(found.line, Ok(part.clone())) });
        }
        if !parts.is_empty() {
            return;
        }
        let expected = (self.expected == Expected::Cube).then(|| self.size.unwrap_or(Size::THREE));
        let by_notation =
            || events::of_notation(found.text.as_ref().ok()?).filter(|_| expected.is_some());
        let puzzle = found.puzzle.as_deref().or(self.puzzle.as_deref()).or_else(by_notation);
        if let (Some(puzzle), Ok(text)) = (
            puzzle.filter(|own| expected.is_none_or(|size| own.parse() != Ok(size))),
            &mut found.text,
        ) {
            *text = events::tagged(text, puzzle);
        }
        let gap = std::mem::take(&mut self.gap);
        if self.cubes > 0 && !self.is_sheet {
            self.gaps.add(gap.0, gap.1);
        }
        self.cubes += 1;
        self.ready.push(Listed { line: found.line, text: found.text, labels: found.labels });
    }

    pub(super) fn emit_error(&mut self, line: u64, message: &str) {
        self.emit(Found::new(line, Err(Error::new(ErrorKind::Notation, message))));
    }

    /// Emits a line that was held, and is no part of a state.
    pub(super) fn emit_plain(&mut self, number: u64, line: String) {
        let is_under_title = self.cubes == 0 && self.titles > 0;
        let might_be_cube = |line: &str| has_turns(line) || Look::of(line).might_be_state();
        let is_sheets_title = || self.is_sheet && !has_turns(&line) && !words(&line).any(is_move);
        if line.is_empty() || line == "//" {
            self.gap.add(1, [number]);
        } else if items::named(&line, self.is_sheet).is_some() {
            self.emit_line(number, line);
        } else if (self.cubes == 0 && is_title(&line))
            || (is_under_title && is_prose(&line))
            || is_sheets_title()
        {
            self.pass_title(number, &line);
        } else if self.cubes == 0 && is_prose(&line) && !might_be_cube(&line) {
            let quote = line.trim().chars().take(40).collect::<String>();
            let advice = "if it is a title, leave a blank line under it";
            self.emit_error(number, &format!("{quote:?} is not a cube: {advice}"));
        } else if !(is_under_title && line.trim_matches(['-', '=', ' ']).is_empty()) {
            self.emit_line(number, line);
        }
    }

    /// Emits a line, without any name before its moves.
    pub(super) fn emit_line(&mut self, number: u64, line: String) {
        let is_pair = |name: &str| name.len() == 2 && name.bytes().all(|b| b.is_ascii_uppercase());
        let paired = line.split_once(": ").filter(|own| self.has_pairs && is_pair(own.0));
        let named = paired
            .or_else(|| items::named(&line, self.is_sheet))
            .filter(|own| self.is_sheet || has_turns(own.1) || !Look::of(&line).might_be_state());
        self.has_pairs |= named.is_some_and(|own| is_pair(own.0));
        let found = match named {
            Some((name, moves)) => {
                let (puzzle, labels) = (events::mentioned(name), vec![name.into()]);
                Found { puzzle, labels, ..Found::new(number, Ok(moves.into())) }
            }
            None => Found::new(number, Ok(line)),
        };
        self.emit(found);
    }
}
