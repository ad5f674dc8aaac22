//! Reads the project's TOML files, each of which carries a version.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, ErrorKind, Result, refuse};
use crate::notation::{blame, read_tidied};

/// Reads a file of a kind, such as `zone`, unless it is too long or says that it is of another version.
pub(crate) fn from_toml<T: DeserializeOwned>(
    text: &str,
    kind: &str,
    version: u32,
    most_bytes: usize,
) -> Result<T> {
    if text.len() > most_bytes {
        refuse!(Limit, "the {kind} file is over the limit of {most_bytes} bytes");
    }
    read_tidied(text, |text| read(text, kind, version))
}

fn read<T: DeserializeOwned>(text: &str, kind: &str, version: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Head {
        version: Option<u32>,
    }
    let (given, text) = (text, text.trim_start_matches('\u{feff}'));
    let skipped = given.len() - text.len();
    let fault = |error: toml::de::Error| {
        let span = error.span().filter(|span| !span.is_empty() && text.get(span.clone()).is_some());
        let message = crate::error::requoted(error.message());
        match span {
            Some(span) => {
                let complaint = format!("is wrong in a {kind} file: {message}");
                let in_given = span.start + skipped..span.end + skipped;
                blame(ErrorKind::Notation, text, span, complaint).at(in_given)
            }
            None => Error::new(ErrorKind::Notation, format!("in the {kind} file: {message}")),
        }
    };
    let head: Head = toml::from_str(text).map_err(fault)?;
    if let Some(other) = head.version.filter(|&other| other != version) {
        refuse!(Usage, "the {kind} file is of version {other}, and this program reads {version}");
    }
    toml::from_str(text).map_err(fault)
}

/// One value, or a list of them.
#[derive(Deserialize)]
#[serde(untagged, expecting = "give one value of the right kind, or a list of them")]
pub(crate) enum Several<T> {
    One(T),
    List(Vec<T>),
}

impl<T> Several<T> {
    pub fn all(&self) -> &[T] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::List(list) => list,
        }
    }
}
