//! Writes a scene as SVG.

use std::fmt::{Display, Write};

use base64::Engine;
use image::ExtendedColorType;

use super::font::CAPITAL;
use super::raster::encode_png;
use super::scene::{Area, Scene, Shape};
use crate::error::Result;
use crate::render::xml::escaped;

/// The file's units to one of the scene's. Browsers lay out text badly at sizes below 1.
const UNIT: f32 = 100.0;

fn number(value: f32) -> f32 {
    (value * UNIT * 10.0).round() / 10.0
}

fn area([x, y, width, height]: Area, opacity: f32) -> impl Display {
    std::fmt::from_fn(move |f| {
        let [x, y, width, height] = [x, y, width, height].map(number);
        write!(f, r#"x="{x}" y="{y}" width="{width}" height="{height}""#)?;
        if opacity < 1.0 { write!(f, r#" opacity="{opacity}""#) } else { Ok(()) }
    })
}

pub(super) fn write(scene: &Scene) -> Result<String> {
    let ([width, height], [right, bottom]) =
        (scene.pixels(), [scene.width, scene.height].map(number));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {right} {bottom}\" \
         font-family=\"'DejaVu Sans', Verdana, sans-serif\" font-weight=\"bold\" \
         stroke-linejoin=\"round\">\n"
    );
    for (frame, shapes) in &scene.layers {
        let [a, b, c, d] =
            [frame.sx, frame.ky, frame.kx, frame.sy].map(|k| (k * 1e5).round() / 1e5);
        svg += &format!(
            "<g transform=\"matrix({a} {b} {c} {d} {} {})\">\n",
            number(frame.tx),
            number(frame.ty)
        );
        for shape in shapes {
            // Writing to a string cannot fail.
            let _ = match shape {
                &Shape::Tile { area: place, radius, colour, opacity } => {
                    writeln!(
                        svg,
                        r#"<rect {} rx="{}" fill="{colour}"/>"#,
                        area(place, opacity),
                        number(radius)
                    )
                }
                Shape::Text { centre, em, quarters, text, colour } => {
                    let ([x, y], base) =
                        (centre.map(number), number(centre[1] + em * CAPITAL / 2.0));
                    let turn = match 90 * u32::from(*quarters) {
                        0 => String::new(),
                        degrees => format!(r#" transform="rotate({degrees} {x} {y})""#),
                    };
                    let (em, text) = (number(*em), escaped(text));
                    writeln!(
                        svg,
                        r#"<text x="{x}" y="{base}" font-size="{em}" text-anchor="middle" fill="{colour}"{turn}>{text}</text>"#
                    )
                }
                Shape::Bitmap { area: place, pixels, is_smooth, opacity } => {
                    let png =
                        encode_png(pixels, pixels.dimensions().into(), ExtendedColorType::Rgb8)?;
                    let style = if *is_smooth {
                        ""
                    } else {
                        r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#
                    };
                    let (place, data) =
                        (area(*place, *opacity), base64::prelude::BASE64_STANDARD.encode(png));
                    writeln!(
                        svg,
                        r#"<image {place} preserveAspectRatio="none"{style} href="data:image/png;base64,{data}"/>"#
                    )
                }
                Shape::Outline { points, line, colour, is_filled } => {
                    let points: Vec<String> = points
                        .iter()
                        .map(|&[x, y]| format!("{},{}", number(x), number(y)))
                        .collect();
                    let (points, line) = (points.join(" "), number(*line));
                    let fill = if *is_filled { colour.to_string() } else { "none".into() };
                    writeln!(
                        svg,
                        r#"<polygon points="{points}" fill="{fill}" stroke="{colour}" stroke-width="{line}"/>"#
                    )
                }
            };
        }
        svg += "</g>\n";
    }
    Ok(svg + "</svg>\n")
}
