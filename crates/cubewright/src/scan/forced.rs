//! The blank stickers of a partly painted cube that can be of only one colour.

use super::SIZES;
use super::fit::{Laws, cheapest, uncertain};
use crate::cube::{Face, Size};
use crate::error::{Result, refuse};
use crate::notation::ColourScheme;

/// Fills in each `?` that every legal cube agrees on, however the scheme's colours are laid out.
pub(crate) fn completed(text: &str, scheme: ColourScheme) -> Result<(Size, String)> {
    let (letters, n) = (Face::ALL.map(|face| scheme.letter(face)), (text.len() / 6).isqrt());
    if 6 * n * n != text.len() || text.contains(|own| own != '?' && !letters.contains(&own)) {
        refuse!(State, "give a letter of {scheme}, or ?, for each of a cube's stickers");
    }
    let size = Size::new(n)?;
    if !SIZES.contains(&n) {
        return Ok((size, text.into()));
    }
    // To change a painted sticker costs 1, so the cubes that fit are those that cost less.
    let costs = Vec::from_iter(
        text.chars().map(|own| letters.map(|letter| f32::from(own != '?' && own != letter))),
    );
    let fits = cheapest(size, &costs, Laws::All, 0.5, 0.5);
    let Some(first) = fits.first() else { return Ok((size, text.into())) };
    let open = uncertain(size, &costs, &fits, 0.5).into_iter().zip(&first.colours);
    Ok((
        size,
        open.map(|(is_open, &own)| if is_open { '?' } else { letters[usize::from(own)] }).collect(),
    ))
}
