use super::StockNode;
use super::common::Common;
use crate::ccb::{Property, Value};
use crate::{Node, ObjectExt};
use std::rc::Rc;

/// A file's properties for one node, in the form that a [`StockNode`] keeps them.
#[derive(Default)]
pub(in crate::ccb) struct Stored {
    common: Common,
    tag: Option<i32>,
    others: Option<Rc<Vec<Property>>>,
}

impl Stored {
    /// `size` is the content size that they amount to.
    pub(in crate::ccb) fn new(properties: &[Property], size: Option<&Value>) -> Self {
        let (common, mut tag) = (Common::default(), None);
        let mut others: Vec<Property> = Vec::new();
        for property in properties {
            if let ("tag", Value::Integer(number)) = (&*property.name, &property.value) {
                tag = Some(*number);
            } else if !common.set(&property.name, &property.value) {
                others.push(property.clone());
            }
        }
        others.shrink_to_fit();
        size.inspect(|size| _ = common.set("contentSize", size));
        Self { common, tag, others: (!others.is_empty()).then(|| Rc::new(others)) }
    }

    /// Sets them on a node that has none.
    #[inline(always)]
    pub(super) fn apply_to_new(&self, node: &StockNode) {
        node.common.copy_from(&self.common);
        node.others.replace(self.others.clone());
        if let Some(tag) = self.tag {
            node.set_tag(tag);
        }
    }

    /// Sets them, over any that an initialiser has set.
    #[inline]
    pub(in crate::ccb) fn apply(&self, node: &Node) {
        if let Some(tag) = self.tag {
            node.set_tag(tag);
        }
        let Some(node) = node.downcast::<StockNode>() else { return };
        node.common.merge(&self.common);
        if let Some(shared) = &self.others {
            match &mut *node.others.borrow_mut() {
                Some(own) => Rc::make_mut(own).extend_from_slice(shared),
                none => *none = Some(shared.clone()),
            }
        }
    }
}
