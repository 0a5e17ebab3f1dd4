//! A checker of strategies, written from docs/strategy.md alone.

#[path = "../../reference/strategy.rs"]
#[allow(dead_code)]
mod rule;

use rule::Stand;
use serde_json::Value;
use std::collections::{HashMap, HashSet};

impl Stand {
    fn replies_are_listed(&self, listed: &HashMap<Self, &Value>, must_win: bool) -> bool {
        self.survives(must_win, |next| {
            let after_block = || next.first_threat(next.waiter()).map(|column| next.after(column));
            listed.contains_key(&next)
                || listed.contains_key(&next.mirrored())
                || after_block().is_some_and(|blocked| blocked.replies_are_listed(listed, must_win))
        })
    }
}

/// Whether a strategy holds. Maps for fewer stones than `least` are taken on trust.
pub fn holds(strategy: &Value, least: usize) -> bool {
    let (width, height) = strategy["size"].as_str().unwrap_or("7x6").split_once('x').unwrap();
    let connect = strategy["connect"].as_u64().unwrap_or(4) as usize;
    let empty = Stand::new(width.parse().unwrap(), height.parse().unwrap(), connect);
    let stand_after = |moves: &str| {
        let words: Vec<String> = match empty.width > 9 {
            true => moves.split_whitespace().map(String::from).collect(),
            false => moves.chars().map(String::from).collect(),
        };
        words.iter().fold(empty, |stand, word| stand.after(word.parse::<usize>().unwrap() - 1))
    };
    let must_win = strategy["result"] == "win";
    let positions = strategy["positions"].as_object().unwrap();
    let listed: HashMap<Stand, &Value> =
        positions.iter().map(|(key, said)| (stand_after(key), said)).collect();
    let is_sound = |(stand, said): (&Stand, &&Value)| {
        assert_eq!(strategy["side"], char::from(stand.mover()).to_string());
        let column = said["play"].as_u64().unwrap() as usize - 1;
        let map: Option<Vec<String>> = serde_json::from_value(said["map"].clone()).unwrap();
        let wins =
            stand.playable().into_iter().any(|cell| cell.0 == column && stand.is_threat(cell, stand.mover()));
        wins || match map {
            Some(map) => {
                stand.stones < least || stand.after(column).map_holds(&map, must_win, &mut HashSet::new())
            }
            None => stand.after(column).replies_are_listed(&listed, must_win),
        }
    };
    let starts =
        strategy["from"].as_str().map(|from| stand_after(from).replies_are_listed(&listed, must_win));
    starts.unwrap_or(!listed.is_empty()) && listed.iter().all(is_sound)
}
