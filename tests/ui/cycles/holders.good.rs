#![forbid(unsafe_code)]
#![allow(dead_code)]
use rc_core::prelude::*;

#[derive(HoldsObjects)]
enum Content {
    Empty,
    View(#[rc(owns)] Retained<Panel>),
    Split(Box<Self>, Box<Content>),
    Link(Weak<Panel>),
}

#[derive(HoldsObjects)]
enum Never {}

#[derive(HoldsObjects)]
struct Borrowed<'a, T: ?Sized>(&'a Panel, Box<T>);

/// Generic types that lead to each other.
#[derive(RefObject)]
struct Left<T: RefObject> {
    base: Object,
    right: Slot<Right<T>>,
}

#[derive(RefObject)]
struct Right<T: RefObject> {
    base: Object,
    lefts: RefVec<Left<Right<T>>>,
}

type Row = (f32, f32, f32, f32, f32, f32);
type Matrix = (Row, Row, Row, Row, Row, Row);

#[derive(RefObject)]
struct Panel {
    base: Node,
    content: Content,
    matrix: Matrix,
    pair: Slot<Left<Object>>,
}

fn main() {
    let (content, matrix) = (Content::Empty, Matrix::default());
    let panel = Panel { base: Node::default(), content, matrix, pair: Slot::new() };
    assert!(Retained::new(panel).pair.is_empty());
}
