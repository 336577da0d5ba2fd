//! What one character saw and heard. It follows from what each entry stores, so it is fixed at commit.

use crate::{ActionKind, Body, Entry, RecordId, Reply, Scene, Segment, SegmentKind};

impl Scene {
    pub fn has(&self, character: &RecordId) -> bool {
        self.present.iter().any(|person| person.id == *character)
    }
}

impl Entry {
    /// The part of the entry that a character witnessed, if any.
    pub fn witnessed_by(self, character: &RecordId) -> Option<Self> {
        let was_there = self.scene.has(character);
        let body = match self.body {
            Body::Action(action) => {
                let public = matches!(action.kind, ActionKind::Do | ActionKind::Say);
                (was_there && public).then_some(Body::Action(action))?
            }
            Body::Reply(reply) => {
                let segments = reply.witnessed_by(character, &self.scene);
                (!segments.is_empty()).then(|| {
                    Body::Reply(Reply {
                        segments,
                        ..Reply::default()
                    })
                })?
            }
        };
        Some(Self {
            body,
            scene: if was_there {
                self.scene
            } else {
                Scene::default()
            },
            ..self
        })
    }
}

impl Reply {
    /// The segments that a character was there for, given the scene as the reply began.
    /// Speaking does not show that they heard anything else.
    pub fn witnessed_by(self, character: &RecordId, start: &Scene) -> Vec<Segment> {
        let mut scene = start.clone();
        let mut segments = self.segments;
        segments.retain(|segment| {
            segment.cues.apply_to(&mut scene);
            let is_own = segment
                .speaker
                .as_ref()
                .is_some_and(|speaker| speaker.id == *character);
            let is_hidden = self.omniscient && segment.kind == SegmentKind::Narration;
            is_own || scene.has(character) && !is_hidden && !segment.text.is_empty()
        });
        segments
    }
}
