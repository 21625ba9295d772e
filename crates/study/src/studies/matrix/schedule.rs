//! Who meets whom.

/// However many entrants there are, each meets at least twice this many others.
const FEWEST_GAPS: usize = 5;

/// Every pair of entrants, or about `most` pairs if there are more.
///
/// A sample pairs each entrant with those at fixed gaps from it in order of tonnage. The gaps grow
/// geometrically: even duels say most about a rating, and long gaps hold the ends of the scale
/// together.
pub(super) fn pairs(tons: &[f64], most: usize) -> Vec<(usize, usize)> {
    let entrants = tons.len();
    let (gaps, widest) = ((most / entrants).max(FEWEST_GAPS), (entrants - 1) / 2);
    if all_pairs(entrants) <= most || gaps >= widest {
        return (0..entrants).flat_map(|a| (a + 1..entrants).map(move |b| (a, b))).collect();
    }
    let mut order: Vec<_> = (0..entrants).collect();
    // Variants of one chassis are listed together, and would meet little else.
    let scattered = |index: usize| (index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    order.sort_by(|&a, &b| tons[a].total_cmp(&tons[b]).then(scattered(a).cmp(&scattered(b))));
    let mut pairs = Vec::new();
    let mut gap = 1;
    for left in (1..=gaps).rev() {
        for (place, &a) in order.iter().enumerate() {
            let b = order[(place + gap) % entrants];
            pairs.push((a.min(b), a.max(b)));
        }
        let ratio = (widest as f64 / gap as f64).powf(1.0 / left as f64);
        gap = ((gap as f64 * ratio) as usize).max(gap + 1);
    }
    pairs.sort_unstable();
    pairs
}

pub(super) fn all_pairs(entrants: usize) -> usize {
    entrants * (entrants - 1) / 2
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_small_field_plays_every_pairing_once() {
        assert_eq!(pairs(&[50.0, 20.0, 35.0], 3), [(0, 1), (0, 2), (1, 2)]);
        assert_eq!(pairs(&[50.0; 77], 5_000).len(), 77 * 38);
    }

    #[test]
    fn a_sample_gives_everyone_as_many_different_opponents() {
        for (entrants, most, opponents) in [(200, 5_000, 50), (101, 5_000, 98), (3_000, 100, 10)] {
            let tons: Vec<_> = (0..entrants).map(|index| (20 + index % 17 * 5) as f64).collect();
            let pairs = pairs(&tons, most);
            assert_eq!(pairs.iter().collect::<BTreeSet<_>>().len(), pairs.len());
            let mut met = vec![0; entrants];
            pairs.iter().flat_map(|&(a, b)| [a, b]).for_each(|entrant| met[entrant] += 1);
            assert_eq!(met, vec![opponents; entrants]);
        }
    }
}
