//! Reads a robot's file, and numbers the states that its parts can reach.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::design::{Design, LARGEST, Rule};
use super::run::Run;
use super::sight::{ScanSettings, Sight};
use crate::cube::{Alg, Size, listed};
use crate::error::{Error, Result, refuse};
use crate::zones::{Several, from_toml};

const VERSION: u32 = 1;
const MOST_BYTES: usize = 1 << 16;
/// These bound the planner's work: the robot's states, and the pairs of one and an action by one amount.
const MOST_STATES: usize = 64;
const MOST_RULES: usize = 256;
const MOST_ALLOWED: usize = 1024;
const MOST_PARTS: usize = 64;
/// The most moves that an action is written with, and that its effect has.
const MOST_MOVES: usize = 16;
/// The most characters in an action's name, which a solution repeats at each use.
const LONGEST_NAME: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    #[serde(rename = "version")]
    _version: Option<u32>,
    name: Option<String>,
    seconds: Option<f64>,
    depth: Option<Word>,
    #[serde(default)]
    parts: BTreeMap<String, Vec<Word>>,
    #[serde(default)]
    start: BTreeMap<String, Word>,
    actions: Vec<ActionSettings>,
    scan: Option<ScanSettings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ActionSettings {
    action: String,
    #[serde(default)]
    moves: String,
    amounts: Option<Vec<i8>>,
    cost: Several<f64>,
    #[serde(default)]
    deep: bool,
    #[serde(default)]
    when: BTreeMap<String, Several<Word>>,
    #[serde(default)]
    then: BTreeMap<String, Word>,
    #[serde(default)]
    shifts: BTreeMap<String, i8>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "give a name or a whole number")]
enum Word {
    Number(i64),
    Name(String),
}

impl Word {
    fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Name(name) => name.clone(),
        }
    }
}

/// Each part's name and positions. A state is a number in each of those lists.
struct Parts(Vec<(String, Vec<String>)>);

impl Parts {
    fn part(&self, name: &str) -> Result<usize> {
        let Some(part) = self.0.iter().position(|part| part.0 == name) else {
            refuse!(Usage, "{name:?} is not one of the robot's [parts]");
        };
        Ok(part)
    }

    /// The numbers of a part and of one of its positions.
    fn position(&self, name: &str, position: &Word) -> Result<(usize, usize)> {
        let (part, position) = (self.part(name)?, position.text());
        let all = &self.0[part].1;
        let Some(number) = all.iter().position(|own| *own == position) else {
            refuse!(Usage, "{name:?} has no position {position:?}, only {}", listed(all));
        };
        Ok((part, number))
    }

    fn positions(&self, given: &BTreeMap<String, Word>) -> Result<Vec<(usize, usize)>> {
        given.iter().map(|(name, position)| self.position(name, position)).collect()
    }
}

/// What an action asks of the parts, and does to them.
#[derive(Default)]
struct Change {
    barred: Vec<(usize, usize)>,
    set: Vec<(usize, usize)>,
    shifts: Vec<(usize, isize)>,
}

impl Change {
    fn after(&self, parts: &Parts, state: &[usize]) -> Option<Vec<usize>> {
        let mut next = state.to_vec();
        for &(part, by) in &self.shifts {
            next[part] =
                next[part].checked_add_signed(by).filter(|&k| k < parts.0[part].1.len())?;
        }
        self.set.iter().for_each(|&(part, position)| next[part] = position);
        self.barred.iter().all(|&(part, position)| state[part] != position).then_some(next)
    }
}

impl ActionSettings {
    /// A rule for each amount, with no states yet.
    fn rules(&self, parts: &Parts) -> Result<Vec<(Rule, Change)>> {
        let is_word = |c: char| c.is_alphanumeric() || "-_".contains(c);
        if self.action.is_empty() || !self.action.chars().all(is_word) || self.action == "look" {
            refuse!(Usage, "the name must be one word, and not \"look\"");
        } else if self.action.chars().count() > LONGEST_NAME {
            refuse!(Limit, "the name is over the limit of {LONGEST_NAME} characters");
        }
        let (amounts, costs) = (self.amounts.as_deref().unwrap_or(&[1]), self.cost.all());
        if amounts.is_empty() || amounts.iter().any(|own| !(1..=4).contains(&own.unsigned_abs())) {
            refuse!(Usage, "the amounts are a list of quarter turns, from -4 to 4, without 0");
        } else if ![1, amounts.len()].contains(&costs.len()) || amounts.len() > 8 {
            refuse!(Usage, "give up to 8 amounts, and one cost for all or one for each");
        } else if let Some(cost) = costs.iter().find(|cost| !(0.0..=1e9).contains(*cost)) {
            refuse!(Usage, "the cost cannot be {cost}: give 0 to 1000000000");
        }
        let mut barred = Vec::new();
        for (name, allowed) in &self.when {
            let allowed = allowed.all().iter().map(|own| parts.position(name, own));
            let (allowed, part) = (allowed.collect::<Result<Vec<_>>>()?, parts.part(name)?);
            let all = (0..parts.0[part].1.len()).map(|position| (part, position));
            barred.extend(all.filter(|own| !allowed.contains(own)));
        }
        let rule = |(&amount, &cost): (&i8, &f64)| {
            let (name, moves) = (self.action.clone(), self.moves.clone());
            let rule = Rule { name, amount, moves, is_deep: self.deep, cost, next: Vec::new() };
            check_effect(&rule)?;
            let shift = |(name, &by): (&String, &i8)| {
                Ok((parts.part(name)?, isize::from(by) * isize::from(amount)))
            };
            let shifts = self.shifts.iter().map(shift).collect::<Result<_>>()?;
            Ok((rule, Change { barred: barred.clone(), set: parts.positions(&self.then)?, shifts }))
        };
        amounts.iter().zip(costs.iter().cycle()).map(rule).collect()
    }
}

fn check_effect(rule: &Rule) -> Result<()> {
    // An odd cube has every layer that a smaller one has.
    let size = Size::new(LARGEST | 1)?;
    let (written, effect) = (Alg::parse_short(&rule.moves, size)?, rule.effect(size)?);
    if written.moves().len().max(effect.moves().len()) > MOST_MOVES {
        refuse!(Limit, "the moves are over the limit of {MOST_MOVES}");
    }
    let Some((run, _)) = Run::of_action(&effect) else {
        refuse!(Usage, "the moves turn layers about two axes: make that two actions");
    };
    let is_outer = |layer| layer == 0 || layer == size.mirror(0);
    if run.shears != 0 && rule.cost < 1e-6 {
        refuse!(Usage, "a turn of layers cannot cost {}: give at least 0.000001", rule.cost);
    } else if rule.is_deep && !effect.moves().any(|m| m.width() == 1 && is_outer(m.first())) {
        refuse!(Usage, "only an action that turns a face can be deep");
    }
    Ok(())
}

/// Fills in where each rule leads from each state that can be reached, and counts those.
fn link(rules: &mut [(Rule, Change)], parts: &Parts, start: Vec<usize>) -> Result<usize> {
    let (mut states, mut done) = (vec![start], 0);
    while let Some(state) = states.get(done).cloned() {
        for (rule, change) in rules.iter_mut() {
            let number = change.after(parts, &state).map(|next| {
                states.iter().position(|own| *own == next).unwrap_or_else(|| {
                    states.push(next);
                    states.len() - 1
                })
            });
            if states.len() > MOST_STATES {
                refuse!(Limit, "the robot's parts can be in over {MOST_STATES} states, the limit");
            }
            rule.next.push(number.map(|number| number as u8));
        }
        done += 1;
    }
    if rules.iter().flat_map(|(rule, _)| &rule.next).flatten().count() > MOST_ALLOWED {
        refuse!(Limit, "the robot's states allow over {MOST_ALLOWED} actions in all, the limit");
    }
    Ok(done)
}

pub(super) fn read(text: &str) -> Result<Design> {
    let settings: Settings = from_toml(text, "robot", VERSION, MOST_BYTES)?;
    if settings.parts.len() > MOST_PARTS {
        refuse!(Limit, "the robot has over {MOST_PARTS} parts, the limit");
    }
    let part = |(name, positions): (String, Vec<Word>)| {
        let all = Vec::from_iter(positions.iter().map(Word::text));
        if !(1..=MOST_STATES).contains(&all.len())
            || (1..all.len()).any(|k| all[..k].contains(&all[k]))
        {
            refuse!(Usage, "the part {name:?} needs 1 to {MOST_STATES} positions, all different");
        }
        Ok((name, all))
    };
    let parts = Parts(settings.parts.into_iter().map(part).collect::<Result<_>>()?);
    let mut start = vec![0; parts.0.len()];
    let given = parts.positions(&settings.start).map_err(|error| error.within("in [start], "))?;
    given.into_iter().for_each(|(part, position)| start[part] = position);

    let mut rules = Vec::new();
    for action in &settings.actions {
        let within = |error: Error| error.within(format!("in the action {:?}, ", action.action));
        rules.extend(action.rules(&parts).map_err(within)?);
        if rules.len() > MOST_RULES {
            refuse!(Limit, "the robot has over {MOST_RULES} actions, counting each amount");
        }
    }
    let states = link(&mut rules, &parts, start)?;
    let rules = Vec::from_iter(rules.into_iter().map(|(rule, _)| rule));
    let depth = match settings.depth {
        None => Some(1),
        Some(Word::Number(layers @ 1..)) => Some(layers.min(LARGEST as i64) as usize),
        Some(Word::Name(name)) if name == "half" => None,
        Some(_) => refuse!(Usage, "the depth is a number of layers, or \"half\""),
    };
    if settings.seconds.is_some_and(|seconds| !(1e-9..=1e3).contains(&seconds)) {
        refuse!(Usage, "\"seconds\" is how long a cost of 1 takes: above 0, and at most 1000");
    }
    let sight = settings.scan.map(|scan| Sight::new(scan, &rules)).transpose();
    let sight = sight.map_err(|error| error.within("in [scan], "))?;
    let name = settings.name.map_or("the robot".into(), |own| own.replace(char::is_control, " "));
    Ok(Design { name, is_costs: false, seconds: settings.seconds, depth, states, rules, sight })
}
