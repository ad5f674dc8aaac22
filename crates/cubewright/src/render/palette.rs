//! The colours in which stickers are drawn, and to which images are mapped.

use std::str::FromStr;

use crate::cube::{Face, display_as};
use crate::error::{Error, Result, refuse};
use crate::notation::ColourScheme;

/// A colour in sRGB. It prints as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const WHITE: Self = Self::hex(0xffffff);
    /// The plastic between stickers, and dark text.
    pub const INK: Self = Self::hex(0x16181d);
    /// A sticker that does not matter.
    pub const MASKED: Self = Self::hex(0x7d828c);

    pub const fn hex(code: u32) -> Self {
        Self([(code >> 16) as u8, (code >> 8) as u8, code as u8])
    }

    /// Reads `#rrggbb` or `#rgb`, with or without the sign, or a sticker colour's name or letter.
    pub fn parse(text: &str) -> Option<Self> {
        let is_named = |name: &str| name.eq_ignore_ascii_case(text);
        let sticker = STICKERS.iter().find(|s| is_named(s.1) || is_named(&s.0.to_string()));
        if let Some(sticker) = sticker {
            return Some(Self::hex(sticker.2[CLASSIC]));
        }
        let digits = text.strip_prefix('#').unwrap_or(text).chars();
        match digits.map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<Vec<_>>>()?[..] {
            [r, g, b] => Some(Self([r, g, b].map(|digit| 17 * digit))),
            [r, s, g, h, b, c] => Some(Self([16 * r + s, 16 * g + h, 16 * b + c])),
            _ => None,
        }
    }

    /// Dark or white, whichever is easier to read on this colour.
    pub fn contrast(self) -> Self {
        let [r, g, b] = self.0.map(u32::from);
        // Luma by the weights of Rec. 601, in thousandths, against a little over half of 255.
        if 299 * r + 587 * g + 114 * b > 135_000 { Self::INK } else { Self::WHITE }
    }
}

display_as!(Rgb, |rgb| format_args!("#{:02x}{:02x}{:02x}", rgb.0[0], rgb.0[1], rgb.0[2]));

/// Columns of [`STICKERS`].
const CLASSIC: usize = 0;
const PURE: usize = 2;
const STYLES: [(&str, usize); 4] =
    [("classic", CLASSIC), ("colour-blind", 1), ("color-blind", 1), ("pure", PURE)];

/// Each letter of a scheme, its name, and its colour in each style. The colour-blind style is drawn
/// from Okabe and Ito's set, with a darker red and blue so that lightness differs as well as hue.
const STICKERS: [(char, &str, [u32; 3]); 8] = [
    ('W', "white", [0xffffff, 0xffffff, 0xffffff]),
    ('R', "red", [0xc41e3a, 0x8c1d40, 0xff0000]),
    ('G', "green", [0x009e60, 0x56b4e9, 0x00ff00]),
    ('Y', "yellow", [0xffd500, 0xf0e442, 0xffff00]),
    ('O', "orange", [0xff7a00, 0xd57e00, 0xff8000]),
    ('B', "blue", [0x0051ba, 0x0050a0, 0x0000ff]),
    ('K', "black", [0x2b2b2b, 0x2b2b2b, 0x000000]),
    ('P', "purple", [0x8a3ffc, 0xcc79a7, 0x8000ff]),
];

/// The name of the colour that a scheme's letter stands for.
pub(crate) fn colour_name(letter: char) -> Option<&'static str> {
    STICKERS.iter().find(|sticker| sticker.0 == letter).map(|sticker| sticker.1)
}

/// The colour of each face's stickers.
///
/// It reads `classic`, `colour-blind`, `pure`, or six colours in URFDLB order.
///
/// ```
/// use cubewright::draw::Palette;
/// use cubewright::Face;
///
/// let palette: Palette = "white,#e00,green,yellow,orange,#0000aa".parse()?;
/// assert_eq!(palette.colour(Face::R), [0xee, 0, 0]);
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Palette {
    /// A column of [`STICKERS`], unless the colours were given one by one.
    style: Option<usize>,
    scheme: ColourScheme,
    colours: [Rgb; 6],
}

impl Palette {
    fn styled(style: usize) -> Self {
        let colours = std::array::from_fn(|face| Rgb::hex(STICKERS[face].2[style]));
        Self { style: Some(style), scheme: ColourScheme::STANDARD, colours }
    }

    /// The palette of these six sRGB colours, in URFDLB order.
    pub fn new(colours: [[u8; 3]; 6]) -> Self {
        Self { style: None, scheme: ColourScheme::STANDARD, colours: colours.map(Rgb) }
    }

    /// Gives the faces these letters, and in a named palette, the colours that they stand for.
    pub fn scheme(mut self, scheme: ColourScheme) -> Result<Self> {
        self.scheme = scheme;
        let Some(style) = self.style else { return Ok(self) };
        for (face, colour) in Face::ALL.into_iter().zip(&mut self.colours) {
            let letter = scheme.letter(face);
            let Some(sticker) = STICKERS.iter().find(|sticker| sticker.0 == letter) else {
                let known = "W R G Y O B, K for black or P for purple";
                let advice = format!("use {known}, or give a palette of six colours");
                refuse!(Usage, "the scheme's {letter} names no colour: {advice}");
            };
            *colour = Rgb::hex(sticker.2[style]);
        }
        Ok(self)
    }

    /// The sRGB colour of a face's stickers.
    pub fn colour(&self, face: Face) -> [u8; 3] {
        self.colours[face as usize].0
    }

    /// The letter of a face's colour.
    pub fn letter(&self, face: Face) -> char {
        self.scheme.letter(face)
    }

    /// The name of a face's colour, such as `green`, or else its letter.
    pub fn name(&self, face: Face) -> String {
        let letter = self.letter(face);
        colour_name(letter).map_or_else(|| letter.into(), String::from)
    }

    /// The pure colours of the same names, or the same palette if its colours have no names.
    #[cfg(feature = "images")]
    pub(crate) fn pure(self) -> Self {
        Self { style: self.style.and(Some(PURE)), ..self }.scheme(self.scheme).unwrap_or(self)
    }

    /// The colour of a label: a face, or any other number for a masked sticker.
    pub(crate) fn rgb(&self, label: u8) -> Rgb {
        self.colours.get(usize::from(label)).copied().unwrap_or(Rgb::MASKED)
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::styled(CLASSIC)
    }
}

impl FromStr for Palette {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(&(_, style)) = STYLES.iter().find(|style| style.0.eq_ignore_ascii_case(text)) {
            return Ok(Self::styled(style));
        }
        let words: Vec<&str> = text.split([',', ' ']).filter(|word| !word.is_empty()).collect();
        if words.len() != 6 {
            let advice =
                "choose classic, colour-blind or pure, or give six colours in URFDLB order";
            refuse!(Usage, "{text:?} is not a palette: {advice}");
        }
        let mut colours = [[0; 3]; 6];
        for (word, colour) in words.into_iter().zip(&mut colours) {
            let Some(rgb) = Rgb::parse(word) else {
                refuse!(Usage, "{word:?} is not a colour: give one such as #ff8000 or orange");
            };
            *colour = rgb.0;
        }
        Ok(Self::new(colours))
    }
}
