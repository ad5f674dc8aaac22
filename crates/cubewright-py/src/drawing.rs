//! Draws cubes.

use cubewright::draw::{Drawing, Focus, Format, Image, Palette, Texture};
use cubewright::orbits::Namer;
use cubewright::text::ColourScheme;
use cubewright::{Face, Result, Size, State};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;

use crate::errors::{Outcome, usage};
use crate::given::Given;
use crate::options::{Options, Text};
use crate::work::Runner;

/// The bytes of an image's file, or its width, height and RGBA pixels.
#[derive(FromPyObject)]
pub enum Source {
    File(PyBackedBytes),
    Pixels(u32, u32, PyBackedBytes),
}

impl Source {
    pub fn decoded(self) -> Result<Image> {
        match self {
            Self::File(bytes) => Image::decode(&bytes),
            Self::Pixels(width, height, bytes) => Image::from_rgba(width, height, bytes.to_vec()),
        }
    }
}

impl Options<'_> {
    pub fn palette(&self, scheme: ColourScheme) -> Outcome<Palette> {
        Ok(self.parsed::<Palette>("palette")?.unwrap_or_default().scheme(scheme)?)
    }

    /// The `images`, by their faces.
    pub fn images(&self) -> Outcome<Vec<(Face, Source)>> {
        let placed = |(name, source): (String, Source)| {
            let face = name.parse().ok().and_then(Face::from_letter);
            Ok((
                face.ok_or_else(|| {
                    usage(format!("{name:?} is not a face: give U, R, F, D, L or B"))
                })?,
                source,
            ))
        };
        self.take::<Vec<_>>("images")?.into_iter().flatten().map(placed).collect()
    }
}

/// A built-in texture for a size, or a file's.
pub fn texture(given: &Text, size: Size) -> Result<Texture> {
    given.read(|name| Texture::named(name, size), str::parse)
}

/// The bytes of a picture file.
#[pyfunction]
pub fn render(
    cube: &Bound<'_, PyAny>,
    format: &str,
    options: &Bound<'_, PyDict>,
) -> Outcome<Vec<u8>> {
    let (py, options) = (options.py(), Options::new(options)?);
    let (format, spelling): (Format, _) = (format.parse()?, options.spelling()?);
    let cube = Given::of(cube)?.read_cube(py, &spelling)?;
    let size = cube.state().size();
    let spelling = spelling.sized(size);
    let then = options
        .object("then")?
        .map(|moves| Given::of(&moves)?.read_moves(py, &spelling))
        .transpose()?;

    let mut drawing =
        Drawing::new(&cube).palette(options.palette(spelling.scheme)?).notation(spelling.to);
    drawing = options.parsed("view")?.into_iter().fold(drawing, Drawing::view);
    drawing = options.parsed("sheet")?.into_iter().fold(drawing, Drawing::sheet);
    drawing = options.parsed("labels")?.into_iter().fold(drawing, Drawing::labels);
    drawing = options.take("width")?.into_iter().fold(drawing, Drawing::width);
    if let Some(given) = options.take("texture")? {
        drawing = drawing.texture(texture(&given, size)?);
    }
    if let Some(text) = options.take::<String>("mask")? {
        drawing = match text.parse::<Focus>() {
            Err(_) if text.contains('?') => {
                drawing.mask(spelling.reader.target(&text, &State::solved(size).into())?)
            }
            focus => drawing.focus(focus?),
        };
    }
    if let Some(name) = options.take::<String>("follow")? {
        drawing = drawing.follow(Namer::new(size).sticker(&name)?);
    }
    let (case, arrows, images) =
        (options.flag("case")?, options.flag("arrows")?, options.images()?);
    options.finish()?;
    Runner::default().run(py, move |job| {
        drawing = then.iter().try_fold(drawing, |drawing, moves| drawing.then(moves))?;
        for (face, image) in images {
            drawing = drawing.image(face, image.decoded()?);
        }
        drawing.cancel(job.cancel.clone()).case(case).arrows(arrows).render(format)
    })
}
