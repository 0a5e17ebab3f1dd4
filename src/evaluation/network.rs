//! Grades a network by all that it says: a probability for each column, and a value for the position.

use super::exam::{Exam, Grade, STAGES};
use crate::{AnyPosition, Error};

/// How far from 1 a row of probabilities may add up to, or past 1 a value may lie. It allows for bfloat16.
const TOLERANCE: f64 = 0.02;

/// Sums over one group of positions.
#[derive(Clone, Copy, Debug, Default)]
pub struct NetworkSums {
    /// Those in which a mistake is possible.
    pub positions: usize,
    /// Of the probability on legal columns, the share that keeps the result.
    pub right: f64,
    /// The probability on full columns.
    pub illegal: f64,
    /// Those in which the game is not over.
    pub valued: usize,
    /// From the result with best play, which is 1, 0 or -1.
    pub value_error: f64,
    /// The same, squared.
    pub value_error_squared: f64,
}

/// How a network did in an exam.
pub struct NetworkGrade {
    /// "all", and then each stage.
    pub groups: [(&'static str, NetworkSums); 4],
    /// That of its likeliest legal columns.
    pub moves: Option<Grade>,
}

fn invalid<T>(row: usize, cause: String) -> Result<T, Error> {
    Err(Error::InvalidOptions(format!("row {row}: {cause}")))
}

impl NetworkGrade {
    /// There is a row of probabilities, or a value, for each position that was given for the exam.
    pub fn new(exam: &Exam, probabilities: Option<&[f64]>, values: Option<&[f64]>) -> Result<Self, Error> {
        let groups = ["all", STAGES[0], STAGES[1], STAGES[2]].map(|name| (name, NetworkSums::default()));
        let mut grade = Self { groups, moves: None };
        if let Some(probabilities) = probabilities {
            let columns: Vec<usize> = grade.add_probabilities(exam, probabilities)?;
            grade.moves = Some(exam.grade(&columns)?);
        }
        values.map_or(Ok(()), |values| grade.add_values(exam, values))?;
        Ok(grade)
    }

    fn add(&mut self, stage: u32, change: impl Fn(&mut NetworkSums)) {
        [0, 1 + stage as usize].into_iter().for_each(|group| change(&mut self.groups[group].1));
    }

    /// Returns the likeliest legal column of each position that counts.
    fn add_probabilities(&mut self, exam: &Exam, probabilities: &[f64]) -> Result<Vec<usize>, Error> {
        let width: usize = probabilities.len() / exam.standings().len().max(1);
        let likeliest = |(number, row): (usize, usize)| {
            let position: AnyPosition = exam.positions()[number];
            if position.width() != width {
                return invalid(row, format!("{width} probabilities for {} columns", position.width()));
            }
            let chances: &[f64] = &probabilities[row * width..][..width];
            let total: f64 = chances.iter().sum();
            if !chances.iter().all(|&chance| chance >= 0.0) || (total - 1.0).abs() > TOLERANCE {
                return invalid(
                    row,
                    format!("{chances:.3?} are no probabilities that add up to 1: apply softmax"),
                );
            }
            let mass =
                |columns: &mut dyn Iterator<Item = usize>| columns.map(|column| chances[column]).sum::<f64>();
            let (legal, right) = (mass(&mut position.legal_moves()), mass(&mut exam.right_columns(number)));
            let full: f64 = mass(&mut (0..width).filter(|&column| position.play(column).is_err()));
            self.add(exam.standings()[row].expect("the game is not over").stage, |sums| {
                sums.positions += 1;
                sums.right += if legal > 0.0 { right / legal } else { 0.0 };
                sums.illegal += full / total;
            });
            let likelier = |one: usize, other: usize| if chances[other] > chances[one] { other } else { one };
            Ok(position.legal_moves().reduce(likelier).expect("the game is not over"))
        };
        exam.indices().enumerate().map(likeliest).collect()
    }

    fn add_values(&mut self, exam: &Exam, values: &[f64]) -> Result<(), Error> {
        for (row, (&value, standing)) in values.iter().zip(exam.standings()).enumerate() {
            let Some(standing) = standing else { continue };
            if value.is_nan() || value.abs() > 1.0 + TOLERANCE {
                return invalid(
                    row,
                    format!("the value is {value}, but must be from -1 for a loss to 1 for a win"),
                );
            }
            let error: f64 = (value - f64::from(standing.result)).abs();
            self.add(standing.stage, |sums| {
                sums.valued += 1;
                sums.value_error += error;
                sums.value_error_squared += error * error;
            });
        }
        Ok(())
    }
}
