//! The attribute behind rc-core's `export_runtime!`.
//!
//! An exported symbol replaces any other of its name, such as `malloc`, so exporting is unsafe code.

use proc_macro2::TokenStream;
use quote::quote_spanned;
use syn::ext::IdentExt;
use syn::{Error, ItemFn, Result};

pub fn expand(function: &ItemFn) -> Result<TokenStream> {
    let name = &function.sig.ident;
    if !name.unraw().to_string().ends_with("_runtime") {
        let message = format!(
            "the name must end in `_runtime`, so that it replaces no function of the system's: use `{name}_runtime`, \
             or export `rc_core::ffi::runtime()` from a function of your own",
        );
        return Err(Error::new(name.span(), message));
    }
    // With the user's span, the attribute is one that `forbid(unsafe_code)` sees.
    Ok(quote_spanned!(name.span()=> #[unsafe(no_mangle)] #function))
}
