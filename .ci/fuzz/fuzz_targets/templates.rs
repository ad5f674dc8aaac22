//! Templates, which print as they read, and cycles of stickers.
#![no_main]

use cubewright::finder::Template;
use cubewright::orbits::Namer;
use cubewright_fuzz::{checked, size_for};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(template) = checked(text, text.parse::<Template>()) {
        assert_eq!(template.to_string().parse(), Ok(template));
    }
    checked(text, Namer::new(size_for(text)).permutation(text));
});
