//! Virtual methods: each class's table of versions, and the call through it (O7).
//!
//! A method has one *place* in the table of the class that declares it and of every subclass. A
//! class's own methods take the places after its bases'.

use super::class::{UNMANAGED, UNPLACED};
use super::{Object, ObjectPtr, RefObject};
use crate::const_text::ConstText;
use std::any::TypeId;
use std::marker::PhantomData;
use std::{mem, ptr};

/// This many places are inside the class, which saves their calls a load.
const NEAR: usize = 32;
/// The rest are in a table of one of these two sizes. A generic constant cannot size one exactly.
const FEW_MORE: usize = 96;
const MANY_MORE: usize = 480;

/// One class's version of one method.
#[derive(Clone, Copy)]
struct Version {
    /// Null if the method is abstract, or the place is not in use.
    function: *const (),
    /// How far the header is into the class that the function takes as `&self`.
    header_offset: usize,
}

// SAFETY: a `Version` is immutable, and its one raw pointer is to a function.
unsafe impl Sync for Version {}

impl Version {
    const NONE: Self = Self { function: ptr::null(), header_offset: 0 };
}

/// A method that one `#[methods]` block declares or overrides.
pub struct MethodEntry {
    place: usize,
    version: Version,
    /// The method's name, if it is abstract.
    missing: Option<&'static str>,
}

/// The entries of one block, and then those of the blocks above it.
#[derive(Clone, Copy)]
struct Blocks {
    entries: &'static [MethodEntry],
    above: Option<&'static Blocks>,
    /// How many places they all use.
    places: usize,
    names: Names,
    /// The entries that a value uses before it is an object.
    unplaced: &'static [MethodEntry],
}

/// The names that one block declares, and then those of the blocks above it. They are apart from the
/// entries so that a class does not keep its bases' overridden versions in the program.
#[derive(Clone, Copy)]
struct Names {
    own: &'static [&'static str],
    handlers: &'static [(TypeId, usize)],
    above: Option<&'static Names>,
}

impl Names {
    const NONE: Self = Self { own: &[], handlers: &[], above: None };
}

impl Blocks {
    /// The nearest entry for `place`.
    const fn entry(&self, place: usize) -> Option<&'static MethodEntry> {
        let mut rest = self.entries;
        while let [entry, others @ ..] = rest {
            if entry.place == place {
                return Some(entry);
            }
            rest = others;
        }
        match self.above {
            Some(above) if place < above.places => above.entry(place),
            _ => None,
        }
    }

    /// The versions for `N` places, from `first` on.
    const fn versions<const N: usize>(&self, first: usize) -> [Version; N] {
        let mut versions = match self.above {
            Some(above) if first < above.places => above.versions(first),
            _ => [Version::NONE; N],
        };
        let mut rest = self.entries;
        while let [entry, others @ ..] = rest {
            if first <= entry.place && entry.place < first + N {
                versions[entry.place - first] = entry.version;
            }
            rest = others;
        }
        versions
    }

    /// A bit for each near place that has an override.
    const fn overridden(&self) -> u32 {
        let Some(above) = self.above else { return 0 };
        let (mut bits, mut rest) = (above.overridden(), self.entries);
        while let [entry, others @ ..] = rest {
            if entry.place < above.places && entry.place < NEAR {
                bits |= 1 << entry.place;
            }
            rest = others;
        }
        bits
    }

    /// The name of a method that is abstract here or above, and that `whole` does not override.
    const fn still_abstract(&self, whole: &Self) -> Option<&'static str> {
        let mut rest = self.entries;
        while let [entry, others @ ..] = rest {
            if entry.missing.is_some()
                && let Some(MethodEntry { missing: Some(name), .. }) = whole.entry(entry.place)
            {
                return Some(name);
            }
            rest = others;
        }
        match self.above {
            Some(above) => above.still_abstract(whole),
            None => None,
        }
    }
}

/// The virtual methods of the class `T` and its bases.
pub type VirtualMethods<T> = Methods<T>;

/// The virtual methods of the class `T` and its bases.
pub struct Methods<T> {
    blocks: Blocks,
    /// Invariant, because the versions are for exactly `T`.
    class: PhantomData<*mut T>,
}

impl<T: RefObject> Methods<T> {
    pub(super) const NONE: Self = Self {
        blocks: Blocks { entries: &[], above: None, places: 0, names: Names::NONE, unplaced: &[] },
        class: PhantomData,
    };

    /// Those of a class that has no block of its own.
    pub(crate) const INHERITED: Self =
        Self { blocks: <T::Base as RefObject>::METHODS.blocks, class: PhantomData };

    /// Fails the build if `T` leaves a method abstract.
    pub(crate) const CONCRETE: () = {
        let blocks = T::METHODS.blocks;
        if let Some(method) = blocks.still_abstract(&blocks) {
            let mut text = ConstText::new();
            text.push(&["cannot make a `", T::CLASS_NAME, "`, because its method `", method]);
            text.push(&[
                "` is abstract: make a subclass, or give it a body with `#[rc(override)]`",
            ]);
            text.raise();
        }
    };
}

/// The versions that a class's objects use.
pub(super) struct MethodTable {
    near: [Version; NEAR],
    far: &'static [Version],
    overridden: u32,
    names: Names,
}

impl MethodTable {
    pub(super) const EMPTY: Self =
        Self { near: [Version::NONE; NEAR], far: &[], overridden: 0, names: Names::NONE };

    pub(super) const fn of<T: RefObject>() -> Self {
        let blocks = T::METHODS.blocks;
        let far: &[Version] = if blocks.places <= NEAR {
            &[]
        } else if blocks.places <= NEAR + FEW_MORE {
            &const { T::METHODS.blocks.versions::<FEW_MORE>(NEAR) }
        } else {
            &const { T::METHODS.blocks.versions::<MANY_MORE>(NEAR) }
        };
        assert!(
            blocks.places <= NEAR + MANY_MORE,
            "this class and its bases declare more than 512 virtual methods: take `#[rc(virtual)]` off those that nothing overrides"
        );
        Self { near: blocks.versions(0), far, overridden: blocks.overridden(), names: blocks.names }
    }
}

/// A set of one of `T`'s first 32 virtual methods, for [`Object::overrides_any`]. Join sets with `|`.
#[allow(dead_code)]
pub(crate) const fn method_bit<T: OneMethodsBlock>(name: &str) -> u32 {
    let mut index = 0;
    while !crate::const_text::same(T::DECLARED[index], name) {
        index += 1;
    }
    1 << (Methods::<T>::INHERITED.blocks.places + index)
}

impl Object {
    /// Whether this object's class, or a base, overrides one of `methods`.
    #[allow(dead_code)]
    #[inline]
    pub(crate) fn overrides_any(&self, methods: u32) -> bool {
        self.class().methods.overridden & methods != 0
    }

    /// The index in the table of the virtual method whose `fn` item has the type `function`, in any
    /// class of this object's chain. Only methods that could be a timer's handler are found.
    #[allow(dead_code)]
    pub(crate) fn virtual_method_index(&self, function: TypeId) -> Option<usize> {
        let blocks = std::iter::successors(Some(&self.class().methods.names), |it| it.above);
        blocks.flat_map(|it| it.handlers).find(|it| it.0 == function).map(|it| it.1)
    }

    #[allow(dead_code)]
    #[inline]
    pub(crate) fn has_virtual_methods(&self) -> bool {
        self.class().methods.names.above.is_some()
    }

    /// Whether this object's class has a virtual method called `name`, which has no `r#`.
    #[allow(dead_code)]
    pub(crate) fn has_virtual_method(&self, name: &str) -> bool {
        let mut blocks = std::iter::successors(Some(&self.class().methods.names), |it| it.above);
        blocks.any(|names| names.own.contains(&name))
    }
}

/// A class with a `#[methods]` block.
///
/// # Safety
///
/// Only that attribute implements this trait, and it does not override `KIT`.
pub unsafe trait OneMethodsBlock: RefObject {
    /// The names of the methods that the block declares.
    const DECLARED: &'static [&'static str];
    /// Whether the block's versions also serve a value that is not yet an object.
    const CALLABLE_UNPLACED: bool = false;
    /// The block's entries, in front of its bases'.
    const OWN: Methods<Self>;
    /// All that the block builds comes from here. A crate can give any path another meaning, but
    /// the trait of an `unsafe impl` is the real one.
    const KIT: Kit<Self> = Kit(PhantomData);
}

/// What a virtual method's first parameter is declared as. It points at the `&self` of whichever
/// version is called, and carries that reference's lifetime.
type This<'a> = *const &'a ();

/// Names the method with the number `INDEX` in the block of the class `T`. `F` is the method as an
/// `unsafe fn` that takes a `This`. The marker only carries the types.
pub struct Virtual<T, const INDEX: usize, F>(PhantomData<*mut (T, F)>);

impl<T: OneMethodsBlock, const INDEX: usize, F> Virtual<T, INDEX, F> {
    const PLACE: usize = {
        let first = Methods::<T>::INHERITED.blocks.places;
        assert!(
            T::METHODS.blocks.places == first + T::DECLARED.len(),
            "the derive missed this block"
        );
        first + INDEX
    };

    /// Where the method is, for a call on the class that declares it.
    #[inline(always)]
    pub fn place(self) -> Place<T, F> {
        Place { index: Self::PLACE, types: PhantomData }
    }
}

/// What asking a base for a method gives: a [`Virtual`], or the answer that there is none.
pub trait Answer {
    /// The class that declares it.
    type Class: RefObject;
    /// The method's place.
    const PLACE: usize;
}

impl<T: OneMethodsBlock, const INDEX: usize, F> Answer for Virtual<T, INDEX, F> {
    type Class = T;
    const PLACE: usize = Self::PLACE;
}

/// The place of a method of the type `F`, in the class `T` and its subclasses.
pub struct Place<T, F> {
    index: usize,
    /// Invariant, because the place is for exactly these.
    types: PhantomData<*mut (T, F)>,
}

impl<T: RefObject, F> Place<T, F> {
    /// The version for the class of `object`, and the first argument to pass to it. `None` in a
    /// destructor, where the subclasses may be gone.
    ///
    /// # Panics
    ///
    /// If `object` was never placed.
    #[inline(always)]
    #[track_caller]
    pub fn find(self, object: &T) -> Option<(F, This<'_>)> {
        let header = Object::of(object);
        let class = header.class();
        let version = match self.index.checked_sub(NEAR) {
            None => &class.methods.near[self.index],
            Some(far) => class.methods.far.get(far).unwrap_or(&Version::NONE),
        };
        // Subtyping can pass one instance of a generic class off as another, with other signatures.
        if version.function.is_null() || (T::IS_GENERIC && !class.descends_from::<T>()) {
            std::hint::cold_path();
            let unplaced = const { T::METHODS.blocks.unplaced };
            if ptr::eq(class, &UNPLACED)
                && let Some(entry) = unplaced.iter().find(|entry| entry.place == self.index)
                && !entry.version.function.is_null()
            {
                // SAFETY: the entry is from `T` or a base, which lies inside `object` (O3, O7).
                return unsafe {
                    let offset = T::HEADER_OFFSET - entry.version.header_offset;
                    let this = ptr::from_ref(object).byte_add(offset) as This<'_>;
                    Some((mem::transmute_copy::<*const (), F>(&entry.version.function), this))
                };
            }
            expect_destructor(header, T::CLASS_NAME);
            return None;
        }
        // SAFETY: only a managed header has versions (O1), and its class descends from exactly `T`.
        // So the function has the type `F`, and its class starts that far before the header (O3, O7).
        unsafe {
            let this = ObjectPtr::from_header(header).as_ptr().byte_sub(version.header_offset);
            Some((mem::transmute_copy::<*const (), F>(&version.function), this as This<'_>))
        }
    }
}

#[cold]
#[track_caller]
fn expect_destructor(header: &Object, class: &str) {
    assert!(
        header.count() == 0,
        "a virtual method was called on a `{class}` whose type parameters were changed by subtyping, \
         so its version has another signature: keep the type that it was made with"
    );
    assert!(
        ptr::eq(header.class(), &UNMANAGED),
        "this `{class}` is not a managed object, so a virtual call cannot tell which version to run: \
         it is a value on the stack, in a `Box`, or a clone. Make it with `create(pool)` or \
         `Retained::new(value)`, and make such calls from an initialiser that takes `&self`"
    );
}

/// What an override of the type `F` needs of the `Answer` from its base.
#[diagnostic::on_unimplemented(
    message = "this overrides nothing: no base has a virtual method of this name",
    label = "not virtual in any base",
    note = "check the spelling; mark the base's method `#[rc(virtual)]` in its `#[methods]` block, or mark this one `#[rc(virtual)]` if it is new"
)]
pub trait Overridable<F> {}

impl<T, const INDEX: usize, F: SameSignature<G>, G> Overridable<G> for Virtual<T, INDEX, F> {}

/// `Self`, the type of a virtual method, is that of its override `F`.
#[diagnostic::on_unimplemented(
    message = "this override has another signature than the virtual method",
    label = "differs from the base's",
    note = "copy the parameter and return types from the base's method, with the base's name in place of any `Self`"
)]
pub trait SameSignature<F> {}

#[diagnostic::do_not_recommend]
impl<F> SameSignature<F> for F {}

/// Builds the methods of the class `T`.
pub struct Kit<T>(PhantomData<*mut T>);

impl<T: OneMethodsBlock> Kit<T> {
    /// Names a method that the block declares.
    ///
    /// # Safety
    ///
    /// `INDEX` is an index into `T::DECLARED`, and is named with no other `F`. `F` is the type of the
    /// method's own version, as an `unsafe fn` with a `This` in place of `&self`.
    #[inline(always)]
    #[must_use]
    pub unsafe fn declare<const INDEX: usize, F>(self) -> Virtual<T, INDEX, F> {
        Virtual(PhantomData)
    }

    /// Passes on a base's answer. That `&T` coerces to the second argument proves that the class
    /// which gave the answer is among its bases.
    pub fn of_base<A: Answer>(self, answer: A, _: &A::Class) -> A {
        answer
    }

    /// The place of the method that `ask` names, which a constant can infer but not call. `F` is the
    /// override's type.
    ///
    /// # Safety
    ///
    /// `ask` ends in [`of_base`](Self::of_base), on its own arguments.
    #[must_use]
    pub const unsafe fn overridden<F, A>(self, _ask: fn(Self, &T) -> A) -> Place<T, F>
    where
        A: Answer + Overridable<F>,
    {
        Place { index: A::PLACE, types: PhantomData }
    }

    /// The entry for a method that the block declares with a body.
    #[must_use]
    pub const fn declared(&self, index: usize, function: *const ()) -> MethodEntry {
        let version = Version { function, header_offset: T::HEADER_OFFSET };
        MethodEntry { place: Methods::<T>::INHERITED.blocks.places + index, version, missing: None }
    }

    /// The entry for an abstract method.
    #[must_use]
    pub const fn missing(&self, index: usize) -> MethodEntry {
        MethodEntry { missing: Some(T::DECLARED[index]), ..self.declared(index, ptr::null()) }
    }

    /// The entry for an override.
    #[must_use]
    pub const fn overriding<F>(&self, place: Place<T, F>, function: *const ()) -> MethodEntry {
        MethodEntry { place: place.index, ..self.declared(0, function) }
    }

    /// Identifies the dispatcher of a method that the block declares.
    #[must_use]
    pub const fn declared_handler<D: 'static>(&self, index: usize, _: &D) -> (TypeId, usize) {
        (TypeId::of::<D>(), Methods::<T>::INHERITED.blocks.places + index)
    }

    /// Identifies the dispatcher of an override.
    #[must_use]
    pub const fn overriding_handler<F, D: 'static>(
        &self,
        place: Place<T, F>,
        _: &D,
    ) -> (TypeId, usize) {
        (TypeId::of::<D>(), place.index)
    }

    /// Puts `entries` in front of the bases'.
    ///
    /// # Safety
    ///
    /// This kit made each entry, and its function takes `&T` and otherwise has the type that was
    /// named for its place (O7).
    #[must_use]
    pub const unsafe fn finish(
        self,
        entries: &'static [MethodEntry],
        handlers: &'static [(TypeId, usize)],
    ) -> Methods<T> {
        let above = &const { Methods::<T>::INHERITED.blocks };
        let names = Names {
            own: T::DECLARED,
            handlers,
            above: Some(&const { Methods::<T>::INHERITED.blocks.names }),
        };
        let blocks = Blocks {
            names,
            entries,
            unplaced: if T::CALLABLE_UNPLACED { entries } else { above.unplaced },
            above: Some(above),
            places: above.places + T::DECLARED.len(),
        };
        Methods { blocks, class: PhantomData }
    }
}
