use super::Wire;
use crate::Text;
use std::collections::HashMap;

/// A file that is being written.
#[derive(Default)]
pub(super) struct Output {
    pub(super) bytes: Vec<u8>,
    /// In the order of first use.
    pub(super) strings: Vec<Text>,
    indices: HashMap<Text, u32>,
}

impl Output {
    pub(super) fn write(&mut self, value: &impl Wire) {
        value.write(self);
    }

    /// The inverse of `Input::gamma`. `number` is at least 1.
    pub(super) fn gamma(&mut self, number: u64) {
        let zeros = number.ilog2();
        let bits = u128::from(number.reverse_bits() >> (63 - zeros)) << zeros;
        self.bytes.extend(&bits.to_le_bytes()[..=zeros as usize / 4]);
    }

    pub(super) fn count(&mut self, count: usize) {
        self.gamma(count as u64 + 1);
    }

    pub(super) fn intern(&mut self, text: &Text) -> u32 {
        *self.indices.entry(text.clone()).or_insert_with(|| {
            self.strings.push(text.clone());
            self.strings.len() as u32 - 1
        })
    }
}
