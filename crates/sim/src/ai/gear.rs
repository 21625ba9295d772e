//! When to switch gear on and off, and when to ping.

use lancesim_rules::{FireDoctrine, GearUse, Probe, Reach, Style, Switch, When, hit};

use super::effects::{PER_MODIFIER, Stakes};
use super::{Mind, Target};
use crate::duel::Salvo;

/// What a point of cooling is worth to a unit that would otherwise have to hold guns back.
const WORTH_OF_COOLING: f32 = 1.5;
/// The share of what gear gives that counts while no foe is within reach.
const OUT_OF_THE_FIGHT: f32 = 0.2;
/// What a ping must be worth, as the unit could brace instead.
const LEAST_PING: f32 = 8.0;

impl Mind<'_> {
    pub(super) fn choose_switches(&self) -> Vec<(usize, bool)> {
        let manual = self.unit.switches().filter(|it| it.1.manual);
        let wishes = manual.filter_map(|(place, switch)| {
            let wanted = match self.own.manner.style {
                Style::Veteran => {
                    self.gain_of_switch(place, switch) > self.cost_of_switch(place, switch)
                }
                Style::Game if switch.game_uses.is_empty() => return None,
                Style::Game => self.game_wants(place, switch),
            };
            let is_on = self.unit.gear.switches[place].is_on;
            (if wanted { self.unit.can_switch_on(place) } else { is_on }).then_some((place, wanted))
        });
        wishes.collect()
    }

    /// Whether it can fire at a foe after a walk, and whether a foe can fire at it.
    fn contact(&self) -> [bool; 2] {
        let foes = self.duel.teams[self.unit.team].foes.map(|id| self.target(id));
        foes.fold([false; 2], |[gives, takes], foe| {
            let theirs = self.known[foe.id.index()].summary.threat_at(foe.range);
            [gives || self.own.summary.threat_at(foe.range) > 0.0, takes || theirs > 0.0]
        })
    }

    fn gain_of_switch(&self, place: usize, switch: &Switch) -> f32 {
        let (unit, summary) = (self.unit, &self.own.summary);
        let (team, gear) = (&self.duel.teams[unit.team], &unit.unit_type.gear);
        let [gives, takes] = self.contact().map(|is| if is { 1.0 } else { OUT_OF_THE_FIGHT });
        let kept = unit.heat.0 + summary.volley_heat * i32::from(gives == 1.0)
            - summary.cooling[unit.ground.kind as usize];
        let is_hot = kept > self.heat_limit().min(self.plan.odds.risky_heat.0) / 2
            && (unit.heat.0 > 0 || switch.charges.is_none());
        let stakes = Stakes {
            id: self.id,
            dealt: gives * self.fire_of([self.id].into_iter()),
            taken: takes * self.fire_of(team.foes) / team.fighters.max(1) as f32,
            heat: WORTH_OF_COOLING * f32::from(is_hot),
        };
        // A charge is kept for the fight.
        if switch.charges.is_some() && gives.max(takes) < 1.0 && !is_hot {
            return 0.0;
        }
        let own = &gear.switches[place];
        let of_auras = gear.auras.iter().filter(|it| it.part == own.part).map(|it| {
            let sign = match it.aura.when {
                When::Always => 0.0,
                when if (when == When::On) == (it.aura.reaches == Reach::Foes) => -1.0,
                _ => 1.0,
            };
            sign * self.gain(&stakes, &it.status.status.effects)
        });
        own.on.iter().map(|it| self.gain(&stakes, &it.effects)).chain(of_auras).sum::<f32>()
            - self.gain(&stakes, &own.off.effects)
            + self.is_kept_on(place, switch)
    }

    /// Gear whose worth it cannot tell stays as it starts.
    fn is_kept_on(&self, place: usize, switch: &Switch) -> f32 {
        0.01 * f32::from(switch.starts_on && self.unit.gear.switches[place].is_on)
    }

    fn cost_of_switch(&self, place: usize, switch: &Switch) -> f32 {
        let state = self.unit.gear.switches[place];
        let rolls = u8::from(!state.is_on)
            + u8::from(switch.charges.is_none() && state.rounds_on >= switch.safe_rounds);
        let harm = self.unit.chance_of_failure(place).0 * switch.harmful_failures.0;
        harm as f32 * f32::from(rolls) * f32::from(switch.can_do_harm()) * self.weights.gear_failure
    }

    /// As the AI of CustomActivatableEquipment does.
    fn game_wants(&self, place: usize, switch: &Switch) -> bool {
        let (unit, settings) = (self.unit, &self.plan.odds.settings);
        let (of_mod, team) = (&settings.activatable, &self.duel.teams[unit.team]);
        let heat = f64::from(unit.heat.0) / hit::overheated_above(settings).max(1.0);
        let is_exposed =
            unit.armor[0].iter().zip(unit.structure.0).any(|it| *it.0 <= 0.0 && it.1 > 0.0);
        let [gives, takes] = self.contact();
        let is_wanted = switch.game_uses.iter().any(|purpose| match purpose {
            GearUse::Cool => heat > of_mod.cooling_wanted,
            GearUse::Speed => {
                is_exposed
                    || !{ team.foes }
                        .any(|it| self.duel.is_spotted_by(team.units, self.duel.unit(it)))
            }
            GearUse::Offence => gives,
            GearUse::Defence => takes,
        });
        let most = if is_exposed || heat > 1.0 { of_mod.utmost_risk } else { of_mod.usual_risk };
        is_wanted && (!switch.can_do_harm() || unit.chance_of_failure(place).0 < most)
    }

    /// The game's AI pings only when it has nothing to fire.
    #[cold]
    pub(super) fn prefers_ping(&self, probe: &Probe, target: &Target, salvo: &Salvo) -> bool {
        let (unit, foes) = (self.unit, self.duel.foes_pinged(self.id, probe));
        let unfired = unit.heat.0 - self.own.summary.cooling[unit.ground.kind as usize];
        let kept = unfired + probe.heat.0 * i32::from(unit.is_mech());
        let is_barred = self.tactics.doctrine.fire == FireDoctrine::None
            || !salvo.is_empty()
                && (self.own.manner.style == Style::Game
                    || self.tactics.doctrine.fire == FireDoctrine::All);
        if foes.is_empty() || kept > self.heat_limit().max(unfired) || is_barred {
            return false;
        }
        let evasion = |pips: i32| self.plan.evasion[pips as usize];
        let stripped = foes.map(|id| {
            let pips = self.duel.unit(id).pips;
            evasion(pips) - evasion(pips - self.duel.pips_pinged(id))
        });
        // About half its allies have yet to act before that foe moves again.
        let of_evasion = stripped.max().unwrap_or(0) as f32 * 0.5 * self.fire_of(self.allies());
        let cost_of = |heat: i32| self.cost_of_heat(heat as f32) * self.heat_weight();
        let of_ping = PER_MODIFIER * (of_evasion + self.fire_of(foes)) - cost_of(kept);
        let odds = self.ranged_odds(target, unit.gait, self.duel.line_of_fire(unit, target.unit));
        let heat: i32 = salvo.iter().map(|&id| unit.profile.option(id).heat).sum();
        let of_salvo: f32 = salvo.iter().map(|&id| self.worth_of_option(target, &odds, id)).sum();
        of_ping > of_salvo.max(LEAST_PING) - cost_of(unfired + heat)
    }
}
