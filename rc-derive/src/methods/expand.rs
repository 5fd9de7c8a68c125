//! From the model to code.
//!
//! The body of a virtual method or an override becomes a hidden method, its *version*, which `super`
//! calls and the vtable lists. The name that the user wrote goes to a dispatcher.

use super::attributes::{CONDITIONS, LINT_LEVELS};
use super::body::Context;
use super::dispatcher::{self, Dispatchers};
use super::model::{Block, Method, Options, Role};
use super::{numbering, signature, version};
use crate::expand::{blame, in_scope, local};
use crate::hiding::refuse_node_method;
use crate::questions::{self, Questions, hash};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use std::hash::{DefaultHasher, Hash, Hasher};
use syn::ext::IdentExt;
use syn::{Generics, Ident, parse_quote};

struct Output<'a> {
    block: &'a Block,
    options: &'a Options,
    dispatchers: Dispatchers<'a>,
    /// The block's generics, for the impls that hold the user's code and for those that do not.
    written_generics: &'a Generics,
    generics: Generics,
    /// For the user's `impl`, and to go beside it.
    methods: TokenStream,
    beside: TokenStream,
    /// Trait impls, for a scope in which `__rc` is rc-core's private module.
    impls: TokenStream,
    entries: Vec<TokenStream>,
    handlers: Vec<TokenStream>,
    declared: usize,
    questions: Questions,
}

pub fn block(block: &Block, options: &Options) -> TokenStream {
    let Block { attributes, class, other_items, .. } = block;
    let has_entries = block.methods.iter().any(Method::is_in_vtable);
    let name = block.class_name().map(Ident::to_string).unwrap_or_default();
    let number = has_entries.then(|| numbering::next_number(name));
    let (path, kit) = (&options.runtime, local("__kit"));
    let runtime = quote!(#path::__private);
    let as_block = quote!(<Self as #runtime::OneOfEightMethodsBlocks<#number>>);

    let mut written_generics = block.generics.clone();
    if !written_generics.params.is_empty() {
        written_generics.make_where_clause().predicates.push(parse_quote!(Self: 'static));
    }
    let mut generics = written_generics.clone();
    for lifetime in block.generics.lifetimes().map(|each| &each.lifetime) {
        generics.make_where_clause().predicates.push(parse_quote!(#lifetime: 'static));
    }
    let mut output = Output {
        block,
        options,
        dispatchers: Dispatchers {
            runtime: &runtime,
            block: &as_block,
            generics: &block.generics,
            takes_any_text: options.takes_any_text,
        },
        written_generics: &written_generics,
        generics,
        methods: TokenStream::new(),
        beside: TokenStream::new(),
        impls: TokenStream::new(),
        entries: Vec::new(),
        handlers: Vec::new(),
        declared: 0,
        questions: Questions::default(),
    };
    if block.methods.iter().any(|method| method.role == Role::Override) {
        output.questions.prove(quote!(let #kit = #as_block::KIT;));
    }
    output.add_all();

    let Output { generics, methods, beside, mut impls, entries, handlers, questions, .. } = output;
    let (parameters, _, bounds) = generics.split_for_impl();
    let lints = attributes.for_copies();
    let checks = questions.finish(&checks_name(block), &generics);
    if !checks.is_empty() {
        impls.extend(quote! {
            #lints #[allow(clippy::type_complexity)] impl #parameters #class #bounds { #checks }
        });
    }
    if has_entries {
        let handlers = (!handlers.is_empty()).then(|| {
            quote! {
                #[allow(deprecated)]
                const HANDLERS: &'static [__rc::HandlerEntry] = {
                    let #kit = #as_block::KIT;
                    &[#(#handlers),*]
                };
            }
        });
        impls.extend(quote! {
            #lints
            unsafe impl #parameters __rc::OneOfEightMethodsBlocks<#number> for #class #bounds {
                const OWN_METHODS: &'static [__rc::MethodEntry] = {
                    let #kit = #as_block::KIT;
                    &[#(#entries),*]
                };
                #handlers
            }
        });
    }
    let scope = (!impls.is_empty()).then(|| in_scope(path, impls));
    let (parameters, _, bounds) = written_generics.split_for_impl();
    quote!(#attributes impl #parameters #class #bounds { #other_items #methods } #beside #scope)
}

/// A name for the method that holds the checks, which differs from that in the class's other blocks.
fn checks_name(block: &Block) -> String {
    let mut hasher = DefaultHasher::new();
    for method in &block.methods {
        (hash(method.name()), method.conditions().to_string()).hash(&mut hasher);
    }
    if !block.other_items.is_empty() {
        block.other_items.to_string().hash(&mut hasher);
    }
    format!("__check_methods_{:x}", hasher.finish())
}

impl Output<'_> {
    fn add_all(&mut self) {
        let block = self.block;
        let overrides = block.methods.iter().filter(|method| method.role == Role::Override);
        let overrides: Vec<&Ident> = overrides.map(Method::name).collect();
        for method in &block.methods {
            let mut context = Context {
                this: method.signature.receiver().map(|receiver| receiver.self_token),
                class: block.class_name(),
                overrides: &overrides,
                conditions: &method.conditions(),
                questions: &mut self.questions,
            };
            let body = method.body.as_ref().map(|body| context.rewrite(body).into_token_stream());
            self.add(method, body);
        }
        for (conditions, name) in &block.written_by_macros {
            if block.methods.iter().all(|method| method.name() != name) {
                self.questions.require(conditions, "MacroHidesNothing", name);
            }
        }
    }

    fn add(&mut self, method: &Method, body: Option<TokenStream>) {
        let Method { attributes, visibility, signature, role, .. } = method;
        if *role != Role::Mistaken && signature.receiver().is_some() {
            refuse_node_method(&mut self.questions, &method.conditions(), method.name());
        }
        if matches!(role, Role::Ordinary | Role::Virtual) && signature.receiver().is_some() {
            self.questions.require(&method.conditions(), "HidesNothing", method.name());
            if method.name() == "update" {
                self.check_update(method);
            }
        }
        match role {
            Role::Ordinary => self.methods.extend(quote!(#attributes #visibility #signature #body)),
            Role::Mistaken => self.stand_in(method, body),
            Role::Virtual | Role::Override => {
                self.add_dispatcher_and_version(method, body);
                self.check_signature(method);
                self.add_entries(method);
            }
        }
    }

    /// Every cocos2d-x object inherits a virtual `update`, so a port has no `virtual` to copy. A class
    /// says that it has an unmarked one, which a subclass's `update` must not find.
    fn check_update(&mut self, method: &Method) {
        let name = questions::unmarked_update(method.name().span());
        self.questions.require(&method.conditions(), "UpdateIsVirtual", &name);
        if method.role == Role::Ordinary {
            let head = self.impl_head(method, &quote!(), &questions::has_unmarked_update());
            let conditions = method.conditions();
            self.impls.extend(quote!(#conditions #head {}));
        }
    }

    /// Tells subclasses the signature that their overrides of `method` must have.
    fn publish(&mut self, method: &Method) {
        let answer = signature::pointer(&method.signature, &quote!(__Subclass), &quote!(__rc));
        let parameter = quote!(__Subclass: ?__rc::core::marker::Sized);
        let hash = Literal::u64_unsuffixed(hash(method.name()));
        let published = quote!(__rc::VirtualMethod<#hash, __Subclass, #answer>);
        let head = self.impl_head(method, &parameter, &published);
        let attributes = self.attributes_of_impl(method);
        self.impls.extend(quote!(#attributes #head {}));
    }

    /// `unsafe impl … for Class`, with `more` parameters than the block.
    fn impl_head(&self, method: &Method, more: &TokenStream, of: &TokenStream) -> TokenStream {
        let parameters = self.generics.params.iter();
        let (class, bounds) = (&self.block.class, &self.generics.where_clause);
        let word = quote_spanned!(blame(method.name())=> impl);
        quote!(unsafe #word<#(#parameters,)* #more> #of for #class #bounds)
    }

    fn attributes_of_impl(&self, method: &Method) -> TokenStream {
        let (outer, inner) = (self.block.attributes.for_copies(), method.attributes.for_copies());
        quote!(#outer #inner)
    }

    fn add_dispatcher_and_version(&mut self, method: &Method, body: Option<TokenStream>) {
        let attributes = &method.attributes;
        let dispatcher = self.dispatchers.method(method);
        let version = match body {
            Some(body) => version::with_body(method, &body),
            None => version::missing(method, self.dispatchers.runtime),
        };
        let shared =
            attributes.filtered(|it| CONDITIONS.contains(&it) || LINT_LEVELS.contains(&it));
        if attributes.has("expect") {
            // The lint may fire on either method, so one `#[expect]` goes around both.
            let (parameters, _, bounds) = self.written_generics.split_for_impl();
            let (outer, class) = (self.block.attributes.for_copies(), &self.block.class);
            self.beside.extend(quote! {
                #outer #shared impl #parameters #class #bounds { #dispatcher #version }
            });
        } else {
            self.methods.extend(quote!(#shared #dispatcher #shared #version));
        }
    }

    /// Makes the compiler check the version against the signature that callers go by (O7).
    fn check_signature(&mut self, method: &Method) {
        let (name, written) = (method.name(), &method.signature);
        let (span, kit, version) = (blame(name), local("__kit"), version::name(name));
        let pointer = |class| signature::pointer(written, &class, &quote!(__rc));
        let is_published = method.role == Role::Virtual || signature::shows_a_lifetime(written);
        let own = (method.role == Role::Virtual || !is_published).then(|| pointer(quote!(Self)));
        let check = match method.role {
            // An attribute macro may have changed the version.
            Role::Virtual => {
                method.body.as_ref().map(|_| quote_spanned!(span=> let _: #own = Self::#version;))
            }
            _ => {
                let found = self.questions.overridden(&kit, name);
                Some(match own {
                    Some(own) => {
                        quote_spanned!(span=> #kit.same::<#own, _>(#found, Self::#version);)
                    }
                    None => {
                        quote_spanned!(span=> #kit.an_override_needs_the_bases_signature(#found, Self::#version);)
                    }
                })
            }
        };
        if let Some(check) = check {
            let attributes = method.attributes.for_copies();
            self.questions.prove(quote!(#attributes #check));
        }
        if is_published {
            self.publish(method);
        }
    }

    fn add_entries(&mut self, method: &Method) {
        let (name, conditions, kit) = (method.name(), method.conditions(), local("__kit"));
        let (hash, version) = (Literal::u64_unsuffixed(hash(name)), version::name(name));
        let (is_tracked, label, index) =
            (method.is_tracked(), name.unraw().to_string(), self.declared);
        let (function, thunk) =
            (quote!(Self::#version as *const ()), quote!(#kit.thunk::<#hash>()));
        let entry = if method.role == Role::Virtual {
            self.declared += 1;
            let function = match method.body {
                None => quote!(#kit.no_body()),
                Some(_) if is_tracked => thunk,
                Some(_) => function,
            };
            quote!(declares(#hash, #label, #index, #is_tracked, #function))
        } else if is_tracked {
            quote!(overrides_tracked(#hash, #function, #thunk))
        } else {
            quote_spanned!(blame(name)=> overrides(#hash, #function))
        };
        let unplaced = match method.role {
            Role::Virtual => {
                self.options.is_callable_unplaced.then(|| quote!(.callable_unplaced()))
            }
            _ => signature::shows_a_lifetime(&method.signature)
                .then(|| quote!(.with_own_signature())),
        };
        let kit = Ident::new("__kit", kit.span().located_at(name.span()));
        self.entries.push(quote!(#conditions #kit.#entry #unplaced));

        if is_tracked && method.body.is_some() {
            let head = self.impl_head(method, &quote!(), &quote!(__rc::TrackedVersion<#hash>));
            let call = dispatcher::tracked_version(method);
            self.impls.extend(quote!(#conditions #head { #call }));
        }
        // To list a dispatcher is to use it.
        if signature::could_be_a_handler(&method.signature)
            && !method.attributes.expects_dead_code()
            && !self.options.takes_any_text
        {
            let block = self.dispatchers.block;
            self.handlers
                .push(quote!(#conditions #kit.handler(#block::OWN_METHODS, #hash, &Self::#name)));
        }
    }

    /// For a method whose mistake has been reported: all that callers and subclasses need of it to
    /// add no errors of their own.
    fn stand_in(&mut self, method: &Method, body: Option<TokenStream>) {
        self.methods.extend(version::stand_ins(method, body));
        let (name, conditions) = (method.name(), method.conditions());
        let hash = Literal::u64_unsuffixed(hash(name));
        let any_override = quote!(__rc::VirtualMethod<#hash, __Subclass, __Signature>);
        let any_override = self.impl_head(method, &quote!(__Subclass, __Signature), &any_override);
        let other_checks = quote!(__rc::VirtualMethod<#hash, [()], __rc::NotVirtual>);
        let other_checks = self.impl_head(method, &quote!(), &other_checks);
        self.impls.extend(quote!(#conditions #any_override {} #conditions #other_checks {}));
    }
}
