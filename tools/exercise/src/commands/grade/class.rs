//! The students in a folder, and what each has handed in.

use crate::program::source::{Source, files_under, has_extension, is_assembly};
use crate::settings::harmless;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Student {
    pub name: String,
    pub files: Vec<PathBuf>,
}

/// Links are not followed: one could lead to a solution, or to another student's answer.
pub fn read_answer(path: &Path) -> Result<Source, String> {
    match path.symlink_metadata() {
        Ok(found) if !found.is_file() => {
            Err(format!("{} is a link or a device, not a plain file.", path.display()))
        }
        _ => Source::read(path),
    }
}

/// Some systems take answers only as .txt files.
fn is_answer(path: &Path) -> bool {
    let may_be: bool = path.extension().is_none() || has_extension(path, &["txt"]);
    is_assembly(path) || may_be && read_answer(path).is_ok_and(|source| !source.attempted().is_empty())
}

pub fn students_in(folder: &Path) -> Result<Vec<Student>, String> {
    let unreadable = |error| format!("Cannot read the folder {}: {error}.", folder.display());
    let mut by_name: BTreeMap<String, Vec<(PathBuf, bool)>> = BTreeMap::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let path: PathBuf = entry.map_err(unreadable)?.path();
        let (name, is_folder) = (
            path.file_stem().unwrap_or_default().to_string_lossy(),
            path.symlink_metadata().is_ok_and(|found| found.is_dir()),
        );
        if name.starts_with('.') || name == "__MACOSX" {
        } else if is_folder || is_answer(&path) {
            by_name.entry(name.into()).or_default().push((path, is_folder));
        } else {
            eprintln!(
                "{}",
                harmless(&format!("Skipped {}: it is no .asm or .s file, and no folder.", path.display()))
            );
        }
    }
    let mut students: Vec<Student> = Vec::new();
    for (name, mut entries) in by_name {
        entries.sort();
        let files_of = |(path, is_folder): &(PathBuf, bool)| match is_folder {
            true => files_under(path).into_iter().filter(|path| is_answer(path)).collect(),
            false => vec![path.clone()],
        };
        // ada.asm and ada.s are one student, but the folders ada.king and ada.lee are two.
        if entries.len() > 1
            && entries.iter().any(|(path, is_folder)| *is_folder && path.extension().is_some())
        {
            let whole_name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into();
            students.extend(
                entries.iter().map(|entry| Student { name: whole_name(&entry.0), files: files_of(entry) }),
            );
        } else {
            students.push(Student { name, files: entries.iter().flat_map(files_of).collect() });
        }
    }
    if students.is_empty() {
        return Err(format!(
            "{} has no answers: it needs an .asm or .s file, or a folder, for each student.",
            folder.display()
        ));
    }
    Ok(students)
}
