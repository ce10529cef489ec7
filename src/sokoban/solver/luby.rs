//! How long each attempt of a search that restarts may be.

/// The length of an attempt, counted from 0, in the sequence 1, 1, 2, 1, 1, 2, 4, 1, … (by Luby,
/// Sinclair and Zuckerman). Every length gets the same time in all, which is nearly the best that
/// can be done without knowing whether a level needs many short attempts or one long one.
pub(super) fn luby(attempt: usize) -> u64 {
    let mut place = attempt + 1;
    // Up to each new length, the sequence is two copies of all that came before the last one.
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2) as u64
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_sequence_is_the_published_one() {
        let lengths = Vec::from_iter((0..16).map(super::luby));
        assert_eq!(lengths, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1]);
    }
}
