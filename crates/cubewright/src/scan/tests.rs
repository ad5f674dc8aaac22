//! Scans of drawn photographs, with tilt, glare, uneven light and noise.

use image::RgbaImage;

use super::homography::Homography;
use super::{Reading, Readings, Shot, completed, faces, parse, read};
use crate::cube::{Face, Random, Size, State, Sticker, Symmetry, relay};
use crate::error::Result;
use crate::notation::ColourScheme;

const STICKERS: [(char, Reading); 6] = [
    ('W', [235.0, 235.0, 230.0]),
    ('R', [200.0, 30.0, 40.0]),
    ('G', [20.0, 165.0, 80.0]),
    ('Y', [245.0, 220.0, 30.0]),
    ('O', [250.0, 105.0, 25.0]),
    ('B', [20.0, 80.0, 190.0]),
];

fn between(random: &mut Random, low: f32, high: f32) -> f32 {
    low + (high - low) * random.below(1000) as f32 / 1000.0
}

/// A random cube in a random colour scheme, as indices into [`STICKERS`].
fn cube(random: &mut Random, n: usize) -> (Size, Vec<usize>) {
    let (size, mut scheme) = (Size::new(n).unwrap(), [0, 1, 2, 3, 4, 5]);
    random.shuffle(&mut scheme);
    (size, random.state(size).colours().iter().map(|&face| scheme[face as usize]).collect())
}

fn letters(colours: &[usize]) -> String {
    colours.iter().map(|&colour| STICKERS[colour].0).collect()
}

fn gain(random: &mut Random) -> Reading {
    let exposure = between(random, 0.65, 1.05);
    [0; 3].map(|_| exposure * between(random, 0.93, 1.07))
}

/// A face on a cluttered table. With no stickers, it is only the table.
fn photograph(random: &mut Random, face: &[usize], is_stickerless: bool) -> RgbaImage {
    let (n, gain) = (face.len().isqrt() as f32, gain(random));
    let mut any = |low, high| between(random, low, high);
    let ([x, y], side, (sin, cos)) =
        ([any(140.0, 180.0), any(110.0, 130.0)], any(125.0, 160.0), any(-0.3, 0.3).sin_cos());
    let upright = Homography::affine([x, y], [[side * cos, side * sin], [-side * sin, side * cos]]);
    let tilt = [any(-0.25, 0.25), any(-0.25, 0.25)];
    let (slope, glare) =
        ([any(-0.3, 0.3), any(-0.3, 0.3)], [any(-0.4, 0.4), any(-0.4, 0.4), any(0.4, 0.85)]);
    let clutter = [0; 8].map(|_| {
        ([any(0.0, 320.0), any(0.0, 240.0), any(10.0, 50.0)], [0; 3].map(|_| any(30.0, 220.0)))
    });
    let back = upright.inverse();
    RgbaImage::from_fn(320, 240, |x, y| {
        let (x, y) = (x as f32, y as f32);
        let flat = back.map([x, y]);
        let [u, v] =
            flat.map(|own| (own / (1.0 + tilt[0] * flat[0] + tilt[1] * flat[1]) + 0.5) * n);
        let thing = clutter.iter().find(|([a, b, r], _)| (x - a).hypot(y - b) < *r);
        let mut colour = thing.map_or([140.0, 115.0, 90.0], |own| own.1);
        if (0.0..n).contains(&u) && (0.0..n).contains(&v) {
            let own = STICKERS[face[v as usize * n as usize + u as usize]].1;
            let rim = (u.fract() - 0.5).abs().max((v.fract() - 0.5).abs());
            colour = match is_stickerless {
                true if rim > 0.5 - 0.8 * n / side => own.map(|own| 0.5 * own),
                false if rim > 0.43 => [20.0; 3],
                _ => own,
            };
        }
        let shade = 1.0 + slope[0] * flat[0] + slope[1] * flat[1];
        let shine = glare[2]
            * (-((flat[0] - glare[0]).powi(2) + (flat[1] - glare[1]).powi(2)) / 0.012).exp();
        let noise = random.bits().to_le_bytes().map(|own| f32::from(own) / 25.0 - 5.0);
        let lit = |k: usize| {
            (colour[k] * gain[k] * shade * (1.0 - shine) + 255.0 * shine + noise[k]) as u8
        };
        image::Rgba([lit(0), lit(1), lit(2), 255])
    })
}

fn names() -> Vec<String> {
    Vec::from_iter("abcdef".chars().map(String::from))
}

fn scanned(photographs: &[RgbaImage]) -> Result<super::cube::Scan> {
    let shots = Vec::from_iter(photographs.iter().map(Shot::of));
    let (size, faces) = faces(&shots, &names(), None)?;
    read(size, &Vec::from_iter(faces.iter().flat_map(|face| face.readings.clone())), &names())
}

/// What a sensor reads, under another light for each face.
fn sensed(random: &mut Random, colours: &[usize]) -> Vec<Reading> {
    let mut readings = Vec::new();
    for face in colours.chunks(colours.len() / 6) {
        let gain = gain(random);
        for &own in face {
            readings
                .push([0, 1, 2].map(|k| STICKERS[own].1[k] * gain[k] + between(random, 0.0, 10.0)));
        }
    }
    readings
}

#[test]
fn photographs_are_read_exactly_or_with_the_wrong_stickers_marked() {
    let mut exact = 0;
    for index in 0..20 {
        let mut random = Random::new(21, index as u64);
        let (size, colours) = cube(&mut random, [3, 2, 4, 3, 5, 6, 7][index % 7]);
        let photographs =
            colours.chunks(size.area()).map(|face| photograph(&mut random, face, index % 3 == 1));
        let Ok(scan) = scanned(&Vec::from_iter(photographs)) else { continue };
        let wanted = letters(&colours);
        let wrong =
            Vec::from_iter((0..colours.len()).filter(|&k| scan.colours[k..=k] != wanted[k..=k]));
        assert!(wrong.iter().all(|k| scan.doubtful.contains(k)), "cube {index}: {wrong:?}");
        assert!(scan.doubtful.len() <= colours.len() / 10, "cube {index}");
        exact += usize::from(wrong.is_empty());
    }
    assert!(exact >= 19, "{exact}");
}

#[test]
fn a_photograph_with_no_cube_another_size_or_a_face_again_is_named() {
    let mut random = Random::new(21, 100);
    let (colours, bigger) = (cube(&mut random, 3).1, cube(&mut random, 4).1);
    let good = Vec::from_iter(colours.chunks(9).map(|face| photograph(&mut random, face, false)));
    let again = image::imageops::rotate90(&photograph(&mut random, &colours[9..18], false));
    for (photograph, cause) in [
        (photograph(&mut random, &[], false), "e shows no cube:"),
        (RgbaImage::new(1, 1), "e shows no cube:"),
        (RgbaImage::new(3, 700), "e shows no cube:"),
        (
            photograph(&mut random, &bigger[..16], false),
            "e shows no cube of size 3, but one of size 4",
        ),
        (again, "b and e show the same face"),
    ] {
        let mut all = good.clone();
        all[4] = photograph;
        let message = scanned(&all).err().unwrap().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
fn faces_in_any_order_and_rotation_give_the_cube_in_some_holding() {
    for n in 3..=7 {
        let mut random = Random::new(21, 200 + n as u64);
        let ((size, colours), mut order) = (cube(&mut random, n), [0, 1, 2, 3, 4, 5]);
        random.shuffle(&mut order);
        let mut mixed = colours.clone();
        relay(size, &colours, order, order.map(|_| random.below(4)), &mut mixed);
        let scan = read(size, &sensed(&mut random, &mixed), &names()).unwrap();
        let held = |rotation: Symmetry| {
            let source = |k| rotation.map_sticker(size, Sticker::from_index(size, k)).index(size);
            letters(&Vec::from_iter((0..colours.len()).map(|k| colours[source(k)])))
        };
        assert!(
            scan.is_rearranged && Symmetry::rotations().any(|own| held(own) == scan.colours),
            "{size}"
        );
    }
}

#[test]
fn faces_that_make_several_cubes_are_read_only_as_they_are_given() {
    // A checkerboard's faces make other cubes too, in other colour schemes.
    let state =
        State::from_scramble(&crate::cube::Alg::parse("R2 L2 U2 D2 F2 B2", Size::THREE).unwrap());
    let (colours, mut random) =
        (Vec::from_iter(state.colours().iter().map(|&own| own as usize)), Random::new(21, 300));
    let scan = read(Size::THREE, &sensed(&mut random, &colours), &names()).unwrap();
    assert_eq!((scan.colours, scan.is_rearranged), (letters(&colours), false));
    let state = State::from_scramble(&crate::cube::Alg::parse("R2 F2", Size::TWO).unwrap());
    let colours = Vec::from_iter(state.colours().iter().map(|&own| own as usize));
    let mut mixed = colours.clone();
    relay(Size::TWO, &colours, [1, 0, 2, 3, 4, 5], [0, 1, 0, 0, 0, 0], &mut mixed);
    let message =
        read(Size::TWO, &sensed(&mut random, &mixed), &names()).err().unwrap().to_string();
    assert!(message.contains("several cubes"), "{message}");
}

#[test]
fn the_laws_settle_a_sticker_between_red_and_orange_and_doubt_a_pair_that_they_cannot() {
    let mut random = Random::new(21, 400);
    let (size, colours) = cube(&mut random, 4);
    // Centres of one orbit can change places.
    let centre = |colour| {
        (0..96).find(|&k| colours[k] == colour && [5, 6, 9, 10].contains(&(k % 16))).unwrap()
    };
    let (mut readings, pair) =
        (Vec::from_iter(colours.iter().map(|&own| STICKERS[own].1)), [centre(1), centre(4)]);
    readings[pair[0]] = [235.0, 80.0, 30.0];
    assert_eq!(read(size, &readings, &names()).unwrap().colours, letters(&colours));
    readings[pair[1]] = readings[pair[0]];
    let doubtful = read(size, &readings, &names()).unwrap().doubtful;
    assert!(doubtful.len() == 2 && pair.iter().all(|k| doubtful.contains(k)), "{doubtful:?}");
}

#[test]
fn a_twisted_corner_is_reported_as_seen_and_one_colour_is_refused() {
    let mut random = Random::new(21, 500);
    let (size, mut colours) = cube(&mut random, 3);
    (colours[8], colours[9], colours[20]) = (colours[9], colours[20], colours[8]);
    assert_eq!(
        read(size, &sensed(&mut random, &colours), &names()).unwrap().colours,
        letters(&colours)
    );
    for level in [0.0, 99.0] {
        assert!(read(size, &[[level; 3]; 54], &names()).is_err());
    }
}

#[test]
fn forced_stickers_are_filled_in_rightly_and_no_others() {
    let fill = |text: &str| completed(text, ColourScheme::STANDARD).unwrap().1;
    for index in 0..24 {
        let mut random = Random::new(21, 600 + index);
        let whole = letters(&cube(&mut random, 2 + index as usize % 6).1);
        let mut places = Vec::from_iter(0..whole.len());
        random.shuffle(&mut places);
        let blanked = |count| {
            String::from_iter(
                whole
                    .char_indices()
                    .map(|(k, own)| if places[..count].contains(&k) { '?' } else { own }),
            )
        };
        assert_eq!(fill(&blanked(1)), whole);
        let partial = blanked(random.below(whole.len()));
        let filled = fill(&partial);
        let is_right = |k: usize| {
            filled[k..=k] == whole[k..=k] || [&filled[k..=k], &partial[k..=k]] == ["?"; 2]
        };
        assert!((0..whole.len()).all(is_right), "{partial} {filled}");
    }
    // With the centres painted, two stickers of a corner give its third, and one of an edge gives nothing.
    let mut text = [b'?'; 54];
    Face::ALL.into_iter().for_each(|face| text[9 * face as usize + 4] = b"WRGYOB"[face as usize]);
    (text[8], text[9], text[1]) = (b'Y', b'G', b'W');
    let before = String::from_utf8(text.to_vec()).unwrap();
    text[20] = b'R';
    assert_eq!(fill(&before).as_bytes(), text);
    let impossible = before.replace('Y', "W");
    assert_eq!(fill(&impossible), impossible);
}

#[test]
fn readings_are_the_same_in_every_form() {
    let all = Vec::from_iter((0..24u8).map(|k| [10 * k, 255 - k, 100 + k]));
    let each = |gap: &str, form: &dyn Fn(usize, [u8; 3]) -> String| {
        Vec::from_iter(all.iter().zip(1..).map(|(&own, k)| form(k, own))).join(gap)
    };
    let mut keyed = Vec::from_iter(all.iter().zip(1..).map(|(own, k)| format!("\"{k}\": {own:?}")));
    keyed.sort();
    for text in [
        serde_json::to_string(&all).unwrap(),
        serde_json::to_string_pretty(&Vec::from_iter(all.chunks(4))).unwrap(),
        format!("{{{}}}", keyed.join(", ")),
        format!("```json\n{{{},}}\n```", keyed.join(",\r\n").replace('"', "\u{201d}")),
        format!("scan = {{{}}}", each(", ", &|k, [r, g, b]| format!("{}: ({r}, {g}, {b})", k - 1))),
        format!(
            "[{}]",
            each(",", &|_, [r, g, b]| format!("{{\"b\": {b}, \"g\": {g}, \"r\": {r}}}"))
        ),
        format!(
            "# scan 2\nsticker,red,green,blue\n{}\n",
            each("\n", &|k, [r, g, b]| format!("{k},{r},{g},{b}.0"))
        ),
        each(" ", &|_, [r, g, b]| format!("#{r:02x}{g:02X}{b:02x}")),
        each("\n", &|k, [r, g, b]| format!("U{k}\trgb({r} {g} {b}) // 5")),
    ] {
        let Readings { size, stickers, order } =
            parse(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((size, order), (Size::TWO, None), "{text}");
        assert!(stickers.into_iter().eq(all.iter().map(|own| own.map(f32::from))), "{text}");
    }
    let labelled = "ULFRBD".chars().map(|face| format!("{face}: {}\n", "#ff0000 ".repeat(4)));
    assert_eq!(parse(&String::from_iter(labelled)).unwrap().order, "ULFRBD".parse().ok());
    for (text, cause) in [
        (String::new(), "0 readings"),
        (format!("{{{}}}", keyed.join(",").replace("\"7\"", "\"8\"")), "no reading for sticker 7"),
        (
            each("\n", &|k, own| format!("{:?}", &own[..3 - k / 24])),
            "line 24: a reading has 2 numbers",
        ),
        (each("\n", &|_, [r, g, _]| format!("{r} {g} -1")), "line 1: -1 is not"),
        (each(" ", &|_, _| "#ff00".into()), "#ff00 is not a colour"),
    ] {
        let message = parse(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
