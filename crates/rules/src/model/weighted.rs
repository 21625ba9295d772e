//! A choice among things that are not equally likely.

/// Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Weighted<T> {
    items: Vec<T>,
    /// Of each item and those before it.
    totals: Vec<f64>,
}

impl<T> Weighted<T> {
    /// Leaves out what has no weight. None if nothing has any.
    pub fn new(items: impl IntoIterator<Item = (T, f64)>) -> Option<Self> {
        let mut total = 0.0;
        let (items, totals): (Vec<_>, Vec<_>) = (items.into_iter().filter(|it| it.1 > 0.0))
            .map(|(item, weight)| {
                total += weight;
                (item, total)
            })
            .unzip();
        (!items.is_empty()).then_some(Self { items, totals })
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The index of the item for a number that is uniform in `0..1`.
    pub fn index(&self, uniform: f64) -> usize {
        let last = self.items.len() - 1;
        self.totals[..last].partition_point(|&total| total <= uniform * self.totals[last])
    }

    pub fn pick(&self, uniform: f64) -> &T {
        &self.items[self.index(uniform)]
    }

    /// Each item with its chance.
    pub fn shares(&self) -> impl Iterator<Item = (&T, f64)> {
        let (whole, before) = (self.totals[self.totals.len() - 1], [&0.0].into_iter());
        let weights = self.totals.iter().zip(before.chain(&self.totals)).map(|(a, b)| a - b);
        self.items.iter().zip(weights.map(move |weight| weight / whole))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_has_its_share_of_the_numbers() {
        let choice = Weighted::new([('a', 1.0), ('b', 0.0), ('c', 3.0)]).unwrap();
        assert_eq!([0.0, 0.249, 0.25, 0.999].map(|it| *choice.pick(it)), ['a', 'a', 'c', 'c']);
        assert_eq!(Vec::from_iter(choice.shares()), [(&'a', 0.25), (&'c', 0.75)]);
        assert_eq!(Weighted::new([('a', 0.0)]), None);
    }
}
