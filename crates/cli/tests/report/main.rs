//! Reports, charts and replays, as the program writes them.

mod chromium;
mod desk;
mod files;
mod pages;
mod replay;
mod words;
