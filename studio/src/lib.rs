//! The studio's files, which every build embeds from `web/`.

use std::borrow::Cow;

static FILES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/web");

/// The bytes of the file with this name.
pub fn file(name: &str) -> Option<Cow<'static, [u8]>> {
    FILES.get_file(name).map(|file| file.contents().into())
}
