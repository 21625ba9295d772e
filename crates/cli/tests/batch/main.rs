//! Runs, their folders, checkpoints and shards, through the program as a user meets it.

mod desk;
mod folders;
mod overwrite;
mod resume;
mod run;
mod shards;
mod stored;
