//! Textures, wanted faces and palettes: the first line is a face, and the rest a texture.
#![no_main]

use cubewright::draw::{Palette, Texture};
use cubewright::paint::Picture;
use cubewright_fuzz::checked;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (face, rest) = text.split_once('\n').unwrap_or((text, ""));
    checked(face, face.parse::<Palette>());
    checked(face, Picture::from_face(face, None, Default::default()));
    let rest = format!("cubewright texture 1\n{rest}");
    if let Some(texture) = checked(&rest, rest.parse::<Texture>()) {
        let picture = checked(face, Picture::from_symbols(face, &texture));
        assert!(picture.is_none_or(|picture| picture.size() == texture.size()));
    }
});
