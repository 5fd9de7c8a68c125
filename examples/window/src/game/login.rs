//! The first scene, from a CocosBuilder file.

use super::level::Level;
use super::scenery::add_dim_harbour;
use super::{Session, WINDOW};
use rc_core::prelude::*;
use rc_core::scene::{Director, Easing, Transition, action::*};

macro_rules! asset {
    ($path:literal) => {
        ($path, &include_bytes!(concat!("../../../login/assets/", $path))[..])
    };
}

#[derive(RefObject, Default)]
// These paths start at the package's folder, and the test that plays the game is in another package.
#[cfg_attr(not(test), ccb(file = "../login/assets/ui/Login.ccbi"))]
#[cfg_attr(not(test), ccb(owner_of = "../login/assets/ui/Notice.ccbi"))]
#[cfg_attr(test, ccb(file = "examples/login/assets/ui/Login.ccbi"))]
#[cfg_attr(test, ccb(owner_of = "examples/login/assets/ui/Notice.ccbi"))]
#[ccb(selector("onEnterGame:" = enter_game, "onQuit:" = quit), loaded = on_loaded)]
pub struct Login {
    base: ccb::Layer,
    #[ccb(member = "m_menu")]
    menu: Member<ccb::Menu>,
    #[ccb(member = "m_status")]
    status: Member<ccb::LabelTtf>,
    #[ccb(member = "m_notice")]
    notice: Member<ccb::LabelTtf>,
}

impl Login {
    pub fn load() -> Retained<Self> {
        let files = [asset!("ui/Login.ccbi"), asset!("ui/Banner.ccbi"), asset!("ui/Notice.ccbi")];
        let mut reader = ccb::Reader::new(ccb::Source::bytes(files));
        reader.register::<Self>("LoginLayer");
        with_pool(|pool| reader.load(pool, "ui/Login").map(Self::retain))
            .expect("the file was checked when this compiled")
    }

    fn on_loaded(&self, reader: &ccb::Reader) {
        with_pool(|pool| {
            let notice = reader.load_with_owner(pool, "ui/Notice", self);
            self.add_child(notice.expect("the file was checked when this compiled"));
        });
        self.notice.get().set_visible(false);
        add_dim_harbour(self);
        let best = Session::shared().best_score.get();
        if best > 0 {
            self.status.get().set_string(format!("Best: {best}"));
        }
        let menu = self.menu.get();
        menu.children().for_each(|item| item.set_cascades_color(false));
        for item in (2..=4).filter_map(|tag| menu.child_by_tag::<ccb::MenuItem>(tag)) {
            item.set_callback(self.callback(|this, item: &ccb::MenuItem| {
                item.set_enabled(false);
                this.status.get().set_string("Not open yet");
            }));
        }
        self.animations().on_completed(self.callback(Self::on_completed));
    }

    fn enter_game(&self) {
        self.menu.get().set_enabled(false);
        self.status.get().set_string("Casting off");
        self.animations().run("Leave").expect("the file has this timeline");
    }

    fn on_completed(&self, timeline: &str) {
        if timeline == "Leave" {
            self.notice.get().set_visible(true);
            let slide = move_by(0.8, (-WINDOW.x, 0.0)).ease(Easing::CubicInOut);
            let transition = Transition::new(0.8)
                .incoming(sequence([place((WINDOW.x, 0.0)), slide.clone()]))
                .outgoing(slide);
            Director::shared().replace_scene_with(&Retained::<Level>::default(), transition);
        }
    }

    fn quit(&self) {
        Director::shared().end();
    }
}
