//! Reads the list of a zone's pieces, such as `DF DR position(alike(layer(E))) orientation(edges)`.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::cube::{
    Alg, EVERYWHERE, Face, Facelet, OrbitKind, PLACES, Places, Size, Wishes, Zone, face_mask,
};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::notation::{Namer, blame};
use crate::sorting::{inserted, sorted_set};

/// A zone or a search follows at most this many orbits: all those of size 128.
pub(super) const MOST_ORBITS: usize = 4097;

const DEEPEST_BRACKETS: usize = 8;

/// Pieces, as the mask of their places in each orbit.
type Selection = BTreeMap<Places, u32>;

/// What the brackets round some pieces ask of them.
#[derive(Clone, Copy)]
struct Asked {
    position: bool,
    orientation: bool,
}

struct PieceParser<'a> {
    text: &'a str,
    size: Size,
    tokens: std::iter::Peekable<std::vec::IntoIter<Range<usize>>>,
    orbits: BTreeMap<Places, Wishes>,
}

pub(super) fn parse(text: &str, size: Size) -> Result<BTreeMap<Places, Wishes>> {
    if size.area() / 4 >= MOST_ORBITS {
        refuse!(Limit, "zones go up to size 128, and this is a {size}");
    }
    let mut tokens: Vec<Range<usize>> = Vec::new();
    let mut is_in_word = false;
    for (at, letter) in text.char_indices() {
        let (is_gap, end) = (letter.is_whitespace() || letter == ',', at + letter.len_utf8());
        let is_word = !is_gap && !"()".contains(letter);
        match tokens.last_mut() {
            Some(word) if is_word && is_in_word => word.end = end,
            _ if !is_gap => tokens.push(at..end),
            _ => {}
        }
        is_in_word = is_word;
    }
    let tokens = tokens.into_iter().peekable();
    let mut parser = PieceParser { text, size, tokens, orbits: BTreeMap::new() };
    parser.list(Some(Asked { position: true, orientation: true }), None, 0)?;
    if parser.orbits.is_empty() {
        refuse!(Usage, "the zone has no pieces: name some, such as \"DF DR DB DL\"");
    }
    Ok(parser.orbits)
}

impl PieceParser<'_> {
    fn fault(&self, span: Range<usize>, complaint: impl std::fmt::Display) -> Error {
        blame(ErrorKind::Notation, self.text, span, complaint)
    }

    /// Reads pieces up to the bracket that closes `opener`, and asks something of each, unless
    /// they are only being gathered into a group.
    fn list(
        &mut self,
        asked: Option<Asked>,
        opener: Option<Range<usize>>,
        depth: usize,
    ) -> Result<Selection> {
        let mut all = Selection::new();
        while let Some(span) = self.tokens.next() {
            let word = &self.text[span.clone()];
            let opens = |next: &Range<usize>| &self.text[next.clone()] == "(";
            let selection = match word {
                ")" if opener.is_some() => return Ok(all),
                "(" | ")" => return Err(self.fault(span, "is a bracket out of place")),
                _ if self.tokens.next_if(opens).is_some() => self.call(span, asked, depth + 1)?,
                _ => {
                    let selection = self.word(span)?;
                    self.ask_each(&selection, asked);
                    selection
                }
            };
            for (places, mask) in selection {
                *all.entry(places).or_default() |= mask;
            }
        }
        opener.map_or(Ok(all), |span| Err(self.fault(span, "has no closing bracket")))
    }

    /// Reads the brackets after a word such as `position`.
    fn call(
        &mut self,
        span: Range<usize>,
        asked: Option<Asked>,
        depth: usize,
    ) -> Result<Selection> {
        let name = self.text[span.clone()].to_ascii_lowercase();
        match (name.strip_suffix('s').unwrap_or(&name), asked) {
            _ if depth > DEEPEST_BRACKETS => Err(self.fault(span, "is nested too deeply")),
            (only @ ("position" | "orientation"), Some(outer)) => {
                let position = only == "position";
                if (position && !outer.position) || (!position && !outer.orientation) {
                    return Err(self.fault(span, "asks for what the brackets round it leave out"));
                }
                self.list(Some(Asked { position, orientation: !position }), Some(span), depth)
            }
            ("position" | "orientation", None) => {
                Err(self.fault(span, "belongs outside: write position(alike(...))"))
            }
            ("alike", _) => {
                let group = self.list(None, Some(span), depth)?;
                if let Some(asked) = asked {
                    for (&places, &mask) in &group {
                        self.ask(places, mask, asked);
                    }
                }
                Ok(group)
            }
            ("layer", _) => {
                let closes = |next: &Range<usize>| &self.text[next.clone()] == ")";
                let Some(close) = self.tokens.find(closes) else {
                    return Err(self.fault(span, "has no closing bracket"));
                };
                let inside = self.text[span.end..close.start].trim_start().trim_start_matches('(');
                let moves =
                    Alg::parse_short(&inside.replace(',', " "), self.size).map_err(|error| {
                        self.fault(span.start..close.end, format_args!("needs moves: {error}"))
                    })?;
                let turns = sorted_set(moves.moves());
                let selection = self.select(|piece| {
                    turns.iter().any(|&turn| piece.sticker().is_turned_by(self.size, turn))
                });
                self.ask_each(&selection, asked);
                Ok(selection)
            }
            _ => Err(self.fault(span, "is not one of position, orientation, alike and layer")),
        }
    }

    fn select(&self, is_chosen: impl Fn(Facelet) -> bool) -> Selection {
        let mask = |places: Places| {
            (0..PLACES).fold(0, |mask, p| mask | u32::from(is_chosen(places.facelet(p))) << p)
        };
        let all = Places::of_pieces(self.size).map(|places| (places, mask(places)));
        inserted(all.filter(|&(_, mask)| mask != 0))
    }

    /// The pieces that one word names.
    fn word(&self, span: Range<usize>) -> Result<Selection> {
        let (word, namer) = (&self.text[span.clone()], Namer::new(self.size));
        let name = word.to_ascii_lowercase().replace("center", "centre");
        let kind = |piece: Facelet| piece.orbit().map(|orbit| orbit.kind());
        let face = word.parse().ok().and_then(Face::from_letter);
        let selection = match (name.strip_suffix('s').unwrap_or(&name), face) {
            ("all", _) => self.select(|_| true),
            ("centre", _) => self.select(|piece| piece.places().is_centre()),
            ("edge", _) => {
                self.select(|piece| matches!(kind(piece), Some(OrbitKind::Midge | OrbitKind::Wing)))
            }
            (name @ ("corner" | "midge" | "wing" | "x-centre" | "plus-centre" | "oblique"), _) => {
                self.select(|piece| kind(piece).is_some_and(|kind| kind.name() == name))
            }
            (_, Some(face)) => {
                self.select(|piece| piece.places().is_centre() && piece.face() == face)
            }
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                let orbit = namer.orbit(word).map_err(|error| {
                    self.fault(span.clone(), format_args!("is no orbit: {error}"))
                })?;
                let places = Places { size: self.size, orbit };
                let first = places.first_partner().unwrap_or(places);
                inserted([(first, EVERYWHERE)])
            }
            _ => {
                let sticker = namer.sticker(word).map_err(|_| {
                    let (size, presets) = (self.size, Zone::preset_names());
                    self.fault(
                        span.clone(),
                        format_args!(
                            "is not a piece of a {size}, nor a preset: the presets are {presets}"
                        ),
                    )
                })?;
                let mut piece = std::iter::once(sticker).chain(sticker.mates());
                let sticker = piece.find(|own| !own.places().is_second()).unwrap_or(sticker);
                inserted([(sticker.places(), piece_mask(sticker.places(), sticker.place()))])
            }
        };
        if selection.is_empty() {
            return Err(self.fault(span, format_args!("names nothing on a {}", self.size)));
        }
        Ok(selection)
    }

    fn ask_each(&mut self, selection: &Selection, asked: Option<Asked>) {
        let Some(asked) = asked else { return };
        for (&places, &mask) in selection {
            for place in places.references().filter(|place| mask >> place & 1 == 1) {
                self.ask(places, piece_mask(places, place), asked);
            }
        }
    }

    /// Asks for a group of pieces to fill their own places, in any order, or to be oriented.
    fn ask(&mut self, places: Places, group: u32, asked: Asked) {
        let wishes = self.orbits.entry(places).or_default();
        wishes.named |= group;
        if asked.position {
            // Centres of one colour are alike in any case.
            let likes = |home: usize| if places.is_centre() { face_mask(home) } else { 1 << home };
            for home in (0..PLACES).filter(|&home| group & likes(home) == 0) {
                wishes.allowed[home] &= !group;
            }
        }
        if asked.orientation && !places.is_centre() {
            for step in 0..places.ways() {
                let stickers = places.references().filter_map(|p| places.round(p).nth(step));
                let alike = stickers.fold(0u32, |mask, place| mask | 1 << place);
                for home in crate::platform::simd::members(alike & group) {
                    wishes.allowed[home] &= alike;
                }
            }
        }
    }
}

/// The places of the piece that has a sticker at `place`.
pub(super) fn piece_mask(places: Places, place: usize) -> u32 {
    places.round(place).fold(0, |mask, place| mask | 1 << place)
}
