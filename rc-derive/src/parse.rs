//! From the struct and its `#[rc(…)]` attributes to the model.

use crate::errors::Errors;
use crate::keys::{Grammar, Key};
use crate::model::{Accessor, AccessorKind, Class, Factory, Field, Shared};
use quote::format_ident;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{
    Data, DeriveInput, Error, FnArg, Ident, Index, Member, Path, ReceiverKind, Result, Safety,
    Signature, Token, Visibility, parse_quote,
};

const ON_STRUCT: Grammar = Grammar {
    attribute: "rc",
    place: "the struct",
    keys: &[
        ("factory", "factory = fn init(&self)"),
        ("inherit", "inherit = fn init(&self)"),
        ("create", "create = make"),
        ("implements", "implements(Update)"),
        ("shared", "shared = weak"),
        ("crate", "crate = renamed_rc_core"),
        ("__starts_tree", ""),
    ],
    repeatable: &["factory", "inherit", "implements"],
};

const ON_FIELD: Grammar = Grammar {
    attribute: "rc",
    place: "a field",
    keys: &[
        ("base", "base"),
        ("get", "get = name"),
        ("set", "set = set_name"),
        ("clear", "clear = clear_name"),
        ("owns", "owns"),
    ],
    repeatable: &[],
};

/// The most that rc-core's `call_declared` passes.
const MAX_PARAMETERS: usize = 16;

pub fn class<'a>(input: &'a DeriveInput, errors: &mut Errors) -> Class<'a> {
    let mut class = Class {
        name: &input.ident,
        visibility: &input.vis,
        generics: &input.generics,
        runtime: parse_quote!(::rc_core),
        fields: Vec::new(),
        factories: Vec::new(),
        lost_a_factory: false,
        interfaces: Vec::new(),
        shared: None,
        create: None,
        starts_tree: false,
        plain_methods: crate::source::plain_methods(&input.ident),
    };
    ON_STRUCT.read(&input.attrs, errors, |name, key| {
        match name {
            "factory" => class.factories.push(key.value()?),
            "implements" => class.interfaces.extend(key.list::<Trait>()?.into_iter().map(|t| t.0)),
            "inherit" => class.factories.push(inherited(key.value()?)?),
            "create" => class.create = Some(key.value()?),
            "__starts_tree" => class.starts_tree = true,
            "shared" => class.shared = Some(shared(key)?),
            _ => class.runtime = key.value()?,
        }
        Ok(())
    });
    class.lost_a_factory = errors.count() > 0;
    if let Data::Struct(data) = &input.data {
        let fields = data.fields.iter().enumerate();
        class.fields = fields.map(|(index, each)| field(index, each, errors)).collect();
    }
    class
}

fn shared(key: Key<'_>) -> Result<Shared> {
    match key.optional_value::<Ident>()? {
        Some(other) if other != "weak" => Err(Error::new(
            other.span(),
            "write `shared` for an instance that the thread retains, or `shared = weak` for one that lives only while others retain it",
        )),
        weak => Ok(Shared { key: key.name, is_weak: weak.is_some() }),
    }
}

fn field<'a>(index: usize, input: &'a syn::Field, errors: &mut Errors) -> Field<'a> {
    let member = match &input.ident {
        Some(name) => Member::Named(name.clone()),
        None => Member::Unnamed(Index { index: index as u32, span: input.ty.span() }),
    };
    let mut field = Field {
        member,
        ty: &input.ty,
        attributes: &input.attrs,
        base: None,
        owns: false,
        accessors: Vec::new(),
    };
    ON_FIELD.read(field.attributes, errors, |name, key| {
        match name {
            "base" => field.base = Some(key.name),
            "owns" => field.owns = true,
            "get" => field.accessors.push(accessor(AccessorKind::Get, "", &key, input)?),
            "set" => field.accessors.push(accessor(AccessorKind::Set, "set_", &key, input)?),
            _ => field.accessors.push(accessor(AccessorKind::Clear, "clear_", &key, input)?),
        }
        Ok(())
    });
    field
}

fn accessor(
    kind: AccessorKind,
    prefix: &str,
    key: &Key<'_>,
    field: &syn::Field,
) -> Result<Accessor> {
    let name = match (key.optional_value()?, &field.ident) {
        (Some(name), _) => name,
        (None, Some(field)) if prefix.is_empty() => field.clone(),
        (None, Some(field)) => format_ident!("{prefix}{}", field.unraw(), span = key.name.span()),
        (None, None) => {
            let message =
                format!("a tuple field has no name: write `{} = {prefix}speed`", key.name);
            return Err(Error::new(key.name.span(), message));
        }
    };
    Ok(Accessor { kind, name })
}

/// A trait in `implements(…)`, with or without `dyn`.
struct Trait(Path);

impl Parse for Trait {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        input.parse::<Option<Token![dyn]>>()?;
        input.parse().map(Self)
    }
}

impl Parse for Factory {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let visibility: Visibility = input.parse()?;
        let initialiser: Signature = input.parse()?;
        let suffix = suffix(&initialiser.ident)?;
        if initialiser.asyncness.is_some() || !matches!(initialiser.safety, Safety::Default) {
            return Err(Error::new_spanned(
                &initialiser,
                "an initialiser cannot be `async` or `unsafe`",
            ));
        }
        if let Some(FnArg::Receiver(receiver)) = initialiser.inputs.first()
            && !matches!(receiver.kind, ReceiverKind::Reference(_, _, None))
        {
            let message = "an initialiser takes `&self`, or no `self` and returns `Self`";
            return Err(Error::new(receiver.self_token.span, message));
        }
        if let Some(extra) = initialiser.inputs.iter().nth(MAX_PARAMETERS) {
            let message = format!("more than {MAX_PARAMETERS} parameters; group some in a struct");
            return Err(Error::new_spanned(extra, message));
        }
        Ok(Self { visibility, suffix, initialiser, is_inherited: false })
    }
}

fn inherited(factory: Factory) -> Result<Factory> {
    if factory.initialiser.receiver().is_none() {
        let message = "only an initialiser that takes `&self` can be inherited: declare this one with `factory`, and have it put the base's result in the `base` field";
        return Err(Error::new(factory.initialiser.ident.span(), message));
    }
    Ok(Factory { is_inherited: true, ..factory })
}

fn suffix(initialiser: &Ident) -> Result<String> {
    match initialiser.unraw().to_string().strip_prefix("init") {
        Some(rest) if rest.is_empty() || rest.starts_with('_') => Ok(rest.into()),
        _ => Err(Error::new(
            initialiser.span(),
            "an initialiser is named `init` or `init_with_x`, which gives `create` or `create_with_x`",
        )),
    }
}
