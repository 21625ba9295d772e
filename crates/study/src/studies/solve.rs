//! Linear equations, solved without storing their matrix: a round robin's has few entries.

/// The `x` for which `multiply(x)` is `target`, by conjugate gradients. The matrix must be
/// symmetric and positive definite.
pub(super) fn solve(multiply: impl Fn(&[f64]) -> Vec<f64>, target: &[f64]) -> Vec<f64> {
    let mut x = vec![0.0; target.len()];
    let mut residual = target.to_vec();
    let mut direction = residual.clone();
    let mut error = dot(&residual, &residual);
    let enough = error * 1e-20;
    for _ in 0..20 * target.len() {
        if error <= enough {
            break;
        }
        let image = multiply(&direction);
        let length = error / dot(&direction, &image);
        for index in 0..x.len() {
            x[index] += length * direction[index];
            residual[index] -= length * image[index];
        }
        let last_error = std::mem::replace(&mut error, dot(&residual, &residual));
        for (direction, residual) in direction.iter_mut().zip(&residual) {
            *direction = residual + error / last_error * *direction;
        }
    }
    x
}

/// A row, and the value that `row . x` should have.
type Equation = (Vec<f64>, f64);

/// The `x` that minimises the squares of `row . x - value`, plus `ridge` times those of `x`.
pub(super) fn least_squares(rows: &[Equation], size: usize, ridge: f64) -> Vec<f64> {
    let combine = |weight: &dyn Fn(&Equation) -> f64| {
        let mut sum = vec![0.0; size];
        for row in rows {
            let weight = weight(row);
            sum.iter_mut().zip(&row.0).for_each(|(sum, entry)| *sum += weight * entry);
        }
        sum
    };
    let multiply = |x: &[f64]| {
        let image = combine(&|row| dot(&row.0, x));
        image.iter().zip(x).map(|(image, x)| image + ridge * x).collect()
    };
    solve(multiply, &combine(&|row| row.1))
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn least_squares_finds_the_line_through_three_points() {
        // (0, 1), (1, 3) and (2, 2) lie nearest to 1.5 + 0.5 x.
        let rows = [(vec![1.0, 0.0], 1.0), (vec![1.0, 1.0], 3.0), (vec![1.0, 2.0], 2.0)];
        let line = least_squares(&rows, 2, 0.0);
        assert!((line[0] - 1.5).abs() < 1e-9 && (line[1] - 0.5).abs() < 1e-9, "{line:?}");
    }
}
