//! Moving a gap of placeholders through a slice, in time that does not depend on how wide the gap is.

/// Moves the elements at `indices`, which ascend, to the end of `all`. The others keep their order.
pub(crate) fn move_to_end<T>(all: &mut [T], indices: impl Iterator<Item = usize>) {
    let mut indices = indices.peekable();
    let mut gap = 0;
    while let Some(at) = indices.next() {
        let next = indices.peek().copied().unwrap_or(all.len());
        let run = &mut all[at - gap..next];
        gap += 1;
        let (front, rest) = run.split_at_mut(gap);
        if rest.len() <= gap {
            front[..rest.len()].swap_with_slice(rest)
        } else {
            run.rotate_left(gap)
        }
    }
}

/// Moves the `gap` placeholders at the end of `all` to its start.
pub(crate) fn move_to_start<T>(all: &mut [T], gap: usize) {
    let (rest, back) = all.split_at_mut(all.len() - gap);
    if rest.len() <= gap {
        back[gap - rest.len()..].swap_with_slice(rest)
    } else {
        all.rotate_right(gap)
    }
}
