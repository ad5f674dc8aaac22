//! Bar charts of counts.

use std::fmt::{Display, Write};

use super::xml::escaped;

/// Labelled counts as horizontal bars, for a terminal or as SVG.
///
/// ```
/// use cubewright::draw::BarChart;
///
/// let chart = BarChart::new("States by distance").bars([(0, 1), (1, 4)]);
/// assert_eq!(chart.to_text(14), "States by distance\n0  1  ██\n1  4  ████████");
/// assert!(chart.to_svg().starts_with("<svg"));
/// ```
#[derive(Clone, Debug)]
pub struct BarChart {
    title: String,
    bars: Vec<(String, u64)>,
}

impl BarChart {
    /// A chart with no bars yet. An empty title takes no room.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), bars: Vec::new() }
    }

    /// Adds a bar for each label and count.
    pub fn bars(mut self, bars: impl IntoIterator<Item = (impl Display, u64)>) -> Self {
        self.bars.extend(bars.into_iter().map(|(label, count)| (label.to_string(), count)));
        self
    }

    /// Each bar's label, its count in groups of three digits, and its share of the longest bar.
    fn rows(&self) -> Vec<(&str, String, f64)> {
        let longest = self.bars.iter().map(|bar| bar.1).max().unwrap_or(0).max(1) as f64;
        let rows = self.bars.iter();
        rows.map(|(label, count)| (&label[..], grouped(*count), *count as f64 / longest)).collect()
    }

    /// The chart in lines of about this many columns, with no line end after the last.
    pub fn to_text(&self, columns: usize) -> String {
        let rows = self.rows();
        let [labels, counts] = widths(&rows);
        let room = columns.saturating_sub(labels + counts + 4).clamp(8, 200);
        let bars = rows.iter().map(|(label, count, share)| {
            let eighths = (share * (8 * room) as f64).ceil() as usize;
            let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
            let bar = "█".repeat(eighths / 8);
            format!("{label:>labels$}  {count:>counts$}  {bar}{tip}").trim_end().to_string()
        });
        let heading = Some(self.title.clone()).filter(|heading| !heading.is_empty());
        heading.into_iter().chain(bars).collect::<Vec<_>>().join("\n")
    }

    /// The chart as an SVG document.
    pub fn to_svg(&self) -> String {
        // In pixels: from one bar to the next, the width of a letter, and the longest bar.
        const STEP: usize = 22;
        const LETTER: usize = 8;
        const ROOM: usize = 440;
        let (rows, heading) = (self.rows(), self.title.as_str());
        let [labels, counts] = widths(&rows);
        let (left, top) = (24 + LETTER * labels, if heading.is_empty() { 16 } else { 48 });
        let width = (left + ROOM + 22 + LETTER * counts).max(32 + 9 * heading.chars().count());
        let height = top + STEP * rows.len() + 12;
        let mut svg = opening([width as f64, height as f64], heading, 30);
        for (row, (label, count, share)) in rows.iter().enumerate() {
            let (y, length) = (top + STEP * row, (share * ROOM as f64).ceil() as usize);
            let _ = writeln!(
                svg,
                "<text x=\"{}\" y=\"{base}\" text-anchor=\"end\">{}</text>\
                 <rect x=\"{left}\" y=\"{y}\" width=\"{length}\" height=\"17\" fill=\"#2f6fce\"/>\
                 <text x=\"{}\" y=\"{base}\" fill=\"#555b66\">{count}</text>",
                left - 8,
                escaped(label),
                left + length + 6,
                base = y + 13,
            );
        }
        svg + "</svg>\n"
    }
}

/// The start of a chart's SVG: a white ground, and a title that stands on `baseline`.
pub(super) fn opening([width, height]: [f64; 2], title: &str, baseline: usize) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"13\" fill=\"#16181d\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
         <text x=\"16\" y=\"{baseline}\" font-size=\"15\" font-weight=\"bold\">{}</text>\n",
        escaped(title)
    )
}

/// The most characters in a label, and in a count.
fn widths(rows: &[(&str, String, f64)]) -> [usize; 2] {
    let labels = rows.iter().map(|row| row.0.chars().count()).max();
    [labels, rows.iter().map(|row| row.1.len()).max()].map(Option::unwrap_or_default)
}

/// A number with commas between groups of three digits.
fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
