//! A file of levels, with its faults and warnings.

use std::collections::BTreeSet;

use super::deserializer::UnknownKey;
use super::spelling::{self, excerpt, fold};
use super::tree::{Content, NOT_JSON, Node};
use super::{LevelError, MAX_FAULTS, Reading};

const MAX_LEVELS: usize = 5000;

/// A fault or a warning, and where it is.
#[derive(Clone, Debug)]
pub struct Finding {
    pub line: u32,
    /// From 0. `None` for the file as a whole.
    pub level: Option<u32>,
    pub error: LevelError,
}

#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// In the order of the file. With any of these, it is refused.
    pub faults: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

impl Findings {
    /// Whether the reading stopped before the end of the file.
    pub fn is_full(&self) -> bool {
        self.faults.len() >= MAX_FAULTS
    }
}

impl From<Finding> for Findings {
    fn from(fault: Finding) -> Self {
        Self { faults: vec![fault], warnings: Vec::new() }
    }
}

pub struct LevelFile {
    /// At least one.
    pub levels: Vec<Node>,
    pub findings: Findings,
    /// The unknown keys already warned of. One is often in every level, and one warning will do.
    warned_of: BTreeSet<String>,
}

/// A list of plain values is never a level, but may be a part of one that is written with no keys.
fn is_row(node: &Node) -> bool {
    let is_plain = |item: &Node| !matches!(item.content, Content::List(_) | Content::Object(_));
    matches!(&node.content, Content::List(items) if items.iter().all(is_plain))
}

impl LevelFile {
    /// The file holds one level, a list of them, or `{"levels": […]}`. If it holds plain text
    /// instead, the fault shows `example`.
    pub fn open(bytes: &[u8], example: Option<&str>) -> Result<Self, Finding> {
        let mut root = Node::parse(bytes).map_err(|mut fault| {
            let cause = fault.error.to_string();
            let is_plain_text = cause.starts_with(NOT_JSON) && !bytes.contains(&b'{');
            if let Some(example) = example.filter(|_| is_plain_text) {
                fault.error = LevelError::new(format!("{cause}. A level looks like {example}"));
            }
            fault
        })?;
        let mut findings = Findings::default();
        let about = |line, field: &str, cause: &str| Finding {
            line,
            level: None,
            error: LevelError::at(field, cause),
        };
        let is_list = |(key, value): &(String, Node)| {
            fold(key) == "levels" && matches!(value.content, Content::List(_))
        };
        if let Content::Object(members) = &mut root.content
            && let Some(index) = members.iter().position(is_list)
        {
            let (_, list) = members.remove(index);
            if let Some((_, twin)) = members.iter().find(|member| is_list(member)) {
                let cause = format!("it is given twice, first on line {}", list.line);
                return Err(about(twin.line, "levels", &cause));
            }
            let cause = "a key beside \"levels\" is ignored";
            let others = members.iter().map(|(key, value)| about(value.line, &excerpt(key), cause));
            findings.warnings.extend(others.take(MAX_FAULTS));
            root = list;
        }
        let levels = match root.content {
            Content::List(levels) if levels.is_empty() => {
                return Err(about(root.line, "", "it has no levels"));
            }
            Content::List(ref rows) if rows.iter().all(is_row) => vec![root],
            Content::List(levels) if levels.len() > MAX_LEVELS => {
                let cause =
                    format!("it has {} levels, and the limit is {MAX_LEVELS}", levels.len());
                return Err(about(levels[MAX_LEVELS].line, "", &cause));
            }
            Content::List(levels) => levels,
            _ => vec![root],
        };
        Ok(Self { levels, findings, warned_of: BTreeSet::new() })
    }

    /// The canonical JSON of a level, unless it has faults.
    pub fn read(
        &mut self,
        index: usize,
        read: impl FnOnce(&Node) -> Reading,
    ) -> Option<serde_json::Value> {
        if self.findings.is_full() {
            return None;
        }
        let Reading { canonical, faults, unknown_keys } = read(&self.levels[index]);
        unknown_keys.into_iter().for_each(|unknown| self.warn_of(index, unknown));
        let is_sound = faults.is_empty();
        faults.into_iter().for_each(|fault| self.blame(index, fault));
        is_sound.then_some(canonical)
    }

    pub fn locate(&self, index: usize, error: LevelError) -> Finding {
        Finding { line: self.levels[index].line_of(&error.field), level: Some(index as u32), error }
    }

    pub fn blame(&mut self, index: usize, fault: LevelError) {
        if !self.findings.is_full() {
            let (fault, faults) = (self.locate(index, fault), &mut self.findings.faults);
            let place =
                faults.partition_point(|it| (it.level, it.line) <= (fault.level, fault.line));
            faults.insert(place, fault);
        }
    }

    pub fn warn(&mut self, index: usize, warning: LevelError) {
        if self.findings.warnings.len() < MAX_FAULTS {
            self.findings.warnings.push(self.locate(index, warning));
        }
    }

    fn warn_of(&mut self, index: usize, UnknownKey { line, within, key, known }: UnknownKey) {
        if self.findings.warnings.len() >= MAX_FAULTS || !self.warned_of.insert(key.clone()) {
            return;
        }
        let nearest = spelling::nearest(known, &key).unwrap_or_default();
        let cause =
            format!("the unknown key \"{key}\" is ignored; the nearest known one is \"{nearest}\"");
        let error = LevelError::at(within, cause);
        self.findings.warnings.push(Finding { line, level: Some(index as u32), error });
    }
}
