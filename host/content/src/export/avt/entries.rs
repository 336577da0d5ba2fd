//! The records of entries, and of the chapters and images that point to them.

use std::collections::BTreeSet;

use footlight_story::{ActionKind, Body, Chapter, Entry, Reply};
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::{File, clock};
use crate::AvtRemains;
use crate::import::avt::exact::{self, ExactEntry};
use crate::import::avt::records::{self, UNTIL};
use crate::import::chat::paragraphs;

impl File<'_> {
    pub(super) fn entry_id(self, line: usize, position: usize) -> String {
        self.id(&format!(
            "entry/{}/{position}",
            self.plan.owner(line, position)
        ))
    }

    fn created_at(self, line: usize, position: usize) -> i64 {
        let (entry, added) = self.plan.lines[line].view.entries[position];
        let sent = entry
            .sent
            .and_then(|sent| TimeZone::UTC.to_timestamp(sent).ok());
        sent.map_or(added, |sent| sent.as_millisecond())
    }

    /// A checkpoint's copy need not be `exact`, as the entry itself is in the file.
    pub(super) fn entry(self, line: usize, position: usize, is_exact: bool) -> Value {
        let (entry, _) = self.plan.lines[line].view.entries[position];
        let mut fields = json!({
            "type": match &entry.body {
                // Aventuras keeps these from its narrator too.
                _ if entry.hidden => "system",
                Body::Action(action) if action.kind != ActionKind::Write => "user_action",
                _ => "narration",
            },
            "content": exact::content(&entry.body),
            "parentId": null,
            "position": position,
            "createdAt": self.created_at(line, position),
            "metadata": {"tokenCount": entry.tokens},
            "branchId": self.branch_id(self.plan.owner(line, position)),
        });
        if let Some(reply) = entry.reply().filter(|reply| !reply.reasoning.is_empty()) {
            fields["reasoning"] = json!(reply.reasoning);
        }
        if is_exact {
            fields[exact::KEY] = json!(exact_entry(entry));
        }
        let kept = self.story.remains.get(&AvtRemains::entry_key(entry));
        self.record(&self.entry_id(line, position), fields, kept)
    }

    /// Those that the line does not have from its parent.
    pub(super) fn own_chapters(self, line: usize) -> Vec<Value> {
        let chapters = self.plan.lines[line].view.chapters().enumerate();
        let own = chapters.filter(|(_, chapter)| self.chapter_owner(line, chapter) == line);
        Vec::from_iter(own.map(|(index, chapter)| self.chapter(line, index, chapter)))
    }

    fn chapter_owner(self, mut line: usize, chapter: &Chapter) -> usize {
        let lines = &self.plan.lines;
        while chapter.end as usize <= lines[line].fork
            && (lines[lines[line].parent].view.chapters()).any(|theirs| theirs == chapter)
        {
            line = lines[line].parent;
        }
        line
    }

    pub(super) fn chapter(self, line: usize, index: usize, chapter: &Chapter) -> Value {
        let (start, end) = (chapter.start as usize, chapter.end as usize);
        let time = chapter.time.as_deref().unwrap_or_default();
        let (from, until) = time.split_once(UNTIL).unwrap_or((time, time));
        let owner = self.chapter_owner(line, chapter);
        let mut fields = json!({
            "number": index + 1,
            "title": Some(&chapter.title).filter(|title| !title.is_empty()),
            "startEntryId": self.entry_id(line, start),
            "endEntryId": self.entry_id(line, end - 1),
            "entryCount": end - start,
            "summary": chapter.summary,
            "startTime": clock::read(Some(from)),
            "endTime": clock::read(Some(until)),
            "keywords": chapter.keywords,
            "characters": chapter.characters,
            "locations": chapter.places,
            "plotThreads": chapter.threads,
            "emotionalTone": null,
            "branchId": self.branch_id(owner),
            "createdAt": self.created_at(line, end - 1),
        });
        fields[exact::KEY] = exact::difference(&records::chapter(&fields), chapter);
        let kept = self.story.remains.get(&AvtRemains::chapter_key(chapter));
        self.record(&self.id(&format!("chapter/{owner}/{start}")), fields, kept)
    }

    /// Each once, however many lines share its entry.
    pub(super) fn images(self) -> Vec<Value> {
        let (mut images, mut seen) = (Vec::new(), BTreeSet::new());
        for (index, line) in self.plan.lines.iter().enumerate() {
            for (key, illustration) in &line.view.illustrations {
                let position = key.split('/').next().and_then(|digits| digits.parse().ok());
                let is_shown = |at: &usize| {
                    let entry = line.view.entries.get(*at);
                    entry.is_some_and(|it| !it.0.is_deleted()) && illustration.id().is_some()
                };
                let Some(position) = position.filter(is_shown) else {
                    continue;
                };
                let entry = self.entry_id(index, position);
                let id = self.id(&format!("image/{entry}/{key}/{}", illustration.picture));
                let fields = json!({
                    "entryId": entry,
                    "sourceText": illustration.anchor,
                    "prompt": illustration.prompt,
                    "styleId": "",
                    "model": "",
                    "imageData": illustration.picture,
                    "status": "complete",
                    "createdAt": self.created_at(index, position),
                });
                let kept = self
                    .story
                    .remains
                    .get(&AvtRemains::image_key(&illustration.picture));
                if seen.insert(id.clone()) {
                    images.push(self.record(&id, fields, kept));
                }
            }
        }
        images
    }
}

fn exact_entry(entry: &Entry) -> ExactEntry {
    let mut body = entry.body.clone();
    match &mut body {
        Body::Action(action) => action.attachment = None,
        Body::Reply(reply) => reply.reasoning.clear(),
    }
    let source = exact::content(&body);
    // Anything that looks like a tag could be taken for one.
    let has_tags = source.contains('<');
    let plain = Body::Reply(Reply {
        segments: paragraphs(&source),
        source,
        ..Reply::default()
    });
    ExactEntry {
        body: Some(body).filter(|body| has_tags || *body != plain),
        scene: Some(entry.scene.clone()),
        undated: entry.sent.is_none(),
    }
}
