//! JSON as the game and its mods write it: with comments, stray and missing commas, numbers such as
//! `0.` and text after the root. jsonc-parser's own parsers stop at some of these, so only its
//! tokens are used.

use std::borrow::Cow;

use jsonc_parser::errors::ParseError;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{Content, Dialect, Extent, Node, Storage, Text};
use crate::limits::NESTING;
use crate::words::{CURLY_QUOTES, MINUS_SIGNS};
use crate::{Result, Source};

const SPELLING: &str = "put text in double quotes, and write true, false and null in lower case";
const DECIMALS: &str = "write decimals with a point, as in 0.5";
const PAIRS: &str = "between braces, write each entry as \"Key\": value";

impl Node {
    /// The first value in a file.
    pub(crate) fn json(source: &Source) -> Result<Self> {
        Self::json_in(source, Dialect::Json)
    }

    pub(crate) fn json_in(source: &Source, dialect: Dialect) -> Result<Self> {
        let text = source.text();
        let scanner = Scanner::new(text, &ScannerOptions::default());
        let mut parser = Parser { source, dialect, text, scanner, children: Vec::new() };
        match parser.token()? {
            Some(token) => parser.value(token, (&"".into(), Extent::default()), 0),
            None => {
                parser.fail(parser.extent(), "the file holds no JSON", "restore it, or delete it")
            }
        }
    }
}

/// A key, and where it stands.
type Name<'n> = (&'n Text, Extent);

struct Parser<'a> {
    source: &'a Source,
    dialect: Dialect,
    text: &'a str,
    scanner: Scanner<'a>,
    /// Of every open object and list, so that each is allocated once, at its size.
    children: Vec<Node>,
}

impl<'a> Parser<'a> {
    /// Where the latest token stands.
    fn extent(&self) -> Extent {
        Extent::of(self.scanner.token_start()..self.scanner.token_end())
    }

    /// The text of the latest token, which is in quotes.
    fn quoted(&self, text: Cow<str>) -> Text {
        let Extent(start, end) = self.extent();
        match text {
            Cow::Borrowed(_) => Text(Storage::InSource(Extent(start + 1, end - 1))),
            Cow::Owned(unescaped) => unescaped.as_str().into(),
        }
    }

    #[inline]
    fn token(&mut self) -> Result<Option<Token<'a>>> {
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
    fn token_within(&mut self, open: Extent) -> Result<Token<'a>> {
        match self.token()? {
            Some(token) => Ok(token),
            None => self.fail(
                open,
                format!("this `{}` is never closed", &self.text[open.span()]),
                "add the closing bracket, or check whether the file was cut short",
            ),
        }
    }

    fn value(&mut self, token: Token<'a>, name: Name, depth: usize) -> Result<Node> {
        let first = self.extent();
        let content = match token {
            Token::String(text) => Content::Text(self.quoted(text)),
            Token::Number(_) => Content::Number(self.number(first)?),
            Token::Boolean(value) => Content::Bool(value),
            Token::Null => Content::Null,
            Token::OpenBrace | Token::OpenBracket if depth == NESTING => {
                let message = format!("lists and blocks are nested more than {NESTING} deep");
                return self.fail(first, message, "check the brackets");
            }
            Token::OpenBrace => Content::Object(self.members(first, depth + 1)?),
            Token::OpenBracket => Content::Array(self.items(first, name, depth + 1)?),
            _ => return self.unexpected("a value", SPELLING),
        };
        Ok(Node {
            content,
            dialect: self.dialect,
            name: name.0.clone(),
            name_extent: name.1,
            extent: Extent(first.0, self.extent().1),
            source: self.source.clone(),
        })
    }

    /// The scanner splits `05` and `1.2.3` in two, which must not pass for a missing comma.
    fn number(&mut self, first: Extent) -> Result<f64> {
        let glued = |byte: &u8| byte.is_ascii_digit() || b".+-".contains(byte);
        while self.text.as_bytes().get(self.scanner.token_end()).is_some_and(glued) {
            self.token()?;
        }
        let whole = Extent(first.0, self.extent().1);
        let text = &self.text[whole.span()];
        text.parse().or_else(|_| self.fail(whole, format!("`{text}` is not a number"), DECIMALS))
    }

    fn items(&mut self, open: Extent, name: Name, depth: usize) -> Result<Vec<Node>> {
        let first = self.children.len();
        loop {
            match self.token_within(open)? {
                Token::CloseBracket => return Ok(self.children.drain(first..).collect()),
                Token::Comma => {}
                Token::CloseBrace | Token::Colon => {
                    return self
                        .unexpected("a value or `]`", "close the list with `]` before this");
                }
                token => {
                    let item = self.value(token, name, depth)?;
                    self.children.push(item);
                }
            }
        }
    }

    fn members(&mut self, open: Extent, depth: usize) -> Result<Vec<Node>> {
        let first = self.children.len();
        loop {
            let token = self.token_within(open)?;
            let key = self.extent();
            let (name, help) = match token {
                Token::CloseBrace => return Ok(self.children.drain(first..).collect()),
                Token::Comma => continue,
                Token::String(name) => (self.quoted(name), PAIRS),
                Token::Word(_) => (Text(Storage::InSource(key)), PAIRS),
                // Without a colon after it, this is the second half of `0,5`.
                Token::Number(_) => (Text(Storage::InSource(key)), DECIMALS),
                _ => return self.unexpected("a key or `}`", PAIRS),
            };
            if !matches!(self.token_within(open)?, Token::Colon) {
                return self.fail(key, "expected `:` and a value after this", help);
            }
            let token = self.token_within(open)?;
            let member = self.value(token, (&name, key), depth)?;
            self.children.push(member);
        }
    }

    #[cold]
    fn fail<T>(&self, at: Extent, message: impl Into<String>, help: &str) -> Result<T> {
        Err(self.source.error(at.span(), message).help(help))
    }

    #[cold]
    fn unexpected<T>(&self, expected: &str, help: &str) -> Result<T> {
        let found: String = self.text[self.extent().span()].chars().take(40).collect();
        self.fail(self.extent(), format!("expected {expected}, found `{found}`"), help)
    }

    #[cold]
    fn bad_token<T>(&self, error: &ParseError) -> Result<T> {
        let (start, end) = (error.range().start, error.range().end);
        let rest = self.text.get(start..).unwrap_or_default();
        if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| rest.starts_with(marker)) {
            return self.fail(
                Extent::of(start..start + 7),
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
        self.fail(
            Extent::of(start..end),
            format!("this is not JSON: {}", error.kind().to_string().to_lowercase()),
            help,
        )
    }
}
