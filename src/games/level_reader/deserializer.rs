//! A serde deserializer that accepts any spelling of the keys, names and numbers that a type asks
//! for, and builds the canonical JSON as it goes.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Display, Write};

use serde::de::{self, DeserializeSeed, IntoDeserializer, Visitor};
use serde_json::{Map, Number, Value};

use super::spelling::{self, excerpt};
use super::tree::{Content, Node};

pub(super) struct UnknownKey {
    pub line: u32,
    /// The field that it is in.
    pub within: String,
    pub key: String,
    pub known: &'static [&'static str],
}

#[derive(Debug, thiserror::Error)]
pub(super) enum ReadError {
    #[error("it is missing")]
    Missing(&'static str),
    #[error("{0}")]
    Wrong(String),
}

impl de::Error for ReadError {
    fn custom<T: Display>(cause: T) -> Self {
        Self::Wrong(cause.to_string())
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Missing(key)
    }

    fn invalid_value(value: de::Unexpected, expected: &dyn de::Expected) -> Self {
        Self::Wrong(match value {
            de::Unexpected::Signed(number) => format!("{number} is out of range"),
            de::Unexpected::Unsigned(number) => format!("{number} is out of range"),
            _ => format!("{value} is not {expected}"),
        })
    }

    fn invalid_type(value: de::Unexpected, expected: &dyn de::Expected) -> Self {
        Self::Wrong(format!("{value} is not {expected}"))
    }
}

fn is_not(node: &Node, wanted: impl Display) -> ReadError {
    ReadError::Wrong(format!("{} is not {wanted}", node.describe()))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step<'n> {
    Key(&'n str),
    Index(usize),
}

/// The state of one attempt to read a level. `failed` carries over to the next.
#[derive(Default)]
pub(super) struct Pass<'n> {
    /// The path to the value being read. After an error, it is the path to the fault.
    pub path: Vec<Step<'n>>,
    pub failed: BTreeSet<Vec<Step<'n>>>,
    pub unknown_keys: Vec<UnknownKey>,
}

impl<'n> Pass<'n> {
    pub fn field(&self) -> String {
        let mut field = String::new();
        for step in &self.path {
            _ = match step {
                Step::Key(key) if field.is_empty() => write!(field, "{key}"),
                Step::Key(key) => write!(field, ".{key}"),
                Step::Index(index) => write!(field, "[{index}]"),
            };
        }
        field
    }

    fn has_failed(&mut self, step: Step<'n>) -> bool {
        self.path.push(step);
        let has_failed = self.failed.contains(&self.path);
        self.path.pop();
        has_failed
    }

    /// Reads a child of the current value, and returns it with its canonical form.
    fn descend<S: DeserializeSeed<'n>>(
        &mut self,
        step: Step<'n>,
        node: Option<&'n Node>,
        seed: S,
    ) -> Result<(S::Value, Value), ReadError> {
        self.path.push(step);
        let (node, mut canonical) =
            (node.filter(|_| !self.failed.contains(&self.path)), Value::Null);
        let value = seed.deserialize(Reader { node, pass: self, canonical: &mut canonical })?;
        self.path.pop();
        Ok((value, canonical))
    }
}

pub(super) struct Reader<'p, 'n> {
    /// `None` for a stand-in, which is whatever the type asks for: 0, empty, or its first variant.
    pub node: Option<&'n Node>,
    pub pass: &'p mut Pass<'n>,
    pub canonical: &'p mut Value,
}

impl<'n> Reader<'_, 'n> {
    fn number(&self) -> Result<Number, ReadError> {
        let Some(node) = self.node else { return Ok(0.into()) };
        let (Content::Number(text) | Content::Text(text)) = &node.content else {
            return Err(is_not(node, "a number"));
        };
        spelling::number(text).ok_or_else(|| match spelling::number(&text.replace(',', "")) {
            Some(_) => is_not(node, "clear: write a number with no comma, as 1500 or 1.5"),
            None => is_not(node, "a number"),
        })
    }

    fn give_number<V: Visitor<'n>>(
        self,
        number: Number,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        *self.canonical = number.clone().into();
        match (number.as_u64(), number.as_i64()) {
            (Some(whole), _) => visitor.visit_u64(whole),
            (_, Some(whole)) => visitor.visit_i64(whole),
            _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
        }
    }

    fn members(&self, wanted: &dyn de::Expected) -> Result<&'n [(String, Node)], ReadError> {
        match self.node {
            None => Ok(&[]),
            Some(Node { content: Content::Object(members), .. }) => Ok(members),
            Some(node) => Err(is_not(node, wanted)),
        }
    }

    /// Gives each of `keys` that has a value, or that needs a stand-in.
    fn give_members<V: Visitor<'n>>(
        self,
        keys: impl Iterator<Item = (&'n str, Vec<&'n Node>)>,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        let mut members = Vec::new();
        for (key, given) in keys {
            match given[..] {
                _ if self.node.is_none() || self.pass.has_failed(Step::Key(key)) => {
                    members.push((key, None))
                }
                [] | [Node { content: Content::Null, .. }] => {}
                [value] => members.push((key, Some(value))),
                [first, ..] => {
                    self.pass.path.push(Step::Key(key));
                    return Err(ReadError::Wrong(format!(
                        "it is given twice, first on line {}",
                        first.line
                    )));
                }
            }
        }
        members.reverse();
        let mut members = Members { left: members, pass: self.pass, canonical: Map::new() };
        let value = visitor.visit_map(&mut members)?;
        *self.canonical = members.canonical.into();
        Ok(value)
    }
}

macro_rules! same_as {
    ($target:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'n>>(self, visitor: V) -> Result<V::Value, ReadError> {
            self.$target(visitor)
        }
    )*};
}

impl<'n> de::Deserializer<'n> for Reader<'_, 'n> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'n>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self.node.map(|node| &node.content) {
            Some(Content::Null) => visitor.visit_unit(),
            Some(Content::Truth(_)) => self.deserialize_bool(visitor),
            Some(Content::List(_)) => self.deserialize_seq(visitor),
            Some(Content::Object(_)) => self.deserialize_map(visitor),
            Some(Content::Text(_)) if self.number().is_err() => self.deserialize_str(visitor),
            _ => self.deserialize_f64(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'n>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let Some(node) = self.node else { return visitor.visit_bool(false) };
        let truth = match &node.content {
            Content::Truth(truth) => Some(*truth),
            Content::Number(text) | Content::Text(text) => {
                let words = ["false", "no", "0", "true", "yes", "1"];
                spelling::position(&words, text).map(|index| index >= words.len() / 2)
            }
            _ => None,
        };
        let truth = truth.ok_or_else(|| is_not(node, "true or false"))?;
        *self.canonical = truth.into();
        visitor.visit_bool(truth)
    }

    fn deserialize_i64<V: Visitor<'n>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let number = self.number()?;
        match self.node.zip(number.as_f64().filter(|_| number.is_f64())) {
            Some((node, huge)) if huge.trunc() == huge => Err(is_not(node, "in range")),
            Some((node, _)) => Err(is_not(node, "a whole number")),
            None => self.give_number(number, visitor),
        }
    }

    fn deserialize_f64<V: Visitor<'n>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let number = self.number()?;
        self.give_number(number, visitor)
    }

    fn deserialize_str<V: Visitor<'n>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let text = match self.node {
            None => "",
            Some(Node { content: Content::Text(text) | Content::Number(text), .. }) => text,
            Some(node) => return Err(is_not(node, "text")),
        };
        *self.canonical = text.into();
        visitor.visit_borrowed_str(text)
    }

    fn deserialize_option<V: Visitor<'n>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self.node.map(|node| &node.content) {
            None | Some(Content::Null) => visitor.visit_none(),
            // Blank text counts as no value, as a spreadsheet exports an empty cell that way.
            Some(Content::Text(text)) if text.trim().is_empty() => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'n>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let items = match self.node {
            None => &[][..],
            Some(Node { content: Content::List(items), .. }) => items,
            Some(node) => return Err(is_not(node, "a list")),
        };
        let mut items = Items { all: items, pass: self.pass, canonical: Vec::new() };
        let value = visitor.visit_seq(&mut items)?;
        if items.canonical.len() < items.all.len() {
            return Err(ReadError::Wrong(format!(
                "it has more than {} items",
                items.canonical.len()
            )));
        }
        *self.canonical = items.canonical.into();
        Ok(value)
    }

    fn deserialize_map<V: Visitor<'n>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let mut given = BTreeMap::<_, Vec<_>>::new();
        for (key, value) in self.members(&visitor)? {
            given.entry(key.as_str()).or_default().push(value);
        }
        self.give_members(given.into_iter(), visitor)
    }

    fn deserialize_struct<V: Visitor<'n>>(
        self,
        _name: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        let mut given = vec![Vec::new(); known.len()];
        for (key, value) in self.members(&visitor)? {
            match spelling::position(known, key) {
                Some(index) => given[index].push(value),
                None => {
                    let (line, within, key) = (value.line, self.pass.field(), excerpt(key));
                    self.pass.unknown_keys.push(UnknownKey { line, within, key, known });
                }
            }
        }
        self.give_members(known.iter().copied().zip(given), visitor)
    }

    /// Only variants without data, by name.
    fn deserialize_enum<V: Visitor<'n>>(
        self,
        _name: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        let index = match self.node {
            None => 0,
            Some(node) => match &node.content {
                Content::Text(text) => spelling::position(names, text),
                _ => None,
            }
            .ok_or_else(|| is_not(node, format_args!("one of {}", names.join(", "))))?,
        };
        *self.canonical = names[index].into();
        visitor.visit_enum(names[index].into_deserializer())
    }

    fn deserialize_newtype_struct<V: Visitor<'n>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        visitor.visit_newtype_struct(self)
    }

    same_as!(deserialize_i64: deserialize_i8 deserialize_i16 deserialize_i32);
    same_as!(deserialize_i64: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    same_as!(deserialize_str: deserialize_char deserialize_string deserialize_identifier);
    serde::forward_to_deserialize_any! {
        <W: Visitor<'n>> f32 bytes byte_buf unit unit_struct tuple tuple_struct ignored_any
    }
}

struct Items<'p, 'n> {
    all: &'n [Node],
    pass: &'p mut Pass<'n>,
    canonical: Vec<Value>,
}

impl<'n> de::SeqAccess<'n> for Items<'_, 'n> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'n>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ReadError> {
        let index = self.canonical.len();
        let Some(item) = self.all.get(index) else { return Ok(None) };
        let (value, canonical) = self.pass.descend(Step::Index(index), Some(item), seed)?;
        self.canonical.push(canonical);
        Ok(Some(value))
    }
}

struct Members<'p, 'n> {
    /// The members still to be read, in reverse order.
    left: Vec<(&'n str, Option<&'n Node>)>,
    pass: &'p mut Pass<'n>,
    canonical: Map<String, Value>,
}

impl<'n> de::MapAccess<'n> for Members<'_, 'n> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'n>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ReadError> {
        self.left.last().map(|&(key, _)| seed.deserialize(key.into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'n>>(&mut self, seed: S) -> Result<S::Value, ReadError> {
        let (key, node) = self.left.pop().expect("serde asks for a value only after its key");
        let (value, canonical) = self.pass.descend(Step::Key(key), node, seed)?;
        if !canonical.is_null() {
            self.canonical.insert(key.to_owned(), canonical);
        }
        Ok(value)
    }
}
