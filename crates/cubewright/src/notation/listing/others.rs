//! Lines of puzzles other than the cube, which the rules for cubes would take apart.

use super::{Held, Listing};
use crate::notation::events::of_notation;
use crate::notation::items::Found;

/// The moves on one line of a Megaminx's scramble, and in the whole of it.
const MINX_LINE: usize = 11;
const MINX_SCRAMBLE: usize = 77;

/// What puzzle a listing's reader expects.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Expected {
    #[default]
    Cube,
    Named,
    /// One from a file, whose moves and labels may look like anything.
    Defined,
}

/// A line without a number such as `1.` at its start.
fn unnumbered(line: &str) -> &str {
    let is_number =
        |word: &str| word.strip_suffix(['.', ')']).is_some_and(|own| own.parse::<u64>().is_ok());
    line.split_once(' ').filter(|split| is_number(split.0)).map_or(line, |split| split.1)
}

impl Listing {
    /// Expects a reader of a puzzle other than the cube: one that is known by name, or else one
    /// from a definition. Any puzzle that the file names is then told.
    pub fn other_puzzle(self, is_named: bool) -> Self {
        Self { expected: if is_named { Expected::Named } else { Expected::Defined }, ..self }
    }

    /// Takes a line that is in the notation of the Square-1, the Clock or the Megaminx, after any
    /// number and time. It says whether it was one.
    pub(super) fn sort_other(&mut self, line: &str) -> bool {
        let own = unnumbered(line);
        if self.expected == Expected::Named
            && own.split([' ', ',']).all(|hour| hour.is_empty() || hour.parse::<u8>().is_ok())
        {
            // These are a Clock's hours, of which the first is no item's number or time.
            self.pass_titles_above();
            self.emit(Found::new(self.line, Ok(own.into())));
            return true;
        }
        let starts = line.match_indices(' ').map(|space| space.0 + 1).take(8);
        let found =
            [0].into_iter().chain(starts).find_map(|at| Some((at, of_notation(&line[at..])?)));
        let is_number = |before: &str| {
            before.replace("DNF", "").chars().all(|c| c.is_ascii_digit() || " .:()+=".contains(c))
        };
        let Some((at, puzzle)) = found.filter(|found| is_number(&line[..found.0])) else {
            return false;
        };
        let moves = line[at..].split(" @").next().unwrap_or_default().trim();
        let [held, own] = [&self.held, moves].map(|text| text.split_whitespace().count());
        let goes_on = at == 0 && own <= MINX_LINE && held % MINX_LINE == 0 && held < MINX_SCRAMBLE;
        if !(goes_on && puzzle == "megaminx" && of_notation(&self.held) == Some(puzzle)) {
            self.pass_titles_above();
        }
        self.items += usize::from(at > 0);
        self.hold(Held::Item, moves.into());
        if puzzle != "megaminx" {
            self.flush();
        }
        true
    }

    /// Takes a line for a puzzle from a definition: an entry, or a part of a state in JSON or of
    /// one of twsearch's scrambles.
    pub(super) fn sort_defined(&mut self, line: &str) {
        self.hold(Held::Item, if self.is_waiting() { line } else { unnumbered(line) }.into());
        let is_open = match self.held.starts_with('{') {
            true => {
                !line.ends_with('}')
                    || self.held.matches('{').count() > self.held.matches('}').count()
            }
            false => self.held.starts_with("Scramble") && line != "End",
        };
        if !is_open {
            let (text, _) = (std::mem::take(&mut self.held), std::mem::take(&mut self.held_kind));
            self.emit(Found::new(self.held_from, Ok(text.trim_end().into())));
        }
    }
}
