//! Hashes of values, by their `Debug` text, which is derived and so cannot leave a field out.

use std::any::Any;
use std::collections::HashMap;
use std::fmt::{Debug, Write};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use lancesim_rules::{Pilot, Unit};

#[derive(Default)]
pub(super) struct Digest(DefaultHasher);

/// By address. The weak pointer keeps another value from taking that address.
type Remembered = HashMap<usize, (Weak<dyn Any + Send + Sync>, u64)>;

impl Digest {
    pub(super) fn add(&mut self, value: impl Debug) -> &mut Self {
        write!(self, "{value:?};").expect("hashing cannot fail");
        self
    }

    /// Far quicker, for a value that can hash itself.
    pub(super) fn add_hash(&mut self, value: impl Hash) -> &mut Self {
        value.hash(&mut self.0);
        self
    }

    pub(super) fn finish(&self) -> u64 {
        self.0.finish()
    }

    pub(super) fn add_unit(&mut self, unit: &Arc<Unit>) -> &mut Self {
        self.add_remembered(unit, |digest| {
            digest.add(Unit { parts: Vec::new(), ..Unit::clone(unit) });
            for mounted in &unit.parts {
                digest.add_hash(mounted.location as usize).add_shared(&mounted.part);
            }
        })
    }

    pub(super) fn add_pilot(&mut self, pilot: &Pilot) -> &mut Self {
        let Pilot {
            gunnery,
            piloting,
            guts,
            tactics,
            guts_ability_bonus,
            piloting_ability_bonus,
            file,
        } = pilot;
        file.iter().for_each(|file| _ = self.add_shared(file));
        self.add_hash((
            gunnery,
            piloting,
            guts,
            tactics,
            guts_ability_bonus,
            piloting_ability_bonus,
        ))
    }

    /// For a large value that many variants share.
    pub(super) fn add_shared(&mut self, shared: &Arc<impl Debug + Any + Send + Sync>) -> &mut Self {
        self.add_remembered(shared, |digest| _ = digest.add(shared))
    }

    fn add_remembered<T: Any + Send + Sync>(
        &mut self,
        shared: &Arc<T>,
        add: impl FnOnce(&mut Self),
    ) -> &mut Self {
        static KNOWN: LazyLock<Mutex<Remembered>> = LazyLock::new(Mutex::default);
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let address = Arc::as_ptr(shared).addr();
        let found = known().get(&address).map(|entry| entry.1);
        self.add_hash(found.unwrap_or_else(|| {
            let mut digest = Self::default();
            add(&mut digest);
            let mut known = known();
            if known.len() == known.capacity() {
                known.retain(|_, entry| entry.0.strong_count() > 0);
                let room = known.len();
                known.reserve(room);
            }
            known.insert(address, (Arc::<T>::downgrade(shared), digest.finish()));
            digest.finish()
        }))
    }
}

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.write(text.as_bytes());
        Ok(())
    }
}
