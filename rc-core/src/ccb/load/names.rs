//! Checking and binding the members, selectors and custom properties of one load.

use super::plan::Plan;
use super::{Load, made};
use crate::ccb::glue::{self, Expected};
use crate::ccb::{Action, AnimationManager, Host, NameKind, Problem, ProblemKind};
use crate::{Object, ObjectExt, Retained};
use rc_ccbi::scene::{Outlets, Selector, Trigger};
use std::rc::Rc;

/// An object, the names that are aimed at it, and how they match.
pub(super) struct BindTarget<'a> {
    object: &'a Object,
    outlets: &'a Outlets,
    plan: Rc<Plan>,
}

impl<'a, H: Host> Load<'a, H> {
    /// Checks every name, and gives the new nodes their actions. It changes no target.
    pub(super) fn match_names(
        &self,
        nodes: &[Retained<H::Node>],
        objects: &[&'a Object],
        managers: &[Retained<AnimationManager>],
        problems: &mut Vec<Problem>,
    ) -> Vec<BindTarget<'a>> {
        let scene = &self.cached.scene;
        let mut targets: Vec<BindTarget<'_>> = Vec::with_capacity(scene.outlets.len());
        for (index, outlets) in scene.outlets.iter().enumerate() {
            let object = outlets.node.map_or(self.owner, |node| Some(objects[node]));
            let plan = self.cached.plan(index, object);
            if let Some(object) = object {
                let target = BindTarget { object, outlets, plan };
                target.check_fields(objects, problems);
                self.add_actions(&target, nodes, managers, problems);
                targets.push(target);
            } else if !self.reader.plain_nodes {
                problems.extend(outlets.selectors.iter().map(
                    |Selector { file, name, sender, .. }| {
                        let kind = ProblemKind::NoOwner(name.to_string());
                        Problem::new(file, objects[*sender].class_name(), kind)
                    },
                ));
            }
        }
        targets
    }

    fn add_actions(
        &self,
        target: &BindTarget<'_>,
        nodes: &[Retained<H::Node>],
        managers: &[Retained<AnimationManager>],
        problems: &mut Vec<Problem>,
    ) {
        for &(index, handler @ (class, at)) in &target.plan.selectors {
            let selector = &target.outlets.selectors[index];
            let (file, sender) = (&selector.file, nodes[selector.sender].as_object());
            problems.extend(glue::chain(target.object).nth(class).and_then(|glue| {
                let spec = &glue.table().selectors[at];
                target.misfit(file, NameKind::Selector, spec.name, &(spec.sender)(), sender)
            }));

            let mut action = Action {
                target: target.object.weak(),
                sender: sender.weak(),
                handler,
                events: None,
            };
            match selector.trigger {
                Trigger::Menu => {}
                Trigger::Control(events) => action.events = Some(events),
                Trigger::Timeline { instance, timeline, callback } => {
                    managers[instance].set_action(timeline, callback, action);
                    continue;
                }
            }
            if !self.reader.host.add_action(&nodes[selector.sender], action) {
                let kind = ProblemKind::CannotSend(selector.name.to_string());
                problems.push(Problem::new(file, sender.class_name(), kind));
            }
        }
    }
}

impl BindTarget<'_> {
    fn check_fields(&self, nodes: &[&Object], problems: &mut Vec<Problem>) {
        problems.extend_from_slice(&self.plan.problems);
        for (glue, plan) in glue::chain(self.object).zip(&self.plan.classes) {
            if !plan.missing_unless_bound.is_empty() && !made::includes(self.object) {
                let was_bound = glue.members_bound();
                let missing = plan.missing_unless_bound.iter().filter(|(at, _)| !was_bound[*at]);
                problems.extend(missing.map(|(_, problem)| problem.clone()));
            }
            if !glue.members_fit(&plan.members, nodes) {
                let chosen = glue.table().members.iter().zip(&plan.members);
                problems.extend(chosen.filter_map(|(spec, &node)| {
                    let (class, node) = (spec.class.as_ref()?, nodes.get(node)?);
                    let file = &self.outlets.member(spec.name)?.file;
                    self.misfit(file, NameKind::Member, spec.name, class, node)
                }));
            }
        }
    }

    fn misfit(
        &self,
        file: &str,
        kind: NameKind,
        name: &'static str,
        expected: &Expected,
        node: &Object,
    ) -> Option<Problem> {
        (!(expected.fits)(node)).then(|| {
            let (expected, found) = (expected.name, node.class_name());
            let kind = ProblemKind::WrongClass { kind, name, expected, found };
            Problem::new(file, self.object.class_name(), kind)
        })
    }

    pub(super) fn bind(&self, nodes: &[&Object]) {
        for (glue, plan) in glue::chain(self.object).zip(&self.plan.classes) {
            glue.bind_members(&plan.members, nodes);
            for &(index, at) in &plan.properties {
                glue.set_property(index, &self.outlets.properties[at].property.value);
            }
        }
    }
}
