//! Passes over a file's titles, and tells of them.

use super::{Held, Listing};
use crate::notation::events;
use crate::notation::look::Look;
use crate::notation::prose::{
    has_turns, is_moves, is_prose, is_title, title_notice, title_start, words,
};
use crate::notation::sign::is_move;

impl Listing {
    /// Whether a line is a heading wherever it stands.
    pub(super) fn is_heading(&self, line: &str) -> bool {
        (line.ends_with(':') && (self.is_sheet || is_title(line)))
            || (line.len() < 20 && events::named(line).is_some())
    }

    /// Passes over the waiting lines if they are prose above the first cube, and says whether so.
    pub(super) fn end_titles(&mut self) -> bool {
        let is_heading = |line: &str| is_prose(line) || !line.contains(char::is_alphanumeric);
        let are_titles = self.cubes == 0
            && self.held_kind == Held::Plain
            && self.held.lines().next().is_some_and(is_prose)
            && self.held.lines().all(is_heading);
        if are_titles {
            self.pass_held_titles();
        }
        are_titles
    }

    /// Ends the waiting lines where a list, a table or a heading starts. Any that have no moves and
    /// are no state are its titles, in whatever language.
    pub(super) fn pass_titles_above(&mut self) {
        let is_text = |line: &str| {
            let first = words(line).next().filter(|_| words(line).all(is_move));
            !is_moves(line) && !has_turns(line) && first.is_none()
        };
        let is_state = || {
            let look = Look::of(&self.held);
            !self.held.lines().all(|line| line.is_empty() || is_prose(line))
                && (look.is_block() || look.might_be_state())
        };
        let may_be_titles = self.cubes == 0 || self.held.lines().next().is_some_and(is_prose);
        if self.held_kind == Held::Plain
            && self.is_waiting()
            && may_be_titles
            && self.held.lines().all(is_text)
            && !is_state()
        {
            self.pass_held_titles();
        }
        self.flush();
    }

    fn pass_held_titles(&mut self) {
        let held = std::mem::take(&mut self.held);
        let titles = (self.held_from..).zip(held.lines());
        for (number, line) in titles.filter(|title| title.1.contains(char::is_alphanumeric)) {
            self.pass_title(number, line);
        }
        self.flush();
    }

    pub(super) fn pass_title(&mut self, number: u64, line: &str) {
        const MOST_TOLD: usize = 4;
        self.titles += 1;
        if let Some(puzzle) = events::mentioned(line).filter(|_| !self.is_sheet) {
            self.notices.push(format!("the title {:?} names the {puzzle}", title_start(line)));
            self.puzzle = Some(puzzle);
        } else if self.titles <= MOST_TOLD {
            self.notices.push(title_notice(line));
        } else {
            self.untold.add(1, [number]);
        }
    }
}
