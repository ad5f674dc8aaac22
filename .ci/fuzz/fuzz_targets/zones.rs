//! Zone files, and the lists of pieces in them.
#![no_main]

use cubewright::zone::Zone;
use cubewright_fuzz::{checked, is_small, size_for};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if is_small(text) {
        checked(text, Zone::from_toml(text, None));
        checked(text, Zone::parse(text, size_for(text)));
    }
});
