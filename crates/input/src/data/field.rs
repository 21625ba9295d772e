//! Typed reading of a definition, with errors that point into whichever file gave the value.

use lancesim_rules::Location;

use crate::bounds::Bounds;
use crate::tree::{Content, Node};
use crate::{Diagnostic, Place, Result, Source};

pub(super) fn parse(source: &Source) -> Result<Node> {
    let node = Node::json(source)?;
    if !node.is_object() && !node.is_array() {
        let message = format!("a definition is a block in braces, not {}", node.describe());
        return Err(node.error(message));
    }
    Ok(node)
}

/// Reads one file that nothing patches.
pub(super) fn with_file<T>(source: &Source, read: impl FnOnce(Field) -> Result<T>) -> Result<T> {
    read(Field::root(&parse(source)?))
}

/// A value and the key that it stands under. A key that is `null` counts as absent.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub(super) key: &'a str,
    pub(super) node: &'a Node,
}

impl<'a> Field<'a> {
    pub(super) fn root(node: &'a Node) -> Self {
        Self { key: node.name(), node }
    }

    pub(super) fn place(self) -> Place {
        self.node.place()
    }

    pub(super) fn error(self, message: impl Into<String>) -> Diagnostic {
        self.place().error(message)
    }

    pub(super) fn must_be(self, expected: &str) -> Diagnostic {
        let what = if self.key.is_empty() { "this".to_owned() } else { format!("`{}`", self.key) };
        self.error(format!("{what} must be {expected}, not {}", self.node.describe()))
    }

    /// The value at a key, or at a path such as `Custom.CASE`.
    pub(super) fn get(self, path: &str) -> Option<Self> {
        path.split('.').try_fold(self, |field, key| {
            field.node.get(key).filter(|member| !member.is_null()).map(Self::root)
        })
    }

    /// As [`Field::get`], but a value that stands where a block should is a fault, not an absence.
    pub(super) fn find(self, path: &str) -> Result<Option<Self>> {
        let mut field = self;
        for key in path.split('.') {
            if !field.node.is_object() && field.is_set() {
                return Err(field.must_be("a block in braces"));
            }
            let Some(inner) = field.get(key) else { return Ok(None) };
            field = inner;
        }
        Ok(Some(field))
    }

    pub(super) fn block(self) -> Result<Self> {
        if self.node.is_object() { Ok(self) } else { Err(self.must_be("a block in braces")) }
    }

    pub(super) fn need(self, path: &str) -> Result<Self> {
        self.get(path).ok_or_else(|| self.error(format!("`{path}` is missing")).help("add it"))
    }

    pub(super) fn members(self) -> impl Iterator<Item = Self> {
        self.node.members().filter(|member| !member.is_null()).map(Self::root)
    }

    /// Every value directly inside, whether this is a list or a block.
    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        let members = self.node.written_members().iter().map(Self::root);
        members.chain(self.node.items().iter().map(move |node| Self { node, ..self }))
    }

    /// The items of a list. A lone value is a list of one, as CustomComponents reads it.
    pub(super) fn items(self) -> impl Iterator<Item = Self> {
        let alone = std::slice::from_ref(self.node);
        let nodes = if self.node.is_array() { self.node.items() } else { alone };
        nodes.iter().filter(|node| !node.is_null()).map(move |node| Self { node, ..self })
    }

    pub(super) fn list(self, path: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(path).into_iter().flat_map(Self::items)
    }

    pub(super) fn number(self, bounds: Bounds) -> Result<f64> {
        let number = self.node.as_f64().ok_or_else(|| self.must_be("a number"))?;
        if !bounds.contains(&number) {
            return Err(self.must_be(&format!("from {} to {}", bounds.start(), bounds.end())));
        }
        Ok(number)
    }

    pub(super) fn number_or(self, path: &str, default: f64, bounds: Bounds) -> Result<f64> {
        self.maybe_number(path, bounds).map(|number| number.unwrap_or(default))
    }

    pub(super) fn maybe_number(self, path: &str, bounds: Bounds) -> Result<Option<f64>> {
        self.find(path)?.map(|field| field.number(bounds)).transpose()
    }

    pub(super) fn text(self) -> Result<&'a str> {
        self.node.as_str().map(str::trim).ok_or_else(|| self.must_be("text in quotes"))
    }

    /// A name, unless it is absent, empty or the game's `NotSet`.
    pub(super) fn name(self, path: &str) -> Result<Option<&'a str>> {
        let text = self.find(path)?.map(Self::text).transpose()?;
        Ok(text.filter(|text| !text.is_empty() && !text.eq_ignore_ascii_case("NotSet")))
    }

    pub(super) fn names(self, path: &str) -> Result<Vec<String>> {
        self.find(path)?
            .into_iter()
            .flat_map(Self::items)
            .map(|item| item.text().map(String::from))
            .collect()
    }

    pub(super) fn flag_or(self, path: &str, default: bool) -> Result<bool> {
        let Some(field) = self.find(path)? else { return Ok(default) };
        field.node.as_bool().ok_or_else(|| field.must_be("true or false"))
    }

    /// Nothing for the game's names that are no one location.
    pub(super) fn location(self) -> Result<Option<Location>> {
        let name = self.text()?;
        match Location::from_any_name(name) {
            None if !is_any(
                name,
                &["None", "Invalid", "All", "Torso", "Arms", "Legs", "MainBody"],
            ) =>
            {
                Err(self.must_be("a location such as `CenterTorso` or `Front`"))
            }
            location => Ok(location),
        }
    }

    /// Whether it is anything but zero, false, empty or `NotSet`.
    pub(super) fn is_set(self) -> bool {
        match &self.node.content {
            Content::Null => false,
            Content::Array(_) | Content::Object(_) => self.children().any(Self::is_set),
            _ => {
                let blank = |text| is_any(text, &["", "NotSet", "None"]);
                self.node.as_f64() != Some(0.0)
                    && self.node.as_bool() != Some(false)
                    && !self.node.as_str().is_some_and(blank)
            }
        }
    }
}

/// Whether a name is one of these, whatever its case.
pub(super) fn is_any(name: &str, names: &[impl AsRef<str>]) -> bool {
    names.iter().any(|known| known.as_ref().eq_ignore_ascii_case(name))
}

/// Whether a name holds one of these words, which are in lower case and parted by spaces.
pub(super) fn holds_any(name: &str, words: &str) -> bool {
    let name = name.to_ascii_lowercase();
    words.split_ascii_whitespace().any(|word| name.contains(word))
}
