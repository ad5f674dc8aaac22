//! A puzzle as a game for a network, and solving it with a model.

use super::{Definition, Effort, Goal, PuzzleSolution, PuzzleState, Task, Word};
use crate::cube::Metric;
use crate::error::Result;
use crate::learning::{Ban, Game, Learned};
use crate::search::Budget;

impl Definition {
    /// Its game, and the move that each step of that is.
    pub fn game(&self, metric: Option<Metric>) -> Result<(Game, Word)> {
        let metric = metric.unwrap_or(self.general_metric());
        self.check_general(metric)?;
        Game::check_steps(self.generator_count(metric))?;
        let powers = |base| self.searched_powers(base, metric).map(move |power| (base, power));
        let steps = Word::from_iter((0..self.moves.len()).flat_map(powers));
        let sources = |&(base, power): &(usize, usize)| {
            self.moves[base].destinations(self.moves[base].order - power, self.stickers())
        };
        let mut bans = Vec::new();
        for own in &self.bans {
            let ban = |before| Ban { before, place: own.place, label: own.label };
            let banned = (0..steps.len()).filter(|&step| own.before == Some(steps[step].0));
            bans.extend(banned.map(Some).chain(own.before.is_none().then_some(None)).map(ban));
        }
        let name = self.name.as_ref().map(|name| format!("the {name}")).unwrap_or_else(|| {
            format!(
                "a file's puzzle of {} stickers and {} moves",
                self.stickers(),
                self.moves.len()
            )
        });
        let sources = Vec::from_iter(steps.iter().map(sources));
        Ok((Game::new(name, metric, &self.solved.0, &sources, &bans)?, steps))
    }

    /// As [`Self::solve`], by a network and its beam alone.
    pub fn solve_learned(
        &self,
        start: &PuzzleState,
        learned: &Learned,
        effort: Effort<'_>,
    ) -> Result<PuzzleSolution> {
        let Effort { time, max_length, resources, .. } = effort;
        let (game, steps) = self.game(effort.metric.or(Some(learned.model.metric)))?;
        learned.model.check(&game)?;
        let (goal, budget) = (Goal::from(&self.solved), Budget::untimed(resources));
        let task = Task::new(self, start, &goal, game.metric, budget)?;
        let starts = task.holdings.iter().map(|&k| self.holdings[k].recoloured(&start.0));
        let path = learned.solve(&game, starts, (time, max_length), resources)?;
        let word = task.finished(
            self.simplified(&Word::from_iter(path.steps.iter().map(|&step| steps[step]))),
        )?;
        let (length, metric) = (self.length(&word, game.metric), game.metric);
        Ok(PuzzleSolution {
            word,
            length,
            metric,
            bound: 0,
            time: path.time,
            learned_on: Some(path.device),
        })
    }
}
