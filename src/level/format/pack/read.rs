//! Reading a pack's folder: the files that its `campaign.toml` lists, and the levels in them.

use std::path::{Path, PathBuf};

use super::{MemoryBudget, is_pack_file, real_folder, resolve};
use crate::{
    level::{
        Campaign, Problem,
        format::{Collection, Formats, Source},
    },
    platform::files,
};

/// The levels of the pack whose `campaign.toml` is `source`.
pub(in crate::level::format) fn read(
    source: &Source,
    formats: &Formats,
) -> Result<Collection, Problem> {
    read_within(source, formats, &mut MemoryBudget::full())
        .map_err(|problem| problem.in_file(source.path()))
}

/// The file that each entry of a `campaign.toml` names, or what is wrong with the entry. A pack with
/// none gives a warning.
pub(crate) fn listed_files(source: &Source) -> Result<Vec<Result<PathBuf, Problem>>, Problem> {
    let campaign = Campaign::read(source)?;
    let entries = campaign.entries().map(|entry| locate(source.path(), entry));
    let warnings = warnings(source, &campaign).into_iter().map(Err);
    Ok(warnings.chain(entries).collect())
}

fn warnings(source: &Source, campaign: &Campaign) -> Vec<Problem> {
    let is_empty = campaign.entries().next().is_none();
    let empty = is_empty.then(|| Problem::warning("the pack has no levels yet"));
    let all = source.decoding_warning().into_iter().chain(empty);
    all.map(|warning| warning.in_file(source.path())).collect()
}

fn read_within(
    source: &Source,
    formats: &Formats,
    budget: &mut MemoryBudget,
) -> Result<Collection, Problem> {
    let campaign = Campaign::read(source)?;
    let mut pack = Collection {
        title: campaign.title.clone(),
        author: campaign.author.clone(),
        warnings: warnings(source, &campaign),
        is_pack: true,
        ..Collection::default()
    };
    for entry in campaign.entries() {
        // A missing file is listed too, so that making it reloads the pack.
        pack.depends_on.extend(entry_path(source.path(), entry));
        let file = locate(source.path(), entry).and_then(|path| source.open_alike(&path));
        budget.spend(file.as_ref().map_or(0, |file| file.bytes().len()))?;
        match file.and_then(|file| read_entry(&file, formats, budget)) {
            Ok(part) => {
                let before = pack.levels.len();
                (pack.imported).extend(
                    part.imported
                        .into_iter()
                        .map(|(index, walls)| (before + index, walls)),
                );
                pack.levels.extend(part.levels);
                pack.warnings.extend(part.warnings);
                pack.depends_on.extend(part.depends_on);
            }
            Err(problem) if budget.is_spent() => return Err(problem),
            Err(problem) => pack.levels.push(Err(problem)),
        }
    }
    pack.depends_on.sort();
    pack.depends_on.dedup();
    Ok(pack)
}

fn read_entry(
    file: &Source,
    formats: &Formats,
    budget: &mut MemoryBudget,
) -> Result<Collection, Problem> {
    if is_pack_file(file.path()) {
        return read_within(file, formats, budget);
    }
    let collection = formats.read(file)?;
    (collection.levels.iter()).try_for_each(|level| budget.spend_on(level))?;
    Ok(collection)
}

/// Where `entry` leads, unless its spelling takes it out of the pack's folder on some system.
fn entry_path(pack_file: &Path, entry: &str) -> Option<PathBuf> {
    let has_drive = entry.get(1..2) == Some(":");
    let leaves = has_drive || entry.starts_with('/') || entry.split('/').any(|part| part == "..");
    let folder = pack_file.parent().unwrap_or(Path::new(""));
    (!leaves).then(|| resolve(&folder.join(entry)))
}

/// The file that `entry` names. A pack within a pack is always in a deeper folder, so there is no cycle.
pub(super) fn locate(pack_file: &Path, entry: &str) -> Result<PathBuf, Problem> {
    let refuse = |fault: &str| {
        let shown = &entry[..entry.floor_char_boundary(200)];
        Problem::error(format!("the level file `{shown}` {fault}")).in_file(pack_file)
    };
    let outside = || refuse("is outside the pack's folder; move it in");
    let path = entry_path(pack_file, entry).ok_or_else(outside)?;
    if !files::is_file(&path) {
        return Err(refuse("is missing"));
    }
    let (home, folder) = (real_folder(pack_file), real_folder(&path));
    if !folder.starts_with(&home) || !files::resolve(&path).starts_with(&home) {
        return Err(outside());
    }
    if is_pack_file(&path) && folder == home {
        return Err(refuse("is the pack itself, which cannot include itself"));
    }
    Ok(path)
}
