//! One line into a scenario, its cast, a persona and a lorebook.
//!
//! Small models manage four short answers in JSON where they would lose their way among tools.

mod answers;

use footlight_content::World;
use footlight_models::{Finish, Message, ModelError, Request};
use footlight_story::text::fold;
use serde_json::{Value, json};

use self::answers::{Cast, Lore, Openings, Part, Person, Setting};
use super::asking::answer_room;
use super::draft::Draft;
use super::prompts::Templates;
use super::{Desk, Event, LineKind};
use crate::error::check_typed;
use crate::models::Model;
use crate::vault::VaultKind;
use crate::{Error, NewStory, Result};

const ANSWER_TOKENS: u32 = 1500;
/// Fewer words than this may be in the instructions by chance.
const LEAST_ECHO: usize = 3;
/// The scenario, the persona, the lorebook and the cast.
const MOST_ITEMS: usize = 3 + answers::MOST_CAST;

struct Writer {
    model: Model,
    templates: Templates,
    /// The idea, and what has been written so far.
    variables: Value,
}

impl Desk {
    pub(super) async fn imagine(&mut self, idea: &str) -> Result<()> {
        if idea.trim().is_empty() {
            return Err(Error::request(
                "Give an idea, such as: a lighthouse whose keeper has been replaced.",
            ));
        }
        check_typed("That idea", idea)?;
        self.check_room(MOST_ITEMS)?;
        self.send(Event::Working("Thinking…".to_owned()));
        let mut writer = Writer {
            model: self.model().await?,
            templates: self.templates(),
            variables: json!({ "idea": idea.trim() }),
        };
        self.hear(&format!("Make a world from this idea: {}", idea.trim()))
            .await?;

        let setting: Setting = writer.write(self, 1).await?;
        writer.variables["title"] = json!(setting.title);
        writer.variables["setting"] = json!(setting.setting);
        let cast: Cast = writer.write_or_omit(self, 2).await;
        writer.variables["player"] = json!(cast.player.clone().unwrap_or_default());
        writer.variables["cast"] = json!(cast.cast);
        let lore: Lore = writer.write_or_omit(self, 3).await;
        let openings: Openings = writer.write_or_omit(self, 4).await;

        let mut proposed = Vec::new();
        for draft in self.drafts(setting, cast, lore, openings)? {
            let title = draft.usual_title();
            proposed.push(self.propose(draft, title)?);
        }
        let line = format!("Proposed {}", proposed.join("; "));
        self.say(LineKind::Tool, &line).await
    }

    /// The scenario is last, since it links to the others.
    fn drafts(
        &self,
        setting: Setting,
        cast: Cast,
        lore: Lore,
        openings: Openings,
    ) -> Result<Vec<Draft>> {
        let create = |kind, name: &str, fields: &[(&str, &String)]| {
            let mut draft = Draft::create(&self.vault, kind, name)?;
            for (field, text) in fields {
                draft.set(None, field, text)?;
            }
            Ok::<_, Error>(draft)
        };
        let mut drafts = Vec::new();
        if let Some(player) = &cast.player {
            let fields = [
                ("title", &player.title),
                ("description", &player.description),
            ];
            drafts.push(create(VaultKind::Persona, &player.name, &fields)?);
        }
        for person in &cast.cast {
            let Person { name, title, .. } = person;
            let fields = [
                ("title", title),
                ("description", &person.description),
                ("voice", &person.voice),
            ];
            let mut character = create(VaultKind::Character, name, &fields)?;
            // Whoever reads the proposal is about to play it.
            character.set_unseen("secret", &person.secret)?;
            drafts.push(character);
        }
        if !lore.0.is_empty() {
            let name = super::one_line(&format!("Lore of {}", setting.title));
            let mut book = create(VaultKind::Lorebook, &name, &[])?;
            for entry in &lore.0 {
                let id = book.add_entry()?;
                book.set(Some(&id), "title", &entry.title)?;
                book.set(Some(&id), "keys", &entry.keys)?;
                book.set(Some(&id), "content", &entry.content)?;
            }
            drafts.push(book);
        }
        let fields = [("summary", &setting.summary), ("setting", &setting.setting)];
        let mut scenario = create(VaultKind::Scenario, &setting.title, &fields)?;
        for (opening, number) in openings.0.iter().zip(1..) {
            scenario.set(None, &format!("opening.{number}"), opening)?;
        }
        // A cast would otherwise get a pack that makes a model call for each of them.
        let usual = NewStory::new(World::named(&setting.title).into());
        scenario.set(None, "pack", &usual.pack)?;
        for draft in &drafts {
            scenario.link(&draft.item, true)?;
        }
        drafts.push(scenario);
        Ok(drafts)
    }
}

impl Writer {
    /// Asks a second time only if nothing of the first answer is sound.
    async fn write<T: Part>(&mut self, desk: &mut Desk, step: u32) -> Result<T> {
        desk.send(Event::Working(format!(
            "Writing {} ({step} of 4)…",
            T::WHAT
        )));
        let prompt = self.templates.render(desk, T::TEMPLATE, &self.variables)?;
        let schema = T::schema();
        let mut request = Request {
            messages: vec![Message::User(prompt.clone())],
            schema: Some(schema.clone()),
            max_tokens: answer_room(&self.model, ANSWER_TOKENS),
            ..Request::default()
        };
        // Small models copy the instructions into their answers.
        let (prompt, given) = (fold(&prompt), fold(&self.variables.to_string()));
        let is_echo = |text: &str| {
            let text = fold(text.trim().trim_end_matches('.'));
            let is_phrase = text.split(' ').count() >= LEAST_ECHO && !text.contains(['"', '\n']);
            is_phrase && prompt.contains(&text) && !given.contains(&text)
        };
        for _ in 0..2 {
            let answer = match desk.ask(&self.model, &request).await {
                Err(Error::Model(ModelError::Empty)) => continue,
                answer => answer?,
            };
            let is_cut = answer.finish == Finish::Length;
            let value = schema.outermost().read(&answer.text).ok();
            let read = |value| answers::read(value, is_cut, &is_echo);
            if let Some(part) = value.and_then(read) {
                return Ok(part);
            }
            let problem = match is_cut {
                true => "It was too long. Write less.",
                false => "It must be JSON with every property of the schema filled in.",
            };
            let variables = json!({ "problem": problem });
            let correction = self.templates.render(desk, "correct", &variables)?;
            // A model that is shown its own muddle tends to repeat it.
            request.messages.push(Message::User(correction));
        }
        Err(Error::request(format!(
            "The model twice gave no usable answer for {}. Try again, or choose a larger model.",
            T::WHAT
        )))
    }

    /// A world can be played without this part, and what has been paid for is worth keeping.
    async fn write_or_omit<T: Part + Default>(&mut self, desk: &mut Desk, step: u32) -> T {
        self.write(desk, step).await.unwrap_or_else(|error| {
            desk.notice(format!("The world goes without {}. {error}", T::WHAT));
            T::default()
        })
    }
}
