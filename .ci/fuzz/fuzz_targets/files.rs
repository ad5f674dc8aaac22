//! Files of cubes: each is cut up in order, and its parts can be handed to a reader.
#![no_main]

use cubewright::text::Listing;
use cubewright::{Reader, Size};
use cubewright_fuzz::{checked, is_small};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut listing = Listing::new();
    text.lines().for_each(|line| listing.push(Ok(line.into())));
    listing.finish();
    let cubes = listing.take();
    assert!(cubes.is_sorted_by_key(|cube| cube.line));
    for text in cubes.into_iter().flat_map(|cube| cube.text).filter(|text| is_small(text)) {
        checked(&text, Reader::new().size(Size::THREE).cube(&text));
    }
});
