//! States and targets: whatever is read, and every repair that is offered, is a legal cube.
#![no_main]

use cubewright::{Reader, State};
use cubewright_fuzz::{checked, is_small};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (reader, read) = (Reader::new(), Reader::new().state(text));
    let is_legal = |state: &State| assert_eq!(state.to_string().parse().as_ref(), Ok(state));
    if let Some(diagnosis) = read.as_ref().err().and_then(|error| error.diagnosis()) {
        assert!(!diagnosis.faults().is_empty() && !diagnosis.report().is_empty());
        diagnosis.repairs().iter().for_each(|repair| is_legal(repair.state()));
    }
    let cube = checked(text, read).inspect(|cube| is_legal(cube.state()));
    if is_small(text) {
        checked(text, reader.target(text, &cube.unwrap_or_else(|| "R".parse().unwrap())));
    }
});
