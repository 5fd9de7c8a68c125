//! The macros of `rc-core`. Depend on that, which re-exports them.
//!
//! The input is parsed to a model, which is validated and then expanded. Mistakes are
//! collected on the way and left out of the model, so that each gives exactly one error.

#![forbid(unsafe_code)]

#[cfg_attr(not(feature = "ccb"), path = "ccb/disabled.rs")]
mod ccb;
mod errors;
mod expand;
mod export;
mod fallback;
mod hiding;
mod interface;
mod keys;
mod lints;
mod methods;
mod model;
mod parse;
mod questions;
mod reserved;
mod retains;
#[cfg(feature = "scene")]
mod scene;
mod source;
mod valid;

use errors::Errors;
use proc_macro::TokenStream;
use syn::{DeriveInput, Item, parse_macro_input};

/// Makes a struct a reference-counted class.
///
/// The struct needs a field named `base`, or marked `#[rc(base)]`, whose type is `Object` or
/// another class. It gets `Deref` to that field, its factories, and `safe_retain`, `safe_release`,
/// `safe_release_null` and `safe_delete`. Generated functions are as visible as the struct.
///
/// ```
/// use rc_core::prelude::*;
///
/// #[derive(RefObject, Default)]
/// #[rc(factory = fn init(&self, lives: u32))]
/// struct Hero {
///     base: Object,
///     #[rc(get, set)]
///     lives: Cell<u32>,
/// }
///
/// impl Hero {
///     fn init(&self, lives: u32) {
///         self.set_lives(lives);
///     }
/// }
///
/// autoreleasepool(|pool| assert_eq!(Hero::create(pool, 3).lives(), 3));
/// ```
///
/// | On the struct | Effect |
/// |---|---|
/// | `#[rc(factory = fn init_with_x(&self, x: X) -> bool)]` | `create_with_x(pool, x)`; repeatable, and may start with a visibility |
/// | `#[rc(inherit = fn init(&self) -> bool)]` | the same, for an initialiser that a base has |
/// | `#[rc(create = make)]` | the factories are `make` and `make_with_x`, so the class can have a `create` of its own |
/// | `#[rc(implements(Update, Draw))]` | `as_dyn::<dyn Update>()` finds this class; each trait is an [`#[interface]`](macro@interface) |
/// | `#[rc(shared)]` | `shared()`, `try_shared()`, `set_shared(…)` and `purge_shared()`: one instance for each thread |
/// | `#[rc(shared = weak)]` | the same, for an instance that lives only while others retain it, such as a scene |
/// | `#[rc(crate = path)]` | where rc-core is, if it was renamed |
///
/// | On a field | Effect |
/// |---|---|
/// | `#[rc(base)]` | this field is the base |
/// | `#[rc(get, set, clear)]` | `x()`, `set_x(value)`, `clear_x()`; `get = name` chooses a name |
/// | `#[rc(owns)]` | what this strong field holds never leads back to this object, so it closes no retain cycle |
///
/// Virtual methods go in a [`#[methods]`](macro@methods) block. The `#[ccb(…)]` attributes are listed in the `rc_core::ccb` module.
#[doc(alias("CREATE_FUNC", "CC_SYNTHESIZE", "CC_SYNTHESIZE_RETAIN"))]
#[proc_macro_derive(RefObject, attributes(rc, ccb))]
pub fn derive_ref_object(input: TokenStream) -> TokenStream {
    let mut input = parse_macro_input!(input as DeriveInput);
    let mut output = lints::for_derive(&input);
    input.generics = lints::without_attributes(&input.generics);
    let mut errors = Errors::default();
    let mut class = parse::class(&input, &mut errors);
    output.extend(match valid::check(&input, &mut class, &mut errors) {
        Some(base) => {
            let glue = ccb::glue(&input, &class, base, &mut errors);
            expand::class(&class, &class.fields[base], glue.as_ref())
        }
        None => fallback::stub(&class),
    });
    output.extend(errors.into_compile_errors());
    output.into()
}

/// Holds a class's virtual methods and overrides. A class may have several such blocks.
///
/// ```
/// use rc_core::prelude::*;
///
/// #[derive(RefObject, Default)]
/// struct Unit {
///     base: Object,
/// }
///
/// #[methods]
/// impl Unit {
///     #[rc(virtual)]
///     fn damage(&self) -> u32 {
///         1
///     }
///
///     fn attack(&self) -> u32 {
///         self.damage() * 2
///     }
/// }
///
/// #[derive(RefObject, Default)]
/// struct Boss {
///     base: Unit,
/// }
///
/// #[methods]
/// impl Boss {
///     #[rc(override)]
///     fn damage(&self) -> u32 {
///         super.damage() + 10
///     }
/// }
///
/// let unit: Retained<Unit> = Retained::new(Boss::default()).upcast();
/// assert_eq!(unit.attack(), 22);
/// ```
///
/// | In the block | Effect |
/// |---|---|
/// | `#[rc(virtual)]` | every call reaches the version of the object's own class; with no body, the method is abstract |
/// | `#[rc(override)]` | replaces the version of any base, which may be in another crate |
/// | `super.name(…)` | calls the nearest base's version directly |
///
/// Write `#[methods(crate = path)]` if rc-core was renamed.
///
/// A virtual method takes `&self`, and may be generic over lifetimes but not over types. In a
/// destructor, a call reaches the version of the class that it is made on. On a value that has not
/// become an object, a call to one that you declared panics.
#[doc(alias("virtual", "override"))]
#[proc_macro_attribute]
pub fn methods(arguments: TokenStream, input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let mut output = methods::expand(arguments.into(), input.into(), &mut errors);
    output.extend(errors.into_compile_errors());
    output.into()
}

/// Makes a trait an interface: something that unrelated classes share, such as a delegate.
///
/// `as_dyn`, `RetainedDyn` and `WeakDyn` take only such traits. A class that implements one also
/// lists it in `#[rc(implements(…))]`, or it does not compile. A chain of classes implements an
/// interface once; to vary it in a subclass, have the base's impl call a virtual method.
///
/// ```
/// use rc_core::prelude::*;
///
/// #[interface]
/// trait DataSource {
///     fn rows(&self) -> usize;
/// }
///
/// #[derive(RefObject, Default)]
/// #[rc(implements(DataSource))]
/// struct Inbox {
///     base: Object,
/// }
///
/// impl DataSource for Inbox {
///     fn rows(&self) -> usize {
///         3
///     }
/// }
///
/// let object: Retained<Object> = Retained::new(Inbox::default()).upcast();
/// assert_eq!(object.as_dyn::<dyn DataSource>().map(DataSource::rows), Some(3));
/// ```
///
/// | Argument | Effect |
/// |---|---|
/// | `#[interface(inherits(Item))]` | names the associated types that a supertrait leaves open |
/// | `#[interface(crate = path)]` | where rc-core is, if it was renamed |
#[proc_macro_attribute]
pub fn interface(arguments: TokenStream, input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let item = parse_macro_input!(input as Item);
    let mut output = interface::expand(arguments.into(), item, &mut errors);
    output.extend(errors.into_compile_errors());
    output.into()
}

/// Lets the cycle check and the leak report see the handles in an enum, or in a struct that is not
/// a class.
///
/// ```
/// use rc_core::prelude::*;
///
/// #[derive(HoldsObjects)]
/// enum Content {
///     Text(String),
///     View(#[rc(owns)] Retained<Object>),
/// }
///
/// #[derive(RefObject)]
/// struct Tooltip {
///     base: Object,
///     content: RefCell<Content>,
/// }
/// ```
///
/// It takes `#[rc(owns)]` on a field and `#[rc(crate = path)]` on the type, as a class does.
#[proc_macro_derive(HoldsObjects, attributes(rc))]
pub fn derive_holds_objects(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let mut input = parse_macro_input!(input as DeriveInput);
    let mut output = lints::for_derive(&input);
    input.generics = lints::without_attributes(&input.generics);
    output.extend(retains::holder(&input, &mut errors));
    output.extend(errors.into_compile_errors());
    output.into()
}

#[doc(hidden)]
#[proc_macro_attribute]
pub fn exported_runtime(_: TokenStream, input: TokenStream) -> TokenStream {
    export::expand(&parse_macro_input!(input)).unwrap_or_else(syn::Error::into_compile_error).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn __fallbacks_for_reserved_names(_: TokenStream) -> TokenStream {
    let parts = [
        reserved::fallbacks(),
        #[cfg(feature = "scene")]
        scene::node_method_rules(),
    ];
    proc_macro2::TokenStream::from_iter(parts).into()
}
