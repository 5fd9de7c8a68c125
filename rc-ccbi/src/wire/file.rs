//! The parts of a file that differ between versions.
//!
//! | Version | Adds |
//! |---|---|
//! | 2 | strings, and nodes with a class, a member, properties and children |
//! | 3 | timelines, autoplay, each node's keyframes, and custom properties |
//! | 4 | the script flag and, when it is set, each node's controller |
//! | 5 | each timeline's callbacks and sounds |

use super::{Input, Output, Result, Tagged, Wire};
use crate::limits::{MAX_BYTES, MAX_DEPTH, MAX_NODES, MAX_PROPERTIES};
use crate::{
    Document, KeyValue, Keyframe, Member, Node, ReadError, ReadErrorKind, Text, Timeline, Track,
    WriteError,
};
use std::collections::HashSet;

const MAGIC: &[u8] = b"ibcc";

impl Document {
    /// Reads a file of version 2 to 5.
    ///
    /// # Errors
    ///
    /// If it is any other file, is damaged, or is past one of the [limits](crate::limits).
    pub fn read(bytes: &[u8]) -> std::result::Result<Self, ReadError> {
        Self::read_and_measure(bytes).map(|(document, _)| document)
    }

    /// Also returns how much of [`MAX_TEXT`](crate::limits::MAX_TEXT) the file uses.
    pub(crate) fn read_and_measure(bytes: &[u8]) -> std::result::Result<(Self, usize), ReadError> {
        let mut input = Input::new(bytes);
        let document = read_document(&mut input).map_err(|error| *error)?;
        Ok((document, input.text_used))
    }

    /// Writes a version 5 file. The [limits](crate::limits) are the reader's, and do not apply.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the document, as when a string is longer than 65,535 bytes.
    pub fn write(&self) -> std::result::Result<Vec<u8>, WriteError> {
        let mut body = Output::default();
        body.count(self.timelines.len());
        for timeline in &self.timelines {
            write_timeline(timeline, &mut body)?;
        }
        write_id(self.autoplay, &mut body)?;
        for (_, node) in self.nodes() {
            write_node(node, self.js_controlled, &mut body)?;
        }

        let mut file = Output::default();
        file.bytes.extend(MAGIC);
        file.write(&5_u32);
        file.write(&self.js_controlled);
        file.count(body.strings.len());
        for text in &body.strings {
            let len = u16::try_from(text.len()).map_err(|_| {
                WriteError(format!("the string {text:.20}… is longer than 65,535 bytes"))
            })?;
            file.bytes.extend(len.to_be_bytes().iter().chain(text.as_bytes()));
        }
        file.bytes.append(&mut body.bytes);
        Ok(file.bytes)
    }
}

/// What the header says, and how many more nodes are allowed.
struct Layout {
    version: u32,
    js_controlled: bool,
    nodes_left: usize,
}

fn read_document(input: &mut Input<'_>) -> Result<Document> {
    let version = read_version(input)?;
    let js_controlled = version >= 4 && input.read()?;
    input.strings = input.list(read_string)?;
    let (timelines, autoplay) = if version >= 3 {
        (input.list(|input| read_timeline(input, version))?, read_id(input)?)
    } else {
        (Vec::new(), None)
    };
    let root = read_node(input, &mut Layout { version, js_controlled, nodes_left: MAX_NODES }, 0)?;
    match input.rest.len() {
        0 => Ok(Document { version, js_controlled, timelines, autoplay, root }),
        extra => Err(input.damaged(format_args!("{extra} more byte(s) after its last node"))),
    }
}

fn read_version(input: &mut Input<'_>) -> Result<u32> {
    let bytes = input.rest;
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let kind = if bytes.is_empty() {
        ReadErrorKind::Empty
    } else if text.starts_with(b"<?xml") || text.starts_with(b"bplist") {
        ReadErrorKind::SourceFile
    } else if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
        ReadErrorKind::NotCcbi
    } else if bytes.get(MAGIC.len()) == Some(&9) {
        // This one version is stored as a byte, and not as a gamma code.
        ReadErrorKind::SpriteBuilder(9)
    } else if bytes.len() > MAX_BYTES {
        ReadErrorKind::TooLarge
    } else {
        input.take(MAGIC.len())?;
        match input.read()? {
            version @ ..2 => ReadErrorKind::TooOld(version),
            version @ 2..=5 => return Ok(version),
            version => ReadErrorKind::SpriteBuilder(version),
        }
    };
    Err(input.error(kind))
}

fn read_string(input: &mut Input<'_>) -> Result<Text> {
    let len = u16::from_be_bytes(input.array()?);
    let text = str::from_utf8(input.take(len.into())?);
    text.map(Text::from).map_err(|_| input.damaged(format_args!("a string that is not UTF-8")))
}

/// A timeline's id, or -1 for none.
fn read_id(input: &mut Input<'_>) -> Result<Option<u32>> {
    Ok(input.read::<i32>()?.try_into().ok())
}

fn write_id(id: Option<u32>, output: &mut Output) -> std::result::Result<(), WriteError> {
    let id = id.map_or(Ok(-1), i32::try_from);
    output.write(&id.map_err(|_| WriteError("a timeline's id needs more than 31 bits".into()))?);
    Ok(())
}

fn read_timeline(input: &mut Input<'_>, version: u32) -> Result<Timeline> {
    Ok(Timeline {
        duration: input.read()?,
        name: input.read()?,
        id: input.read()?,
        chained: read_id(input)?,
        callbacks: if version >= 5 { input.list(Wire::read)? } else { Vec::new() },
        sounds: if version >= 5 { input.list(Wire::read)? } else { Vec::new() },
    })
}

fn write_timeline(timeline: &Timeline, output: &mut Output) -> std::result::Result<(), WriteError> {
    output.write(&timeline.duration);
    output.write(&timeline.name);
    output.write(&timeline.id);
    write_id(timeline.chained, output)?;
    output.count(timeline.callbacks.len());
    timeline.callbacks.iter().for_each(|callback| output.write(callback));
    output.count(timeline.sounds.len());
    timeline.sounds.iter().for_each(|sound| output.write(sound));
    Ok(())
}

fn read_node(input: &mut Input<'_>, layout: &mut Layout, depth: usize) -> Result<Node> {
    if depth == MAX_DEPTH {
        return Err(input.error(ReadErrorKind::TooDeep));
    }
    let left = layout.nodes_left.checked_sub(1);
    layout.nodes_left = left.ok_or_else(|| input.error(ReadErrorKind::TooManyNodes))?;
    let mut node = read_node_itself(input, layout)?;
    node.children = input.list(|input| read_node(input, layout, depth + 1))?;
    Ok(node)
}

fn read_node_itself(input: &mut Input<'_>, layout: &Layout) -> Result<Node> {
    let mut node = Node::new(input.read::<Text>()?);
    if layout.js_controlled {
        node.controller = Some(input.read::<Text>()?).filter(|name| !name.is_empty());
    }
    if let Some(target) = input.read()? {
        node.member = Some(Member { target, name: input.read()? });
    }
    if layout.version >= 3 {
        for _ in 0..input.count()? {
            let timeline = input.read()?;
            node.tracks.append(&mut input.list(|input| read_track(input, timeline))?);
        }
    }
    let regular = input.count()?;
    let custom = if layout.version >= 3 { input.count()? } else { 0 };
    let animated = || node.tracks.iter().map(|track| &track.property).collect::<HashSet<_>>().len();
    if regular + custom > MAX_PROPERTIES
        || (node.tracks.len() > MAX_PROPERTIES && animated() > MAX_PROPERTIES)
    {
        return Err(input.error(ReadErrorKind::TooManyProperties));
    }
    node.properties = input.items(regular, Wire::read)?;
    node.custom = input.items(custom, Wire::read)?;
    Ok(node)
}

/// Writes all but the children, which follow in the same way.
fn write_node(
    node: &Node,
    js_controlled: bool,
    output: &mut Output,
) -> std::result::Result<(), WriteError> {
    output.write(&node.class);
    if js_controlled {
        output.write(&node.controller.clone().unwrap_or_default());
    } else if let Some(name) = &node.controller {
        return Err(WriteError(format!("the controller {name:?} needs `js_controlled`")));
    }
    output.write(&node.member.as_ref().map(|member| member.target));
    if let Some(member) = &node.member {
        output.write(&member.name);
    }
    let by_timeline = || node.tracks.chunk_by(|a, b| a.timeline == b.timeline);
    output.count(by_timeline().count());
    for tracks in by_timeline() {
        output.write(&tracks[0].timeline);
        output.count(tracks.len());
        tracks.iter().try_for_each(|track| write_track(track, output))?;
    }
    output.count(node.properties.len());
    output.count(node.custom.len());
    node.properties.iter().chain(&node.custom).for_each(|property| output.write(property));
    output.count(node.children.len());
    Ok(())
}

fn read_track(input: &mut Input<'_>, timeline: u32) -> Result<Track> {
    let (property, tag) = (input.read()?, input.read()?);
    let keyframes = input.list(|input| {
        Ok(Keyframe {
            time: input.read()?,
            easing: input.read()?,
            value: KeyValue::read_fields(tag, input)?,
        })
    })?;
    Ok(Track { timeline, property, keyframes })
}

fn write_track(track: &Track, output: &mut Output) -> std::result::Result<(), WriteError> {
    let tag = track.keyframes.first().map_or(0, |first| first.value.tag());
    output.write(&track.property);
    output.write(&tag);
    output.count(track.keyframes.len());
    for keyframe in &track.keyframes {
        if keyframe.value.tag() != tag {
            return Err(WriteError(format!("the track {:?} mixes kinds of value", track.property)));
        }
        output.write(&keyframe.time);
        output.write(&keyframe.easing);
        keyframe.value.write_fields(output);
    }
    Ok(())
}
