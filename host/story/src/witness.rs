//! What one character saw and heard. It follows from what each entry stores, so it is fixed at commit.

use crate::{ActionKind, Body, Cues, Entry, RecordId, Reply, Scene, Segment, SegmentKind};

impl Scene {
    pub fn has(&self, character: &RecordId) -> bool {
        self.present.iter().any(|person| person.id == *character)
    }

    /// Leaves only those who are in the other scene too.
    pub fn narrow_to(&mut self, other: &Self) {
        self.present.retain(|person| other.has(&person.id));
    }

    /// This scene as an action began, with only those who were still there as its reply opened.
    /// An action that takes someone aside is therefore not overheard.
    pub fn before_reply(mut self, reply_start: &Self, segments: &[Segment]) -> Self {
        self.narrow_to(&reply_start.after(segments.get(..1).unwrap_or_default()));
        self
    }
}

impl Entry {
    /// The part of the entry that a character witnessed, if any.
    pub fn witnessed_by(self, character: &RecordId) -> Option<Self> {
        let was_there = self.scene.has(character);
        let body = match self.body {
            Body::Action(action) => {
                let public = matches!(
                    action.kind,
                    ActionKind::Do | ActionKind::Say | ActionKind::Write
                );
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

impl Entry {
    /// Gives a rewording that has no cues this reply's. Nobody can say where in the new words they
    /// belong, so only those who were there throughout witness it.
    pub fn lend_cues(&self, segments: &mut Vec<Segment>) {
        let (mut scene, mut stayed) = (self.scene.clone(), self.scene.clone());
        let old = self.reply().map_or(&[][..], |reply| &reply.segments);
        for (index, segment) in old.iter().enumerate() {
            segment.cues.apply_to(&mut scene);
            match index {
                0 => stayed.clone_from(&scene),
                _ => stayed.narrow_to(&scene),
            }
        }
        let Some(first) = segments.first_mut() else {
            return;
        };
        first.cues = Cues {
            place: scene
                .place
                .filter(|place| Some(place) != self.scene.place.as_ref()),
            mood: scene
                .mood
                .filter(|mood| Some(mood) != self.scene.mood.as_ref()),
            present: (stayed.present != self.scene.present).then(|| stayed.present.clone()),
        };
        if scene.present != stayed.present {
            let cues = Cues {
                present: Some(scene.present),
                ..Cues::default()
            };
            segments.push(Segment {
                cues,
                ..Segment::default()
            });
        }
    }
}

impl Reply {
    /// The segments that a character was there for, given the scene as the reply began.
    /// Speaking does not show that they heard anything else.
    pub fn witnessed_by(self, character: &RecordId, start: &Scene) -> Vec<Segment> {
        let mut scene = start.clone();
        let is_omniscient = self.omniscient;
        let mut segments = self.into_attributed();
        segments.retain(|segment| {
            segment.cues.apply_to(&mut scene);
            let is_own = segment
                .speaker
                .as_ref()
                .is_some_and(|speaker| speaker.id == *character);
            let is_hidden = is_omniscient && segment.kind == SegmentKind::Narration;
            is_own || scene.has(character) && !is_hidden && !segment.text.is_empty()
        });
        segments
    }
}
