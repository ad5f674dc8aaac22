//! A solution for people: a reconstruction with comments, and a link that plays it.

use super::solution::{Detail, after};
use super::{Solution, Solver};
use crate::cube::{Alg, Metric, Size, State};
use crate::error::Result;
use crate::notation::{Cube, Link, Notation};

impl Solution {
    /// A reconstruction that Twizzle plays: a line for each stage, step or action, with a `//` comment, and
    /// a last one with the length.
    pub fn explained(&self, mut notation: Notation) -> String {
        let (mut text, metric) = (String::new(), self.metric);
        let mut line = |alg: &Alg, comment: &str| {
            let moves = alg.written(notation).to_string();
            if !moves.is_empty() || !self.actions().is_empty() {
                text +=
                    format!("{moves} // {}\n", comment.replace(char::is_control, " ")).trim_start();
            }
            notation = after(notation, alg);
        };
        let mut summary = format!("// {} {metric}", self.length());
        match &self.detail {
            Detail::None | Detail::Learned => {
                return format!("{} {summary}", self.written(notation)).trim().into();
            }
            Detail::Steps(steps) => {
                steps.iter().for_each(|step| line(step.alg(), &step.cost().to_string()));
            }
            Detail::Actions(actions) => {
                actions.iter().for_each(|own| line(own.alg(), &format!("{own} ({})", own.cost())));
                summary += &format!(", in {} actions", actions.len());
            }
            Detail::Stages(stages) => {
                for (k, stage) in stages.iter().enumerate() {
                    let (size, mut moves) = (stage.alg().size(), stage.alg().moves().peekable());
                    let rotations =
                        std::iter::from_fn(|| moves.next_if(|m| k == 0 && m.width() == size.get()));
                    line(&Alg::from_moves(size, rotations.collect()), "inspection");
                    let (name, length, about) = (stage.name(), stage.length(), stage.about());
                    let title = match stage.case() {
                        Some(case) if case.starts_with(name) => case.into(),
                        Some(case) => format!("{name}, {case}"),
                        None => name.into(),
                    };
                    let comment = format!("{title} ({length}): {about}");
                    let moves = Alg::from_moves(size, moves.collect());
                    line(&moves, comment.trim_end_matches([':', ' ']));
                }
                if self.cancelled() > 0 {
                    summary += &format!(", with {} cancelled at the joins", self.cancelled());
                }
            }
        }
        summary.extend(self.cost().map(|cost| format!(", at a cost of {cost}")));
        text + &summary
    }
}

impl Solver {
    /// A Twizzle link that plays a solution on its cube, with the comments of its stages.
    ///
    /// A link sets a cube up by moves. For a state they are this solution undone, or if that ends
    /// at another target, a solution that is found now.
    pub fn link(&self, cube: &Cube, solution: &Solution) -> Result<Link> {
        let setup = if let Some(scramble) = cube.scramble() {
            scramble.clone()
        } else if let Some(setup) = undone(cube.state(), solution.alg())? {
            setup
        } else {
            let plain = Self { resources: self.resources.clone(), ..Self::new() };
            let home = plain.solve(cube)?.alg;
            undone(cube.state(), &home)?.unwrap_or_else(|| home.inverse())
        };
        let link = Link::new(solution.alg()).setup(&setup)?;
        Ok(match solution.stages() {
            [] => link,
            _ => link.commented(solution.explained(Notation::Sign)),
        })
    }
}

/// The moves that make a state in its own colours, if `solution` solves it.
fn undone(state: &State, solution: &Alg) -> Result<Option<Alg>> {
    let (size, mut end) = (state.size(), state.clone());
    end.apply(solution)?;
    if !end.is_solved() {
        return Ok(None);
    }
    let setup = Alg::from_moves(size, end.holding().moves(size)).then(&solution.inverse())?;
    // A method's rotations would only clutter the setup.
    Ok(Some(if size == Size::THREE { setup.simplified(Metric::Stm) } else { setup }))
}
