//! What the coach says, as JSON: of a move, of a position, and of a puzzle. Moves are as they are typed.

use super::puzzles::{PuzzleKind, Puzzles, SolvedPuzzle};
use crate::abi::layout::{Annotation, PROVEN_BEST, Verdict};
use crate::abi::{
    Basis, Board, Explanation, Miss, Move, Outcome, Plan, Reason, Scorer, Session, Theme, Threat, Trail,
};
use crate::core::verdict::Mark;
use crate::{AnyPosition, Error, Solver, Strategy};
use serde_json::{Value, json};

fn as_typed(board: &Board, choice: Move) -> Value {
    let text: String = board.move_text(choice);
    text.parse::<u32>().map_or(text.into(), Value::from)
}

fn all_as_typed(board: &Board, moves: &[Move]) -> Value {
    moves.iter().map(|&choice| as_typed(board, choice)).collect()
}

/// Adds the fields of one object to another.
pub fn joined(mut fields: Value, more: Value) -> Value {
    more.as_object().into_iter().flatten().for_each(|(key, value)| fields[key] = value.clone());
    fields
}

pub fn reason_json(reason: &Reason) -> Value {
    json!({
        "theme": reason.theme.map(Theme::name),
        "cells": reason.cells.iter().map(|place| json!([place.column, place.row])).collect::<Value>(),
        "forced": reason.forced,
        "basis": reason.basis.map(Basis::name),
        "explanation": reason.sentence,
        "map": reason.strategy.map(|found| found.map().rows()),
    })
}

/// `after` is the game up to and including the move, if that is known and its board has maps.
pub fn move_json(
    before: &Board,
    annotation: &Annotation,
    explanation: Option<&Explanation>,
    after: Option<Trail>,
) -> Value {
    let score = |verdict: Verdict, is_known: bool| before.grid().filter(|_| is_known).map(|_| verdict.score);
    let better: &[Move] = if annotation.mark() == Mark::Best { &[] } else { annotation.better() };
    let mut fields: Value = json!({
        "side": before.turn().to_string(),
        "move": as_typed(before, annotation.played.choice()),
        "mark": annotation.mark_name(),
        "missed": annotation.miss().map(|miss| if miss == Miss::Win { "win" } else { "block" }),
        "verdict": annotation.played.to_string(),
        "result_before": annotation.best.result_name(),
        "result_after": annotation.played.result_name(),
        "exact": annotation.is_exact(),
        "score": score(annotation.played, annotation.played.is_proven()),
        "best_score": score(annotation.best, annotation.best.proof == PROVEN_BEST),
        "better": all_as_typed(before, better),
        "reason": annotation.fault(),
    });
    if let Some(explanation) = explanation {
        fields["line"] = all_as_typed(before, &explanation.line);
        fields["better_line"] = all_as_typed(before, &explanation.better_line);
        fields = joined(fields, reason_json(&explanation.reason));
        fields["contrast"] = explanation.contrast.as_ref().map(reason_json).into();
        let punishment =
            after.zip(explanation.punishment).and_then(|(after, found)| Strategy::of_one_map(after, &found));
        punishment.inspect(|strategy| fields["strategy"] = strategy.as_json());
    }
    fields
}

/// The move is legal. None if the scorer was stopped.
fn explained_json(board: &Board, choice: Move, scorer: &mut dyn Scorer) -> Option<Value> {
    let annotation: Annotation = board.annotate(choice, None, scorer)?;
    Some(move_json(board, &annotation, Some(&board.explain(&annotation, scorer)?), None))
}

/// All that `analyze` says of the end of a game. None if the scorer was stopped.
pub fn analysis_json(game: &Session, scorer: &mut dyn Scorer) -> Option<Value> {
    let board: &Board = game.board();
    let hints: Vec<Verdict> = if board.is_over() { Vec::new() } else { board.hints(scorer)? };
    let has_plan: bool = !board.is_over() && (board.is_solved() || board.game().has_themes());
    let plan: Option<Plan> = if has_plan { Some(board.plan(scorer)?) } else { None };
    let hint = |verdict: &Verdict| {
        json!({
            "move": as_typed(board, verdict.choice()),
            "verdict": verdict.to_string(),
            "result": verdict.result_name(),
            "exact": verdict.is_proven(),
            "score": board.grid().filter(|_| verdict.is_proven()).map(|_| verdict.score),
            "best": verdict.is_best(),
        })
    };
    let threat = |Threat { side, place, playable, .. }: Threat| json!({ "side": side.to_string(), "cell": [place.column, place.row], "playable": playable });
    let has_themes: bool = board.game().has_themes() && !board.is_over();
    Some(json!({
        "moves": (game.start().plies() == 0).then(|| game.move_list()),
        "side": board.turn().to_string(),
        "outcome": match board.outcome() {
            Outcome::Won(side) => side.to_string(),
            Outcome::Drawn => "draw".into(),
            Outcome::Playing => "unfinished".into(),
        },
        "verdicts": hints.iter().map(hint).collect::<Value>(),
        "line": plan.as_ref().filter(|plan| plan.exact).map(|plan| all_as_typed(board, &plan.line)),
        "threats": has_themes.then(|| board.threats()).into_iter().flatten().map(threat).collect::<Value>(),
        "plan": plan.filter(|_| has_themes).map(|plan| reason_json(&plan.reason)),
    }))
}

impl Solver {
    /// The JSON of a column in a position: what it leads to, and why.
    #[doc(hidden)]
    pub fn explain_as_json(&mut self, position: AnyPosition, column: usize) -> Result<String, Error> {
        position.play(column)?;
        Ok(self.search(|scorer| explained_json(&position.board(), column as Move, scorer))?.to_string())
    }

    /// Hands over the JSON of each of so many puzzles, as soon as it is found.
    #[doc(hidden)]
    pub fn puzzles_as_json<E: From<Error>>(
        &mut self,
        kind: PuzzleKind,
        count: usize,
        seed: u64,
        mut accept: impl FnMut(String) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut puzzles = Puzzles::new(kind, seed);
        for found in 0..count {
            self.counter.start(count, "puzzles found");
            self.counter.set(found);
            let SolvedPuzzle { game, task, answer, rating } = puzzles.next(self)?;
            let fen: String = AnyPosition(game.board().grid().expect("it is the standard board")).fen();
            let said: Value = self.search(|scorer| explained_json(game.board(), answer, scorer))?;
            let (moves, answer): (String, Value) = (game.move_list(), as_typed(game.board(), answer));
            accept(json!({ "moves": moves, "fen": fen, "task": task, "answer": answer, "rating": rating, "theme": said["theme"], "solution": said }).to_string())?;
        }
        Ok(())
    }
}
