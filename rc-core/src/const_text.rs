//! Building a compile error's message in a constant.

/// A string of bounded length. A piece that does not fit is left out.
pub(crate) struct ConstText {
    bytes: [u8; 2048],
    len: usize,
}

impl ConstText {
    pub(crate) const fn new() -> Self {
        Self { bytes: [0; 2048], len: 0 }
    }

    pub(crate) const fn push(&mut self, mut pieces: &[&str]) {
        while let [piece, rest @ ..] = pieces {
            let free = self.bytes.split_at_mut(self.len).1;
            if let Some((room, _)) = free.split_at_mut_checked(piece.len()) {
                room.copy_from_slice(piece.as_bytes());
                self.len += piece.len();
            }
            pieces = rest;
        }
    }

    /// Fails the constant that is being evaluated, at the caller's place.
    #[track_caller]
    pub(crate) const fn raise(&self) -> ! {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(message) => panic!("{}", message),
            Err(_) => unreachable!(),
        }
    }
}

/// `==` for strings, which is not yet callable in a constant.
pub(crate) const fn same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b)
        && *x == *y
    {
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}
