//! Compiles and runs each Rust snippet in the manual.

#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident = $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../", $path))]
        struct $name;
    )*};
}

pages! {
    Readme = "README.md",
    Guide = "docs/guide.md",
    VirtualMethods = "docs/virtual-methods.md",
    Tree = "docs/tree.md",
    Actions = "docs/actions.md",
    Scenes = "docs/scenes.md",
    Porting = "docs/porting.md",
    CocosBuilder = "docs/cocosbuilder.md",
    Leaks = "docs/leaks.md",
    Foreign = "docs/c-and-cpp.md",
}
