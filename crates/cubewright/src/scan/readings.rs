//! Reads a file of colour readings: JSON, Python's lists and dicts, CSV, or lines of text.

use super::{Reading, SIZES};
use crate::cube::Size;
use crate::error::{Result, refuse};
use crate::notation::{FaceOrder, cleaned};

/// The most bytes in a file of readings.
const MOST_BYTES: usize = 1 << 20;
const CHANNELS: [[&str; 2]; 3] = [["r", "red"], ["g", "green"], ["b", "blue"]];

/// The readings of a whole cube, face by face and row by row.
#[derive(Debug)]
pub(crate) struct Readings {
    pub size: Size,
    pub stickers: Vec<Reading>,
    /// The order of the faces, if they were labelled.
    pub order: Option<FaceOrder>,
}

/// What has been read so far.
#[derive(Default)]
struct File<'a> {
    /// Each reading, with its sticker's number if it has one.
    readings: Vec<(Option<usize>, Reading)>,
    /// The numbers since the last bracket or line, and the sticker's number before them.
    numbers: Vec<f32>,
    key: Option<usize>,
    /// The words, which may name the channels or the faces.
    words: Vec<&'a str>,
}

impl<'a> File<'a> {
    /// Takes a word, which `is_key` if a colon or an equals sign follows.
    fn take(&mut self, word: &'a str, is_key: bool) -> Result<()> {
        let hex = word.strip_prefix('#').or(word.strip_prefix("0x"));
        if let Some(digits) = hex {
            let Some(code) = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6)
            else {
                refuse!(Usage, "{word:.24} is not a colour such as #ff8000");
            };
            self.numbers.extend(code.to_be_bytes()[1..].iter().map(|&own| f32::from(own)));
        } else if !word
            .trim_start_matches(['-', '+', '.'])
            .starts_with(|own: char| own.is_ascii_digit())
        {
            self.words.push(word);
        } else if let Some(key) = word.parse().ok().filter(|_| is_key) {
            self.end()?;
            self.key = Some(key);
        } else {
            let Some(number) = word.parse().ok().filter(|own| (0.0..1e9).contains(own)) else {
                refuse!(Usage, "{word:.24} is not an amount of red, green or blue");
            };
            self.numbers.push(number);
        }
        Ok(())
    }

    /// Ends a group of numbers, which is some readings, or one after its number in the list.
    fn end(&mut self) -> Result<()> {
        let count = self.readings.len() as f32;
        if self.numbers.len() == 4 && [count, count + 1.0].contains(&self.numbers[0]) {
            self.key = Some(self.numbers.remove(0) as usize);
        }
        let (readings, []) = self.numbers.as_chunks::<3>() else {
            refuse!(
                Usage,
                "a reading has {} numbers, not three: red, green and blue",
                self.numbers.len()
            );
        };
        self.readings.extend(readings.iter().map(|&own| (self.key.take(), own)));
        self.numbers.clear();
        Ok(())
    }

    fn line(&mut self, line: &'a str, depth: &mut usize) -> Result<()> {
        let is_in_word = |own: char| own.is_alphanumeric() || "#.+-_".contains(own);
        let mut rest = line.split("//").next().unwrap_or_default();
        while let Some(first) = rest.chars().next() {
            let (word, after) = rest.split_at(
                rest.find(|own| !is_in_word(own)).unwrap_or(rest.len()).max(first.len_utf8()),
            );
            match first {
                // A comment, unless it could be meant as a colour.
                '#' if word.len() < 4
                    || !word[1..].chars().all(|own| own.is_ascii_hexdigit()) && word.len() != 7 =>
                {
                    break;
                }
                '[' | '(' | '{' => *depth += 1,
                ']' | ')' | '}' => {
                    *depth = depth.saturating_sub(1);
                    self.end()?;
                }
                _ if is_in_word(first) => {
                    self.take(
                        word,
                        after.trim_start_matches(['"', '\'', ' ']).starts_with([':', '=']),
                    )?;
                }
                _ => {}
            }
            rest = after;
        }
        if *depth == 0 { self.end() } else { Ok(()) }
    }
}

pub(crate) fn parse(text: &str) -> Result<Readings> {
    if text.len() > MOST_BYTES {
        refuse!(Limit, "the readings are over the limit of {MOST_BYTES} bytes");
    }
    let (text, mut file, mut depth) = (cleaned(text), File::default(), 0);
    for (line, number) in text.lines().zip(1..) {
        file.line(line, &mut depth).map_err(|error| error.within(format!("line {number}: ")))?;
    }
    file.end()?;
    let (File { readings: given, words, .. }, sizes) = (file, SIZES.map(|n| 6 * n * n));
    let Some(n) = SIZES.into_iter().find(|n| 6 * n * n == given.len()) else {
        let counts = Vec::from_iter(sizes.map(|count| count.to_string())).join(", ");
        refuse!(
            Usage,
            "there are {} readings, where a cube of size 2 to 7 has one of {counts}",
            given.len()
        );
    };
    let mut readings = Vec::from_iter(given.iter().map(|own| own.1));
    if given.iter().all(|own| own.0.is_some()) {
        let first = usize::from(given.iter().all(|own| own.0 != Some(0)));
        for (reading, number) in readings.iter_mut().zip(first..) {
            let Some(own) = given.iter().find(|own| own.0 == Some(number)) else {
                refuse!(Usage, "there is no reading for sticker {number}");
            };
            *reading = own.1;
        }
    }
    // A header or keys may give the channels in another order.
    let channel = |word: &&str| {
        CHANNELS.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(word)))
    };
    let named = Vec::from_iter(words.iter().filter_map(channel).take(3));
    if let [Some(r), Some(g), Some(b)] = [0, 1, 2].map(|k| named.iter().position(|&own| own == k)) {
        readings.iter_mut().for_each(|own| *own = [own[r], own[g], own[b]]);
    }
    let mut faces = Vec::from_iter(words.into_iter().filter(|word| word.len() == 1));
    faces.dedup();
    Ok(Readings { size: Size::new(n)?, stickers: readings, order: faces.concat().parse().ok() })
}
