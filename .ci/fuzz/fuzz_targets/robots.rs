//! Robots' files, and the plans of those that are accepted.
#![no_main]

use cubewright::style::Robot;
use cubewright::{Alg, Size};
use cubewright_fuzz::{checked, is_small};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if is_small(text) {
        let alg = Alg::parse("R U2 F'", Size::THREE).unwrap();
        checked(text, Robot::from_toml(text).and_then(|robot| robot.actions(&alg)));
    }
});
