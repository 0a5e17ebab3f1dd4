//! Every link in the manual leads somewhere, and the README lists every page.

use std::fs;
use std::path::{Path, PathBuf};

fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    words.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "").replace(' ', "-")
}

#[test]
fn links_lead_to_a_file_and_a_heading() {
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<PathBuf> =
        pages.filter(|page| page.extension().is_some_and(|kind| kind == "md")).collect();
    let (readme, mut broken) = (fs::read_to_string("README.md").unwrap(), Vec::new());
    for page in pages.iter().map(PathBuf::as_path).chain([Path::new("README.md")]) {
        assert!(
            page == "README.md" || readme.contains(&format!("({})", page.display())),
            "{page:?} is not listed"
        );
        let text = fs::read_to_string(page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
            let has_heading =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            if !target.exists() || !heading.is_empty() && !fs::read_to_string(&target).is_ok_and(has_heading)
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
