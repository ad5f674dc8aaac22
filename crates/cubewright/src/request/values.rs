//! The values that keys take, besides plain text and numbers. A schema's `format` tells a front end
//! which of them it must fetch from files.

use std::borrow::Cow;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value, json};

use super::keys::carried;
use crate::cube::{Face, Metric, Shape, Size};
use crate::device::Device;
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::notation::{ColourScheme, FaceOrder, Naming, Notation, Template};
use crate::picture::{Fit, Ink, Pattern};
use crate::render::{Image, Labelling, Palette, Sheet, View};
use crate::work::Cancel;

macro_rules! has_schema {
    ($($kind:ty),+ => $schema:tt) => {$(
        impl JsonSchema for $kind {
            fn schema_name() -> Cow<'static, str> {
                stringify!($kind).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )+};
}

/// Reads each of these types from text, as its `FromStr` does.
macro_rules! from_text {
    ($($kind:ty),+ => $schema:tt) => {
        has_schema!($($kind),+ => $schema);
        $(impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(carried)
            }
        })+
    };
}

from_text!(
    ColourScheme, Device, FaceOrder, Fit, Ink, Labelling, Metric, Naming, Notation, Palette, Pattern,
    Shape, Sheet, Template, View => { "type": "string" }
);
has_schema!(Size => { "type": "integer", "minimum": 1, "maximum": Size::MAX });
has_schema!(Words => { "type": ["string", "array"], "x-words": true });
has_schema!(Time => { "type": ["string", "number"], "format": "time" });
has_schema!(TextFile => { "type": "object", "format": "file", "properties": file_keys() });
has_schema!(Source => { "type": ["string", "object"], "format": "name-or-file", "properties": file_keys() });
has_schema!(ImageFile => { "type": ["string", "object"], "format": "image" });
has_schema!(BinaryFile => { "type": ["string", "object"], "format": "binary" });
has_schema!(Images => { "type": ["string", "object"], "format": "images" });

fn file_keys() -> Value {
    json!({ "name": { "type": "string" }, "text": { "type": "string" } })
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse).map_err(carried)
    }
}

/// Text that may be given as a list of its words.
#[derive(Deserialize)]
pub(super) struct Words(pub String);

/// Seconds, or text such as `10ms`.
#[derive(Clone, Copy)]
pub(super) struct Time(pub Duration);

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let time = match Value::deserialize(deserializer)? {
            Value::String(text) => humantime::parse_duration(&text).ok(),
            other => (other.as_f64().filter(|&seconds| seconds >= 0.0))
                .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        };
        time.map(Self).ok_or_else(|| D::Error::custom("give a time such as 10ms, 2s or 5m"))
    }
}

/// A name of the library's, or the text of a file, with a name for its errors.
#[derive(Deserialize)]
#[serde(untagged, expecting = "give text, or a file as an object with its name and text")]
pub(super) enum Source {
    Name(String),
    File { name: Option<String>, text: String },
}

impl Source {
    /// The name, or the file's text.
    pub fn text(&self) -> &str {
        let (Self::Name(text) | Self::File { text, .. }) = self;
        text
    }

    pub fn is_file(&self) -> bool {
        match self {
            Self::Name(name) => name.to_ascii_lowercase().ends_with(".toml"),
            Self::File { .. } => true,
        }
    }

    /// What one reader makes of a name, or the other of a file's text.
    pub fn read<T>(
        &self,
        named: impl FnOnce(&str) -> Result<T>,
        file: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        match self {
            Self::Name(name) if self.is_file() => no_file(name),
            Self::Name(name) => named(name),
            Self::File { name, text } => file(text).map_err(|error| in_file(name, error)),
        }
    }
}

/// The text of a file.
#[derive(Deserialize)]
pub(super) struct TextFile(Source);

impl TextFile {
    pub fn read<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        self.0.read(no_file, parse)
    }
}

pub(super) fn no_file<T>(name: &str) -> Result<T> {
    refuse!(Usage, "a request reads no files, so not {name:.80}: give an object with its \"text\"")
}

fn in_file(name: &Option<String>, error: Error) -> Error {
    match name {
        Some(name) => error.within(format_args!("{name}: ")),
        None => error,
    }
}

/// The bytes of base64, or of a data URL.
fn decoded(text: &str, what: &str) -> Result<Vec<u8>> {
    let text = text.split_once(";base64,").map_or(text, |url| url.1);
    let bytes = STANDARD.decode(text.replace(['\r', '\n'], ""));
    bytes.or_else(|_| refuse!(Usage, "{what} must be base64, or a data URL"))
}

/// A file that is no text, in base64.
#[derive(Deserialize)]
#[serde(untagged, expecting = "give a file in base64")]
#[cfg_attr(not(feature = "learn"), expect(dead_code))]
pub(super) enum BinaryFile {
    Bare(String),
    Named { base64: String, name: Option<String> },
}

#[cfg(feature = "learn")]
impl BinaryFile {
    pub fn read<T>(&self, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        let (text, name) = match self {
            Self::Bare(text) => (text, &None),
            Self::Named { base64, name } => (base64, name),
        };
        parse(&decoded(text, "a file in a request")?).map_err(|error| in_file(name, error))
    }
}

/// An image file in base64, or RGBA pixels if they have a width and a height.
#[derive(Deserialize)]
#[serde(untagged, expecting = "give an image in base64, or as a data URL")]
pub(super) enum ImageFile {
    Bare(String),
    Full { base64: String, name: Option<String>, width: Option<u32>, height: Option<u32> },
}

impl ImageFile {
    pub fn name(&self) -> Option<&str> {
        if let Self::Full { name, .. } = self { name.as_deref() } else { None }
    }

    pub fn decoded(&self, cancel: &Cancel) -> Result<Image> {
        let (text, name, shape) = match self {
            Self::Bare(text) => (text, &None, None),
            Self::Full { base64, name, width, height } => (base64, name, width.zip(*height)),
        };
        let bytes = decoded(text, "an image")?;
        match shape {
            Some((width, height)) => Image::from_rgba(width, height, bytes),
            None => Image::decode_until(&bytes, cancel).map_err(|error| in_file(name, error)),
        }
    }
}

/// An image for F, or an object of them by face.
#[derive(Deserialize)]
#[serde(untagged, expecting = "give an image in base64, or an object of them by face")]
pub(super) enum Images {
    Front(ImageFile),
    Faces(Map<String, Value>),
}

impl Images {
    pub fn decoded(&self, cancel: &Cancel) -> Result<Vec<(Face, Image)>> {
        let placed = |(letter, image): (&String, &Value)| {
            let Some(face) = letter.parse().ok().and_then(Face::from_letter) else {
                refuse!(Usage, "{letter:?} is not a face: an image goes on U, R, F, D, L or B");
            };
            let wrong = |error| Error::new(ErrorKind::Usage, format!("on {face}, {error}"));
            Ok((face, ImageFile::deserialize(image).map_err(wrong)?.decoded(cancel)?))
        };
        match self {
            Self::Front(image) => Ok(vec![(Face::F, image.decoded(cancel)?)]),
            Self::Faces(faces) => faces.iter().map(placed).collect(),
        }
    }
}
