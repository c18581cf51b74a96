//! Quick moves, for the work that makes many: a land is seen as its dual graph.
//!
//! The nodes of that graph are the regions, and its edges are the shared spots. Regions come in few
//! shapes. So what the [rules](super::position) do to a shape is worked out once and looked up from
//! then on, and a move changes only the nodes that it touches.
//!
//! The strings written here are ordinary lands, though not in the spelling that users see. The check
//! of a proof uses none of this.

pub(crate) mod graph;
mod history;
pub(crate) mod moves;
mod oversize;
mod plays;
pub(crate) mod shapes;
mod spelling;
mod symmetry;
