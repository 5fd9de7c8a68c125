use rc_core::prelude::*;

type Image = Member<ccb::Sprite>;

#[derive(RefObject, Default)]
#[ccb(file = "../../../tmp/Login.ccbi")]
#[ccb(selector("onEnter:" = enter))]
struct Login {
    base: ccb::Layer,
    #[ccb(member = "m_menu")]
    menu: Member<ccb::Layer>,
    #[ccb(optional)]
    tip: Member<Node>,
    m_logo: Image,
    age: std::time::Duration,
}

impl Login {
    fn enter(&self) {}
}

#[derive(RefObject, Default)]
#[ccb(owner_of = "../../../tmp/Login.ccbi")]
struct Hud {
    base: Object,
    score: Member<ccb::LabelTtf>,
}

fn main() {
    autoreleasepool(|pool| {
        assert!(!Login::create(pool).menu.is_bound() && !Hud::create(pool).score.is_bound())
    });
}
