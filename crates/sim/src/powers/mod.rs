//! Runs a matchup's powers.

use std::marker::PhantomData;

use crate::dice::Dice;
use crate::hooks::Hooks;
use crate::observer::Observer;
use crate::{Arena, ExtraMetric};

/// What is worked out once for an arena.
pub(crate) struct Compiled;

impl Compiled {
    /// Adds its metrics to `extras`; their places there are those in a duel's `record.extras`.
    pub(crate) fn new(_: &Arena, extras: &mut Vec<ExtraMetric>) -> Self {
        extras.shrink_to_fit();
        Self
    }
}

/// One worker's state, reused from duel to duel.
pub(crate) struct Runtime<'a>(PhantomData<&'a Arena>);

impl<'a> Runtime<'a> {
    pub(crate) fn new(_: &'a Arena, _: &'a Compiled) -> Self {
        Self(PhantomData)
    }
}

impl<D: Dice, O: Observer> Hooks<D, O> for Runtime<'_> {}
