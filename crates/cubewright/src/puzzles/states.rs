//! A puzzle's states as text: labels, colours, the Clock's hours, or the pieces of a file's sets.

use super::algs::fault;
use super::definition::Form;
use super::named::{clock, square1};
use super::{Definition, PuzzleState, files};
use crate::error::{ErrorKind, Result, refuse};
use crate::notation::cleaned;

/// For each place, the label that it must have, unless any will do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Goal(pub(super) Vec<Option<u16>>);

impl From<&PuzzleState> for Goal {
    fn from(state: &PuzzleState) -> Self {
        Self(state.0.iter().copied().map(Some).collect())
    }
}

impl Goal {
    /// A state's labels at just the places that this asks something of.
    pub fn masking(&self, state: &PuzzleState) -> Self {
        Self(self.0.iter().zip(&state.0).map(|(wanted, &own)| wanted.map(|_| own)).collect())
    }

    /// The one state that meets it, if it leaves nothing open.
    pub(super) fn state(&self) -> Option<PuzzleState> {
        self.0.iter().copied().collect::<Option<_>>().map(PuzzleState)
    }

    pub(super) fn is_met(&self, labels: &[u16]) -> bool {
        self.0.iter().zip(labels).all(|(wanted, own)| wanted.is_none_or(|wanted| wanted == *own))
    }
}

impl Definition {
    /// The words of a named puzzle's state. Where every label is one letter, they need no spaces.
    fn words<'t>(&self, text: &'t str) -> Vec<&'t str> {
        if matches!(self.form, Form::Plain | Form::Santa(_) | Form::Sets(_)) {
            return text.trim().trim_end_matches(';').split(';').map(str::trim).collect();
        }
        let is_gap = |c: char| c.is_whitespace() || ";,|\"[]".contains(c);
        let words = text.split(is_gap).filter(|word| !word.is_empty());
        let has_letters =
            !matches!(self.form, Form::Clock) && self.labels.iter().all(|own| own.len() == 1);
        let letters = |word: &'t str| match has_letters && self.colour_named(word).is_none() {
            true => word.split_inclusive(|_| true).collect(),
            false => vec![word],
        };
        words.flat_map(letters).collect()
    }

    /// The label with this name of a colour, or with a name that starts with this letter.
    fn colour_named(&self, word: &str) -> Option<u16> {
        let Form::Solid(net) = &self.form else { return None };
        let word = word.to_ascii_lowercase().replace("gray", "grey");
        let is_named = |name: &str| name == word || (word.len() == 1 && name.starts_with(&word));
        let mut found = (0..).zip(&net.colours).filter(|(_, colour)| is_named(colour.0));
        found.next().filter(|_| found.next().is_none()).map(|own| own.0)
    }

    /// Whether a text is meant as a state, and not as moves.
    fn is_state(&self, text: &str) -> bool {
        match &self.form {
            Form::Sets(_) => files::is_pattern(text),
            Form::Plain | Form::Santa(_) => text.contains(';'),
            Form::Clock => self
                .words(text)
                .first()
                .is_some_and(|word| *word == "?" || word.parse::<u8>().is_ok()),
            _ => {
                let words = self.words(text);
                // Moves may be as many as the stickers, but hardly also name every face and no amount.
                let has_faces = self.labels.iter().all(|label| words.contains(&&**label));
                let is_marked =
                    |word: &&str| word.contains(|c: char| !c.is_alphabetic() && c != '?');
                3 * words.len() >= 2 * self.stickers()
                    && !words.iter().any(is_marked)
                    && (has_faces || self.read(text).is_err())
            }
        }
    }

    /// Reads the stickers of a text, where `?` is any. It checks no law.
    pub fn goal(&self, text: &str) -> Result<Goal> {
        Self::check_bytes("the state", text)?;
        if let Form::Sets(sets) = &self.form {
            return files::pattern(self, sets, text).map(|state| Goal::from(&state));
        }
        let text = &*if self.name.is_some() { cleaned(text) } else { text.into() };
        let (words, name) = (self.words(text), self.name.as_deref().unwrap_or("puzzle"));
        if let Form::Clock = self.form {
            return clock::hours(text, &words).map(Goal);
        }
        let (count, wanted) = (words.len(), self.stickers());
        if count != wanted {
            refuse!(State, "the state has {count} labels, but the {name} has {wanted} stickers");
        }
        let label =
            |word: &str| self.labels.iter().position(|label| label == word).map(|k| k as u16);
        // `R` is a face if the others are, and else red.
        let [labels, colours] = [&label as &dyn Fn(&str) -> _, &|word| self.colour_named(word)]
            .map(|read| words.iter().filter(|word| read(word).is_some()).count());
        let number = |word: &&str| match if labels >= colours {
            label(word)
        } else {
            self.colour_named(word)
        } {
            None if *word == "?" => Ok(None),
            None => Err(fault(ErrorKind::State, text, word, format!("is no label of the {name}"))),
            found => Ok(found),
        };
        let mut labels = words.iter().map(number).collect::<Result<Vec<_>>>()?;
        if let Form::Square1 = self.form {
            square1::join_corners(self, &mut labels);
        }
        Ok(Goal(labels))
    }

    /// Reads a state that has the right number of each label.
    pub fn state(&self, text: &str) -> Result<PuzzleState> {
        let Some(state) = self.goal(text)?.state() else {
            refuse!(State, "a state must give every sticker: only a target may have ?");
        };
        let name = self.name.as_deref().unwrap_or("puzzle");
        for (number, label) in self.labels.iter().enumerate() {
            let count = |state: &PuzzleState| {
                state.0.iter().filter(|&&own| self.labels[usize::from(own)] == *label).count()
            };
            let (count, wanted) = (count(&state), count(&self.solved));
            if count != wanted {
                let colour = self
                    .colour(number as u16)
                    .map(|own| format!(" ({})", own.0))
                    .unwrap_or_default();
                refuse!(
                    Impossible,
                    "the state has {count} of {label:?}{colour}, but the {name} has {wanted}"
                );
            }
        }
        Ok(state)
    }

    /// Reads a state, or else moves, which are made from solved.
    pub fn state_or_scramble(&self, text: &str) -> Result<PuzzleState> {
        match self.is_state(text) {
            true => self.state(text),
            false => self.after(&self.solved, &self.read(text)?),
        }
    }

    /// The same for a target, in which `?` is any sticker.
    pub fn target(&self, text: &str) -> Result<Goal> {
        match text.contains('?') && self.is_state(text) {
            true => self.goal(text),
            false => self.state_or_scramble(text).map(|state| Goal::from(&state)),
        }
    }

    /// The goal of solving some pieces: all, kinds such as `edges`, names such as `UFR`, or places
    /// such as `0-5`.
    pub fn zone(&self, text: &str) -> Result<Goal> {
        let mut goal = Goal(vec![None; self.stickers()]);
        // The faces of a piece may come in any order.
        let sorted = |name: &str| {
            let is_lettered = self.labels.iter().all(|label| label.len() == 1);
            let name = name.replace("center", "centre").to_uppercase();
            let mut faces: Vec<String> = match is_lettered {
                true => name.chars().filter(|&c| c != '_').map(String::from).collect(),
                false => name.split('_').map(String::from).collect(),
            };
            faces.sort_unstable();
            faces
        };
        let words =
            text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        for word in words {
            let (first, last) = word.split_once('-').unwrap_or((word, word));
            let is_named =
                |name: &str| name == word || (self.name.is_some() && sorted(name) == sorted(word));
            let places = match (
                self.zones.iter().find(|zone| is_named(&zone.name)),
                first.parse(),
                last.parse(),
            ) {
                (Some(zone), ..) => zone.places.clone(),
                (_, Ok(first), Ok(last)) if first <= last && last < self.stickers() => {
                    (first..=last).collect()
                }
                _ if word.eq_ignore_ascii_case("all") => (0..self.stickers()).collect(),
                _ => {
                    let piece = self
                        .zones
                        .iter()
                        .find(|zone| zone.is_piece)
                        .map(|zone| format!("pieces such as {}", zone.name));
                    let places = format!("places such as 0-{}", self.stickers() - 1);
                    let choices =
                        ["all".into()].into_iter().chain(self.kinds()).chain(piece).chain([places]);
                    let complaint = format!(
                        "is no zone of this puzzle, which has {}",
                        crate::cube::listed(choices)
                    );
                    return Err(fault(ErrorKind::Usage, text, word, complaint));
                }
            };
            for place in places {
                goal.0[place] = Some(self.solved.0[place]);
            }
        }
        if goal.0.iter().all(Option::is_none) {
            refuse!(Usage, "the zone is empty: give some pieces, or all");
        }
        Ok(goal)
    }

    /// The names of its kinds of piece, which are zones.
    pub fn kinds(&self) -> impl Iterator<Item = String> {
        self.zones.iter().filter(|zone| !zone.is_piece).map(|zone| zone.name.clone())
    }

    /// The name of a label's colour, and that colour in sRGB.
    pub(super) fn colour(&self, label: u16) -> Option<(&'static str, u32)> {
        match &self.form {
            Form::Solid(net) => Some(net.colours[usize::from(label)]),
            Form::Square1 => Some(square1::colour(&self.labels[usize::from(label)])),
            _ => None,
        }
    }

    /// What is written for each sticker, or on the Clock for each dial.
    pub fn cells(&self, goal: &Goal) -> Vec<String> {
        let label =
            |own: &Option<u16>| own.map_or("?", |label| &self.labels[usize::from(label)]).into();
        match self.form {
            Form::Clock => clock::spelled(&goal.0),
            _ => goal.0.iter().map(label).collect(),
        }
    }

    pub fn spell(&self, state: &PuzzleState) -> String {
        let gap = match &self.form {
            Form::Sets(sets) => return files::spelled(self, sets, state),
            Form::Plain | Form::Santa(_) => ";",
            Form::Clock => " ",
            _ if self.labels.iter().all(|label| label.len() == 1) => "",
            _ => " ",
        };
        self.cells(&state.into()).join(gap)
    }
}
