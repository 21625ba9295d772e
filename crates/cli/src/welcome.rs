//! What the program says when it is started with no arguments: where the game is, and what to type.

use std::io::IsTerminal;
use std::path::PathBuf;

use lancesim_input::data::is_installation;
use lancesim_report::command_line;

use crate::console::Console;
use crate::failure::Result;

const STEAM_APP: u32 = 637_090;
const GOG_FOLDERS: [&str; 3] = [
    "C:/GOG Games/BATTLETECH",
    "C:/Program Files (x86)/GOG Galaxy/Games/BATTLETECH",
    "/Applications/BATTLETECH.app",
];
const GOG_FOLDERS_AT_HOME: [&str; 2] = ["GOG Games/BATTLETECH/game", "GOG Games/BATTLETECH"];

fn on_steam() -> Option<PathBuf> {
    let (app, library) = steamlocate::SteamDir::locate().ok()?.find_app(STEAM_APP).ok()??;
    Some(library.resolve_app_dir(&app))
}

/// The folder of every game that GOG has installed.
#[cfg(windows)]
fn registered_with_gog() -> Option<Vec<PathBuf>> {
    let machine = winreg::RegKey::predef(winreg::enums::HKEY_LOCAL_MACHINE);
    let games = machine.open_subkey(r"SOFTWARE\WOW6432Node\GOG.com\Games").ok()?;
    let folder = |game: String| games.open_subkey(game).ok()?.get_value::<String, _>("path").ok();
    Some(games.enum_keys().flatten().filter_map(folder).map(PathBuf::from).collect())
}

#[cfg(not(windows))]
fn registered_with_gog() -> Option<Vec<PathBuf>> {
    None
}

fn installation() -> Option<PathBuf> {
    let at_home = std::env::home_dir()
        .into_iter()
        .flat_map(|home| GOG_FOLDERS_AT_HOME.map(|it| home.join(it)));
    let on_gog = registered_with_gog()
        .into_iter()
        .flatten()
        .chain(GOG_FOLDERS.map(PathBuf::from))
        .chain(at_home);
    on_steam().into_iter().chain(on_gog).find(|folder| is_installation(folder))
}

pub(crate) fn greet(console: &Console) -> Result {
    let (found, folder) = match installation() {
        Some(folder) => (format!("BattleTech is installed in {}.", folder.display()), folder.display().to_string()),
        None => (
            "No Steam or GOG installation of BattleTech was found, so put its folder in place of GAME.".to_owned(),
            "GAME".to_owned(),
        ),
    };
    let line = |command, words: &[&str]| {
        command_line(command, &Vec::from_iter(words.iter().map(|it| (*it).to_owned())))
    };
    console.print(format_args!(
        "lancesim {} is a balance simulator for BattleTech and its modpacks. Type its commands in a terminal.\n{found}\n\n\
         To rate every unit of your pack:\n  {}\nTo write a scenario, which you can then compare and tune:\n  {}\n\
         For every command:\n  lancesim --help\n",
        env!("CARGO_PKG_VERSION"),
        line("survey", &["--data", &folder, "--open"]),
        line("init", &["--from", &folder]),
    ))?;
    // After a double click, the window closes with the program.
    if cfg!(windows) && std::io::stdin().is_terminal() && std::io::stdout().is_terminal() {
        console.print("\nPress Enter to close.")?;
        _ = std::io::stdin().read_line(&mut String::new());
    }
    Ok(())
}
