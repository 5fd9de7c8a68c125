//! Has the C compiler compare `rc_core.h` with the Rust types.

use crate::object::c_api::{RcClass, RcObject, Runtime};
use crate::object::{Class, Object};
use std::ffi::c_char;
use std::io::Write;
use std::mem::offset_of;
use std::process::{Command, Stdio};

const HEADER: &str = include_str!("../../include/rc_core.h");

trait CType {
    fn spelling() -> String;
}

macro_rules! spell {
    ($($ty:ty = $c:literal,)*) => {$(
        impl CType for $ty {
            fn spelling() -> String {
                $c.into()
            }
        }
    )*};
}

spell! {
    () = "void",
    u32 = "uint32_t",
    u64 = "uint64_t",
    *const c_char = "const char *",
    *mut RcObject = "rc_object *",
    *const RcObject = "const rc_object *",
    std::cell::Cell<*const RcClass> = "const rc_class *",
    &'static Runtime = "const rc_runtime *",
}

impl<R: CType> CType for unsafe extern "C" fn() -> R {
    fn spelling() -> String {
        format!("{} (*)(void)", R::spelling())
    }
}

impl<A: CType, R: CType> CType for unsafe extern "C" fn(A) -> R {
    fn spelling() -> String {
        format!("{} (*)({})", R::spelling(), A::spelling())
    }
}

fn field<S, F: CType>(_: fn(&S) -> &F, c_struct: &str, name: &str, offset: usize) -> String {
    let ty = F::spelling();
    format!(
        "_Static_assert(offsetof({c_struct}, {name}) == {offset}, \"offset of {name}\");
         _Static_assert(_Generic((({c_struct} *)0)->{name}, {ty}: 1, default: 0), \"type of {name}\");\n"
    )
}

/// The pattern has no `..`, so a field that is added in Rust must be added here.
macro_rules! layout {
    ($rust:ident as $c:literal { $($field:ident as $name:literal),* }) => {{
        let _ = |$rust { $($field: _),* }: $rust| ();
        let size = format!("_Static_assert(sizeof({}) == {}, \"size\");\n", $c, size_of::<$rust>());
        [size, $(field(|it: &$rust| &it.$field, $c, $name, offset_of!($rust, $field))),*].concat()
    }};
}

fn compile(header: &str) -> Result<(), String> {
    let checks = [
        layout!(RcObject as "rc_object" { class as "cls" }),
        layout!(RcClass as "rc_class" { runtime as "runtime" }),
        layout!(Runtime as "rc_runtime" {
            retain as "retain", release as "release", autorelease as "autorelease", count as "count",
            class_name as "class_name", pool_push as "pool_push", pool_pop as "pool_pop"
        }),
    ];
    let mut compiler = Command::new("cc")
        .args(["-std=c11", "-fsyntax-only", "-x", "c", "-"])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("a C compiler");
    write!(compiler.stdin.take().unwrap(), "{header}{}", checks.concat()).unwrap();
    let output = compiler.wait_with_output().unwrap();
    if output.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into())
    }
}

#[test]
#[ignore = "needs cc"]
fn the_header_matches_the_rust_side() {
    assert_eq!(compile(HEADER), Ok(()));
    assert_eq!(offset_of!(Class, runtime), offset_of!(RcClass, runtime));
    let object = crate::Retained::new(Object::new());
    // SAFETY: the object is alive.
    let class = unsafe { (*object.as_raw()).class.get() };
    assert_eq!(class.addr(), std::ptr::from_ref(object.class()).addr());
}

#[test]
#[ignore = "needs cc"]
fn a_header_that_has_drifted_is_caught() {
    let drifted = HEADER.replace("uint32_t (*count)", "uint64_t (*count)");
    assert!(compile(&drifted).unwrap_err().contains("type of count"));
}
