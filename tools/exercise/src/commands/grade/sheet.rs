//! The results of a class, as a table, as JSON lines or as CSV.

use crate::settings::harmless;
use crate::trial::fault::Mark;
use serde_json::json;
use std::io::{self, Write};

#[derive(Clone, Copy)]
pub enum Format {
    Table,
    Json,
    Csv,
}

pub struct Row {
    pub student: String,
    pub exercise: &'static str,
    pub mark: Mark,
    /// Of an answer that passes.
    pub bytes: Option<u64>,
    pub detail: String,
}

fn one_line(text: &str) -> String {
    harmless(&Vec::from_iter(text.split_whitespace()).join(" "))
}

/// A spreadsheet would run a cell that starts like a formula.
fn as_text(cell: &str) -> String {
    let is_formula: bool =
        cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']);
    format!("{}{cell}", if is_formula { "'" } else { "" })
}

pub fn write(rows: &[Row], format: Format, out: &mut impl Write) -> io::Result<()> {
    match format {
        Format::Json => rows.iter().try_for_each(|row| {
            let [student, bytes, detail] =
                [json!(row.student), json!(row.bytes), json!(harmless(&row.detail))];
            let (exercise, result) = (row.exercise, row.mark.word());
            let start = format!(r#""student":{student},"exercise":"{exercise}","result":"{result}""#);
            writeln!(out, r#"{{{start},"bytes":{bytes},"detail":{detail}}}"#)
        }),
        Format::Csv => {
            let mut csv = csv::Writer::from_writer(out);
            csv.write_record(["student", "exercise", "result", "bytes", "detail"])?;
            for Row { student, exercise, mark, bytes, detail } in rows {
                let bytes: String = bytes.map_or(String::new(), |bytes| bytes.to_string());
                csv.write_record([
                    &as_text(student),
                    *exercise,
                    mark.word(),
                    &bytes,
                    &as_text(&one_line(detail)),
                ])?;
            }
            csv.flush()
        }
        Format::Table => {
            let width: usize = rows
                .iter()
                .map(|row| one_line(&row.student).chars().count())
                .fold("student".len(), usize::max);
            writeln!(out, "{:width$}  {:22}{:9}detail", "student", "exercise", "result")?;
            rows.iter().try_for_each(|row| {
                let first_line: String =
                    one_line(row.detail.lines().next().unwrap_or("").trim_end_matches(':'));
                let detail: String = row.bytes.map_or(first_line, |bytes| format!("{bytes} bytes"));
                let line = format!(
                    "{:width$}  {:22}{:9}{detail}",
                    one_line(&row.student),
                    row.exercise,
                    row.mark.word()
                );
                writeln!(out, "{}", line.trim_end())
            })
        }
    }
}
