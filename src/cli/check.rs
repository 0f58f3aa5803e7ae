//! `footfall check`: look for problems in level files and folders.

mod folders;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use folders::level_files;

use super::{CommandResult, LevelArgument, YesOrNo};
use crate::{
    Registry,
    level::{Level, Problem, format::WallReport, printable},
};

#[derive(clap::Args)]
pub(super) struct Check {
    /// Level files, folders to search for them, or share codes or links
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// Print one JSON object for each level or unreadable file
    #[arg(long)]
    json: bool,
}

/// The findings on one level, or on a file with no level to speak of.
#[derive(Default, serde::Serialize)]
struct CheckReport {
    file: String,
    level: Option<usize>,
    title: Option<String>,
    width: Option<u64>,
    height: Option<u64>,
    ok: bool,
    problems: Vec<String>,
    /// In a map from another editor, what was taken for walls.
    #[serde(skip_serializing_if = "Option::is_none")]
    walls: Option<Vec<String>>,
    /// Whether the file holds other levels.
    #[serde(skip)]
    numbered: bool,
}

impl Check {
    pub fn run(&self, registry: &Registry, out: &mut impl Write) -> CommandResult {
        let (mut checked, mut failed) = (0, 0);
        let mut print = |report: CheckReport| -> io::Result<()> {
            (checked, failed) = (checked + 1, failed + usize::from(!report.ok));
            if self.json {
                writeln!(out, "{}", serde_json::to_string(&report)?)
            } else {
                report.describe(out)
            }
        };
        for path in &self.paths {
            for file in level_files(registry, path) {
                match file {
                    Ok(path) => {
                        let file = LevelArgument { path, level: None };
                        check_file(registry, &file, &mut print)?;
                    }
                    Err((path, problems)) => print(CheckReport::new(&path, problems))?,
                }
            }
        }
        if !self.json && checked > 1 {
            writeln!(out, "{checked} checked, {failed} with problems")?;
        }
        Ok(YesOrNo::from(failed == 0))
    }
}

fn check_file(
    registry: &Registry,
    file: &LevelArgument,
    print: &mut impl FnMut(CheckReport) -> io::Result<()>,
) -> io::Result<()> {
    let path = file.name();
    let mut collection = match file.read(registry) {
        Ok(collection) => collection,
        Err(problem) => return print(CheckReport::new(path, vec![problem])),
    };
    if collection.levels.is_empty() {
        return print(CheckReport::new(path, collection.warnings));
    }
    let numbered = collection.levels.len() > 1;
    for (level, number) in collection.levels.into_iter().zip(1..) {
        // What is said of the whole file is said once, with its first level.
        let mut problems = std::mem::take(&mut collection.warnings);
        let title = level.as_ref().ok().map(|level| level.title.clone());
        let (width, height) = level.as_ref().ok().map(size).unzip();
        match level.and_then(|level| registry.puzzle(level)) {
            Ok(puzzle) => problems.extend(puzzle.check()),
            Err(problem) => problems.push(problem),
        }
        print(CheckReport {
            level: Some(number),
            title,
            width,
            height,
            numbered,
            walls: collection
                .imported
                .get(&(number - 1))
                .map(WallReport::sources),
            ..CheckReport::new(path, problems)
        })?;
    }
    Ok(())
}

/// In whole tiles, rounded up.
fn size(level: &Level) -> (u64, u64) {
    let (least, most) = level.bounds();
    (
        (most.x - least.x).ceil() as u64,
        (most.y - least.y).ceil() as u64,
    )
}

impl CheckReport {
    fn new(path: &Path, problems: Vec<Problem>) -> Self {
        Self {
            file: path.to_string_lossy().into_owned(),
            ok: problems.iter().all(Problem::is_warning),
            problems: (problems.into_iter())
                .map(|problem| problem.in_file(path).to_string())
                .collect(),
            ..Self::default()
        }
    }

    fn describe(&self, out: &mut impl Write) -> io::Result<()> {
        let verdict = if self.ok { "ok  " } else { "FAIL" };
        write!(out, "{verdict} {}", printable(&self.file))?;
        if let Some(number) = self.level.filter(|_| self.numbered) {
            write!(out, ", level {number}")?;
        }
        if let (Some(title), Some(width), Some(height)) = (&self.title, self.width, self.height) {
            write!(out, ": {} ({width}x{height})", printable(title))?;
        }
        writeln!(out)?;
        if let Some(walls) = self.walls.as_ref().filter(|walls| !walls.is_empty()) {
            writeln!(out, "     walls: {}", printable(&walls.join(", ")))?;
        }
        let mut lines = self.problems.iter().flat_map(|problem| problem.lines());
        lines.try_for_each(|line| writeln!(out, "     {line}"))
    }
}
