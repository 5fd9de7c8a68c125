use crate::{File, Target};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rc_core::ccb::format::limits::{MAX_BYTES, MAX_DEPTH, MAX_NODES};
use rc_core::ccb::format::{CallbackKey, Document, ReadErrorKind};
use rc_core::ccb::*;
use support::assert_mentions;

/// Has every type of property, keyframe and easing.
fn everything() -> Document {
    use Value::*;
    let text = || "文".into();
    let values = [
        Position(0.0, -1.0, PositionUnit::TopRight),
        Size(0.5, 1e9, SizeUnit::Percent),
        Point(-0.0, 3.0),
        PointLock(1.0, 2.5),
        ScaleLock(2.0, 3.0, ScaleUnit::MultiplyResolution),
        Degrees(-90.0),
        Integer(i32::MIN),
        Float(0.1),
        FloatVar(1.0, 2.0),
        Check(true),
        SpriteFrame(text(), "f".into()),
        Texture(text()),
        Byte(255),
        Color3([1, 2, 3]),
        Color4FVar([0.1; 4], [0.2; 4]),
        Flip(true, false),
        Blendmode(u32::MAX, 771),
        FntFile(text()),
        Text(text()),
        FontTtf(text()),
        IntegerLabeled(i32::MAX),
        Block("pressedA:".into(), Some(Target::Owner)),
        Animation(text(), "a".into()),
        CcbFile("".into()),
        String(text()),
        BlockControl(text(), None, ControlEvents(511)),
        FloatScale(9.0, ScaleUnit::Absolute),
        FloatXy(4.0, 5.0),
    ];
    let keys = [
        KeyValue::Position(1.0, 2.0),
        KeyValue::ScaleLock(1.0, 2.0),
        KeyValue::Degrees(3.0),
        KeyValue::Check(true),
        KeyValue::SpriteFrame(text(), text()),
        KeyValue::Byte(4),
        KeyValue::Color3([5, 6, 7]),
        KeyValue::FloatXy(8.0, 9.0),
    ];
    use Easing::*;
    let easings = [
        Instant,
        Linear,
        CubicIn(2.0),
        CubicOut(2.0),
        CubicInOut(2.0),
        ElasticIn(0.3),
        ElasticOut(0.3),
        ElasticInOut(0.3),
        BounceIn,
        BounceOut,
        BounceInOut,
        BackIn,
        BackOut,
        BackInOut,
    ];
    let track = |value: KeyValue| Track {
        timeline: 1,
        property: text(),
        keyframes: easings
            .map(|easing| Keyframe { time: 0.25, easing, value: value.clone() })
            .into(),
    };
    let item = values
        .into_iter()
        .fold(File::new("CCMenuItem"), |node, value| node.with_property("p", value));
    let root = File {
        tracks: keys.map(track).into(),
        ..File::new("Root").with_custom("c", Integer(1)).with_child(item)
    };
    let timeline = Timeline {
        chained: Some(1),
        callbacks: vec![CallbackKey {
            time: 0.5,
            name: "onCallback1".into(),
            target: Some(Target::Owner),
        }],
        sounds: vec![Sound { time: 1.0, file: text(), pitch: 1.0, pan: -1.0, gain: 0.5 }],
        ..Timeline::new(1, "T", 2.0)
    };
    Document { timelines: vec![timeline], autoplay: Some(1), ..Document::new(root) }
}

#[test]
fn every_kind_of_value_survives_a_write_and_a_read() {
    assert_eq!(Document::read(&everything().write().unwrap()), Ok(everything()));
}

/// Written out by hand from the format, so it does not depend on the writer.
#[test]
fn a_version_2_file_reads() {
    let bytes = b"ibcc\x06\x06\x00\x06CCNode\x00\x01a\x01\x02\x02\x02\x1c\x02\x00\x06\x01";
    let root =
        File::new("CCNode").with_member(Target::Root, "a").with_property("a", Value::Integer(1));
    assert_eq!(Document::read(bytes), Ok(Document { version: 2, ..Document::new(root) }));
}

#[test]
fn other_files_are_told_apart() {
    let cases: [(&[u8], &[&str]); 8] = [
        (b"", &["empty", "publish"]),
        (b"ibcc\x02", &["version 1", "CocosBuilder 2 or 3"]),
        (b"ibcc\x1c", &["version 6", "SpriteBuilder", "build this scene again"]),
        (b"ibcc\x09\x00", &["version 9", "SpriteBuilder"]),
        (b"<?xml version=\"1.0\"?>", &[".ccb source", "Publish"]),
        (b"\xef\xbb\xbf<?xml", &[".ccb source"]),
        (b"bplist00", &[".ccb source"]),
        (b"\x89PNG", &["not a .ccbi"]),
    ];
    for (bytes, parts) in cases {
        assert_mentions(Document::read(bytes).unwrap_err(), parts);
    }
}

#[test]
fn a_file_that_is_cut_anywhere_says_so() {
    let bytes = everything().write().unwrap();
    for len in 1..bytes.len() {
        let error = Document::read(&bytes[..len]).unwrap_err();
        assert_eq!((error.kind, error.offset), (ReadErrorKind::CutShort, len));
    }
}

#[test]
fn files_at_the_limits_read_and_those_past_them_do_not() {
    let leaf = Document::new(File::new("CCNode")).write().unwrap();
    let (header, node) = leaf.split_at(leaf.len() - 6);
    let nested =
        |levels: usize| [header, &[&node[..5], b"\x02"].concat().repeat(levels - 1), node].concat();
    assert!(Document::read(&nested(MAX_DEPTH)).is_ok());
    assert_eq!(Document::read(&nested(100_000)).unwrap_err().kind, ReadErrorKind::TooDeep);

    let wide = Document::new(
        File::new("CCNode").with_children((1..MAX_NODES).map(|_| File::new("CCNode"))),
    );
    let bytes = wide.write().unwrap();
    assert_eq!(Document::read(&bytes).unwrap().nodes().count(), MAX_NODES);
    let one_more = [&bytes[..bytes.len() - 1], b"\x02", node].concat();
    assert_eq!(Document::read(&one_more).unwrap_err().kind, ReadErrorKind::TooManyNodes);

    let huge = [&leaf[..], &vec![0; MAX_BYTES]].concat();
    assert_eq!(Document::read(&huge).unwrap_err().kind, ReadErrorKind::TooLarge);
}

#[test]
fn a_count_of_billions_is_refused_without_allocating() {
    let error = Document::read(b"ibcc\x0c\x00\x00\x00\x00\x80\xff\xff\xff\x7f").unwrap_err();
    assert_eq!(error.kind, ReadErrorKind::CutShort);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_refused_or_loads_and_drops(changes in prop::collection::vec(any::<(usize, u8)>(), 0..3)) {
        let mut bytes = everything().write().unwrap();
        let len = bytes.len();
        changes.into_iter().for_each(|(at, byte)| bytes[at % len] = byte);
        support::any_file::exercise(&bytes);
    }
}
