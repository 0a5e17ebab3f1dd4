//! Other people's text, made safe to show.

/// Text with anything that could steer a terminal written as an escape.
pub fn printable(text: &str) -> String {
    let plain = |c: char| matches!(c, '\'' | '"' | '\\') || c.escape_debug().len() == 1;
    text.chars().map(|c| if plain(c) { c.to_string() } else { c.escape_debug().to_string() }).collect()
}

/// Someone's input, made safe and short for a message.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    const SHOWN: usize = 40;
    let text = String::from_utf8_lossy(text.as_ref());
    let start: String = text.chars().take(SHOWN).collect();
    format!("'{}{}'", printable(&start), if start.len() < text.len() { "..." } else { "" })
}
