//! Declares a group of settings, so that a field, its key, its defaults and its help stand together.

/// Each line reads `field "Key": Type = documented default`, then whichever of these differ:
/// `shipped` (else as documented), `fallback` (else as shipped), `in` its bounds, and its `role`.
macro_rules! settings_group {
    ($(#[$meta:meta])* $Group:ident at $group:ident as $prefix:literal {$(
        $(#[doc = $help:literal])+
        $field:ident $key:literal: $Type:ty = $documented:expr
        $(, shipped $shipped:expr)? $(, fallback $fallback:expr)?
        $(, in $bounds:expr)? $(, role $role:ident)?;
    )+}) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $Group {
            $($(#[doc = $help])+ pub $field: $Type,)+
        }

        impl $Group {
            pub(super) fn new(defaults: super::Defaults) -> Self {
                Self {$(
                    $field: match defaults {
                        $(super::Defaults::Fallback => $fallback,)?
                        $(_ if defaults != super::Defaults::Documented => $shipped,)?
                        _ => $documented,
                    },
                )+}
            }

            pub(super) const KEYS: &[super::Key] = &[$(super::Key {
                name: concat!($prefix, ".", $key),
                help: concat!($($help),+),
                kind: <$Type as super::value::Setting>::KIND,
                bounds: first_of!($($bounds,)? super::key::ANY),
                role: first_of!($(super::Role::$role,)? super::Role::Modelled),
                read: |settings| super::value::Setting::to_value(&settings.$group.$field),
                write: |settings, value| {
                    settings.$group.$field = super::value::Setting::from_value(value)?;
                    Ok(())
                },
            }),+];
        }
    };
}

macro_rules! first_of {
    ($first:expr $(, $rest:expr)*) => {
        $first
    };
}
