//! What a manifest asks for.

use footlight_story::{InvalidHost, Permissions, Service, StageKind, StoryAccess};

use crate::yaml::Fields;

pub(super) fn read(fields: &mut Fields) -> Permissions {
    use StageKind::{
        Chapters, Characters, Items, Lore, Pictures, Places, Replies, Scene, Stats, Threads,
    };
    let access = [
        ("none", StoryAccess::None),
        ("public", StoryAccess::Public),
        ("secrets", StoryAccess::Secrets),
    ];
    let kinds = [
        Characters, Places, Items, Threads, Scene, Chapters, Lore, Stats, Replies, Pictures,
    ]
    .map(|kind| (kind.as_str(), kind));
    let services =
        [Service::TurnPlanning, Service::Acting].map(|service| (service.as_str(), service));
    Permissions {
        story: fields
            .optional("story")
            .and_then(|story| story.choice(&access))
            .unwrap_or_default(),
        stage: fields
            .list("stage", |kind| kind.choice(&kinds))
            .into_iter()
            .collect(),
        models: fields.ids("models").into_iter().collect(),
        services: fields
            .list("services", |service| service.choice(&services))
            .into_iter()
            .collect(),
        rewrite: fields.flag("rewrite"),
        translate: fields.flag("translate"),
        tags: fields.ids("tags").into_iter().collect(),
        files: fields.flag("files"),
        network: fields
            .list("network", |host| {
                host.parsed(|text| text.parse().map_err(|fix: InvalidHost| fix.to_string()))
            })
            .into_iter()
            .collect(),
    }
}
