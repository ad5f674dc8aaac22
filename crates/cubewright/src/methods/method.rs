use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use super::beam::{MethodBeam, StagedSolve};
use super::cases::Case;
use super::colours::{Colours, WHITE, named};
use super::explain::Explainer;
use super::graph::StageGraph;
use super::held::HeldCube;
use super::layers::model;
use super::recipe::{Recipe, Shape};
use super::reduce::{Reducer, Reduction, face_colours};
use super::start::{Bottom, Start};
use super::{Stage, sheet};
use crate::cube::{Alg, Face, Metric, Size, push_merged};
use crate::engines::Effort;
use crate::error::{Error, Result, refuse};
use crate::hands::Hands;
use crate::notation::{ColourScheme, Cube, choose};
use crate::platform::Stopwatch;
use crate::work::{Progress, Work};

/// The breadth of a method that names none.
const BREADTH: u8 = 4;
/// How many times wider it is for effort, which must choose among ways that are not the shortest.
const EASING: usize = 16;
/// The widest beam, which takes about 100 MB.
const WIDEST: usize = 1 << 16;
/// The first round gives the default answer, in milliseconds unless a stage is very hard. Neither
/// the time nor a cancel stops it sooner than this.
const FIRST_ROUND: Duration = Duration::from_millis(500);

static BUILT_IN: LazyLock<[Method; 7]> = LazyLock::new(|| {
    let files = [
        include_str!("recipes/beginner.toml"),
        include_str!("recipes/keyhole.toml"),
        include_str!("recipes/cfop.toml"),
        include_str!("recipes/roux.toml"),
        include_str!("recipes/zz.toml"),
        include_str!("recipes/ortega.toml"),
        include_str!("recipes/reduction.toml"),
    ];
    files.map(|text| Method::of(Recipe::parse(text).expect("the recipes are valid")))
});

/// Which colour goes on the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cross {
    /// White, unless the solve has been begun on another.
    Usual,
    Any,
    /// Whichever is there.
    Bottom,
    /// By its name and its letter.
    Colour((&'static str, char)),
}

/// A way for a person to solve a cube, in [`Stage`]s. It is cheap to clone.
///
/// ```
/// use cubewright::style::Method;
/// use cubewright::Solver;
///
/// let solver = Solver::new().method("cfop".parse::<Method>()?.cross("yellow")?);
/// let solution = solver.solve(&"R U2 R' U' R U' R'".parse()?)?;
/// let stage = &solution.stages()[0];
/// assert_eq!((stage.name(), stage.case()), ("OLL", Some("OLL 27")));
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone)]
pub struct Method {
    data: Arc<MethodData>,
    cross: Cross,
    scheme: ColourScheme,
    /// Whose effort ranks its solves, in place of their length.
    pub(crate) hands: Option<Arc<Hands>>,
}

/// A recipe and a sheet, with what is made from them once it has been needed.
struct MethodData {
    recipe: Recipe,
    sheet: Vec<Case>,
    /// One for each [`Shape`].
    graphs: [OnceLock<Result<StageGraph>>; 3],
    reduction: OnceLock<Result<Reduction>>,
}

impl MethodData {
    fn new(recipe: Recipe, sheet: Vec<Case>) -> Arc<Self> {
        Arc::new(Self { recipe, sheet, graphs: Default::default(), reduction: OnceLock::new() })
    }
}

impl Method {
    fn of(recipe: Recipe) -> Self {
        let data = MethodData::new(recipe, Vec::new());
        Self { data, cross: Cross::Usual, scheme: ColourScheme::STANDARD, hands: None }
    }

    /// The named methods that solve the 3×3×3: `beginner`, `keyhole`, `cfop`, `roux` and `zz`.
    ///
    /// Two more are parsed by name: `ortega`, for the 2×2×2, and `reduction`, from the 4×4×4 up.
    /// `beginner` also takes those sizes.
    pub fn all() -> impl Iterator<Item = Self> {
        BUILT_IN.iter().filter(|method| method.data.recipe.sizes().contains(&3)).cloned()
    }

    /// Reads a method file.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::of(Recipe::parse(text)?).checked()
    }

    /// Refuses a recipe that is wrong for any of its sizes, of which the first four have every shape.
    fn checked(self) -> Result<Self> {
        for size in self.data.recipe.sizes().take(4) {
            self.stage_names(model(size))?;
        }
        Ok(self)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.data.recipe.name
    }

    /// One sentence on how it works.
    pub fn about(&self) -> &str {
        &self.data.recipe.about
    }

    /// Starts on this colour, such as `white`; on the `bottom` one; or on `any`, whichever is best.
    ///
    /// The default is white, unless more stages are solved already on another colour.
    pub fn cross(self, colour: &str) -> Result<Self> {
        let colours = named().map(|colour| (colour.0, Cross::Colour(colour)));
        let all = Vec::from_iter(colours.chain([("bottom", Cross::Bottom), ("any", Cross::Any)]));
        Ok(Self { cross: choose("cross", colour, &all)?, ..self })
    }

    /// The colours of a cube that is given as a scramble, or in the letters URFDLB.
    pub fn scheme(self, scheme: ColourScheme) -> Self {
        Self { scheme, ..self }
    }

    /// Uses the algorithms of a sheet, in text or CSV, for the cases of F2L, OLL and PLL that they
    /// solve. Each is recognised by what it does, and an error names the lines that are wrong.
    pub fn sheet(self, text: &str) -> Result<Self> {
        self.noted_sheet(text).map(|(method, _)| method)
    }

    /// The same, with sentences on what was passed over.
    pub(crate) fn noted_sheet(self, text: &str) -> Result<(Self, Vec<String>)> {
        let recipe = self.data.recipe.clone();
        if recipe.stages.iter().all(|stage| stage.cases.is_none()) {
            refuse!(Usage, "the {} method has no cases to take from a sheet", recipe.name);
        }
        let (cases, notices) = sheet::read(text)?;
        let sheet = [self.data.sheet.clone(), cases].concat();
        Ok((Self { data: MethodData::new(recipe, sheet), ..self }.checked()?, notices))
    }

    /// The stages of the 3×3×3 on a size, or a refusal that names the sizes that it takes.
    fn graph(&self, size: Size) -> Result<&StageGraph> {
        let (MethodData { recipe, sheet, graphs, .. }, shape) = (&*self.data, Shape::of(size));
        if !recipe.sizes().contains(&size.get()) {
            let sizes = match recipe.sizes().into_inner() {
                (only, largest) if only == largest => format!("the {}", model(only)),
                (smallest, largest) => format!("sizes {smallest} to {largest}"),
            };
            refuse!(Usage, "the {} method is for {sizes}, and this is a {size}", recipe.name);
        }
        let new = || StageGraph::new(recipe.specs(sheet, shape)?, shape);
        graphs[shape as usize].get_or_init(new).as_ref().map_err(Error::clone)
    }

    /// The stages that come before those, on a big cube.
    fn reduction(&self, size: Size) -> Result<Option<&Reduction>> {
        let reduction = || self.data.reduction.get_or_init(|| self.data.recipe.reduction());
        (size > Size::THREE).then(|| reduction().as_ref().map_err(Error::clone)).transpose()
    }

    /// The name of each `part` that the stages of a solve can have, in order.
    pub(crate) fn stage_names(&self, size: Size) -> Result<Vec<&str>> {
        let last = self.graph(size)?.names.iter().map(String::as_str);
        Ok(self.reduction(size)?.into_iter().flat_map(Reduction::names).chain(last).collect())
    }

    pub(crate) fn prepare(&self, size: Size, work: &Work) -> Result<()> {
        self.graph(size)?.prepare(work)
    }

    fn breadth(&self) -> usize {
        self.data.recipe.breadth.unwrap_or(BREADTH).max(1).into()
    }

    fn bottom(&self, held: &HeldCube, colours: &Colours) -> Result<Bottom> {
        let there = || match held.size() {
            Size::TWO => held.colour(held.size().area() * Face::D as usize + 2), // on DBL
            _ => face_colours(held, None).map_face(Face::D),
        };
        let colour = match self.cross {
            Cross::Colour(colour) if colours.find(colour).is_none() => {
                let (names, name) = (colours.names.join(", "), colour.0);
                refuse!(Usage, "the cube's colours are {names}, so it has no {name} to start on")
            }
            Cross::Colour(colour) => colours.find(colour),
            Cross::Usual => colours.find(WHITE).or_else(|| Some(there())),
            Cross::Bottom => Some(there()),
            Cross::Any => None,
        };
        Ok(Bottom { colour, yields: self.cross == Cross::Usual })
    }

    /// The best solve within the effort, its stages, and the time that it took. Its length may be
    /// over the effort's maximum.
    pub(crate) fn solve(
        &self,
        given: &Cube,
        metric: Metric,
        effort: Effort,
        work: &Work,
    ) -> Result<(Alg, Vec<Stage>, Duration)> {
        let size = given.state().size();
        let graph = self.graph(size)?;
        graph.prepare(work)?;
        let (started, mut held) = (Stopwatch::start(), HeldCube::new(given.state()));
        let colours = &Colours::of(given, self.scheme);
        let bottom = self.bottom(&held, colours)?;
        let (mut stages, mut parts) = (Vec::new(), 0);
        if let Some(reduction) = self.reduction(size)? {
            let (method, breadth) = (self.name(), self.breadth());
            let reducer = Reducer { reduction, method, colours, metric, breadth, work };
            let first = bottom.colour.or(colours.find(WHITE)).unwrap_or(Face::D);
            (stages, parts) = (reducer.reduce(&mut held, first)?, reduction.names().count());
        }
        let starts = Start::all(&held, graph, bottom, !effort.is_default);
        let so_far = stages.iter().map(Stage::length).sum();
        let (solve, start) = self.search(&starts, size, metric, effort, so_far, work)?;
        let explainer = Explainer { graph, metric, held: &held, colours, start, parts };
        let (end, last) = explainer.explain(&solve)?;
        let mut moves = Vec::new();
        for turn in stages.iter().flat_map(|stage| stage.alg().moves()).chain(end.moves()) {
            push_merged(&mut moves, turn);
        }
        let alg = if stages.is_empty() { end } else { Alg::from_moves(size, moves) };
        stages.extend(last);
        Ok((alg, stages, started.elapsed()))
    }

    /// The best way through the stages of the 3×3×3, after `so_far` moves, and its start.
    fn search<'s>(
        &self,
        starts: &'s [Start],
        size: Size,
        metric: Metric,
        effort: Effort,
        so_far: usize,
        work: &Work,
    ) -> Result<(StagedSolve, &'s Start)> {
        let (graph, hands, started) =
            (self.graph(size)?, self.hands.as_deref(), Stopwatch::start());
        let length = |solve: &StagedSolve| so_far + solve.score.1 as usize;
        let mut best: Option<(StagedSolve, &Start)> = None;
        let (mut width, mut is_first, mut stuck) =
            (self.breadth() * if hands.is_some() { EASING } else { 1 }, true, 0);
        while is_first || (!effort.is_default && width <= WIDEST) {
            for start in starts {
                let is_stopped = || {
                    let time = started.elapsed();
                    let is_late = !effort.is_default && time >= effort.time;
                    (is_late || work.cancel.is_cancelled()) && (!is_first || time >= FIRST_ROUND)
                };
                if !is_first && best.as_ref().is_some_and(|best| length(&best.0) <= effort.enough) {
                    break;
                }
                let (has_slack, is_stopped, share) = (!is_first || hands.is_some(), &is_stopped, 1);
                let beam =
                    MethodBeam { graph, size, metric, hands, width, has_slack, is_stopped, share };
                match beam.run(start.held(), work) {
                    Ok(solve) if best.as_ref().is_none_or(|best| solve.score < best.0.score) => {
                        work.report(Progress::Best { length: length(&solve) });
                        best = Some((solve, start));
                    }
                    Ok(_) => {}
                    Err(step) => stuck = stuck.max(step),
                }
            }
            (width, is_first) = (2 * width, false);
        }
        let Some(best) = best else {
            work.check()?;
            let (method, stage) = (self.name(), &graph.names[stuck]);
            let is_late = !effort.is_default && started.elapsed() >= effort.time;
            let within = if is_late { format!(" within {:?}", effort.time) } else { String::new() };
            refuse!(
                NotFound,
                "the {method} method found no way through its stage {stage:?}{within}"
            );
        };
        Ok(best)
    }
}

impl FromStr for Method {
    type Err = Error;

    /// The method with this name, in any case.
    fn from_str(name: &str) -> Result<Self> {
        let name = if name.eq_ignore_ascii_case("fridrich") { "cfop" } else { name };
        let methods: Vec<_> = BUILT_IN.iter().map(|method| (method.name(), method)).collect();
        choose("method", name, &methods).cloned()
    }
}

impl fmt::Debug for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Method");
        fields.field("name", &self.name()).field("cross", &self.cross);
        fields.field("scheme", &self.scheme).finish_non_exhaustive()
    }
}
