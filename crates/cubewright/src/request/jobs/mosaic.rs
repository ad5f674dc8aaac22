//! `mosaic`.

use super::database::mean_and_longest;
use super::painting::{ImageOptions, ShowOptions};
use super::prelude::*;
use crate::picture::Tile;
use crate::request::values::ImageFile;

/// Plan a wall of cubes that shows an image
///
/// From size 4, each cube's moves are shortened for 30ms unless `time` says otherwise.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default, extend("x-lists" = true))]
pub(crate) struct PlanMosaic {
    /// A PNG, JPEG, WebP or GIF
    image: Option<ImageFile>,
    /// How many cubes wide and high the wall is, such as 20x30; a width alone keeps the image's
    /// shape [default: 20]
    cubes: Option<String>,
    #[serde(flatten)]
    mapping: ImageOptions,
    #[serde(flatten)]
    show: ShowOptions,
    /// What to give: the cubes with their faces and moves, a printable plan, or a preview
    #[schemars(extend("items" = { "type": "string", "enum": ["json", "csv", "pdf", "svg", "png", "gif"] }))]
    format: Vec<String>,
}

impl Record for Tile {}

impl Job for PlanMosaic {
    type Answer = Tile;

    fn run(&self, call: &Call, out: Out<Tile>) -> Result<()> {
        let Some(image) = &self.image else { refuse!(Usage, "give an image") };
        let started = Stopwatch::start();
        let image = self.mapping.prepared(call, image.decoded(call.cancel())?)?;
        let sides = self.cubes.as_deref().unwrap_or("20").split(['x', 'X', '×']);
        let (columns, rows) = match Vec::from_iter(sides.map(|k| k.trim().parse::<u32>()))[..] {
            [Ok(wide @ 1..)] => (wide as usize, image.height_for(wide as usize)),
            [Ok(wide @ 1..), Ok(high @ 1..)] => (wide as usize, high as usize),
            _ => refuse!(Usage, "`cubes` is a width and a height from 1, such as 20x30"),
        };
        let mosaic = self.mapping.painter(call, &self.show.look)?.mosaic(&image, columns, rows)?;
        let formats = self.format.iter().map(String::as_str);
        let formats = formats.chain(self.format.is_empty().then_some("json"));
        let (previews, plans): (Vec<_>, Vec<_>) =
            formats.partition(|format| ["svg", "png", "gif"].contains(format));
        for format in previews {
            call.file(format, mosaic.preview(format.parse()?, self.show.look.width)?)?;
        }
        if plans.is_empty() {
            return Ok(());
        }

        let (plan, notation) = (self.show.solver(call)?.plan(&mosaic)?, call.notation());
        for format in plans {
            match format {
                "pdf" => call.file(format, plan.to_pdf(notation))?,
                "csv" => call.file(format, plan.to_csv(notation)?)?,
                _ => plan.tiles(notation).try_for_each(|tile| out.answer(tile))?,
            }
        }
        let (tiles, differing) = (Vec::from_iter(plan.tiles(notation)), mosaic.differing());
        let lengths = mean_and_longest(tiles.iter().map(|tile| tile.length), tiles[0].metric, 2);
        let changed = match differing {
            0 => String::new(),
            count => format!("; {count} of the stickers had to differ"),
        };
        let facts = json!({ "columns": columns, "rows": rows, "differing": differing });
        let (wall, time) = (format!("{columns}x{rows} cubes"), started.elapsed());
        call.sum_up_with(format!("{wall}, {lengths}{changed}; in {time:.2?}"), facts, ())
    }
}
