//! Replies, whole and in parts.

use std::io;

use serde::Serialize;

use crate::{Budget, Error, Result};

const JSON: &str = "application/json";
const NDJSON: &str = "application/x-ndjson";
/// A list that ends within this is sent whole, so that it has a length, and an error anywhere in it has its status.
const MAX_WHOLE_BYTES: usize = 4 << 20;
const PART_BYTES: usize = 128 << 10;

/// The answer to a request.
#[derive(Debug)]
pub struct Reply {
    /// All of it that has not been sent in parts.
    pub body: Vec<u8>,
    /// Its media type, with its charset if it needs one.
    pub media_type: std::borrow::Cow<'static, str>,
    /// The name to save it under, if it is a file to keep.
    pub file_name: Option<String>,
    /// Whether it would always answer so, for an operation that may not.
    pub is_repeatable: bool,
}

impl Reply {
    pub(crate) fn file(body: Vec<u8>, media_type: &'static str) -> Self {
        Self { body, media_type: media_type.into(), file_name: None, is_repeatable: false }
    }

    pub(crate) fn json(value: &impl Serialize) -> Self {
        Self::file(json(value), JSON)
    }

    /// This JSON as the last line of a stream.
    pub(crate) fn into_last_line(self) -> Self {
        Self { body: line(self.body), media_type: NDJSON.into(), is_repeatable: false, ..self }
    }
}

pub(crate) fn json(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(1024);
    serialize(&mut bytes, value).expect("replies have only strings as keys");
    bytes
}

fn serialize(out: impl io::Write, value: &impl Serialize) -> serde_json::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(out, BytesAsText))
}

/// Most of a reply's strings are moves and points. As bytes, they skip the search for characters to escape.
struct BytesAsText;

impl serde_json::ser::Formatter for BytesAsText {
    #[inline]
    fn write_byte_array<W: ?Sized + io::Write>(&mut self, out: &mut W, ascii: &[u8]) -> io::Result<()> {
        out.write_all(b"\"")?;
        out.write_all(ascii)?;
        out.write_all(b"\"")
    }
}

pub(crate) fn line(mut json: Vec<u8>) -> Vec<u8> {
    json.push(b'\n');
    json
}

/// Takes a part of a reply, and says whether to go on.
type Sender<'a> = &'a mut dyn FnMut(&[u8]) -> bool;

/// One asking of a request: its budget, and where the early parts of its reply go.
pub struct Call<'a> {
    pub(crate) budget: &'a Budget,
    send: Option<Sender<'a>>,
}

impl<'a> Call<'a> {
    /// A call that gets its reply whole.
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, send: None }
    }

    /// A call that is sent the lines of a stream, and the parts of a long list, as they are ready.
    pub fn sending(budget: &'a Budget, send: Sender<'a>) -> Self {
        Self { budget, send: Some(send) }
    }

    /// Stops the work if the part is not wanted.
    pub(crate) fn send(&mut self, part: &[u8]) {
        if self.send.as_mut().is_some_and(|send| !send(part)) {
            self.budget.stop();
        }
    }
}

/// Writes a reply whose one field is a list of any length, without ever holding a long one whole.
pub(crate) struct List<'a, 'b> {
    call: &'a mut Call<'b>,
    unsent: Vec<u8>,
    max_unsent: usize,
    is_empty: bool,
}

impl<'a, 'b> List<'a, 'b> {
    pub fn new(field: &str, call: &'a mut Call<'b>) -> Self {
        let max_unsent = if call.send.is_some() { MAX_WHOLE_BYTES } else { usize::MAX };
        Self { call, unsent: format!("{{\"{field}\":[").into_bytes(), max_unsent, is_empty: true }
    }

    pub fn push(&mut self, item: &impl Serialize) -> Result<()> {
        self.push_by(|list| Ok(serialize(list, item)?))
    }

    /// Adds an item whose JSON is already written, in pieces.
    pub fn push_json(&mut self, pieces: &[&[u8]]) -> Result<()> {
        self.push_by(|list| pieces.iter().try_for_each(|piece| io::Write::write_all(list, piece)))
    }

    fn push_by(&mut self, write: impl FnOnce(&mut Self) -> io::Result<()>) -> Result<()> {
        if !std::mem::take(&mut self.is_empty) {
            self.unsent.push(b',');
        }
        let written = write(self);
        self.call.budget.check()?;
        written.map_err(|_| Error::Stopped)
    }

    pub fn finish(mut self) -> Reply {
        self.unsent.extend(b"]}");
        Reply::file(self.unsent, JSON)
    }

    #[cold]
    fn send_part(&mut self) -> io::Result<()> {
        self.call.send(&self.unsent);
        (self.unsent, self.max_unsent) = (Vec::with_capacity(2 * PART_BYTES), PART_BYTES);
        self.call.budget.check().map_err(io::Error::other)
    }
}

impl io::Write for List<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.unsent.extend_from_slice(bytes);
        if self.unsent.len() > self.max_unsent { self.send_part() } else { Ok(()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
