//! From the model to code.
//!
//! The body of a virtual method or an override becomes a hidden method, its *version*. The name that
//! the user wrote goes to a *dispatcher*, which calls the version in the object's table.
//!
//! Each `unsafe` block holds one call, and none of the user's expressions. What it relies on comes from
//! `OneMethodsBlock::KIT`, whose methods state their conditions.

use super::body::{self, Context};
use super::model::{Block, Method, Role};
use super::signature::{self, Pointers};
use crate::expand::{blame, in_scope, local, parameter_name};
use crate::questions::{self, Questions};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{FnArg, Ident, Path, Signature, Type, Visibility, parse_quote};

/// These describe the method to its callers, so they go on the dispatcher alone.
const FOR_CALLERS: &[&str] = &["doc", "deprecated", "must_use"];

#[derive(Default)]
struct Output {
    /// For an `impl` where the user wrote the block: all that has a body of theirs.
    written: TokenStream,
    /// For an `impl` in a scope of its own.
    generated: TokenStream,
    entries: Vec<TokenStream>,
    handlers: Vec<TokenStream>,
    declared: Vec<String>,
    questions: Questions,
}

pub fn block(block: &Block, runtime: &Path, callable_unplaced: bool) -> TokenStream {
    let overrides = block.methods.iter().filter(|method| method.role == Role::Override);
    let overrides: Vec<&Ident> = overrides.map(|method| &method.signature.ident).collect();
    let class_name = match &block.class {
        Type::Path(ty) => ty.path.segments.last().map(|last| &last.ident),
        _ => None,
    };
    let mut output = Output::default();
    for method in &block.methods {
        let mut context = Context {
            this: method.signature.receiver().map(|receiver| receiver.self_token),
            class: class_name,
            overrides: &overrides,
            conditions: &method.conditions(),
            questions: &mut output.questions,
        };
        let body = method.body.as_ref().map(|body| context.rewrite(body).into_token_stream());
        output.add(method, body);
    }

    let Block { attributes, class, other_items, .. } = block;
    let mut generics = block.generics.clone();
    if !generics.params.is_empty() {
        generics.make_where_clause().predicates.push(parse_quote!(Self: 'static));
    }
    let (parameters, _, bounds) = generics.split_for_impl();
    let Output { written, generated, entries, handlers, declared, questions } = output;
    let (last_base, checks) = questions.finish("__check_methods", &generics);
    let lints = attributes.iter().filter(|attribute| attribute.path().is_ident("allow"));
    let (kit, list, builder) = (kit(), local("entries"), local("__kit"));
    let ids = local("handlers");
    let unplaced = callable_unplaced.then(|| {
        quote!(
            const CALLABLE_UNPLACED: bool = true;
        )
    });
    let generated = quote! {
        #last_base

        #(#lints)*
        #[allow(clippy::type_complexity)]
        impl #parameters #class #bounds { #generated #checks }

        #[automatically_derived]
        unsafe impl #parameters __rc::OneMethodsBlock for #class #bounds {
            const DECLARED: &'static [&'static __rc::core::primitive::str] = &[#(#declared),*];
            #unplaced
            const OWN: __rc::Methods<Self> = {
                let #list = &const {
                    let #builder = &#kit;
                    [#(#entries),*]
                };
                #[allow(deprecated)]
                let #ids = &const {
                    let #builder = &#kit;
                    [#(#handlers),*]
                };
                unsafe { #kit.finish(#list, #ids) }
            };
        }
    };
    let mut output = in_scope(runtime, generated);
    output
        .extend(quote!(#(#attributes)* impl #parameters #class #bounds { #other_items #written }));
    output
}

fn kit() -> TokenStream {
    quote!(<Self as __rc::OneMethodsBlock>::KIT)
}

impl Output {
    fn add(&mut self, method: &Method, body: Option<TokenStream>) {
        let Method { attributes, visibility, signature, role, .. } = method;
        if matches!(role, Role::Ordinary | Role::Virtual) && signature.receiver().is_some() {
            self.questions.require(&method.conditions(), "HidesNothing", &signature.ident);
            if signature.ident == "update" {
                self.check_update(method);
            }
        }
        match role {
            Role::Ordinary | Role::Mistaken => {
                let body = body.unwrap_or_else(|| quote!({ loop {} }));
                return self.written.extend(quote!(#(#attributes)* #visibility #signature #body));
            }
            Role::Virtual => self.declare(method),
            Role::Override => self.overrule(method),
        }
        match body {
            Some(body) => self.written.extend(version(method, &body)),
            None => self.generated.extend(missing_version(method)),
        }
    }

    /// Every cocos2d-x object inherits a virtual `update`, so a port has no `virtual` to copy. An
    /// unmarked one gets a marker of its own, which a subclass's `update` must not find.
    fn check_update(&mut self, method: &Method) {
        let name = Ident::new("unmarked_update", method.signature.ident.span());
        let (conditions, marker) = (method.conditions(), questions::marker(&name));
        self.questions.require(&conditions, "UpdateIsVirtual", &name);
        if method.role == Role::Ordinary {
            self.generated.extend(quote! {
                #conditions
                #[doc(hidden)]
                pub fn #marker(&self) -> __rc::Unmarked { __rc::Unmarked }
            });
        }
    }

    fn declare(&mut self, method: &Method) {
        let (name, conditions, index) =
            (&method.signature.ident, method.conditions(), self.declared.len());
        let Pointers { own, erased } = signature::pointers(&method.signature);
        let (kit, marker, version) = (kit(), questions::marker(name), body::version(name));
        let hidden = hidden(method);
        self.declared.push(name.unraw().to_string());
        self.generated.extend(quote! {
            #conditions
            #hidden
            #[inline(always)]
            pub fn #marker(&self) -> __rc::Virtual<Self, #index, #erased> {
                unsafe { #kit.declare::<#index, #erased>() }
            }
        });
        let this = method.signature.receiver().map(|receiver| receiver.self_token);
        self.generated.extend(dispatcher(method, &quote!(Self::#marker(#this).place())));
        let kit = local("__kit");
        if signature::could_be_a_handler(&method.signature) {
            self.handlers.push(quote!(#conditions #kit.declared_handler(#index, &Self::#name)));
        }
        self.entries.push(match method.body {
            Some(_) => {
                quote!(#conditions #kit.declared(#index, Self::#version as #own as *const ()))
            }
            None => quote!(#conditions #kit.missing(#index)),
        });
    }

    fn overrule(&mut self, method: &Method) {
        let (name, conditions) = (&method.signature.ident, method.conditions());
        let Pointers { own, erased } = signature::pointers(&method.signature);
        let (kit, version, this) = (local("__kit"), body::version(name), local("this"));
        let place = format_ident!("__place_of_{}", name.unraw(), span = blame(name));
        let answer = self.questions.ask(&this, name);
        let overridden = quote_spanned! {blame(name)=>
            <Self as __rc::OneMethodsBlock>::KIT.overridden::<#erased, _>(|#kit, #this| #kit.of_base(#answer, #this))
        };
        self.generated.extend(quote! {
            #conditions
            const #place: __rc::Place<Self, #erased> = unsafe { #overridden };
        });
        self.generated.extend(dispatcher(method, &quote!(Self::#place)));
        if signature::could_be_a_handler(&method.signature) {
            self.handlers
                .push(quote!(#conditions #kit.overriding_handler(Self::#place, &Self::#name)));
        }
        self.entries.push(quote! {
            #conditions #kit.overriding(Self::#place, Self::#version as #own as *const ())
        });
    }
}

/// The attributes of a hidden method. It is `pub`, because a subclass in any module may override a
/// private method, as in C++.
fn hidden(method: &Method) -> TokenStream {
    let is_public = matches!(method.visibility, Visibility::Public(_));
    let lint = (!is_public).then(|| quote!(#[allow(private_interfaces)]));
    quote!(#[doc(hidden)] #lint)
}

fn version(method: &Method, body: &TokenStream) -> TokenStream {
    let (attributes, hidden) = (method.attributes(false, FOR_CALLERS), hidden(method));
    let ident = body::version(&method.signature.ident);
    let signature = Signature { ident, ..method.signature.clone() };
    quote!(#attributes #hidden pub #signature #body)
}

/// What `super` finds for an abstract method: a version whose bound never holds.
fn missing_version(method: &Method) -> TokenStream {
    let (mut signature, names) = with_named_parameters(&method.signature);
    signature.ident = body::version(&signature.ident);
    let (conditions, hidden) = (method.conditions(), hidden(method));
    quote! {
        #conditions #hidden
        pub #signature where for<'__any> Self: __rc::HasBody {
            let _ = (#(#names,)*);
            __rc::core::unreachable!()
        }
    }
}

/// `place` is an expression for the method's place.
fn dispatcher(method: &Method, place: &TokenStream) -> TokenStream {
    let (signature, names) = with_named_parameters(&method.signature);
    let (name, visibility) = (&method.signature.ident, &method.visibility);
    // An override is used even if nothing calls it by this name.
    let is_used = (method.role == Role::Override).then(|| quote!(#[allow(dead_code)]));
    let this = signature.receiver().map(|receiver| receiver.self_token);
    let (version, label) = (body::version(name), name.unraw().to_string());
    let in_destructor = match method.body {
        Some(_) => quote!(Self::#version(#this, #(#names),*)),
        None => quote!(__rc::call_abstract(<Self as __rc::RefObject>::CLASS_NAME, #label)),
    };
    let attributes =
        [method.attributes(true, FOR_CALLERS), method.attributes(true, &["cfg", "allow"])];
    let (function, object) = (local("function"), local("object"));
    quote! {
        #(#attributes)*
        #is_used
        #[inline]
        #[track_caller]
        #visibility #signature {
            match #place.find(#this) {
                __rc::core::option::Option::Some((#function, #object)) => unsafe {
                    #function(#object, #(#names),*)
                },
                _ => #in_destructor,
            }
        }
    }
}

/// The signature with a name in place of each pattern, and those names.
fn with_named_parameters(signature: &Signature) -> (Signature, Vec<Ident>) {
    let (mut signature, mut names) = (signature.clone(), Vec::new());
    for (index, input) in signature.inputs.iter_mut().enumerate() {
        if let FnArg::Typed(input) = input {
            let name = parameter_name(&input.pat, index);
            (input.attrs, *input.pat) = (Vec::new(), parse_quote!(#name));
            names.push(name);
        }
    }
    (signature, names)
}
