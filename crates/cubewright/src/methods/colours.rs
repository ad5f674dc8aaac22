//! What the user calls a cube's colours.

use crate::cube::Face;
use crate::notation::{ColourScheme, Cube};
use crate::render::colour_name;

/// The colour that people usually start on, by its name and its letter.
pub(super) const WHITE: (&str, char) = ("white", 'W');

/// The colours that a letter stands for, in the order in which messages list them.
pub(super) fn named() -> impl Iterator<Item = (&'static str, char)> {
    "WYGBROKP".chars().filter_map(|letter| Some((colour_name(letter)?, letter)))
}

/// A name and a letter for each colour of a state, in the order of [`Face::ALL`].
pub(crate) struct Colours {
    pub names: [String; 6],
    letters: [char; 6],
}

impl Colours {
    /// Face letters get the colours of `scheme`, and the initials of colours are spelled out. Any
    /// other symbols are their own names.
    pub fn of(cube: &Cube, scheme: ColourScheme) -> Self {
        let symbols = cube.symbols();
        let initials = symbols.map(|own| own.chars().next().unwrap_or(' ').to_ascii_uppercase());
        let are_letters = symbols.iter().all(|symbol| symbol.len() == 1);
        let faces = initials.map(Face::from_letter);
        let are_faces = are_letters && !faces.contains(&None);
        let letters = match String::from_iter(initials).parse::<ColourScheme>() {
            Ok(_) if !are_faces => initials,
            _ => Face::ALL.map(|colour| {
                scheme.letter(faces[colour as usize].filter(|_| are_faces).unwrap_or(colour))
            }),
        };
        // In ABCDEF, the B is not blue.
        let known = initials.iter().filter_map(|&letter| colour_name(letter)).count();
        let is_spelled = are_faces || (are_letters && known >= 5 && letters == initials);
        let names = std::array::from_fn(|k| match colour_name(letters[k]) {
            Some(word) if is_spelled => word.into(),
            None if is_spelled => letters[k].into(),
            _ if symbols[k].chars().count() > 1 => symbols[k].to_ascii_lowercase(),
            _ => symbols[k].into(),
        });
        Self { names, letters }
    }

    /// The colour with this name, or else with its letter and a name that means no other colour.
    pub fn find(&self, (name, letter): (&str, char)) -> Option<Face> {
        let is_foreign = |k: usize| named().all(|own| own.0 != self.names[k]);
        let by_name = (0..6).find(|&k| self.names[k] == name);
        let lettered = (0..6).find(|&k| self.letters[k] == letter && is_foreign(k));
        by_name.or(lettered).map(|k| Face::ALL[k])
    }

    /// The name of a piece with these colours, such as `white-green-red`.
    pub fn piece(&self, colours: &mut dyn Iterator<Item = Face>) -> String {
        Vec::from_iter(colours.map(|colour| &self.names[colour as usize][..])).join("-")
    }
}
