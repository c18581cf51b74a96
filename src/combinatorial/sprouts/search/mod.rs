//! Depth-first proof-number search over couples, for any [`Rules`](rules::Rules).

mod analogy;
pub(crate) mod engine;
mod evaluator;
pub(crate) mod journal;
pub(crate) mod network;
pub(crate) mod options;
pub(crate) mod rules;
mod scan;
pub(crate) mod seat;
pub(crate) mod shared;
mod status;
pub(crate) mod table;
pub(crate) mod view;
mod worker;
