//! A job's responses as one reply, for a caller that speaks only JSON.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::{Context, Request, Response};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::work::Progress;

/// The most that a reply may hold.
const MOST_BYTES: usize = 64 << 20;

/// All that a job gave.
#[derive(Debug)]
#[non_exhaustive]
pub enum Reply {
    /// An answer with its `notices`, or a list of answers.
    Json(String),
    /// The one file that `format` asked for: its media type, and its bytes.
    File(&'static str, Vec<u8>),
}

impl Reply {
    /// The reply as JSON, in which a file is `{"type", "base64"}`.
    pub fn into_json(self) -> String {
        match self {
            Self::Json(text) => text,
            Self::File(media, bytes) => {
                json!({ "type": media, "base64": STANDARD.encode(bytes) }).to_string()
            }
        }
    }

    /// The media type of the files with this ending, if jobs make such files.
    pub fn media_type(ending: &str) -> Option<&'static str> {
        Some(match ending {
            "svg" => "image/svg+xml",
            "png" => "image/png",
            "gif" => "image/gif",
            "pdf" => "application/pdf",
            "safetensors" => "application/octet-stream",
            "csv" => "text/csv; charset=utf-8",
            _ => return None,
        })
    }
}

impl Request {
    /// Does the job. Its notes, remarks and summary go to the solver's listener, as notices.
    pub fn reply(&self, context: &Context) -> Result<Reply> {
        let (mut answers, mut files, mut notes) = (JsonList::default(), Vec::new(), Vec::new());
        let tell = |text: &str| context.solver.resources.work.report(Progress::Notice(text));
        let mut bytes = 0;
        self.run(context, None, |response| {
            match response {
                Response::Answer(answer) => answers.push(&answer.to_json()),
                Response::Skipped(error) => answers.push(&json!({ "error": error }).to_string()),
                Response::File(ending, file) => {
                    bytes += file.len();
                    files.extend(Reply::media_type(&ending).map(|media| Reply::File(media, file)));
                }
                Response::Failure(_, error) => return Err(error),
                Response::Shortfall(ErrorKind::Interrupted) => return Err(Error::interrupted()),
                Response::Note(text) => {
                    tell(&format!("note: {text}"));
                    notes.push(text);
                }
                Response::Remark(text) => tell(&text),
                Response::Summary(summary) => tell(&summary.to_string()),
                Response::Heading(_) | Response::Waiting | Response::Shortfall(_) => {}
            }
            if bytes + answers.items.len() > MOST_BYTES {
                refuse!(Limit, "the answer is over the limit of {} MiB", MOST_BYTES >> 20);
            }
            Ok(())
        })?;
        if files.len() == 1 {
            return Ok(files.remove(0));
        }
        files.into_iter().for_each(|file| answers.push(&file.into_json()));
        let JsonList { mut items, count } = answers;
        if count != 1 || self.is_list {
            items.insert(0, '[');
            items.push(']');
        } else if !notes.is_empty() {
            // Every answer is an object.
            items.pop();
            items += &format!(",\"notices\":{}}}", Value::from(notes));
        }
        Ok(Reply::Json(items))
    }
}

/// The text of some JSON values, with commas between them.
#[derive(Default)]
struct JsonList {
    items: String,
    count: usize,
}

impl JsonList {
    fn push(&mut self, item: &str) {
        self.items.extend([if self.count > 0 { "," } else { "" }, item]);
        self.count += 1;
    }
}
