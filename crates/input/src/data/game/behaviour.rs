//! `BehaviorVariableScope` files, and which of them speak for a unit.

use std::collections::HashMap;

use lancesim_rules::{Behaviour, Unit};

use crate::bounds::AMOUNT;
use crate::data::Kind;
use crate::data::findings::Findings;
use crate::data::index::Index;
use crate::data::library::Library;
use crate::data::mods::modtek::Mod;
use crate::data::mods::{clever_girl, role_player};
use crate::tree::Node;
use crate::{Result, Warnings};

type Setter = fn(&mut Behaviour, f64);

const VARIABLES: [(&str, Setter); 6] = [
    ("Float_AcceptableHeatLevel", |it, value| it.acceptable_heat = Some(value)),
    ("Float_HeatToDamageRatio", |it, value| it.heat_worth = value),
    ("Float_UnsteadinessToVirtualDamageConversionRatio", |it, value| it.instability_worth = value),
    ("Float_MeleeDamageRatioCap", |it, value| it.melee_ratio = value),
    ("Float_OwnMaxLegDamageForDFAAttack", |it, value| it.most_leg_damage_for_dfa = value),
    ("Float_ExistingTargetDamageForDFAAttack", |it, value| it.least_target_damage_for_dfa = value),
];

/// The variables of one file that are played.
#[derive(Clone, Debug, Default)]
pub(in crate::data) struct Scope(Vec<(Setter, f64)>);

impl Scope {
    /// A faulty variable is left out with a warning.
    pub(in crate::data) fn read(root: &Node, warnings: &mut Warnings) -> Result<Self> {
        root.table()?;
        let rows = root.get("behaviorVariables").filter(|it| !it.is_null()).map(Node::list);
        let mut scope = Self::default();
        for row in rows.unwrap_or_default().iter() {
            let Some(key) = row.get("k").and_then(|key| Some(key.renamed(key.as_str()?))) else {
                continue;
            };
            let Some(&(_, set)) = VARIABLES.iter().find(|it| key.is_named(it.0)) else {
                warnings.extend(key.misspelt(VARIABLES.iter().map(|it| it.0)));
                continue;
            };
            let value = row.require("v").and_then(|it| it.require("floatVal")?.number(AMOUNT));
            let value = warnings.recover(value, "until then, this variable is left out");
            scope.0.extend(value.map(|value| (set, value)));
        }
        Ok(scope)
    }

    fn lay_over(&self, behaviour: &mut Behaviour) {
        self.0.iter().for_each(|&(set, value)| set(behaviour, value));
    }
}

/// How the data has the game's AI play. Tags are in lower case.
#[derive(Debug, Default)]
pub(crate) struct Behaviours {
    /// CleverGirl's settings and the global scope.
    common: Behaviour,
    /// By `unit_role_*` tag, which stands in for the role that the game would give.
    roles: HashMap<String, Scope>,
    tagged: role_player::Tagged,
}

impl Behaviours {
    pub(in crate::data) fn read(library: &Library, mods: &[Mod], findings: &mut Findings) -> Self {
        let scopes = Index::read(library, &[Kind::Behaviour], findings, |root, _, from| {
            Scope::read(root, &mut from.warnings)
        });
        let (mut common, mut roles) = (clever_girl::behaviour(mods, findings), HashMap::new());
        for (stack, ..) in &scopes.entries {
            let id = stack.id.to_ascii_lowercase();
            if id == "global" {
                played(&scopes, &id, findings).unwrap_or_default().lay_over(&mut common);
            } else if id.starts_with("role_") && !id.ends_with("_def") {
                roles.extend(played(&scopes, &id, findings).map(|it| (format!("unit_{id}"), it)));
            }
        }
        let tagged = role_player::Tagged::read(mods, findings, |id, it| played(&scopes, id, it));
        Self { common, roles, tagged }
    }

    /// RolePlayer's tags come first, in the unit's order, then its role, then what all units share.
    pub(crate) fn of(&self, unit: &Unit) -> Behaviour {
        let tags = Vec::from_iter(unit.tags.iter().map(|tag| tag.to_ascii_lowercase()));
        let role = tags.iter().find_map(|tag| self.roles.get(tag));
        let mut behaviour = self.common;
        for scope in role.into_iter().chain(self.tagged.scopes(&tags).into_iter().rev()) {
            scope.lay_over(&mut behaviour);
        }
        behaviour
    }
}

/// A scope that any unit may need, if the data has it. One that is broken is empty.
fn played(scopes: &Index<Scope>, id: &str, findings: &mut Findings) -> Option<Scope> {
    let scope = scopes.get(id)?;
    findings.bear_on_all(id, scope.is_err().then_some("until then, this file is left out"));
    Some(scope.clone().unwrap_or_default())
}
