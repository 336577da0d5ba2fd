//! The fields of every form.

use self::Kind::*;

type Options = &'static [(&'static str, &'static str)];

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Line,
    Prose,
    /// A page of it.
    Page,
    Number,
    /// With its value when it is left out.
    Toggle(bool),
    /// Values and their labels. The empty value leaves the key out.
    Choice(Options),
    List,
    /// A list whose items commas part too.
    Keys,
    Checklist,
    Picture,
    /// One of the library's packs, several of them, or several of its plugins.
    Pack,
    Packs,
    Plugins,
    /// A field for each of the world's stats that a character can have, or for each ability.
    StatValues,
    Bonuses,
}

pub(super) struct Spec {
    /// Keys within keys are parted by dots. After a `|` comes another spelling that is read.
    pub key: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    pub hint: &'static str,
    /// It starts a group of fields with this name.
    pub heading: &'static str,
}

const fn field(key: &'static str, label: &'static str, kind: Kind, hint: &'static str) -> Spec {
    Spec {
        key,
        label,
        kind,
        hint,
        heading: "",
    }
}

impl Spec {
    const fn under(self, heading: &'static str) -> Self {
        Self { heading, ..self }
    }
}

pub(super) const ON_OR_OFF: Options = &[("", "Not set"), ("true", "On"), ("false", "Off")];
const ALIASES: Spec = field("aliases", "Other names", List, "One on each line.");

#[rustfmt::skip]
pub(super) const ABOUT: &[Spec] = &[
    field("name", "Name", Line, ""),
    field("summary", "Summary", Prose, "A sentence or two that make someone want to play."),
    field("cover", "Cover", Picture, "An SVG, PNG, JPEG or WebP picture."),
    field("tags", "Tags", List, "One on each line, such as Mystery."),
    field("moods", "Moods", List, "The moods that a scene can have, one on each line. With none, any will do."),
    field("author", "Author", Line, "").under("For sharing"),
    field("version", "Version", Line, ""),
    field("license", "Licence", Line, ""),
    field("homepage", "Home page", Line, ""),
    field("defaultLocale", "Language", Line, "A tag such as en, en-GB or zh-Hans."),
    field("id", "Id", Line, "Letters, digits and hyphens. Without one, the folder's name is used."),
];

#[rustfmt::skip]
pub(super) const OPENING: &[Spec] = &[
    field("title", "Title", Line, ""),
    field("text", "Text", Page, "End where the player has something to do."),
    field("scene.place", "Place", Line, "").under("The scene"),
    field("scene.time", "Time", Line, ""),
    field("scene.mood", "Mood", Line, "One of the moods under About, if you list any."),
    field("scene.present", "Who is there", List, "Names from the cast, one on each line."),
];

#[rustfmt::skip]
pub(super) const CHARACTER: &[Spec] = &[
    field("name", "Name", Line, ""),
    field("title", "Title or role", Line, "A few words, such as Ship's purser."),
    field("portrait", "Portrait", Picture, "Best as a 3:4 bust on a transparent ground."),
    field("playable", "Playable", Toggle(false), "A player can be this character. If nobody takes the part, it is left out of the story."),
    field("description", "Description", Prose, ""),
    field("voice", "Voice", Prose, "How they speak."),
    field("personality", "Personality", Prose, ""),
    field("examples", "Example dialogue", Prose, "Put <START> before each conversation."),
    field("reminder", "Reminder", Prose, "Sent after the history while they are present."),
    field("secret", "Secret", Prose, "For the narrator only."),
    ALIASES,
    field("id", "Id", Line, "Without one, the name is used."),
    field("stats", "", StatValues, "").under("Starting stats"),
];

#[rustfmt::skip]
pub(super) const PLACE: &[Spec] = &[
    field("name", "Name", Line, ""),
    field("description", "Description", Prose, ""),
    field("picture", "Picture", Picture, "An SVG, PNG, JPEG or WebP picture."),
    ALIASES,
];

#[rustfmt::skip]
pub(super) const ITEM: &[Spec] = &[
    field("name", "Name", Line, ""),
    field("description", "Description", Prose, ""),
    field("quantity", "Quantity", Number, "1 unless you say."),
    field("equipped", "Equipped", Toggle(false), ""),
    field("tags", "Tags", List, "One on each line. The tag currency marks money."),
    field("bonuses", "", Bonuses, "Added to rolls while it is equipped, from −20 to 20.").under("Bonuses"),
];

#[rustfmt::skip]
pub(super) const THREAD: &[Spec] = &[
    field("name", "Name", Line, ""),
    field("description", "Description", Prose, ""),
    field("kind", "Kind", Choice(&[("quest", "Quest"), ("revelation", "Revelation"), ("plot-point", "Plot point")]), ""),
    field("status", "Status", Choice(&[("active", "Active"), ("completed", "Completed"), ("failed", "Failed")]), ""),
    field("milestones|objectives", "Milestones", Checklist, "One on each line. Start a line with [x] if it is already done."),
];

#[rustfmt::skip]
pub(super) const STAT: &[Spec] = &[
    field("name", "Name", Line, ""),
    field("description", "Description", Prose, "What it measures and what changes it."),
    field("of", "Who has it", Choice(&[("players", "Players"), ("cast", "The cast"), ("everyone", "Everyone"), ("story", "The story")]), ""),
    field("max", "Highest", Number, "Giving this makes the stat a whole number.").under("Its values"),
    field("min", "Lowest", Number, "0 unless you say."),
    field("ability", "Ability", Toggle(false), "It is added to dice rolls. Only for a number that characters have."),
    field("options", "Ranks", List, "In place of a number, one on each line. With neither, the stat is a line of text."),
    field("default", "Starts at", Line, "Unless a character says otherwise."),
];

#[rustfmt::skip]
pub(super) const LORE: &[Spec] = &[
    field("title", "Title", Line, ""),
    field("content", "Content", Prose, ""),
    field("keys", "Keys", Keys, "Words that call it up, one on each line or with commas between. With no keys or other names, it is always on."),
    ALIASES,
    field("type", "Type", Choice(&[("other", "Other"), ("character", "Character"), ("place", "Place"), ("item", "Item"), ("faction", "Faction"), ("concept", "Concept"), ("event", "Event")]), ""),
    field("hidden", "Hidden part", Prose, "Further text, for the narrator only."),
    field("secret", "Secret", Toggle(false), "The whole entry is for the narrator only."),
    field("enabled", "Enabled", Toggle(true), ""),
    field("shielded", "Shielded", Toggle(false), "Plugins cannot change it in play."),
    field("strategy|kind", "Called up", Choice(&[("", "By its keys, if any"), ("selective", "Only by keys"), ("constant", "Always")]), "").under("Matching"),
    field("secondaryKeys", "Secondary keys", Keys, "Looked for once a key has matched, one on each line."),
    field("logic", "Secondary keys needed", Choice(&[("any", "Any"), ("all", "All"), ("not-any", "None"), ("not-all", "Not all")]), ""),
    field("caseSensitive", "Match letter case", Choice(ON_OR_OFF), ""),
    field("wholeWords", "Match whole words", Choice(ON_OR_OFF), ""),
    field("scanDepth", "Messages scanned", Number, "The player's setting unless you say."),
    field("probability", "Chance", Number, "In percent. 100 unless you say."),
    field("sticky", "Stays for", Number, "In messages. It depends on the type unless you say.").under("Timing"),
    field("cooldown", "Rests for", Number, "Messages before it can come again."),
    field("delay", "Waits for", Number, "Messages before it can first come."),
    field("position", "Position", Choice(&[("before-characters", "Before characters"), ("after-characters", "After characters"), ("before-examples", "Before examples"), ("after-examples", "After examples"), ("before-note", "Before the note"), ("after-note", "After the note"), ("in-chat", "In the story")]), "").under("In the prompt"),
    field("depth", "Depth", Number, "In the story, lower is nearer the action. 4 unless you say."),
    field("order|insertionOrder", "Order", Number, "Higher gets the budget first and is placed later. 100 unless you say."),
    field("ignoreBudget", "Ignore the budget", Toggle(false), ""),
    field("group", "Groups", List, "Each group admits one entry. One on each line.").under("Other entries"),
    field("groupWeight", "Weight in its group", Number, "100 unless you say."),
    field("groupOverride", "Wins its group", Toggle(false), ""),
    field("excludeRecursion", "Other entries cannot call it up", Toggle(false), ""),
    field("preventRecursion", "It calls up no other entry", Toggle(false), ""),
    field("recursionLevel", "Recursion level", Number, "It waits until entries have called up others this many times."),
    field("id", "Id", Line, "Without one, the title is used."),
];

#[rustfmt::skip]
pub(super) const MEMORY_BLOCK: &[Spec] = &[
    field("displayName", "Title", Line, ""),
    field("extractionHint", "What to keep", Prose, "Tell the model what belongs in this block."),
    field("maxChars", "Length", Number, "In characters. 2,000 unless you say."),
    field("label", "Label", Line, "Letters, digits and underscores. The block player_profile is kept for each player character."),
];

#[rustfmt::skip]
pub(super) const POLICY: &[Spec] = &[
    field("pluginPolicy.preset", "Recommended pack", Pack, ""),
    field("pluginPolicy.packs", "Allowed packs", Packs, "With none chosen, all are allowed."),
    field("pluginPolicy.requested", "Suggested plugins", Plugins, "On, unless the player turns them off."),
    field("pluginPolicy.requires", "Required plugins", Plugins, "The player cannot turn these off."),
];
