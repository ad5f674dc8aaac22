//! Zones, their tables and the compact model, against Min-Steps' figures and published counts.

use std::collections::HashMap;
use std::ops::ControlFlow;

use cubewright::zone::{Zone, ZoneTable};
use cubewright::{Alg, Cache, ErrorKind, Metric, MoveSet, Scrambler, Size, Solver, State};

fn solver() -> Solver {
    Solver::new().cache(Cache::at(env!("CARGO_TARGET_TMPDIR")))
}

fn table(text: &str, n: usize, moves: &str, metric: Metric) -> ZoneTable {
    let size = Size::new(n).unwrap();
    let solver =
        MoveSet::parse(moves, size).into_iter().fold(solver().metric(metric), Solver::moves);
    solver.zone_table(&Zone::parse(text, size).unwrap()).unwrap()
}

fn rows(kind: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    let lines = include_str!("fixtures/minsteps.tsv").lines();
    lines.map(|line| line.split('\t').collect::<Vec<_>>()).filter(move |row| row[0] == kind)
}

fn scrambled(moves: &str, size: Size) -> State {
    State::from_scramble(&Alg::parse(moves, size).unwrap())
}

#[test]
fn the_zones_of_min_steps_have_its_counts() {
    for row in rows("zone") {
        let metric = if row[3].contains("half") { Metric::Htm } else { Metric::Qtm };
        let moves = if row[3].starts_with("F L U") { "F L U" } else { "" };
        let counts: Vec<u64> = row[5].split(' ').map(|count| count.parse().unwrap()).collect();
        assert_eq!(table(row[2], 3, moves, metric).counts(), counts, "{row:?}");
    }
    assert_eq!(rows("zone").count(), 6);
}

#[test]
fn other_zones_have_their_published_counts() {
    let corners =
        [1, 18, 243, 2874, 28000, 205416, 1168516, 5402628, 20776176, 45391616, 15139616, 64736];
    assert_eq!(table("corners", 3, "", Metric::Htm).counts(), corners);
    assert_eq!(
        table("cross", 3, "", Metric::Htm).counts(),
        [1, 15, 158, 1394, 9809, 46381, 97254, 34966, 102]
    );
    let states = |table: ZoneTable| table.counts().iter().sum::<u64>();
    assert_eq!(states(table("all", 3, "U2 D2 R2 L2 F2 B2", Metric::Htm)), 663_552);
    assert_eq!(states(table("corners", 3, "R U", Metric::Htm)), 29_160);
    assert_eq!(states(table("position(corners)", 3, "", Metric::Htm)), 40_320);
    assert_eq!(
        states(table("orientation(corners) alike(layer(E))", 3, "", Metric::Htm)),
        2187 * 495 * 16
    );
    assert_eq!(states(table("U", 4, "", Metric::Htm)), 10_626);
    assert_eq!(states(table("UFr UFl", 5, "", Metric::Stm)), 24 * 23);
}

/// Moves that cost 1, 2 and 4, against a plain search over the stickers.
#[test]
fn distances_agree_with_a_plain_search() {
    for (n, moves, metric) in
        [(3, "M U2", Metric::Qtm), (3, "M2 U", Metric::Htm), (4, "2R2 U2", Metric::Qtm)]
    {
        let (size, zone) = (Size::new(n).unwrap(), table("all", n, moves, metric));
        let mut known = HashMap::from([(State::solved(size), 0)]);
        for distance in 0..100 {
            let last: Vec<State> =
                known.iter().filter(|e| *e.1 == distance).map(|e| e.0.clone()).collect();
            for (mut cube, turn) in
                last.iter().flat_map(|c| zone.moves().moves().map(|m| (c.clone(), m)))
            {
                cube.apply(&Alg::new(size, [turn]).unwrap()).unwrap();
                let further = distance + metric.cost(size, turn);
                known.entry(cube).and_modify(|old| *old = further.min(*old)).or_insert(further);
            }
        }
        assert_eq!(zone.counts().iter().sum::<u64>(), known.len() as u64, "{moves}");
        for (cube, distance) in known {
            assert_eq!(zone.distance(&cube).unwrap(), Some(distance), "{moves}: {cube}");
        }
    }
}

#[test]
fn two_bits_a_state_give_the_same_distances_as_four() {
    let zone = Zone::parse("corners", Size::TWO).unwrap();
    let [tight, roomy] =
        [solver().memory(1_500_000), solver()].map(|s| s.zone_table(&zone).unwrap());
    assert!(tight.bytes() < 1_000_000 && roomy.bytes() > 1_800_000);
    assert_eq!(tight.counts(), roomy.counts());
    for index in 0..50 {
        let cube = Scrambler::seeded(Size::TWO, 5).state(index);
        let shortest = solver().solve(&cube.clone().into()).unwrap().length();
        assert_eq!(
            [&tight, &roomy].map(|table| table.distance(&cube).unwrap()),
            [Some(shortest); 2]
        );
    }
}

#[test]
fn a_zone_that_cannot_fit_is_refused_with_its_size() {
    for (text, n, states) in
        [("all", 3, "4.33e19"), ("edges", 3, "980995276800"), ("centres", 4, "3.25e15")]
    {
        let error =
            solver().zone_table(&Zone::parse(text, Size::new(n).unwrap()).unwrap()).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(states), "{error}");
    }
}

#[test]
fn attitudes_and_choices_are_those_of_min_steps() {
    for row in rows("attitude") {
        assert_eq!(scrambled(row[3], Size::TWO).attitudes().unwrap(), row[1].repeat(8));
    }
    for row in rows("choice") {
        assert_eq!(scrambled(row[3], Size::THREE).attitudes().unwrap(), row[4]);
    }
    for (bad, cause) in
        [("aaaaaaab", "one place"), ("aaaaaaaz", "column 8"), ("aaa", "3 attitudes")]
    {
        assert!(State::from_attitudes(bad).unwrap_err().to_string().contains(cause), "{bad}");
    }
}

#[test]
fn every_state_of_min_steps_has_its_letters_distances_and_orders() {
    let load = |name: &str, size| solver().zone_table(&Zone::parse(name, size).unwrap()).unwrap();
    let three = ["minsteps-1", "minsteps-2", "minsteps-3"].map(|name| load(name, Size::THREE));
    let (two, model) = (load("minsteps-2", Size::TWO), solver().pocket_model().unwrap());
    let mut exported = HashMap::new();
    for row in rows("state") {
        let cube = State::from_attitudes(row[2]).unwrap();
        assert_eq!((cube.to_string().as_str(), &cube), (row[5], &scrambled(row[3], cube.size())));
        assert_eq!(cube.attitudes().unwrap(), row[2]);
        let tables = if cube.size() == Size::TWO { [&two; 3] } else { three.each_ref() };
        for (key, value) in row[4].split(' ').filter_map(|fact| fact.split_once('=')) {
            let order = |table: &ZoneTable| table.zone().order(&cube).unwrap().to_string();
            match key.as_bytes() {
                [b'z', zone] => {
                    let distance = tables[usize::from(zone - b'1')].distance(&cube).unwrap();
                    assert_eq!(distance, value.parse().ok(), "{row:?}");
                    assert!(cube.size() != Size::TWO || model.distance(&cube).ok() == distance);
                }
                b"order" => assert_eq!(order(&two), value),
                b"orders" => assert_eq!(tables.map(order).join(","), value),
                b"address" => _ = exported.insert(value.parse::<u128>().unwrap(), row.clone()),
                _ => {}
            }
        }
    }
    assert_eq!(exported.len(), 20);
    let mut addresses = vec![false; 11_022_481];
    two.export(|entry| {
        assert!(!std::mem::replace(&mut addresses[entry.address as usize], true));
        if let Some(row) = exported.remove(&entry.address) {
            let facts =
                format!("z2={} address={} found={}", entry.distance, entry.address, entry.found);
            let ours = [entry.attitudes.unwrap(), entry.moves.to_string(), facts];
            assert_eq!(ours, row[2..5]);
        }
        ControlFlow::Continue(())
    })
    .unwrap();
    assert_eq!(
        (exported.len(), addresses.iter().filter(|&&is_used| is_used).count()),
        (0, 3_674_160)
    );
}

#[test]
fn the_compact_model_is_exact_on_every_state() {
    assert!(solver().pocket_model().unwrap().bytes() <= 8 * 1024);
    assert_eq!(solver().check_pocket_model().unwrap(), 3_674_160);
}

#[test]
fn a_zone_file_gives_the_zone_or_the_place_of_its_fault() {
    let text =
        "version = 1\nname = 'pocket'\nsize = 2\npieces = 'UFR UBR'\nmoves = 'R U'\nmetric = 'qtm'";
    let table = solver().zone_table(&Zone::from_toml(text, None).unwrap()).unwrap();
    assert_eq!(
        (table.zone().name(), table.metric(), table.entries()),
        ("pocket", Metric::Qtm, 18 * 15)
    );
    for (bad, cause) in [
        ("pieces = 'UF'\nmove = 'R'", "line 2"),
        ("version = 2\nblocks = 3", "version 2"),
        ("pieces = 'UF UD'", "`UD` at column 4"),
        ("pieces = 'alike(UF'", "closing bracket"),
        ("pieces = 'UF'\nmoves = 'x'", "rotates"),
        ("name = 'nothing'", "pieces"),
    ] {
        let error = Zone::from_toml(bad, None).unwrap_err();
        assert!(error.to_string().contains(cause), "{bad}: {error}");
    }
    let marked = "\u{feff}size = é";
    assert_eq!(marked.get(Zone::from_toml(marked, None).unwrap_err().span().unwrap()), Some("é"));
    assert!(Zone::presets().all(|(name, _)| Zone::parse(name, Size::THREE).is_ok()));
}
