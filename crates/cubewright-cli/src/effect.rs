//! Describes what an algorithm does, for `alg info`.

use std::collections::BTreeMap;

use cubewright::orbits::{Naming, Orbit, Permutation};
use cubewright::{Alg, Metric, Size};
use serde::Serialize;

use crate::naming;

#[derive(Serialize)]
pub struct Info {
    size: Size,
    lengths: BTreeMap<&'static str, usize>,
    order: u64,
    colour_order: u64,
    supercube_order: u64,
    /// Odd if any orbit is.
    parity: &'static str,
    supercube_safe: bool,
    orbits: Vec<OrbitInfo>,
}

#[derive(Serialize)]
struct OrbitInfo {
    orbit: usize,
    kind: &'static str,
    parity: &'static str,
    cycles: String,
    pieces: String,
    /// The places on which a twisted or flipped piece ends.
    twists: BTreeMap<String, usize>,
}

fn parity(is_odd: bool) -> &'static str {
    if is_odd { "odd" } else { "even" }
}

impl Info {
    pub fn of(alg: &Alg, names: Naming) -> Self {
        let effect = Permutation::of(alg);
        let describe = |orbit: Option<Orbit>| OrbitInfo {
            orbit: naming::number(orbit),
            kind: naming::kind(orbit),
            parity: parity(effect.is_odd(orbit)),
            cycles: effect.written_within(orbit, names),
            pieces: effect.written_within(orbit, Naming::Piece),
            twists: (effect.twists(orbit).into_iter())
                .filter(|&(_, twist)| twist > 0)
                .map(|(place, twist)| (place.name(Naming::Piece), twist))
                .collect(),
        };
        Self {
            size: alg.size(),
            lengths: Metric::ALL
                .iter()
                .map(|&metric| (metric.name(), alg.length(metric)))
                .collect(),
            order: effect.order(),
            colour_order: effect.colour_order(),
            supercube_order: effect.supercube_order(),
            parity: parity(effect.orbits().any(|orbit| effect.is_odd(orbit))),
            supercube_safe: effect.is_supercube_safe(),
            orbits: effect.orbits().map(describe).collect(),
        }
    }

    pub fn text(&self) -> String {
        let lengths: Vec<String> = Metric::ALL
            .iter()
            .map(|metric| format!("{} {metric}", self.lengths[metric.name()]))
            .collect();
        let others = [
            (self.colour_order, "by colour"),
            (self.supercube_order, "with the twist of the true centres"),
        ];
        let others = others
            .iter()
            .filter(|other| other.0 != self.order)
            .map(|(order, how)| format!("; {order} {how}"));
        let mut lines = vec![
            format!("length: {}", lengths.join(", ")),
            format!("order: {}{}", self.order, others.collect::<String>()),
            format!("parity: {}", self.parity),
            format!("supercube-safe: {}", if self.supercube_safe { "yes" } else { "no" }),
        ];
        for OrbitInfo { orbit, kind, parity, cycles, pieces, twists } in &self.orbits {
            lines.push(format!("orbit {orbit} ({kind}s, {parity}): {cycles}"));
            lines.extend((pieces != cycles).then(|| format!("  pieces: {pieces}")));
            if *orbit > 0 && !twists.is_empty() {
                let each: Vec<String> = twists
                    .iter()
                    .map(|(place, twist)| {
                        format!(
                            "{place}{}",
                            if *kind == "midge" { "" } else { ["", "+", "-"][*twist] }
                        )
                    })
                    .collect();
                lines.push(format!(
                    "  {}: {}",
                    if *kind == "midge" { "flips" } else { "twists" },
                    each.join(" ")
                ));
            }
        }
        lines.join("\n")
    }
}
