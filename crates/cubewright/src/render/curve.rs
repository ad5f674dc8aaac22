//! Line charts, one above another, over the same times.

use std::fmt::Write;

use super::chart::opening;
use super::xml::escaped;

/// In pixels: a chart's plot, and the room to its left and above it.
const PLOT: [f64; 2] = [560.0, 170.0];
const MARGIN: [f64; 2] = [64.0, 66.0];

/// About five round numbers, from at most `least` to at least `most`.
fn ticks(least: f64, most: f64) -> Vec<f64> {
    let rough = (most - least).max(most.abs() / 100.0).max(1e-3) / 5.0;
    let unit = 10f64.powf(rough.log10().floor());
    let step = unit * [1.0, 2.0, 5.0].into_iter().find(|own| own * unit >= rough).unwrap_or(10.0);
    let (first, last) = ((least / step).floor() as i64, (most / step).ceil() as i64);
    (first..=last.max(first + 1)).map(|k| (k as f64 * step * 1e6).round() / 1e6).collect()
}

/// An SVG document of some named series of `[seconds, value]`.
pub(crate) fn curves(title: &str, series: &[(String, Vec<[f64; 2]>)]) -> String {
    let all = || series.iter().flat_map(|own| &own.1);
    let times = ticks(0.0, all().fold(0.0, |most, point| point[0].max(most)));
    let (width, height) =
        (MARGIN[0] + PLOT[0] + 32.0, (MARGIN[1] + PLOT[1]) * series.len() as f64 + 52.0);
    let mut svg = opening([width, height], title, 26);
    let mut text = String::new();
    let mut label = |x: f64, y: f64, anchor: &str, words: &str| {
        let _ = writeln!(
            text,
            "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>",
            escaped(words)
        );
    };
    for (row, (name, points)) in series.iter().enumerate() {
        let top = MARGIN[1] + (MARGIN[1] + PLOT[1]) * row as f64;
        let values = || points.iter().map(|point| point[1]);
        let marks = ticks(values().reduce(f64::min).unwrap_or(0.0), values().fold(0.0, f64::max));
        let share =
            |value: f64, ticks: &[f64]| (value - ticks[0]) / (ticks[ticks.len() - 1] - ticks[0]);
        let x = |time| MARGIN[0] + PLOT[0] * share(time, &times);
        let y = |value| top + PLOT[1] * (1.0 - share(value, &marks));
        label(MARGIN[0], top - 12.0, "start", name);
        for &mark in &marks {
            let _ = writeln!(
                svg,
                "<path d=\"M{} {:.1}h{}\" stroke=\"#dde0e6\"/>",
                MARGIN[0],
                y(mark),
                PLOT[0]
            );
            label(MARGIN[0] - 8.0, y(mark) + 4.0, "end", &mark.to_string());
        }
        times
            .iter()
            .for_each(|&time| label(x(time), top + PLOT[1] + 18.0, "middle", &time.to_string()));
        let line = String::from_iter(
            points.iter().map(|&[time, value]| format!("{:.1},{:.1} ", x(time), y(value))),
        );
        let _ = writeln!(
            svg,
            "<polyline points=\"{line}\" fill=\"none\" stroke=\"#2f6fce\" stroke-width=\"2\"/>"
        );
        for &[time, value] in points {
            let _ = writeln!(
                svg,
                "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"3\" fill=\"#2f6fce\"/>",
                x(time),
                y(value)
            );
        }
    }
    label(MARGIN[0] + PLOT[0] / 2.0, height - 12.0, "middle", "seconds");
    svg + &text + "</svg>\n"
}
