//! Reading and checking contract builds.

mod check;
mod corpus;
