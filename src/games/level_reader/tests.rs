use std::collections::BTreeMap;

use super::*;

/// A level of a game that the reader has never heard of.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a maze")]
struct Maze {
    room_count: u8,
    doors: Vec<Door>,
    title: Option<String>,
    #[serde(default)]
    is_dark: bool,
    #[serde(default)]
    loot: BTreeMap<String, [i8; 2]>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(expecting = "a door")]
struct Door {
    side: Side,
    #[serde(deserialize_with = "decimal")]
    offset: Fx,
}

#[derive(Debug, PartialEq, Deserialize)]
enum Side {
    #[serde(rename = "+Z")]
    Front,
    #[serde(rename = "-Z")]
    Back,
    #[serde(rename = "TRAP_DOOR")]
    Trap,
}

fn check(maze: &Maze, faults: &mut Faults) {
    faults.within("roomCount", maze.room_count, 1, 9);
    faults.count("doors", "doors", maze.doors.len(), 0, 2);
}

fn describe(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(|it| format!("{}: {}", it.line, it.error)).collect()
}

fn open(bytes: impl AsRef<[u8]>) -> (Vec<String>, Findings) {
    match LevelFile::open(bytes.as_ref(), None) {
        Err(fault) => (Vec::new(), fault.into()),
        Ok(mut file) => {
            let levels = (0..file.levels.len())
                .filter_map(|index| file.read(index, |node| read(node, check)));
            (levels.map(|level| level.to_string()).collect(), file.findings)
        }
    }
}

fn faults(bytes: impl AsRef<[u8]>) -> Vec<String> {
    describe(&open(bytes).1.faults)
}

const NOT_TEXT: &str = "it is neither UTF-8 nor UTF-16 with a byte-order mark: save it as UTF-8";
const PLAIN: &str = r#"{"roomCount":3,"doors":[{"side":"-Z","offset":-1.5},{"side":"TRAP_DOOR","offset":2}],"title":"Zoë – 迷路 −1 // 🎂"}"#;

#[test]
fn every_way_of_saving_a_level_gives_one_text() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{PLAIN}");
    let mut files = vec![marked.clone().into_bytes()];
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        files.push(utf16(&marked, unit));
        assert_eq!(faults(utf16(PLAIN, unit)), [format!("1: {NOT_TEXT}")]);
    }
    let wrapped =
        [format!("[{PLAIN},]"), format!("/* it's – mine */ {{\"Levels\": [{PLAIN}]}} // end")];
    files.extend(wrapped.map(String::into_bytes));
    for (plain, other) in [
        (",\"", ",\r\n\u{a0}\""),
        ("}]", ",},]"),
        ("roomCount", "ROOM_COUNT"),
        ("\"roomCount\"", "'room-count'"),
        ("\"doors\"", "Doors"),
        ("TRAP_DOOR", "trapDoor"),
        ("TRAP_DOOR", " Trap Door "),
        ("-Z", "−z"),
        ("-1.5", "−1.5"),
        ("-1.5", "\"–1.50\""),
        (":3", ":3.0"),
        (":3", ":\" +3 \""),
        (":3", ":0.3e1"),
        (":2", ":2.0"),
        (":3", ":3,\"isDark\":null,\"loot\":null"),
        ("ë", "\\u00eb"),
    ] {
        assert!(PLAIN.contains(plain), "{plain}");
        files.push(PLAIN.replace(plain, other).into_bytes());
    }
    let (front, title) = PLAIN.trim_matches(['{', '}']).rsplit_once(',').unwrap();
    files.push(format!("{{{title},{front}}}").into_bytes());
    for file in files {
        let (levels, findings) = open(&file);
        let (text, said) =
            (String::from_utf8_lossy(&file), [findings.faults, findings.warnings].concat());
        assert_eq!((levels, describe(&said)), (vec![PLAIN.to_owned()], vec![]), "{text}");
    }
}

#[test]
fn truths_blanks_maps_and_tuples_are_read() {
    let json =
        r#"{"roomCount":1,"doors":[],"title":" ","is dark":"TRUE","loot":{"gem":["1",−2.0]}}"#;
    let loot = [("gem".to_owned(), [1, -2])].into();
    assert_eq!(
        parse(json, check),
        Ok(Maze { room_count: 1, is_dark: true, loot, ..Maze::default() })
    );
    assert_eq!(faults(json.replace("2.0", "2,3")), ["1: loot.gem: it has more than 2 items"]);
}

#[test]
fn what_is_ambiguous_is_refused() {
    for (plain, other, fault) in [
        (":3", ":3.5", "1: roomCount: 3.5 is not a whole number"),
        (":3", ":300", "1: roomCount: 300 is out of range"),
        (":3", ":1e30", "1: roomCount: 1e30 is not in range"),
        (":3", ":NaN", "1: roomCount: NaN is not a number"),
        (":3", ":true", "1: roomCount: true is not a number"),
        (":3", ":null", "1: roomCount: it is missing"),
        (":3", ":3,\n\"room_count\":4", "2: roomCount: it is given twice, first on line 1"),
        (
            "-1.5",
            "\"1,5\"",
            "1: doors[0].offset: \"1,5\" is not clear: write a number with no comma",
        ),
        ("-Z", "Z", "1: doors[0].side: \"Z\" is not one of +Z, -Z, TRAP_DOOR"),
        ("-Z", "+-Z", "1: doors[0].side: \"+-Z\" is not one of"),
        ("},{", "}\r{", "1: it is not valid JSON: expected comma"),
        ("\"-Z\"", "\r\n“-Z”", "2: it is not valid JSON: the quotes must be straight ones"),
    ] {
        let found = faults(PLAIN.replace(plain, other));
        assert!(matches!(&found[..], [it] if it.starts_with(fault)), "{other}: {found:?}");
    }
    let latin = b"{\n\"title\": \"Zo\xeb\"}";
    assert_eq!(faults(latin), [format!("2: {NOT_TEXT}")]);
}

#[test]
fn all_faults_come_together_and_none_is_an_echo_of_another() {
    let file = r#"[
        {"doors": [7,
            {"side": "up"},
            {"side": "+Z", "offset": 1e9}],
         "roomCount": "many"},
        {"roomCount": 1, "doors": []},
        {"roomCount": 10, "dors": []},
        "maze"]"#;
    let (levels, findings) = open(file);
    let expected = [
        "2: doors[0]: 7 is not a door",
        "2: doors: the number of doors: 3 is outside 0 to 2",
        "3: doors[1].side: \"up\" is not one of +Z, -Z, TRAP_DOOR",
        "3: doors[1].offset: it is missing",
        "4: doors[2].offset: 1e9 is out of range",
        "5: roomCount: \"many\" is not a number",
        "7: doors: it is missing",
        "7: roomCount: 10 is outside 1 to 9",
        "8: \"maze\" is not a maze",
    ];
    assert_eq!(
        (describe(&findings.faults), levels.len()),
        (expected.map(String::from).to_vec(), 1)
    );
    let warning = "7: the unknown key \"dors\" is ignored; the nearest known one is \"doors\"";
    assert_eq!(describe(&findings.warnings), [warning]);
}

#[test]
fn an_unknown_key_is_told_once_and_stays_out_of_the_match() {
    let level = PLAIN.replace("\"offset\"", "\"\\u001b[2Jofset\":0,\"offset\"");
    let (levels, findings) =
        open(format!("{{\"author\":\"me\",\"levels\":[\n{level},\n{level}]}}"));
    assert_eq!(levels, [PLAIN; 2]);
    let expected = [
        "1: author: a key beside \"levels\" is ignored",
        "2: doors[0]: the unknown key \"[2Jofset\" is ignored; the nearest known one is \"offset\"",
    ];
    assert_eq!(describe(&findings.warnings), expected);
}

#[test]
fn a_heap_of_faults_is_cut_off() {
    let (_, findings) = open(format!("[{}]", "{},".repeat(1000)));
    assert_eq!((findings.faults.len(), findings.is_full()), (MAX_FAULTS, true));
}
