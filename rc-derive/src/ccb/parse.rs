//! From the `#[ccb(…)]` attributes to the model.

use super::model::{Doubt, File, Glue, Members, Property, Selector};
use crate::errors::Errors;
use crate::keys::{Grammar, Key};
use crate::model::{Class, Field};
use crate::retains::may_be_alias;
use std::collections::{HashMap, HashSet};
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
    base: usize,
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
    for (index, each) in class.fields.iter().enumerate() {
        field(each, index == base, &mut glue, errors);
    }
    refuse_repeated_members(&mut glue, errors);

    let mut seen: HashSet<String> = HashSet::new();
    glue.selectors.retain(|selector| {
        let is_new = seen.insert(selector.name.value());
        if !is_new {
            errors.at(&selector.name, "this selector already has a handler: remove one of them");
        }
        is_new
    });
    let has_members = glue.members.iter().any(|members| members.is_certain);
    glue.is_certain = is_used || has_members || !glue.properties.is_empty();
    (glue.is_certain || !glue.members.is_empty() || !glue.doubts.is_empty()).then_some(glue)
}

fn refuse_repeated_members(glue: &mut Glue<'_>, errors: &mut Errors) {
    // A possible alias has its field's name, so it can only repeat a name from an attribute.
    glue.members.sort_by_key(|members| !members.is_certain);
    let mut fields: HashMap<String, &Field<'_>> = HashMap::new();
    for members in &glue.members {
        for name in &members.names {
            if let Some(other) = fields.insert(name.value(), members.field) {
                let message = format!(
                    "the field `{}` already takes the member {:?}: correct one of the two names",
                    other.name(),
                    name.value(),
                );
                members.refuse(name, message, &mut glue.doubts, errors);
            }
        }
    }
}

fn field<'a>(field: &'a Field<'a>, is_base: bool, glue: &mut Glue<'a>, errors: &mut Errors) {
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
    let is_certain = role.is_some() || optional.is_some() || is_spelt_member(field.ty);
    if role.is_none()
        && is_sound
        && !is_base
        && (is_spelt_member(field.ty) || may_be_alias(field.ty))
    {
        match own_name(field, "member") {
            Err(error) if !is_certain => {
                glue.doubts.push(Doubt { field, message: error.to_string() })
            }
            name => names.extend(errors.ok(name)),
        }
    }
    if role.as_ref().is_some_and(|role| role == "property") {
        glue.properties.extend(names.drain(..).map(|name| Property { field, name }));
    }
    if !names.is_empty() {
        glue.members.push(Members { field, names, optional: optional.is_some(), is_certain });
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

/// A `Member<T>` that is spelt so gets its errors from the derive, which words them better.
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
