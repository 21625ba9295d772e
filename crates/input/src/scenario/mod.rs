//! Scenario files: loaded once, then resolved under any number of changes.

mod caveats;
mod effect_of_edits;
mod field;
mod file;
mod format;
mod lance;
mod lance_builder;
mod line_up;
mod pool;
mod population;
mod resolved;
pub(crate) mod schema;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lancesim_rules::{Matchup, Member, Ruleset, Unit, UnitKind};

pub use effect_of_edits::{EditedFile, Effect, PackChange};
pub use resolved::Resolved;
pub use schema::schema;

use self::file::File;
use self::lance_builder::LanceBuilder;
use self::line_up::LineUp;
use crate::loadout::check_size;
use crate::powers::Library;
use crate::rulebook::{Files, Request, Rules, default_ruleset};
use crate::{
    Changes, Diagnostic, Input, Override, Result, Source, Variant, Warnings, encounter, limits,
};

/// The matchup of a scenario's text, with no other changes.
pub fn matchup(toml: &str) -> Result<Matchup> {
    Ok(Scenario::from_text(toml, &Changes::default())?.baseline.matchup)
}

/// A checked scenario under the options of one command.
#[derive(Debug)]
pub struct Scenario {
    origin: Origin,
    baseline: Resolved,
}

/// All that the baseline and every variant are made from.
#[derive(Debug)]
struct Origin {
    file: File,
    options: Changes,
    default_ruleset: Ruleset,
    powers: Library,
    /// The scenario and its powers files.
    inputs: Vec<Input>,
    /// Those that hold for every variant.
    warnings: Warnings,
    files: Arc<Files>,
    encounter_files: encounter::Files,
    is_one_of_several: bool,
}

impl Scenario {
    /// The most duels that one variant can be asked for.
    pub const MOST_DUELS: u64 = limits::DUELS;
    /// The most variants, its own and a command's together.
    pub const MOST_VARIANTS: usize = limits::VARIANTS;

    /// Loads the scenarios of one command under its `options`.
    ///
    /// `later` are the variants that the command adds. They are only looked at to choose the
    /// default ruleset, which is the same for all scenarios and variants.
    pub fn load(paths: &[PathBuf], options: &Changes, later: &[Changes]) -> Result<Vec<Self>> {
        let sources = paths.iter().map(|path| Source::read_up_to(path, limits::SCENARIO_BYTES));
        Self::from_sources(&sources.collect::<Result<Vec<_>>>()?, options, later)
    }

    /// A scenario that is in no file. Its paths are taken from the current folder.
    pub fn from_text(toml: &str, options: &Changes) -> Result<Self> {
        Ok(Self::from_sources(&[Source::from_text("scenario.toml", toml)], options, &[])?.remove(0))
    }

    /// As [`Scenario::load`], for files that have been read.
    pub fn from_sources(
        sources: &[Source],
        options: &Changes,
        later: &[Changes],
    ) -> Result<Vec<Self>> {
        let parse = |source| File::parse(source, &options.data);
        let parsed = sources.iter().map(parse).collect::<Result<Vec<_>>>()?;
        let variants =
            parsed.iter().flat_map(|file| &file.variants).map(|variant| &variant.changes);
        let own = parsed.iter().map(|file| &file.rules).chain(variants);
        let default_ruleset = default_ruleset(own.chain([options]).chain(later));
        let files = Arc::new(Files::default());
        let scenario = |file: File| {
            let mut warnings = Warnings::default();
            warnings.extend(caveats::dropped_data(&file, options, default_ruleset));
            warnings.extend(caveats::moved_ruleset(&file, options, default_ruleset));
            let powers = Library::load(&file.powers, &mut warnings)?;
            let origin = Origin {
                inputs: [&file.source].into_iter().chain(powers.sources()).map(Input::of).collect(),
                options: options.clone(),
                files: Arc::clone(&files),
                encounter_files: encounter::Files::default(),
                is_one_of_several: sources.len() > 1,
                file,
                default_ruleset,
                powers,
                warnings,
            };
            Ok(Self { baseline: origin.resolve(&Changes::default(), None)?, origin })
        };
        parsed.into_iter().map(scenario).collect()
    }

    pub fn name(&self) -> &str {
        &self.origin.file.name
    }

    pub fn path(&self) -> &Path {
        self.origin.file.source.path()
    }

    /// Of each variant.
    pub fn duels(&self) -> u64 {
        self.origin.file.duels
    }

    pub fn seed(&self) -> u64 {
        self.origin.file.seed
    }

    /// They are checked as far as their keys' names; [`Scenario::resolve`] checks the rest.
    pub fn variants(&self) -> &[Variant] {
        &self.origin.file.variants
    }

    pub fn baseline(&self) -> &Resolved {
        &self.baseline
    }

    /// The baseline under more changes.
    pub fn resolve(&self, changes: &Changes) -> Result<Resolved> {
        self.origin.resolve(changes, Some(&self.baseline))
    }

    /// Lays more keys over the baseline, as if the command line had set them.
    pub fn set(&mut self, keys: Vec<Override>) -> Result<()> {
        self.origin.options.set.extend(keys);
        self.baseline = self.origin.resolve(&Changes::default(), None)?;
        Ok(())
    }

    /// The ids of the units that have one of these tags, names or patterns.
    pub fn tagged_or_named(&self, names: &[String]) -> Result<HashSet<String>> {
        pool::tagged_or_named(names, self.baseline.armoury())
    }

    /// The baseline under more keys, without the work of describing it. Suits the points of a sweep.
    pub fn matchup(&self, set: &[Override]) -> Result<Matchup> {
        self.matchup_under(set).map_err(|error| self.origin.blame(error))
    }

    fn matchup_under(&self, set: &[Override]) -> Result<Matchup> {
        let (changes, mut unheard) = (Changes::setting(set.iter().cloned()), Warnings::default());
        let Resolved { rules: baseline, line_up, .. } = &self.baseline;
        let rules = Rules::new(&self.origin.request(&changes), Some(baseline), &mut unheard)?;
        let mut line_up = line_up.clone();
        line_up.set(set)?;
        line_up.matchup(&rules, &baseline.armoury, &self.origin.encounter_files, &mut unheard)
    }

    /// These units, each with the first lance's pilot, doctrine and powers.
    pub(crate) fn crewed(&self, units: Vec<Arc<Unit>>) -> Result<Vec<Member>> {
        let Resolved { rules, line_up, .. } = &self.baseline;
        units.iter().try_for_each(|unit| check_size(unit))?;
        LanceBuilder { spec: &line_up.lances[0], rules, baseline: &rules.armoury }.members(units)
    }

    /// The units that a comma-separated list of names and patterns selects, or else every mech,
    /// each with the first lance's pilot, doctrine and powers.
    ///
    /// The warnings are those of a run with these units, in place of the baseline's.
    pub fn members(&self, patterns: Option<&str>) -> Result<(Vec<Member>, Warnings)> {
        let Resolved { matchup, rules, rule_warnings, line_up, .. } = &self.baseline;
        let units = match patterns {
            Some(patterns) => {
                let names: Vec<_> =
                    patterns.split(',').map(|name| name.trim().to_owned()).collect();
                pool::select(&names, &rules.armoury)?
            }
            None => rules
                .armoury
                .drawable()
                .into_iter()
                .filter(|unit| unit.kind == UnitKind::Mech)
                .collect(),
        };
        let members = self.crewed(units)?;
        let mut warnings = rule_warnings.clone();
        warnings.extend(line_up.lances[0].crew.unmodelled_pilots(rules.armoury.catalogue()));
        // An encounter keeps its lances, so their keys may still count.
        if matchup.encounter.is_none() {
            warnings.extend(
                self.origin.options.set.iter().filter_map(|set| line_up.lost_on_members(set)),
            );
        }
        caveats::warn(matchup, members.iter(), &rules.armoury, &mut warnings);
        Ok((members, warnings))
    }
}

impl Origin {
    fn request<'a>(&'a self, variant: &'a Changes) -> Request<'a> {
        Request {
            ruleset: self.default_ruleset,
            layers: [&self.file.rules, &self.options, variant],
            definitions: &self.file.definitions,
            powers: &self.powers,
            files: &self.files,
        }
    }

    fn resolve(&self, variant: &Changes, baseline: Option<&Resolved>) -> Result<Resolved> {
        self.layer(variant, baseline).map_err(|error| self.blame(error))
    }

    /// Says which of several scenarios an option does not suit.
    fn blame(&self, error: Diagnostic) -> Diagnostic {
        let path = self.file.source.path();
        if self.is_one_of_several && error.path() != Some(path) {
            return error.help(format!("this came up with {}", path.display()));
        }
        error
    }

    fn layer(&self, variant: &Changes, baseline: Option<&Resolved>) -> Result<Resolved> {
        let request = self.request(variant);
        let mut fresh = self.warnings.clone();
        let rules = Rules::new(&request, baseline.map(|baseline| &baseline.rules), &mut fresh)?;
        let shared = baseline.filter(|baseline| rules.builds_on(&baseline.rules));
        let mut rule_warnings =
            shared.map(|baseline| baseline.rule_warnings.clone()).unwrap_or_default();
        rule_warnings.extend(fresh);

        let (mut line_up, layers) = match baseline {
            Some(baseline) => (baseline.line_up.clone(), &[variant][..]),
            None => (LineUp::new(&self.file, self.options.round_robin)?, &request.layers[..]),
        };
        layers.iter().try_for_each(|layer| line_up.set(&layer.set))?;
        // A cache of its own, so that the inputs are those of this variant and of no other.
        let (encounter_files, mut warnings) = (encounter::Files::default(), rule_warnings.clone());
        let pooled = &baseline.map_or(&rules, |baseline| &baseline.rules).armoury;
        let matchup = line_up.matchup(&rules, pooled, &encounter_files, &mut warnings)?;
        let members = matchup.lances.iter().flat_map(|lance| &lance.members);
        caveats::warn(&matchup, members, &rules.armoury, &mut warnings);
        if let Some(baseline) = baseline {
            let findings = &rules.armoury.catalogue().findings;
            findings.for_variant(&variant.data, [&baseline.matchup, &matchup], &mut warnings);
        }

        let mut inputs = [&self.inputs[..], &rules.file_rules.inputs, &rules.quoted].concat();
        inputs.extend(encounter_files.sources().iter().map(Input::of));
        Ok(Resolved {
            overrides: request.overrides().map(|set| (set.key().to_owned(), set.value())).collect(),
            ruleset_is_default: request.layers.iter().all(|layer| layer.ruleset.is_none()),
            matchup,
            warnings,
            inputs,
            rules,
            rule_warnings,
            line_up,
        })
    }
}
