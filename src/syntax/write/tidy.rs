//! Formatting.

pub(crate) fn format_with(text: &str, _options: &crate::syntax::ParseOptions) -> String {
    text.to_owned()
}
