use crate::{File, Target, include, playing_file as file, source, tagged};
use rc_core::ccb::format::{CallbackKey, Document};
use rc_core::ccb::{Easing, KeyValue, Keyframe, Reader, Sound, Timeline, Track};
use rc_core::prelude::*;
use support::{Probe, assert_mentions, log, no_leaks, note};

#[derive(RefObject, Default)]
#[ccb(selector("cue" = cue, "skip" = skip))]
struct Stage {
    base: ccb::StockNode,
}

impl Stage {
    fn cue(&self) {
        note(format!("cue@{}", self.animations().time()));
    }

    fn skip(&self) {
        self.animations().run("Outro").unwrap();
    }
}

fn calling(timeline: Timeline, keys: &[(f32, &str)]) -> Timeline {
    let key = |&(time, name): &(f32, &str)| CallbackKey {
        time,
        name: name.into(),
        target: Some(Target::Root),
    };
    Timeline { callbacks: keys.iter().map(key).collect(), ..timeline }
}

fn stage<const N: usize>(files: [(&str, Document); N]) -> Retained<Stage> {
    let mut reader = Reader::new(source(files));
    reader.register::<Stage>("Stage");
    let stage = autoreleasepool(|pool| reader.load(pool, "A.ccbi").map(Stage::retain)).unwrap();
    stage.animations().on_completed(stage.callback(|_, name: &str| note(name)));
    stage
}

fn playing(timelines: Vec<Timeline>) -> Retained<Stage> {
    stage([("A.ccbi", file(File::new("Stage"), timelines))])
}

#[test]
fn a_timeline_chains_and_passes_on_its_spare_time() {
    no_leaks(|| {
        let intro = Timeline {
            chained: Some(1),
            ..calling(Timeline::new(0, "Intro", 1.0), &[(0.5, "cue"), (0.0, "cue")])
        };
        let stage =
            playing(vec![intro, Timeline { chained: Some(1), ..Timeline::new(1, "Idle", 2.0) }]);
        let manager = stage.animations();
        manager.tick(0.25);
        assert_eq!(log(), "cue@0");
        manager.tick(5.25);
        assert_eq!(log(), "cue@0.5 Intro Idle Idle");
        assert_eq!((&*manager.running().unwrap().name, manager.time()), ("Idle", 0.5));
        manager.stop();
        manager.tick(9.0);
        assert_eq!((log().as_str(), manager.last_completed().unwrap().id), ("", 1));
    });
}

#[test]
fn a_completion_callback_may_start_the_next_animation() {
    no_leaks(|| {
        let stage = playing(vec![Timeline::new(0, "First", 1.0), Timeline::new(1, "Second", 1.0)]);
        stage.animations().on_completed(stage.callback(|stage, name: &str| {
            note(name);
            if name == "First" {
                stage.animations().run("Second").unwrap();
            }
        }));
        assert_eq!(stage.retain_count(), 1);
        (0..3).for_each(|_| stage.animations().tick(1.0));
        assert_eq!(log(), "First Second");
    });
}

#[test]
fn a_callback_keyframe_may_replace_its_timeline() {
    let intro = calling(Timeline::new(0, "Intro", 4.0), &[(1.0, "skip"), (2.0, "cue")]);
    playing(vec![intro, Timeline::new(1, "Outro", 1.0)]).animations().tick(3.0);
    assert_eq!(log(), "Outro");
}

#[test]
fn a_callback_may_free_the_scene() {
    no_leaks(|| {
        let slot = std::rc::Rc::new(Slot::from(playing(vec![Timeline {
            chained: Some(0),
            ..Timeline::new(0, "Loop", 1.0)
        }])));
        let (manager, owner) = (slot.get().unwrap().animations(), slot.clone());
        manager.on_completed(slot.get().unwrap().callback(move |_, name: &str| {
            note(name);
            owner.clear();
        }));
        manager.tick(3.5);
        assert_eq!((log().as_str(), manager.retain_count()), ("Loop", 1));
    });
}

#[test]
fn a_callback_may_pause_or_seek_its_timeline() {
    let stage = playing(vec![Timeline {
        sounds: vec![Sound { time: 1.0, file: "".into(), pitch: 1.0, pan: 0.0, gain: 1.0 }],
        ..Timeline::new(0, "Intro", 4.0)
    }]);
    let manager = stage.animations();
    manager.on_sound(stage.callback(|stage, _| stage.animations().set_speed(0.0)));
    manager.tick(3.0);
    assert_eq!(manager.time(), 1.0);

    manager.set_speed(1.0);
    manager.seek(0.5);
    manager.on_sound(stage.callback(|stage, _| stage.animations().seek(3.0)));
    manager.tick(0.75);
    assert_eq!(manager.time(), 3.25);
}

#[test]
fn seeking_and_playing_backwards_call_no_keyframes() {
    let stage = playing(vec![calling(Timeline::new(0, "Door", 2.0), &[(1.0, "cue")])]);
    let manager = stage.animations();
    manager.seek(1.5);
    manager.set_speed(-1.0);
    manager.tick(1.0);
    assert_eq!((log().as_str(), manager.time()), ("", 0.5));
    manager.set_speed(2.0);
    manager.tick(1.0);
    assert_eq!(log(), "cue@1 Door");
}

#[test]
fn a_tween_delays_the_end_and_not_the_callbacks() {
    let stage = playing(vec![calling(Timeline::new(0, "Wave", 1.0), &[(0.5, "cue")])]);
    stage.animations().run_with_tween("Wave", 1.0).unwrap();
    stage.animations().tick(0.5);
    assert_eq!(log(), "cue@0");
    stage.animations().tick(1.25);
    assert_eq!(log(), "");
    stage.animations().tick(0.25);
    assert_eq!(log(), "Wave");
}

#[test]
fn a_callback_at_or_past_the_end_follows_the_completion_unless_a_timeline_is_chained() {
    let short = calling(Timeline::new(0, "Short", 1.0), &[(1.0001, "cue"), (2.0, "cue")]);
    let stage = playing(vec![short.clone()]);
    stage.animations().tick(1.5);
    assert_eq!(log(), "Short cue@0");
    stage.animations().tick(9.0);
    assert_eq!(log(), "cue@0");
    playing(vec![crate::looping(short)]).animations().tick(2.5);
    assert_eq!(log(), "Short Short");
}

#[test]
fn a_keyframe_at_the_very_end_is_called_in_the_tick_of_the_completion() {
    for duration in [1.0, 0.0] {
        let stage = playing(vec![calling(Timeline::new(0, "Die", duration), &[(duration, "cue")])]);
        stage.enter();
        stage.tick(duration);
        assert_eq!((log().as_str(), stage.running_action_count()), ("Die cue@0", 0));
    }
}

#[test]
fn a_long_timeline_ends_in_the_same_frame_as_a_timer() {
    let (seconds, hertz) = (600.0, 144.0);
    let stage = playing(vec![Timeline::new(0, "Song", seconds)]);
    let timer = stage.schedule_once(seconds, |_, _| ());
    stage.enter();
    let mut frames_apart = 0;
    while timer.is_pending() || stage.animations().running().is_some() {
        frames_apart += i32::from(timer.is_pending() != stage.animations().running().is_some());
        stage.tick(1.0 / hertz);
    }
    assert_eq!((frames_apart, log().as_str()), (0, "Song"));
}

#[test]
fn odd_durations_and_steps_end() {
    let looping =
        |duration| playing(vec![Timeline { chained: Some(0), ..Timeline::new(0, "L", duration) }]);
    for duration in [0.0, -1.0, f32::NAN] {
        looping(duration).animations().tick(1.0);
        assert_eq!(log(), "L");
    }
    let stage = looping(1.0);
    [f32::NAN, -5.0].into_iter().for_each(|dt| stage.animations().tick(dt));
    assert_eq!((log().as_str(), stage.animations().time()), ("", 0.0));
    stage.animations().tick(f32::INFINITY);
    assert_eq!(log().matches('L').count(), 1024);
    stage.animations().tick(2000.5);
    assert_eq!((log().matches('L').count(), stage.animations().time()), (1024, 0.5));
}

#[test]
fn an_unknown_timeline_is_an_error_that_lists_the_others() {
    let stage = playing(vec![Timeline::new(0, "Intro", 1.0)]);
    assert_mentions(stage.animations().run("intro").unwrap_err(), &["\"intro\"", "[\"Intro\"]"]);
    assert!(stage.animations().running().is_some());
}

#[test]
fn an_engine_gets_keyframes_and_sounds() {
    let key = Keyframe { time: 0.5, easing: Easing::CubicIn(2.0), value: KeyValue::Degrees(90.0) };
    let track = Track { timeline: 0, property: "rotation".into(), keyframes: vec![key] };
    let sprite = File { tracks: vec![track.clone()], ..tagged(File::new("CCSprite"), 3) };
    let sound = Sound { time: 0.25, file: "ding.wav".into(), pitch: 1.0, pan: 0.0, gain: 1.0 };
    let timeline =
        Timeline { sounds: vec![sound], ..calling(Timeline::new(0, "Spin", 1.0), &[(0.5, "cue")]) };
    let stage = stage([("A.ccbi", file(File::new("Stage").with_child(sprite), vec![timeline]))]);
    let (manager, speaker) = (stage.animations(), Probe::new("speaker"));
    manager.on_sound(speaker.callback(|_, sound: &Sound| note(&*sound.file)));

    let tracks = || {
        manager
            .tracks(&manager.timelines()[0])
            .map(|(node, track)| (node.class_name(), track))
            .collect::<Vec<_>>()
    };
    assert_eq!(tracks(), [("Sprite", &track)]);
    manager.tick(1.0);
    assert_eq!(log(), "ding.wav cue@0.5 Spin");
    stage.remove_child_by_tag(3);
    assert_eq!(tracks(), []);
}

#[test]
fn a_tick_reaches_the_files_that_are_still_included() {
    no_leaks(|| {
        let blink = Timeline {
            chained: Some(0),
            ..calling(Timeline::new(0, "Blink", 1.0), &[(0.5, "cue")])
        };
        let outer = Document::new(
            File::new("Stage").with_children([include("B.ccb"), tagged(include("B.ccb"), 2)]),
        );
        let stage = stage([("A.ccbi", outer), ("B.ccbi", file(File::new("Stage"), vec![blink]))]);
        stage.animations().tick(1.0);
        assert_eq!(log(), "cue@0.5 cue@0.5");
        stage.remove_child_by_tag(2);
        stage.animations().tick(1.0);
        assert_eq!(log(), "cue@0.5");
    });
}
