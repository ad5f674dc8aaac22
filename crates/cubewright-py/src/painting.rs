//! Pictures, patterns and mosaics.

use cubewright::Size;
use cubewright::draw::Format;
use cubewright::paint::{Painter, Pattern, Picture};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::json;

use crate::drawing::{Source, texture};
use crate::errors::{Outcome, usage};
use crate::options::{Options, Spelling, Text};
use crate::solving::{Answer, answer};

impl Options<'_> {
    /// `palette`, `fit`, `dither`, `tones` and `background`.
    fn painter(&self, spelling: &Spelling) -> Outcome<Painter> {
        let mut painter =
            Painter::new().palette(self.palette(spelling.scheme)?).by_tone(self.flag("tones")?);
        painter = spelling.size.into_iter().fold(painter, Painter::size);
        painter = self.parsed("fit")?.into_iter().fold(painter, Painter::fit);
        painter = self.parsed("dither")?.into_iter().fold(painter, Painter::dither);
        Ok(self.parsed("background")?.into_iter().fold(painter, Painter::background))
    }
}

#[pyfunction]
pub fn picture(options: &Bound<'_, PyDict>) -> Outcome<Answer> {
    let (py, options) = (options.py(), Options::new(options)?);
    let (spelling, runner, images) = (options.spelling()?, options.budget()?, options.images()?);
    let painter =
        options.parsed("ink")?.into_iter().fold(options.painter(&spelling)?, Painter::ink);
    let (face, text) = (options.take::<String>("face")?, options.take::<String>("text")?);
    let symbols = options.take::<Text>("texture")?;
    options.finish()?;
    runner.run(py, move |job| {
        let picture = match (face, symbols, text, images.is_empty()) {
            (Some(face), None, None, true) => {
                Picture::from_face(&face, spelling.size, spelling.scheme)?
            }
            (Some(face), Some(symbols), None, true) => {
                let texture = texture(&symbols, spelling.size.unwrap_or(Size::new(4)?))?;
                if let Some(size) = spelling.size.filter(|&size| size != texture.size()) {
                    return Err(usage(format!(
                        "the texture is for a {}, but the cube is a {size}",
                        texture.size()
                    )));
                }
                Picture::from_symbols(&face, &texture)?
            }
            (None, None, Some(text), true) => painter.text(&text)?,
            (None, None, None, false) => {
                let images = images.into_iter().map(|(face, image)| Ok((face, image.decoded()?)));
                painter.images(&images.collect::<cubewright::Result<Vec<_>>>()?)?
            }
            _ => {
                return Err(usage(
                    "give one of an image, text, or a face, which may have a texture",
                ));
            }
        };
        Ok(answer(
            &job.solver.show(&picture)?,
            spelling.to,
            &[("differing", json!(picture.differing()))],
        ))
    })
}

#[pyfunction]
pub fn pattern(name: &str, options: &Bound<'_, PyDict>) -> Outcome<Answer> {
    let (py, options) = (options.py(), Options::new(options)?);
    let (pattern, spelling, runner) =
        (name.parse::<Pattern>()?, options.spelling()?, options.budget()?);
    options.finish()?;
    let size = spelling.size.unwrap_or(pattern.smallest().max(Size::THREE));
    runner.run(py, move |job| Ok(answer(&job.solver.make(pattern, size)?, spelling.to, &[])))
}

#[pyfunction]
pub fn patterns(size: Option<&Bound<'_, PyAny>>) -> Outcome<Vec<(&'static str, &'static str)>> {
    let size = size.map(crate::options::size).transpose()?;
    let all = Pattern::all().filter(|pattern| size.is_none_or(|size| pattern.fits(size)));
    Ok(all.map(|pattern| (pattern.name(), pattern.about())).collect())
}

/// The JSON of a mosaic, its plan as CSV and as PDF, and a PNG of the wall.
type Files = (String, Vec<u8>, Vec<u8>, Vec<u8>);

#[pyfunction]
pub fn mosaic(image: Source, options: &Bound<'_, PyDict>) -> Outcome<Files> {
    let (py, options) = (options.py(), Options::new(options)?);
    let (spelling, runner) = (options.spelling()?, options.budget()?);
    let (columns, rows) = (options.count("columns")?.unwrap_or(20), options.count("rows")?);
    let painter = options.painter(&spelling)?;
    options.finish()?;
    runner.run(py, move |job| {
        let image = image.decoded()?;
        let rows = rows.unwrap_or_else(|| image.height_for(columns));
        let mosaic = painter.mosaic(&image, columns, rows)?;
        let (plan, notation) = (job.solver.plan(&mosaic)?, spelling.to);
        let tiles: Vec<_> = plan.tiles(notation).collect();
        let record = json!({ "columns": columns, "rows": rows, "differing": mosaic.differing(), "tiles": tiles });
        Ok((record.to_string(), plan.to_csv(notation)?, plan.to_pdf(notation), mosaic.preview(Format::Png, None)?))
    })
}
