//! The standard types that a handle may be inside of.

use std::cell::{Cell, OnceCell, RefCell};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::rc::Rc;

/// One of the types that a container holds, such as a map's keys or a tuple's second member.
pub trait Part<const INDEX: usize> {
    /// That type.
    type Type: ?Sized;

    /// Visits each value of it that the container holds now.
    fn for_each(&self, visit: &mut dyn FnMut(&Self::Type));
}

/// Declares a container. Each part has its index, its type and the body of its `for_each`.
macro_rules! container {
    ($generics:tt $ty:ty, |$this:ident, $visit:ident| $($index:tt: $part:ty => $body:expr),+) => {
        $crate::object::retains::container!(@container $generics $ty, $($index)+);
        $($crate::object::retains::container!(@part $generics $ty, |$this, $visit| $index: $part => $body);)+
    };
    (@container [$($generics:tt)*] $ty:ty, $($index:tt)+) => {
        impl<$($generics)*> $crate::object::retains::Container for $ty {
            type Parts<Outer, Rest> = $crate::object::retains::container!(@list $($index)+);
        }
    };
    (@list) => { Rest };
    (@list $index:tt $($rest:tt)*) => {
        ($crate::object::retains::Inside<Outer, $index>, $crate::object::retains::container!(@list $($rest)*))
    };
    (@part [$($generics:tt)*] $ty:ty, |$this:ident, $visit:ident| $index:tt: $part:ty => $body:expr) => {
        impl<$($generics)*> $crate::object::retains::Part<$index> for $ty {
            type Type = $part;

            fn for_each(&self, $visit: &mut dyn FnMut(&$part)) {
                let $this = self;
                $body
            }
        }
    };
}
pub(crate) use container;

/// Containers of one type, `X`. Each has an expression that iterates over its values.
macro_rules! containers_of_x {
    ($($generics:tt $ty:ty, |$this:ident| $values:expr;)*) => {$(
        container!($generics $ty, |$this, visit| 0: X => $values.into_iter().for_each(visit));
    )*};
}

containers_of_x! {
    [X] Option<X>, |this| this;
    [X: ?Sized] Box<X>, |this| [&**this];
    [X] Reverse<X>, |this| [&this.0];
    [X] OnceCell<X>, |this| this.get();
    // A field that is being changed is skipped.
    [X: ?Sized] RefCell<X>, |this| this.try_borrow().ok().as_deref();
    // So is a value that is shared, since no one holder owns its counts.
    [X: ?Sized] Rc<X>, |this| (Rc::strong_count(this) == 1).then_some(&**this);
    [X, const N: usize] [X; N], |this| this;
    [X] [X], |this| this;
    [X] Vec<X>, |this| this;
    [X] VecDeque<X>, |this| this;
    [X] LinkedList<X>, |this| this;
    [X] BinaryHeap<X>, |this| this;
    [X] BTreeSet<X>, |this| this;
    [X, S] HashSet<X, S>, |this| this;
}

container!([X: ?Sized] Cell<X>, |this, visit| 0: X => {
    // SAFETY: only tracing visits a part, and it changes no field (R1).
    visit(unsafe { &*this.as_ptr() });
});

container!([T, E] Result<T, E>, |this, visit|
    0: T => if let Ok(value) = this { visit(value) },
    1: E => if let Err(error) = this { visit(error) }
);
container!([K, V] BTreeMap<K, V>, |this, visit|
    0: K => this.keys().for_each(visit),
    1: V => this.values().for_each(visit)
);
container!([K, V, S] HashMap<K, V, S>, |this, visit|
    0: K => this.keys().for_each(visit),
    1: V => this.values().for_each(visit)
);

/// Declares each tuple from the one in brackets, adding one more member each time.
macro_rules! tuples {
    ([$($index:tt $member:ident)+] $($next_index:tt $next:ident $($rest:tt)*)?) => {
        container!([$($member),+] ($($member,)+), |this, visit|
            $($index: $member => visit(&this.$index)),+
        );
        tuples!(@longer [$($index $member)+] $($next_index $next $($rest)*)?);
    };
    (@longer $all:tt) => {};
    (@longer [$($all:tt)+] $index:tt $member:ident $($rest:tt)*) => {
        tuples!([$($all)+ $index $member] $($rest)*);
    };
}

tuples!([0 A] 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I 9 J 10 K 11 L);
