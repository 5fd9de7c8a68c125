//! From the `#[ccb(…)]` attributes to the model.

use super::model::{File, Glue, Members, Property, Selector};
use crate::errors::Errors;
use crate::keys::{Grammar, Key};
use crate::model::{Class, Field};
use std::collections::HashSet;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{DeriveInput, Error, Ident, LitStr, Member, Result, Token, Type};

const ON_STRUCT: Grammar = Grammar {
    attribute: "ccb",
    place: "the struct",
    keys: &[
        ("file", r#"file = "assets/Login.ccbi""#),
        ("owner_of", r#"owner_of = "assets/Hud.ccbi""#),
        ("root", r#"root = "assets""#),
        ("selector", r#"selector("onPlay:" = play)"#),
        ("loaded", "loaded = on_loaded"),
        ("strict", "strict"),
    ],
    repeatable: &["file", "owner_of", "selector"],
};

const ON_FIELD: Grammar = Grammar {
    attribute: "ccb",
    place: "a field",
    keys: &[
        ("member", r#"member = "m_menu""#),
        ("members", r#"members("star1", "star2")"#),
        ("optional", "optional"),
        ("property", r#"property = "speed""#),
    ],
    repeatable: &[],
};

/// Returns `None` for a class that takes nothing from a file.
pub fn glue<'a>(
    input: &DeriveInput,
    class: &'a Class<'a>,
    errors: &mut Errors,
) -> Option<Glue<'a>> {
    let (mut glue, mut is_used) = (Glue::default(), false);
    ON_STRUCT.read(&input.attrs, errors, |name, key| {
        is_used = true;
        match name {
            "root" => glue.root = Some(key.value()?),
            "selector" => glue.selectors.extend(key.list()?),
            "loaded" => glue.loaded = Some(key.value()?),
            "strict" => glue.strict = true,
            _ => glue.files.push(File { path: key.value()?, is_owner: name == "owner_of" }),
        }
        Ok(())
    });
    for each in &class.fields {
        field(each, &mut glue, errors);
    }

    let mut seen: HashSet<String> = HashSet::new();
    glue.selectors.retain(|selector| {
        let is_new = seen.insert(selector.name.value());
        if !is_new {
            errors.at(&selector.name, "this selector already has a handler: remove one of them");
        }
        is_new
    });
    (is_used || !glue.members.is_empty() || !glue.properties.is_empty()).then_some(glue)
}

fn field<'a>(field: &'a Field<'a>, glue: &mut Glue<'a>, errors: &mut Errors) {
    let (mut role, mut optional): (Option<Ident>, Option<Ident>) = (None, None);
    let mut names: Vec<LitStr> = Vec::new();
    let is_sound = ON_FIELD.read(field.attributes, errors, |name, key| {
        if name == "optional" {
            optional = Some(key.name);
        } else if let Some(first) = &role {
            let message = format!("this field already has `{first}`: remove one of the two");
            return Err(Error::new(key.name.span(), message));
        } else {
            names = if name == "members" { key.list()? } else { vec![name_or_own(&key, field)?] };
            role = Some(key.name);
        }
        Ok(())
    });
    if role.is_none() && is_sound && is_spelt_member(field.ty) {
        names.extend(errors.ok(own_name(field, "member")));
    }
    if role.as_ref().is_some_and(|role| role == "property") {
        glue.properties.extend(names.drain(..).map(|name| Property { field, name }));
    }
    if !names.is_empty() {
        glue.members.push(Members { field, names, optional: optional.is_some() });
    } else if let Some(optional) = optional.filter(|_| is_sound) {
        errors.at(optional, "only a member can be `optional`: add `member`, or remove this");
    }
}

fn name_or_own(key: &Key<'_>, field: &Field<'_>) -> Result<LitStr> {
    key.optional_value()?.map_or_else(|| own_name(field, &key.name.to_string()), Ok)
}

fn own_name(field: &Field<'_>, key: &str) -> Result<LitStr> {
    match &field.member {
        Member::Named(name) => Ok(LitStr::new(&field.name(), name.span())),
        Member::Unnamed(_) => {
            let message = format!(r#"a tuple field has no name: write `#[ccb({key} = "name")]`"#);
            Err(Error::new(field.ty.span(), message))
        }
    }
}

/// Lets a `Member<T>` go without an attribute. A wrong guess is a type error.
fn is_spelt_member(ty: &Type) -> bool {
    match ty {
        Type::Group(group) => is_spelt_member(&group.elem),
        Type::Path(ty) => (ty.path.segments.last())
            .is_some_and(|last| last.ident == "Member" && !last.arguments.is_none()),
        _ => false,
    }
}

impl Parse for Selector {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let name: LitStr = input.parse()?;
        input.parse::<Token![=]>()?;
        Ok(Self { name, method: input.parse()? })
    }
}
