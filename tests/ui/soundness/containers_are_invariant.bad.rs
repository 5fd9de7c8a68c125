use rc_core::prelude::*;

#[derive(RefObject)]
struct Holder<F: 'static>(#[rc(base)] Object, F);

type Any = Holder<for<'a> fn(&'a u8)>;
type Static = Holder<fn(&'static u8)>;

fn slot(it: &Slot<Any>) -> &Slot<Static> {
    it
}

fn weak_slot(it: &WeakSlot<Any>) -> &WeakSlot<Static> {
    it
}

fn member(it: &Member<Any>) -> &Member<Static> {
    it
}

fn vec(it: &RefVec<Any>) -> &RefVec<Static> {
    it
}

fn deque(it: &RefDeque<Any>) -> &RefDeque<Static> {
    it
}

fn list(it: &RefList<Any>) -> &RefList<Static> {
    it
}

fn map(it: &RefMap<u8, Any>) -> &RefMap<u8, Static> {
    it
}

fn weak_vec(it: &WeakVec<Any>) -> &WeakVec<Static> {
    it
}

fn main() {}
