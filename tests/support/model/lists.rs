//! The collections.

use super::{Entry, List, World, id, object};
use std::rc::Rc;

/// The operations that all lists share.
macro_rules! common_step {
    ($world:ident, $real:ident, $list:expr) => {{
        let (real, list) = (&$world.$real, $list);
        let before = $world.entries(list);
        let (len, a, b) =
            (before.len(), $world.pick(before.len() + 1), $world.pick(before.len() + 1));
        match $world.pick(24) {
            0..4 => {
                let item = $world.item();
                $world.edit(list, |all| all.push($world.entry(&item)));
                real.push(&item);
            }
            4 | 5 => {
                let item = $world.item();
                $world.edit(list, |all| all.insert(a, $world.entry(&item)));
                real.insert(a, &item);
            }
            6 => assert_eq!(object($world.edit(list, Vec::pop)), id(real.pop())),
            7 => {
                let removed = $world.edit(list, |all| (a < len).then(|| all.remove(a)));
                assert_eq!(object(removed), id(real.remove(a)));
            }
            8 => {
                $world.edit(list, |all| all.drain(a.min(b)..a.max(b)).count());
                real.remove_range(a.min(b)..a.max(b));
            }
            9 | 10 => {
                let item = $world.visited_or_any();
                assert_eq!($world.remove_object(list, &item), real.remove_object(&item));
            }
            11 => {
                let item = $world.item();
                let removed =
                    $world.edit(list, |all| all.extract_if(.., |it| it.object == item.id).count());
                assert_eq!(removed, real.remove_all(&item));
            }
            12 if a < len => {
                let item = $world.item();
                if before[a].object != item.id {
                    $world.edit(list, |all| all[a] = $world.entry(&item));
                }
                assert_eq!(real.replace(a, &item).id, before[a].object);
            }
            13 if a.max(b) < len => {
                $world.edit(list, |all| all.swap(a, b));
                real.swap(a, b);
            }
            14 => {
                $world.edit(list, |all| all.reverse());
                real.reverse();
            }
            15 => {
                $world.edit(list, |all| all.sort_by_key(|it| it.object % 5));
                real.sort_by_key(|it| it.id % 5);
            }
            16 if a == 0 => {
                $world.edit(list, Vec::clear);
                real.clear();
            }
            17 => real.shrink_to_fit(),
            18 => $world.check_walk(list, false, |visit| real.for_each(|item| _ = visit(item))),
            19 => $world
                .check_walk(list, false, |visit| real.iter().for_each(|item| _ = visit(&item))),
            20 => $world.check_walk(list, true, |visit| {
                real.iter().rev().for_each(|item| _ = visit(&item))
            }),
            21 => $world.check_walk(list, false, |visit| {
                real.retain(|item| $world.keep(list, visit(item)))
            }),
            _ => {
                let item = $world.item();
                assert_eq!(real.len(), len);
                assert_eq!(id(real.get(a)), object(before.get(a).copied()));
                assert_eq!(id(real.last()), object(before.last().copied()));
                assert_eq!(real.index_of(&item), before.iter().position(|it| it.object == item.id));
            }
        }
    }};
}

/// The operations at the front of a list.
macro_rules! front_step {
    ($world:ident, $real:ident, $list:expr) => {{
        if $world.pick(2) == 0 {
            let first = $world.edit($list, |all| (!all.is_empty()).then(|| all.remove(0)));
            assert_eq!(object(first), id($world.$real.pop_front()));
        } else {
            let item = $world.item();
            $world.edit($list, |all| all.insert(0, $world.entry(&item)));
            $world.$real.push_front(&item);
        }
    }};
}

impl World {
    pub(super) fn visited_or_any(self: &Rc<Self>) -> rc_core::Retained<super::Item> {
        let visited = self.visiting.borrow().last().map(|(_, entry)| entry.object);
        let visited = visited.filter(|_| self.pick(2) == 0);
        visited.and_then(|id| self.objects.borrow()[id].upgrade()).unwrap_or_else(|| self.item())
    }

    /// Decides for `retain`.
    fn keep(&self, list: List, entry: Entry) -> bool {
        let keep = self.pick(3) < 2;
        self.edit(list, |all| all.retain(|other| keep || *other != entry));
        keep
    }

    pub(super) fn vec_step(self: &Rc<Self>) {
        common_step!(self, vec, List::Vec);
    }

    pub(super) fn deque_step(self: &Rc<Self>) {
        match self.pick(3) {
            0 => front_step!(self, deque, List::Deque),
            _ => common_step!(self, deque, List::Deque),
        }
    }

    pub(super) fn keyed_step(self: &Rc<Self>) {
        let list = List::Keyed;
        match self.pick(6) {
            0 => front_step!(self, keyed, list),
            1 => {
                let item = self.item();
                let entry = self.entry(&item);
                self.edit(list, |all| all.push(entry));
                self.keys.borrow_mut().push((entry.serial, self.keyed.push(&item)));
            }
            2 => {
                let back = self.pick(6);
                let Some((serial, key)) = self.keys.borrow().iter().nth_back(back).copied() else {
                    return;
                };
                let removed =
                    self.edit(list, |all| all.extract_if(.., |it| it.serial == serial).next());
                assert_eq!(object(removed), id(self.keyed.get_key(key)));
                assert_eq!(object(removed), id(self.keyed.remove_key(key)));
            }
            _ => common_step!(self, keyed, list),
        }
    }

    pub(super) fn map_step(self: &Rc<Self>) {
        let (list, key) = (List::Map, self.pick(12) as u8);
        let old = self.entries(list).into_iter().find(|entry| entry.key == key);
        match self.pick(8) {
            0..3 => {
                let item = self.item();
                if object(old) != Some(item.id) {
                    self.edit(list, |all| {
                        all.retain(|entry| entry.key != key);
                        all.push(Entry { key, ..self.entry(&item) });
                        all.sort_by_key(|entry| entry.key);
                    });
                }
                assert_eq!(id(self.map.insert(key, &item)), object(old));
            }
            3 => {
                self.edit(list, |all| all.retain(|entry| entry.key != key));
                assert_eq!(id(self.map.remove(&key)), object(old));
            }
            4 => {
                let item = self.visited_or_any();
                assert_eq!(self.remove_object(list, &item), self.map.remove_object(&item));
            }
            5 => self.check_walk(list, false, |visit| {
                self.map.retain(|_, item| self.keep(list, visit(item)));
            }),
            7 if key % 2 == 0 => self.check_walk(list, key % 4 == 0, |visit| {
                let mut values = self.map.values();
                let next = || if key % 4 == 0 { values.next_back() } else { values.next() };
                std::iter::from_fn(next).for_each(|item| _ = visit(&item));
            }),
            6 if key == 0 => {
                self.edit(list, Vec::clear);
                self.map.clear();
            }
            _ => assert_eq!(id(self.map.get(&key)), object(old)),
        }
    }

    pub(super) fn weak_step(self: &Rc<Self>) {
        let list = List::Weak;
        match self.pick(6) {
            0 => front_step!(self, weak, list),
            _ => common_step!(self, weak, list),
        }
    }

    pub(super) fn compare_lists(&self) {
        // A full walk closes holes, so doing it every time would hide what goes wrong among them.
        let real: [(List, usize, &mut dyn Iterator<Item = _>); 5] = if self.pick(4) == 0 {
            [
                (List::Vec, self.vec.len(), &mut self.vec.iter()),
                (List::Deque, self.deque.len(), &mut self.deque.iter()),
                (List::Keyed, self.keyed.len(), &mut self.keyed.iter()),
                (List::Map, self.map.len(), &mut self.map.values()),
                (List::Weak, self.weak.len(), &mut self.weak.iter()),
            ]
        } else {
            return;
        };
        for (list, len, items) in real {
            let expected: Vec<usize> =
                self.entries(list).iter().map(|entry| entry.object).collect();
            assert_eq!(items.map(|item| item.id).collect::<Vec<usize>>(), expected, "{list:?}");
            assert_eq!(len, expected.len());
        }
    }
}
