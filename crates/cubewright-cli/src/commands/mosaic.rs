use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use cubewright::draw::Format;

use super::Context;
use super::painting::{self, Look, Mapping};
use crate::output;
use crate::status::{Outcome, Status, usage};

/// Plan a wall of cubes that shows an image
///
/// The name of --output says what it gets: .pdf a printable plan, .csv or .json the cubes with
/// their faces and moves, and .svg, .png or .gif a preview. Standard output gets CSV.
#[derive(Args)]
#[command(after_help = "Examples:
  cubewright mosaic portrait.jpg --cubes 20x30 --tones --dither -o plan.pdf --preview wall.png
  cubewright mosaic logo.png --cubes 8x8 --json")]
pub struct Mosaic {
    /// A PNG, JPEG or GIF
    image: PathBuf,

    /// How many cubes wide and high the wall is; a width alone keeps the image's shape
    #[arg(long, value_name = "WIDExHIGH", default_value = "20", value_parser = wall)]
    cubes: (usize, Option<usize>),

    /// Also write a picture of the wall: .svg, .png or .gif
    #[arg(long, value_name = "FILE")]
    preview: Option<PathBuf>,

    #[command(flatten)]
    mapping: Mapping,

    #[command(flatten)]
    look: Look,

    /// From size 4, how long to shorten each cube's moves [default: 30ms]
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
}

fn wall(text: &str) -> Result<(usize, Option<usize>), String> {
    let numbers: Result<Vec<u32>, _> =
        text.split(['x', 'X', '×']).map(|part| part.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[wide @ (1..)]) => Ok((wide as usize, None)),
        Ok(&[wide @ (1..), high @ (1..)]) => Ok((wide as usize, Some(high as usize))),
        _ => Err("give a width and a height in cubes, such as 20x30".into()),
    }
}

impl Mosaic {
    pub fn run(self, context: &Context) -> Outcome {
        let (options, started) = (&context.options, Instant::now());
        let (path, kind) =
            (options.output.as_deref(), painting::extension(options.output.as_deref()));
        let is_preview = painting::picture_format(context).is_some();
        if !is_preview
            && !matches!(kind.as_deref(), None | Some("pdf" | "csv" | "json" | "jsonl" | "txt"))
        {
            return Err(usage("name the output .pdf, .csv, .json, .svg, .png or .gif").into());
        }
        let image = painting::read_image(&self.image)?;
        let (wide, high) = self.cubes;
        let high = high.unwrap_or_else(|| image.height_for(wide));
        let mosaic = self
            .mapping
            .painter(self.look.palette(context)?, options.size)
            .mosaic(&image, wide, high)?;
        for preview in self.preview.as_deref().into_iter().chain(path.filter(|_| is_preview)) {
            let format: Format = painting::extension(Some(preview)).unwrap_or_default().parse()?;
            output::save(Some(preview), &mosaic.preview(format, self.look.width)?)?;
        }
        if is_preview {
            return Ok(Status::Done);
        }

        let (plan, notation) =
            (painting::solver(context, self.time).plan(&mosaic)?, options.notation_out());
        let bytes = match kind.as_deref() {
            Some("pdf") => plan.to_pdf(notation),
            kind if matches!(kind, Some("json" | "jsonl"))
                || (options.json && kind != Some("csv")) =>
            {
                plan.tiles(notation)
                    .flat_map(|tile| (output::json(&tile) + "\n").into_bytes())
                    .collect()
            }
            _ => plan.to_csv(notation)?,
        };
        context.console.clear();
        output::save(path, &bytes)?;
        let tiles: Vec<_> = plan.tiles(notation).collect();
        let lengths = || tiles.iter().map(|tile| tile.length);
        let (mean, longest) =
            (lengths().sum::<usize>() as f64 / tiles.len() as f64, lengths().max().unwrap_or(0));
        let differing = match mosaic.differing() {
            0 => String::new(),
            count => format!("; {count} of the stickers had to differ"),
        };
        context.console.notice(format_args!(
            "{wide}x{high} cubes, mean {mean:.2} {}, longest {longest}{differing}; in {:.2?}",
            tiles[0].metric,
            started.elapsed()
        ));
        Ok(Status::Done)
    }
}
