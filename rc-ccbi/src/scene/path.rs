//! Paths inside the resource root.

/// Spells `path` with `/` alone and without `.` or `..`. Returns `None` if it is absolute, names a
/// drive, or climbs out of the root.
///
/// ```
/// assert_eq!(rc_ccbi::scene::normalize(r"ui\old\..\Login.ccbi").unwrap(), "ui/Login.ccbi");
/// assert_eq!(rc_ccbi::scene::normalize("../secret.ccbi"), None);
/// ```
#[must_use]
pub fn normalize(path: &str) -> Option<String> {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            name => parts.push(name),
        }
    }
    let names_a_drive = parts.first().is_some_and(|first| first.as_bytes().get(1) == Some(&b':'));
    (!path.starts_with(['/', '\\']) && !names_a_drive).then(|| parts.join("/"))
}

/// A reference keeps the editor's extension, so this gives it the published one.
pub(super) fn published(reference: &str) -> String {
    let stem = reference.strip_suffix(".ccb").or_else(|| reference.strip_suffix(".ccbi"));
    format!("{}.ccbi", stem.unwrap_or(reference))
}
