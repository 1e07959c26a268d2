//! Boards as other sorting puzzles write them, put into our own form.
//!
//! This is for files only. A stored match may have a kind that is named "empty", and keeps it.

use std::collections::BTreeMap;

use super::board::CAPACITY;
use crate::games::level_reader::{Content, Node, fold};

const OTHER_KEYS: [&str; 2] = ["bottles", "tubes"];

pub fn is_free_place(name: &str) -> bool {
    ["", "empty"].contains(&fold(name).as_str())
}

/// Names the list "plates", takes the free places off the top of each plate, and adds the capacity
/// if it is missing and within the limits given. `kind` is the same for every spelling of a kind.
pub fn in_our_form<K: Ord>(level: &Node, capacities: &[u8], kind: impl Fn(&str) -> K) -> Node {
    let mut members = match &level.content {
        Content::Object(members) => members.clone(),
        Content::List(_) => vec![("plates".to_owned(), level.clone())],
        _ => return level.clone(),
    };
    let is_given = |key| level.member(key).is_some_and(|it| !is_blank(it));
    let (mut longest, mut counts) = (0, BTreeMap::<K, usize>::new());
    for (key, list) in &mut members {
        if !is_given("plates") && OTHER_KEYS.contains(&fold(key).as_str()) {
            *key = "plates".to_owned();
        }
        let ("plates", Content::List(plates)) = (fold(key).as_str(), &mut list.content) else {
            continue;
        };
        for plate in plates {
            let Content::List(slices) = &mut plate.content else { continue };
            longest = longest.max(slices.len());
            while slices.pop_if(|top| is_free(top)).is_some() {}
            for slice in slices {
                if let Content::Number(name) | Content::Text(name) = &slice.content {
                    *counts.entry(kind(name)).or_default() += 1;
                }
            }
        }
    }
    // With a slip in the board neither fits, and the one that finds fewer faults names the slip.
    let misfits = |capacity: usize| {
        let kinds = counts.values().filter(|&count| count % capacity != 0).count();
        kinds + usize::from(longest > capacity)
    };
    let is_other = misfits(longest.max(1)) < misfits(CAPACITY.into());
    if is_other && capacities.iter().any(|&it| longest == usize::from(it)) && !is_given("capacity")
    {
        members.retain(|(key, _)| fold(key) != "capacity");
        let capacity = Node { line: level.line, content: Content::Number(longest.to_string()) };
        members.push(("capacity".to_owned(), capacity));
    }
    Node { line: level.line, content: Content::Object(members) }
}

fn is_blank(node: &Node) -> bool {
    match &node.content {
        Content::Text(text) => text.trim().is_empty(),
        content => matches!(content, Content::Null),
    }
}

fn is_free(slice: &Node) -> bool {
    is_blank(slice) || matches!(&slice.content, Content::Text(name) if is_free_place(name))
}
