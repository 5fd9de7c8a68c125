//! How the blocks of one class, which cannot see each other, get different numbers.
//!
//! The macro counts the blocks that it has expanded for each class name, and the derive looks for
//! every number. So the numbers need not start at 0, and two classes may share a name. Nothing rests
//! on the count: two blocks of a class with one number do not compile.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// How many blocks of a class may declare or override methods.
const MAX_BLOCKS: usize = 8;

/// The number for one more block of a class called `class`.
pub fn next_number(class: String) -> Literal {
    static NEXT: Mutex<BTreeMap<String, usize>> = Mutex::new(BTreeMap::new());
    let mut numbers = NEXT.lock().unwrap_or_else(PoisonError::into_inner);
    let next = numbers.entry(class).or_default();
    let number = *next;
    *next = (number + 1) % MAX_BLOCKS;
    Literal::usize_unsuffixed(number)
}

/// For the derive's `RefObject` impl: the constant that gathers the blocks of `class`.
pub fn class_constant(class: &TokenStream) -> TokenStream {
    let answers = (0..MAX_BLOCKS).map(Literal::usize_unsuffixed).fold(
        quote!(()),
        |earlier, number| quote!((#earlier, __rc::BlockOf::<#class, #number>::__RC_BLOCK)),
    );
    quote! {
        const METHODS: __rc::VirtualMethods<Self> = {
            use __rc::NoBlock as _;
            __rc::gather_blocks(&#answers)
        };
    }
}
