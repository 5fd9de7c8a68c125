//! The encodings that are the same in every version.

use super::{Input, Output, Result, Tagged, Wire};
use crate::{
    CallbackKey, ControlEvents, Easing, KeyValue, Platform, PositionUnit, Property, ScaleUnit,
    SizeUnit, Sound, Target, Text, Value,
};

/// Implements `Wire` from a reading expression and a writing one.
macro_rules! wire {
    ($ty:ty, |$input:ident| $read:expr, |$this:pat_param, $output:ident| $write:expr) => {
        impl Wire for $ty {
            #[inline]
            fn read($input: &mut Input<'_>) -> Result<Self> {
                $read
            }

            fn write(&self, $output: &mut Output) {
                let $this = self;
                $write;
            }
        }
    };
}

wire!(u8, |input| Ok(input.array::<1>()?[0]), |byte, output| output.bytes.push(*byte));
wire!(bool, |input| Ok(input.read::<u8>()? != 0), |flag, output| output.write(&u8::from(*flag)));
wire!([u8; 3], |input| input.array(), |bytes, output| output.bytes.extend(bytes));
wire!(ControlEvents, |input| input.read().map(Self), |events, output| output.write(&events.0));
wire!(
    [f32; 4],
    |input| Ok([input.read()?, input.read()?, input.read()?, input.read()?]),
    |numbers, output| numbers.iter().for_each(|number| output.write(number))
);

// Stored plus one, because a gamma code has no zero.
wire!(
    u32,
    |input| {
        let number = input.gamma()? - 1;
        number.try_into().map_err(|_| input.damaged(format_args!("the oversized number {number}")))
    },
    |number, output| output.gamma(u64::from(*number) + 1)
);

// 0, -1, 1, -2, 2 and so on are stored as the unsigned 0, 1, 2, 3, 4.
wire!(
    i32,
    |input| input
        .read::<u32>()
        .map(|folded| (folded >> 1).cast_signed() ^ -(folded & 1).cast_signed()),
    |number, output| output.write(&((number << 1) ^ (number >> 31)).cast_unsigned())
);

/// The floats that are stored as a tag alone. Tag 4 is a whole number, and tag 5 is four bytes.
const COMMON_FLOATS: [f32; 4] = [0.0, 1.0, -1.0, 0.5];

wire!(
    f32,
    |input| match input.read::<u8>()? {
        tag @ 0..4 => Ok(COMMON_FLOATS[usize::from(tag)]),
        4 => Ok(input.read::<i32>()? as f32),
        5 => input.array().map(f32::from_le_bytes),
        tag => Err(input.damaged(format_args!("the unknown kind of number {tag}"))),
    },
    |number, output| {
        let is_exactly = |other: &f32| other.to_bits() == number.to_bits();
        if let Some(tag) = COMMON_FLOATS.iter().position(is_exactly) {
            output.bytes.push(tag as u8);
        } else if let Some(whole) = Some(*number as i16).filter(|&whole| is_exactly(&whole.into()))
        {
            output.bytes.push(4);
            output.write(&i32::from(whole));
        } else {
            output.bytes.push(5);
            output.bytes.extend(number.to_le_bytes());
        }
    }
);

wire!(Text, |input| input.text(), |text, output| {
    let index = output.intern(text);
    output.write(&index)
});

wire!(
    Option<Target>,
    |input| match input.read::<u32>()? {
        0 => Ok(None),
        tag => Target::read_fields(tag, input).map(Some),
    },
    |target, output| output.write(&target.map_or(0, |target| target.tag()))
);

wire!(
    Property,
    |input| {
        let (tag, name) = (input.read()?, input.read()?);
        let platform = Platform::read_fields(input.read::<u8>()?.into(), input)?;
        Ok(Self { name, platform, value: Value::read_fields(tag, input)? })
    },
    |property, output| {
        output.write(&property.value.tag());
        output.write(&property.name);
        output.write(&(property.platform.tag() as u8));
        property.value.write_fields(output)
    }
);

/// Structs whose fields are stored in the order given.
macro_rules! records {
    ($($ty:ident { $($field:ident),* })*) => {$(
        wire!(
            $ty,
            |input| Ok(Self { $($field: input.read()?),* }),
            |record, output| { $(output.write(&record.$field);)* }
        );
    )*};
}

records! {
    CallbackKey { time, name, target }
    Sound { time, file, pitch, pan, gain }
}

/// An enum's numbers, and the order of each variant's fields.
macro_rules! tagged {
    ($ty:ident, $what:literal: $($tag:literal $variant:ident $(($($field:ident),*))?),* $(,)?) => {
        #[allow(unused_variables, reason = "some enums have no fields")]
        impl Tagged for $ty {
            fn tag(&self) -> u32 {
                match self {
                    $(Self::$variant { .. } => $tag,)*
                }
            }

            #[inline]
            fn read_fields(tag: u32, input: &mut Input<'_>) -> Result<Self> {
                match tag {
                    $($tag => {
                        $($(let $field = input.read()?;)*)?
                        Ok(Self::$variant $(($($field),*))?)
                    })*
                    _ => Err(input.damaged(format_args!("the unknown {} {tag}", $what))),
                }
            }

            fn write_fields(&self, output: &mut Output) {
                match self {
                    $(Self::$variant $(($($field),*))? => { $($(output.write($field);)*)? })*
                }
            }
        }
    };
}

tagged! { Value, "property type":
    0 Position(x, y, unit), 1 Size(width, height, unit), 2 Point(x, y), 3 PointLock(x, y),
    4 ScaleLock(x, y, unit), 5 Degrees(angle), 6 Integer(number), 7 Float(number),
    8 FloatVar(number, variance), 9 Check(flag), 10 SpriteFrame(sheet, frame), 11 Texture(file),
    12 Byte(number), 13 Color3(color), 14 Color4FVar(color, variance), 15 Flip(x, y),
    16 Blendmode(source, destination), 17 FntFile(file), 18 Text(text), 19 FontTtf(font),
    20 IntegerLabeled(number), 21 Block(selector, target), 22 Animation(file, name),
    23 CcbFile(path), 24 String(text), 25 BlockControl(selector, target, events),
    26 FloatScale(number, unit), 27 FloatXy(x, y),
}

tagged! { KeyValue, "keyframe type":
    0 Position(x, y), 4 ScaleLock(x, y), 5 Degrees(angle), 9 Check(flag),
    10 SpriteFrame(sheet, frame), 12 Byte(number), 13 Color3(color), 27 FloatXy(x, y),
}

tagged! { Easing, "easing":
    0 Instant, 1 Linear, 2 CubicIn(rate), 3 CubicOut(rate), 4 CubicInOut(rate),
    5 ElasticIn(period), 6 ElasticOut(period), 7 ElasticInOut(period),
    8 BounceIn, 9 BounceOut, 10 BounceInOut, 11 BackIn, 12 BackOut, 13 BackInOut,
}

tagged! { PositionUnit, "position type":
    0 BottomLeft, 1 TopLeft, 2 TopRight, 3 BottomRight, 4 Percent, 5 MultiplyResolution,
}

tagged! { SizeUnit, "size type":
    0 Absolute, 1 Percent, 2 RelativeContainer, 3 HorizontalPercent, 4 VerticalPercent,
    5 MultiplyResolution,
}

tagged! { ScaleUnit, "scale type": 0 Absolute, 1 MultiplyResolution }
tagged! { Target, "target": 1 Root, 2 Owner }
tagged! { Platform, "platform": 0 All, 1 Ios, 2 Mac }

/// Enums whose fields come straight after their number.
macro_rules! tag_first {
    ($($ty:ty),*) => {$(
        wire!($ty, |input| Self::read_fields(input.read()?, input), |value, output| {
            output.write(&value.tag());
            value.write_fields(output)
        });
    )*};
}

tag_first!(Easing, PositionUnit, SizeUnit, ScaleUnit);
