//! Draws length against size and against time.

use std::error::Error;
use std::path::Path;

use cubewright::Metric;
use plotters::prelude::*;

use crate::measure::Ours;

type Series = (String, Vec<(f64, f64)>);

pub fn draw(ours: &Ours, folder: &Path) -> Result<(), Box<dyn Error>> {
    let per_sticker = |n: usize, metric, count, options: &str| {
        let (length, wall) = ours.random(n, metric, count, options);
        println!("size {n} {options}: {length} {metric} in {wall:.2} s");
        length / (6 * n * n) as f64
    };
    let sizes = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512, 1024, 2048, 4096];
    let by_size = sizes.map(|n| (n as f64, per_sticker(n, Metric::Sstm, 1, ""))).to_vec();
    let series = [("default budget".to_owned(), by_size)];
    chart(
        &folder.join("length-by-size.svg"),
        "size",
        4.0..4096.0,
        "moves a sticker (sstm)",
        &series,
    )?;

    let series = [(6, 2), (10, 1), (19, 1), (33, 1)].map(|(n, count)| {
        let point = |ms: u32| {
            (f64::from(ms) / 1e3, per_sticker(n, Metric::Ssqtm, count, &format!("--time {ms}ms")))
        };
        (format!("size {n}"), [100, 300, 1000, 3000, 10_000].map(point).to_vec())
    });
    chart(
        &folder.join("length-by-time.svg"),
        "seconds",
        0.1..10.0,
        "moves a sticker (ssqtm)",
        &series,
    )
}

fn chart(
    path: &Path,
    x: &str,
    range: std::ops::Range<f64>,
    y: &str,
    series: &[Series],
) -> Result<(), Box<dyn Error>> {
    /// Colours that colour-blind readers can tell apart.
    const COLOURS: [RGBColor; 4] = [
        RGBColor(0, 114, 178),
        RGBColor(230, 159, 0),
        RGBColor(0, 158, 115),
        RGBColor(204, 121, 167),
    ];
    let font = ("sans-serif", 17);
    let top = series.iter().flat_map(|(_, points)| points).fold(0.0, |top, point| point.1.max(top));
    let area = SVGBackend::new(path, (680, 380)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(55)
        .build_cartesian_2d(range.log_scale(), 0.0..1.1 * top)?;
    (chart.configure_mesh().x_desc(x).y_desc(y).label_style(font).max_light_lines(0))
        .x_label_formatter(&|value| value.to_string())
        .draw()?;
    for ((name, points), colour) in series.iter().zip(COLOURS) {
        let style = colour.stroke_width(2);
        (chart
            .draw_series(LineSeries::new(points.iter().copied(), style).point_size(3))?
            .label(name))
        .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    chart
        .configure_series_labels()
        .label_font(font)
        .position(SeriesLabelPosition::LowerLeft)
        .background_style(WHITE)
        .draw()?;
    Ok(area.present()?)
}
