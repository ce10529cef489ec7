//! Keeps each open file's settings up to date. A bad value is reported once and left out.

use serde_json::Value;
use tower_lsp::lsp_types::Url;

use super::Session;
use crate::config::Settings;
use crate::lsp::workspace::path_of;

impl Session {
    /// Takes the editor's settings, with or without the section's name round them.
    pub(in crate::lsp) fn configure(&mut self, settings: &Value) {
        if settings.as_object().is_none_or(|settings| settings.is_empty()) {
            return;
        }
        let (told, before) = (std::mem::take(&mut self.complaints), self.editor_settings.clone());
        self.adopt(settings);
        let new = self.complaints.iter().filter(|complaint| !told.contains(complaint));
        new.for_each(|complaint| self.editor.complain(complaint));
        if self.editor_settings != before {
            self.reload_settings();
        }
    }

    /// Reads `puzzle-ls.toml` again for every file.
    pub(in crate::lsp) fn reload_settings(&mut self) {
        let open: Vec<Url> = self.buffers.keys().cloned().collect();
        open.into_iter().for_each(|file| self.reload_settings_of(file));
        self.workspace.scan(&self.editor_settings);
        self.publisher.recolour();
    }

    pub(in crate::lsp) fn reload_settings_of(&mut self, file: Url) {
        let settings = self.settings_for(&file);
        self.buffers.entry(file).and_modify(|buffer| buffer.configure(settings));
    }

    pub(super) fn adopt(&mut self, settings: &Value) {
        let (section, faults) =
            Settings::from_editor(settings.get("puzzle-ls").unwrap_or(settings));
        self.editor_settings = section.over(&Settings::editor_defaults());
        self.complaints = faults.iter().map(|fault| format!("Ignoring {fault}")).collect();
    }

    pub(super) fn settings_for(&mut self, file: &Url) -> Settings {
        let found = path_of(file).map_or(Ok(Settings::default()), |p| Settings::discover(&p));
        let layer = found.unwrap_or_else(|fault| {
            let complaint = format!("Ignoring the settings file: {fault}");
            if !self.complaints.contains(&complaint) {
                self.editor.complain(&complaint);
                self.complaints.push(complaint);
            }
            Settings::default()
        });
        layer.over(&self.editor_settings)
    }
}
