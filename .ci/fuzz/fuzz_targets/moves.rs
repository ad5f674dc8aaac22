//! Moves in every notation: whatever is read prints as text that reads back the same.
#![no_main]

use cubewright::text::Reading;
use cubewright::{Alg, Reader};
use cubewright_fuzz::{checked, is_small, size_for};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if !is_small(text) {
        return;
    }
    let reader = Reader::new().size(size_for(text));
    let named = ["sse", "slice", "colour", "kaggle", "prefix", "niss"][text.len() / 9 % 6];
    for reader in [Reader::new(), reader.clone(), reader.notation(named.parse().unwrap())] {
        for alg in checked(text, reader.algs(text)).into_iter().flat_map(Reading::into_algs) {
            assert_eq!(Alg::parse(&alg.to_string(), alg.size()).as_ref(), Ok(&alg));
        }
    }
});
