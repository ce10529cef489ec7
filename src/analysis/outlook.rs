//! What can be said and done about a level without a verdict: how far the searches have got, and
//! whether one with no time limit is on offer or running.

use std::time::Duration;

use super::status::Status;
use crate::budget::Limit;
use crate::diagnostic::count;
use crate::puzzle::BestBoard;

pub(crate) const KEEP_SEARCHING: &str = "Keep searching";
pub(crate) const STOP_SEARCHING: &str = "Stop searching";
/// The offer as a sentence, for where there can be no button.
pub(crate) const OFFER: &str = "The code action 'Keep searching' has no time limit";
/// Goes with every picture of a best board.
pub(crate) const CAVEAT: &str = "This is not a solution, and it may be a dead end";

/// It is empty for a level that has a verdict.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outlook<'a> {
    pub(crate) long_search: Option<LongSearch>,
    pub(crate) best_board: Option<&'a BestBoard>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LongSearch {
    Offered,
    /// Holds the time spent so far.
    Running(Duration),
}

impl<'a> Outlook<'a> {
    /// `spent` is the time of the level's long search, if one is running.
    pub(crate) fn new(
        status: &Status,
        spent: Option<Duration>,
        best_board: Option<&'a BestBoard>,
    ) -> Self {
        let is_offered = match status {
            Status::Solving => false,
            // A level that was not searched needs only solving, and a fault would come again.
            Status::Undecided { limit, .. } => {
                matches!(limit, Some(Limit::Time | Limit::Nodes | Limit::Memory))
            }
            _ => return Self::default(),
        };
        let offered = is_offered.then_some(LongSearch::Offered);
        Self { long_search: spent.map(LongSearch::Running).or(offered), best_board }
    }

    pub(crate) fn is_offered(&self) -> bool {
        self.long_search == Some(LongSearch::Offered)
    }

    /// The status in a few words. That of a long search gives its time.
    pub(crate) fn summary(&self, status: &Status) -> String {
        match self.long_search {
            Some(LongSearch::Running(spent)) => format!("Searching for {}", clock(spent)),
            _ => status.summary(),
        }
    }
}

/// "Best board: 14 of 20 boxes on goals".
pub(crate) fn label(best: &BestBoard) -> String {
    format!("Best board: {}", on_goals(best))
}

/// "14 of 20 boxes on goals".
pub(crate) fn on_goals(best: &BestBoard) -> String {
    format!("{} of {} on goals", best.boxes_on_goals(), count(best.boxes(), "box", "boxes"))
}

/// "0:07", "12:30" or "1:02:30".
pub(crate) fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_searching_is_offered_only_where_a_limit_ended_the_last() {
        let is_offered = |limit| {
            Outlook::new(&Status::Undecided { limit, bound: None }, None, None).is_offered()
        };
        assert_eq!([Limit::Time, Limit::Nodes, Limit::Memory].map(Some).map(is_offered), [true; 3]);
        assert_eq!([None, Some(Limit::Cancelled), Some(Limit::Fault)].map(is_offered), [false; 3]);
    }

    #[test]
    fn the_clock_shows_hours_only_when_there_are_any() {
        let times = [7, 750, 3750].map(Duration::from_secs);
        assert_eq!(times.map(clock), ["0:07", "12:30", "1:02:30"]);
    }
}
