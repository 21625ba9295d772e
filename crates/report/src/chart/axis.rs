//! Scales with round ticks.

use lancesim_study::decimal::trimmed;
use maud::{Markup, html};

use super::{LINE, across, label, px};

const MOST_TICKS: f64 = 7.0;
/// Between two ticks' labels, in pixels.
const GAP: f64 = 10.0;

pub(super) struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    /// Covers the values and ends on ticks, no closer than `least_step`.
    pub(super) fn over(values: impl IntoIterator<Item = f64>, least_step: f64) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let ends = finite.fold(None, |ends, x| {
            Some(ends.map_or((x, x), |(low, high)| (x.min(low), x.max(high))))
        });
        let (low, high) = match ends.unwrap_or_default() {
            (low, high) if high - low > high.abs().max(1.0) * 1e-12 => (low, high),
            (0.0, _) => (0.0, 1.0),
            (only, _) => (only - only.abs().max(1.0) / 2.0, only + only.abs().max(1.0) / 2.0),
        };
        let step = round_step(((high - low) / (MOST_TICKS - 1.0)).max(least_step));
        // The slack keeps 100.00000000000001 from costing a whole step.
        Self {
            low: (low / step + 1e-9).floor() * step,
            high: (high / step - 1e-9).ceil() * step,
            step,
        }
    }

    /// From exactly `low` to exactly `high`.
    pub(super) fn between(low: f64, high: f64, least_step: f64) -> Self {
        let rounded = Self::over([low, high], least_step);
        if low < high { Self { low, high, ..rounded } } else { rounded }
    }

    /// How far along a value lies, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    pub(super) fn ticks(&self) -> Vec<(f64, String)> {
        self.ticks_every(self.step)
    }

    fn ticks_every(&self, step: f64) -> Vec<(f64, String)> {
        let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
        let (first, last) =
            ((self.low / step - 1e-9).ceil() as i64, (self.high / step + 1e-9).floor() as i64);
        (first..=last)
            .map(|index| index as f64 * step)
            .map(|value| (value, trimmed(value, decimals)))
            .collect()
    }

    /// How far a label at either end hangs out of the frame.
    pub(super) fn overhang(&self) -> f64 {
        label::widest(self.ticks().iter().map(|tick| tick.1.as_str())) / 2.0 + 1.0
    }

    /// Ticks whose labels do not touch in a frame of this width.
    pub(super) fn ticks_across(&self, width: f64) -> Vec<(f64, String)> {
        let needed = (2.0 * self.overhang() + GAP) / width * (self.high - self.low);
        self.ticks_every(round_step(needed.max(self.step)))
    }

    /// The labels and title of a horizontal axis under `top`, which moves down past them.
    pub(super) fn under(&self, title: &str, width: f64, top: &mut f64) -> Markup {
        let y = px(*top + LINE);
        *top += LINE + 5.0;
        html! {
            @for (value, text) in self.ticks_across(width) {
                text.soft x=(across(self.share(value))) y=(y) text-anchor="middle" { (text) }
            }
            (label::centred(title, width, top))
        }
    }
}

/// The least of 1, 2 and 5 times a power of ten that reaches `least`.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powi(least.log10().floor() as i32);
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
    steps.find(|&step| step >= least * (1.0 - 1e-9)).unwrap_or(10.0 * power)
}

/// A frame with a vertical axis on its left, titled above.
pub(super) struct Frame {
    axis: Axis,
    pub top: f64,
    pub bottom: f64,
    pub left: f64,
    pub marks: Markup,
}

impl Frame {
    pub(super) fn new(axis: Axis, title: &str, height: f64) -> Self {
        let left = 2.0 * axis.overhang() + 8.0;
        let mut top = 0.0;
        let title = label::flush_left(title, super::NARROWEST, "soft unit", left, &mut top);
        let mut frame =
            Self { axis, top: top + 12.0, bottom: top + 12.0 + height, left, marks: html! {} };
        frame.marks = html! {
            (title)
            @for (value, text) in frame.axis.ticks() {
                @let y = px(frame.y(value));
                line class=(if text == "0" { "base" } else { "grid" }) x2="100%" y1=(y) y2=(y) {}
                text.soft x="-8" y=(y) dy="4" text-anchor="end" { (text) }
            }
        };
        frame
    }

    pub(super) fn y(&self, value: f64) -> f64 {
        self.bottom - self.axis.share(value) * (self.bottom - self.top)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> Vec<String> {
        axis.ticks().into_iter().map(|tick| tick.1).collect()
    }

    #[test]
    fn ticks_are_round_and_cover_the_values() {
        assert_eq!(
            labels(&Axis::over([0.0, 57.0], 0.0)),
            ["0", "10", "20", "30", "40", "50", "60"]
        );
        assert_eq!(
            labels(&Axis::over([-0.003, 0.004], 0.0)),
            ["-0.004", "-0.002", "0", "0.002", "0.004"]
        );
        assert_eq!(labels(&Axis::over([1.0, 3.0], 1.0)), ["1", "2", "3"]);
    }

    #[test]
    fn an_axis_has_length_whatever_its_values() {
        for values in [
            vec![],
            vec![0.0],
            vec![7.0, 7.0],
            vec![-3.0],
            vec![f64::NAN, f64::INFINITY],
            vec![0.0, 1e-300],
        ] {
            let axis = Axis::over(values.clone(), 0.0);
            assert!(
                axis.share(0.5).is_finite() && (2..=9).contains(&axis.ticks().len()),
                "{values:?}"
            );
        }
    }
}
