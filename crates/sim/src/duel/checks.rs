//! The single rolls of a duel, each with its event.

use lancesim_rules::Chance;
use lancesim_rules::check::Check;

use super::Duel;
use crate::dice::Purpose;
use crate::{Event, Luck, Test, UnitId};

impl Duel<'_> {
    /// A check that cannot fail is not rolled.
    #[inline]
    pub(super) fn passes(
        &mut self,
        id: UnitId,
        check: Check,
        purpose: Purpose,
        test: Test,
    ) -> bool {
        let failure = check.failure();
        if failure.0 <= 0.0 {
            return true;
        }
        let die = self.dice.roll(purpose);
        let passed = !die.is_under(failure);
        self.tell(move |_| Event::Checked { unit: id, test, check, roll: die.into(), passed });
        passed
    }

    /// What has no chance is not rolled.
    pub(super) fn happens(&mut self, id: UnitId, luck: Luck, chance: Chance) -> bool {
        if chance.0 <= 0.0 {
            return false;
        }
        let die = self.dice.roll(match luck {
            Luck::ResistInjury => Purpose::Resistance,
            Luck::Standing | Luck::OwnFire => Purpose::Footing,
            Luck::Breach(_) => Purpose::Breach,
            Luck::Ejection => Purpose::Panic,
            Luck::Jam(_) | Luck::Unjam(_) => Purpose::Jam,
            Luck::GearFailure(_) | Luck::Blast(_) => Purpose::Gear,
        });
        self.tell(move |_| Event::Chanced { unit: id, luck, chance, roll: die.into() });
        die.is_under(chance)
    }
}
