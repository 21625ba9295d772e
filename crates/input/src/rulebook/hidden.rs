//! Warnings for a change that is asked for and then covered up.
//!
//! Keys apply after all files, and a `mod.json` named outright wins over one in a data folder. So
//! what a scenario sets can hide the files of the command line, and both can hide a variant's.

use super::file_rules::FileRules;
use super::{Request, Rules};
use crate::keys::Target;
use crate::keys::settings::KeyedSettings;
use crate::{Changes, Diagnostic, Override, Result, Warnings};

/// Of the variant's changes or, where `rules` are a baseline's, of the command line's files.
pub(super) fn warn(
    request: &Request,
    rules: &Rules,
    baseline: Option<&Rules>,
    warnings: &mut Warnings,
) -> Result<()> {
    let ([scenario, options, _], none) = (request.layers, Changes::default());
    let after = &rules.file_rules;
    let Some(baseline) = baseline else {
        let gives_files = !options.mods.is_empty() || !options.data.is_empty();
        if gives_files && !(scenario.set.is_empty() && scenario.mods.is_empty()) {
            let alone = Request { layers: [scenario, &none, &none], ..*request };
            let before = FileRules::load(&alone, after.settings.ruleset)?;
            warnings.extend(hidden_settings(request, 1, &before, after));
            warnings.extend(hidden_mod_files(request, 1, &before, after));
        }
        return Ok(());
    };
    if !rules.builds_on(baseline) {
        warnings.extend(hidden_settings(request, 2, &baseline.file_rules, after));
        warnings.extend(hidden_mod_files(request, 2, &baseline.file_rules, after));
    }
    warnings.extend(baseline.armoury.edits_that_hide(&rules.armoury, &after.settings));
    Ok(())
}

/// The keys of the layers under `layer` that hold a setting which its files or its ruleset change.
fn hidden_settings(
    request: &Request,
    layer: usize,
    before: &FileRules,
    after: &FileRules,
) -> Vec<Diagnostic> {
    let changer = if layer == 1 { "the command line's files change" } else { "a variant changes" };
    let [before, after] = [before, after].map(|it| KeyedSettings::new(it.settings.clone()));
    let hides = |set: &Override| {
        let Target::Setting(setting) = &set.target else { return None };
        let (from, to) = (before.read(setting), after.read(setting));
        let is_same = |own: &Override| own.key().eq_ignore_ascii_case(set.key());
        let is_set_again = request.layers[layer].set.iter().any(is_same);
        let is_news = layer == 2 || to.value.to_string() != set.value();
        (from.value != to.value && is_news && !is_set_again).then(|| {
            let message = format!(
                "`{}` stays {}, though {changer} it from {} to {}",
                to.name,
                set.value(),
                from.value,
                to.value
            );
            let help =
                "a key that is set wins over every file; remove it to let the change through";
            set.node.name_place().warning(message).help(help)
        })
    };
    request.layers[..layer].iter().flat_map(|layer| &layer.set).filter_map(hides).collect()
}

/// Each `mod.json` that the data folders of `layer` bring, and that one of an earlier layer replaces.
fn hidden_mod_files(
    request: &Request,
    layer: usize,
    before: &FileRules,
    after: &FileRules,
) -> Vec<Diagnostic> {
    let own = request.layers[layer].mods.iter().flat_map(|path| request.files.mod_file(path));
    let own: Vec<_> = own.map(|one| one.file.owner()).collect();
    let mut warnings = Vec::new();
    for winner in after.mod_files.iter().filter(|winner| !own.contains(&winner.owner())) {
        let [old, new] = [before, after].map(|it| it.mod_file_in_data(winner.owner()));
        let known = [old, Some(winner.source())].map(|file| file.map(|file| file.digest()));
        if let Some(new) = new.filter(|new| !known.contains(&Some(new.digest()))) {
            let message = format!("this mod.json of {} is not played", winner.name());
            let help = format!(
                "{} is named outright, so it wins over any in a data folder",
                winner.source().path().display()
            );
            warnings.push(Diagnostic::warning(message).in_file(new.path()).help(help));
        }
    }
    warnings
}
