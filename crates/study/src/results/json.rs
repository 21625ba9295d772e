//! `run.json`, and the format number that lets every later version read it.

use std::fmt::Display;
use std::io::{self, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::ser::{Formatter, PrettyFormatter};

use super::Results;
use crate::Findings;

/// Rises only when an earlier version would misread the files. Adding a field does not raise it.
const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u32,
    #[serde(flatten)]
    contents: &'a T,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

impl Results {
    pub fn to_json(&self) -> String {
        write_versioned(self)
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        let results: Self = read_versioned(text)?;
        match &results.findings {
            Some(Findings::Sweep(sweep)) if sweep.axes.is_empty() || sweep.points() == 0 => {
                Err(damaged("its sweep has no values"))
            }
            _ => Ok(results),
        }
    }
}

pub(super) fn write_versioned(contents: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let layout = InlineArrays(PrettyFormatter::with_indent(b"\t"));
    let mut writer = serde_json::Serializer::with_formatter(&mut bytes, layout);
    let written = Versioned { format: FORMAT, contents }.serialize(&mut writer);
    written.expect("results have only text for keys");
    String::from_utf8(bytes).expect("JSON is UTF-8") + "\n"
}

/// An error reads on from the file's name.
pub(super) fn read_versioned<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let Header { format } = serde_json::from_str(text).map_err(damaged)?;
    if format > FORMAT {
        return Err(format!(
            "has format {format}, and this lancesim reads up to format {FORMAT}; install a newer lancesim"
        ));
    }
    serde_json::from_str(text).map_err(damaged)
}

fn damaged(cause: impl Display) -> String {
    format!("is damaged, or was not written by lancesim: {cause}")
}

/// Gives each field a line, but not each number of an array.
struct InlineArrays(PrettyFormatter<'static>);

impl Formatter for InlineArrays {
    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.0.begin_object(writer)
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.0.end_object(writer)
    }

    fn begin_object_key<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        first: bool,
    ) -> io::Result<()> {
        self.0.begin_object_key(writer, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.0.begin_object_value(writer)
    }

    fn end_object_value<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.0.end_object_value(writer)
    }
}

/// Stores an enum of the rules as the name that users know.
pub(super) mod by_name {
    use lancesim_rules::Named;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(value: &impl Named, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(value.name())
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>, T: Named>(from: D) -> Result<T, D::Error> {
        let name = String::deserialize(from)?;
        T::named(&name).ok_or_else(|| D::Error::custom(format!("unknown name `{name}`")))
    }
}
