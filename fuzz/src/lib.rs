//! What the fuzz targets share.

use lancesim_input::node::{Content, Node};
use lancesim_input::{Result, Warnings};

/// Words the outcome as the program would, since showing a fault can go wrong too.
pub fn show<T>(outcome: Result<T>, warnings: &Warnings) -> Option<T> {
    for diagnostic in outcome.as_ref().err().into_iter().chain(warnings.iter().take(4)) {
        std::hint::black_box((diagnostic.to_string(), diagnostic.brief()));
    }
    outcome.ok()
}

/// Whether any text in it could be a path out of the current folder, which a run must not read.
pub fn leaves_folder(node: &Node) -> bool {
    match &node.content {
        Content::Text(text) | Content::Bare(text) => {
            text.contains(['/', '\\']) || text.contains("..")
        }
        Content::List(nodes) | Content::Table(nodes) => nodes.iter().any(leaves_folder),
        _ => false,
    }
}
