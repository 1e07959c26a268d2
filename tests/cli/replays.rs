//! Every match in tests/replays must verify, and end in the state that snapshots/ holds.

use super::{Sandbox, in_project};

#[test]
fn recorded_matches_end_as_they_always_have() {
    let sandbox = Sandbox::new();
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(in_project("snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let mut count = 0;
    for entry in std::fs::read_dir(in_project("tests/replays")).unwrap() {
        let path = entry.unwrap().path();
        sandbox.write("match", std::fs::read(&path).unwrap());
        let result = sandbox.json("replay match --headless");
        let world = sandbox.run(&format!("replay match --dump {}", result["ticks"])).output;
        let name = path.file_stem().unwrap().to_str().unwrap();
        settings.bind(|| insta::assert_snapshot!(name, format!("{result}\n{world}")));
        count += 1;
    }
    assert!(count > 0, "tests/replays is empty");
}
