//! `scan`; and for a page that takes a cube in, `face` and `complete`.

use super::prelude::*;
use super::words::holding;
use crate::notation::Reader;
use crate::request::values::ImageFile;
use crate::robots::Robot;
use crate::scan::{self, Readings, Shot};

/// Read a cube of size 2 to 7 from six photographs, or from a robot's colour readings
///
/// The answer is a state to solve. Faces that are upright as on the net, and in URFDLB order, are
/// read so if that is legal; otherwise their order and rotations are worked out.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(crate) struct ScanCube {
    /// A PNG, JPEG, WebP or GIF of each face: up, right, front, down, left and back
    photos: Vec<ImageFile>,
    /// The red, green and blue of each sticker: a JSON list of them, an object keyed by sticker
    /// number from 1, or text with triples or #rrggbb
    #[schemars(extend("x-not-with" = ["photos"]))]
    rgb: Option<TextFile>,
    /// The readings are in the order in which this robot sees them, and the state is as it then holds
    /// the cube: mindcuber, cubotino, grippers, or a robot's .toml file
    #[schemars(extend("x-not-with" = ["faces"]))]
    robot: Option<Source>,
    /// Spell the state in the cube's own colours, so that a solution in words can name them
    colours: bool,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Scan")]
pub(crate) struct Scanned {
    size: Size,
    /// Its 6·N² letters
    state: String,
    /// The same in its own colours: W, R, G, Y, O and B, or K for black and P for purple
    colours: String,
    /// The stickers to check, as positions in the state from 0
    doubtful: Vec<usize>,
}

prints_as!(Scanned, |own| own.state);

/// The size that was given, if it can be scanned.
fn wanted_size(call: &Call) -> Result<Option<Size>> {
    call.size.map(|size| scan::admit(size).map(|()| size)).transpose()
}

impl ScanCube {
    /// The readings as they were given, and the name of each face for a message.
    fn readings(&self, call: &Call) -> Result<(Readings, Vec<String>)> {
        let (wanted, photos) = (wanted_size(call)?, &self.photos);
        if let Some(file) = &self.rgb {
            return Ok((file.read(scan::parse)?, (1..=6).map(|k| format!("face {k}")).collect()));
        }
        if photos.len() != 6 {
            refuse!(
                Usage,
                "give six photographs, one of each face, not {}; or give `rgb`",
                photos.len()
            );
        }
        let name = |k: usize| match photos[k].name() {
            Some(name) => format!("photograph {} ({name})", k + 1),
            None => format!("photograph {}", k + 1),
        };
        let shot = |k: usize| {
            Ok(Shot::of(&call.check().and_then(|()| photos[k].decoded(call.cancel()))?.0))
        };
        let shots = call.context.solver.resources.work.map(6, shot);
        let (shots, names) =
            (shots.into_iter().collect::<Result<Vec<_>>>()?, Vec::from_iter((0..6).map(name)));
        let (size, faces) = scan::faces(&shots, &names, wanted)?;
        let stickers = faces.into_iter().flat_map(|face| face.readings.clone()).collect();
        Ok((Readings { size, stickers, order: None }, names))
    }
}

impl Job for ScanCube {
    type Answer = Scanned;

    fn run(&self, call: &Call, out: Out<Scanned>) -> Result<()> {
        let (Readings { size, stickers, order }, names) = self.readings(call)?;
        call.size.unwrap_or(size).expect(size, "the file of readings")?;
        call.admit(size)?;
        let (stickers, names) = match &self.robot {
            Some(source) => {
                if order.is_some() {
                    refuse!(
                        Usage,
                        "the readings name their faces, so they are not in a robot's order"
                    );
                }
                let robot = source.read(str::parse, Robot::from_toml)?;
                let sources = robot.readings(size, self.rgb.is_none())?;
                let faces =
                    sources.iter().step_by(size.area()).map(|k| names[k / size.area()].clone());
                (sources.iter().map(|&k| stickers[k]).collect(), faces.collect())
            }
            None => {
                let order = order.or(call.faces).unwrap_or_default();
                (order.arrange(stickers), order.arrange(names))
            }
        };
        let scan = scan::read(size, &stickers, &names)?;
        if scan.is_rearranged && self.robot.is_some() {
            refuse!(
                State,
                "the readings make a cube, but not in the order in which this robot sees them"
            );
        }
        // The reader names the faces, and says what is wrong with a cube that breaks a law.
        let cube = Reader::new()
            .size(size)
            .state(&scan.colours)
            .map_err(|error| error.within("as scanned, "))?;
        call.note(None, cube.notices())?;
        if scan.is_rearranged {
            let held = holding(call, &cube);
            let why = "the faces came in another order or rotation";
            call.note(None, &[format!("{why}: hold the cube with {held}")])?;
        }
        if !scan.doubtful.is_empty() {
            call.note(None, &[scan.doubts(size)])?;
        }
        let state = if self.colours { scan.colours.clone() } else { cube.state().to_string() };
        out.answer(Scanned { size, state, colours: scan.colours, doubtful: scan.doubtful })
    }
}

/// Find the face of a cube in one photograph, and read its stickers for a scan
#[derive(Deserialize, JsonSchema)]
pub(crate) struct FindFace {
    /// A PNG, JPEG, WebP or GIF
    photo: Option<ImageFile>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SeenFace")]
pub(crate) struct Seen {
    size: Size,
    /// Clockwise from the top left, as shares of the photograph's width and height
    corners: [[f32; 2]; 4],
    /// Each sticker's red, green and blue, row by row
    rgb: Vec<[u8; 3]>,
}

impl Record for Seen {}

impl Job for FindFace {
    type Answer = Seen;

    fn run(&self, call: &Call, out: Out<Seen>) -> Result<()> {
        let Some(photo) = &self.photo else { refuse!(Usage, "give a `photo`") };
        let (wanted, shots) = (wanted_size(call)?, [Shot::of(&photo.decoded(call.cancel())?.0)]);
        let (size, faces) = scan::faces(&shots, &["the photograph".into()], wanted)?;
        let rgb = faces[0].readings.iter().map(|own| own.map(|own| own.round() as u8)).collect();
        out.answer(Seen { size, corners: faces[0].corners, rgb })
    }
}

/// Fill in the stickers of a partly painted cube that its laws leave no choice about
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Complete {
    /// A letter of WRGYOB, or ? for a blank, for each sticker in URFDLB order
    painted: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Completed {
    size: Size,
    /// Unchanged if no cube fits, or above size 7
    colours: String,
}

prints_as!(Completed, |own| own.colours);

impl Job for Complete {
    type Answer = Completed;

    fn run(&self, call: &Call, out: Out<Completed>) -> Result<()> {
        let Some(painted) = &self.painted else { refuse!(Usage, "give the `painted` stickers") };
        let (size, colours) = scan::completed(painted, call.scheme())?;
        call.admit(size)?;
        out.answer(Completed { size, colours })
    }
}
