//! Calls a user's method in a way that explains a mismatch with its declaration.

/// A function that takes the arguments `A`, a tuple.
#[diagnostic::on_unimplemented(
    message = "this method's parameters do not match its `#[rc(factory = …)]` declaration",
    label = "declared here as taking `{A}`",
    note = "copy the method's signature into the attribute; an initialiser takes `&self` or no `self`, never `&mut self`"
)]
pub trait Takes<A> {
    /// What it returns.
    type Output;
    /// Calls it.
    fn call(self, arguments: A) -> Self::Output;
}

/// `Self` is the declared return type `R`.
#[diagnostic::on_unimplemented(
    message = "this method returns `{Self}`, but its `#[rc(factory = …)]` declaration says `{R}`",
    label = "declared here",
    note = "copy the method's return type into the attribute"
)]
pub trait Returns<R> {
    /// The identity.
    fn declared(self) -> R;
}

#[diagnostic::do_not_recommend]
impl<R> Returns<R> for R {
    #[inline(always)]
    fn declared(self) -> R {
        self
    }
}

/// The declared arguments, `Self`, are the ones that the method takes, `A`.
#[diagnostic::on_unimplemented(
    message = "this method takes `{A}`, but its `#[rc(factory = …)]` declaration says `{Self}`",
    label = "declared here",
    note = "copy the method's signature into the attribute"
)]
pub trait Passes<A> {
    /// The identity.
    fn taken(self) -> A;
}

#[diagnostic::do_not_recommend]
impl<A> Passes<A> for A {
    #[inline(always)]
    fn taken(self) -> A {
        self
    }
}

/// Stands in for an initialiser that the class declares and does not have.
pub struct NoOwnInitialiser;

/// Implemented for nothing.
#[diagnostic::on_unimplemented(
    message = "this class declares an initialiser that it does not have",
    label = "no such method in this class's own `impl`",
    note = "to use a base's, write `inherit` in place of `factory`, as in `#[rc(inherit = fn init(&self))]`; otherwise write the method"
)]
pub trait IsWritten {
    /// Unknown, so that the result adds no second error.
    type Output;
}

impl<A: IsWritten> Takes<A> for NoOwnInitialiser {
    type Output = A::Output;

    fn call(self, _: A) -> A::Output {
        unreachable!("no type implements `IsWritten`")
    }
}

/// Calls `method` with `arguments`.
#[inline(always)]
pub fn call_declared<R, A, F, D>(method: F, arguments: D) -> R
where
    F: Takes<A, Output: Returns<R>>,
    D: Passes<A>,
{
    method.call(arguments.taken()).declared()
}

macro_rules! takes {
    (@one $($name:ident: $ty:ident),*) => {
        #[diagnostic::do_not_recommend]
        impl<Method: FnOnce($($ty),*) -> Output, Output, $($ty),*> Takes<($($ty,)*)> for Method {
            type Output = Output;

            #[inline(always)]
            fn call(self, ($($name,)*): ($($ty,)*)) -> Output {
                self($($name),*)
            }
        }
    };
    () => { takes!(@one); };
    ($first:ident: $first_ty:ident $(, $name:ident: $ty:ident)*) => {
        takes!(@one $first: $first_ty $(, $name: $ty)*);
        takes!($($name: $ty),*);
    };
}

takes!(a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H, i: I, j: J, k: K, l: L, m: M, n: N, o: O, p: P);
