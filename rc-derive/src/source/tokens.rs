//! Splits a file into tokens.
//!
//! The compiler's lexer would give a macro no positions, and `syn` would take longer to parse a crate than
//! the compiler does to check it again, since macros are built without optimisation.

/// Brackets that nest deeper than this are not read, so that the stack cannot overflow.
const MAX_DEPTH: usize = 200;

/// Each text is a slice of the file.
pub enum Token<'a> {
    /// A keyword, a name without its `r#`, or a number.
    Word(&'a str),
    /// One character of punctuation.
    Mark(u8),
    /// A string, a character or a lifetime, as it is written.
    Quoted(&'a str),
    /// The opening bracket, and what is inside: as tokens, and as text.
    Group(u8, Vec<Token<'a>>, &'a str),
}

/// `None` if a bracket, a string or a comment is not closed.
pub fn split(text: &str) -> Option<Vec<Token<'_>>> {
    let bytes = text.as_bytes();
    let (mut tokens, mut at) = (Vec::new(), 0);
    // For each open bracket: its index, and the tokens before it.
    let mut open: Vec<(usize, Vec<Token<'_>>)> = Vec::new();
    while at < bytes.len() {
        let start = at;
        at += 1;
        match bytes[start] {
            b' ' | b'\t'..=b'\r' => {}
            b'/' if bytes.get(at) == Some(&b'/') => {
                at = text[at..].find('\n').map_or(text.len(), |length| at + length);
            }
            b'/' if bytes.get(at) == Some(&b'*') => at = end_of_comment(bytes, at + 1)?,
            b'(' | b'[' | b'{' if open.len() == MAX_DEPTH => return None,
            b'(' | b'[' | b'{' => open.push((start, std::mem::take(&mut tokens))),
            b')' | b']' | b'}' => {
                let (opened, before) = open.pop()?;
                let inside = std::mem::replace(&mut tokens, before);
                tokens.push(Token::Group(bytes[opened], inside, &text[opened + 1..start]));
            }
            quote @ (b'"' | b'\'') => {
                let word = end_of_word(bytes, at);
                let is_lifetime = quote == b'\'' && word > at && bytes.get(word) != Some(&quote);
                at = if is_lifetime { word } else { end_of_quoted(bytes, at, quote)? };
                tokens.push(Token::Quoted(&text[start..at]));
            }
            _ if end_of_word(bytes, start) == start => tokens.push(Token::Mark(bytes[start])),
            _ => {
                let (token, end) = word_or_raw_string(text, start)?;
                tokens.push(token);
                at = end;
            }
        }
    }
    open.is_empty().then_some(tokens)
}

/// The token that starts with a letter or a digit at `start`, and its end.
fn word_or_raw_string(text: &str, start: usize) -> Option<(Token<'_>, usize)> {
    let end = end_of_word(text.as_bytes(), start);
    let word = &text[start..end];
    if !matches!(word.as_bytes(), [b'r'] | [b'b' | b'c', b'r']) {
        return Some((Token::Word(word), end));
    }
    let hashes = text[end..].bytes().take_while(|byte| *byte == b'#').count();
    let after = end + hashes;
    if text[after..].starts_with('"') {
        let closing = format!("\"{}", &text[end..after]);
        let end = after + 1 + text[after + 1..].find(&closing)? + closing.len();
        Some((Token::Quoted(&text[start..end]), end))
    } else if hashes == 1 {
        let end = end_of_word(text.as_bytes(), after);
        Some((Token::Word(&text[after..end]), end))
    } else {
        Some((Token::Word(word), end))
    }
}

fn end_of_word(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len()
        && matches!(bytes[at], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80..)
    {
        at += 1;
    }
    at
}

fn end_of_quoted(bytes: &[u8], mut at: usize, quote: u8) -> Option<usize> {
    while *bytes.get(at)? != quote {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

/// Block comments nest.
fn end_of_comment(bytes: &[u8], mut at: usize) -> Option<usize> {
    let mut depth = 1;
    while depth > 0 {
        (depth, at) = match bytes.get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

/// The parts of `tokens` between commas.
pub fn between_commas<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.split(|token| matches!(token, Token::Mark(b','))).filter(|part| !part.is_empty())
}

/// `tokens` without the `<…>` that they may start with.
pub fn after_generics<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let (mut depth, mut rest) = (0, tokens);
    loop {
        (depth, rest) = match rest {
            [Token::Mark(b'<'), rest @ ..] => (depth + 1, rest),
            _ if depth == 0 => return rest,
            [Token::Mark(b'-'), Token::Mark(b'>'), rest @ ..] => (depth, rest),
            [Token::Mark(b'>'), rest @ ..] => (depth - 1, rest),
            [_, rest @ ..] => (depth, rest),
            [] => return rest,
        };
    }
}

/// The `a::b::C` that `tokens` start with, and the rest. A leading `::` gives an empty first name.
pub fn path<'t, 'a>(mut tokens: &'t [Token<'a>]) -> (Vec<String>, &'t [Token<'a>]) {
    let mut names = Vec::new();
    loop {
        match tokens {
            [Token::Word(name), rest @ ..] => {
                names.push((*name).to_owned());
                tokens = rest;
            }
            [Token::Mark(b':'), ..] if names.is_empty() => names.push(String::new()),
            _ => return (names, tokens),
        }
        let [Token::Mark(b':'), Token::Mark(b':'), rest @ ..] = tokens else {
            return (names, tokens);
        };
        tokens = rest;
    }
}

/// `tokens` without the `pub` or `pub(…)` that they may start with.
pub fn after_visibility<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    match tokens {
        [Token::Word("pub"), Token::Group(b'(', ..), rest @ ..]
        | [Token::Word("pub"), rest @ ..] => rest,
        _ => tokens,
    }
}

/// Splits `tokens` after the first `;` or `{…}`, which is near enough to where an item ends.
pub fn split_item<'t, 'a>(tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], &'t [Token<'a>]) {
    let last =
        tokens.iter().position(|it| matches!(it, Token::Mark(b';') | Token::Group(b'{', ..)));
    tokens.split_at(last.map_or(tokens.len(), |last| last + 1))
}

/// Whether any word of `tokens`, at any depth, passes `test`.
pub fn any_word(tokens: &[Token<'_>], test: fn(&str) -> bool) -> bool {
    tokens.iter().any(|token| match token {
        Token::Word(word) => test(word),
        Token::Group(_, inside, _) => any_word(inside, test),
        _ => false,
    })
}

/// A file's text, and where its lines start.
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let starts = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { text, starts: [0].into_iter().chain(starts).collect() }
    }

    /// The line and the column of a token's text, counting from 1.
    pub fn find(&self, word: &str) -> (usize, usize) {
        let at = word.as_ptr().addr() - self.text.as_ptr().addr();
        let line = self.starts.partition_point(|start| *start <= at);
        let before = &self.text[self.starts[line - 1]..at];
        (line, before.strip_suffix("r#").unwrap_or(before).chars().count() + 1)
    }
}
