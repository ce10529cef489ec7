//! Semantic tokens, whole, by range, or as the difference from the last whole answer.

use tower_lsp::lsp_types::*;

use crate::analysis::tokens::{self, Colour, Token};
use crate::lsp::document::{Buffer, Place};
use crate::lsp::session::Session;
use crate::text::Span;

pub(in crate::lsp) fn options() -> SemanticTokensOptions {
    let token_types = Colour::NAMES.map(SemanticTokenType::new).into();
    SemanticTokensOptions {
        legend: SemanticTokensLegend { token_types, token_modifiers: Vec::new() },
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Delta { delta: Some(true) }),
        ..SemanticTokensOptions::default()
    }
}

pub(in crate::lsp) fn full(
    session: &mut Session,
    params: SemanticTokensParams,
) -> Option<SemanticTokensResult> {
    let buffer = session.buffer(&params.text_document.uri)?;
    renew(buffer);
    Some(last_sent(buffer).into())
}

pub(in crate::lsp) fn delta(
    session: &mut Session,
    params: SemanticTokensDeltaParams,
) -> Option<SemanticTokensFullDeltaResult> {
    let buffer = session.buffer(&params.text_document.uri)?;
    let (old_id, old) = renew(buffer);
    if old_id.to_string() != params.previous_result_id {
        return Some(last_sent(buffer).into());
    }
    let (id, new) = &*buffer.tokens.borrow();
    Some(
        SemanticTokensDelta { result_id: Some(id.to_string()), edits: vec![splice(&old, new)] }
            .into(),
    )
}

pub(in crate::lsp) fn range(
    session: &mut Session,
    params: SemanticTokensRangeParams,
) -> Option<SemanticTokensRangeResult> {
    let span = session.show(&params.text_document.uri, params.range)?;
    let data = within(session.buffer(&params.text_document.uri)?, span);
    Some(SemanticTokens { result_id: None, data }.into())
}

/// Works out the whole file's tokens, and gives the ones that they replace.
fn renew(buffer: &Buffer) -> (u64, Vec<SemanticToken>) {
    let id = buffer.tokens.borrow().0 + 1;
    buffer.tokens.replace((id, within(buffer, Span::new(0, buffer.text.len()))))
}

fn last_sent(buffer: &Buffer) -> SemanticTokens {
    let (id, data) = buffer.tokens.borrow().clone();
    SemanticTokens { result_id: Some(id.to_string()), data }
}

fn within(buffer: &Buffer, span: Span) -> Vec<SemanticToken> {
    let notes = tokens::of_notes(&buffer.text, &buffer.parsed.notes);
    let all = notes.into_iter().chain(buffer.places_in(span).flat_map(of_level));
    encode(&buffer.text, all.filter(|(token, _)| token.end > span.start && token.start < span.end))
}

fn of_level(place: Place<'_>) -> impl Iterator<Item = Token> {
    let Span { start, end } = place.level.span;
    let relative = place.slot.tokens.get_or_init(|| {
        let all = tokens::of_level(&place.buffer.text, place.level).into_iter();
        let inside = all.filter(|(span, _)| start <= span.start && span.end <= end);
        inside
            .map(|(span, colour)| (Span::new(span.start - start, span.end - start), colour))
            .collect()
    });
    relative.iter().map(move |&(at, colour)| (Span::new(at.start + start, at.end + start), colour))
}

/// One pass over the text gives every token its distance from the one before.
fn encode(text: &str, tokens: impl Iterator<Item = Token>) -> Vec<SemanticToken> {
    let bytes = text.as_bytes();
    let units = |byte: u8| u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0);
    let (mut encoded, mut last) = (Vec::new(), Span::default());
    for (span, colour) in tokens {
        if span.start < last.end {
            continue;
        }
        let (mut delta_line, mut delta_start) = (0, 0);
        for at in last.start..span.start {
            match bytes[at] {
                b'\r' if bytes[at + 1] == b'\n' => {}
                b'\r' | b'\n' => (delta_line, delta_start) = (delta_line + 1, 0),
                byte => delta_start += units(byte),
            }
        }
        let length = bytes[span.range()].iter().copied().map(units).sum();
        let (token_type, token_modifiers_bitset) = (colour as u32, 0);
        encoded.push(SemanticToken {
            delta_line,
            delta_start,
            length,
            token_type,
            token_modifiers_bitset,
        });
        last = span;
    }
    encoded
}

/// The one edit that turns `old` into `new`. It counts in numbers, five to a token.
fn splice(old: &[SemanticToken], new: &[SemanticToken]) -> SemanticTokensEdit {
    let head = old.iter().zip(new).take_while(|(was, is)| was == is).count();
    let (old, new) = (&old[head..], &new[head..]);
    let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(was, is)| was == is).count();
    SemanticTokensEdit {
        start: 5 * head as u32,
        delete_count: 5 * (old.len() - tail) as u32,
        data: Some(new[..new.len() - tail].to_vec()),
    }
}
