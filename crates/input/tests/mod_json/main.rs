//! Reading, linting and exporting `mod.json` files.

mod corpus;
mod export;
mod lint;
mod reading;

use lancesim_input::mod_json::ModFile;
use lancesim_input::{Diagnostic, Source, Warnings};
use lancesim_rules::settings::{Key, Value};
use lancesim_rules::{Ruleset, Settings};

struct Loaded {
    file: ModFile,
    settings: Settings,
    warnings: Warnings,
}

impl Loaded {
    fn from(source: &Source, ruleset: Ruleset) -> Result<Self, Diagnostic> {
        let (mut settings, mut warnings) = (Settings::new(ruleset), Warnings::default());
        let file = ModFile::read(source, &mut warnings)?;
        file.apply(&mut settings, &mut warnings)?;
        Ok(Self { file, settings, warnings })
    }

    /// The one warning that mentions `subject`, with its help.
    fn warning(&self, subject: &str) -> String {
        let found: Vec<_> =
            self.warnings.iter().filter(|w| w.message().contains(subject)).collect();
        assert_eq!(found.len(), 1, "{subject} in {:?}", &*self.warnings);
        format!("{}\n{}", found[0].message(), found[0].help_lines().join("\n"))
    }

    fn set(&mut self, key: &str, value: Value) {
        Key::named(key).unwrap().set(&mut self.settings, &value).unwrap();
    }
}

fn load(text: &str, ruleset: Ruleset) -> Result<Loaded, Diagnostic> {
    Loaded::from(&Source::from_text("mod.json", text), ruleset)
}

fn cbtbe(settings: &str) -> String {
    format!(r#"{{"Name": "CBTBehaviorsEnhanced", "Settings": {{{settings}}}}}"#)
}

fn size_matters(settings: &str) -> String {
    format!(r#"{{"Name": "SizeMatters", "Settings": {{{settings}}}}}"#)
}

fn shipped(text: &str) -> Loaded {
    load(text, Ruleset::Shipped).unwrap()
}

fn table(rows: &[(i32, f64)]) -> Value {
    Value::Table(rows.iter().map(|(heat, value)| (heat.to_string(), *value)).collect())
}
