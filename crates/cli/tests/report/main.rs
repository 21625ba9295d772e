//! Reports, charts and replays, as the program writes them.

mod chromium;
mod desk;
mod files;
mod finding;
mod pages;
mod population;
mod replay;
mod review;
mod survey;
mod words;
