//! Whether a combatant is healthy, bloodied or unconscious.

/// How someone is doing. It is derived from their HP, and never stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Healthy,
    Bloodied,
    Unconscious,
}

/// Returns `None` unless both numbers are known.
pub fn hp_status(current: Option<i32>, max: Option<i32>) -> Option<Status> {
    let (current, max) = (i64::from(current?), i64::from(max?));
    Some(if current <= 0 {
        Status::Unconscious
    } else if current * 2 < max {
        Status::Bloodied
    } else {
        Status::Healthy
    })
}

#[cfg(test)]
mod tests {
    use super::Status::{Bloodied, Healthy, Unconscious};
    use super::*;

    #[test]
    fn half_is_exact_and_zero_is_checked_first() {
        for (current, max, status) in [
            (3, 7, Bloodied),
            (4, 10, Bloodied),
            (4, 7, Healthy),
            (5, 10, Healthy),
            (1, 1, Healthy),
            (1, 2, Healthy),
            (12, 10, Healthy),
            (0, 1, Unconscious),
            (-3, 10, Unconscious),
            (i32::MAX, i32::MAX, Healthy),
        ] {
            assert_eq!(hp_status(Some(current), Some(max)), Some(status), "{current}/{max}");
        }
    }

    #[test]
    fn there_is_no_status_without_both_numbers() {
        for (current, max) in [(None, None), (Some(5), None), (Some(0), None), (None, Some(5))] {
            assert_eq!(hp_status(current, max), None);
        }
    }
}
