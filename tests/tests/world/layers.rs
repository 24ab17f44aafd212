//! The parts of a crate use each other in one direction only.

use std::fs;
use std::path::Path;

/// Each may use only those before it.
const LAYERS: [(&str, &str); 3] = [
    ("shared", "cache agenda text codec games link protocol gate address"),
    (
        "server",
        "clock contain files rate config journal bots uai store log hall metrics engine host",
    ),
    ("client", "words look games session wording net load text window"),
];

fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap_or_default(),
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    for (package, order) in LAYERS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(package).join("src");
        let order: Vec<_> = order.split(' ').collect();
        assert_eq!(
            source(&folder.join("lib.rs")).matches("mod ").count(),
            order.len(),
            "{package}"
        );
        for (place, module) in order.iter().enumerate() {
            let text = source(&folder.join(module)) + &source(&folder.join(format!("{module}.rs")));
            for path in text.split("crate::").skip(1) {
                let used = path.split(|c: char| !c.is_ascii_lowercase()).next().unwrap();
                assert!(order[..=place].contains(&used), "{package}: {module} uses {used:?}");
            }
        }
    }
}
