//! Pages of text and shapes, as a PDF.

use image::RgbImage;
use pdf_writer::types::LineJoinStyle;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::scene::{Figure, Scene};
use crate::render::Rgb;

/// In points: A4's width and US Letter's height, so that a page fits either.
pub(crate) const PAGE: [f32; 2] = [595.0, 792.0];
pub(crate) const MARGIN: f32 = 40.0;
pub(crate) const GREY: Rgb = Rgb::hex(0x5b616c);
pub(crate) const RULE: Rgb = Rgb::hex(0xd0d3d9);
/// Each font's name in the pages, and the standard font that it is.
const FONTS: [(&str, &str); 3] =
    [("R", "Helvetica"), ("B", "Helvetica-Bold"), ("M", "Courier-Bold")];
const IMAGE: Name = Name(b"Image");

/// A page, measured from its top left corner.
pub(crate) struct Page(Content);

impl Page {
    pub fn new() -> Self {
        Self(Content::new())
    }

    fn colour(&mut self, colour: Rgb) -> &mut Content {
        let [r, g, b] = colour.0.map(|channel| (f32::from(channel) / 0.255).round() / 1000.0);
        self.0.set_fill_rgb(r, g, b).set_stroke_rgb(r, g, b)
    }

    pub fn fill(&mut self, [x, y, width, height]: [f32; 4], colour: Rgb) {
        self.colour(colour).rect(x, PAGE[1] - y - height, width, height).fill_nonzero();
    }

    /// Writes text that stands on `y`. A letter that Latin-1 lacks becomes a question mark.
    pub fn text(&mut self, [x, y]: [f32; 2], (font, size): (&str, f32), colour: Rgb, text: &str) {
        // The fonts' encoding, Windows-1252, has the letters of Latin-1 at the same codes.
        let byte = |letter: char| u8::try_from(letter).unwrap_or(b'?');
        let content = self.colour(colour).begin_text().set_font(Name(font.as_bytes()), size);
        content
            .next_line(x, PAGE[1] - y)
            .show(Str(&Vec::from_iter(text.chars().map(byte))))
            .end_text();
    }

    /// Stretches the document's image over an area.
    pub fn image(&mut self, [x, y, width, height]: [f32; 4]) {
        self.0.save_state().transform([width, 0.0, 0.0, height, x, PAGE[1] - y - height]);
        self.0.x_object(IMAGE).restore_state();
    }

    /// Draws the tiles and outlines of a scene at a width, from its top left corner.
    #[cfg_attr(not(feature = "requests"), expect(dead_code))]
    pub fn scene(&mut self, [x, y]: [f32; 2], width: f32, scene: &Scene) {
        let scale = width / scene.width;
        for (frame, figures) in &scene.layers {
            let own = frame.post_scale(scale, -scale).post_translate(x, PAGE[1] - y);
            self.0.save_state().transform([own.sx, own.ky, own.kx, own.sy, own.tx, own.ty]);
            self.0.set_line_join(LineJoinStyle::RoundJoin);
            for figure in figures {
                match *figure {
                    // A stroke with round joins gives the round corners.
                    Figure::Tile { area: [x, y, width, height], radius: r, colour, .. } => {
                        let content = self.colour(colour).set_line_width(2.0 * r);
                        content
                            .rect(x + r, y + r, width - 2.0 * r, height - 2.0 * r)
                            .fill_nonzero_and_stroke();
                    }
                    Figure::Outline { ref points, line, colour, is_filled } => {
                        let content = self.colour(colour).set_line_width(line);
                        for (k, &[x, y]) in points.iter().enumerate() {
                            if k == 0 {
                                content.move_to(x, y)
                            } else {
                                content.line_to(x, y)
                            };
                        }
                        if is_filled {
                            content.close_fill_nonzero_and_stroke()
                        } else {
                            content.close_and_stroke()
                        };
                    }
                    Figure::Text { .. } | Figure::Bitmap { .. } => {}
                }
            }
            self.0.restore_state();
        }
    }
}

/// Pages that are filled from the top.
#[cfg(feature = "requests")]
pub(super) struct Flow {
    pub pages: Vec<Page>,
    y: f32,
}

#[cfg(feature = "requests")]
impl Flow {
    pub fn new() -> Self {
        Self { pages: vec![Page::new()], y: MARGIN }
    }

    /// The page with room for this height and then `more`, and the top of that room.
    pub fn take(&mut self, height: f32, more: f32) -> (&mut Page, f32) {
        if self.y + height + more > PAGE[1] - MARGIN {
            self.pages.push(Page::new());
            self.y = MARGIN;
        }
        self.y += height;
        let last = self.pages.len() - 1;
        (&mut self.pages[last], self.y - height)
    }
}

/// The bytes of a PDF with these pages, numbered, and the one image that they may show.
pub(crate) fn document(title: &str, pages: Vec<Page>, pixels: Option<&RgbImage>) -> Vec<u8> {
    let (mut pdf, count) = (Pdf::new(), pages.len() as i32);
    let [catalog, tree, info, image] = [1, 2, 3, 4].map(Ref::new);
    let (font, page) = (|k: usize| Ref::new(5 + k as i32), |k: i32| Ref::new(8 + 2 * k));
    let packed = |bytes: &[u8]| miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6);
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(title)).creator(TextStr("Cubewright"));
    pdf.pages(tree).kids((0..count).map(page)).count(count);
    for (k, (_, base)) in FONTS.into_iter().enumerate() {
        let (base, encoding) = (Name(base.as_bytes()), Name(b"WinAnsiEncoding"));
        pdf.type1_font(font(k)).base_font(base).encoding_predefined(encoding);
    }
    if let Some(pixels) = pixels {
        let data = packed(pixels);
        let mut image = pdf.image_xobject(image, &data);
        image.filter(Filter::FlateDecode);
        image.width(pixels.width() as i32).height(pixels.height() as i32).bits_per_component(8);
        image.color_space().device_rgb();
    }
    for (mut sheet, k) in pages.into_iter().zip(0..) {
        let footer = format!("Page {} of {count}", k + 1);
        sheet.text([MARGIN, PAGE[1] - 24.0], ("R", 8.0), GREY, &footer);
        let (mut entry, contents) = (pdf.page(page(k)), Ref::new(9 + 2 * k));
        entry.media_box(Rect::new(0.0, 0.0, PAGE[0], PAGE[1])).parent(tree).contents(contents);
        let mut resources = entry.resources();
        let fonts = FONTS.iter().enumerate().map(|(k, own)| (Name(own.0.as_bytes()), font(k)));
        resources.fonts().pairs(fonts);
        resources.x_objects().pairs(pixels.map(|_| (IMAGE, image)));
        resources.finish();
        entry.finish();
        pdf.stream(contents, &packed(&sheet.0.finish())).filter(Filter::FlateDecode);
    }
    pdf.finish()
}
