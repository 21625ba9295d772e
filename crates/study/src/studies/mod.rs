//! The balance questions. Each study is a deterministic function of its inputs and the runner's
//! answers, so to resume one is to run it again.

mod contrast;
mod findings;
mod holm;

pub use findings::*;
