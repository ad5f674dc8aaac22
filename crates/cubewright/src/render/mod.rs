//! Pictures of cubes and charts: for the terminal, and as SVG, PNG and GIF. Nothing here searches.

mod chart;
#[cfg(feature = "learn")]
mod curve;
mod net;
mod palette;
mod places;
mod texture;
mod xml;

pub use chart::BarChart;
pub use net::Net;
pub use palette::Palette;
pub use texture::Texture;

#[cfg(feature = "learn")]
pub(crate) use curve::curves;
pub(crate) use palette::colour_name;
pub(crate) use places::{place_name, place_named};
pub(crate) use texture::Print;

#[cfg(feature = "images")]
mod drawing;
#[cfg(feature = "requests")]
pub(crate) use drawing::cases::{Card, case_sheet};
#[cfg(feature = "pdf")]
pub(crate) use drawing::paper;
#[cfg(feature = "images")]
pub use drawing::{Drawing, Focus, Format, Image, Labelling, Sheet, View};
#[cfg(feature = "images")]
pub(crate) use drawing::{font, image, scene};
#[cfg(feature = "images")]
pub(crate) use palette::Rgb;
