//! Hover. Whatever comes from the file is shown as text, never read as Markdown.

use tower_lsp::lsp_types::*;

use crate::analysis::hover;
use crate::lsp::context::Context;
use crate::lsp::protocol::At;

pub(in crate::lsp) fn at(cx: &mut Context, params: HoverParams) -> Option<Hover> {
    let TextDocumentPositionParams { text_document, position } =
        params.text_document_position_params;
    let address = cx.focus(&At::new(text_document.uri, position))?;
    let open = cx.documents.level(&address);
    let lines = &open.buffer.lines;
    let status = open.status(cx.scheduler);
    let rating = open.rating(cx.scheduler);
    let (outlook, offset) = (open.outlook(cx.scheduler), lines.offset(position));
    let found = hover::at(open.level, open.name(), &status, outlook, rating, offset)?;
    let range = Some(lines.range(found.span));
    let contents = if cx.editor.supports.markdown { markdown(found) } else { plain(found) };
    Some(Hover { contents: HoverContents::Markup(contents), range })
}

fn plain(hover: hover::Hover) -> MarkupContent {
    let parts: Vec<_> =
        [hover.heading].into_iter().chain(hover.lines).chain(hover.picture).collect();
    MarkupContent { kind: MarkupKind::PlainText, value: parts.join("\n") }
}

fn markdown(hover: hover::Hover) -> MarkupContent {
    let mut parts = vec![format!("**{}**", literal(hover.heading.trim()))];
    parts.extend(hover.lines.iter().map(|line| literal(line)));
    parts.extend(hover.picture.map(|picture| format!("```text\n{picture}```")));
    MarkupContent { kind: MarkupKind::Markdown, value: parts.join("\n\n") }
}

/// Text that Markdown shows as it is. A code span does that in every editor, where Neovim would
/// show the backslashes of escapes.
fn literal(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " ,.:;/()'?×…-".contains(c);
    if text.chars().all(is_plain) && !text.contains("://") && !text.contains("www.") {
        return text.into();
    }
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    // A fence longer than any run of backticks inside cannot be closed early.
    let fence = "`".repeat(longest_run + 1);
    let pad = if longest_run > 0 { " " } else { "" };
    format!("{fence}{pad}{}{pad}{fence}", text.replace(['\r', '\n'], " "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_title_is_put_in_a_code_span_that_it_cannot_close() {
        assert_eq!(literal("Level 1: 7×5"), "Level 1: 7×5");
        assert_eq!(literal("![a](b) <i>"), "`![a](b) <i>`");
        assert_eq!(literal("`` *x*"), "``` `` *x* ```");
    }
}
