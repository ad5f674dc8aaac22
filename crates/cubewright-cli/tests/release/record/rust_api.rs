//! This compiles only while the released API holds. `make_rust_api.py` wrote it.
#![allow(warnings, clippy::all)]

use cubewright as cw;

const _: () = {
    const _: usize = cw::Alg::MAX_MOVES;
    fn new(size: cw::Size, moves: impl IntoIterator<Item = cw::Move>) -> cw::Result<cw::Alg> { cw::Alg::new(size, moves) }
    fn size(this: &cw::Alg) -> cw::Size { cw::Alg::size(this) }
    fn moves(this: &cw::Alg) -> impl std::iter::DoubleEndedIterator<Item = cw::Move> + std::iter::ExactSizeIterator + '_ { cw::Alg::moves(this) }
    fn is_empty(this: &cw::Alg) -> bool { cw::Alg::is_empty(this) }
    fn length(this: &cw::Alg, metric: cw::Metric) -> usize { cw::Alg::length(this, metric) }
    fn inverse(this: &cw::Alg) -> cw::Alg { cw::Alg::inverse(this) }
    fn then(this: &cw::Alg, next: &cw::Alg) -> cw::Result<cw::Alg> { cw::Alg::then(this, next) }
    fn power(this: &cw::Alg, times: i64) -> cw::Result<cw::Alg> { cw::Alg::power(this, times) }
    fn transformed(this: &cw::Alg, symmetry: cw::Symmetry) -> cw::Alg { cw::Alg::transformed(this, symmetry) }
    fn resized(this: &cw::Alg, to: cw::Size) -> cw::Result<cw::Alg> { cw::Alg::resized(this, to) }
    fn moved(this: &cw::Alg, from: cw::orbits::Orbit, to: cw::orbits::Orbit) -> cw::Result<cw::Alg> { cw::Alg::moved(this, from, to) }
    fn simplified(this: &cw::Alg, metric: cw::Metric) -> cw::Alg { cw::Alg::simplified(this, metric) }
    fn as_rotation(this: &cw::Alg) -> Option<cw::Symmetry> { cw::Alg::as_rotation(this) }
    fn commutator(this: &cw::Alg) -> Option<cw::orbits::Commutator> { cw::Alg::commutator(this) }
    fn parse(text: &str, size: cw::Size) -> cw::Result<cw::Alg> { cw::Alg::parse(text, size) }
    fn parse_as(text: &str, size: cw::Size, notation: cw::Notation) -> cw::Result<cw::Alg> { cw::Alg::parse_as(text, size, notation) }
    fn written(this: &cw::Alg, notation: cw::Notation) -> impl std::fmt::Display + '_ { cw::Alg::written(this, notation) }
    const _: () = { fn traits(it: cw::Alg) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::fmt::Display + serde::Serialize { it } };
    const _: () = { fn traits(it: cw::Target) -> impl From<cw::Alg> { it } };
    const _: () = { fn traits(it: cw::Cube) -> impl From<cw::Alg> { it } };
};
const _: () = {
    fn variants(it: cw::Axis) { match it { cw::Axis::Y => {} cw::Axis::X => {} cw::Axis::Z => {} } }
    const _: [cw::Axis; 3] = cw::Axis::ALL;
    const fn face(this: cw::Axis) -> cw::Face { cw::Axis::face(this) }
    const _: () = { fn traits(it: cw::Axis) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash { it } };
};
const _: () = {
    fn at(folder: impl Into<std::path::PathBuf>) -> cw::Cache { cw::Cache::at(folder) }
    fn in_memory() -> cw::Cache { cw::Cache::in_memory() }
    fn folder(this: &cw::Cache) -> Option<&std::path::Path> { cw::Cache::folder(this) }
    fn list(this: &cw::Cache) -> cw::Result<Vec<cw::TableFile>> { cw::Cache::list(this) }
    const _: () = { fn traits(it: cw::Cache) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + Default { it } };
};
const _: () = {
    fn new() -> cw::Cancel { cw::Cancel::new() }
    fn when(is_wanted: fn() -> bool) -> cw::Cancel { cw::Cancel::when(is_wanted) }
    fn cancel(this: &cw::Cancel) { cw::Cancel::cancel(this) }
    fn is_cancelled(this: &cw::Cancel) -> bool { cw::Cancel::is_cancelled(this) }
    const _: () = { fn traits(it: cw::Cancel) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it } };
};
const _: () = {
    fn state(this: &cw::Cube) -> &cw::State { cw::Cube::state(this) }
    fn scramble(this: &cw::Cube) -> Option<&cw::Alg> { cw::Cube::scramble(this) }
    fn notices(this: &cw::Cube) -> &[String] { cw::Cube::notices(this) }
    fn symbols(this: &cw::Cube) -> [&str; 6] { cw::Cube::symbols(this) }
    fn with_symbols(this: cw::Cube, symbols: [&str; 6]) -> cw::Result<cw::Cube> { cw::Cube::with_symbols(this, symbols) }
    fn then(this: &cw::Cube, moves: &cw::Alg) -> cw::Result<cw::Cube> { cw::Cube::then(this, moves) }
    fn adapt(this: &cw::Cube, notation: cw::Notation) -> cw::Notation { cw::Cube::adapt(this, notation) }
    const _: () = { fn traits(it: cw::Cube) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + From<cw::State> + From<cw::Alg> + std::str::FromStr<Err = cw::Error> { it } };
};
const _: () = {
    fn variants(it: cw::Device) { match it { cw::Device::Auto { 0: _0 } => { let _: usize = _0; } cw::Device::Cpu => {} cw::Device::Gpu { 0: _0 } => { let _: usize = _0; } _ => {} } }
    const _: () = { fn traits(it: cw::Device) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + Default + std::str::FromStr<Err = cw::Error> + std::fmt::Display + serde::Serialize { it } };
    const _: () = { fn traits<'de>(it: cw::Device) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    fn diagnosis(this: &cw::Error) -> Option<&cw::faults::Diagnosis> { cw::Error::diagnosis(this) }
    fn new(kind: cw::ErrorKind, message: impl Into<String>) -> cw::Error { cw::Error::new(kind, message) }
    fn kind(this: &cw::Error) -> cw::ErrorKind { cw::Error::kind(this) }
    fn span(this: &cw::Error) -> Option<std::ops::Range<usize>> { cw::Error::span(this) }
    const _: () = { fn traits(it: cw::Error) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::fmt::Display + std::error::Error + serde::Serialize { it } };
};
const _: () = {
    fn variants(it: cw::ErrorKind) { match it { cw::ErrorKind::Notation => {} cw::ErrorKind::State => {} cw::ErrorKind::Impossible => {} cw::ErrorKind::Limit => {} cw::ErrorKind::Usage => {} cw::ErrorKind::NotFound => {} cw::ErrorKind::Interrupted => {} cw::ErrorKind::Io => {} cw::ErrorKind::Internal => {} _ => {} } }
    fn name(this: cw::ErrorKind) -> &'static str { cw::ErrorKind::name(this) }
    const _: () = { fn traits(it: cw::ErrorKind) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it } };
};
const _: () = {
    fn variants(it: cw::Face) { match it { cw::Face::U => {} cw::Face::R => {} cw::Face::F => {} cw::Face::D => {} cw::Face::L => {} cw::Face::B => {} } }
    const _: [cw::Face; 6] = cw::Face::ALL;
    const fn opposite(this: cw::Face) -> cw::Face { cw::Face::opposite(this) }
    const fn axis(this: cw::Face) -> cw::Axis { cw::Face::axis(this) }
    const fn letter(this: cw::Face) -> char { cw::Face::letter(this) }
    fn from_letter(letter: char) -> Option<cw::Face> { cw::Face::from_letter(letter) }
    const _: () = { fn traits(it: cw::Face) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + std::fmt::Display { it } };
};
const _: () = {
    fn variants(it: cw::Metric) { match it { cw::Metric::Htm => {} cw::Metric::Qtm => {} cw::Metric::Stm => {} cw::Metric::Sstm => {} cw::Metric::Ssqtm => {} cw::Metric::Obtm => {} cw::Metric::Etm => {} cw::Metric::Wca => {} cw::Metric::Slices => {} _ => {} } }
    const _: &[cw::Metric] = cw::Metric::ALL;
    fn default_for(size: cw::Size) -> cw::Metric { cw::Metric::default_for(size) }
    fn name(this: cw::Metric) -> &'static str { cw::Metric::name(this) }
    fn cost(this: cw::Metric, size: cw::Size, turn: cw::Move) -> usize { cw::Metric::cost(this, size, turn) }
    const _: () = { fn traits(it: cw::Metric) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + serde::Serialize + std::fmt::Display + std::str::FromStr<Err = cw::Error> { it } };
    const _: () = { fn traits<'de>(it: cw::Metric) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    fn new(size: cw::Size, face: cw::Face, layers: std::ops::RangeInclusive<usize>, quarters: i32) -> Option<cw::Move> { cw::Move::new(size, face, layers, quarters) }
    fn axis(this: cw::Move) -> cw::Axis { cw::Move::axis(this) }
    fn layers(this: cw::Move) -> std::ops::RangeInclusive<usize> { cw::Move::layers(this) }
    fn quarters(this: cw::Move) -> u8 { cw::Move::quarters(this) }
    fn inverse(this: cw::Move) -> cw::Move { cw::Move::inverse(this) }
    const _: () = { fn traits(it: cw::Move) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash { it } };
};
const _: () = {
    fn of(moves: &cw::Alg) -> cw::Result<cw::MoveSet> { cw::MoveSet::of(moves) }
    fn all(size: cw::Size, metric: cw::Metric) -> cw::Result<cw::MoveSet> { cw::MoveSet::all(size, metric) }
    fn size(this: &cw::MoveSet) -> cw::Size { cw::MoveSet::size(this) }
    fn moves(this: &cw::MoveSet) -> impl std::iter::ExactSizeIterator<Item = cw::Move> + Clone + '_ { cw::MoveSet::moves(this) }
    fn parse(text: &str, size: cw::Size) -> cw::Result<cw::MoveSet> { cw::MoveSet::parse(text, size) }
    fn parse_as(text: &str, size: cw::Size, notation: cw::Notation) -> cw::Result<cw::MoveSet> { cw::MoveSet::parse_as(text, size, notation) }
    const _: () = { fn traits(it: cw::MoveSet) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::fmt::Display { it } };
};
const _: () = {
    fn variants(it: cw::Notation) { match it { cw::Notation::Sign => {} cw::Notation::Wca => {} cw::Notation::Sse => {} cw::Notation::Slice => {} cw::Notation::Colour { 0: _0 } => { let _: cw::text::ColourScheme = _0; } cw::Notation::Kaggle => {} cw::Notation::Prefix => {} cw::Notation::Niss => {} _ => {} } }
    fn with_scheme(this: cw::Notation, scheme: cw::text::ColourScheme) -> cw::Notation { cw::Notation::with_scheme(this, scheme) }
    const _: () = { fn traits(it: cw::Notation) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = cw::Error> { it } };
    const _: () = { fn traits<'de>(it: cw::Notation) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    fn variants<'a>(it: cw::Progress<'a>) { match it { cw::Progress::Table { name: _name, done: _done, total: _total, .. } => { let _: &'a str = _name; let _: u64 = _done; let _: u64 = _total; } cw::Progress::Orbits { done: _done, total: _total, .. } => { let _: u64 = _done; let _: u64 = _total; } cw::Progress::Cubes { done: _done, total: _total, .. } => { let _: u64 = _done; let _: u64 = _total; } cw::Progress::Learning { done: _done, total: _total, length: _length, .. } => { let _: u64 = _done; let _: u64 = _total; let _: Option<f64> = _length; } cw::Progress::Best { length: _length, .. } => { let _: usize = _length; } cw::Progress::Bound { length: _length, .. } => { let _: usize = _length; } cw::Progress::Deferred { size: _size, .. } => { let _: Option<usize> = _size; } cw::Progress::Notice { 0: _0 } => { let _: &'a str = _0; } _ => {} } }
    const _: () = { fn traits<'a>(it: cw::Progress<'a>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug { it } };
};
const _: () = {
    fn new<L: Eq + std::hash::Hash>(size: cw::Size, start: &[L], goal: &[L]) -> cw::Result<cw::Puzzle> { cw::Puzzle::new(size, start, goal) }
    fn wildcards(this: cw::Puzzle, wildcards: usize) -> cw::Puzzle { cw::Puzzle::wildcards(this, wildcards) }
    fn size(this: &cw::Puzzle) -> cw::Size { cw::Puzzle::size(this) }
    fn from_kaggle(size: cw::Size, start: &str, goal: &str) -> cw::Result<cw::Puzzle> { cw::Puzzle::from_kaggle(size, start, goal) }
    const _: () = { fn traits(it: cw::Puzzle) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };
};
const _: () = {
    fn new() -> cw::Reader { cw::Reader::new() }
    fn size(this: cw::Reader, size: cw::Size) -> cw::Reader { cw::Reader::size(this, size) }
    fn faces(this: cw::Reader, faces: cw::text::FaceOrder) -> cw::Reader { cw::Reader::faces(this, faces) }
    fn notation(this: cw::Reader, notation: cw::Notation) -> cw::Reader { cw::Reader::notation(this, notation) }
    fn limits(this: cw::Reader, size: cw::Size, moves: usize) -> cw::Reader { cw::Reader::limits(this, size, moves) }
    fn cube(this: &cw::Reader, text: &str) -> cw::Result<cw::Cube> { cw::Reader::cube(this, text) }
    fn scramble(this: &cw::Reader, text: &str) -> cw::Result<cw::Cube> { cw::Reader::scramble(this, text) }
    fn state(this: &cw::Reader, text: &str) -> cw::Result<cw::Cube> { cw::Reader::state(this, text) }
    fn algs(this: &cw::Reader, text: &str) -> cw::Result<cw::text::Reading> { cw::Reader::algs(this, text) }
    fn turned(this: &cw::Reader, start: Option<&cw::Cube>, text: &str) -> cw::Result<cw::Cube> { cw::Reader::turned(this, start, text) }
    fn target(this: &cw::Reader, text: &str, start: &cw::Cube) -> cw::Result<cw::Target> { cw::Reader::target(this, text, start) }
    const _: () = { fn traits(it: cw::Reader) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it } };
};
const _: () = {
    fn alias<T, E>(it: cw::Result<T, E>) -> std::result::Result<T, E> { it }
};
const _: () = {
    fn new(size: cw::Size) -> cw::Result<cw::Scrambler> { cw::Scrambler::new(size) }
    fn seeded(size: cw::Size, seed: u64) -> cw::Scrambler { cw::Scrambler::seeded(size, seed) }
    fn state(this: &cw::Scrambler, index: u64) -> cw::State { cw::Scrambler::state(this, index) }
    fn scramble(this: &cw::Scrambler, index: u64, solver: &cw::Solver) -> cw::Result<cw::Alg> { cw::Scrambler::scramble(this, index, solver) }
    const _: () = { fn traits(it: cw::Scrambler) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug { it } };
};
const _: () = {
    const _: cw::Size = cw::Size::TWO;
    const _: cw::Size = cw::Size::THREE;
    const _: cw::Size = cw::Size::MAX;
    fn new(n: usize) -> cw::Result<cw::Size> { cw::Size::new(n) }
    const fn get(this: cw::Size) -> usize { cw::Size::get(this) }
    const fn stickers(this: cw::Size) -> usize { cw::Size::stickers(this) }
    const _: () = { fn traits(it: cw::Size) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + serde::Serialize + std::fmt::Display + std::str::FromStr<Err = cw::Error> { it } };
    const _: () = { fn traits<'de>(it: cw::Size) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    fn explained(this: &cw::Solution, notation: cw::Notation) -> String { cw::Solution::explained(this, notation) }
    fn alg(this: &cw::Solution) -> &cw::Alg { cw::Solution::alg(this) }
    fn written(this: &cw::Solution, notation: cw::Notation) -> impl std::fmt::Display + serde::Serialize + '_ { cw::Solution::written(this, notation) }
    fn length(this: &cw::Solution) -> usize { cw::Solution::length(this) }
    fn metric(this: &cw::Solution) -> cw::Metric { cw::Solution::metric(this) }
    fn is_optimal(this: &cw::Solution) -> bool { cw::Solution::is_optimal(this) }
    fn lower_bound(this: &cw::Solution) -> Option<usize> { cw::Solution::lower_bound(this) }
    fn device(this: &cw::Solution) -> cw::Device { cw::Solution::device(this) }
    fn time(this: &cw::Solution) -> std::time::Duration { cw::Solution::time(this) }
    fn stages(this: &cw::Solution) -> &[cw::style::Stage] { cw::Solution::stages(this) }
    fn steps(this: &cw::Solution) -> &[cw::style::Step] { cw::Solution::steps(this) }
    fn actions(this: &cw::Solution) -> &[cw::style::Action] { cw::Solution::actions(this) }
    fn cost(this: &cw::Solution) -> Option<f64> { cw::Solution::cost(this) }
    const _: () = { fn traits(it: cw::Solution) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::fmt::Display + serde::Serialize { it } };
    const _: () = { fn traits(it: cw::request::Score) -> impl From<&'static cw::Solution> { it } };
};
const _: () = {
    fn make(this: &cw::Solver, pattern: cw::paint::Pattern, size: cw::Size) -> cw::Result<cw::Solution> { cw::Solver::make(this, pattern, size) }
    fn show(this: &cw::Solver, picture: &cw::paint::Picture) -> cw::Result<cw::Solution> { cw::Solver::show(this, picture) }
    fn plan(this: &cw::Solver, mosaic: &cw::paint::Mosaic) -> cw::Result<cw::paint::Plan> { cw::Solver::plan(this, mosaic) }
    fn cycle(this: &cw::Solver, goal: &cw::orbits::Permutation) -> cw::Result<cw::Solution> { cw::Solver::cycle(this, goal) }
    fn cycle_by_colour(this: &cw::Solver, goal: &cw::orbits::Permutation) -> cw::Result<cw::Solution> { cw::Solver::cycle_by_colour(this, goal) }
    fn catalogue(this: &cw::Solver, size: cw::Size, orbit: Option<cw::orbits::Orbit>, shape: cw::orbits::Shape) -> cw::Result<cw::orbits::Catalogue> { cw::Solver::catalogue(this, size, orbit, shape) }
    fn find(this: &cw::Solver, finder: &cw::finder::Finder, templates: &[cw::finder::Template], goal: &cw::finder::Goal) -> cw::Result<cw::finder::Findings> { cw::Solver::find(this, finder, templates, goal) }
    fn link(this: &cw::Solver, cube: &cw::Cube, solution: &cw::Solution) -> cw::Result<cw::text::Link> { cw::Solver::link(this, cube, solution) }
    fn zone_table(this: &cw::Solver, zone: &cw::zone::Zone) -> cw::Result<cw::zone::ZoneTable> { cw::Solver::zone_table(this, zone) }
    fn pocket_model(this: &cw::Solver) -> cw::Result<cw::zone::PocketModel> { cw::Solver::pocket_model(this) }
    fn check_pocket_model(this: &cw::Solver) -> cw::Result<u64> { cw::Solver::check_pocket_model(this) }
    fn search(this: &cw::Solver, cube: &cw::Cube, target: &cw::Target, visit: impl std::ops::FnMut(cw::Solution) -> std::ops::ControlFlow<()>) -> cw::Result<()> { cw::Solver::search(this, cube, target, visit) }
    fn search_within(this: &cw::Solver, cube: &cw::Cube, target: &cw::Target, length: usize, visit: impl std::ops::FnMut(cw::Solution) -> std::ops::ControlFlow<()>) -> cw::Result<()> { cw::Solver::search_within(this, cube, target, length, visit) }
    fn new() -> cw::Solver { cw::Solver::new() }
    fn metric(this: cw::Solver, metric: cw::Metric) -> cw::Solver { cw::Solver::metric(this, metric) }
    fn moves(this: cw::Solver, moves: cw::MoveSet) -> cw::Solver { cw::Solver::moves(this, moves) }
    fn method(this: cw::Solver, method: cw::style::Method) -> cw::Solver { cw::Solver::method(this, method) }
    fn costs(this: cw::Solver, costs: cw::style::TurnCosts) -> cw::Solver { cw::Solver::costs(this, costs) }
    fn robot(this: cw::Solver, robot: cw::style::Robot) -> cw::Solver { cw::Solver::robot(this, robot) }
    fn max_length(this: cw::Solver, length: usize) -> cw::Solver { cw::Solver::max_length(this, length) }
    fn time(this: cw::Solver, time: std::time::Duration) -> cw::Solver { cw::Solver::time(this, time) }
    fn optimal(this: cw::Solver, is_optimal: bool) -> cw::Solver { cw::Solver::optimal(this, is_optimal) }
    fn share(this: cw::Solver, index: usize, count: usize) -> cw::Result<cw::Solver> { cw::Solver::share(this, index, count) }
    fn threads_per_cube(this: cw::Solver, threads: usize) -> cw::Solver { cw::Solver::threads_per_cube(this, threads) }
    fn threads(this: cw::Solver, threads: usize) -> cw::Solver { cw::Solver::threads(this, threads) }
    fn memory(this: cw::Solver, bytes: u64) -> cw::Solver { cw::Solver::memory(this, bytes) }
    fn device(this: cw::Solver, device: cw::Device) -> cw::Solver { cw::Solver::device(this, device) }
    fn defer_tables(this: cw::Solver, defers_tables: bool) -> cw::Solver { cw::Solver::defer_tables(this, defers_tables) }
    fn cache(this: cw::Solver, cache: cw::Cache) -> cw::Solver { cw::Solver::cache(this, cache) }
    fn cancel(this: cw::Solver, cancel: cw::Cancel) -> cw::Solver { cw::Solver::cancel(this, cancel) }
    fn on_progress(this: cw::Solver, listener: impl std::ops::Fn(cw::Progress<'_>) + Send + Sync + 'static) -> cw::Solver { cw::Solver::on_progress(this, listener) }
    fn prepare(this: &cw::Solver, size: cw::Size) -> cw::Result<()> { cw::Solver::prepare(this, size) }
    fn solve(this: &cw::Solver, cube: &cw::Cube) -> cw::Result<cw::Solution> { cw::Solver::solve(this, cube) }
    fn solve_to(this: &cw::Solver, cube: &cw::Cube, target: &cw::Target) -> cw::Result<cw::Solution> { cw::Solver::solve_to(this, cube, target) }
    fn solve_puzzle(this: &cw::Solver, puzzle: &cw::Puzzle) -> cw::Result<cw::Solution> { cw::Solver::solve_puzzle(this, puzzle) }
    fn stats(this: &cw::Solver, cubes: &cw::Scrambler, count: u64, on_solved: impl std::ops::Fn(u64) + Sync) -> cw::Result<cw::style::Stats> { cw::Solver::stats(this, cubes, count, on_solved) }
    const _: () = { fn traits(it: cw::Solver) -> impl Send + Sync + Unpin + Clone + Default + std::fmt::Debug { it } };
};
const _: () = {
    fn twists(this: &cw::State, orbit: cw::orbits::Orbit) -> cw::Result<Vec<(cw::orbits::Facelet, usize)>> { cw::State::twists(this, orbit) }
    fn then(this: &cw::State, next: &cw::State) -> cw::Result<cw::State> { cw::State::then(this, next) }
    fn solved(size: cw::Size) -> cw::State { cw::State::solved(size) }
    fn from_scramble(scramble: &cw::Alg) -> cw::State { cw::State::from_scramble(scramble) }
    fn size(this: &cw::State) -> cw::Size { cw::State::size(this) }
    fn stickers(this: &cw::State) -> impl std::iter::ExactSizeIterator<Item = cw::Face> + '_ { cw::State::stickers(this) }
    fn apply(this: &mut cw::State, alg: &cw::Alg) -> cw::Result<()> { cw::State::apply(this, alg) }
    fn is_solved(this: &cw::State) -> bool { cw::State::is_solved(this) }
    fn standard(this: cw::State) -> cw::State { cw::State::standard(this) }
    fn from_stickers(size: cw::Size, stickers: impl IntoIterator<Item = cw::Face>) -> cw::Result<cw::State> { cw::State::from_stickers(size, stickers) }
    fn attitudes(this: &cw::State) -> Option<String> { cw::State::attitudes(this) }
    fn from_attitudes(text: &str) -> cw::Result<cw::State> { cw::State::from_attitudes(text) }
    const _: () = { fn traits(it: cw::State) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::str::FromStr<Err = cw::Error> + std::fmt::Display + serde::Serialize { it } };
    const _: () = { fn traits(it: cw::Target) -> impl From<&'static cw::State> { it } };
    const _: () = { fn traits(it: cw::Cube) -> impl From<cw::State> { it } };
};
const _: () = {
    fn solved(size: cw::Size) -> cw::Supercube { cw::Supercube::solved(size) }
    fn size(this: &cw::Supercube) -> cw::Size { cw::Supercube::size(this) }
    fn stickers(this: &cw::Supercube) -> impl std::iter::ExactSizeIterator<Item = usize> + '_ { cw::Supercube::stickers(this) }
    fn apply(this: &mut cw::Supercube, alg: &cw::Alg) -> cw::Result<()> { cw::Supercube::apply(this, alg) }
    fn centre_twist(this: &cw::Supercube, face: cw::Face) -> Option<u8> { cw::Supercube::centre_twist(this, face) }
    fn is_solved(this: &cw::Supercube) -> bool { cw::Supercube::is_solved(this) }
    fn state(this: &cw::Supercube) -> cw::State { cw::Supercube::state(this) }
    const _: () = { fn traits(it: cw::Supercube) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it } };
};
const _: () = {
    const _: cw::Symmetry = cw::Symmetry::IDENTITY;
    const _: cw::Symmetry = cw::Symmetry::CENTRAL;
    fn all() -> impl Iterator<Item = cw::Symmetry> { cw::Symmetry::all() }
    fn rotations() -> impl Iterator<Item = cw::Symmetry> { cw::Symmetry::rotations() }
    fn rotation(axis: cw::Axis, quarters: u8) -> cw::Symmetry { cw::Symmetry::rotation(axis, quarters) }
    fn mirror(axis: cw::Axis) -> cw::Symmetry { cw::Symmetry::mirror(axis) }
    fn exchanging(a: cw::Face, b: cw::Face) -> Option<cw::Symmetry> { cw::Symmetry::exchanging(a, b) }
    fn is_mirror(this: cw::Symmetry) -> bool { cw::Symmetry::is_mirror(this) }
    fn then(this: cw::Symmetry, next: cw::Symmetry) -> cw::Symmetry { cw::Symmetry::then(this, next) }
    fn inverse(this: cw::Symmetry) -> cw::Symmetry { cw::Symmetry::inverse(this) }
    fn map_face(this: cw::Symmetry, face: cw::Face) -> cw::Face { cw::Symmetry::map_face(this, face) }
    fn parse_mirror(text: &str) -> cw::Result<cw::Symmetry> { cw::Symmetry::parse_mirror(text) }
    const _: () = { fn traits(it: cw::Symmetry) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it } };
};
const _: () = {
    fn name(this: &cw::TableFile) -> &str { cw::TableFile::name(this) }
    fn bytes(this: &cw::TableFile) -> u64 { cw::TableFile::bytes(this) }
    fn verify(this: &cw::TableFile) -> cw::Result<()> { cw::TableFile::verify(this) }
    fn remove(this: cw::TableFile) -> cw::Result<()> { cw::TableFile::remove(this) }
    const _: () = { fn traits(it: cw::TableFile) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it } };
};
const _: () = {
    fn solved() -> cw::Target { cw::Target::solved() }
    fn supercube(this: cw::Target) -> cw::Target { cw::Target::supercube(this) }
    fn in_any_orientation(this: cw::Target) -> cw::Target { cw::Target::in_any_orientation(this) }
    const _: () = { fn traits(it: cw::Target) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + Eq + From<&'static cw::State> + From<cw::Alg> + From<cw::zone::Zone> { it } };
};
const _: () = {
    fn new(title: impl Into<String>) -> cw::draw::BarChart { cw::draw::BarChart::new(title) }
    fn bars(this: cw::draw::BarChart, bars: impl IntoIterator<Item = (impl std::fmt::Display, u64)>) -> cw::draw::BarChart { cw::draw::BarChart::bars(this, bars) }
    fn to_text(this: &cw::draw::BarChart, columns: usize) -> String { cw::draw::BarChart::to_text(this, columns) }
    fn to_svg(this: &cw::draw::BarChart) -> String { cw::draw::BarChart::to_svg(this) }
    const _: () = { fn traits(it: cw::draw::BarChart) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };
};
const _: () = {
    fn new(cube: &cw::Cube) -> cw::draw::Drawing { cw::draw::Drawing::new(cube) }
    fn of_target(target: &cw::Target, size: cw::Size) -> cw::Result<cw::draw::Drawing> { cw::draw::Drawing::of_target(target, size) }
    fn size(this: &cw::draw::Drawing) -> cw::Size { cw::draw::Drawing::size(this) }
    fn then(this: cw::draw::Drawing, moves: &cw::Alg) -> cw::Result<cw::draw::Drawing> { cw::draw::Drawing::then(this, moves) }
    fn case(this: cw::draw::Drawing, is_case: bool) -> cw::draw::Drawing { cw::draw::Drawing::case(this, is_case) }
    fn view(this: cw::draw::Drawing, view: cw::draw::View) -> cw::draw::Drawing { cw::draw::Drawing::view(this, view) }
    fn sheet(this: cw::draw::Drawing, sheet: cw::draw::Sheet) -> cw::draw::Drawing { cw::draw::Drawing::sheet(this, sheet) }
    fn palette(this: cw::draw::Drawing, palette: cw::draw::Palette) -> cw::draw::Drawing { cw::draw::Drawing::palette(this, palette) }
    fn notation(this: cw::draw::Drawing, notation: cw::Notation) -> cw::draw::Drawing { cw::draw::Drawing::notation(this, notation) }
    fn width(this: cw::draw::Drawing, pixels: u32) -> cw::draw::Drawing { cw::draw::Drawing::width(this, pixels) }
    fn labels(this: cw::draw::Drawing, labelling: cw::draw::Labelling) -> cw::draw::Drawing { cw::draw::Drawing::labels(this, labelling) }
    fn texture(this: cw::draw::Drawing, texture: cw::draw::Texture) -> cw::draw::Drawing { cw::draw::Drawing::texture(this, texture) }
    fn image(this: cw::draw::Drawing, face: cw::Face, image: cw::draw::Image) -> cw::draw::Drawing { cw::draw::Drawing::image(this, face, image) }
    fn focus(this: cw::draw::Drawing, focus: cw::draw::Focus) -> cw::draw::Drawing { cw::draw::Drawing::focus(this, focus) }
    fn mask(this: cw::draw::Drawing, mask: cw::Target) -> cw::draw::Drawing { cw::draw::Drawing::mask(this, mask) }
    fn arrows(this: cw::draw::Drawing, has_arrows: bool) -> cw::draw::Drawing { cw::draw::Drawing::arrows(this, has_arrows) }
    fn follow(this: cw::draw::Drawing, sticker: cw::orbits::Facelet) -> cw::draw::Drawing { cw::draw::Drawing::follow(this, sticker) }
    fn cancel(this: cw::draw::Drawing, cancel: cw::Cancel) -> cw::draw::Drawing { cw::draw::Drawing::cancel(this, cancel) }
    fn render(this: &cw::draw::Drawing, format: cw::draw::Format) -> cw::Result<Vec<u8>> { cw::draw::Drawing::render(this, format) }
    fn net(this: &cw::draw::Drawing) -> cw::Result<cw::draw::Net> { cw::draw::Drawing::net(this) }
    const _: () = { fn traits(it: cw::draw::Drawing) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };
};
const _: () = {
    fn variants(it: cw::draw::Focus) { match it { cw::draw::Focus::Cross => {} cw::draw::Focus::FirstLayers => {} cw::draw::Focus::Orientation => {} cw::draw::Focus::LastLayer => {} _ => {} } }
    const _: () = { fn traits(it: cw::draw::Focus) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::str::FromStr<Err = cw::Error> { it } };
};
const _: () = {
    fn variants(it: cw::draw::Format) { match it { cw::draw::Format::Svg => {} cw::draw::Format::Png => {} cw::draw::Format::Gif => {} _ => {} } }
    const _: () = { fn traits(it: cw::draw::Format) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::str::FromStr<Err = cw::Error> { it } };
};
const _: () = {
    fn decode(bytes: &[u8]) -> cw::Result<cw::draw::Image> { cw::draw::Image::decode(bytes) }
    fn from_rgba(width: u32, height: u32, pixels: Vec<u8>) -> cw::Result<cw::draw::Image> { cw::draw::Image::from_rgba(width, height, pixels) }
    fn cropped(this: &cw::draw::Image, left: u32, top: u32, width: u32, height: u32) -> cw::Result<cw::draw::Image> { cw::draw::Image::cropped(this, left, top, width, height) }
    fn height_for(this: &cw::draw::Image, width: usize) -> usize { cw::draw::Image::height_for(this, width) }
    fn dimensions(this: &cw::draw::Image) -> (u32, u32) { cw::draw::Image::dimensions(this) }
    const _: () = { fn traits(it: cw::draw::Image) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };
};
const _: () = {
    fn variants(it: cw::draw::Labelling) { match it { cw::draw::Labelling::Orbit => {} cw::draw::Labelling::Sticker => {} cw::draw::Labelling::Orientation => {} cw::draw::Labelling::Cubie => {} cw::draw::Labelling::Place => {} cw::draw::Labelling::Name { 0: _0 } => { let _: cw::orbits::Naming = _0; } _ => {} } }
    const _: () = { fn traits(it: cw::draw::Labelling) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::str::FromStr<Err = cw::Error> { it } };
    const _: () = { fn traits<'de>(it: cw::draw::Labelling) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    fn new(state: &cw::State) -> cw::draw::Net { cw::draw::Net::new(state) }
    fn palette(this: cw::draw::Net, palette: cw::draw::Palette) -> cw::draw::Net { cw::draw::Net::palette(this, palette) }
    fn coloured(this: cw::draw::Net, is_coloured: bool) -> cw::draw::Net { cw::draw::Net::coloured(this, is_coloured) }
    fn columns(this: cw::draw::Net, columns: usize) -> cw::draw::Net { cw::draw::Net::columns(this, columns) }
    const _: () = { fn traits(it: cw::draw::Net) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::fmt::Display { it } };
};
const _: () = {
    fn new(colours: [[u8; 3]; 6]) -> cw::draw::Palette { cw::draw::Palette::new(colours) }
    fn scheme(this: cw::draw::Palette, scheme: cw::text::ColourScheme) -> cw::Result<cw::draw::Palette> { cw::draw::Palette::scheme(this, scheme) }
    fn colour(this: &cw::draw::Palette, face: cw::Face) -> [u8; 3] { cw::draw::Palette::colour(this, face) }
    fn letter(this: &cw::draw::Palette, face: cw::Face) -> char { cw::draw::Palette::letter(this, face) }
    fn name(this: &cw::draw::Palette, face: cw::Face) -> String { cw::draw::Palette::name(this, face) }
    const _: () = { fn traits(it: cw::draw::Palette) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + Default + std::str::FromStr<Err = cw::Error> { it } };
    const _: () = { fn traits<'de>(it: cw::draw::Palette) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    fn variants(it: cw::draw::Sheet) { match it { cw::draw::Sheet::Steps => {} cw::draw::Sheet::Moves => {} cw::draw::Sheet::Attitudes => {} _ => {} } }
    const _: () = { fn traits(it: cw::draw::Sheet) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::str::FromStr<Err = cw::Error> { it } };
    const _: () = { fn traits<'de>(it: cw::draw::Sheet) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    const _: &[&str] = cw::draw::Texture::NAMES;
    fn named(name: &str, size: cw::Size) -> cw::Result<cw::draw::Texture> { cw::draw::Texture::named(name, size) }
    fn size(this: &cw::draw::Texture) -> cw::Size { cw::draw::Texture::size(this) }
    const _: () = { fn traits(it: cw::draw::Texture) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::str::FromStr<Err = cw::Error> { it } };
};
const _: () = {
    fn variants(it: cw::draw::View) { match it { cw::draw::View::Net => {} cw::draw::View::Front => {} cw::draw::View::Back => {} cw::draw::View::Both => {} cw::draw::View::SeeThrough => {} cw::draw::View::LastLayer => {} cw::draw::View::Face => {} _ => {} } }
    const _: () = { fn traits(it: cw::draw::View) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::str::FromStr<Err = cw::Error> { it } };
    const _: () = { fn traits<'de>(it: cw::draw::View) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    fn size(this: &cw::faults::Diagnosis) -> cw::Size { cw::faults::Diagnosis::size(this) }
    fn symbols(this: &cw::faults::Diagnosis) -> &[String] { cw::faults::Diagnosis::symbols(this) }
    fn colours(this: &cw::faults::Diagnosis) -> impl std::iter::ExactSizeIterator<Item = usize> + '_ { cw::faults::Diagnosis::colours(this) }
    fn faults(this: &cw::faults::Diagnosis) -> &[cw::faults::Fault] { cw::faults::Diagnosis::faults(this) }
    fn repairs(this: &cw::faults::Diagnosis) -> &[cw::faults::Repair] { cw::faults::Diagnosis::repairs(this) }
    fn net(this: &cw::faults::Diagnosis) -> Option<String> { cw::faults::Diagnosis::net(this) }
    fn report(this: &cw::faults::Diagnosis) -> String { cw::faults::Diagnosis::report(this) }
    const _: () = { fn traits(it: cw::faults::Diagnosis) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize + std::fmt::Display { it } };
};
const _: () = {
    fn kind(this: &cw::faults::Fault) -> cw::faults::FaultKind { cw::faults::Fault::kind(this) }
    fn stickers(this: &cw::faults::Fault) -> &[usize] { cw::faults::Fault::stickers(this) }
    const _: () = { fn traits(it: cw::faults::Fault) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize + std::fmt::Display { it } };
};
const _: () = {
    fn variants(it: cw::faults::FaultKind) { match it { cw::faults::FaultKind::Unknown => {} cw::faults::FaultKind::Symbol => {} cw::faults::FaultKind::Count => {} cw::faults::FaultKind::Centres => {} cw::faults::FaultKind::Piece => {} cw::faults::FaultKind::Mirrored => {} cw::faults::FaultKind::Repeated => {} cw::faults::FaultKind::Twist => {} cw::faults::FaultKind::Flip => {} cw::faults::FaultKind::Parity => {} _ => {} } }
    const _: () = { fn traits(it: cw::faults::FaultKind) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + serde::Serialize { it } };
};
const _: () = {
    fn state(this: &cw::faults::Repair) -> &cw::State { cw::faults::Repair::state(this) }
    fn colours(this: &cw::faults::Repair) -> impl std::iter::ExactSizeIterator<Item = usize> + '_ { cw::faults::Repair::colours(this) }
    fn stickers(this: &cw::faults::Repair) -> &[usize] { cw::faults::Repair::stickers(this) }
    const _: () = { fn traits(it: cw::faults::Repair) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize + std::fmt::Display { it } };
};
const _: () = {
    fn variants(it: cw::finder::Domain) { match it { cw::finder::Domain::Quarters => {} cw::finder::Domain::Halves => {} cw::finder::Domain::Extended => {} _ => {} } }
    const _: () = { fn traits(it: cw::finder::Domain) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq { it } };
};
const _: () = {
    fn new() -> cw::finder::Finder { cw::finder::Finder::new() }
    fn domain(this: cw::finder::Finder, domain: cw::finder::Domain) -> cw::finder::Finder { cw::finder::Finder::domain(this, domain) }
    fn orbit(this: cw::finder::Finder, orbit: cw::orbits::Orbit) -> cw::finder::Finder { cw::finder::Finder::orbit(this, orbit) }
    fn slices(this: cw::finder::Finder, layers: impl IntoIterator<Item = usize>) -> cw::finder::Finder { cw::finder::Finder::slices(this, layers) }
    const _: () = { fn traits(it: cw::finder::Finder) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it } };
};
const _: () = {
    fn fields(cw::finder::Findings { algs: _algs, metric: _metric, tried: _tried, matches: _matches, is_complete: _is_complete, time: _time, .. }: cw::finder::Findings) { let _: Vec<cw::Alg> = _algs; let _: cw::Metric = _metric; let _: u64 = _tried; let _: u64 = _matches; let _: bool = _is_complete; let _: std::time::Duration = _time; }
    const _: () = { fn traits(it: cw::finder::Findings) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };
};
const _: () = {
    fn exactly(permutation: &cw::orbits::Permutation) -> cw::finder::Goal { cw::finder::Goal::exactly(permutation) }
    fn any(size: cw::Size, orbit: Option<cw::orbits::Orbit>, shape: cw::orbits::Shape) -> cw::Result<cw::finder::Goal> { cw::finder::Goal::any(size, orbit, shape) }
    fn showing(text: &str) -> cw::Result<cw::finder::Goal> { cw::finder::Goal::showing(text) }
    fn ignoring(this: cw::finder::Goal, mask: cw::finder::Mask) -> cw::finder::Goal { cw::finder::Goal::ignoring(this, mask) }
    fn by_colour(this: cw::finder::Goal) -> cw::finder::Goal { cw::finder::Goal::by_colour(this) }
    fn size(this: &cw::finder::Goal) -> cw::Size { cw::finder::Goal::size(this) }
    fn is_met_by(this: &cw::finder::Goal, effect: &cw::orbits::Permutation) -> bool { cw::finder::Goal::is_met_by(this, effect) }
    const _: () = { fn traits(it: cw::finder::Goal) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };
};
const _: () = {
    fn variants(it: cw::finder::Mask) { match it { cw::finder::Mask::Centres => {} cw::finder::Mask::Layer { 0: _0 } => { let _: cw::Face = _0; } cw::finder::Mask::AllBut { 0: _0 } => { let _: cw::Face = _0; } cw::finder::Mask::AllButCentres { 0: _0 } => { let _: cw::Face = _0; } cw::finder::Mask::Orbit { 0: _0 } => { let _: Option<cw::orbits::Orbit> = _0; } cw::finder::Mask::Sticker { 0: _0 } => { let _: cw::orbits::Facelet = _0; } _ => {} } }
    const _: () = { fn traits(it: cw::finder::Mask) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it } };
};
const _: () = {
    fn of(alg: &cw::Alg) -> cw::Result<cw::finder::Template> { cw::finder::Template::of(alg) }
    fn inverse(this: &cw::finder::Template) -> cw::finder::Template { cw::finder::Template::inverse(this) }
    fn shifts(this: &cw::finder::Template) -> impl Iterator<Item = cw::finder::Template> + '_ { cw::finder::Template::shifts(this) }
    fn set_names() -> impl Iterator<Item = &'static str> { cw::finder::Template::set_names() }
    fn set(name: &str) -> cw::Result<Vec<cw::finder::Template>> { cw::finder::Template::set(name) }
    const _: () = { fn traits(it: cw::finder::Template) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::str::FromStr<Err = cw::Error> + std::fmt::Display { it } };
    const _: () = { fn traits<'de>(it: cw::finder::Template) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    fn entries(this: &cw::orbits::Catalogue) -> impl std::iter::ExactSizeIterator<Item = &cw::orbits::Entry> { cw::orbits::Catalogue::entries(this) }
    fn metric(this: &cw::orbits::Catalogue) -> cw::Metric { cw::orbits::Catalogue::metric(this) }
    fn at(this: &cw::orbits::Catalogue, index: usize) -> cw::Result<&cw::orbits::Entry> { cw::orbits::Catalogue::at(this, index) }
    fn find<'this>(this: &'this cw::orbits::Catalogue, case: &cw::orbits::Permutation) -> cw::Result<&'this cw::orbits::Entry> { cw::orbits::Catalogue::find(this, case) }
    const _: () = { fn traits(it: cw::orbits::Catalogue) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };
};
const _: () = {
    fn fields(cw::orbits::Commutator { setup: _setup, first: _first, second: _second, .. }: cw::orbits::Commutator) { let _: cw::Alg = _setup; let _: cw::Alg = _first; let _: cw::Alg = _second; }
    fn written(this: &cw::orbits::Commutator, notation: cw::Notation) -> impl std::fmt::Display + '_ { cw::orbits::Commutator::written(this, notation) }
    const _: () = { fn traits(it: cw::orbits::Commutator) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::fmt::Display { it } };
};
const _: () = {
    fn fields(cw::orbits::Entry { index: _index, stickers: _stickers, case: _case, alg: _alg, .. }: cw::orbits::Entry) { let _: usize = _index; let _: Vec<cw::orbits::Facelet> = _stickers; let _: cw::orbits::Permutation = _case; let _: cw::Alg = _alg; }
    fn commutator(this: &cw::orbits::Entry) -> Option<cw::orbits::Commutator> { cw::orbits::Entry::commutator(this) }
    fn side_effects(this: &cw::orbits::Entry) -> cw::orbits::Permutation { cw::orbits::Entry::side_effects(this) }
    const _: () = { fn traits(it: cw::orbits::Entry) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };
};
const _: () = {
    fn new(size: cw::Size, index: usize) -> cw::Result<cw::orbits::Facelet> { cw::orbits::Facelet::new(size, index) }
    fn index(this: cw::orbits::Facelet) -> usize { cw::orbits::Facelet::index(this) }
    fn face(this: cw::orbits::Facelet) -> cw::Face { cw::orbits::Facelet::face(this) }
    fn row(this: cw::orbits::Facelet) -> usize { cw::orbits::Facelet::row(this) }
    fn column(this: cw::orbits::Facelet) -> usize { cw::orbits::Facelet::column(this) }
    fn orbit(this: cw::orbits::Facelet) -> Option<cw::orbits::Orbit> { cw::orbits::Facelet::orbit(this) }
    fn mates(this: cw::orbits::Facelet) -> impl Iterator<Item = cw::orbits::Facelet> { cw::orbits::Facelet::mates(this) }
    fn transformed(this: cw::orbits::Facelet, symmetry: cw::Symmetry) -> cw::orbits::Facelet { cw::orbits::Facelet::transformed(this, symmetry) }
    fn name(this: cw::orbits::Facelet, naming: cw::orbits::Naming) -> String { cw::orbits::Facelet::name(this, naming) }
    const _: () = { fn traits(it: cw::orbits::Facelet) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it } };
};
const _: () = {
    fn permutation(this: &cw::orbits::Namer, text: &str) -> cw::Result<cw::orbits::Permutation> { cw::orbits::Namer::permutation(this, text) }
    fn new(size: cw::Size) -> cw::orbits::Namer { cw::orbits::Namer::new(size) }
    fn within(this: cw::orbits::Namer, orbit: Option<cw::orbits::Orbit>) -> cw::orbits::Namer { cw::orbits::Namer::within(this, orbit) }
    fn naming(this: cw::orbits::Namer, naming: cw::orbits::Naming) -> cw::orbits::Namer { cw::orbits::Namer::naming(this, naming) }
    fn orbit(this: &cw::orbits::Namer, text: &str) -> cw::Result<Option<cw::orbits::Orbit>> { cw::orbits::Namer::orbit(this, text) }
    fn sticker(this: &cw::orbits::Namer, text: &str) -> cw::Result<cw::orbits::Facelet> { cw::orbits::Namer::sticker(this, text) }
    const _: () = { fn traits(it: cw::orbits::Namer) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug { it } };
};
const _: () = {
    fn variants(it: cw::orbits::Naming) { match it { cw::orbits::Naming::Letter => {} cw::orbits::Naming::Number => {} cw::orbits::Naming::Speffz => {} cw::orbits::Naming::Piece => {} cw::orbits::Naming::Address => {} cw::orbits::Naming::Index => {} cw::orbits::Naming::Fruldb => {} _ => {} } }
    const _: () = { fn traits(it: cw::orbits::Naming) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash + std::str::FromStr<Err = cw::Error> { it } };
    const _: () = { fn traits<'de>(it: cw::orbits::Naming) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    fn all(size: cw::Size) -> impl Iterator<Item = cw::orbits::Orbit> { cw::orbits::Orbit::all(size) }
    fn numbered(size: cw::Size, number: usize) -> cw::Result<cw::orbits::Orbit> { cw::orbits::Orbit::numbered(size, number) }
    fn partner(this: cw::orbits::Orbit) -> Option<cw::orbits::Orbit> { cw::orbits::Orbit::partner(this) }
    fn depths(this: cw::orbits::Orbit) -> Vec<usize> { cw::orbits::Orbit::depths(this) }
    fn number(this: cw::orbits::Orbit) -> usize { cw::orbits::Orbit::number(this) }
    fn kind(this: cw::orbits::Orbit) -> cw::orbits::OrbitKind { cw::orbits::Orbit::kind(this) }
    fn stickers(this: cw::orbits::Orbit) -> [usize; 24] { cw::orbits::Orbit::stickers(this) }
    const _: () = { fn traits(it: cw::orbits::Orbit) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::fmt::Display { it } };
};
const _: () = {
    fn variants(it: cw::orbits::OrbitKind) { match it { cw::orbits::OrbitKind::Corner => {} cw::orbits::OrbitKind::Midge => {} cw::orbits::OrbitKind::Wing => {} cw::orbits::OrbitKind::XCentre => {} cw::orbits::OrbitKind::PlusCentre => {} cw::orbits::OrbitKind::Oblique => {} _ => {} } }
    fn name(this: cw::orbits::OrbitKind) -> &'static str { cw::orbits::OrbitKind::name(this) }
    const _: () = { fn traits(it: cw::orbits::OrbitKind) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash { it } };
};
const _: () = {
    fn identity(size: cw::Size) -> cw::orbits::Permutation { cw::orbits::Permutation::identity(size) }
    fn of(alg: &cw::Alg) -> cw::orbits::Permutation { cw::orbits::Permutation::of(alg) }
    fn size(this: &cw::orbits::Permutation) -> cw::Size { cw::orbits::Permutation::size(this) }
    fn is_identity(this: &cw::orbits::Permutation) -> bool { cw::orbits::Permutation::is_identity(this) }
    fn destination(this: &cw::orbits::Permutation, sticker: cw::orbits::Facelet) -> cw::orbits::Facelet { cw::orbits::Permutation::destination(this, sticker) }
    fn inverse(this: &cw::orbits::Permutation) -> cw::orbits::Permutation { cw::orbits::Permutation::inverse(this) }
    fn orbits(this: &cw::orbits::Permutation) -> impl Iterator<Item = Option<cw::orbits::Orbit>> + '_ { cw::orbits::Permutation::orbits(this) }
    fn cycles(this: &cw::orbits::Permutation, orbit: Option<cw::orbits::Orbit>) -> Vec<cw::orbits::PieceCycle> { cw::orbits::Permutation::cycles(this, orbit) }
    fn is_odd(this: &cw::orbits::Permutation, orbit: Option<cw::orbits::Orbit>) -> bool { cw::orbits::Permutation::is_odd(this, orbit) }
    fn twists(this: &cw::orbits::Permutation, orbit: Option<cw::orbits::Orbit>) -> Vec<(cw::orbits::Facelet, usize)> { cw::orbits::Permutation::twists(this, orbit) }
    fn order(this: &cw::orbits::Permutation) -> u64 { cw::orbits::Permutation::order(this) }
    fn colour_order(this: &cw::orbits::Permutation) -> u64 { cw::orbits::Permutation::colour_order(this) }
    fn supercube_order(this: &cw::orbits::Permutation) -> u64 { cw::orbits::Permutation::supercube_order(this) }
    fn is_supercube_safe(this: &cw::orbits::Permutation) -> bool { cw::orbits::Permutation::is_supercube_safe(this) }
    fn three_cycles(this: &cw::orbits::Permutation) -> cw::Result<Vec<cw::orbits::Permutation>> { cw::orbits::Permutation::three_cycles(this) }
    fn written_within(this: &cw::orbits::Permutation, orbit: Option<cw::orbits::Orbit>, naming: cw::orbits::Naming) -> String { cw::orbits::Permutation::written_within(this, orbit, naming) }
    fn written(this: &cw::orbits::Permutation, naming: cw::orbits::Naming) -> impl std::fmt::Display + '_ { cw::orbits::Permutation::written(this, naming) }
    const _: () = { fn traits(it: cw::orbits::Permutation) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::fmt::Display { it } };
};
const _: () = {
    fn fields(cw::orbits::PieceCycle { stickers: _stickers, twist: _twist, .. }: cw::orbits::PieceCycle) { let _: Vec<cw::orbits::Facelet> = _stickers; let _: usize = _twist; }
    const _: () = { fn traits(it: cw::orbits::PieceCycle) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it } };
};
const _: () = {
    fn variants(it: cw::orbits::Shape) { match it { cw::orbits::Shape::Cycle => {} cw::orbits::Shape::Twist => {} cw::orbits::Shape::Flip => {} cw::orbits::Shape::Swap => {} cw::orbits::Shape::DoubleSwap => {} cw::orbits::Shape::DoubleFlip => {} _ => {} } }
    const _: () = { fn traits(it: cw::orbits::Shape) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = cw::Error> { it } };
    const _: () = { fn traits<'de>(it: cw::orbits::Shape) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    fn variants(it: cw::paint::Dither) { match it { cw::paint::Dither::None => {} cw::paint::Dither::Diffusion => {} cw::paint::Dither::Ordered => {} _ => {} } }
    const _: () = { fn traits(it: cw::paint::Dither) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash + std::str::FromStr<Err = cw::Error> { it } };
};
const _: () = {
    fn variants(it: cw::paint::Fit) { match it { cw::paint::Fit::Cover => {} cw::paint::Fit::Contain => {} cw::paint::Fit::Stretch => {} _ => {} } }
    const _: () = { fn traits(it: cw::paint::Fit) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash + std::str::FromStr<Err = cw::Error> { it } };
    const _: () = { fn traits<'de>(it: cw::paint::Fit) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    const _: () = { fn traits(it: cw::paint::Ink) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::str::FromStr<Err = cw::Error> { it } };
    const _: () = { fn traits<'de>(it: cw::paint::Ink) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    fn dimensions(this: &cw::paint::Mosaic) -> (usize, usize) { cw::paint::Mosaic::dimensions(this) }
    fn differing(this: &cw::paint::Mosaic) -> usize { cw::paint::Mosaic::differing(this) }
    fn preview(this: &cw::paint::Mosaic, format: cw::draw::Format, width: Option<u32>) -> cw::Result<Vec<u8>> { cw::paint::Mosaic::preview(this, format, width) }
    const _: () = { fn traits(it: cw::paint::Mosaic) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };
};
const _: () = {
    fn mosaic(this: &cw::paint::Painter, image: &cw::draw::Image, columns: usize, rows: usize) -> cw::Result<cw::paint::Mosaic> { cw::paint::Painter::mosaic(this, image, columns, rows) }
    fn new() -> cw::paint::Painter { cw::paint::Painter::new() }
    fn size(this: cw::paint::Painter, size: cw::Size) -> cw::paint::Painter { cw::paint::Painter::size(this, size) }
    fn palette(this: cw::paint::Painter, palette: cw::draw::Palette) -> cw::paint::Painter { cw::paint::Painter::palette(this, palette) }
    fn fit(this: cw::paint::Painter, fit: cw::paint::Fit) -> cw::paint::Painter { cw::paint::Painter::fit(this, fit) }
    fn dither(this: cw::paint::Painter, dither: cw::paint::Dither) -> cw::paint::Painter { cw::paint::Painter::dither(this, dither) }
    fn by_tone(this: cw::paint::Painter, is_by_tone: bool) -> cw::paint::Painter { cw::paint::Painter::by_tone(this, is_by_tone) }
    fn contrast(this: cw::paint::Painter, amount: i32) -> cw::paint::Painter { cw::paint::Painter::contrast(this, amount) }
    fn brightness(this: cw::paint::Painter, amount: i32) -> cw::paint::Painter { cw::paint::Painter::brightness(this, amount) }
    fn ink(this: cw::paint::Painter, ink: cw::paint::Ink) -> cw::paint::Painter { cw::paint::Painter::ink(this, ink) }
    fn background(this: cw::paint::Painter, background: cw::paint::Ink) -> cw::paint::Painter { cw::paint::Painter::background(this, background) }
    fn cancel(this: cw::paint::Painter, cancel: cw::Cancel) -> cw::paint::Painter { cw::paint::Painter::cancel(this, cancel) }
    fn image(this: &cw::paint::Painter, image: &cw::draw::Image) -> cw::Result<cw::paint::Picture> { cw::paint::Painter::image(this, image) }
    fn images(this: &cw::paint::Painter, images: &[(cw::Face, cw::draw::Image)]) -> cw::Result<cw::paint::Picture> { cw::paint::Painter::images(this, images) }
    fn text(this: &cw::paint::Painter, text: &str) -> cw::Result<cw::paint::Picture> { cw::paint::Painter::text(this, text) }
    const _: () = { fn traits(it: cw::paint::Painter) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it } };
};
const _: () = {
    fn all() -> impl std::iter::ExactSizeIterator<Item = cw::paint::Pattern> { cw::paint::Pattern::all() }
    fn name(this: cw::paint::Pattern) -> &'static str { cw::paint::Pattern::name(this) }
    fn about(this: cw::paint::Pattern) -> &'static str { cw::paint::Pattern::about(this) }
    fn sizes(this: cw::paint::Pattern) -> String { cw::paint::Pattern::sizes(this) }
    fn smallest(this: cw::paint::Pattern) -> cw::Size { cw::paint::Pattern::smallest(this) }
    fn fits(this: cw::paint::Pattern, size: cw::Size) -> bool { cw::paint::Pattern::fits(this, size) }
    fn state(this: cw::paint::Pattern, size: cw::Size) -> cw::Result<cw::State> { cw::paint::Pattern::state(this, size) }
    fn target(this: cw::paint::Pattern, size: cw::Size) -> cw::Result<cw::Target> { cw::paint::Pattern::target(this, size) }
    const _: () = { fn traits(it: cw::paint::Pattern) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + std::fmt::Display + std::str::FromStr<Err = cw::Error> { it } };
    const _: () = { fn traits<'de>(it: cw::paint::Pattern) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    fn size(this: &cw::paint::Picture) -> cw::Size { cw::paint::Picture::size(this) }
    fn differing(this: &cw::paint::Picture) -> usize { cw::paint::Picture::differing(this) }
    fn face(this: &cw::paint::Picture, face: cw::Face) -> Option<String> { cw::paint::Picture::face(this, face) }
    fn texture(this: &cw::paint::Picture) -> Option<&cw::draw::Texture> { cw::paint::Picture::texture(this) }
    fn from_face(text: &str, size: Option<cw::Size>, scheme: cw::text::ColourScheme) -> cw::Result<cw::paint::Picture> { cw::paint::Picture::from_face(text, size, scheme) }
    fn from_symbols(text: &str, texture: &cw::draw::Texture) -> cw::Result<cw::paint::Picture> { cw::paint::Picture::from_symbols(text, texture) }
    fn preview(this: &cw::paint::Picture, solution: &cw::Solution) -> cw::Result<cw::draw::Drawing> { cw::paint::Picture::preview(this, solution) }
    const _: () = { fn traits(it: cw::paint::Picture) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };
};
const _: () = {
    fn tiles(this: &cw::paint::Plan, notation: cw::Notation) -> impl std::iter::ExactSizeIterator<Item = cw::paint::Tile> + '_ { cw::paint::Plan::tiles(this, notation) }
    fn to_csv(this: &cw::paint::Plan, notation: cw::Notation) -> cw::Result<Vec<u8>> { cw::paint::Plan::to_csv(this, notation) }
    fn to_pdf(this: &cw::paint::Plan, notation: cw::Notation) -> Vec<u8> { cw::paint::Plan::to_pdf(this, notation) }
    const _: () = { fn traits(it: cw::paint::Plan) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };
};
const _: () = {
    fn fields(cw::paint::Tile { row: _row, column: _column, face: _face, solution: _solution, length: _length, metric: _metric, optimal: _optimal, .. }: cw::paint::Tile) { let _: usize = _row; let _: usize = _column; let _: String = _face; let _: String = _solution; let _: usize = _length; let _: cw::Metric = _metric; let _: bool = _optimal; }
    const _: () = { fn traits(it: cw::paint::Tile) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::Serialize { it } };
};
const _: () = {
    fn to_json(this: &cw::request::Answer) -> String { cw::request::Answer::to_json(this) }
    fn value<T: std::any::Any>(this: &cw::request::Answer) -> Option<&T> { cw::request::Answer::value(this) }
    const _: () = { fn traits(it: cw::request::Answer) -> impl Send + Unpin + std::fmt::Display { it } };
};
const _: () = {
    fn new(solver: cw::Solver) -> cw::request::Context { cw::request::Context::new(solver) }
    fn limits(this: cw::request::Context, largest: cw::Size, most_moves: usize, longest: std::time::Duration) -> cw::request::Context { cw::request::Context::limits(this, largest, most_moves, longest) }
    fn terminal(this: cw::request::Context, columns: usize, is_coloured: bool) -> cw::request::Context { cw::request::Context::terminal(this, columns, is_coloured) }
    const _: () = { fn traits(it: cw::request::Context) -> impl Send + Sync + Unpin + Clone + std::fmt::Debug { it } };
};
const _: () = {
    fn alias<'a>(it: cw::request::Entries<'a>) -> std::boxed::Box<(dyn Iterator<Item = cw::Result<Vec<(Option<u64>, cw::Result<cw::request::Given>)>>> + Send + 'a)> { it }
};
const _: () = {
    fn variants(it: cw::request::Given) { match it { cw::request::Given::Text { 0: _0 } => { let _: String = _0; } cw::request::Given::Moves { 0: _0 } => { let _: std::sync::Arc<cw::Alg> = _0; } cw::request::Given::Cube { 0: _0 } => { let _: std::sync::Arc<cw::Cube> = _0; } cw::request::Given::Stickers { 0: _0 } => { let _: Vec<u8> = _0; } _ => {} } }
    fn cube(this: &cw::request::Given, reader: &cw::Reader) -> cw::Result<std::sync::Arc<cw::Cube>> { cw::request::Given::cube(this, reader) }
    fn moves(this: &cw::request::Given, reader: &cw::Reader) -> cw::Result<(std::sync::Arc<cw::Alg>, Vec<String>)> { cw::request::Given::moves(this, reader) }
    const _: () = { fn traits(it: cw::request::Given) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };
};
const _: () = {
    fn set(bytes: u64) -> cw::request::MemoryBudget { cw::request::MemoryBudget::set(bytes) }
    fn run<T>(this: cw::request::MemoryBudget, bytes: u64, cancel: &cw::Cancel, job: impl std::ops::FnOnce() -> cw::Result<T>) -> cw::Result<T> { cw::request::MemoryBudget::run(this, bytes, cancel, job) }
    fn is_spent(this: cw::request::MemoryBudget) -> bool { cw::request::MemoryBudget::is_spent(this) }
    const _: () = { fn traits(it: cw::request::MemoryBudget) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy { it } };
};
const _: () = {
    fn variants(it: cw::request::Reply) { match it { cw::request::Reply::Json { 0: _0 } => { let _: String = _0; } cw::request::Reply::File { 0: _0, 1: _1 } => { let _: &'static str = _0; let _: Vec<u8> = _1; } _ => {} } }
    fn into_json(this: cw::request::Reply) -> String { cw::request::Reply::into_json(this) }
    fn media_type(ending: &str) -> Option<&'static str> { cw::request::Reply::media_type(ending) }
    const _: () = { fn traits(it: cw::request::Reply) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug { it } };
};
const _: () = {
    fn reply(this: &cw::request::Request, context: &cw::request::Context) -> cw::Result<cw::request::Reply> { cw::request::Request::reply(this, context) }
    fn with(this: cw::request::Request, key: &'static str, given: cw::request::Given) -> cw::request::Request { cw::request::Request::with(this, key, given) }
    fn run<'a>(this: &'a cw::request::Request, context: &'a cw::request::Context, entries: Option<cw::request::Entries<'a>>, sink: impl std::ops::FnMut(cw::request::Response) -> cw::Result<()> + Send + 'a) -> cw::Result<()> { cw::request::Request::run(this, context, entries, sink) }
    const _: () = { fn traits(it: cw::request::Request) -> impl Send + Sync + Unpin { it } };
};
const _: () = {
    fn variants(it: cw::request::Response) { match it { cw::request::Response::Answer { 0: _0 } => { let _: cw::request::Answer = _0; } cw::request::Response::Failure { 0: _0, 1: _1 } => { let _: Option<u64> = _0; let _: cw::Error = _1; } cw::request::Response::Skipped { 0: _0 } => { let _: cw::Error = _0; } cw::request::Response::Heading { 0: _0 } => { let _: String = _0; } cw::request::Response::File { 0: _0, 1: _1 } => { let _: String = _0; let _: Vec<u8> = _1; } cw::request::Response::Note { 0: _0 } => { let _: String = _0; } cw::request::Response::Remark { 0: _0 } => { let _: String = _0; } cw::request::Response::Summary { 0: _0 } => { let _: cw::request::Answer = _0; } cw::request::Response::Waiting => {} cw::request::Response::Shortfall { 0: _0 } => { let _: cw::ErrorKind = _0; } _ => {} } }
    const _: () = { fn traits(it: cw::request::Response) -> impl Send + Unpin { it } };
};
const _: () = {
    fn name(this: &cw::request::Route) -> &'static str { cw::request::Route::name(this) }
    fn schema(this: &cw::request::Route) -> &serde_json::Value { cw::request::Route::schema(this) }
    fn common_schema() -> &'static serde_json::Value { cw::request::Route::common_schema() }
    fn answer_schema(this: &cw::request::Route) -> serde_json::Value { cw::request::Route::answer_schema(this) }
    fn keys(this: &cw::request::Route) -> impl Iterator<Item = (&String, &serde_json::Value)> { cw::request::Route::keys(this) }
    fn request(this: &cw::request::Route, keys: serde_json::Map<String, serde_json::Value>) -> cw::Result<cw::request::Request> { cw::request::Route::request(this, keys) }
    fn all() -> &'static [cw::request::Route] { cw::request::Route::all() }
    fn named(name: &str) -> Option<&'static cw::request::Route> { cw::request::Route::named(name) }
    fn at(path: &str, keys: &mut serde_json::Map<String, serde_json::Value>) -> cw::Result<&'static cw::request::Route> { cw::request::Route::at(path, keys) }
    const _: () = { fn traits(it: cw::request::Route) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } };
};
const _: () = {
    fn fields(cw::request::Score { length: _length, metric: _metric, is_optimal: _is_optimal, lower_bound: _lower_bound, time: _time, .. }: cw::request::Score) { let _: usize = _length; let _: cw::Metric = _metric; let _: bool = _is_optimal; let _: Option<usize> = _lower_bound; let _: std::time::Duration = _time; }
    const _: () = { fn traits(it: cw::request::Score) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + From<&'static cw::Solution> { it } };
};
const _: () = {
    fn events(send: impl std::ops::Fn(&'static str, serde_json::Value) + Send + Sync) -> impl std::ops::Fn(cw::Progress<'_>) + Send + Sync { cw::request::events(send) }
};
const _: () = {
    fn keys_of(body: &[u8]) -> cw::Result<serde_json::Map<String, serde_json::Value>> { cw::request::keys_of(body) }
};
const _: () = {
    fn respelled(message: &str, spell: impl std::ops::Fn(&str, Option<&str>) -> String) -> String { cw::request::respelled(message, spell) }
};
const _: () = {
    fn typescript() -> String { cw::request::typescript() }
};
const _: () = {
    fn solve(cube: &str) -> cw::Result<cw::Solution> { cw::solve(cube) }
};
const _: () = {
    fn name(this: &cw::style::Action) -> &str { cw::style::Action::name(this) }
    fn amount(this: &cw::style::Action) -> i8 { cw::style::Action::amount(this) }
    fn layers(this: &cw::style::Action) -> usize { cw::style::Action::layers(this) }
    fn cost(this: &cw::style::Action) -> f64 { cw::style::Action::cost(this) }
    fn alg(this: &cw::style::Action) -> &cw::Alg { cw::style::Action::alg(this) }
    const _: () = { fn traits(it: cw::style::Action) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::Serialize + std::fmt::Display { it } };
};
const _: () = {
    fn all() -> impl Iterator<Item = cw::style::Method> { cw::style::Method::all() }
    fn from_toml(text: &str) -> cw::Result<cw::style::Method> { cw::style::Method::from_toml(text) }
    fn name(this: &cw::style::Method) -> &str { cw::style::Method::name(this) }
    fn about(this: &cw::style::Method) -> &str { cw::style::Method::about(this) }
    fn cross(this: cw::style::Method, colour: &str) -> cw::Result<cw::style::Method> { cw::style::Method::cross(this, colour) }
    fn scheme(this: cw::style::Method, scheme: cw::text::ColourScheme) -> cw::style::Method { cw::style::Method::scheme(this, scheme) }
    fn sheet(this: cw::style::Method, text: &str) -> cw::Result<cw::style::Method> { cw::style::Method::sheet(this, text) }
    const _: () = { fn traits(it: cw::style::Method) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::str::FromStr<Err = cw::Error> + std::fmt::Debug { it } };
};
const _: () = {
    fn from_toml(text: &str) -> cw::Result<cw::style::Robot> { cw::style::Robot::from_toml(text) }
    fn depth(this: cw::style::Robot, layers: usize) -> cw::Result<cw::style::Robot> { cw::style::Robot::depth(this, layers) }
    fn name(this: &cw::style::Robot) -> &str { cw::style::Robot::name(this) }
    fn actions(this: &cw::style::Robot, alg: &cw::Alg) -> cw::Result<Vec<cw::style::Action>> { cw::style::Robot::actions(this, alg) }
    const _: () = { fn traits(it: cw::style::Robot) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::str::FromStr<Err = cw::Error> + std::fmt::Debug { it } };
};
const _: () = {
    fn name(this: &cw::style::Stage) -> &str { cw::style::Stage::name(this) }
    fn alg(this: &cw::style::Stage) -> &cw::Alg { cw::style::Stage::alg(this) }
    fn length(this: &cw::style::Stage) -> usize { cw::style::Stage::length(this) }
    fn case(this: &cw::style::Stage) -> Option<&str> { cw::style::Stage::case(this) }
    fn about(this: &cw::style::Stage) -> &str { cw::style::Stage::about(this) }
    fn pieces(this: &cw::style::Stage) -> &[String] { cw::style::Stage::pieces(this) }
    fn stickers(this: &cw::style::Stage) -> &[usize] { cw::style::Stage::stickers(this) }
    const _: () = { fn traits(it: cw::style::Stage) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize { it } };
};
const _: () = {
    fn count(this: &cw::style::Stats) -> u64 { cw::style::Stats::count(this) }
    fn metric(this: &cw::style::Stats) -> cw::Metric { cw::style::Stats::metric(this) }
    fn stages(this: &cw::style::Stats) -> &[cw::style::Tally] { cw::style::Stats::stages(this) }
    fn cancelled(this: &cw::style::Stats) -> Option<&cw::style::Tally> { cw::style::Stats::cancelled(this) }
    fn total(this: &cw::style::Stats) -> &cw::style::Tally { cw::style::Stats::total(this) }
    fn cost(this: &cw::style::Stats) -> Option<f64> { cw::style::Stats::cost(this) }
    fn chart(this: &cw::style::Stats) -> cw::draw::BarChart { cw::style::Stats::chart(this) }
    const _: () = { fn traits(it: cw::style::Stats) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::Serialize { it } };
};
const _: () = {
    fn alg(this: &cw::style::Step) -> &cw::Alg { cw::style::Step::alg(this) }
    fn turns(this: &cw::style::Step) -> impl Iterator<Item = (cw::Face, i8)> + '_ { cw::style::Step::turns(this) }
    fn cost(this: &cw::style::Step) -> f64 { cw::style::Step::cost(this) }
    const _: () = { fn traits(it: cw::style::Step) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::Serialize { it } };
};
const _: () = {
    fn name(this: &cw::style::Tally) -> &str { cw::style::Tally::name(this) }
    fn min(this: &cw::style::Tally) -> usize { cw::style::Tally::min(this) }
    fn mean(this: &cw::style::Tally) -> f64 { cw::style::Tally::mean(this) }
    fn max(this: &cw::style::Tally) -> usize { cw::style::Tally::max(this) }
    fn histogram(this: &cw::style::Tally) -> impl Iterator<Item = (usize, u64)> + '_ { cw::style::Tally::histogram(this) }
    const _: () = { fn traits(it: cw::style::Tally) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize { it } };
};
const _: () = {
    fn from_toml(text: &str) -> cw::Result<cw::style::TurnCosts> { cw::style::TurnCosts::from_toml(text) }
    const _: () = { fn traits(it: cw::style::TurnCosts) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it } };
};
const _: () = {
    const _: cw::text::ColourScheme = cw::text::ColourScheme::STANDARD;
    fn letter(this: cw::text::ColourScheme, face: cw::Face) -> char { cw::text::ColourScheme::letter(this, face) }
    const _: () = { fn traits(it: cw::text::ColourScheme) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + Default + std::fmt::Display + std::str::FromStr<Err = cw::Error> { it } };
    const _: () = { fn traits<'de>(it: cw::text::ColourScheme) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    fn whole() -> cw::text::Decoder { cw::text::Decoder::whole() }
    fn by_line() -> cw::text::Decoder { cw::text::Decoder::by_line() }
    fn push(this: &mut cw::text::Decoder, bytes: &[u8]) -> cw::Result<()> { cw::text::Decoder::push(this, bytes) }
    fn is_within_line(this: &cw::text::Decoder) -> bool { cw::text::Decoder::is_within_line(this) }
    fn take_lines(this: &mut cw::text::Decoder) -> Vec<cw::text::Listed> { cw::text::Decoder::take_lines(this) }
    fn into_text(this: cw::text::Decoder) -> cw::Result<String> { cw::text::Decoder::into_text(this) }
    const _: () = { fn traits(it: cw::text::Decoder) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } };
};
const _: () = {
    const _: () = { fn traits(it: cw::text::FaceOrder) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + Default + std::str::FromStr<Err = cw::Error> { it } };
    const _: () = { fn traits<'de>(it: cw::text::FaceOrder) -> impl serde::Deserialize<'de> { it } };
};
const _: () = {
    fn new(moves: &cw::Alg) -> cw::text::Link { cw::text::Link::new(moves) }
    fn setup(this: cw::text::Link, setup: &cw::Alg) -> cw::Result<cw::text::Link> { cw::text::Link::setup(this, setup) }
    fn commented(this: cw::text::Link, text: impl Into<String>) -> cw::text::Link { cw::text::Link::commented(this, text) }
    const _: () = { fn traits(it: cw::text::Link) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::fmt::Display { it } };
};
const _: () = {
    fn fields(cw::text::Listed { line: _line, text: _text, .. }: cw::text::Listed) { let _: u64 = _line; let _: cw::Result<String> = _text; }
    fn name(this: &cw::text::Listed) -> Option<&str> { cw::text::Listed::name(this) }
    const _: () = { fn traits(it: cw::text::Listed) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it } };
};
const _: () = {
    fn other_puzzle(this: cw::text::Listing, is_named: bool) -> cw::text::Listing { cw::text::Listing::other_puzzle(this, is_named) }
    fn new() -> cw::text::Listing { cw::text::Listing::new() }
    fn size(this: cw::text::Listing, size: cw::Size) -> cw::text::Listing { cw::text::Listing::size(this, size) }
    fn push(this: &mut cw::text::Listing, line: cw::Result<String>) { cw::text::Listing::push(this, line) }
    fn pull(this: &mut cw::text::Listing, decoder: &mut cw::text::Decoder) { cw::text::Listing::pull(this, decoder) }
    fn flush(this: &mut cw::text::Listing) { cw::text::Listing::flush(this) }
    fn finish(this: &mut cw::text::Listing) { cw::text::Listing::finish(this) }
    fn take(this: &mut cw::text::Listing) -> Vec<cw::text::Listed> { cw::text::Listing::take(this) }
    fn take_notices(this: &mut cw::text::Listing) -> Vec<String> { cw::text::Listing::take_notices(this) }
    const _: () = { fn traits(it: cw::text::Listing) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Default { it } };
};
const _: () = {
    fn notices(this: &cw::text::Reading) -> &[String] { cw::text::Reading::notices(this) }
    fn into_algs(this: cw::text::Reading) -> Vec<cw::Alg> { cw::text::Reading::into_algs(this) }
    fn into_alg(this: cw::text::Reading) -> cw::Result<cw::Alg> { cw::text::Reading::into_alg(this) }
    const _: () = { fn traits(it: cw::text::Reading) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + Eq { it } };
};
const _: () = {
    fn bytes(this: &cw::zone::PocketModel) -> u64 { cw::zone::PocketModel::bytes(this) }
    fn distance(this: &cw::zone::PocketModel, cube: &cw::State) -> cw::Result<usize> { cw::zone::PocketModel::distance(this, cube) }
    const _: () = { fn traits(it: cw::zone::PocketModel) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug { it } };
};
const _: () = {
    fn name(this: &cw::zone::Zone) -> &str { cw::zone::Zone::name(this) }
    fn size(this: &cw::zone::Zone) -> cw::Size { cw::zone::Zone::size(this) }
    fn order(this: &cw::zone::Zone, cube: &cw::State) -> cw::Result<u64> { cw::zone::Zone::order(this, cube) }
    fn parse(text: &str, size: cw::Size) -> cw::Result<cw::zone::Zone> { cw::zone::Zone::parse(text, size) }
    fn preset(name: &str, size: cw::Size) -> Option<cw::Result<cw::zone::Zone>> { cw::zone::Zone::preset(name, size) }
    fn presets() -> impl Iterator<Item = (&'static str, &'static str)> { cw::zone::Zone::presets() }
    fn from_toml(text: &str, size: Option<cw::Size>) -> cw::Result<cw::zone::Zone> { cw::zone::Zone::from_toml(text, size) }
    const _: () = { fn traits(it: cw::zone::Zone) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it } };
    const _: () = { fn traits(it: cw::Target) -> impl From<cw::zone::Zone> { it } };
};
const _: () = {
    fn fields(cw::zone::ZoneEntry { address: _address, found: _found, distance: _distance, moves: _moves, attitudes: _attitudes, .. }: cw::zone::ZoneEntry) { let _: u128 = _address; let _: u64 = _found; let _: usize = _distance; let _: cw::Alg = _moves; let _: Option<String> = _attitudes; }
    const _: () = { fn traits(it: cw::zone::ZoneEntry) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it } };
};
const _: () = {
    fn export(this: &cw::zone::ZoneTable, visit: impl std::ops::FnMut(cw::zone::ZoneEntry) -> std::ops::ControlFlow<()>) -> cw::Result<()> { cw::zone::ZoneTable::export(this, visit) }
    fn zone(this: &cw::zone::ZoneTable) -> &cw::zone::Zone { cw::zone::ZoneTable::zone(this) }
    fn moves(this: &cw::zone::ZoneTable) -> &cw::MoveSet { cw::zone::ZoneTable::moves(this) }
    fn metric(this: &cw::zone::ZoneTable) -> cw::Metric { cw::zone::ZoneTable::metric(this) }
    fn counts(this: &cw::zone::ZoneTable) -> &[u64] { cw::zone::ZoneTable::counts(this) }
    fn entries(this: &cw::zone::ZoneTable) -> u64 { cw::zone::ZoneTable::entries(this) }
    fn bytes(this: &cw::zone::ZoneTable) -> u64 { cw::zone::ZoneTable::bytes(this) }
    fn distance(this: &cw::zone::ZoneTable, cube: &cw::State) -> cw::Result<Option<usize>> { cw::zone::ZoneTable::distance(this, cube) }
    fn solve(this: &cw::zone::ZoneTable, cube: &cw::State) -> cw::Result<Option<cw::Alg>> { cw::zone::ZoneTable::solve(this, cube) }
    fn neighbours(this: &cw::zone::ZoneTable, cube: &cw::State) -> cw::Result<Vec<(cw::Move, Option<usize>)>> { cw::zone::ZoneTable::neighbours(this, cube) }
    const _: () = { fn traits(it: cw::zone::ZoneTable) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug { it } };
};
