//! How one member of a lance is played: its doctrine, worked out against the plan for each of its styles.

use std::sync::OnceLock;

use lancesim_rules::check::{self, Skill};
use lancesim_rules::heat::{self, AmmoRisk};
use lancesim_rules::{
    Behaviour, Chance, Doctrine, FireDoctrine, Heat, Matchup, Member, MoveDoctrine, Named, Style,
    outfit,
};

use super::Plan;
use super::blows::{self, BlowEstimate};
use super::heat_price::{HeatPrice, HeatRisk};
use super::held_options;
use super::summary::{Limbs, UnitSummary, limbs};
use super::weights::AiWeights;
use crate::compiled::{OptionId, UnitOdds, UnitType};

pub(super) struct Tactics {
    pub(super) doctrine: Doctrine,
    pub(super) behaviour: Behaviour,
    /// By the plan's rules.
    pub(super) odds: UnitOdds,
    /// The options that its doctrine rules out.
    pub(super) barred: Vec<OptionId>,
    /// Some gun has a choice of options, or one that can harm a friend or itself.
    pub(super) weighs_options: bool,
    /// One for each style that it can play.
    pub(super) manners: Vec<Manner>,
    /// Of the undamaged unit.
    pub(super) summary: UnitSummary<'static>,
    /// The melee attacks of the undamaged unit.
    pub(super) blows: Vec<BlowEstimate>,
    /// Those that strike while it is undamaged.
    pub(super) limbs: Limbs,
    /// Of its hardest blow on foot, whether or not its doctrine allows that.
    pub(super) melee_damage: f32,
    /// Its armour and structure, undamaged.
    pub(super) points: f32,
    /// What it expects to add to its heat checks.
    guts_bonus: f64,
}

/// The part of a unit's tactics that differs between styles.
pub(super) struct Manner {
    pub(super) style: Style,
    pub(super) weights: AiWeights,
    /// The options that it never considers.
    pub(super) barred: Vec<OptionId>,
    /// By [`AmmoRisk`].
    pub(super) heat_limits: [Heat; AmmoRisk::ALL.len()],
    /// They wait until the unit is fielded, as they take longer to work out than all else here.
    heat_prices: OnceLock<Box<[HeatPrice; 2]>>,
}

impl Tactics {
    /// It keeps to the heat limits of the member `limited`. `weights` replace its styles' own.
    pub(super) fn new(
        plan: &Plan,
        matchup: &Matchup,
        [member, limited]: [&Member; 2],
        of: &UnitType,
        weights: Option<&AiWeights>,
    ) -> Self {
        let (settings, doctrine) = (&plan.odds.settings, &member.doctrine);
        let state = (of, &of.profile, &of.parts.undamaged);
        let plating = [of.plating.armor, of.plating.rear_armor, of.plating.structure];
        let stats = outfit::stats(settings, &limited.unit, &limited.pilot);
        let guts = check::guts_bonus(settings, Skill::guts(settings, &limited.pilot, &stats));
        let mut tactics = Self {
            doctrine: doctrine.clone(),
            behaviour: member.behaviour,
            odds: UnitOdds::new(settings, &member.unit),
            barred: held_options::by_doctrine(doctrine, of),
            weighs_options: of.parts.loads.windows(2).any(|pair| pair[0].gun == pair[1].gun)
                || of.profile.options.iter().any(|it| !it.is_simple || it.hit.minds_armor),
            manners: Vec::new(),
            summary: UnitSummary::default(),
            blows: BlowEstimate::all(plan, &matchup.settings, doctrine, state).collect(),
            limbs: limbs(&matchup.settings, state),
            melee_damage: blows::hardest_on_foot(settings, of),
            points: plating.iter().flat_map(|points| points.0).sum(),
            guts_bonus: guts,
        };
        tactics.summary =
            UnitSummary::new(plan, (matchup, &matchup.field), &tactics, state, Vec::new());

        let plays = |style: &Style| doctrine.style.fixed().is_none_or(|own| own == *style);
        for style in Style::ALL.iter().copied().filter(plays) {
            let of_data = limited.behaviour.acceptable_heat.filter(|_| style == Style::Game);
            let acceptable = of_data.map_or(limited.doctrine.acceptable_heat, Chance);
            let heat_limit = |ammo| match (doctrine.fire, limited.doctrine.heat_limit) {
                (FireDoctrine::All, _) => Heat(i32::MAX / 2),
                (_, Some(limit)) => limit,
                (_, None) => heat::ai_limit(settings, guts, acceptable, ammo),
            };
            let weights = weights
                .copied()
                .unwrap_or_else(|| AiWeights::of(style, doctrine, &member.behaviour));
            let mut barred = tactics.barred.clone();
            if style == Style::Game && barred.is_empty() {
                barred = held_options::by_clever_girl(&member.behaviour, of);
            }
            tactics.manners.push(Manner {
                style,
                barred,
                weights,
                heat_limits: std::array::from_fn(|ammo| heat_limit(AmmoRisk::ALL[ammo])),
                heat_prices: OnceLock::new(),
            });
        }
        tactics
    }

    /// Its only one, or that of the style which the duel has drawn.
    pub(super) fn manner(&self, drawn: Style) -> &Manner {
        self.manners.iter().find(|manner| manner.style == drawn).unwrap_or(&self.manners[0])
    }

    /// For one of its manners: without ammunition, and with it.
    pub(super) fn heat_prices<'m>(&self, plan: &Plan, manner: &'m Manner) -> &'m [HeatPrice; 2] {
        manner.heat_prices.get_or_init(|| {
            let risks = HeatRisk::all(plan, self.guts_bonus);
            let price = |ammo| HeatPrice::new(&risks, &manner.weights, &self.summary, ammo);
            Box::new([false, true].map(price))
        })
    }

    #[inline]
    pub(super) fn holds(&self) -> bool {
        self.doctrine.movement == MoveDoctrine::Hold
    }
}
