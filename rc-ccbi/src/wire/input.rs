use super::{Result, Wire};
use crate::limits::MAX_TEXT;
use crate::{ReadError, ReadErrorKind, Text};

/// A place in a file that is being read.
pub(super) struct Input<'a> {
    len: usize,
    pub(super) rest: &'a [u8],
    pub(super) strings: Vec<Text>,
    /// The bytes of all the strings that have been used, each as often as it was.
    pub(super) text_used: usize,
}

impl<'a> Input<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { len: bytes.len(), rest: bytes, strings: Vec::new(), text_used: 0 }
    }

    #[cold]
    pub(super) fn error(&self, kind: ReadErrorKind) -> Box<ReadError> {
        let unread = if kind == ReadErrorKind::CutShort { 0 } else { self.rest.len() };
        Box::new(ReadError { offset: self.len - unread, kind })
    }

    #[cold]
    pub(super) fn damaged(&self, cause: std::fmt::Arguments<'_>) -> Box<ReadError> {
        self.error(ReadErrorKind::Damaged(cause.to_string()))
    }

    #[inline]
    pub(super) fn read<T: Wire>(&mut self) -> Result<T> {
        T::read(self)
    }

    #[inline]
    pub(super) fn take(&mut self, len: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..len).ok_or_else(|| self.error(ReadErrorKind::CutShort))
    }

    #[inline]
    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let split = self.rest.split_first_chunk();
        let (bytes, rest) = split.ok_or_else(|| self.error(ReadErrorKind::CutShort))?;
        self.rest = rest;
        Ok(*bytes)
    }

    /// An Elias gamma code, padded to a byte: n zeros, then the n + 1 digits of the number. Bits
    /// fill each byte from its least significant end.
    #[inline]
    pub(super) fn gamma(&mut self) -> Result<u64> {
        let window = self.rest.first_chunk::<16>().copied().unwrap_or_else(|| {
            // Padding with ones ends the zeros, so a cut code is reported as cut.
            std::array::from_fn(|at| self.rest.get(at).copied().unwrap_or(u8::MAX))
        });
        let bits = u128::from_le_bytes(window);
        let zeros = (bits as u64).trailing_zeros();
        if zeros > 32 {
            return Err(self.damaged(format_args!("a number of more than 32 bits")));
        }
        self.take(zeros as usize / 4 + 1)?;
        Ok(((bits >> zeros) as u64).reverse_bits() >> (63 - zeros))
    }

    /// A use of one of the strings at the start of the file, by its index.
    #[inline]
    pub(super) fn text(&mut self) -> Result<Text> {
        let (index, len) = (self.read::<u32>()?, self.strings.len());
        let Some(text) = self.strings.get(index as usize) else {
            return Err(self.damaged(format_args!("a reference to string {index} of {len}")));
        };
        self.text_used += text.len();
        if self.text_used > MAX_TEXT {
            return Err(self.error(ReadErrorKind::TooMuchText));
        }
        Ok(text.clone())
    }

    /// The length of a list. Every item takes a byte or more, so a longer one cannot be there.
    #[inline]
    pub(super) fn count(&mut self) -> Result<usize> {
        let count = self.read::<u32>()? as usize;
        if count > self.rest.len() { Err(self.error(ReadErrorKind::CutShort)) } else { Ok(count) }
    }

    /// Reads `count` items. Memory grows with what is really there, not with `count`.
    #[inline]
    pub(super) fn items<T>(
        &mut self,
        count: usize,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::with_capacity(count.min(32));
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads a count, then that many items.
    #[inline]
    pub(super) fn list<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.count()?;
        self.items(count, item)
    }
}
