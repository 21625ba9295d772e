//! What a study has read by the time that its plan is made.

use lancesim_input::{Input, Resolved, Scenario, Warnings};

/// The files that a command read, and what they gave cause to warn about.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub warnings: Warnings,
    pub files: Vec<Input>,
}

impl Sources {
    pub fn of_baselines(scenarios: &[Scenario]) -> Self {
        let mut sources = Self::default();
        scenarios.iter().for_each(|scenario| sources.add(scenario.baseline()));
        sources
    }

    pub(super) fn add(&mut self, resolved: &Resolved) {
        self.files.extend(resolved.inputs.iter().cloned());
        self.warnings.extend(resolved.warnings.iter().cloned());
    }

    /// Keeps the warnings whose words are new. One about a key comes again with each of its values.
    pub(super) fn add_new(&mut self, warnings: Warnings) {
        for warning in warnings {
            if self.warnings.iter().all(|other| other.message() != warning.message()) {
                self.warnings.push(warning);
            }
        }
    }
}
