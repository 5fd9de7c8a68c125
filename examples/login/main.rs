//! A CocosBuilder screen, with no glue macros and no destructor.
//!
//! Given the path of any `.ccbi` file, it loads that instead.

use rc_core::prelude::*;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/login/assets");
const WINDOW: (f32, f32) = (480.0, 320.0);
const STEP: f32 = 0.125;

#[derive(RefObject, Default)]
#[ccb(file = "examples/login/assets/ui/Login.ccbi", loaded = on_loaded)]
#[ccb(selector("onEnterGame:" = enter_game, "onHalfFaded" = on_half_faded))]
struct Login {
    base: ccb::Layer,
    #[ccb(member = "m_menu")]
    menu: Member<ccb::Menu>,
    #[ccb(member = "m_banner")]
    banner: WeakSlot<Node>,
    #[ccb(member = "m_title")]
    title: Member<ccb::LabelTtf>,
    #[ccb(member = "m_status")]
    status: Member<ccb::LabelTtf>,
    #[ccb(members("m_news1", "m_news2", "m_news3"))]
    news: [Member<ccb::LabelTtf>; 3],
    #[ccb(property)]
    attempts: Cell<u32>,
    has_left: Cell<bool>,
}

impl Login {
    fn on_loaded(&self) {
        let news = self.news.each_ref().map(|label| label.get().string());
        println!(
            "loaded {:?}: {} attempts, news {news:?}",
            self.title.get().string(),
            self.attempts.get()
        );
        self.animations().on_completed(self.callback(Self::on_completed));
    }

    fn enter_game(&self, sender: &ccb::MenuItem) {
        sender.set_enabled(false);
        self.status.get().set_string("Connecting");
        println!("item {} is pressed: {}", sender.tag(), self.status.get().string());
        self.animations().run("Leave").expect("the file has this timeline");
    }

    fn on_half_faded(&self) {
        let (time, place) = (self.animations().time(), self.menu.get().position());
        println!("a callback keyframe at {time} s, with the menu at {place}");
    }

    fn on_completed(&self, timeline: &str) {
        println!("the timeline {timeline:?} has completed");
        self.has_left.set(timeline == "Leave");
    }
}

fn play_login() -> Result<(), Box<dyn Error>> {
    let mut reader = ccb::Reader::new(ASSETS);
    reader.register::<Login>("LoginLayer").set_root_size(WINDOW);
    let login = autoreleasepool(|pool| reader.load(pool, "ui/Login.ccbi").map(Login::retain))?;
    reader.ignored().iter().for_each(|name| println!("{name}"));

    login.enter();
    login.menu.get().child_by_tag::<ccb::MenuItem>(1).ok_or("no first item")?.activate();
    while !login.has_left.get() {
        login.tick(STEP);
    }
    Ok(())
}

/// The resource root is the nearest folder above the file that has all of its sub-files.
fn play_file(file: &Path) -> Result<(), Box<dyn Error>> {
    let file = std::path::absolute(file)?;
    let mut nearest_error: Option<ccb::Error> = None;
    for root in file.ancestors().skip(1) {
        match play_from(root, &file.strip_prefix(root)?.to_string_lossy()) {
            Ok(()) => return Ok(()),
            Err(error) => nearest_error = nearest_error.or(Some(error)),
        }
    }
    Err(nearest_error.ok_or("give the path of a .ccbi file")?.into())
}

fn play_from(folder: &Path, path: &str) -> Result<(), ccb::Error> {
    let mut reader = ccb::Reader::new(folder);
    reader.use_plain_nodes(true).guess_missing_sizes(WINDOW);
    let root = autoreleasepool(|pool| reader.load(pool, path).map(ccb::StockNode::retain))?;
    let (nodes, timelines) = (root.descendants().count() + 1, root.animations().timelines().len());
    println!("loaded {nodes} node(s) and {timelines} timeline(s)");
    reader.ignored().iter().for_each(|name| println!("{name}"));
    root.enter();
    root.tick(STEP);
    Ok(())
}

fn main() -> ExitCode {
    let outcome = rc_core::leaks::assert_no_leaks(|| match std::env::args_os().nth(1) {
        Some(file) => play_file(file.as_ref()),
        None => play_login(),
    });
    if let Err(error) = outcome {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    println!("the scene is gone, and nothing is left alive");
    ExitCode::SUCCESS
}
