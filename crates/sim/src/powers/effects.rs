//! Effects that stay on a unit: stacking, ageing, and handing them to the engine.

use lancesim_rules::power::{Aspect, Attrib, Flags, MOST_EFFECTS, Spread, StackType, Strength};

use super::Play;
use super::aim::PowerAim;
use super::apply::Reach;
use super::change::Change;
use super::plan::PowerPlan;
use super::state::{Effect, Lifetime, NEVER, Source};
use crate::UnitId;

impl<'a> Play<'_, 'a> {
    /// Puts on a unit a change that lasts, waits or repeats.
    #[inline]
    pub(super) fn attach(
        &mut self,
        source: Source<'a>,
        change: &'a Change,
        mut magnitude: f64,
        unit: UnitId,
        allowed: bool,
        is_watched: bool,
    ) {
        let starts = self.now() + change.delay_rounds;
        let lifetime = match change.duration_rounds {
            _ if !change.lasts => Lifetime::Ticking(change.ticks),
            Some(rounds) => Lifetime::Until(starts + rounds),
            None if source.keeper.is_some() => Lifetime::WhileOn { lapsed: false },
            None if matches!(change.attrib, Attrib::SetMode(_)) => Lifetime::Until(NEVER),
            None => Lifetime::Fleeting,
        };
        if source.caster != unit
            && change.aspect != Aspect::Resist
            && matches!(change.attrib, Attrib::Stat(_) | Attrib::Weapons(_) | Attrib::Initiative)
        {
            magnitude *= self.share_received(unit, change.attrib);
        }
        let started = starts == self.now();
        let is_watched = is_watched && change.requires.is_some();
        let mut effect =
            Effect { source, change, magnitude, starts, lifetime, started, allowed, is_watched };
        if self.merges(unit, &effect) {
            return;
        }
        if self.state[unit].effects.len() == MOST_EFFECTS {
            return self.overflow(unit, "effects on one unit");
        }
        let ticks = effect.take_ticks(self.now());
        let caster = &mut self.state[source.caster];
        caster.touched.insert(unit);
        caster.wake_by(effect.due());
        if !effect.is_over(self.now()) {
            self.state[unit].effects.push(effect);
        }
        if change.lasts {
            self.state.changed.insert(unit);
        }
        if lifetime == Lifetime::Fleeting {
            self.state.fleeting.insert(unit);
        }
        if effect.is_in_force() {
            self.tell_of(unit, &effect, "gets");
        }
        self.tick(unit, &effect, ticks);
    }

    /// Whether the same effect, already there, takes the new one in.
    #[inline]
    fn merges(&mut self, unit: UnitId, new: &Effect<'a>) -> bool {
        let is_same = |old: &Effect| std::ptr::eq(old.change, new.change);
        let is_own = |old: &Effect| {
            (old.source.caster, old.source.keeper) == (new.source.caster, new.source.keeper)
        };
        let effects = &mut self.state.bearers[unit.index()].effects;
        if matches!(new.lifetime, Lifetime::WhileOn { .. })
            && let Some(old) = effects.iter_mut().find(|old| is_same(old) && is_own(old))
        {
            if (old.magnitude, old.allowed) != (new.magnitude, new.allowed) {
                self.state.changed.insert(unit);
            }
            (old.lifetime, old.magnitude, old.allowed) = (new.lifetime, new.magnitude, new.allowed);
            return true;
        }
        let stack = if new.lifetime == Lifetime::Until(NEVER) {
            StackType::Ignore
        } else {
            new.change.stack
        };
        let found = (stack != StackType::Stack).then(|| effects.iter().position(is_same));
        let Some(place) = found.flatten() else { return false };
        match (stack, &mut effects[place].lifetime, new.lifetime) {
            (
                StackType::Replace,
                Lifetime::Until(_) | Lifetime::Ticking(_) | Lifetime::Fleeting,
                _,
            ) => {
                effects.remove(place);
                return false;
            }
            (StackType::Extend, Lifetime::Until(ends), _) => {
                *ends += new.change.duration_rounds.unwrap_or_default()
            }
            (StackType::Extend, Lifetime::Ticking(ticks), Lifetime::Ticking(more))
                if new.change.period.0 > 0.0 =>
            {
                ticks.count = ticks.count.saturating_add(more.count);
            }
            _ => {}
        }
        true
    }

    fn tick(&mut self, unit: UnitId, effect: &Effect<'a>, times: u32) {
        for _ in 0..times {
            let point = self.duel.unit(unit).position;
            self.happen(effect.source, effect.change, effect.magnitude, unit, point);
        }
    }

    /// Starts, ticks and ends the effects that this caster's clock governs.
    pub(super) fn age_effects(&mut self, caster: UnitId) {
        let now = self.now();
        let mut ticks = std::mem::take(&mut self.state.ticks);
        for unit in self.state[caster].touched {
            for place in 0..self.state[unit].effects.len() {
                let effect = &mut self.state[unit].effects[place];
                if effect.source.caster != caster {
                    continue;
                }
                let begins = !effect.started && effect.starts <= now;
                effect.started |= begins;
                let (times, effect) = (effect.take_ticks(now), *effect);
                if times > 0 {
                    ticks.push((unit, effect, times));
                } else if begins && effect.is_in_force() {
                    self.state.changed.insert(unit);
                    self.state.fleeting.insert(unit);
                    self.tell_of(unit, &effect, "gets");
                }
                if !effect.is_over(now) {
                    self.state[caster].wake_by(effect.due());
                }
            }
            self.remove_effects(unit, |effect| {
                effect.source.caster == caster && effect.is_over(now)
            });
        }
        self.update_units();
        for (unit, effect, times) in ticks.drain(..) {
            if self.duel.unit(unit).alive {
                self.tell(unit, |_| format!("feels {}", effect.source.plan.title));
            }
            self.tick(unit, &effect, times);
        }
        self.state.ticks = ticks;
    }

    /// Uses a power that is on again, and ends its effects on those that it no longer reaches.
    pub(super) fn pulse(&mut self, source: Source<'a>, aim: PowerAim) {
        let Source { caster, keeper, .. } = source;
        for unit in self.state[caster].touched {
            for effect in &mut self.state[unit].effects {
                if let Lifetime::WhileOn { lapsed } = &mut effect.lifetime {
                    *lapsed = (effect.source.caster, effect.source.keeper) == (caster, keeper);
                }
            }
        }
        self.cast(source, aim, Reach::Everything);
        let serial = keeper.expect("only a power that is on pulses");
        self.end_sustained_effects(caster, serial, |lapsed| lapsed);
    }

    pub(super) fn end_sustained_effects(
        &mut self,
        caster: UnitId,
        serial: u32,
        goes: impl Fn(bool) -> bool,
    ) {
        for unit in self.state[caster].touched {
            self.remove_effects(unit, |effect| {
                (effect.source.caster, effect.source.keeper) == (caster, Some(serial))
                    && matches!(effect.lifetime, Lifetime::WhileOn { lapsed } if goes(lapsed))
            });
        }
    }

    #[inline]
    pub(super) fn end_fleeting_effects(&mut self) {
        if self.state.fleeting.is_empty() {
            return;
        }
        for unit in std::mem::take(&mut self.state.fleeting) {
            self.remove_effects(unit, |effect| {
                effect.started && effect.lifetime == Lifetime::Fleeting
            });
        }
        self.update_units();
    }

    pub(super) fn clear_mode(&mut self, unit: UnitId, clearing: Attrib) {
        self.remove_effects(unit, |effect| {
            matches!((effect.change.attrib, clearing), (Attrib::SetMode(set), Attrib::ClearMode(it)) if set == it)
        });
    }

    fn remove_effects(&mut self, unit: UnitId, goes: impl Fn(&Effect) -> bool) {
        for place in
            (0..if self.duel.is_logged() { self.state[unit].effects.len() } else { 0 }).rev()
        {
            let effect = self.state[unit].effects[place];
            if goes(&effect) && effect.is_in_force() {
                self.tell_of(unit, &effect, "loses");
            }
        }
        let mut has_changed = false;
        self.state[unit].effects.retain(|effect| {
            let goes = goes(effect);
            has_changed |= goes & effect.change.lasts;
            !goes
        });
        if has_changed {
            self.state.changed.insert(unit);
        }
    }

    pub(super) fn check_conditions(&mut self, unit: UnitId) {
        let mut next = 0;
        while let Some(passed) =
            self.state[unit].effects[next..].iter().position(|it| it.is_watched)
        {
            let place = next + passed;
            next = place + 1;
            let Effect { source, change, allowed, .. } = self.state[unit].effects[place];
            if let Some(requires) = &change.requires
                && self.holds(requires, source.plan, source.caster, unit) != allowed
            {
                self.state[unit].effects[place].allowed = !allowed;
                self.state.changed.insert(unit);
                let effect = self.state[unit].effects[place];
                self.tell_of(unit, &effect, if allowed { "loses" } else { "gets" });
            }
        }
        self.update_units();
    }

    /// Brings the modes and stats of every unit whose effects have changed up to date.
    #[inline]
    pub(super) fn update_units(&mut self) {
        // A change of mode can turn powers off, which changes more effects.
        while !self.state.changed.is_empty() {
            self.update_next_unit();
        }
    }

    #[inline(never)]
    fn update_next_unit(&mut self) {
        let Some(unit) = self.state.changed.next() else { return };
        let (bearer, statuses) = (&mut self.state.bearers[unit.index()], &mut self.state.statuses);
        let mut modes = Flags::default();
        statuses.clear();
        for effect in bearer.effects.iter().filter(|effect| effect.is_in_force()) {
            if let Attrib::SetMode(mode) = effect.change.attrib {
                modes = modes.with(mode);
            }
            statuses.extend(effect.change.status(effect.magnitude));
        }
        bearer.has_conditions = bearer.effects.iter().any(|effect| effect.is_watched);
        bearer.note_moments();
        let has_new_modes = std::mem::replace(&mut bearer.modes, modes) != modes;
        if self.duel.unit(unit).alive {
            self.duel.hold_statuses(unit, statuses);
        }
        if has_new_modes {
            self.stop_all(unit, |held| held.plan.suits_modes(modes, held.plan.own_modes));
        }
    }

    fn magnitudes(
        &self,
        unit: UnitId,
        attrib: Attrib,
        aspect: Aspect,
    ) -> impl Iterator<Item = f64> {
        let fits = move |effect: &&Effect| {
            effect.change.attrib == attrib && effect.change.aspect == aspect && effect.is_in_force()
        };
        self.state[unit].effects.iter().filter(fits).map(|effect| effect.magnitude)
    }

    pub(super) fn total(&self, unit: UnitId, attrib: Attrib) -> f64 {
        self.magnitudes(unit, attrib, Aspect::Add).sum()
    }

    /// What its resistances let through.
    pub(super) fn share_received(&self, unit: UnitId, attrib: Attrib) -> f64 {
        self.magnitudes(unit, attrib, Aspect::Resist).fold(1.0, |share, cut| scaled(share, -cut))
    }

    /// The factor on one number of a unit's power.
    pub(super) fn strength(&self, unit: UnitId, plan: &PowerPlan, strength: Strength) -> f64 {
        let attrib = match strength {
            Strength::Damage => Attrib::Damage(Spread::Rolled),
            _ => Attrib::Strength(strength),
        };
        let factor = self.magnitudes(unit, attrib, Aspect::Multiply).fold(1.0, scaled);
        if factor == 1.0 || plan.heeds(strength) { factor } else { 1.0 }
    }

    #[inline]
    fn tell_of(&mut self, unit: UnitId, effect: &Effect, verb: &str) {
        if self.duel.is_logged() && self.duel.unit(unit).alive {
            let followers = effect.change.followers.iter();
            let followers = followers.filter_map(|it| Some((it, it.magnitude.constant()?)));
            for (change, magnitude) in
                [(&**effect.change, effect.magnitude)].into_iter().chain(followers)
            {
                self.tell(unit, |play| {
                    let powers = play.duel.matchup.powers.as_deref();
                    let what = change.describe(magnitude, powers.map_or(&[], |it| &it.modes));
                    format!("{verb} {what} from {}", effect.source.plan.title)
                });
            }
        }
    }
}

/// Stacked effects could otherwise reach infinity.
fn scaled(factor: f64, by: f64) -> f64 {
    (factor * (1.0 + by)).clamp(0.0, lancesim_rules::limits::AMOUNT)
}
