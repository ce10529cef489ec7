//! Where a level stands, and the words for it.

use crate::budget::Limit;
use crate::diagnostic::{Code, Diagnostic, Finding, count};
use crate::puzzle::{Solution, Verdict};
use crate::search::Objective;

/// What the solvers have said about a puzzle so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Verdicts<'a> {
    /// From the search for each objective.
    pub(crate) by_objective: [Option<&'a Verdict>; 3],
    /// The one that the settings name.
    pub(crate) objective: Objective,
    /// Whether more searching is to come.
    pub(crate) solving: bool,
}

/// Where a level stands, as a lens, a hover or the preview shows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Status<'a> {
    Invalid(Option<&'a Diagnostic>),
    Solving,
    Solved(Rated<'a>),
    Unsolvable(&'a Finding),
    /// Without a limit, nothing has been searched.
    Undecided {
        limit: Option<Limit>,
        bound: Option<(usize, Objective)>,
    },
}

/// A replayed solution, with what is proved about its length.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rated<'a> {
    pub(crate) solution: &'a Solution,
    pub(crate) objective: Objective,
    /// The lower bounds by objective.
    bounds: [Option<usize>; 3],
}

impl<'a> Verdicts<'a> {
    /// `lint` is asked only when there is no solution.
    pub(crate) fn status(&self, lint: impl FnOnce() -> Option<&'a Finding>) -> Status<'a> {
        if let Some(best) = self.best(self.objective) {
            return Status::Solved(best);
        }
        let verdicts = self.by_objective;
        // The settings' objective speaks if it has a verdict, and otherwise whichever has one.
        let objective = std::iter::once(self.objective)
            .chain(Objective::ALL)
            .find(|&objective| verdicts[objective as usize].is_some())
            .unwrap_or(self.objective);
        match (lint(), verdicts[objective as usize]) {
            (Some(finding), _) => Status::Unsolvable(finding),
            (_, Some(Verdict::Unsolvable(proof))) => Status::Unsolvable(&proof.finding),
            _ if self.solving => Status::Solving,
            (_, Some(&Verdict::Undecided { limit, lower_bound })) => Status::Undecided {
                limit: Some(limit),
                bound: lower_bound.filter(|&bound| bound > 0).map(|bound| (bound, objective)),
            },
            _ => Status::Undecided { limit: None, bound: None },
        }
    }

    /// The best solution from any search. In a tie, the objective's own search wins.
    pub(crate) fn best(&self, objective: Objective) -> Option<Rated<'a>> {
        let own_first = std::iter::once(objective).chain(Objective::ALL);
        let solutions = own_first.filter_map(|it| self.by_objective[it as usize]?.solution());
        Some(self.rate(Solution::best(solutions, objective)?, objective))
    }

    /// The best solution by the settings' objective, then by the other if its score differs.
    pub(crate) fn choices(&self) -> Vec<Rated<'a>> {
        let mut choices = Vec::from_iter(self.best(self.objective));
        choices.extend(self.best(self.objective.other()));
        choices.dedup_by_key(|rated| (rated.solution.moves(), rated.solution.pushes()));
        choices
    }

    /// Pairs any solution with the bounds that these verdicts prove.
    pub(crate) fn rate<'s>(&self, solution: &'s Solution, objective: Objective) -> Rated<'s> {
        let bounds = self.by_objective.map(|verdict| verdict?.lower_bound());
        let objective = if solution.pushes().is_some() { objective } else { Objective::Moves };
        Rated { solution, objective, bounds }
    }
}

impl Status<'_> {
    /// The word for it in JSON, which clients rely on.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Invalid(_) => "invalid",
            Self::Solving => "solving",
            Self::Solved(_) => "solved",
            Self::Unsolvable(_) => "unsolvable",
            Self::Undecided { .. } => "undecided",
        }
    }

    /// The summary with its cause in full, for where no diagnostic stands beside it.
    pub(crate) fn explanation(&self) -> String {
        match self {
            Self::Invalid(Some(problem)) => format!("Not playable: {}", problem.message),
            Self::Unsolvable(finding) => format!("Unsolvable: {}", finding.cause.why_unsolvable()),
            _ => self.summary(),
        }
    }

    /// A few words, for where the diagnostics give the cause.
    pub(crate) fn summary(&self) -> String {
        match self {
            Self::Invalid(None) => "Not playable".into(),
            Self::Invalid(Some(problem)) => format!("Not playable ({})", problem.code.name()),
            Self::Solving => "Solving…".into(),
            Self::Solved(rated) => format!("Solved in {}", rated.label()),
            Self::Unsolvable(finding) if finding.code() == Code::Unsolvable => "Unsolvable".into(),
            Self::Unsolvable(finding) => format!("Unsolvable ({})", finding.code().name()),
            Self::Undecided { limit, bound: None } => format!("Undecided: {}", stopped(*limit)),
            Self::Undecided { limit, bound: Some((bound, objective)) } => {
                format!("Undecided: {}; at least {}", stopped(*limit), amount(*bound, *objective))
            }
        }
    }
}

impl Rated<'_> {
    /// Whether it is proved shortest by its objective.
    pub(crate) fn is_optimal(&self) -> bool {
        self.meets_bound(self.objective)
    }

    fn meets_bound(&self, metric: Objective) -> bool {
        self.bounds[metric as usize] == Some(self.solution.length(metric))
    }

    /// "33/8 (fewest moves)", "120/40; at least 96 moves" or "112 moves; at least 96".
    pub(crate) fn label(&self) -> String {
        let score = score(self.solution);
        if self.objective == Objective::BoxLines {
            let lines = amount(self.solution.length(self.objective), self.objective);
            return match self.bounds[self.objective as usize] {
                None | Some(0) => format!("{score}, {lines}"),
                Some(_) if self.is_optimal() => format!("{score}, {lines} (fewest box lines)"),
                Some(bound) => format!("{score}, {lines}; at least {bound}"),
            };
        }
        let claim = match (self.meets_bound(Objective::Moves), self.meets_bound(Objective::Pushes))
        {
            (true, true) => "fewest moves and pushes",
            (true, false) => "fewest moves",
            (false, true) => "fewest pushes",
            (false, false) => {
                return match (self.bounds[self.objective as usize], self.solution.pushes()) {
                    (None | Some(0), _) => score,
                    (Some(bound), None) => format!("{score}; at least {bound}"),
                    (Some(bound), _) => {
                        format!("{score}; at least {}", amount(bound, self.objective))
                    }
                };
            }
        };
        format!("{score} ({claim})")
    }
}

/// "33/8" for moves and pushes, or "14 moves" for tiles.
pub(crate) fn score(solution: &Solution) -> String {
    match solution.pushes() {
        Some(pushes) => format!("{}/{pushes}", solution.moves()),
        None => amount(solution.moves(), Objective::Moves),
    }
}

pub(crate) fn amount(number: usize, metric: Objective) -> String {
    match metric {
        Objective::Moves => count(number, "move", "moves"),
        Objective::Pushes => count(number, "push", "pushes"),
        Objective::BoxLines => count(number, "box line", "box lines"),
    }
}

fn stopped(limit: Option<Limit>) -> &'static str {
    match limit {
        None | Some(Limit::Cancelled) => "not searched",
        Some(Limit::Time) => "no solution was found in the time spent",
        Some(Limit::Nodes) => "the search reached the node limit",
        Some(Limit::Memory) => "the search reached the memory limit",
        Some(Limit::Fault) => "the solver failed, which is a fault in puzzle-ls",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;
    use crate::sokoban::Board;

    fn solved(moves: &str) -> Verdict {
        let board = Board::picture("#######\n#     #\n# @$ .#\n#     #\n#######");
        Verdict::Solved(Puzzle::Sokoban(board).verify(moves).unwrap())
    }

    fn summary(verdict: Option<&Verdict>, solving: bool) -> String {
        let verdicts =
            Verdicts { by_objective: [verdict, None, None], solving, ..Verdicts::default() };
        verdicts.status(|| None).summary()
    }

    #[test]
    fn a_spent_budget_is_undecided_only_once_no_search_is_to_come() {
        let spent = Verdict::Undecided { limit: Limit::Time, lower_bound: Some(9) };
        assert_eq!(summary(Some(&spent), true), "Solving…");
        let expected = "Undecided: no solution was found in the time spent; at least 9 moves";
        assert_eq!(summary(Some(&spent), false), expected);
        assert_eq!(summary(None, false), "Undecided: not searched");
    }

    #[test]
    fn fewest_is_said_only_of_a_metric_whose_bound_is_met() {
        let verdict = solved("lrRR");
        let solution = verdict.solution().unwrap();
        let label = |[moves, pushes]: [_; 2]| {
            Rated { solution, objective: Objective::Moves, bounds: [moves, pushes, Some(1)] }
                .label()
        };
        assert_eq!(label([None, None]), "4/2");
        assert_eq!(label([Some(2), None]), "4/2; at least 2 moves");
        assert_eq!(label([Some(2), Some(2)]), "4/2 (fewest pushes)");
        assert_eq!(label([Some(4), Some(2)]), "4/2 (fewest moves and pushes)");
        let label = |bounds| Rated { solution, objective: Objective::BoxLines, bounds }.label();
        assert_eq!(label([Some(1), Some(1), None]), "4/2, 1 box line");
        assert_eq!(label([None, None, Some(1)]), "4/2, 1 box line (fewest box lines)");
    }

    #[test]
    fn one_solution_that_is_best_both_ways_is_one_choice() {
        let (short, long) = (solved("RR"), solved("lrRR"));
        let verdicts =
            Verdicts { by_objective: [Some(&long), Some(&short), None], ..Verdicts::default() };
        let choices: Vec<_> = verdicts.choices().iter().map(Rated::label).collect();
        assert_eq!(choices, ["2/2"]);
    }
}
