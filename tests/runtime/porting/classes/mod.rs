//! Three classes of a small game, each ported line by line from the C++ beside it.

mod enemy;
mod hud;
mod level;

use enemy::Enemy;
use hud::Hud;
use level::Level;
use rc_core::prelude::*;
use rc_core::scene::{Director, TouchPhase, Vec2, vec2};
use support::no_leaks;

/// Runs `test` on a level that has just entered.
fn play(test: impl FnOnce(&Director, &Level)) {
    ccb::measure_with(|_| Some((40.0, 40.0)));
    no_leaks(|| {
        let director = Director::shared();
        director.set_window_size((480.0, 320.0));
        let level = Retained::<Level>::default();
        director.replace_scene(&level);
        director.tick(0.0);
        test(&director, &level);
        Director::purge_shared();
    });
}

fn tap(director: &Director, point: Vec2) {
    director.touch(TouchPhase::Began, 0, point);
    director.touch(TouchPhase::Ended, 0, point);
}

#[test]
fn a_tapped_enemy_scores_fades_and_goes() {
    play(|director, level| {
        director.tick(2.0);
        director.tick(0.5);
        let enemy = level.find_child::<Enemy>(|_| true).unwrap();
        assert_eq!(enemy.position(), vec2(140.0, 300.0));

        tap(director, enemy.position());
        let hud = level.find_child::<Hud>(|_| true).unwrap();
        assert_eq!(hud.find_child::<ccb::LabelTtf>(|_| true).unwrap().string(), "Score: 10");
        director.tick(0.25);
        assert_eq!((enemy.opacity(), enemy.retain_count()), (0, 1));
    });
}

#[test]
fn the_button_pauses_and_an_enemy_that_lands_starts_the_level_again() {
    play(|director, level| {
        let wait = |seconds| (0..seconds).for_each(|_| director.tick(1.0));
        tap(director, vec2(450.0, 290.0));
        wait(11);
        assert_eq!(level.children().len(), 1);

        tap(director, vec2(450.0, 290.0));
        wait(10);
        assert!(level.is_running());
        wait(1);
        assert!(!level.is_running() && director.running_scene().unwrap().is::<Level>());
    });
}

/// Counts each word, number, string, operator and punctuation mark. Comments and imports are left out.
fn tokens(source: &str) -> usize {
    const PAIRS: [&str; 7] = ["::", "->", "<=", "+=", "-=", "++", "=="];
    let code = source.lines().filter(|line| !line.starts_with("//") && !line.starts_with("use "));
    let mut count = 0;
    for mut rest in code.map(str::trim) {
        while let Some(first) = rest.chars().next() {
            let is_in_word =
                |c: char| c.is_alphanumeric() || c == '_' || (c == '.' && first.is_numeric());
            let length = match first {
                '"' => rest[1..].find('"').unwrap() + 2,
                _ if is_in_word(first) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
                _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => 2,
                _ => 1,
            };
            rest = rest[length..].trim_start();
            count += 1;
        }
    }
    count
}

#[test]
fn the_porting_page_has_the_first_pair_and_the_length_of_each() {
    assert_eq!(tokens("a->b(0.5f, \"x y\"); "), 9);
    let page = include_str!("../../../../docs/porting.md");
    let pairs = [
        ("Enemy", include_str!("enemy.cpp"), include_str!("enemy.rs")),
        ("Hud", include_str!("hud.cpp"), include_str!("hud.rs")),
        ("Level", include_str!("level.cpp"), include_str!("level.rs")),
    ];
    assert!(page.contains(pairs[0].1) && page.contains(pairs[0].2));
    for (class, cpp, rust) in pairs {
        let (cpp, rust) = (tokens(cpp), tokens(rust));
        let figures = format!("| {cpp} | {rust} | {:.2} |", rust as f64 / cpp as f64);
        let row = page.lines().find(|line| line.starts_with(&format!("| `{class}`"))).unwrap();
        assert!(row.ends_with(&figures), "the row for {class} should end with {figures}");
    }
}
