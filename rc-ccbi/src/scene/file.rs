//! A file that has been read, with the files that it includes.

use crate::{Document, Node, Text};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// The class whose node is replaced by the root of the file that it names.
pub(super) const PLACEHOLDER: &str = "CCBFile";

/// A document whose sub-files are all there and within the limits.
#[derive(Debug)]
pub(super) struct File {
    pub(super) path: Text,
    pub(super) document: Document,
    /// By the reference as it is stored.
    pub(super) sub_files: HashMap<Text, Arc<File>>,
    /// With its sub-files in place.
    pub(super) size: Size,
    /// Its levels of nodes, with its sub-files in place.
    pub(super) levels: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub(super) bytes: usize,
    pub(super) text: usize,
    pub(super) nodes: usize,
}

impl File {
    /// The sub-files that `node` includes, each with the property that names it.
    pub(super) fn included_by<'a>(
        &'a self,
        node: &'a Node,
    ) -> impl Iterator<Item = (&'a Text, &'a Self)> {
        node.sub_files()
            .filter_map(|(property, reference)| Some((property, &**self.sub_files.get(reference)?)))
    }

    /// The sub-file whose root takes the place of `node`. In version 2 there is none: the
    /// placeholder stays, as the parent of the sub-file's root.
    pub(super) fn replacement<'a>(&'a self, node: &'a Node) -> Option<&'a Self> {
        let is_replaced = &*node.class == PLACEHOLDER && self.document.version > 2;
        self.included_by(node).next().filter(|_| is_replaced).map(|(_, file)| file)
    }

    /// How many properties `node` has once it is loaded, or how many are animated if that is more.
    ///
    /// A placeholder passes its custom properties and its tracks on to the root that replaces it,
    /// which may be a placeholder too.
    pub(super) fn most_properties(&self, node: &Node) -> usize {
        let (mut file, mut node) = (self, node);
        let (mut custom, mut animated) = (0, HashSet::new());
        loop {
            custom += node.custom.len();
            animated.extend(node.tracks.iter().map(|track| &track.property));
            match file.replacement(node) {
                Some(inner) => (file, node) = (inner, &inner.document.root),
                None => return animated.len().max(custom + node.properties.len()),
            }
        }
    }
}

impl Size {
    pub(super) fn less(self, part: Self) -> Self {
        Self {
            bytes: self.bytes - part.bytes,
            text: self.text - part.text,
            nodes: self.nodes - part.nodes,
        }
    }
}
