//! Names for the places on one face.

use crate::cube::{Face, Size, Sticker};

/// On a 4×4×4: top, bottom, left and right; corner, edge and centre.
const OF_FOUR: [&str; 16] = [
    "TLC", "TLE", "TRE", "TRC", "LTE", "CTL", "CTR", "RTE", //
    "LBE", "CBL", "CBR", "RBE", "BLC", "BLE", "BRE", "BRC",
];

/// A name such as `CTL` on a 4×4×4, and such as `r2c3` on other sizes.
pub(crate) fn place_name(size: Size, Sticker { row, column, .. }: Sticker) -> String {
    match size.get() {
        4 => OF_FOUR[4 * row + column].into(),
        _ => format!("r{}c{}", row + 1, column + 1),
    }
}

/// The place of F with either sort of name.
pub(crate) fn place_named(size: Size, name: &str) -> Option<Sticker> {
    let short = OF_FOUR.iter().position(|own| size.get() == 4 && own.eq_ignore_ascii_case(name));
    let (row, column) = short.map(|k| (k / 4, k % 4)).or_else(|| {
        let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let index =
            |text: &str| text.parse::<usize>().ok()?.checked_sub(1).filter(|&k| k < size.get());
        index(row).zip(index(column))
    })?;
    Some(Sticker { face: Face::F, row, column })
}
