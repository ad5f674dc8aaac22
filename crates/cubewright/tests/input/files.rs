use cubewright::text::Listing;
use cubewright::{Reader, State};

use crate::{layouts, random, stickers};

/// Each cube of a file: its state, or why it has none.
fn cubes(text: &str) -> Vec<Result<State, String>> {
    let mut listing = Listing::new();
    text.lines().for_each(|line| listing.push(Ok(line.into())));
    listing.finish();
    let cubes = listing.take().into_iter().map(|listed| Reader::new().cube(&listed.text?));
    cubes
        .map(|cube| Ok(cube.map_err(|error| error.to_string())?.state().clone().standard()))
        .collect()
}

#[test]
fn a_state_over_several_lines_is_one_cube() {
    let mut wrong = Vec::new();
    for (symbols, gap) in [
        ("U R F D L B", ""),
        ("U R F D L B", " "),
        ("W R G Y O B", " "),
        ("0 1 2 3 4 5", ","),
        ("1 2 3 4 5 6", " "),
        ("white red green yellow orange blue", " "),
    ] {
        for n in 2..=7 {
            let states = [random(n, 0), random(n, 1)];
            let [first, second] =
                states.each_ref().map(|state| layouts(&stickers(state, symbols), gap));
            for (first, second) in first.iter().zip(second) {
                for (text, count) in [(first.clone(), 1), (format!("{first}\n\n{second}"), 2)] {
                    let read = cubes(&text);
                    let is_right =
                        read.iter().map(Result::as_ref).eq(states[..count].iter().map(Ok));
                    let error = read.iter().find_map(|cube| cube.as_ref().err());
                    wrong.extend((!is_right).then(|| format!("{text}\n{} {error:?}", read.len())));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}:\n{}", wrong.len(), wrong[..wrong.len().min(8)].join("\n\n"));
}

#[test]
fn lines_that_only_look_like_parts_of_a_state_are_a_cube_each() {
    let short = |k| random(3, k).to_string()[1..].to_owned();
    for (lines, failures) in [
        (
            ["U", "R", "F", "D", "L", "B"]
                .map(String::from)
                .iter()
                .cycle()
                .take(54)
                .cloned()
                .collect(),
            0,
        ),
        (["U R F", "D L B"].map(String::from).iter().cycle().take(18).cloned().collect(), 0),
        ((0..6).map(short).collect::<Vec<_>>(), 6),
        (vec!["U".repeat(54); 4], 4),
        (vec!["R U".into(), short(0), "F R D".into(), "R Q".into(), short(1)], 3),
        (vec!["not a cube".into(), "R".into(), "nonsense".into(), random(2, 0).to_string()], 2),
    ] {
        let read = cubes(&lines.join("\n"));
        assert_eq!(
            (read.len(), read.iter().flatten().count()),
            (lines.len(), lines.len() - failures)
        );
    }
}

#[test]
fn a_list_is_the_same_however_it_was_saved() {
    let state = random(3, 0);
    let expected = cubes(&format!("R U2\nF D\n{state}"));
    assert_eq!(expected.iter().flatten().count(), 3);
    for text in [
        "\n  R U2  \n\n// a note\n# another\nF D\n{}\n\n",
        "Practice scrambles\nR U2\nF D\n{}",
        "Tuesday evening\n\nR U2\nF D\n{}",
        "Tuesday evening\n=======\n\n1. R U2\n2. F D\n3. {}",
        "scramble\nR U2\nF D\n{}",
        "\"Scramble\"\n\"R U2\"\n\"F D\"\n\"{}\"",
        "R U2,\nF D,\n{},",
        "```\nR U2\nF D\n{}\n```",
        "R U2|F D\n{}",
        "Group A scrambles:\nR U2\nGroup B scrambles:\nF D\n{}",
        "Report for Tuesday,,\n,,\nid,scramble,note\n1,R U2,\"two\nlines\"\n,,\n2, \"F D\",\n3,{},x",
        "Info,Values\nid,scramble\n1,R U2\n2,F D\n3,{}",
        "sep=;\nScramble ;No\nR U2;1\nF D;2\n{};3",
        "[\n \"R U2\",\n \"F D\",\n \"{}\"\n]",
        "{\"scramble\": \"R U2\"}\n{\"scramble\": \"F D\"}\n{\"size\": 3, \"state\": \"{}\"}",
    ] {
        assert_eq!(cubes(&text.replace("{}", &state.to_string())), expected, "{text}");
    }
}

#[test]
fn nothing_that_should_be_a_cube_is_dropped() {
    for text in
        ["// error: a twist", "id,scramble\n1,", "1. 12.34\n", "Practice scrambles\n", "R U Q"]
    {
        assert!(matches!(cubes(text)[..], [Err(_)]), "{text}");
    }
}

#[test]
fn few_lines_ever_wait() {
    let (mut listing, mut count) = (Listing::new(), 0);
    for pushed in 1..=5000 {
        listing.push(Ok("R U F".into()));
        count += listing.take().len();
        assert!(pushed - count < 1000);
    }
}
