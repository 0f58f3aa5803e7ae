//! The manual's samples. Its Rust is run as doctests, from `lib.rs`.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use tempfile::TempDir;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["", "docs", "docs/formats", "docs/performance"];
    let entries = folders
        .iter()
        .flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .collect()
}

fn samples(page: &Path, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    let bodies = fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    bodies.map(str::to_owned).collect()
}

/// The arguments of each `footfall` line.
fn commands(page: &Path) -> Vec<Vec<String>> {
    let script = samples(page, "sh").concat();
    let lines = script
        .lines()
        .filter_map(|line| line.trim().strip_prefix("footfall "));
    let words = lines.map(|line| {
        line.split(['#', '>', '|'])
            .next()
            .unwrap()
            .split_whitespace()
    });
    words
        .map(|words| words.map(str::to_owned).collect())
        .collect()
}

fn opens_window(arguments: &[String]) -> bool {
    (arguments.first()).is_none_or(|name| ["play", "lab", "edit"].contains(&name.as_str()))
}

fn run(folder: &Path, arguments: &[String]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_footfall"));
    command
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap()
}

#[test]
fn every_level_in_the_manual_passes_check() {
    let folder = tempfile::tempdir().unwrap();
    let mut count = 0;
    for page in pages() {
        let is_level = |text: &String| text.contains("map = ") || text.contains("[floor]");
        for level in samples(&page, "toml").into_iter().filter(is_level) {
            fs::write(folder.path().join("a.level.toml"), &level).unwrap();
            let output = run(folder.path(), &["check".into(), "a.level.toml".into()]);
            assert!(output.status.success(), "{page:?}\n{level}\n{output:?}");
            count += 1;
        }
    }
    assert!(count > 4);
}

#[test]
fn every_command_in_the_manual_that_opens_a_window_is_understood() {
    for page in pages() {
        for mut arguments in commands(&page)
            .into_iter()
            .filter(|line| opens_window(line))
        {
            arguments.push("--help".to_owned());
            let output = run(Path::new("."), &arguments);
            assert!(
                output.status.success(),
                "{page:?}: {arguments:?}\n{output:?}"
            );
        }
    }
}

/// Each sample that a page tells the reader to save, with the name to save it as.
fn files_to_save(page: &Path) -> Vec<(String, String)> {
    let text = fs::read_to_string(page).unwrap();
    let file = |rest: &str| {
        let (name, rest) = rest.split_once('`')?;
        let (_language, body) = rest.split("```").nth(1)?.split_once('\n')?;
        Some((name.to_owned(), body.to_owned()))
    };
    let instructions = text.split("Save this as `").skip(1);
    instructions.map(|rest| file(rest).unwrap()).collect()
}

/// A folder with what the manual takes its reader to have: the Tiled and LDtk examples, and a collection.
fn readers_folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    let examples = ["tiled", "ldtk"].map(|name| fs::read_dir(levels.join(name)).unwrap());
    for entry in examples.into_iter().flatten().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    fs::write(
        folder.path().join("Microban.txt"),
        "5#|#@$.#|5#\n\n".repeat(12),
    )
    .unwrap();
    folder
}

#[test]
fn every_command_in_the_manual_that_opens_no_window_succeeds_in_the_order_given() {
    let mut names = BTreeSet::new();
    for page in pages() {
        let folder = readers_folder();
        for (name, text) in files_to_save(&page) {
            fs::write(folder.path().join(name), text).unwrap();
        }
        for arguments in commands(&page).iter().filter(|line| !opens_window(line)) {
            let output = run(folder.path(), arguments);
            assert!(
                output.status.success() && !output.stdout.is_empty(),
                "{page:?}: {arguments:?}\n{output:?}"
            );
            names.insert(arguments[0].clone());
        }
    }
    for name in ["check", "convert", "new", "route", "solve"] {
        assert!(names.contains(name), "no sample of `{name}` was run");
    }
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text.split("```").step_by(2);
        let links = prose.flat_map(|prose| prose.split("](").skip(1));
        let targets = links.filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(
                page.parent().unwrap().join(target).exists(),
                "{page:?} links to {target}"
            );
        }
    }
}
