//! A request's fields: declared once, read from JSON or from a query string, and described in the spec.

/// Implements `JsonSchema` for a type that the spec spells out wherever it is used.
macro_rules! inline_schema {
    ([$($generics:tt)*] $type:ty, |$generator:pat_param| $schema:expr) => {
        impl<$($generics)*> schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    };
}

mod sources;
mod values;

use schemars::{Schema, SchemaGenerator};
pub(crate) use sources::{Value, each_member, each_parameter, whole_json};
pub(crate) use values::{Bounded, Count, Date, Filled, LanguageTag, Nullable, Origin, Positive, Raw, Text, Unsigned};

use crate::{Error, ErrorCode, error::quote};

/// How like a known field's name an unknown one must be to earn a "Did you mean".
const MIN_LIKENESS: f64 = 0.6;
const MAX_NAME_CHARACTERS: usize = 40;

/// What is wrong with a value, and where it stands in the request.
#[derive(Debug)]
pub(crate) struct Complaint {
    code: ErrorCode,
    path: String,
    cause: String,
}

pub(crate) type Checked<T> = Result<T, Complaint>;

impl Complaint {
    pub fn new(code: ErrorCode, cause: impl Into<String>) -> Self {
        Self { code, path: String::new(), cause: cause.into() }
    }

    pub fn invalid(cause: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidRequest, cause)
    }

    /// The same complaint, as the object or list around the value sees it. `step` is a name or an `[index]`.
    pub fn within(self, step: &str) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        Self { path: format!("{step}{dot}{}", self.path), ..self }
    }

    /// For a field that is none of the `known`.
    pub fn unknown(name: &str, known: &[&str]) -> Self {
        let name: String = name.chars().take(MAX_NAME_CHARACTERS).collect();
        let likeness = |known: &str| strsim::normalized_levenshtein(&name, known);
        let nearest = known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let hint = match nearest {
            Some(nearest) if likeness(nearest) >= MIN_LIKENESS => format!("Did you mean {nearest}?"),
            Some(_) => format!("The fields are: {}", known.join(", ")),
            None => "It takes none".into(),
        };
        Self::invalid(format!("there is no field {}. {hint}", quote(&name))).within(&name)
    }
}

impl From<Complaint> for Error {
    fn from(Complaint { code, path, cause }: Complaint) -> Self {
        if path.is_empty() {
            return Self::new(code, format_args!("The request: {cause}"));
        }
        let field = path.split('[').next().map(String::from);
        Self::new(code, format_args!("{}: {cause}", path.escape_debug())).with(|problem| problem.field = field)
    }
}

/// What a field can hold.
pub(crate) trait Field: Sized {
    /// Only an `Option` may be left out.
    const IS_REQUIRED: bool = true;

    fn read(value: Value) -> Checked<Self>;
}

/// A set of fields, declared by [`fields!`].
pub(crate) trait Fields: Default {
    /// What the spec calls it, and says of it.
    const NAME: &str;
    const DESCRIPTION: &str;
    const NAMES: &[&str];
    /// For each name, whether it must be given.
    const REQUIRED: &[bool];

    /// Reads one field and gives its index, or None if there is no such field.
    fn set(&mut self, name: &str, value: Value) -> Checked<Option<usize>>;

    /// Each field's description and schema.
    fn describe(generator: &mut SchemaGenerator) -> Vec<(&'static str, Schema)>;
}

/// Declares a struct and implements [`Fields`] for it. The doc comments go into the spec.
macro_rules! fields {
    (
        $(#[doc = $doc:literal])*
        $vis:vis struct $name:ident { $($(#[doc = $field_doc:literal])* $field:ident: $type:ty,)* }
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, Default)]
        $vis struct $name {
            $($(#[doc = $field_doc])* pub $field: $type,)*
        }

        #[allow(unused_variables, reason = "some requests have no fields of their own")]
        impl $crate::fields::Fields for $name {
            const NAME: &str = stringify!($name);
            const DESCRIPTION: &str = concat!($($doc),*);
            const NAMES: &[&str] = &[$($crate::fields::unraw(stringify!($field))),*];
            const REQUIRED: &[bool] = &[$(<$type as $crate::fields::Field>::IS_REQUIRED),*];

            fn set(&mut self, name: &str, value: $crate::fields::Value) -> $crate::fields::Checked<Option<usize>> {
                $(if name == const { $crate::fields::unraw(stringify!($field)) } {
                    self.$field = $crate::fields::Field::read(value).map_err(|it| it.within(name))?;
                })*
                Ok(Self::NAMES.iter().position(|known| *known == name))
            }

            fn describe(generator: &mut schemars::SchemaGenerator) -> Vec<(&'static str, schemars::Schema)> {
                vec![$((concat!($($field_doc),*), generator.subschema_for::<$type>())),*]
            }
        }
    };
}

/// A field's name without the `r#` that lets a Rust keyword be one.
pub(crate) const fn unraw(field: &'static str) -> &'static str {
    if let [b'r', b'#', ..] = field.as_bytes() { field.split_at(2).1 } else { field }
}

/// Fields that are being read, and which of them have been given.
#[derive(Default)]
pub(crate) struct Reading<F> {
    fields: F,
    given: u64,
}

impl<F: Fields> Reading<F> {
    /// Whether the field is one of these.
    pub fn take(&mut self, name: &str, value: Value) -> Checked<bool> {
        Ok(self.fields.set(name, value)?.inspect(|index| self.given |= 1 << index).is_some())
    }

    pub fn finish(self) -> Checked<F> {
        match (0..F::NAMES.len()).find(|&index| F::REQUIRED[index] && self.given & 1 << index == 0) {
            Some(index) => Err(Complaint::invalid("it is required").within(F::NAMES[index])),
            None => Ok(self.fields),
        }
    }
}

/// Reads an object that has these fields and no others.
pub(crate) fn read_object<F: Fields>(value: Value) -> Checked<F> {
    let mut reading = Reading::<F>::default();
    each_member(value, &mut |name, member| {
        reading.take(name, member)?.then_some(()).ok_or_else(|| Complaint::unknown(name, F::NAMES))
    })?;
    reading.finish()
}
