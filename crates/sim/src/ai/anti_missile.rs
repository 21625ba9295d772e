//! The mode in which a unit leaves each of its anti-missile systems.

use lancesim_rules::{Style, firing};

use super::Mind;
use super::effects::USUAL_CHANCE;
use super::worth::uptime;
use crate::compiled::{FiringOption, OptionId};
use crate::set::GunId;

/// What a point of its heat costs a unit whose guns make more than it sinks.
const PRICE_OF_HEAT: f32 = 0.8;

impl Mind<'_> {
    /// With what it is worth in a round. The game's AI leaves it in its starting mode.
    pub(super) fn choose_anti_missile(&self, gun: GunId) -> Option<(OptionId, f32)> {
        let (unit, of) = (self.unit, self.unit.unit_type);
        let mut modes = unit.profile.usable_options(&unit.parts).filter(|&(id, option)| {
            option.gun == gun && of.special(id).is_ams() && !self.own.manner.barred.contains(&id)
        });
        if self.own.manner.style == Style::Game {
            return modes
                .next()
                .filter(|it| of.load(it.0).is_base || !self.tactics.barred.is_empty())
                .map(|it| (it.0, 0.0));
        }
        let worths = modes.map(|(id, option)| (id, self.worth_of_anti_missile(id, option)));
        worths.min_by(|a, b| b.1.total_cmp(&a.1))
    }

    fn worth_of_anti_missile(&self, id: OptionId, option: &FiringOption) -> f32 {
        let (team, special) = (&self.duel.teams[self.unit.team], self.unit.unit_type.special(id));
        // Foes fire at one unit of several, of which it covers itself and perhaps a neighbour.
        let share = 1.0 / (team.fighters.max(1) as f32).sqrt();
        let [damage, _] = firing::ams_damage_and_missile_health(special);
        let (mut worth, mut fired, mut shots) = (0.0, 0.0, option.shots as f32);
        for foe in team.foes {
            let missiles = self.known[foe.index()].summary.missiles;
            let kills_per_shot = special.ams_chance as f32
                * (damage as f32 * missiles.count / missiles.health.max(0.01)).min(1.0);
            let used = shots.min(missiles.count / kills_per_shot.max(0.01));
            worth += share * used * kills_per_shot * USUAL_CHANCE * missiles.damage
                / missiles.count.max(1.0);
            fired += share * used;
            shots -= share * used * f32::from(special.ams_every_attack != Some(true));
        }
        let heat = option.heat as f32 * fired / (option.shots.max(1) as f32);
        let lasting = (self.unit.parts.rounds_in(option.bins & self.unit.parts.loaded_bins) as f32
            / (4.0 * fired + 0.01))
            .min(1.0);
        (worth - heat * PRICE_OF_HEAT * f32::from(self.own.summary.runs_hot))
            * uptime(&self.unit.profile, special, option, self.weights.rest).min(lasting)
    }
}
