//! Holm's correction, which keeps a study of many differences from finding one by luck.

/// The adjusted p-values, in the order given.
pub(super) fn adjust(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![0.0; p_values.len()];
    let mut floor: f64 = 0.0;
    for (rank, index) in order.into_iter().enumerate() {
        floor = floor.max((p_values.len() - rank) as f64 * p_values[index]).min(1.0);
        adjusted[index] = floor;
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_value_is_multiplied_by_the_tests_left_and_never_overtakes_a_smaller_one() {
        // In order: 4 x 1/64, 3 x 1/8, then 2 x 5/32 is raised to 3/8, and 1 x 1/2.
        let adjusted = adjust(&[0.125, 0.5, 0.015625, 0.15625]);
        assert_eq!(adjusted, [0.375, 0.5, 0.0625, 0.375]);
        assert_eq!(adjust(&[0.6, 0.7]), [1.0, 1.0]);
    }
}
