//! A file's bytes as a tree of JSON values that know their lines.

use std::borrow::Cow;

use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseOptions, Scanner, ScannerOptions, ast};
use serde_json::Value;

use super::spelling::{self, excerpt, fold, is_dash};
use super::{Finding, LevelError};
use crate::platform::decode_text;

/// These two bound the tree's memory and the stack, and are checked before it is built.
const MAX_VALUES: usize = 500_000;
const MAX_DEPTH: usize = 32;
pub(super) const NOT_JSON: &str = "it is not valid JSON";

#[derive(Clone)]
pub struct Node {
    pub line: u32,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Null,
    Truth(bool),
    /// As it was written.
    Number(String),
    Text(String),
    List(Vec<Node>),
    /// In order, and with any key that is given twice.
    Object(Vec<(String, Node)>),
}

impl Node {
    /// Takes JSON with comments, trailing commas and typographic minus signs.
    pub fn parse(bytes: &[u8]) -> Result<Self, Finding> {
        let text = screen(&decode(bytes)?)?;
        // `[1 2]` may have lost a comma or a digit.
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        let parsed = jsonc_parser::parse_to_ast(&text, &Default::default(), &options);
        let parsed = parsed.map_err(|error| {
            let (before, after) = text.split_at(text.floor_char_boundary(error.range().start));
            let kind = error.kind().to_string().to_lowercase();
            let cause = match after.lines().next().map(excerpt).filter(|near| !near.is_empty()) {
                Some(near) if near.starts_with(['“', '”', '„', '‘', '’']) => {
                    format!("the quotes must be straight ones, at {near}")
                }
                Some(near) => format!("{kind}, at {near}"),
                None => kind,
            };
            fault_after(before, format!("{NOT_JSON}: {cause}"))
        })?;
        let root = parsed.value.ok_or_else(|| fault_after("", "it is empty"))?;
        Ok(Self::from_ast(root, &mut Lines::of(&text)))
    }

    fn from_ast(value: ast::Value, lines: &mut Lines) -> Self {
        let line = lines.at(value.start());
        let content = match value {
            ast::Value::NullKeyword(_) => Content::Null,
            ast::Value::BooleanLit(truth) => Content::Truth(truth.value),
            ast::Value::NumberLit(number) => Content::Number(number.value.to_owned()),
            ast::Value::StringLit(text) => Content::Text(text.value.into_owned()),
            ast::Value::Array(list) => Content::List(
                list.elements.into_iter().map(|item| Self::from_ast(item, lines)).collect(),
            ),
            ast::Value::Object(object) => {
                let members = object.properties.into_iter();
                let member =
                    |it: ast::ObjectProp| (it.name.into_string(), Self::from_ast(it.value, lines));
                Content::Object(members.map(member).collect())
            }
        };
        Self { line, content }
    }

    /// For files that the program wrote itself, which need no more leniency than this.
    pub fn into_json(self) -> Value {
        match self.content {
            Content::Null => Value::Null,
            Content::Truth(truth) => truth.into(),
            Content::Number(text) => spelling::number(&text).map_or(text.into(), Value::Number),
            Content::Text(text) => text.into(),
            Content::List(items) => items.into_iter().map(Self::into_json).collect(),
            Content::Object(members) => {
                members.into_iter().map(|(key, value)| (key, value.into_json())).collect()
            }
        }
    }

    /// The value of `key`, however the key is spelled.
    pub fn member(&self, key: &str) -> Option<&Self> {
        let (Content::Object(members), key) = (&self.content, fold(key)) else { return None };
        members.iter().rfind(|(name, _)| fold(name) == key).map(|(_, value)| value)
    }

    /// The line of a field such as `stacks[0].x`, or of as much of it as there is.
    pub(super) fn line_of(&self, field: &str) -> u32 {
        let mut node = self;
        for step in field.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
            let inner = match &node.content {
                Content::List(items) => step.parse().ok().and_then(|index: usize| items.get(index)),
                _ => node.member(step),
            };
            let Some(inner) = inner else { break };
            node = inner;
        }
        node.line
    }

    /// It takes no fewer bytes than this, without spaces and comments, and with its numbers rounded.
    pub(super) fn size(&self) -> usize {
        1 + match &self.content {
            Content::Null | Content::Truth(_) => 4,
            Content::Number(text) => text.len().min(8),
            Content::Text(text) => text.len(),
            Content::List(items) => items.iter().map(Self::size).sum(),
            Content::Object(members) => members.iter().map(|(key, it)| key.len() + it.size()).sum(),
        }
    }

    /// How a message refers to it.
    pub(super) fn describe(&self) -> String {
        match &self.content {
            Content::Null => "null".to_owned(),
            Content::Truth(truth) => truth.to_string(),
            Content::Number(text) => excerpt(text),
            Content::Text(text) => format!("\"{}\"", excerpt(text)),
            Content::List(_) => "a list".to_owned(),
            Content::Object(_) => "an object".to_owned(),
        }
    }
}

/// Counts lines up to places that are asked for in order.
struct Lines<'t> {
    text: &'t [u8],
    place: usize,
    line: u32,
}

impl<'t> Lines<'t> {
    fn of(text: &'t str) -> Self {
        Self { text: text.as_bytes(), place: 0, line: 1 }
    }

    fn at(&mut self, place: usize) -> u32 {
        let ends_line = |&index: &usize| match self.text[index] {
            b'\r' => self.text.get(index + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        self.line += (self.place..place).filter(ends_line).count() as u32;
        self.place = place;
        self.line
    }
}

fn fault_after(before: &str, cause: impl std::fmt::Display) -> Finding {
    Finding { line: Lines::of(before).at(before.len()), level: None, error: LevelError::new(cause) }
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Finding> {
    const CAUSE: &str = "it is neither UTF-8 nor UTF-16 with a byte-order mark: save it as UTF-8";
    let (text, has_errors) = decode_text(bytes);
    // JSON never holds a NUL, so this is a better message than the parser's.
    let is_wrong = |letter| letter == '\0' || (has_errors && letter == char::REPLACEMENT_CHARACTER);
    match text.find(is_wrong) {
        Some(place) => Err(fault_after(&text[..place], CAUSE)),
        None => Ok(text),
    }
}

/// Holds the text to the limits, and straightens the minus signs that are outside its strings.
fn screen(text: &str) -> Result<String, Finding> {
    let (mut rest, mut screened) = (text, String::new());
    let (mut values, mut depth) = (0, 0_usize);
    loop {
        let mut scanner = Scanner::new(rest, &ScannerOptions::default());
        while let Ok(Some(token)) = scanner.scan() {
            match token {
                Token::OpenBrace | Token::OpenBracket => (values, depth) = (values + 1, depth + 1),
                Token::CloseBrace | Token::CloseBracket => depth = depth.saturating_sub(1),
                Token::Comma | Token::Colon | Token::CommentLine(_) | Token::CommentBlock(_) => {}
                _ => values += 1,
            }
            let cause = match (values > MAX_VALUES, depth > MAX_DEPTH) {
                (true, _) => format!("it has more than the limit of {MAX_VALUES} keys and values"),
                (_, true) => format!("it is nested deeper than the limit of {MAX_DEPTH}"),
                _ => continue,
            };
            return Err(fault_after(&(screened + &rest[..scanner.token_start()]), cause));
        }
        let (scanned, stuck) = rest.split_at(scanner.token_start());
        let number = stuck.strip_prefix(|letter| letter != '-' && is_dash(letter));
        match number.filter(|number| number.starts_with(|c: char| c.is_ascii_digit() || c == '.')) {
            Some(number) => (screened, rest) = (screened + scanned + "-", number),
            // The parser will name whatever else the scanner has stopped at.
            None => return Ok(screened + rest),
        }
    }
}
