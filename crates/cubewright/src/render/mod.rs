//! Pictures of cubes and charts: for the terminal, and as SVG, PNG and GIF. Nothing here searches.

mod chart;
mod net;
mod palette;
mod xml;

pub use chart::BarChart;
pub use net::Net;
pub use palette::Palette;
