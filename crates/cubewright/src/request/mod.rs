//! Every job as a request in JSON and a stream of responses: what the command, the HTTP server and
//! the packages for other languages are built on.
//!
//! A request holds text and bytes, and never a path. Its [`Route`] has the schemas of its keys and
//! of its answers, from which a front end makes its flags, its keywords or its documents.
//!
//! ```
//! use cubewright::Solver;
//! use cubewright::request::{Context, Reply, Route};
//!
//! let keys = serde_json::from_str(r#"{"alg": "R U"}"#).unwrap();
//! let request = Route::named("alg invert").unwrap().request(keys)?;
//! let Reply::Json(json) = request.reply(&Context::new(Solver::new()))? else { panic!() };
//! assert_eq!(json, r#"{"size":3,"algorithm":"U' R'","length":2,"metric":"htm"}"#);
//! # Ok::<(), cubewright::Error>(())
//! ```

mod batch;
mod call;
mod events;
mod given;
mod jobs;
mod keys;
mod memory;
mod reply;
mod response;
mod route;
mod typescript;
mod values;

pub use call::{Context, Entries};
pub use events::events;
pub use given::Given;
pub use keys::keys_of;
pub use memory::MemoryBudget;
pub use reply::Reply;
pub use response::{Answer, Response, Score, respelled};
pub use route::{Request, Route};
pub use typescript::typescript;

use jobs::*;
use serde_json::{Map, Value};

use crate::error::{Result, refuse};

/// A new job needs only its line here to reach the HTTP API and its documents.
static ROUTES: [Route; 45] = [
    Route::of::<solve::Solve>("solve"),
    Route::of::<scan::ScanCube>("scan"),
    Route::of::<scramble::Scramble>("scramble"),
    Route::of::<apply::Apply>("apply"),
    Route::of::<alg::On<alg::Expand>>("alg expand"),
    Route::of::<alg::On<alg::Simplify>>("alg simplify"),
    Route::of::<alg::On<alg::Invert>>("alg invert"),
    Route::of::<alg::On<alg::Mirror>>("alg mirror"),
    Route::of::<alg::On<alg::Rotate>>("alg rotate"),
    Route::of::<alg::On<alg::Power>>("alg power"),
    Route::of::<alg::On<alg::Carry>>("alg move"),
    Route::of::<alg::On<alg::AsCommutator>>("alg commutator"),
    Route::of::<alg::On<info::Describe>>("alg info"),
    Route::of::<alg::On<alg::Sources>>("alg stickers"),
    Route::of::<alg::On<words::InWords>>("alg words"),
    Route::of::<alg::On<effort::RateEffort>>("alg effort"),
    Route::of::<algs::ListAlgorithms>("algs"),
    Route::of::<analyse::Analyse>("analyse"),
    Route::of::<fewest::FindFewest>("fmc"),
    Route::of::<fewest::Insert>("insert"),
    Route::of::<memo::Memorise>("memo"),
    Route::of::<orbits::ListOrbits>("orbits"),
    Route::of::<cycle::MakeCycle>("cycle"),
    Route::of::<database::ListDatabase>("database"),
    Route::of::<find::Find>("find"),
    Route::of::<search::ListSolutions>("search"),
    Route::of::<zone::Count>("zone table"),
    Route::of::<distance::MeasureDistance>("zone distance"),
    Route::of::<explore::Explore>("zone explore"),
    Route::of::<zone::ExportZone>("zone export"),
    Route::of::<zone::Attitudes>("zone attitudes"),
    Route::of::<zone::AskModel>("zone model"),
    Route::of::<zone::ListPresets>("zone list"),
    Route::of::<render::Render>("render"),
    Route::of::<picture::ShowPicture>("picture"),
    Route::of::<pattern::MakePattern>("pattern"),
    Route::of::<mosaic::PlanMosaic>("mosaic"),
    Route::of::<stats::Measure>("stats"),
    Route::of::<santa::Santa>("santa"),
    Route::of::<learn::Learn>("learn"),
    Route::of::<devices::ListDevices>("devices"),
    Route::of::<net::Unfold>("net"),
    Route::of::<scan::FindFace>("face"),
    Route::of::<scan::Complete>("complete"),
    Route::of::<solve::Prepare>("prepare"),
];

impl Route {
    /// Every route.
    pub fn all() -> &'static [Self] {
        &ROUTES
    }

    /// The route of this name, such as `solve` or `alg info`.
    pub fn named(name: &str) -> Option<&'static Self> {
        ROUTES.iter().find(|route| route.name() == name)
    }

    /// The route at a path of the HTTP API, such as `alg/info`. For a group such as `alg`, the second
    /// word is taken out of the keys, where it is the `action`.
    pub fn at(path: &str, keys: &mut Map<String, Value>) -> Result<&'static Self> {
        let name = path.replace('/', " ");
        let acted = || Self::named(&format!("{name} {}", keys.shift_remove("action")?.as_str()?));
        if let Some(route) = Self::named(&name).or_else(acted) {
            return Ok(route);
        }
        let action = |route: &Self| route.name().strip_prefix(&name)?.strip_prefix(' ');
        let actions = Vec::from_iter(ROUTES.iter().filter_map(action));
        if actions.is_empty() {
            let paths = ROUTES.each_ref().map(|route| route.name().replace(' ', "/"));
            refuse!(Usage, "there is no route \"{path:.40}\": there are {}", paths.join(", "));
        }
        refuse!(Usage, "{name} needs an action: {}", actions.join(", "))
    }
}
