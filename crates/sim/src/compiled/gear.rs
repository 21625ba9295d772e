//! A unit's auras, switches, probes and blasts, ready to play.

use lancesim_rules::{Aura, Lasting, Switch, Unit};

use super::parts::numbered;
use super::unit_type::fit;
use super::{Duration, Portable, Status};
use crate::set::PartId;

pub(crate) struct Gear {
    pub(crate) auras: Vec<CompiledAura>,
    pub(crate) switches: Vec<CompiledSwitch>,
    pub(crate) probes: Vec<PartId>,
    pub(crate) blasts: Vec<PartId>,
}

pub(crate) struct CompiledAura {
    pub(crate) part: PartId,
    pub(crate) aura: Aura,
    pub(crate) status: Portable,
}

pub(crate) struct CompiledSwitch {
    pub(crate) part: PartId,
    pub(crate) switch: Switch,
    pub(crate) on: Vec<Status>,
    pub(crate) off: Status,
}

impl Gear {
    pub(super) fn new(unit: &Unit) -> Self {
        let parts = || numbered(unit).map(|(id, mounted)| (id, &*mounted.part));
        let auras = parts().flat_map(|(part, it)| it.auras.iter().map(move |aura| (part, aura)));
        let auras = auras.filter_map(|(part, aura)| {
            let (name, effects) = (aura.name.clone(), aura.effects.clone());
            let lasting = Lasting { name, effects, stacks: aura.stacks, ..Lasting::default() };
            Some(CompiledAura { part, aura: aura.clone(), status: Portable::lasting(&lasting)? })
        });
        let switches = parts().filter_map(|(part, it)| {
            let switch = it.switch.clone()?;
            let on = switch.on.iter().map(|lasting| {
                let timed = Status::lasting(lasting, |effect| fit(unit, effect));
                let held = || Status::new(Duration::Switched(part), timed.effects.clone());
                if switch.charges.is_some() { timed } else { held() }
            });
            let off = switch.off.iter().map(|effect| fit(unit, effect)).collect();
            let (on, off) = (on.collect(), Status::new(Duration::Switched(part), off));
            Some(CompiledSwitch { part, switch, on, off })
        });
        Self {
            auras: auras.collect(),
            switches: switches.collect(),
            probes: parts().filter(|it| it.1.probe.is_some()).map(|it| it.0).collect(),
            blasts: parts().filter(|it| it.1.blast.is_some()).map(|it| it.0).collect(),
        }
    }
}
