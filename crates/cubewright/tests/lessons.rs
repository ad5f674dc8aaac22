//! What the stages of each method claim, checked against a cube that makes their moves.

use std::collections::BTreeSet;

use cubewright::orbits::Facelet;
use cubewright::style::{Method, Stage};
use cubewright::text::ColourScheme;
use cubewright::{Alg, Cube, ErrorKind, Face, Notation, Scrambler, Size, Solution, Solver, State};

/// The usual colours, in the order of the faces.
const COLOURS: [&str; 6] = ["white", "red", "green", "yellow", "orange", "blue"];
const SIDES: [&str; 6] = ["top", "right", "front", "bottom", "left", "back"];
const BEGINNER: &str = include_str!("../src/methods/recipes/beginner.toml");

fn size(layers: usize) -> Size {
    Size::new(layers).unwrap()
}

fn by(name: &str) -> Solver {
    Solver::new().method(name.parse().unwrap())
}

fn cubes(layers: usize, count: u64) -> impl Iterator<Item = State> {
    (0..count).map(move |index| Scrambler::seeded(size(layers), 21).state(index))
}

/// A cube in the hand, simulated here by the places of its stickers in space.
#[derive(Clone)]
struct Hand {
    n: i32,
    /// For each sticker of the given cube, twice its distance from the core towards U, R and F.
    at: Vec<[i32; 3]>,
    colours: Vec<&'static str>,
    /// The other stickers of its piece.
    mates: Vec<Vec<usize>>,
}

impl Hand {
    fn new(cube: &State, names: [&'static str; 6]) -> Self {
        let n = cube.size().get() as i32;
        let all = (0..cube.size().stickers()).map(|k| Facelet::new(cube.size(), k).unwrap());
        let at = |own: Facelet| {
            let [down, across] = [own.row(), own.column()].map(|k| 2 * k as i32 + 1 - n);
            match own.face() {
                Face::U => [n, across, down],
                Face::R => [-down, n, -across],
                Face::F => [-down, across, n],
                Face::D => [-n, across, -down],
                Face::L => [-down, -n, across],
                Face::B => [-down, -across, -n],
            }
        };
        Self {
            n,
            at: all.clone().map(at).collect(),
            colours: cube.stickers().map(|colour| names[colour as usize]).collect(),
            mates: all.map(|own| own.mates().map(Facelet::index).collect()).collect(),
        }
    }

    fn turn(&mut self, moves: &str) {
        for turn in Alg::parse(moves, size(self.n as usize)).unwrap().moves() {
            let (axis, n) = (turn.axis() as usize, self.n);
            let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
            let layer = |at: &[i32; 3]| ((n - 1 - at[axis].clamp(1 - n, n - 1)) / 2) as usize;
            for at in self.at.iter_mut().filter(|at| turn.layers().contains(&layer(at))) {
                for _ in 0..turn.quarters() {
                    (at[a], at[b]) = (-at[b], at[a]);
                }
            }
        }
    }

    fn after(&self, moves: &[&str]) -> Self {
        let mut next = self.clone();
        next.turn(&moves.join(" "));
        next
    }

    fn side(&self, sticker: usize) -> &'static str {
        let axis = self.at[sticker].iter().position(|k| k.abs() == self.n).unwrap();
        SIDES[axis + 3 * usize::from(self.at[sticker][axis] < 0)]
    }

    fn piece(&self, sticker: usize) -> impl Iterator<Item = usize> + '_ {
        [sticker].into_iter().chain(self.mates[sticker].iter().copied())
    }

    fn sides(&self, sticker: usize) -> BTreeSet<&'static str> {
        self.piece(sticker).map(|own| self.side(own)).collect()
    }

    fn hues(&self, sticker: usize) -> BTreeSet<&'static str> {
        self.piece(sticker).map(|own| self.colours[own]).collect()
    }

    /// The stickers on a side whose pieces have this many.
    fn on(&self, side: &str, stickers: usize) -> Vec<usize> {
        let is_there = |&k: &usize| self.side(k) == side && self.mates[k].len() + 1 == stickers;
        (0..self.at.len()).filter(is_there).collect()
    }

    fn count(&self, side: &str, stickers: usize, colour: &str) -> usize {
        self.on(side, stickers).into_iter().filter(|&k| self.colours[k] == colour).count()
    }

    /// Whether an edge sticker and its piece match all those between it and the middle of the edge.
    fn is_joined(&self, sticker: usize) -> bool {
        let along = |k: usize| self.at[k].iter().map(|k| k.abs()).min().unwrap();
        let edge = self.on(self.side(sticker), 2).into_iter();
        edge.filter(|&k| self.sides(k) == self.sides(sticker))
            .filter(|&k| along(k) < along(sticker) || along(k) == 1)
            .all(|k| self.colours[k] == self.colours[sticker] && self.hues(k) == self.hues(sticker))
    }

    /// The colour that belongs on a side: that of its centre, or of the finished corner `anchor`.
    fn colour(&self, side: &str, anchor: usize, names: [&'static str; 6]) -> &'static str {
        if self.n > 2 {
            let spread = |&k: &usize| self.at[k].iter().map(|k| k.abs()).sum::<i32>();
            return self.colours[self.on(side, 1).into_iter().min_by_key(spread).unwrap()];
        }
        let axis = |side: &str| SIDES.iter().position(|&own| own == side).unwrap() % 3;
        let own = self.piece(anchor).find(|&k| axis(self.side(k)) == axis(side)).unwrap();
        let colour = names.iter().position(|&name| name == self.colours[own]).unwrap();
        names[if self.side(own) == side { colour } else { (colour + 3) % 6 }]
    }
}

/// The algorithms that a sentence spells out, each with the name before it.
fn quoted(about: &str, layers: usize) -> Vec<(String, String)> {
    let parts = Vec::from_iter(about.trim_end_matches('.').split(", "));
    let read = |pair: &[&str]| {
        let is_words =
            pair[1].split(' ').any(|word| word.len() > 2 && word.chars().all(char::is_lowercase));
        let moves = (!is_words).then(|| Alg::parse(pair[1], size(layers)).unwrap())?;
        Some((pair[0].rsplit("the ").next()?.to_owned(), moves.to_string()))
    };
    parts.windows(2).filter_map(read).collect()
}

/// The moves that a sentence's account stands for, where `U?` and `y?` are any turn of that kind.
fn account(about: &str, layers: usize) -> Vec<String> {
    let (known, mut moves) = (quoted(about, layers), Vec::new());
    for clause in about.trim_end_matches('.').split(", then ") {
        let is_named = |name: &str| {
            clause.contains(&format!("the {name}, "))
                || clause.contains(&format!("the {name} again"))
        };
        if let Some((_, text)) = known.iter().find(|own| is_named(&own.0)) {
            let times = (3..9).find(|k| clause.ends_with(&format!(", {k} times")));
            let times = times.unwrap_or(1 + usize::from(clause.ends_with(", twice")));
            moves.extend(std::iter::repeat_n(text.clone(), times));
        } else if clause.ends_with("a turn of the top") {
            moves.push("U?".into());
        } else if clause.ends_with("a turn of the whole cube") {
            moves.push("y?".into());
        }
    }
    moves
}

/// Checks that a stage's moves are those of its sentence, but for setups of the top and of the whole
/// cube that the sentence leaves to the eye. Gives the moves before each algorithm.
fn check_account(stage: &Stage, layers: usize) -> Vec<usize> {
    let text = stage.alg().to_string();
    let (moves, about) = (Vec::from_iter(text.split(' ')), stage.about());
    let is_setup = |turn: &str| ["U", "x", "y", "z"].contains(&turn.trim_end_matches(['2', '\'']));
    let (mut end, mut starts) = (moves.len(), Vec::new());
    for part in account(about, layers).iter().rev() {
        if let Some(kind) = part.strip_suffix('?') {
            assert!(moves[end - 1].starts_with(kind), "{text}: {about}");
            end -= 1;
            continue;
        }
        let part = Vec::from_iter(part.split(' '));
        while !moves[..end].ends_with(&part) {
            assert!(about.starts_with("Lift") && is_setup(moves[end - 1]), "{text}: {about}");
            end -= 1;
        }
        end -= part.len();
        starts.insert(0, end);
    }
    let is_step = stage.name().contains("centre") || stage.name().starts_with("edge pa");
    let is_told = starts.is_empty() || is_step || moves[..end].iter().all(|turn| is_setup(turn));
    assert!(is_told, "{text}: {about}");
    starts
}

/// Checks every claim of every stage of a solution. `names` are the colours of the state's faces.
fn check(cube: &State, names: [&'static str; 6], solution: &Solution) {
    let (layers, stages) = (cube.size().get(), solution.stages());
    let mut hand = Hand::new(cube, names);
    let (mut centres, mut wings, mut solved) = (Vec::<usize>::new(), Vec::new(), Vec::new());
    let mut anchor = None;
    for stage in stages {
        let (name, about, text) = (stage.name(), stage.about(), stage.alg().to_string());
        let context = format!("{name}, {text}: {about}\n{cube}");
        let (moves, before) = (Vec::from_iter(text.split(' ')), hand.clone());
        let starts = check_account(stage, layers);
        hand.turn(&text);
        assert!(stage.length() > 0 && about.ends_with('.') && !about.contains('{'), "{context}");

        // Its stickers are those of its pieces.
        let of_name = |piece: &str| BTreeSet::from_iter(piece.split('-').map(String::from));
        let of_sticker =
            |&k: &usize| BTreeSet::from_iter(hand.hues(k).into_iter().map(String::from));
        let pieces = BTreeSet::from_iter(stage.pieces().iter().map(|piece| of_name(piece)));
        assert_eq!(pieces, stage.stickers().iter().map(of_sticker).collect(), "{context}");
        let words = Vec::from_iter(about.split([' ', ',', ':', ';', '.']));
        let is_piece = |word: &&&str| names.contains(&word.split_once('-').unwrap_or_default().0);
        let told = BTreeSet::from_iter(words.iter().filter(is_piece).map(|word| of_name(word)));
        let hues = Vec::from_iter(words.iter().copied().filter(|word| names.contains(word)));

        if name.contains("centre") {
            check_centre(stage, &before, &hand, &moves, starts.first().copied());
            centres.extend(stage.stickers());
        } else if name.starts_with("edge pa") {
            let edges = (0..hand.at.len()).filter(|&k| hand.mates[k].len() == 1);
            let joined = edges.filter(|&k| hand.is_joined(k) && !before.is_joined(k));
            let joined = BTreeSet::from_iter(joined.map(|k| of_sticker(&k)));
            assert!(!told.is_empty() && told.is_subset(&joined), "{context}");
            assert!(pieces.is_subset(&told), "{context}");
            check_edges(stage, &before.after(&moves[..starts[0]]), &hand, &told);
            wings.extend(stage.stickers());
        } else if stages.iter().any(|own| own.name().contains("block")) {
            assert!(told.is_empty() || told == pieces, "{context}");
            check_roux(stage, &hand, stages, &hues);
        } else {
            assert!(told.is_empty() || told == pieces, "{context}");
            // A 2x2x2 is judged by a bottom corner of the first stage, or one that it found done.
            let anchor = *anchor.get_or_insert_with(|| match stage.stickers() {
                [first, ..] if layers == 2 && hand.sides(*first).contains("bottom") => *first,
                _ => hand.on("bottom", 3)[0],
            });
            let colour = |side: &str| hand.colour(side, anchor, names);
            let is_home = |k: usize| hand.colours[k] == colour(hand.side(k));
            let is_flat = |k: usize, sides: &[&str]| {
                let shows = |side: &&str| colour(side) == hand.colours[k];
                sides.iter().any(shows) == sides.contains(&hand.side(k))
            };
            let is_placed =
                |k: usize| hand.hues(k) == hand.sides(k).into_iter().map(colour).collect();
            let mut own = stage.stickers().iter().copied();
            let is_met = match name {
                "face" => own.all(|k| is_flat(k, &["bottom"])),
                "OLL" | "top cross" => own.all(|k| is_flat(k, &["top"])),
                "place corners" => own.all(is_placed),
                "EOLine" => {
                    let is_line = |&k: &usize| hand.at[k][0] < 0 && hand.at[k][1] == 0;
                    solved.extend(own.filter(is_line));
                    solved.len() == 4
                }
                _ => {
                    solved.extend(own);
                    true
                }
            };
            assert!(is_met && solved.iter().all(|&k| is_home(k)), "{context}");

            let colours = Vec::from_iter(sides_told(name).iter().map(|side| colour(side)));
            assert!(colours.starts_with(&hues), "{context}");
            if let Some((_, place)) = about.split_once("with it at the ") {
                let lifts = account(about.split(", then put").next().unwrap(), layers);
                let lifts =
                    lifts.iter().filter(|part| about.starts_with("Lift") && !part.ends_with('?'));
                let ready = before.after(&moves[..starts[lifts.count()]]);
                let place = BTreeSet::from_iter(place.split(',').next().unwrap().split(' '));
                assert_eq!(ready.sides(stage.stickers()[0]), place, "{context}");
            }
            if name == "OLL parity" {
                let up = |hand: &Hand| hand.count("top", 2, colour("top")) / (layers - 2) % 2;
                let ready = before.after(&moves[..starts[0]]);
                assert_eq!((up(&ready), up(&hand)), (1, 0), "{context}");
            }
        }
        // Centres stay together, and wings stay joined.
        for colour in names {
            let own = centres.iter().filter(|&&k| hand.colours[k] == colour);
            assert!(BTreeSet::from_iter(own.map(|&k| hand.side(k))).len() <= 1, "{context}");
        }
        assert!(wings.iter().all(|&k| hand.is_joined(k)), "{context}");
    }
    let sides = BTreeSet::from_iter((0..hand.at.len()).map(|k| (hand.side(k), hand.colours[k])));
    assert_eq!(sides.len(), 6, "{cube}");
}

/// A step for a centre brings as many pieces as it says, from the side that it says, to the top.
fn check_centre(stage: &Stage, before: &Hand, after: &Hand, moves: &[&str], start: Option<usize>) {
    let words = Vec::from_iter(stage.about().split(' '));
    let (count, colour, source) = (words[1].parse::<usize>().unwrap(), words[2], words[6]);
    let rotations = moves.iter().take_while(|turn| turn.starts_with(['x', 'y', 'z'])).count();
    let held = before.after(&moves[..rotations]);
    assert_eq!(after.count("top", 1, colour), held.count("top", 1, colour) + count, "{stage:?}");
    assert_eq!(stage.stickers().len(), count, "{stage:?}");
    for &piece in stage.stickers() {
        assert_eq!((held.side(piece), after.side(piece)), (source, "top"), "{stage:?}");
        if let Some(start) = start {
            let (ready, slid) = (before.after(&moves[..start]), before.after(&moves[..=start]));
            let gap = ready.at.iter().position(|&at| at == slid.at[piece]).unwrap();
            assert!(ready.side(gap) == "top" && ready.colours[gap] != colour, "{stage:?}");
        }
    }
}

/// A step for edges starts with its pieces where it says.
fn check_edges(stage: &Stage, ready: &Hand, after: &Hand, told: &BTreeSet<BTreeSet<String>>) {
    let edge = |hand: &Hand, a, b| {
        Vec::from_iter(hand.on(a, 2).into_iter().filter(|&k| hand.sides(k).contains(b)))
    };
    let places = match stage.case().unwrap() {
        "last edge flip" => edge(ready, "front", "top"),
        _ => [edge(ready, "front", "left"), edge(ready, "front", "right")].concat(),
    };
    let is_there = |hues: &BTreeSet<String>| {
        places.iter().any(|&k| ready.hues(k).into_iter().eq(hues.iter().map(String::as_str)))
    };
    assert!(told.iter().all(is_there), "{stage:?}");
    if stage.case() == Some("slice-flip-slice") {
        let lowest = edge(ready, "front", "right").into_iter().min_by_key(|&k| ready.at[k][0]);
        let is_upper_left = |k: usize| after.sides(k).contains("left") && after.at[k][0] > 0;
        assert!(is_upper_left(lowest.unwrap()), "{stage:?}");
    }
}

/// The sides whose colours the sentence of a stage may name, in order.
fn sides_told(stage: &str) -> &[&str] {
    match stage {
        "cross" | "face" | "EOLine" => &["bottom"],
        "first block" => &["left", "bottom"],
        "left square" => &["left"],
        "right square" | "second square" => &["right"],
        "orient edges" => &["top", "bottom"],
        _ => &["top"],
    }
}

/// Roux turns the centres and the top until the end, so its stages are judged beside the solved cube.
fn check_roux(stage: &Stage, hand: &Hand, stages: &[Stage], hues: &[&str]) {
    let mut end = hand.clone();
    for later in stages.iter().skip_while(|own| own.name() != stage.name()).skip(1) {
        end.turn(&later.alg().to_string());
    }
    let is_flat = |hand: &Hand, k: usize| ["top", "bottom"].contains(&hand.side(k));
    let turned = ["", "U", "U2", "U'"].map(|turn| hand.after(&[turn]));
    let is_met = |hand: &Hand| {
        stage.stickers().iter().all(|&k| match stage.name() {
            "orient corners" | "orient edges" => is_flat(hand, k) == is_flat(&end, k),
            _ => hand.at[k] == end.at[k],
        })
    };
    assert!(turned.iter().any(is_met), "{stage:?}");
    let colours = sides_told(stage.name()).iter().map(|side| end.colours[end.on(side, 1)[0]]);
    assert!(Vec::from_iter(colours).starts_with(hues), "{stage:?}");
}

#[test]
fn every_stage_does_what_its_sentence_says() {
    let plan = [
        ("beginner", &[(2, 60), (3, 100), (4, 12), (5, 6), (6, 2), (7, 1)][..]),
        ("ortega", &[(2, 100)]),
        ("reduction", &[(4, 12), (5, 4), (6, 3), (8, 1)]),
        ("keyhole", &[(3, 20)]),
        ("cfop", &[(3, 20)]),
        ("roux", &[(3, 10)]),
        ("zz", &[(3, 10)]),
    ];
    for (name, sizes) in plan {
        let mut met = BTreeSet::new();
        for cube in sizes.iter().flat_map(|&(layers, count)| cubes(layers, count)) {
            let solution = by(name).solve(&cube.clone().into()).unwrap();
            check(&cube, COLOURS, &solution);
            met.extend(solution.stages().iter().map(|stage| stage.name().to_owned()));
        }
        let parities = ["edge parity", "OLL parity", "PLL parity"].map(|own| met.contains(own));
        assert_eq!(parities, [sizes.len() > 1; 3], "{name}");
    }
}

#[test]
fn the_hints_of_the_beginners_algorithms_are_true() {
    let solved = Hand::new(&State::solved(Size::THREE), COLOURS);
    let after = |name: &str| {
        let line = BEGINNER.lines().find_map(|line| line.strip_prefix(&format!("\"{name}\" = ")));
        solved.after(&[line.unwrap().trim_matches('"')])
    };
    let place = |hand: &Hand, k| Vec::from_iter(hand.sides(k)).join(" ");
    let piece = |name: &str| (0..54).find(|&k| place(&solved, k) == name).unwrap();
    let staying = |hand: &Hand, stickers| {
        let top = solved.on("top", stickers).into_iter();
        Vec::from_iter(top.filter(|&k| hand.sides(k) == solved.sides(k)).map(|k| place(hand, k)))
    };
    assert_eq!(place(&after("right insertion"), piece("front top")), "front right");
    assert_eq!(place(&after("left insertion"), piece("front top")), "front left");
    assert_eq!(staying(&after("Sune"), 2), ["front top"]);
    assert_eq!(staying(&after("corner cycle"), 3), ["front right top"]);
    let twist = after("corner twist");
    let twisted = solved.on("top", 3).into_iter().filter(|&k| twist.side(k) != "top");
    assert_eq!(Vec::from_iter(twisted.map(|k| place(&twist, k))), ["front right top"]);
    // The top edges that are up afterwards, if these were before.
    let (flip, edges) = (after("edge flip"), solved.on("top", 2));
    let up = |before: [&str; 2]| {
        let was_up = |k: usize| before.iter().any(|side| solved.sides(k).contains(side));
        let up = edges.iter().filter(|&&k| was_up(k) == (flip.side(k) == "top"));
        BTreeSet::from_iter(up.map(|&k| place(&flip, k)))
    };
    assert_eq!(Vec::from_iter(up(["back", "left"])), ["left top", "right top"]);
    assert_eq!(up(["left", "right"]).len(), 4);
}

#[test]
fn a_beginner_learns_four_more_algorithms_for_big_cubes() {
    let learned = |layers, count| {
        let solutions =
            cubes(layers, count).map(|cube| by("beginner").solve(&cube.into()).unwrap());
        let stages = Vec::from_iter(solutions.flat_map(|solution| solution.stages().to_vec()));
        let quotes = stages.iter().flat_map(|stage| quoted(stage.about(), layers));
        BTreeSet::from_iter(quotes.map(|own| own.0))
    };
    let (small, big) = (learned(3, 50), &learned(4, 20) | &learned(7, 2));
    assert!(learned(2, 50).is_subset(&small));
    assert_eq!((small.len(), (&big - &small).len()), (8, 4), "{big:?}");
}

#[test]
fn ortega_has_an_algorithm_for_every_case() {
    let mut used = BTreeSet::new();
    for cube in cubes(2, 1500) {
        let mut hand = Hand::new(&cube, COLOURS);
        for stage in by("ortega").solve(&cube.into()).unwrap().stages() {
            let (text, starts) = (stage.alg().to_string(), check_account(stage, 2));
            assert!(starts.len() <= 1, "{stage:?}");
            used.extend(quoted(stage.about(), 2));
            if let Some((_, hint)) = stage.about().split_once("which starts from") {
                let ready = hand.after(&Vec::from_iter(text.split(' ').take(starts[0])));
                for layer in ["top", "bottom"] {
                    for side in ["front", "right", "back", "left"] {
                        let row = ready.on(side, 3).into_iter();
                        let row = row.filter(|&k| ready.sides(k).contains(layer));
                        let is_bar = BTreeSet::from_iter(row.map(|k| ready.colours[k])).len() == 1;
                        let says = [format!("{layer} {side}"), format!("finished {layer}")];
                        assert_eq!(is_bar, says.iter().any(|own| hint.contains(own)), "{stage:?}");
                    }
                }
            }
            hand.turn(&text);
        }
    }
    // Three of the five cases of PBL also come upside down.
    assert_eq!(used.len(), 7 + 5 + 3, "{used:?}");
}

#[test]
fn the_methods_are_as_short_as_promised_on_other_sizes() {
    for (name, layers, count, mean) in [
        ("beginner", 2, 300, 40.0),
        ("ortega", 2, 300, 19.0),
        ("beginner", 4, 30, 265.0),
        ("beginner", 5, 10, 390.0),
        ("reduction", 6, 6, 440.0),
        ("reduction", 15, 1, 7000.0),
    ] {
        let stats = by(name).stats(&Scrambler::seeded(size(layers), 5), count, |_| ()).unwrap();
        let (total, stages) = (stats.total().mean(), stats.stages().iter());
        let parts = stages.map(|own| own.mean()).sum::<f64>() - stats.cancelled().unwrap().mean();
        assert!(total <= mean && (parts - total).abs() < 1e-6, "{name} on {layers}: {total}");
    }
}

#[test]
fn sentences_have_the_colours_that_the_user_wrote() {
    let japanese = ["white", "red", "green", "blue", "orange", "yellow"];
    let words = ["pink", "black", "blue", "white", "grey", "green"];
    let digits = ["1", "2", "3", "4", "5", "6"];
    let schemes = [(["W", "R", "G", "B", "O", "Y"], japanese), (words, words), (digits, digits)];
    for layers in 2..=5 {
        let mut cube = cubes(layers, 1).next().unwrap();
        cube.apply(&Alg::parse("x y", size(layers)).unwrap()).unwrap();
        for (symbols, names) in schemes {
            let text = Vec::from_iter(cube.stickers().map(|own| symbols[own as usize])).join(" ");
            let solution = by("beginner").solve(&text.parse().unwrap()).unwrap();
            let first = &solution.stages()[0];
            assert!(names == digits || first.about().contains("white"), "{first:?}");
            // A count of pieces could be taken for a colour that is a digit.
            if names != digits || layers < 4 {
                check(&cube, names, &solution);
            }
        }
        let method = "beginner".parse::<Method>().unwrap().scheme("WRGBOY".parse().unwrap());
        let solver = Solver::new().method(method.cross("blue").unwrap());
        let solution = solver.solve(&cube.clone().into()).unwrap();
        assert!(solution.stages()[0].about().contains("blue"));
        check(&cube, japanese, &solution);
    }
}

#[test]
fn what_is_done_already_is_left_alone() {
    for (name, layers, scramble, first) in [
        ("ortega", 2, "x y", None),
        ("beginner", 2, "z R U R' U R U2 R'", Some("place corners")),
        ("reduction", 4, "x z", None),
        ("reduction", 6, "z R U F' D2 B L", Some("cross")),
        ("beginner", 5, "Uw' R U R' F R' F' R Uw", Some("edge pairing")),
        ("reduction", 4, "z2 2R2 U2 2R2 Uw2 2R2 Uw2", Some("PLL parity")),
        ("beginner", 4, "Rw U Rw'", Some("centre")),
        // Every centre is plain, but two pairs of them are in each other's places.
        ("beginner", 4, "2R2 2L2", Some("")),
    ] {
        let cube = Cube::from(Alg::parse(scramble, size(layers)).unwrap());
        let solution = by(name).solve(&cube).unwrap();
        let stages = Vec::from_iter(solution.stages().iter().map(Stage::name));
        let is_first = |name: &&str| first.is_some_and(|first| name.contains(first));
        assert!(stages.first().map_or(first.is_none(), is_first), "{scramble}: {stages:?}");
        assert!(stages.iter().filter(|name| name.contains("centre")).count() <= 1, "{stages:?}");
    }
}

#[test]
fn an_explanation_reads_back_on_any_size() {
    for layers in [2, 4, 5] {
        for notation in [Notation::Sign, Notation::Colour(ColourScheme::STANDARD)] {
            let mut cube = cubes(layers, 1).next().unwrap();
            let text = by("beginner").solve(&cube.clone().into()).unwrap().explained(notation);
            cube.apply(&Alg::parse_as(&text, size(layers), notation).unwrap()).unwrap();
            assert!(cube.is_solved(), "{text}");
        }
    }
}

#[test]
fn a_file_for_the_3x3x3_can_take_the_2x2x2_too() {
    let cfop = include_str!("../src/methods/recipes/cfop.toml");
    let method = Method::from_toml(&format!("smallest = 2\n{cfop}")).unwrap();
    for cube in cubes(2, 20) {
        let solution = Solver::new().method(method.clone()).solve(&cube.clone().into()).unwrap();
        check(&cube, COLOURS, &solution);
    }
}

#[test]
fn a_wrong_size_is_told_the_right_ones() {
    for (name, layers, sizes) in [
        ("ortega", 3, "for the 2x2x2, and this is a 3x3x3"),
        ("cfop", 2, "for the 3x3x3"),
        ("reduction", 3, "for sizes 4 to 64"),
        ("beginner", 1, "for sizes 2 to 64"),
        ("beginner", 65, "for sizes 2 to 64"),
    ] {
        let error = by(name).solve(&State::solved(size(layers)).into()).unwrap_err();
        assert!(error.kind() == ErrorKind::Usage && error.to_string().contains(sizes), "{error}");
    }
}

#[test]
fn a_file_for_other_sizes_is_checked() {
    let (flip, cycle) = ("Uw' R U R' F R' F' R Uw", "\"lift\", \"centre cycle\"");
    let changed = |from, to| {
        assert!(BEGINNER.contains(from), "{from}");
        Method::from_toml(&BEGINNER.replace(from, to))
    };
    for (from, to, complaint) in [
        ("smallest = 2", "smallest = 1", "from 2 to 64"),
        ("smallest = 2", "largest = 65", "from 2 to 64"),
        ("goal = \"B\"", "goal = \"D\"", "5 centres"),
        ("goal = \"B\"", "goal = \"back\"", "letter of a centre"),
        ("parity\"\ngoal = \"edges\"", "parity\"\ngoal = \"L\"", "before the edges"),
        ("name = \"lift\"", "name = \"hoist\"", "no technique \"lift\""),
        ("2R U2 2R'", "Rw U2 Rw'", "single slices"),
        (flip, "Uw R", "breaks the centres"),
        (flip, "Uw' R U R' L' U L Uw", "more than 3 edges"),
        ("2R2 U2 2R2 Uw2 2R2 Uw2", "2R2 U2", "takes apart"),
        ("parity = \"flip\"", "", "give a goal"),
        ("parity = \"flip\"", "parity = \"flip\"\nslots = 1", "no slots"),
    ] {
        let error = changed(from, to).unwrap_err().to_string();
        assert!(error.contains(complaint), "{to}: {error}");
    }
    // A method that is too weak says where it is stuck.
    for (from, to, stage) in [
        (cycle, "", "first centre"),
        (flip, "R", "edge parity"),
        ("algorithms = [\"edge swap\", \"Sune\"]", "algorithms = [\"Sune\"]", "PLL parity"),
    ] {
        let solver = Solver::new().method(changed(from, to).unwrap());
        let error = cubes(4, 20).find_map(|cube| solver.solve(&cube.into()).err()).unwrap();
        assert!(
            error.kind() == ErrorKind::NotFound && error.to_string().contains(stage),
            "{error}"
        );
    }
}
