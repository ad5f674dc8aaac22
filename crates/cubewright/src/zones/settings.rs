//! Zones and sets of moves from text: a list of pieces, a preset's name or a TOML file.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{from_toml, pieces};
use crate::cube::{Alg, Move, MoveSet, Size, Symmetry, Zone};
use crate::error::{Error, Result, refuse};
use crate::notation::Notation;

/// The version of the zone file.
const VERSION: u32 = 1;
const MOST_BYTES: usize = 1 << 22;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct ZoneFile {
    #[serde(rename = "version")]
    _version: Option<u32>,
    name: Option<String>,
    about: Option<String>,
    size: Option<usize>,
    pieces: String,
    moves: Option<String>,
    metric: Option<String>,
    modulo: Option<String>,
    sides: Option<String>,
    #[serde(default)]
    anchored: bool,
}

static PRESETS: LazyLock<BTreeMap<String, ZoneFile>> =
    LazyLock::new(|| toml::from_str(include_str!("presets.toml")).expect("the presets are valid"));

impl ZoneFile {
    fn zone(&self, name: &str, size: Size) -> Result<Zone> {
        let within = |key: &'static str| {
            move |error: Error| Error::new(error.kind(), format!("in the {key} of {name}, {error}"))
        };
        let set = |text: &Option<String>| text.as_deref().map(|text| MoveSet::parse(text, size));
        let pieces = pieces::parse(&self.pieces, size);
        let turns = Alg::parse_short(self.sides.as_deref().unwrap_or_default(), size);
        Ok(Zone {
            name: self.name.as_deref().unwrap_or(name).to_owned(),
            size,
            orbits: if name == self.pieces { pieces? } else { pieces.map_err(within("pieces"))? },
            moves: set(&self.moves).transpose().map_err(within("moves"))?,
            metric: self.metric.as_deref().map(str::parse).transpose()?,
            modulo: set(&self.modulo).transpose().map_err(within("modulo"))?,
            sides: turns.and_then(|turns| sides(&turns)).map_err(within("sides"))?,
            is_anchored: self.anchored,
        })
    }
}

/// Every rotation that some of these, one after another, can make.
fn sides(rotations: &Alg) -> Result<Vec<Symmetry>> {
    if rotations.moves().any(|turn| turn.width() < rotations.size().get()) {
        refuse!(Usage, "every move must be a rotation, such as y");
    }
    let (mut sides, mut done) = (vec![Symmetry::IDENTITY], 0);
    while let Some(&side) = sides.get(done) {
        for next in rotations.moves().map(|turn| side.then(Symmetry::of_move(turn))) {
            if !sides.contains(&next) {
                sides.push(next);
            }
        }
        done += 1;
    }
    Ok(sides)
}

impl Zone {
    /// Reads a preset's name, or a list of pieces such as `DF DR position(corners)`.
    pub fn parse(text: &str, size: Size) -> Result<Self> {
        Self::preset(text, size).unwrap_or_else(|| {
            ZoneFile { pieces: text.into(), ..ZoneFile::default() }.zone(text, size)
        })
    }

    /// The preset with this name, in any case and with or without its hyphen, if there is one.
    pub fn preset(name: &str, size: Size) -> Option<Result<Self>> {
        let plain = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        // No preset's name is this long, so a long text need not be copied.
        let wanted = Some(name).filter(|name| name.len() < 32).map(plain)?;
        let wanted = match wanted.as_str() {
            "2x2x2" | "222" | "2x2x2block" => "block",
            "fb" => "firstblock",
            other => other,
        };
        let (name, settings) = PRESETS.iter().find(|(name, _)| plain(name) == wanted)?;
        Some(settings.zone(name, size))
    }

    /// The name of each preset, and what it is.
    pub fn presets() -> impl Iterator<Item = (&'static str, &'static str)> {
        PRESETS
            .iter()
            .map(|(name, zone)| (name.as_str(), zone.about.as_deref().unwrap_or_default()))
    }

    /// The names of the presets, for a message.
    pub(crate) fn preset_names() -> String {
        Vec::from_iter(Self::presets().map(|preset| preset.0)).join(", ")
    }

    /// Reads a zone file. `size` is the cube's, if the caller knows it; else the file's, or 3.
    pub fn from_toml(text: &str, size: Option<Size>) -> Result<Self> {
        let settings: ZoneFile = from_toml(text, "zone", VERSION, MOST_BYTES)?;
        let own = settings.size.map(Size::new).transpose()?;
        size.zip(own).map(|(size, own)| size.expect(own, "the zone file")).transpose()?;
        let mut zone = settings.zone("the zone file", size.or(own).unwrap_or(Size::THREE))?;
        zone.name = settings.name.unwrap_or(settings.pieces);
        Ok(zone)
    }
}

impl MoveSet {
    /// Reads moves in SiGN, with or without commas and angle brackets: `R U` or `<R,U>`.
    /// It refuses a compound generator, as in `<R U R', U>`.
    pub fn parse(text: &str, size: Size) -> Result<Self> {
        Self::parse_as(text, size, Notation::Sign)
    }

    /// As [`Self::parse`], in another notation.
    pub fn parse_as(text: &str, size: Size, notation: Notation) -> Result<Self> {
        let bare = text.replace(['<', '>', '⟨', '⟩', '{', '}'], " ");
        // Parentheses round a whole list only enclose it.
        let list = bare.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let list = list.filter(|list| list.contains(',')).unwrap_or(bare.trim());
        let moves = Alg::parse_short_as(&bare.replace(',', " "), size, notation)?;
        // In SSE a word such as `SR` is one move of two blocks.
        let name = |turn: Move| {
            (notation != Notation::Sse).then(|| (turn.axis(), turn.first(), turn.last()))
        };
        Self::check_single(list, &Vec::from_iter(moves.moves().map(name)))?;
        Self::of(&moves)
    }
}
