//! Reads a target in any of its forms, which only the last module knows all of.

use crate::cube::{Target, Zone};
use crate::error::Result;
use crate::notation::{Cube, Reader};
use crate::picture::Pattern;

impl Reader {
    /// Reads the target for `start`: the name of a [`Zone`]'s preset or of a [`Pattern`]; moves
    /// from solved; or a state in the same symbols as `start`, in which `?` is any sticker.
    pub fn target(&self, text: &str, start: &Cube) -> Result<Target> {
        let size = start.state().size();
        match (Zone::preset(text, size), text.parse::<Pattern>()) {
            (Some(zone), _) => zone.map(Target::from),
            (_, Ok(pattern)) => pattern.target(size),
            _ => self.unnamed_target(text, start),
        }
    }
}
