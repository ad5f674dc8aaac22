//! A Markdown page, as far as the tests care: its code blocks, links and headings.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

#[derive(Default)]
pub struct Page {
    /// Its path from the repository's root.
    pub name: String,
    pub blocks: Vec<Block>,
    pub links: Vec<String>,
    /// What may follow `#` in a link to it.
    pub anchors: Vec<String>,
}

pub struct Block {
    pub line: usize,
    /// What follows the opening fence. An indented block has nothing.
    pub label: String,
    pub text: String,
}

/// One command, and what the page says that it prints.
#[derive(Debug, PartialEq)]
pub struct Example {
    pub command: String,
    pub shown: Option<String>,
}

impl Page {
    /// The README, and every page of the manual.
    pub fn all() -> Vec<Self> {
        let files = fs::read_dir(root().join("docs")).unwrap();
        let mut names: Vec<String> =
            files.map(|file| format!("docs/{}", file.unwrap().file_name().display())).collect();
        names.push("README.md".into());
        names.sort();
        names.iter().filter(|name| name.ends_with(".md")).map(|name| Self::read(name)).collect()
    }

    pub fn read(name: &str) -> Self {
        Self::parse(name, &fs::read_to_string(root().join(name)).unwrap())
    }

    pub fn parse(name: &str, source: &str) -> Self {
        let (mut page, mut text) = (Self { name: name.into(), ..Self::default() }, String::new());
        for (event, span) in Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter() {
            let block = |label: &str| Block {
                line: source[..span.start].matches('\n').count() + 1,
                label: label.into(),
                text: String::new(),
            };
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    page.blocks.push(match kind {
                        CodeBlockKind::Fenced(label) => block(&label),
                        CodeBlockKind::Indented => block(""),
                    });
                }
                Event::End(TagEnd::CodeBlock) => {
                    page.blocks.last_mut().unwrap().text = text.clone()
                }
                Event::Html(html) if html.contains("<pre") => page.blocks.push(block("<pre>")),
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => {
                    text.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                    page.anchors.push(text.to_lowercase().replace(' ', "-"));
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string());
                }
                Event::Text(piece) | Event::Code(piece) => text.push_str(&piece),
                _ => {}
            }
        }
        page
    }
}

impl Block {
    /// The commands of a script, one a line.
    pub fn script(&self) -> Vec<Example> {
        let text = self.text.replace("\\\n", "");
        let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.map(|line| Example { command: without_comment(line), shown: None }).collect()
    }

    /// The commands after `$ `, each with the lines below it.
    pub fn session(&self) -> Result<Vec<Example>, String> {
        let text = self.text.strip_prefix("$ ").ok_or("a session starts with `$ `")?;
        let example = |part: &str| {
            let (line, shown) = part.split_once('\n').unwrap_or((part, ""));
            Example { command: without_comment(line), shown: Some(shown.into()) }
        };
        Ok(text.split("\n$ ").map(example).collect())
    }
}

fn without_comment(line: &str) -> String {
    line.split("  # ").next().unwrap_or(line).trim().into()
}
