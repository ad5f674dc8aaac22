//! `picture`.

use super::painting::{ImageOptions, ShowOptions, read_texture};
use super::prelude::*;
use super::solve::Solved;
use crate::cube::Face;
use crate::picture::{Ink, Painter, Picture};
use crate::request::values::Images;
use crate::sorting::inserted;

/// Find the moves, from solved, that show an image, some text or chosen stickers on F
///
/// The moves start with any rotation that helps, and the other faces may end in any state.
/// From size 4 they are counted in stm unless `metric` says otherwise.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct ShowPicture {
    /// A PNG, JPEG, WebP or GIF for F, or several for other faces too
    #[schemars(extend("x-not-with" = ["face", "text", "texture"]))]
    image: Option<Images>,
    /// F's stickers, row by row: colours, numbers such as 43/270, or symbols; . is any sticker
    face: Option<String>,
    /// The symbols on the cube: a texture file, or numbered, alphabet or calendar
    texture: Option<Source>,
    /// Text, as large as it fits; without `size`, on the smallest cube that holds it
    #[schemars(extend("x-not-with" = ["face", "texture"]))]
    text: Option<String>,
    /// The colour of the text [default: blue]
    ink: Option<Ink>,
    #[serde(flatten)]
    mapping: ImageOptions,
    #[serde(flatten)]
    show: ShowOptions,
    /// Give a preview in this form
    #[schemars(extend("enum" = ["svg", "png", "gif"]))]
    format: Option<String>,
}

impl Job for ShowPicture {
    type Answer = Solved;

    fn run(&self, call: &Call, out: Out<Solved>) -> Result<()> {
        let (solver, usual) = (self.show.solver(call)?, call.size.unwrap_or(Size::new(4)?));
        let texture =
            self.texture.as_ref().map(|own| read_texture(call, own, usual)).transpose()?;
        if let Some((texture, size)) = texture.as_ref().zip(call.size) {
            size.expect(texture.size(), "the texture")?;
        }
        let read = |text: &str| match &texture {
            Some(texture) => Picture::from_symbols(text, texture),
            None => Picture::from_face(text, call.size, call.scheme()),
        };
        let answer = |picture: &Picture, solution| {
            let shown = |face: Face| Some((face.letter(), picture.face(face)?));
            let faces = Some(inserted(Face::ALL.into_iter().filter_map(shown)));
            let differing = Some(picture.differing());
            Solved { differing, faces, ..Solved::new(solution, call.notation()) }
        };
        if let Some(groups) = call.entries() {
            if self.format.is_some() {
                refuse!(Usage, "a preview shows one face: give it with `face`");
            }
            return out.each(groups, |_, given, threads| {
                let (picture, solver) = (read(given.text()?)?, solver.clone());
                Ok(vec![answer(&picture, solver.threads_per_cube(threads).show(&picture)?)])
            });
        }

        let painter = || self.mapping.painter(call, &self.show.look);
        let picture = match (&self.face, &self.text, &self.image) {
            (Some(text), ..) => read(text)?,
            (_, Some(text), _) => {
                painter()?.with(self.ink, Painter::ink).text(&text.replace("\\n", "\n"))?
            }
            (.., Some(images)) => {
                let prepared = |(face, image)| Ok((face, self.mapping.prepared(call, image)?));
                let images = images.decoded(call.cancel())?.into_iter().map(prepared);
                painter()?.images(&images.collect::<Result<Vec<_>>>()?)?
            }
            _ => refuse!(Usage, "give an image, `text` or `face`"),
        };
        let size = picture.size();
        call.admit(size)?;
        if call.size.is_none() && size != Size::THREE && self.text.is_some() {
            call.remark(format!("on a {size}, the smallest cube that holds the text"))?;
        }
        match picture.differing() {
            0 => {}
            1 => call.remark("1 sticker had to differ, since no cube can show it all")?,
            k => {
                call.remark(format!("{k} stickers had to differ, since no cube can show them all"))?
            }
        }
        let solution = solver.show(&picture)?;
        self.show.preview(call, &self.format, || picture.preview(&solution))?;
        out.answer(answer(&picture, solution))
    }
}
