//! Builds the tree from jsonc-parser's tokens. Its own parsers stop at a stray comma and at text
//! after the root, which real packs have.

use std::borrow::Cow;

use jsonc_parser::errors::ParseError;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{Json, Member, Node, Span};
use crate::limits::NESTING;
use crate::words::{CURLY_QUOTES, MINUS_SIGNS};

/// Why a text is not JSON, even loosely.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub(crate) struct SyntaxError {
    pub(crate) span: Span,
    pub(crate) message: String,
    /// What to do about it.
    pub(crate) help: &'static str,
}

/// Reads the first value in the text.
pub(crate) fn parse(text: &str) -> Result<Node<'_>, SyntaxError> {
    parse_from(text, 0)
}

/// As [`parse`], marking every span with the caller's number for the file.
pub(super) fn parse_from(text: &str, origin: u32) -> Result<Node<'_>, SyntaxError> {
    let scanner = Scanner::new(text, &ScannerOptions::default());
    let mut parser = Parser { text, origin, scanner, members: Vec::new(), items: Vec::new() };
    parser.root().map_err(|error| *error)
}

/// The error is boxed so that the many results on the way to a good tree stay small.
type Parsed<T> = Result<T, Box<SyntaxError>>;

struct Parser<'a> {
    text: &'a str,
    origin: u32,
    scanner: Scanner<'a>,
    /// The children of every open object and list, so that each is allocated once, at its size.
    members: Vec<Member<'a>>,
    items: Vec<Node<'a>>,
}

impl<'a> Parser<'a> {
    fn root(&mut self) -> Parsed<Node<'a>> {
        if u32::try_from(self.text.len()).is_err() {
            return fail(self.span(), "the file is over 4 GB", "check that it is the right file");
        }
        match self.token()? {
            Some(token) => self.value(token, 0),
            None => fail(self.span(), "the file holds no JSON", "restore it, or delete it"),
        }
    }

    /// Where the latest token stands.
    fn span(&self) -> Span {
        let (start, end) = (self.scanner.token_start() as u32, self.scanner.token_end() as u32);
        Span { origin: self.origin, start, end }
    }

    #[inline]
    fn token(&mut self) -> Parsed<Option<Token<'a>>> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => return self.bad_token(&error),
            }
        }
    }

    /// The next token of the list or object that opened at `open`.
    #[inline]
    fn token_within(&mut self, open: Span) -> Parsed<Token<'a>> {
        match self.token()? {
            Some(token) => Ok(token),
            None => fail(
                open,
                format!("this `{}` is never closed", &self.text[open.range()]),
                "add the closing bracket, or check whether the file was cut short",
            ),
        }
    }

    fn value(&mut self, token: Token<'a>, depth: usize) -> Parsed<Node<'a>> {
        let first = self.span();
        let value = match token {
            Token::String(text) => Json::Text(text),
            Token::Number(_) => Json::Number(self.number(first)?),
            Token::Boolean(value) => Json::Bool(value),
            Token::Null => Json::Null,
            Token::OpenBrace | Token::OpenBracket if depth == NESTING => {
                let message = format!("lists and blocks are nested more than {NESTING} deep");
                return fail(first, message, "check the brackets");
            }
            Token::OpenBrace => self.object(first, depth + 1)?,
            Token::OpenBracket => self.array(first, depth + 1)?,
            _ => return self.unexpected("a value", SPELLING),
        };
        Ok(Node { value, span: Span { end: self.span().end, ..first } })
    }

    /// The scanner splits `05` and `1.2.3` in two, which must not pass for a missing comma.
    fn number(&mut self, first: Span) -> Parsed<f64> {
        let glued = |byte: &u8| byte.is_ascii_digit() || b".+-".contains(byte);
        while self.text.as_bytes().get(self.scanner.token_end()).is_some_and(glued) {
            self.token()?;
        }
        let span = Span { end: self.span().end, ..first };
        let text = &self.text[span.range()];
        text.parse().or_else(|_| fail(span, format!("`{text}` is not a number"), DECIMALS))
    }

    fn array(&mut self, open: Span, depth: usize) -> Parsed<Json<'a>> {
        let first = self.items.len();
        loop {
            match self.token_within(open)? {
                Token::CloseBracket => return Ok(Json::Array(self.items.drain(first..).collect())),
                Token::Comma => {}
                Token::CloseBrace | Token::Colon => {
                    return self
                        .unexpected("a value or `]`", "close the list with `]` before this");
                }
                token => {
                    let item = self.value(token, depth)?;
                    self.items.push(item);
                }
            }
        }
    }

    fn object(&mut self, open: Span, depth: usize) -> Parsed<Json<'a>> {
        let first = self.members.len();
        loop {
            let token = self.token_within(open)?;
            let key_span = self.span();
            let (key, help) = match token {
                Token::CloseBrace => {
                    return Ok(Json::Object(self.members.drain(first..).collect()));
                }
                Token::Comma => continue,
                Token::String(key) => (key, PAIRS),
                Token::Word(key) => (Cow::Borrowed(key), PAIRS),
                // Without a colon after it, this is the second half of `0,5`.
                Token::Number(key) => (Cow::Borrowed(key), DECIMALS),
                _ => return self.unexpected("a key or `}`", PAIRS),
            };
            if !matches!(self.token_within(open)?, Token::Colon) {
                return fail(key_span, "expected `:` and a value after this", help);
            }
            let token = self.token_within(open)?;
            let node = self.value(token, depth)?;
            self.members.push(Member { key, key_span, node });
        }
    }

    #[cold]
    fn unexpected<T>(&self, expected: &str, help: &'static str) -> Parsed<T> {
        let found: String = self.text[self.span().range()].chars().take(40).collect();
        fail(self.span(), format!("expected {expected}, found `{found}`"), help)
    }

    #[cold]
    fn bad_token<T>(&self, error: &ParseError) -> Parsed<T> {
        let (start, end) = (error.range().start, error.range().end);
        let span = Span { origin: self.origin, start: start as u32, end: end as u32 };
        let rest = self.text.get(start..).unwrap_or_default();
        if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| rest.starts_with(marker)) {
            return fail(
                Span { end: span.start + 7, ..span },
                "a git conflict marker was left in the file",
                "keep one side of the conflict and delete the marker lines",
            );
        }
        let help = match rest.chars().next() {
            Some(c) if CURLY_QUOTES.contains(&c) => "use straight quotes (\"), not curly ones",
            Some(c) if MINUS_SIGNS.contains(&c) => "retype this typographic minus as a plain `-`",
            Some('\\') => "write a backslash in text as `\\\\`",
            Some('"') => "close the text with `\"`; the missing quote may be on an earlier line",
            _ => SPELLING,
        };
        fail(span, format!("this is not JSON: {}", error.kind().to_string().to_lowercase()), help)
    }
}

const SPELLING: &str = "put text in double quotes, and write true, false and null in lower case";
const DECIMALS: &str = "write decimals with a point, as in 0.5";
const PAIRS: &str = "between braces, write each entry as \"Key\": value";

#[cold]
fn fail<T>(span: Span, message: impl Into<String>, help: &'static str) -> Parsed<T> {
    Err(Box::new(SyntaxError { span, message: message.into(), help }))
}
