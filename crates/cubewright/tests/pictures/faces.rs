use std::collections::HashMap;

use cubewright::draw::Texture;
use cubewright::orbits::Facelet;
use cubewright::paint::Picture;
use cubewright::{Alg, Cancel, ErrorKind, Face, Metric, Move, Supercube};

use crate::{front, numbers, size, solver};

fn wanted(text: &str) -> cubewright::Result<Picture> {
    Picture::from_face(text, None, Default::default())
}

/// For each place of F after some moves, the home of its sticker and the degrees that it has turned.
fn shown(alg: &Alg) -> Vec<(usize, usize)> {
    let (mut cube, area) = (Supercube::solved(alg.size()), alg.size().stickers() / 6);
    cube.apply(alg).unwrap();
    let quarter = |index| {
        let stickers = Facelet::new(alg.size(), index).unwrap().orbit()?.stickers();
        stickers.iter().position(|&other| other == index)
    };
    let turn = |place, home| match quarter(place).zip(quarter(home)) {
        Some((to, from)) => (24 + to - from) % 4,
        None => cube.centre_twist(Face::F).unwrap().into(),
    };
    cube.stickers()
        .enumerate()
        .skip(2 * area)
        .take(area)
        .map(|(place, home)| (home, 90 * turn(place, home)))
        .collect()
}

/// F after some moves, in the words of the numbered texture.
fn numbered(alg: &Alg) -> Vec<String> {
    let area = alg.size().stickers() / 6;
    let word = |(home, degrees): (usize, usize)| {
        let number = [2, 1, 0, 4, 3, 5][home / area] * area + home % area + 1;
        if degrees == 0 { number.to_string() } else { format!("{number}/{degrees}") }
    };
    shown(alg).into_iter().map(word).collect()
}

fn scramble(n: usize, length: usize, seed: u64) -> Alg {
    let mut below = numbers(seed);
    let turn = |_| {
        let layer = below(n);
        Move::new(size(n), Face::ALL[below(6)], layer..=layer, 1 + below(3) as i32).unwrap()
    };
    Alg::new(size(n), (0..length).map(turn)).unwrap()
}

#[test]
fn the_reference_faces_show_in_no_more_moves_than_are_known() {
    for row in include_str!("../fixtures/synthesizer.tsv").lines().skip(2) {
        let (face, known) = row.split_once('\t').unwrap();
        let Ok(known) = known.parse::<usize>() else {
            assert_eq!(wanted(face).unwrap_err().kind(), ErrorKind::Impossible, "{face}");
            continue;
        };
        let solution = solver().show(&wanted(face).unwrap()).unwrap();
        assert_eq!(numbered(solution.alg()).join(" "), face);
        assert!(known > 4 || solution.alg().length(Metric::Sstm) <= known, "{face}: {solution}");
    }
}

#[test]
fn any_reachable_face_of_distinct_stickers_shows_in_every_metric() {
    for (n, &metric) in
        [1, 2, 4, 5, 6, 7, 8, 9, 10, 13, 18].into_iter().zip(Metric::ALL.iter().cycle())
    {
        for gaps in [false, true] {
            let (mut face, mut below) = (numbered(&scramble(n, 40 * n, n as u64)), numbers(7));
            face[1..]
                .iter_mut()
                .filter(|_| gaps && below(3) > 0)
                .for_each(|word| *word = ".".into());
            let solution = solver().metric(metric).show(&wanted(&face.join(" ")).unwrap()).unwrap();
            let got = numbered(solution.alg());
            assert!(
                face.iter().zip(&got).all(|(want, got)| want == "." || want == got),
                "{n} {metric}"
            );
        }
    }
}

#[test]
fn a_face_of_the_three_takes_as_few_moves_as_any_sequence_that_makes_it() {
    // Every face within three turns of some holding, by plain enumeration.
    let three = size(3);
    let parse = |text: &str| Alg::parse(text, three).unwrap();
    let turns: Vec<Alg> =
        "URFDLB".chars().flat_map(|f| ["", "2", "'"].map(|q| parse(&format!("{f}{q}")))).collect();
    let holdings = ["", "x", "x2", "x'", "z", "z'"]
        .map(|a| ["", "y", "y2", "y'"].map(|b| parse(&format!("{a} {b}"))));
    let (mut level, mut distances) = (holdings.concat(), HashMap::new());
    for depth in 0..=3 {
        level.iter().for_each(|alg| _ = distances.entry(front(alg)).or_insert(depth));
        level = level
            .iter()
            .filter(|_| depth < 3)
            .flat_map(|alg| turns.iter().map(|turn| alg.then(turn).unwrap()))
            .collect();
    }
    let mut known: Vec<_> = distances.iter().collect();
    known.sort();
    for (face, &distance) in known.into_iter().step_by(97) {
        assert_eq!(solver().show(&wanted(face).unwrap()).unwrap().length(), distance, "{face}");
    }
    // Deeper faces pass through the table of endings.
    for seed in 0..60 {
        let mut below = numbers(seed);
        let alg = (0..4 + seed % 4).fold(parse(""), |alg, _| alg.then(&turns[below(18)]).unwrap());
        let (face, solution) =
            (front(&alg), solver().show(&wanted(&front(&alg)).unwrap()).unwrap());
        assert!(solution.is_optimal() && solution.length() <= alg.length(Metric::Htm), "{alg}");
        assert_eq!(solution.length() <= 3, distances.contains_key(&face));
        assert_eq!(front(solution.alg()), face);
    }
}

#[test]
fn a_true_centre_shows_upright() {
    let face = numbered(&Alg::parse("x R U F' M D2", size(3)).unwrap());
    assert_eq!(numbered(solver().show(&wanted(&face.join(" ")).unwrap()).unwrap().alg()), face);
    let turned = solver().show(&wanted("1 2 3 4 5/90 6 7 8 9").unwrap()).unwrap();
    assert_eq!(numbered(turned.alg()).join(" "), "1 2 3 4 5/90 6 7 8 9");
}

#[test]
fn faces_are_read_as_colours_as_letters_and_by_place() {
    let colours = |text| wanted(text).unwrap().face(Face::F).unwrap();
    assert_eq!(colours("wgy / o.b / ?RW"), "UFDL?B?RU");
    assert_eq!(colours("U F, D L"), "UFDL");
    assert_eq!(colours("r1c2=Y"), "?D???????");
    let solution = solver().show(&wanted("CTL=22 ctr=43/W").unwrap()).unwrap();
    assert_eq!(numbered(solution.alg())[5..7], ["22", "43/270"]);
}

#[test]
fn a_wrong_face_is_refused_with_its_reason() {
    for (face, reason) in [
        ("TLC=17 TRC=4", "one piece"),
        ("TLE=3", "wrong orbit"),
        ("CTL=22/90", "only upright"),
        ("CTL=22 CTR=22/90", "only one piece"),
        (".WG. G..W W..G .GW.", "only 7 wing pieces"),
        ("CTL=97", "no sticker bears"),
        ("CTL=22/45", "no known way"),
        ("CTL=22 CTL=23", "twice"),
        ("r4c1=W", "no place"),
        ("1 2 3", "square"),
        ("", "0 stickers"),
        ("WWWQ", "the colours are"),
    ] {
        let message = wanted(face).unwrap_err().to_string();
        assert!(message.contains(reason), "{face}: {message}");
    }
}

#[test]
fn the_cheapest_copy_of_a_symbol_is_used() {
    let text = "cubewright texture 1\nsize 2\nround O\nface F\nA _\n_ O/E\nface B\n_ _\nA/W _\nface R\n_ A/S\nO _";
    let texture: Texture = text.parse().unwrap();
    let moves = |face| solver().show(&Picture::from_symbols(face, &texture).unwrap()).unwrap();
    assert_eq!(moves("A _ _ O").to_string(), "");
    assert_eq!(moves("A _ _ _").length(), 0);
    // Only the A on R can stand upright at the bottom left.
    let solution = moves(". . A _");
    assert_eq!(shown(solution.alg())[2], (5, 180));
}

#[test]
fn the_built_in_textures_keep_their_promises() {
    let texture = |name| Texture::named(name, size(4)).unwrap();
    let file: Texture = include_str!("../../textures/numbered.txt").parse().unwrap();
    let face = numbered(&scramble(4, 3, 1)).join(" ");
    assert_eq!(
        numbered(solver().show(&Picture::from_symbols(&face, &file).unwrap()).unwrap().alg())
            .join(" "),
        face
    );
    for word in ["C U B E", "L O V E", "T U R N", "S H I N"] {
        Picture::from_symbols(&format!(". . . . {word} . . . . . . . ."), &texture("alphabet"))
            .unwrap();
    }
    let days = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"].iter().cycle();
    let months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(' ').cycle();
    let dates = (20..40).flat_map(|year| (1..32).map(move |date| (year, date)));
    let calendar = texture("calendar");
    for ((year, date), (day, month)) in dates.zip(days.zip(months)) {
        let face = format!(
            "2 0 {} {} _ {day} {month} _ _ _ _ _ _ {} {} _",
            year / 10,
            year % 10,
            date / 10,
            date % 10
        );
        Picture::from_symbols(&face, &calendar).unwrap();
    }
}

#[test]
fn a_wrong_texture_is_refused_at_its_line() {
    for (body, reason) in [
        ("size 0", "line 2"),
        ("size 4096", "up to size"),
        ("size 2", "no face"),
        ("size 2\nface F\nA B", "has 1 rows"),
        ("size 2\nface F\nA B\nC", "line 5"),
        ("size 1\nface F\nA/up", "no known way"),
        ("size 1\nface F\n.", "cannot be a symbol"),
        ("size 1\nface F\nA\nface F\nB", "once"),
        ("size 1\nF\nA", "expected"),
    ] {
        let message =
            format!("cubewright texture 1\n{body}").parse::<Texture>().unwrap_err().to_string();
        assert!(message.contains(reason), "{body}: {message}");
    }
    assert!("cubewright texture 2\nsize 1\nface F\nA".parse::<Texture>().is_err());
}

#[test]
fn limits_and_cancelling_end_a_search() {
    let picture = wanted(&numbered(&scramble(12, 400, 2)).join(" ")).unwrap();
    assert_eq!(solver().max_length(5).show(&picture).unwrap_err().kind(), ErrorKind::NotFound);
    let cancel = Cancel::new();
    cancel.cancel();
    for picture in [picture, wanted(&numbered(&scramble(3, 40, 2)).join(" ")).unwrap()] {
        let ended = solver().cancel(cancel.clone()).show(&picture);
        assert_eq!(ended.unwrap_err().kind(), ErrorKind::Interrupted);
    }
}
